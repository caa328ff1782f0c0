/* The inside of a drove_flock. Only step.c, api/ and gpu/ see it whole. */
#ifndef DROVE_FLOCK_H
#define DROVE_FLOCK_H

#include "base/errors.h"
#include "grid/giants.h"
#include "isa/kernels.h"
#include "storage/compact.h"
#include "storage/handles.h"
#include "storage/mirror.h"
#include "storage/origin.h"
#include "storage/parallel.h"

/* How far through a step the flock is. Any change by the host goes back to STAGE_CHANGED. A step on
 * a device ends at STAGE_QUEUED. */
typedef enum Stage { STAGE_CHANGED, STAGE_BINNED, STAGE_STEERED, STAGE_MOVED, STAGE_QUEUED } Stage;

/* The least reach of the grid. Bodies that start a step a radius apart are then candidates. */
enum { REACH_IN_RADII = 3 };

/* A Bloom filter that holds every agent's id, and some of removed agents. It is made once ids come
 * out of order, so that adding one agent need not pass over the flock. */
typedef struct IdFilter {
    uint32_t *words;
    uint32_t size; /* in words: one for each agent that there is room for */
    uint32_t room; /* for more ids, until it must be filled afresh */
} IdFilter;

struct drove_flock {
    Storage storage;
    Origin origin;
    Stage stage;
    bool holds_host_copy; /* the storage holds drove_steer's copy of a host's agents */

    World world;
    ProfileTable table;
    Grid grid;
    bool has_fixed_grid; /* its reach covers every profile */
    uint32_t budget;
    float max_radius;  /* m: the largest that any agent has had; 0 if there are no bodies */
    BodySizes sizes;   /* when the grid was last fitted */
    bool avoids;       /* some agents have wanted velocities */
    uint64_t fresh_id; /* no agent's id is as high, once ids have been given */
    IdFilter id_filter;
    uint32_t contact_passes;
    float expected_move;  /* m: of any body in a step. A wrong guess costs only time. */
    bool knows_closeness; /* the last steering left it for the contacts */
    float skin;           /* m */
    bool keeps_order;     /* by the host's promise, unless the stage is STAGE_CHANGED */

    drove_isa isa;
    const IsaKernels *kernels;
    Heap heap;
    SampleSort sort;
    uint64_t pairs_evaluated, cut_short; /* in the last step */

    /* From here on, nothing is rolled back. */
    Team team;
    Ledger ledger;
    drove_hook confine_integrated, confine_pushed; /* or NULL */
    drove_contact_hook share_contacts;             /* or NULL */
    void *share_context;
};

/* Those of these columns that the flock's dimensions call for. */
static inline ColumnSet columns_in(const drove_flock *flock, ColumnSet columns) {
    return flock->world.dimensions == 3 ? columns : columns & ~Z_COLUMNS;
}

static inline bool is_binned(const drove_flock *flock) {
    return flock->stage == STAGE_BINNED || flock->stage == STAGE_STEERED;
}

static inline drove_status refuse_on_device(const drove_flock *flock, const char *call,
                                            drove_error *error) {
    if (!flock->storage.mirror) return DROVE_OK;
    return drove_fail(error, DROVE_UNSUPPORTED,
                      "%s runs on the CPU inside a step, so a flock on a device cannot use it",
                      call);
}

#endif
