#include "step.h"

#include "base/assertions.h"
#include "base/dithering.h"
#include "grid/disc.h"
#include "grid/reach.h"
#include "grid/window.h"
#include "step/contacts.h"
#include "storage/scratch.h"

static void integrate_chunk(const void *context, Range chunk, uint32_t worker,
                            FlockingTerms *terms);

typedef struct Integration {
    const drove_flock *flock;
    IntegrateJob job;
} Integration;

void drove_step(drove_flock *flock, float dt) {
    drove_begin_step(flock, COLUMN_BIT(COLUMN_SEEN));
    Integration integration = {flock, drove_integrate_job(flock, dt)};
    drove_steer_phase(flock, &(ChunkCallback){.run = integrate_chunk,
                                              .context = &integration,
                                              .phase = PHASE_INTEGRATE});
    if (integration.job.has_bodies) drove_contact_phase(flock, dt, NULL, NULL);
    drove_end_step(flock);
}

void drove_queue_step(drove_flock *flock, float dt) {
    drove_compact(flock);
    drove_follow_flock(&flock->origin, &flock->storage);
    if (flock->stage != STAGE_QUEUED) drove_fit_grid(flock);
    flock->storage.mirror->calls->step(flock, dt);
    count_step(&flock->origin);
    flock->stage = STAGE_QUEUED;
}

/* ---- Bin ---- */

void drove_compact(drove_flock *flock) {
    if (flock->holds_host_copy) {
        flock->storage.count = 0;
        forget_device_copy(&flock->storage);
        drove_storage_pad(&flock->storage);
        flock->holds_host_copy = false;
        flock->max_radius = 0;
        flock->avoids = false;
        flock->stage = STAGE_CHANGED;
    }
    drove_drop_removed(&flock->storage);
}

void drove_begin_step(drove_flock *flock, ColumnSet skipped) {
    stopwatch_reset(&flock->team.watch);
    stopwatch_enter(&flock->team.watch, PHASE_BIN);
    if (flock->keeps_order && flock->stage != STAGE_CHANGED) {
        flock->stage = STAGE_BINNED;
        return;
    }
    drove_compact(flock);
    drove_follow_flock(&flock->origin, &flock->storage);
    drove_bin_phase(flock, skipped);
}

/* The parts of a whole must agree, whichever bodies each holds. */
static void measure_bodies(drove_flock *flock) {
    const bool is_a_part = flock->has_fixed_grid && !length_of(flock->storage.image_columns);
    if (is_a_part || flock->max_radius == 0)
        flock->sizes = (BodySizes){flock->max_radius, flock->max_radius, false};
    else if (!flock->sizes.are_equal || flock->sizes.widest != flock->max_radius)
        flock->sizes =
            drove_measure_bodies(&flock->storage, !flock->has_fixed_grid && !flock->world.wraps);
}

void drove_fit_grid(drove_flock *flock) {
    float reach = flock->has_fixed_grid || flock->avoids
                      ? longest_range(&flock->table)
                      : drove_choose_reach(&flock->storage, &flock->table);
    measure_bodies(flock);
    reach = fmaxf(
        reach, fmaxf(REACH_IN_RADII * flock->sizes.usual, flock->sizes.widest / GIANT_IN_REACHES));
    if (reach != flock->grid.reach) {
        flock->grid = drove_grid_for(reach, flock->skin, &flock->world);
        flock->storage.mostly_unsorted = true;
    }
}

void drove_bin_phase(drove_flock *flock, ColumnSet skipped) {
    drove_fit_grid(flock);
    fetch_columns(&flock->storage, POSITION_COLUMNS);
    drove_bin(&flock->storage, &flock->grid, &flock->sort, &flock->kernels->bin, skipped);
    if (flock->table.max_sight > flock->grid.reach || flock->skin > 0)
        drove_fill_sparse_cells(&flock->storage);
    flock->keeps_order = false;
    flock->stage = STAGE_BINNED;
}

/* ---- Steer ---- */

Crowd drove_crowd_of(const drove_flock *flock) {
    return flock->kernels->find_crowd(&flock->storage, &flock->grid, flock->budget);
}

