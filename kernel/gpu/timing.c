/* Times by the device's own clock. */
#include "gpu/gpu.h"

void drove_forget_times(Gpu *gpu) {
    for (size_t part = 0; part < PARTS_OF_A_STEP; part++) {
        drove_forget_event(gpu, &gpu->timing.first[part]);
        drove_forget_event(gpu, &gpu->timing.last[part]);
    }
}

/* In ns. It waits for the event, and gives 0 if the queue keeps no times. */
static uint64_t time_of(const Gpu *gpu, cl_event event, cl_profiling_info when) {
    const OpenCl *cl = &gpu->connection.cl;
    cl_ulong time = 0;
    if (cl->WaitForEvents(1, &event) != CL_SUCCESS) return 0;
    return cl->GetEventProfilingInfo(event, when, sizeof time, &time, NULL) == CL_SUCCESS ? time
                                                                                          : 0;
}

void drove_measure_device(const drove_flock *flock, drove_stats *stats) {
    const Gpu *gpu = checked_gpu_of(&flock->storage);
    const Timing *timing = &gpu->timing;
    for (size_t b = 0; b < BUFFERS; b++) stats->device_bytes += gpu->bytes[b];
    if (has_failed(gpu) || !flock->team.watch.on || !timing->first[PART_BIN]) return;
    double *const seconds[PARTS_OF_A_STEP] = {&stats->bin_seconds, &stats->forces_seconds,
                                              &stats->integrate_seconds};
    uint64_t began = time_of(gpu, timing->first[PART_BIN], CL_PROFILING_COMMAND_START);
    for (size_t part = 0; part < PARTS_OF_A_STEP && timing->first[part]; part++) {
        cl_event last = timing->last[part] ? timing->last[part] : timing->first[part];
        uint64_t ended = time_of(gpu, last, CL_PROFILING_COMMAND_END);
        *seconds[part] = (double)(ended - began) * 1e-9;
        stats->step_seconds += *seconds[part];
        began = ended;
    }
    /* As on the CPU, contacts count as forces. */
    stats->forces_seconds += stats->integrate_seconds;
    stats->integrate_seconds = 0;
}

/* Markers have no time on some drivers, so it reads a word. */
double drove_wait_for_device(Storage *storage) {
    Gpu *gpu = checked_gpu_of(storage);
    uint32_t word;
    cl_event done = NULL;
    drove_read_words(gpu, BUFFER_COUNTERS, 0, 1, &word, &done);
    drove_finish(gpu);
    uint64_t time = done ? time_of(gpu, done, CL_PROFILING_COMMAND_START) : 0;
    drove_forget_event(gpu, &done);
    return time ? (double)time * 1e-9 : NAN;
}
