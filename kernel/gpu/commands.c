/* Queues commands for the device. */
#include "gpu/gpu.h"

enum { WORD = sizeof(uint32_t) };

void drove_check_command(Gpu *gpu, cl_int code, const char *doing) {
    if (code != CL_SUCCESS && !has_failed(gpu))
        gpu->mirror.status = drove_opencl_failure(code, doing, &gpu->mirror.error);
}

void drove_forget_event(const Gpu *gpu, cl_event *event) {
    if (*event) gpu->connection.cl.ReleaseEvent(*event);
    *event = NULL;
}

/* Where the next command's event goes, if it is being timed. */
static cl_event *event_for_timing(Gpu *gpu) {
    Timing *timing = &gpu->timing;
    if (timing->part == UNTIMED) return NULL;
    if (!timing->first[timing->part]) return &timing->first[timing->part];
    drove_forget_event(gpu, &timing->last[timing->part]);
    return &timing->last[timing->part];
}

static cl_int bind(Gpu *gpu, BoundKernel *bound, const Launch *launch) {
    const OpenCl *cl = &gpu->connection.cl;
    cl_int code = cl->SetKernelArg(bound->kernel, 0, sizeof gpu->job, &gpu->job);
    if (code == CL_SUCCESS) code = cl->SetKernelArg(bound->kernel, 1, sizeof *launch, launch);
    for (cl_uint b = 0; code == CL_SUCCESS && b < BUFFERS; b++) {
        if (bound->is_bound && bound->buffers[b] == gpu->buffers[b]) continue;
        bound->buffers[b] = gpu->buffers[b];
        code =
            cl->SetKernelArg(bound->kernel, 2 + b, sizeof(cl_mem), (const void *)&gpu->buffers[b]);
    }
    bound->is_bound = true;
    return code;
}

void drove_launch(Gpu *gpu, Kernel kernel, uint32_t items, Launch launch) {
    if (has_failed(gpu) || !items) return;
    const size_t group = GROUP;
    const size_t all = divide_up(items, GROUP) * group;
    BoundKernel *bound = &gpu->kernels[kernel];
    cl_int code = bind(gpu, bound, &launch);
    if (code == CL_SUCCESS)
        code =
            gpu->connection.cl.EnqueueNDRangeKernel(gpu->connection.queue, bound->kernel, 1, NULL,
                                                    &all, &group, 0, NULL, event_for_timing(gpu));
    drove_check_command(gpu, code, "launching a kernel");
}

void drove_clear_words(Gpu *gpu, Buffer buffer, size_t first, size_t count) {
    static const uint32_t zero = 0;
    if (has_failed(gpu)) return;
    cl_int code = gpu->connection.cl.EnqueueFillBuffer(gpu->connection.queue, gpu->buffers[buffer],
                                                       &zero, WORD, first * WORD, count * WORD, 0,
                                                       NULL, event_for_timing(gpu));
    drove_check_command(gpu, code, "clearing a buffer");
}

void drove_read_words(Gpu *gpu, Buffer buffer, size_t first, size_t count, void *to,
                      cl_event *done) {
    if (has_failed(gpu) || !count) return;
    cl_int code =
        gpu->connection.cl.EnqueueReadBuffer(gpu->connection.queue, gpu->buffers[buffer], CL_FALSE,
                                             first * WORD, count * WORD, to, 0, NULL, done);
    drove_check_command(gpu, code, "being read");
}

void drove_write_words(Gpu *gpu, Buffer buffer, size_t first, size_t count, const void *from) {
    if (has_failed(gpu) || !count) return;
    cl_int code =
        gpu->connection.cl.EnqueueWriteBuffer(gpu->connection.queue, gpu->buffers[buffer], CL_TRUE,
                                              first * WORD, count * WORD, from, 0, NULL, NULL);
    drove_check_command(gpu, code, "being written to");
}

/* Even after a failure, since a read may still be under way. */
void drove_finish(Gpu *gpu) {
    if (has_failed(gpu) && is_inherited(&gpu->connection)) return;
    drove_check_command(gpu, gpu->connection.cl.Finish(gpu->connection.queue), "stepping");
}
