/* drove_steer. The flock keeps the last call's sorted order, so a host whose agents have barely
 * moved gets the cheap bin. The order is a function of positions alone, so no result can tell. */
#include "api/batches.h"
#include "api/ids.h"
#include "api/profiles.h"
#include "api/transfer.h"
#include "api/validate.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "step/contacts.h"
#include "storage/scratch.h"

static void resize_copy(drove_flock *flock, uint32_t count) {
    uint32_t stored = flock->storage.count;
    if (count > stored) drove_storage_append(&flock->storage, count - stored);
    if (count < stored) drove_keep_first(&flock->storage, count);
}

/* The result must not depend on earlier calls, so it starts from (0, 0) each time. */
static Point3 origin_for(const drove_flock *flock, const drove_agents *agents) {
    return drove_origin_for(&flock->origin, (Point3){0, 0, 0}, &agents->position,
                            (uint32_t)agents->count);
}

typedef struct GatherJob {
    drove_flock *flock;
    const drove_agents *agents;
    ColumnSet unset; /* left over from an earlier call */
} GatherJob;

static void gather(void *context, Range range, uint32_t worker) {
    const GatherJob *job = context;
    Storage *storage = &job->flock->storage;
    uint32_t places[INDEX_MAP_LENGTH];

    for (uint32_t first = range.begin; first < range.end; first += INDEX_MAP_LENGTH) {
        uint32_t count = min_u32(range.end - first, INDEX_MAP_LENGTH);
        IndexMap map = {storage->front.index + first, counting_from(places, first, count), count};
        if (drove_import(job->flock, job->agents, map, AFRESH))
            storage->tallies[worker].changed_an_id = true;
    }
    if (job->unset & COLUMN_BIT(COLUMN_ID) &&
        memcmp(storage->front.id + range.begin, storage->front.index + range.begin,
               length_of(range) * sizeof(uint32_t)) != 0)
        storage->tallies[worker].changed_an_id = true;
    for (ColumnSet left = job->unset; left; left &= left - 1)
        drove_storage_reset(storage, first_column(left), range.begin, range.end);
}

/* Into the back, so that nothing is lost if an agent turns out to be bad. */
static void gather_motion(void *context, Range range, uint32_t worker) {
    const GatherJob *job = context;
    if (!drove_import_motion(job->flock, job->agents, range))
        job->flock->storage.tallies[worker].first_bad = range.begin;
}

/* The usual frame: as many agents as before, about the same origin. Positions and velocities are
 * then checked as they are copied, which saves a pass over the host's memory. */
static bool try_fast_gather(drove_flock *flock, const drove_agents *agents) {
    Storage *storage = &flock->storage;
    if (!flock->holds_host_copy || agents->count != storage->count || !agents->velocity.x ||
        agents->heading.x)
        return false;
    if ((storage->present & ~BASIC_COLUMNS & ~HANDLE_TABLE) | drove_columns_for(flock, agents))
        return false;
    if (!is_origin(point_difference(origin_for(flock, agents), flock->origin.at))) return false;
    for (uint32_t worker = 0; worker < workers_of(&flock->storage); worker++)
        flock->storage.tallies[worker].first_bad = NO_INDEX;
    for_each_chunk(&flock->storage, storage->count, gather_motion, &(GatherJob){flock, agents, 0});
    for (uint32_t worker = 0; worker < workers_of(&flock->storage); worker++)
        if (flock->storage.tallies[worker].first_bad != NO_INDEX) return false;
    drove_storage_swap(storage, MOVING_COLUMNS);
    return true;
}

static drove_status gather_all(drove_flock *flock, const drove_agents *agents, drove_error *error) {
    uint32_t count = (uint32_t)agents->count;
    drove_status status = count ? drove_check_profiles_fit(flock, error) : DROVE_OK;
    float max_radius = 0;
    if (status == DROVE_OK) status = drove_validate(flock, agents, &max_radius, error);
    if (status == DROVE_OK) status = drove_check_steered_ids(flock, agents, error);
    if (status == DROVE_OK) status = drove_reserve_agents(flock, count, agents, false, error);
    if (status != DROVE_OK) return status;

    if (!flock->holds_host_copy) drove_compact(flock);
    flock->holds_host_copy = true;
    flock->max_radius = max_radius;
    flock->sizes.are_equal = false;
    flock->avoids = gives_wanted(agents);
    resize_copy(flock, count);
    drove_move_origin(&flock->origin, &flock->storage, origin_for(flock, agents));
    ColumnSet optional = flock->storage.present & ~BASIC_COLUMNS & ~HANDLE_TABLE;
    GatherJob job = {flock, agents, optional & ~drove_columns_for(flock, agents)};
    if (!agents->radius.data) job.unset |= optional & COLUMN_BIT(COLUMN_RADIUS);
    if (!agents->wanted.x) job.unset |= optional & WANTED_COLUMNS;
    drove_watch_ids(&flock->storage);
    for_each_chunk(&flock->storage, count, gather, &job);
    if (drove_ids_changed(&flock->storage)) drove_storage_forget_cells(&flock->storage);
    return DROVE_OK;
}

static void scatter_vectors(drove_vectors view, const uint32_t *entry, uint32_t count,
                            VectorColumns from, uint32_t first) {
    if (!view.x) return;
    for (uint32_t n = 0; n < count; n++)
        write_vector(&view, entry[n], (Point){from.x[first + n], from.y[first + n]});
    for (uint32_t n = 0; view.z.data && n < count; n++) write_z(&view, entry[n], from.z[first + n]);
}

