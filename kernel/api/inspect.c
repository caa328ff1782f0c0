#include "api/inspect.h"

#include "base/float_mode.h"
#include "base/sized.h"
#include "step.h"
#include "storage/scratch.h"

drove_arrays drove_arrays_of(const drove_flock *flock, Stage stage, const Storage *storage) {
    const Columns *front = &storage->front;
    const Columns *back = &storage->back;
    drove_arrays own = {
        .size = sizeof own,
        .count = drove_flock_count(flock),
        .origin_x = flock->origin.at.x,
        .origin_y = flock->origin.at.y,
        .origin_z = flock->origin.at.z,
        .index = front->index,
        .seen = front->seen,
        .id = front->id,
    };
#define SHOW(NAME, name, ...) own.name = front->name;
#define SHOW_PART(NAME, name) own.name = front->name;
#define SHOW_VECTOR(NAME, name) SHOW_PART(, name##_x) SHOW_PART(, name##_y) SHOW_PART(, name##_z)
    FOR_EACH_MOTION_COLUMN(SHOW_PART)
    FOR_EACH_OPTIONAL_VECTOR(SHOW_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(SHOW)
    memcpy(own.extra, front->extra, sizeof own.extra);
    if (stage == STAGE_STEERED) {
        own.acceleration_x = accelerations(storage).x;
        own.acceleration_y = accelerations(storage).y;
        own.acceleration_z = accelerations(storage).z;
    } else if (stage == STAGE_MOVED) {
        own.previous_x = back->x;
        own.previous_y = back->y;
        own.previous_vx = back->vx;
        own.previous_vy = back->vy;
        own.previous_z = back->z;
        own.previous_vz = back->vz;
    }
    return own;
}

void drove_flock_arrays(drove_flock *flock, drove_arrays *arrays, size_t size) {
    if (!flock->holds_host_copy) drove_compact(flock);
    will_change_columns(&flock->storage, agent_columns(&flock->storage));
    if (flock->stage == STAGE_QUEUED) flock->stage = STAGE_CHANGED;
    drove_arrays own = drove_arrays_of(flock, flock->stage, &flock->storage);
    own.size = size;
    drove_export_sized(arrays, size, &own, sizeof own);
}

void drove_flock_time_phases(drove_flock *flock, int on) {
    flock->team.watch = (Stopwatch){.on = on != 0};
}

void drove_flock_trace(drove_flock *flock, drove_tracer tracer, void *context) {
    flock->team.tracer = tracer;
    flock->team.tracer_context = context;
}

static void add_times(drove_stats *stats, const Times *times) {
    double each = 1e-9 / times->workers;
    stats->step_seconds = (double)times->wall * 1e-9;
    stats->copy_seconds = (double)times->busy[PHASE_COPY] * each;
    stats->bin_seconds = (double)times->busy[PHASE_BIN] * each;
    stats->forces_seconds = (double)times->busy[PHASE_FORCES] * each;
    stats->integrate_seconds = (double)times->busy[PHASE_INTEGRATE] * each;
    stats->host_seconds = (double)times->busy[PHASE_HOST] * each;
    stats->waiting_seconds =
        (double)(times->wall * times->workers - times->in_loops - times->serial) * each;
    stats->serial_seconds = (double)times->serial * 1e-9;
    stats->imbalance = (double)(times->slowest * times->workers) / (double)times->in_loops - 1;
}

void drove_flock_stats(const drove_flock *flock, drove_stats *stats, size_t size) {
    drove_stats own = {
        .size = size,
        .isa = flock->isa,
        .lanes = flock->kernels->lanes,
        .threads = flock->team.threads,
        .workers = workers_of(&flock->storage),
        .bytes = flock->heap.bytes_held,
        .pairs_evaluated = flock->pairs_evaluated,
        .cut_short = flock->cut_short,
        .cell_width = 1 / flock->grid.per_metre[AXIS_X],
        .cell_height = 1 / flock->grid.per_metre[AXIS_Y],
        .cell_depth = flock->world.dimensions == 3 ? 1 / flock->grid.per_metre[AXIS_Z] : 0,
        .backoff_seconds = (double)flock->team.backed_off * 1e-9,
    };
    const Times *times = &flock->team.watch.times;
    if (flock->storage.mirror)
        flock->storage.mirror->calls->measure(flock, &own);
    else if (times->in_loops && times->workers)
        add_times(&own, times);
    drove_export_sized(stats, size, &own, sizeof own);
}

/* A sum of each agent's own digest, so that the order of the storage does not matter. */
uint64_t drove_flock_hash(drove_flock *flock) {
    FloatMode mode = drove_float_mode_enter();
    if (!flock->holds_host_copy) drove_compact(flock);
    fetch_columns(&flock->storage, MOVING_COLUMNS);
    const Columns *agents = &flock->storage.front;
    uint64_t count = drove_flock_count(flock);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (agents->ghost && agents->ghost[i]) continue;
        uint64_t digest = splitmix64(ids_in(agents)[i]);
        if (agents->z) {
            digest = splitmix64(digest ^ bits_of_double(flock->origin.at.z + agents->z[i]));
            digest = splitmix64(digest ^ bits_of_float(agents->vz[i]));
        }
        digest = splitmix64(digest ^ bits_of_double(flock->origin.at.x + agents->x[i]));
        digest = splitmix64(digest ^ bits_of_double(flock->origin.at.y + agents->y[i]));
        digest = splitmix64(digest ^ bits_of_float(agents->vx[i]));
        sum += 1 + splitmix64(digest ^ bits_of_float(agents->vy[i]));
    }
    drove_float_mode_leave(mode);
    return device_status(&flock->storage, NULL) == DROVE_OK ? splitmix64(sum) : 0;
}