WalkJob drove_walk_job(const drove_flock *flock, float range, float near_range, Crowd crowd) {
    ASSERT(is_binned(flock) && drove_storage_is_sorted(&flock->storage));
    ASSERT(drove_storage_is_aligned_and_padded(&flock->storage));
    ASSERT(fmaxf(range, near_range) <= flock->grid.reach);
    const uint32_t *shifts = crowd.count ? sample_shifts(&flock->storage) : NULL;
    return (WalkJob){&flock->storage, &flock->table, &flock->grid, range, near_range, shifts, NULL};
}

typedef struct Steering {
    const drove_flock *flock;
    Walk flocking, avoidance; /* either may be NULL */
    WalkJob job;
    const ChunkCallback *then;
} Steering;

/* Of these agents and of all in the cells round them. A host may write radii at any time. */
static bool have_one_radius(const drove_flock *flock, Range places) {
    const Storage *storage = &flock->storage;
    if (flock->grid.wraps || length_of(storage->image_columns) || flock->world.dimensions == 3)
        return false;
    const Window window =
        window_over(storage, storage->cell[places.begin], storage->cell[places.end - 1]);
    const float *radius = storage->front.radius;
    uint32_t differences = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        const Range span = window_span(&window, row);
        for (size_t i = span.begin; i < span.end; i++)
            differences |= bits_of_float(radius[i]) ^ bits_of_float(radius[places.begin]);
    }
    return !differences;
}

static void steer_places(const Steering *steering, Range places, uint32_t worker,
                         FlockingTerms *terms) {
    const ChunkCallback *then = steering->then;
    WalkJob job = steering->job;
    Tally *tally = &job.storage->tallies[worker];
    FlockingOutput output = {terms,
                             then ? then->destination : (drove_values){0},
                             steering->flock->budget,
                             tally,
                             steering->flocking != NULL,
                             steering->avoidance && have_one_radius(steering->flock, places)};
    job.context = &output;
    uint64_t pairs = steering->flocking ? steering->flocking(&job, places) : 0;
    if (steering->avoidance) pairs += steering->avoidance(&job, places);
    tally->pairs_evaluated += pairs;
    if (!then) return;
    bool timed = steering->flock->team.watch.running;
    uint64_t began = timed ? drove_nanoseconds() : 0;
    then->run(then->context, places, worker, terms);
    if (timed) tally->callback_nanoseconds += drove_nanoseconds() - began;
}

static void steer_chunk(void *context, Range chunk, uint32_t worker) {
    steer_places(context, chunk, worker, NULL);
}

static void steer_chunk_with_terms(void *context, Range chunk, uint32_t worker) {
    FlockingTerms terms;
    for (terms.first = chunk.begin; terms.first < chunk.end; terms.first += TERMS_LENGTH)
        steer_places(context, (Range){terms.first, min_u32(terms.first + TERMS_LENGTH, chunk.end)},
                     worker, &terms);
}

static void add_up_tallies(drove_flock *flock, Phase callback_phase) {
    Times *times = &flock->team.watch.times;
    times->workers = workers_of(&flock->storage);
    flock->pairs_evaluated = 0;
    for (uint32_t worker = 0; worker < times->workers; worker++) {
        const Tally *tally = &flock->storage.tallies[worker];
        flock->pairs_evaluated += tally->pairs_evaluated;
        flock->cut_short += tally->cut_short;
        times->busy[PHASE_FORCES] -= tally->callback_nanoseconds;
        times->busy[callback_phase] += tally->callback_nanoseconds;
    }
}

void drove_steer_phase(drove_flock *flock, const ChunkCallback *then) {
    const Storage *storage = &flock->storage;
    stopwatch_enter(&flock->team.watch, PHASE_FORCES);
    Crowd crowd = drove_crowd_of(flock);
    bool flocks = needs_flocking(flock, then && then->wants_terms);
    if (crowd.count && flocks)
        flock->kernels->separate_crowd(&(CrowdJob){storage, &flock->table, &flock->grid,
                                                   &flock->sort, flock->kernels->separate_leaf,
                                                   flock->budget, crowd});
    flock->cut_short = crowd.cut_short;
    flock->knows_closeness = !crowd.count;

    float range = fminf(flock->table.max_sight, flock->grid.reach);
    WalkJob job = drove_walk_job(flock, range, flock->table.max_space, crowd);
    uint32_t dimensions = flock->world.dimensions;
    Steering steering = {flock, flocks ? drove_flocking_walk(flock->isa, dimensions) : NULL,
                         flock->avoids ? drove_avoidance_walk(flock->isa, dimensions) : NULL, job,
                         then};
    clear_tallies(storage);
    for_each_chunk(storage, storage->count,
                   then && then->wants_terms ? steer_chunk_with_terms : steer_chunk, &steering);
    add_up_tallies(flock, then ? then->phase : PHASE_FORCES);
    flock->stage = STAGE_STEERED;
    stopwatch_stop(&flock->team.watch);
}

