/* Bounds the work per agent, by deciding whose candidates are only sampled. */
#ifndef DROVE_BUDGET_H
#define DROVE_BUDGET_H

#include "storage/storage.h"

/* The agents that have more candidates than the budget. */
typedef struct Crowd {
    uint64_t count;
    Aabb bounds;
} Crowd;

/* For binned storage. If the crowd is not empty, it has filled sample_shifts(storage). A budget of
 * 0 is no limit. */
Crowd drove_find_crowd(const Storage *storage, uint32_t budget);

#endif
