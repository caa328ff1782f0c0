/* The one place where work goes parallel: on OpenMP, on the host's executor, or not at all. */
#ifndef DROVE_TEAM_H
#define DROVE_TEAM_H

#include "base/memory.h"
#include "base/numbers.h"
#include "platform/backoff.h"
#include "platform/process.h"
#include "platform/stopwatch.h"

/* A worker's share of a loop, on a cache line of its own. */
typedef struct Queue {
    _Alignas(CACHE_LINE) uint32_t next;
    uint32_t end;
    uint64_t began;  /* ns, in a loop that is timed */
    uint64_t busy;   /* ns from then on */
    uint64_t worked; /* the same, less any time for which it is known to have had no core */
} Queue;

typedef struct Team {
    uint32_t threads;
    drove_executor executor;
    void *executor_context;
    Process process; /* that made it, if it may use OpenMP */
    Queue *queues;   /* one per thread */
    Backoff backoff;
    uint32_t loops_to_watch; /* in which helpers read the processor time that they get */
    uint64_t backed_off;     /* ns in loops on fewer threads than were asked for */
    Stopwatch watch;
    drove_tracer tracer;
    void *tracer_context;
} Team;

/* No two tasks run at once with the same `worker`, so it can index a tally. */
typedef void (*Task)(void *context, Range range, uint32_t worker);

/* The threads to use when `asked` were asked for, 0 meaning all that the process may use. */
uint32_t drove_team_size(uint32_t asked, drove_executor executor);

/* Calls `task` on consecutive pieces of [0, count), each `grain` long but the last. */
void drove_team_run(Team *team, uint32_t workers, uint32_t count, uint32_t grain, Task task,
                    void *context);

#endif
