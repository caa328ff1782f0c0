/* Puts a flock on a device, and takes it off. */
#include "gpu/gpu.h"

#include <float.h>

static drove_status make_kernels(Gpu *gpu, drove_device *device, drove_error *error) {
#define KERNEL_NAME(NAME, name) #name,
    static const char *const names[KERNELS] = {FOR_EACH_KERNEL(KERNEL_NAME)};
    cl_program program;
    drove_status status = drove_program_for(device, gpu->dimensions, &program, error);
    cl_int code = CL_SUCCESS;
    for (size_t k = 0; status == DROVE_OK && code == CL_SUCCESS && k < KERNELS; k++)
        gpu->kernels[k].kernel = gpu->connection.cl.CreateKernel(program, names[k], &code);
    return code == CL_SUCCESS ? status : drove_opencl_failure(code, "making a kernel", error);
}

/* Near 1, or for every fourth trial so small that its product is subnormal. */
static float operand(uint32_t trial, uint32_t which) {
    float value = 0.5f + (float)(splitmix64(3 * trial + which) >> 40) * 0x1p-24f;
    return trial % 4 == 0 && which != 1 ? value * (FLT_MIN / 8) : value;
}

/* A driver's settings can overrule what a program asks for, so the device is put to the test. */
static drove_status try_arithmetic(Gpu *gpu, drove_error *error) {
    static const char *const faults[] = {"rounds quotients", "rounds square roots",
                                         "rounds fused multiply-adds", "fuses or reorders sums"};
    float(*trials)[4] = gpu->survey.at;
    for (uint32_t n = 0; n < SURVEYED; n++)
        for (uint32_t which = 0; which < 4; which++) trials[n][which] = operand(n, which);
    drove_write_words(gpu, BUFFER_SURVEY, 0, (size_t)4 * SURVEYED, trials);
    launch_over(gpu, KERNEL_TRY_ARITHMETIC, (Range){0, SURVEYED}, 0);
    drove_read_words(gpu, BUFFER_SURVEY, 0, (size_t)4 * SURVEYED, trials, NULL);
    drove_finish(gpu);
    for (uint32_t n = 0; n < SURVEYED && !has_failed(gpu); n++) {
        const float a = operand(n, 0);
        const float b = operand(n, 1);
        const float c = operand(n, 2);
        const float right[] = {a / b, sqrtf(a), fused_multiply_add(a, b, c), a * b + c - c};
        for (uint32_t which = 0; which < 4; which++)
            if (trials[n][which] != right[which])
                return drove_fail(error, DROVE_UNSUPPORTED,
                                  "%s cannot keep drove's bits: it %s otherwise than IEEE 754 says",
                                  gpu->connection.info.name, faults[which]);
    }
    return DROVE_OK;
}

static drove_status attach(drove_flock *flock, drove_device *device, drove_error *error) {
    drove_status status = drove_refuse_inherited(&device->connection, error);
    if (status != DROVE_OK) return status;
    Storage *storage = &flock->storage;
    Gpu *gpu = as_scratch(drove_heap_allocate(&flock->heap, sizeof *gpu));
    if (!gpu) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a flock");
    memset(gpu, 0, sizeof *gpu);
    gpu->mirror.calls = &drove_opencl_calls;
    gpu->connection = device->connection;
    gpu->dimensions = flock->world.dimensions;
    gpu->timing.part = UNTIMED;
    drove_retain_connection(&gpu->connection);
    storage->mirror = &gpu->mirror;
    status = make_kernels(gpu, device, error);
    if (status == DROVE_OK) status = drove_make_fixed_buffers(gpu, error);
    if (status == DROVE_OK) status = try_arithmetic(gpu, error);
    return status == DROVE_OK ? drove_reserve_buffers(storage, storage->capacity, 0, false, error)
                              : status;
}

static void release_everything(Gpu *gpu) {
    drove_finish(gpu); /* a survey may be on its way */
    drove_forget_times(gpu);
    drove_forget_event(gpu, &gpu->survey.reading);
    for (Buffer b = 0; b < BUFFERS; b++) drove_release_buffer(gpu, b);
    for (size_t k = 0; k < KERNELS; k++)
        if (gpu->kernels[k].kernel) gpu->connection.cl.ReleaseKernel(gpu->kernels[k].kernel);
    drove_release_connection(&gpu->connection);
}

static void detach(drove_flock *flock) {
    Gpu *gpu = gpu_of(&flock->storage);
    if (!is_inherited(&gpu->connection)) release_everything(gpu);
    drove_heap_free(&flock->heap, gpu);
}

const DeviceCalls drove_opencl_calls = {
    .attach = attach,
    .detach = detach,
    .reserve = drove_reserve_buffers,
    .fetch = drove_fetch_from_device,
    .drop_removed = drove_drop_on_device,
    .locate_sample = drove_locate_sample,
    .step = drove_step_on_device,
    .steer = drove_steer_on_device,
    .wait = drove_wait_for_device,
    .lend = drove_lend_buffers,
    .measure = drove_measure_device,
};
