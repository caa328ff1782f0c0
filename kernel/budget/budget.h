/* Bounds the work per agent, by deciding whose candidates are only sampled. */
#ifndef DROVE_BUDGET_H
#define DROVE_BUDGET_H

#include "grid/cells.h"

/* The agents that have more candidates than the budget. */
typedef struct Crowd {
    uint64_t count, cut_short; /* with and without the ghosts */
    Aabb bounds;
} Crowd;

/* For binned storage. If the crowd is not empty, it has filled sample_shifts(storage). A budget of
 * 0 is no limit. */
typedef Crowd FindCrowd(const Storage *storage, const Grid *grid, uint32_t budget);
FindCrowd drove_find_crowd_2d, drove_find_crowd_3d;

#endif
