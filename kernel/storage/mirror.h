/* A flock on a device keeps a Storage too, as a mirror through which the host's calls go. This says
 * which of the two has the newer values of each column. gpu/ does the copying.
 *
 * The two hold the agents in different orders, and agree only on each one's index. */
#ifndef DROVE_MIRROR_H
#define DROVE_MIRROR_H

#include "base/origin_sample.h"
#include "storage/storage.h"

typedef struct DeviceCalls DeviceCalls;

struct Mirror {
    const DeviceCalls *calls;
    uint32_t sent;     /* the device has the agents whose index is below this */
    ColumnSet stale;   /* for those, it has newer values */
    ColumnSet changed; /* the host has */
    bool has_profiles; /* the device has the present table */
    /* After the device has failed, every call that can fail gives this. */
    drove_status status;
    drove_error error;
};

/* The kernel reaches a device only through these, so a host that opens none links none of it. */
struct DeviceCalls {
    drove_status (*attach)(drove_flock *flock, drove_device *device, drove_error *error);
    void (*detach)(drove_flock *flock);
    /* For so many agents, with at least these columns. */
    drove_status (*reserve)(Storage *storage, uint32_t count, ColumnSet columns, bool for_steering,
                            drove_error *error);
    void (*fetch)(Storage *storage, ColumnSet columns);
    /* `renumbered` has each agent's new index, or NO_INDEX for one that is gone. */
    void (*drop_removed)(Storage *storage, const uint32_t *renumbered);
    /* Fills in the positions, from the origin, of a sample whose keys are known. */
    void (*locate_sample)(Storage *storage, OriginSample *sample);
    void (*step)(drove_flock *flock, float dt);
    void (*steer)(drove_flock *flock, const drove_steering *out);
    double (*wait)(Storage *storage); /* returns the device's time */
    void (*lend)(Storage *storage, drove_buffers *buffers);
    void (*measure)(const drove_flock *flock, drove_stats *stats);
};

/* Every drove_device begins so. */
typedef struct AnyDevice {
    const DeviceCalls *calls;
} AnyDevice;

/* Before the host's side reads these columns. It waits for the device if it must. */
static inline void fetch_columns(Storage *storage, ColumnSet columns) {
    Mirror *mirror = storage->mirror;
    if (mirror && mirror->stale & columns) mirror->calls->fetch(storage, mirror->stale & columns);
}

/* Before it writes to them. */
static inline void will_change_columns(Storage *storage, ColumnSet columns) {
    fetch_columns(storage, columns);
    if (storage->mirror) storage->mirror->changed |= columns;
}

/* For when the host's side has all that is of use. */
static inline void forget_device_copy(const Storage *storage) {
    if (!storage->mirror) return;
    storage->mirror->sent = 0;
    storage->mirror->stale = 0;
}

static inline drove_status device_status(const Storage *storage, drove_error *error) {
    if (!storage->mirror || storage->mirror->status == DROVE_OK) return DROVE_OK;
    if (error) *error = storage->mirror->error;
    return storage->mirror->status;
}

#endif
