/* Snapshots of a flock. */
#include "base/snapshot.h"

#include "flock.h"
#include "storage/scratch.h"

enum { MAX_EXTENTS = COLUMN_LIMIT + 16 };

typedef struct Extents {
    uint32_t count;
    Extent all[MAX_EXTENTS];
} Extents;

static void add_extent(Extents *extents, void *at, size_t count, size_t size) {
    if (at) extents->all[extents->count++] = (Extent){at, count * size};
}

/* Most of the storage holds nothing between calls; see storage/scratch.h. */
static void list_extents(drove_flock *flock, Extents *extents) {
    const Storage *storage = &flock->storage;
    const size_t padded = (size_t)storage->count + MAX_LANES;
    const bool uses_back = flock->stage == STAGE_STEERED || flock->stage == STAGE_MOVED;
    add_extent(extents, flock, 1, offsetof(drove_flock, team));
    for (uint32_t column = 0; column < COLUMN_LIMIT; column++)
        add_extent(extents, storage->front.all[column], padded, sizeof(uint32_t));
    for (ColumnSet left = uses_back ? MOVING_COLUMNS : 0; left; left &= left - 1)
        add_extent(extents, storage->back.all[first_column(left)], padded, sizeof(float));
    if (flock->stage == STAGE_STEERED)
        add_extent(extents, closeness(storage), padded, sizeof(float));
    if (storage->places_are_current)
        add_extent(extents, storage->place, storage->count, sizeof *storage->place);
    add_extent(extents, storage->cell, (size_t)storage->count + CELL_PADDING,
               sizeof *storage->cell);
    add_extent(extents, storage->sparse_cells, divide_up(storage->count, MAX_LANES),
               sizeof *storage->sparse_cells);
    add_extent(extents, storage->handles.slot_of, storage->count, sizeof(uint32_t));
    add_extent(extents, storage->handles.slots, storage->handles.slots_used, sizeof(Slot));
}

static void copy_on_workers(void *flock, uint32_t units, drove_task task, void *context) {
    if (units < UNITS_WORTH_SHARING)
        task(context, 0, units, 0);
    else
        drove_flock_run_jobs(flock, units, task, context);
}

drove_status drove_flock_snapshot(drove_flock *flock, drove_snapshot **snapshot,
                                  drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    Extents extents;
    extents.count = 0;
    Original original = {flock, &flock->heap, extents.all, 0, copy_on_workers};
    drove_status status = drove_begin_snapshot(&original, snapshot, error);
    if (status != DROVE_OK) return status;
    fetch_columns(&flock->storage, agent_columns(&flock->storage));
    status = device_status(&flock->storage, error);
    list_extents(flock, &extents);
    original.extent_count = extents.count;
    return status == DROVE_OK ? drove_fill_snapshot(&original, *snapshot, error) : status;
}

drove_status drove_flock_roll_back(drove_flock *flock, const drove_snapshot *snapshot,
                                   drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    drove_status status = drove_check_snapshot(flock, snapshot, error);
    if (status == DROVE_OK) status = device_status(&flock->storage, error);
    if (status != DROVE_OK) return status;
    drove_put_back(&(Original){flock, &flock->heap, .copy = copy_on_workers}, snapshot);
    if (!flock->storage.mirror) return DROVE_OK;
    forget_device_copy(&flock->storage);
    flock->storage.mirror->has_profiles = false;
    if (flock->stage == STAGE_QUEUED) flock->stage = STAGE_CHANGED;
    return DROVE_OK;
}

size_t drove_snapshot_bytes(const drove_snapshot *snapshot) {
    size_t bytes = snapshot ? (size_t)snapshot->heap.bytes_held : 0;
    for (uint32_t p = 0; snapshot && p < MAX_PARTS; p++)
        bytes += drove_snapshot_bytes(snapshot->parts[p]);
    return bytes;
}

void drove_snapshot_destroy(drove_snapshot *snapshot) {
    if (!snapshot) return;
    Heap heap = snapshot->heap;
    for (uint32_t p = 0; p < MAX_PARTS; p++) drove_snapshot_destroy(snapshot->parts[p]);
    for (uint32_t n = 0; n < snapshot->count; n++)
        if (snapshot->pieces[n].header) drove_let_go(&heap, snapshot->pieces[n].header);
    drove_let_go(&heap, snapshot->subject);
    drove_heap_free(&heap, snapshot->pieces);
    drove_heap_free(&heap, snapshot->copy);
    drove_heap_free(&heap, snapshot);
}
