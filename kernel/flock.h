/* The inside of a drove_flock. Only step.c and api/ see it whole. */
#ifndef DROVE_FLOCK_H
#define DROVE_FLOCK_H

#include "isa/kernels.h"
#include "storage/compact.h"
#include "storage/handles.h"
#include "storage/origin.h"
#include "storage/parallel.h"

/* How far through a step the flock is. Any change by the host goes back to STAGE_CHANGED. */
typedef enum Stage { STAGE_CHANGED, STAGE_BINNED, STAGE_STEERED, STAGE_MOVED } Stage;

struct drove_flock {
    Storage storage;
    Origin origin;
    Stage stage;
    bool holds_host_copy; /* the storage holds drove_steer's copy of a host's agents */

    ProfileTable table;
    Grid grid;
    uint32_t budget;
    bool has_bounds;
    Point lowest, highest; /* m: the bounds to bounce off, as given */

    drove_isa isa;
    const IsaKernels *kernels;
    Heap heap;
    Team team;
    SampleSort sort;
    uint64_t pairs_evaluated, cut_short; /* in the last step */
};

static inline bool is_binned(const drove_flock *flock) {
    return flock->stage == STAGE_BINNED || flock->stage == STAGE_STEERED;
}

#endif
