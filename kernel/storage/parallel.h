/* The two shapes of parallel loop over a flock. */
#ifndef DROVE_PARALLEL_H
#define DROVE_PARALLEL_H

#include "storage/storage.h"

static inline uint32_t workers_of(const Storage *storage) {
    return drove_workers_for(storage->count, storage->team->threads);
}

/* Runs `task` over [0, count) in chunks that are whole vectors, small enough to balance a clumped
 * flock and to stay in the cache from steering to integration. */
static inline void for_each_chunk(const Storage *storage, uint32_t count, Task task,
                                  void *context) {
    enum { CHUNKS_PER_WORKER = 16, SMALLEST = 128, LARGEST = 4096, TOO_FEW_TO_SHARE = 1024 };
    uint32_t workers = count > TOO_FEW_TO_SHARE ? workers_of(storage) : 1;
    uint32_t grain = workers == 1 ? LARGEST : count / workers / CHUNKS_PER_WORKER;
    grain = min_u32(max_u32(grain / MAX_LANES * MAX_LANES, SMALLEST), LARGEST);
    drove_team_run(storage->team, workers, count, grain, task, context);
}

/* Runs `task` once for each of `parts` parts, with the range [part, part + 1). */
static inline void for_each_part(const Storage *storage, uint32_t parts, Task task, void *context) {
    drove_team_run(storage->team, parts, parts, 1, task, context);
}

static inline void clear_tallies(const Storage *storage) {
    memset(storage->tallies, 0, workers_of(storage) * sizeof(Tally));
}

#endif