typedef struct RuleRun {
    Walk walk;
    WalkJob job;
} RuleRun;

static void walk_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const RuleRun *run = context;
    run->walk(&run->job, chunk);
}

void drove_apply_pair_rule(drove_flock *flock, Walk walk, float range, void *context) {
    RuleRun run = {walk, drove_walk_job(flock, range, 0, drove_crowd_of(flock))};
    run.job.context = context;
    for_each_chunk(&flock->storage, flock->storage.count, walk_chunk, &run);
}

/* ---- Integrate ---- */

/* Rounded inwards, so that an agent on a bound reads back as inside it. */
ALWAYS_INLINE float bound_on(const drove_flock *flock, uint32_t axis, bool is_highest) {
    const World *world = &flock->world;
    if (!world->has_bounds || axis >= world->dimensions) return 0;
    const double bound = part_of(is_highest ? world->highest : world->lowest, axis);
    const double origin = part_of(flock->origin.at, axis);
    const float rounded = (float)(bound - origin);
    const bool outside = is_highest ? origin + rounded > bound : origin + rounded < bound;
    return UNLIKELY(outside) ? nextafterf(rounded, is_highest ? -INFINITY : INFINITY) : rounded;
}

IntegrateJob drove_integrate_job(const drove_flock *flock, float dt) {
    const World *world = &flock->world;
    const ProfileTable *table = &flock->table;
    float rate = (flock->avoids ? table->max_responsiveness : 0) + 2 * table->max_alignment +
                 table->max_cohesion * dt;
    return (IntegrateJob){
        .storage = &flock->storage,
        .profiles = table,
        .dt = dt,
        .has_bounds = world->has_bounds,
        .has_bodies = flock->max_radius > 0,
        .bounds = {{bound_on(flock, AXIS_X, false), bound_on(flock, AXIS_Y, false),
                    bound_on(flock, AXIS_Z, false)},
                   {bound_on(flock, AXIS_X, true), bound_on(flock, AXIS_Y, true),
                    bound_on(flock, AXIS_Z, true)}},
        .grid = &flock->grid,
        .dither = dither_for(flock->origin.age, dt),
        .avoids = flock->avoids,
        .may_overshoot = rate * dt > 1};
}

static void integrate_chunk(const void *context, Range chunk, uint32_t worker,
                            FlockingTerms *terms) {
    (void)terms;
    const Integration *integration = context;
    integration->flock->kernels->integrate(&integration->job, chunk);
    drove_start_contacts(integration->flock, integration->job.dt, chunk, worker);
}

static void only_integrate_chunk(void *context, Range chunk, uint32_t worker) {
    integrate_chunk(context, chunk, worker, NULL);
}

void drove_integrate_phase(drove_flock *flock, float dt) {
    ASSERT(flock->stage == STAGE_STEERED);
    Integration integration = {flock, drove_integrate_job(flock, dt)};
    stopwatch_enter(&flock->team.watch, PHASE_INTEGRATE);
    clear_tallies(&flock->storage);
    for_each_chunk(&flock->storage, flock->storage.count, only_integrate_chunk, &integration);
    stopwatch_stop(&flock->team.watch);
    if (integration.job.has_bodies) drove_contact_phase(flock, dt, NULL, NULL);
    drove_end_step(flock);
}

void drove_end_step(drove_flock *flock) {
    ASSERT(flock->stage == STAGE_STEERED);
    drove_storage_swap(&flock->storage, MOVING_COLUMNS);
    count_step(&flock->origin);
    flock->keeps_order = false;
    flock->stage = STAGE_MOVED;
}