typedef struct ScatterJob {
    const Storage *storage;
    const drove_steering *out;
} ScatterJob;

static void scatter_piece(const ScatterJob *job, Range places, FlockingTerms *terms) {
    const drove_steering *out = job->out;
    const Storage *storage = job->storage;
    const uint32_t *entry = storage->front.index + places.begin;
    uint32_t count = length_of(places);
    scatter_vectors(out->acceleration, entry, count, accelerations(storage), places.begin);
    drove_values seen = out->seen;
    const uint32_t *counts = storage->front.seen + places.begin;
    for (uint32_t n = 0; seen.data && n < count; n++)
        memcpy(value_at(&seen, entry[n]), counts + n, sizeof *counts);
    if (!terms) return;
    uint32_t at = places.begin - terms->first;
    scatter_vectors(out->cohesion, entry, count, term_in(terms, TERM_COHESION), at);
    scatter_vectors(out->alignment, entry, count, term_in(terms, TERM_ALIGNMENT), at);
    scatter_vectors(out->separation, entry, count, term_in(terms, TERM_SEPARATION), at);
}

/* In pieces, so that an entity gets all its results while it is in the first cache. */
static void scatter(const void *context, Range range, uint32_t worker, FlockingTerms *terms) {
    enum { PIECE = 32 };
    (void)worker;
    for (uint32_t first = range.begin; first < range.end; first += PIECE)
        scatter_piece(context, (Range){first, min_u32(first + PIECE, range.end)}, terms);
}

/* As if the agents had stood still for a step. */
static void stay_put(void *context, Range range, uint32_t worker) {
    const drove_flock *flock = context;
    const Storage *storage = &flock->storage;
    for (ColumnSet left = storage->present & MOVING_COLUMNS; left; left &= left - 1)
        memcpy((float *)storage->back.all[first_column(left)] + range.begin,
               (const float *)storage->front.all[first_column(left)] + range.begin,
               divide_up(length_of(range), MAX_LANES) * (size_t)MAX_LANES * sizeof(float));
    drove_start_contacts(flock, 0, range, worker);
}

static void scatter_displacements(const void *context, Range range, uint32_t worker,
                                  FlockingTerms *terms) {
    (void)worker;
    (void)terms;
    const ScatterJob *job = context;
    const Storage *storage = job->storage;
    const drove_vectors view = job->out->displacement;
    for (uint32_t i = range.begin; i < range.end; i++)
        write_point(&view, storage->front.index[i],
                    point_difference(point_in(positions_in(&storage->back), i),
                                     point_in(positions_in(&storage->front), i)));
}

static void steer_on_cpu(drove_flock *flock, const drove_steering *out) {
    stopwatch_enter(&flock->team.watch, PHASE_BIN);
    drove_bin_phase(flock, COLUMN_BIT(COLUMN_SEEN));
    bool wants_terms = asks_for_terms(out);
    drove_values destination = drove_strided(out->acceleration.x, out->acceleration.stride);
    ScatterJob job = {&flock->storage, out};
    if (asks_for_steering(out))
        drove_steer_phase(flock,
                          &(ChunkCallback){scatter, &job, PHASE_COPY, wants_terms, destination});
    if (out->displacement.x) {
        clear_tallies(&flock->storage);
        for_each_chunk(&flock->storage, flock->storage.count, stay_put, flock);
        drove_contact_phase(
            flock, 0, NULL,
            &(ChunkCallback){.run = scatter_displacements, .context = &job, .phase = PHASE_COPY});
    }
    flock->stage = STAGE_BINNED; /* good for queries, but with nothing to integrate */
}

static drove_status steer_on_device(drove_flock *flock, const drove_steering *out,
                                    drove_error *error) {
    Storage *storage = &flock->storage;
    forget_device_copy(storage);
    flock->stage = STAGE_CHANGED;
    drove_status status = storage->mirror->calls->reserve(storage, storage->count, 0, true, error);
    if (status != DROVE_OK) return status;
    drove_fit_grid(flock);
    storage->mirror->calls->steer(flock, out);
    return device_status(storage, error);
}

static drove_status steer_agents(drove_flock *flock, const drove_agents *agents,
                                 const drove_steering *out, drove_error *error) {
    if (drove_flock_count(flock))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "drove_steer needs a flock with no agents of its own; this one has %zu",
                          drove_flock_count(flock));
    if (agents->count && !agents->position.x)
        return drove_fail(error, DROVE_BAD_INPUT, "agents to steer need a position");
    drove_status status =
        try_fast_gather(flock, agents) ? DROVE_OK : gather_all(flock, agents, error);
    if (status != DROVE_OK) return status;
    if (flock->storage.mirror) return steer_on_device(flock, out, error);
    steer_on_cpu(flock, out);
    return DROVE_OK;
}

drove_status drove_steer(drove_flock *flock, const drove_agents *agents,
                         const drove_steering *steering, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    drove_agents in;
    drove_steering out;
    uint32_t dimensions = flock->world.dimensions;
    drove_status status = drove_import_agents_struct(&in, agents, dimensions, error);
    if (status == DROVE_OK)
        status = drove_import_steering_struct(&out, steering, in.count, dimensions, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    stopwatch_reset(&flock->team.watch);
    stopwatch_enter(&flock->team.watch, PHASE_COPY);
    status = steer_agents(flock, &in, &out, error);
    stopwatch_stop(&flock->team.watch);
    drove_float_mode_leave(mode);
    return status;
}
