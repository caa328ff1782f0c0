/* The phases of a step. The callers in api/ have checked the arguments and set IEEE mode. */
#ifndef DROVE_STEP_H
#define DROVE_STEP_H

#include "flock.h"

/* What to do with a chunk of agents as soon as it is steered, while it is still in the cache. */
typedef struct ChunkCallback {
    void (*run)(const void *context, Range chunk, uint32_t worker, FlockingTerms *terms);
    const void *context;
    Phase phase;              /* that its time counts towards */
    bool wants_terms;         /* they are NULL otherwise */
    drove_values destination; /* see FlockingOutput */
} ChunkCallback;

/* A whole step: bin, steer, integrate. */
void drove_step(drove_flock *flock, float dt);

/* The same on a device. */
void drove_queue_step(drove_flock *flock, float dt);

/* Sizes the grid for the agents that the flock holds. */
void drove_fit_grid(drove_flock *flock);

static inline bool needs_flocking(const drove_flock *flock, bool wants_terms) {
    return !flock->avoids || flock->table.flocks || wants_terms;
}

static inline bool asks_for_terms(const drove_steering *out) {
    return out->cohesion.x || out->alignment.x || out->separation.x;
}

/* And not only for displacements. */
static inline bool asks_for_steering(const drove_steering *out) {
    return !out->displacement.x || out->acceleration.x || out->seen.data || asks_for_terms(out);
}

/* Drops from the storage whatever is not a living resident. */
void drove_compact(drove_flock *flock);

/* Compacts, follows the flock with the origin, and bins. Columns in `skipped` lose their values. */
void drove_begin_step(drove_flock *flock, ColumnSet skipped);

/* Only bins, as for drove_steer's copy of a host's agents. */
void drove_bin_phase(drove_flock *flock, ColumnSet skipped);

/* Steers a binned flock. `then` may be NULL. */
void drove_steer_phase(drove_flock *flock, const ChunkCallback *then);

/* Finds who the budget cuts short in a binned flock, and describes a walk over it. */
Crowd drove_crowd_of(const drove_flock *flock);
WalkJob drove_walk_job(const drove_flock *flock, float range, float near_range, Crowd crowd);

/* Applies any pair rule to a binned flock, within its budget. `range` is at most the grid's
 * reach, and `context` is the rule's own. */
void drove_apply_pair_rule(drove_flock *flock, Walk walk, float range, void *context);

IntegrateJob drove_integrate_job(const drove_flock *flock, float dt);

/* Integrates a steered flock, and ends the step. */
void drove_integrate_phase(drove_flock *flock, float dt);

/* Once every agent is integrated: makes the next state the present one. */
void drove_end_step(drove_flock *flock);

#endif
