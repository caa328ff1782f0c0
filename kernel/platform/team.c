#include "platform/team.h"

#include "base/compiler.h"
#include "base/cpu_quota.h"
#include "base/float_mode.h"

/* Below this, waking a worker costs more than its share of a step saves. */
enum { MIN_AGENTS_PER_WORKER = 1024 };

#ifdef _OPENMP
#include <omp.h>

static uint32_t own_threads(uint32_t asked) {
    if (asked) return asked;
    /* OpenMP's count, since OMP_PROC_BIND narrows the calling thread's own affinity mask. */
    uint32_t allowed = min_u32((uint32_t)omp_get_num_procs(), (uint32_t)omp_get_max_threads());
    return min_u32(min_u32(allowed, drove_cpu_quota("")), DROVE_MAX_THREADS);
}

/* libgomp ends the threads that a team does not need, and later starts new ones on the caller's
 * CPUs. Where a host has pinned its threads itself, those would all land on one core. */
static bool may_shrink_to(uint32_t threads) { return threads <= (uint32_t)omp_get_num_procs(); }

/* A team smaller than asked for is fine: the jobs that do run take the others' shares. */
static void run_in_parallel(drove_job job, void *context, uint32_t count) {
    (void)count; /* clang-tidy does not see into the pragma */
#pragma omp parallel num_threads((int)count)
    job(context, (uint32_t)omp_get_thread_num());
}

/* In a forked child libgomp would wait for ever on its parent's pool. For a nested region it starts
 * new threads instead. */
static void own_executor(const Team *team, drove_job job, void *context, uint32_t count) {
    if (!drove_has_forked(team->process)) {
        run_in_parallel(job, context, count);
        return;
    }
#pragma omp parallel num_threads(1)
    run_in_parallel(job, context, count);
}

#else

static uint32_t own_threads(uint32_t asked) {
    (void)asked;
    return 1;
}

static bool may_shrink_to(uint32_t threads) { return threads == 1; }

static void own_executor(const Team *team, drove_job job, void *context, uint32_t count) {
    (void)team;
    for (uint32_t index = 0; index < count; index++) job(context, index);
}

#endif

uint32_t drove_team_size(uint32_t asked, drove_executor executor) {
    return executor ? asked : own_threads(asked);
}

/* Every phase of a step uses this number, because libgomp ends and restarts threads whenever the
 * size of its team changes. */
uint32_t drove_workers_for(size_t agents, uint32_t threads) {
    size_t worthwhile = agents / MIN_AGENTS_PER_WORKER;
    return max_u32(worthwhile < threads ? (uint32_t)worthwhile : threads, 1);
}

typedef struct Loop {
    Queue *queues;
    uint32_t workers, count, grain;
    Task task;
    void *context;
    bool timed, watched, traced;
} Loop;

static void run_piece(const Loop *loop, uint32_t piece, uint32_t worker) {
    uint32_t begin = piece * loop->grain;
    loop->task(loop->context, (Range){begin, begin + min_u32(loop->grain, loop->count - begin)},
               worker);
}

/* A worker starts on its own stretch of the arrays, which is still in its cache from the last
 * phase, and then helps the others. That balances a clumped flock. */
static void work(void *context, uint32_t worker) {
    const Loop *loop = context;
    FloatMode mode = drove_float_mode_enter();
    uint64_t began = loop->timed ? drove_nanoseconds() : 0;
    /* The caller would be short of a core in a team of any size. */
    bool watched = loop->traced || (loop->watched && worker > 0);
    uint64_t had = watched ? drove_thread_nanoseconds() : 0;
    for (uint32_t turn = 0; turn < loop->workers; turn++) {
        Queue *queue = &loop->queues[(worker + turn) % loop->workers];
        while (load_relaxed(&queue->next) < queue->end) {
            uint32_t piece = fetch_and_add(&queue->next, 1);
            if (piece < queue->end) run_piece(loop, piece, worker);
        }
    }
    if (loop->timed) {
        Queue *own = &loop->queues[worker];
        uint64_t has_had = watched ? drove_thread_nanoseconds() : 0;
        own->began = began;
        own->busy = drove_nanoseconds() - began;
        own->worked = watched ? has_had - had : own->busy;
    }
    drove_float_mode_leave(mode);
}

/* A helper that ends long after the caller either had a heavy piece or lost its core. Processor
 * time tells which, but is too slow to read in every loop. */
