/* Who borrows which memory, and when. A flock has no scratch arrays of its own. Between the swap
 * that ends one step and the integration of the next, the back columns hold nothing, and the sort's
 * buffers hold nothing outside a sort. Phases borrow them only through the names below.
 *
 *   memory           binning        budget: sort     budget: separate   steering        integration
 *   back positions   merged copy    tree_positions   tree_positions     -               next state
 *   back velocities  merged copy    -                crowd_separation   accelerations   next state
 *   back.index       sort_spare,    sort_spare       crowd_separation   (reads it)      -
 *                    merged copy
 *   back.seen        merged copy    sample_shifts    sample_shifts      (reads it)      -
 *   back_cell        sort_spare,    sort_spare       -                  -               -
 *                    merged copy
 *   sort buffers     the movers     the crowd        the crowd          -               -
 *
 * After integration, contacts borrow the sort's buffers, as `spare_positions` and `awake_in`. One
 * of those comes to them from steering as `closeness`.
 *
 * Steering reads an agent's crowd separation just before it writes that agent's acceleration over
 * it. After a step the back's positions and velocities are the state before it, which a host may
 * read until the next change. Removal and compaction come between steps, and borrow
 * `index_scratch`. */
#ifndef DROVE_SCRATCH_H
#define DROVE_SCRATCH_H

#include "storage/storage.h"

/* By place, for the agents that a budget has cut short. */
typedef struct CrowdSeparation {
    VectorColumns push;
    uint32_t *coincident; /* how many agents are on its point, itself included */
} CrowdSeparation;

/* The second buffer of a radix sort. */
static inline KeyValues sort_spare(const Storage *storage) {
    return (KeyValues){storage->back_cell, storage->back.index};
}

/* By place: one candidate in 2^shift counts for the agent, so 0 means all. */
static inline uint32_t *sample_shifts(const Storage *storage) { return storage->back.seen; }

/* Positions in the quadtree's order. */
static inline VectorColumns tree_positions(const Storage *storage) {
    return positions_in(&storage->back);
}

static inline CrowdSeparation crowd_separation(const Storage *storage) {
    return (CrowdSeparation){velocities_in(&storage->back), storage->back.index};
}

/* By place, from steering until integration. */
static inline VectorColumns accelerations(const Storage *storage) {
    return velocities_in(&storage->back);
}

/* Passes of contacts go to and fro between these and the back's positions. */
static inline VectorColumns spare_positions(const Storage *storage) {
    const SortBuffers *sort = &storage->sort;
    return (VectorColumns){(float *)sort->sent.key, (float *)sort->received.key,
                           storage->front.z ? (float *)sort->sent.value : NULL};
}

/* By place, in 1/m^2: no less than 1 / (d^2 + SOFTENING), where d is to the nearest other agent. */
static inline float *closeness(const Storage *storage) { return (float *)storage->sort.routed; }

/* The number of the last pass of contacts that had to look at each body, and at any of a run. */
typedef struct Awake {
    uint32_t *by_place, *by_run;
} Awake;

/* Odd and even passes have one each. */
static inline Awake awake_in(const Storage *storage, uint32_t pass) {
    const SortBuffers *sort = &storage->sort;
    return (Awake){pass % 2 ? sort->routed : sort->received.value, storage->awake_runs[pass % 2]};
}

/* For the check of a batch's ids, outside a sort: two words for each agent that there is room for,
 * and one for each index. */
static inline uint32_t *id_scratch(const Storage *storage) {
    return (uint32_t *)storage->sort.sent.key;
}
static inline uint32_t *writer_scratch(const Storage *storage) {
    return storage->sort.received.value;
}

/* One word for each index. */
static inline uint32_t *index_scratch(const Storage *storage) { return storage->sort.routed; }

#endif
