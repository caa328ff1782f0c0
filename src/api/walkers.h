/* A batch of the host's agents, as routes and sweeps both take it. */
#ifndef DROVE_API_WALKERS_H
#define DROVE_API_WALKERS_H

#include "api/router.h"

#define NONE_BAD UINT32_MAX

typedef struct Batch {
    const drove_router *router;
    drove_walkers walkers;
    uint32_t first_bad; /* or NONE_BAD */
} Batch;

drove_status drove_open_batch(Batch *batch, const drove_router *router, const drove_walkers *hosts,
                              drove_error *error);

/* Safe from many threads. */
void drove_note_bad(Batch *batch, uint32_t agent);

/* The task's context is the batch. */
void drove_run_batch(drove_flock *flock, drove_task task, Batch *batch);

/* Fails if the first bad agent's point in this view is out of range. */
drove_status drove_explain_point(const Batch *batch, const drove_vectors *view, drove_error *error);

#endif