static void watch_if_anyone_lagged(Team *team, uint32_t threads) {
    enum { LAG = 250000 /* ns */, LOOPS_WATCHED = 256 };
    if (team->loops_to_watch) team->loops_to_watch--;
    for (uint32_t worker = 1; worker < threads; worker++)
        if (team->queues[worker].busy > team->queues[0].busy + LAG)
            team->loops_to_watch = LOOPS_WATCHED;
}

static LoopTimes times_of(const Team *team, uint32_t threads, uint64_t wall) {
    LoopTimes times = {.wall = wall};
    for (uint32_t worker = 0; worker < threads; worker++) {
        uint64_t worked = team->queues[worker].worked;
        times.work += worked;
        if (worked > times.longest) times.longest = worked;
    }
    return times;
}

static void run_on_own_threads(Team *team, Loop *loop) {
    uint64_t began = drove_nanoseconds();
    uint32_t threads = drove_threads_to_wake(&team->backoff, loop->workers, began);
    loop->timed = true;
    loop->watched = team->loops_to_watch > 0;
    if (threads == 1)
        work(loop, 0);
    else
        own_executor(team, work, loop, threads);
    uint64_t now = drove_nanoseconds();
    if (threads < loop->workers) team->backed_off += now - began;
    if (threads == 1) return;
    watch_if_anyone_lagged(team, threads);
    uint32_t limit = team->backoff.limit;
    drove_judge_loop(&team->backoff, threads, times_of(team, threads, now - began), now);
    if (team->backoff.limit != limit && !may_shrink_to(team->backoff.limit))
        team->backoff.limit = limit;
}

static void run_loop(Team *team, Loop *loop) {
    /* A host's count may be near 2^32, where divide_up would wrap round. */
    uint32_t pieces = loop->count / loop->grain + (loop->count % loop->grain != 0);
    if (loop->workers == 1 && !loop->traced) {
        for (uint32_t piece = 0; piece < pieces; piece++) run_piece(loop, piece, 0);
        return;
    }
    for (uint32_t worker = 0; worker < loop->workers; worker++) {
        Range share = partition_of(pieces, worker, loop->workers);
        team->queues[worker] = (Queue){.next = share.begin, .end = share.end};
    }
    if (loop->workers == 1)
        work(loop, 0);
    else if (team->executor)
        team->executor(team->executor_context, work, loop, loop->workers);
    else
        run_on_own_threads(team, loop);
}

/* Those that were not woken are the last, and never began. */
static void trace_loop(const Team *team, uint32_t wanted, uint64_t began, uint64_t ended) {
    uint32_t workers = wanted;
    while (workers > 1 && !team->queues[workers - 1].began) workers--;
    for (uint32_t worker = 0; worker < workers; worker++) {
        const Queue *queue = &team->queues[worker];
        drove_loop_part part = {drove_stopwatch_phase_name(&team->watch),
                                began,
                                ended,
                                queue->began,
                                queue->began + queue->busy,
                                queue->worked,
                                worker,
                                workers,
                                wanted};
        team->tracer(team->tracer_context, &part);
    }
}

static void run_timed_loop(Team *team, Loop *loop) {
    uint64_t began = drove_nanoseconds();
    run_loop(team, loop);
    uint64_t wall = drove_nanoseconds() - began;
    if (team->tracer) trace_loop(team, loop->workers, began, began + wall);
    if (!team->watch.running) return;
    uint64_t busy = 0;
    uint64_t slowest = 0;
    if (loop->workers == 1) team->queues[0].busy = wall;
    for (uint32_t worker = 0; worker < loop->workers; worker++) {
        busy += team->queues[worker].busy;
        if (team->queues[worker].busy > slowest) slowest = team->queues[worker].busy;
    }
    drove_stopwatch_count_loop(&team->watch, wall, busy, slowest);
}

void drove_team_run(Team *team, uint32_t workers, uint32_t count, uint32_t grain, Task task,
                    void *context) {
    if (workers == 1 && count && count <= grain && !team->watch.running && !team->tracer) {
        task(context, (Range){0, count}, 0);
        return;
    }
    Loop loop = {team->queues,        workers, count, grain, task, context, false, false,
                 team->tracer != NULL};
    loop.timed = team->watch.running || loop.traced;
    if (loop.timed)
        run_timed_loop(team, &loop);
    else
        run_loop(team, &loop);
}
