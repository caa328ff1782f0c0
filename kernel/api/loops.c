/* Loops that a host runs between the phases of a step. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "flock.h"

typedef struct HostLoop {
    drove_task task;
    void *context;
} HostLoop;

static void run_host_task(void *context, Range range, uint32_t worker) {
    const HostLoop *loop = context;
    loop->task(loop->context, range.begin, range.end, worker);
}

void drove_flock_parallel_for(drove_flock *flock, uint32_t count, uint32_t grain, drove_task task,
                              void *context) {
    FloatMode mode = drove_float_mode_enter();
    HostLoop loop = {task, context};
    stopwatch_enter(&flock->team.watch, PHASE_HOST);
    if (grain)
        drove_team_run(&flock->team, count > grain ? workers_of(&flock->storage) : 1, count,
                       min_u32(grain, max_u32(count, 1)), run_host_task, &loop);
    else
        for_each_chunk(&flock->storage, count, run_host_task, &loop);
    stopwatch_stop(&flock->team.watch);
    drove_float_mode_leave(mode);
}

void drove_flock_run_jobs(drove_flock *flock, uint32_t count, drove_task task, void *context) {
    FloatMode mode = drove_float_mode_enter();
    HostLoop loop = {task, context};
    drove_team_run(&flock->team, count > 1 ? flock->team.threads : 1, count, 1, run_host_task,
                   &loop);
    drove_float_mode_leave(mode);
}

typedef struct Listening {
    const IsaKernels *kernels;
    WalkJob job;
} Listening;

static void listen_to_chunk(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Listening *listening = context;
    listening->kernels->listen(&listening->job, (Range){begin, end});
}

drove_status drove_flock_listen(drove_flock *flock, const float *signal, float *heard,
                                drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (flock->storage.mirror) return refuse_on_device(flock, "drove_flock_listen", error);
    if (!signal || !heard) return drove_fail_null(error, signal ? "heard" : "signal");
    if (signal == heard)
        return drove_fail(error, DROVE_BAD_INPUT, "signal and heard must be different arrays");
    if (!is_binned(flock) || flock->holds_host_copy)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the arrays are not in grid order: call drove_flock_bin first");
    Signals signals = {signal, NULL};
    signals.heard = heard;
    Listening listening = {flock->kernels,
                           {.storage = &flock->storage,
                            .profiles = &flock->table,
                            .grid = &flock->grid,
                            .context = &signals}};
    drove_flock_parallel_for(flock, flock->storage.count, 0, listen_to_chunk, &listening);
    return DROVE_OK;
}
