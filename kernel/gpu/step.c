/* A step on the device, as a list of launches. */
#include "step.h"
#include "base/views.h"
#include "gpu/gpu.h"
#include "rules/passes.h"
#include "step/contacts.h"

_Static_assert(COUNTER_OF_PASS + DROVE_MAX_CONTACT_PASSES + TAKING_BACK_PASSES + 1 < COUNTERS,
               "one for each pass");
_Static_assert((int)FAR_LANES == (int)MAX_LANES, "one for each of the CPU's partial sums");

static void describe_grid(Gpu *gpu, const Grid *grid) {
    Job *job = &gpu->job;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        if (job->per_metre[axis] != grid->per_metre[axis]) {
            gpu->is_counted = false;
            gpu->survey.is_needed = true;
        }
        job->per_metre[axis] = grid->per_metre[axis];
        job->period[axis] = grid->period[axis];
        job->lines_per_period[axis] = grid->lines_per_period[axis];
    }
    job->reach = grid->reach;
    job->reach_squared = grid->reach * grid->reach;
}

/* `dt` is 0 for steering only. */
static void describe_step(Job *job, drove_flock *flock, float dt, bool flocks) {
    const ProfileTable *profiles = &flock->table;
    const IntegrateJob motion = drove_integrate_job(flock, dt);
    flock->knows_closeness = flocks;
    job->pushing_range_squared = pushing_range_squared(profiles->max_space);
    job->dt = dt;
    job->per_dt = inverse_dt(dt);
    job->usual_radius = has_giants(flock->sizes) ? flock->sizes.usual : INFINITY;
    job->safe_distance = has_giants(flock->sizes) ? 0 : drove_safe_distance(flock, dt);
    job->dither = motion.dither;
    memcpy(job->lowest, motion.bounds.min, sizeof job->lowest);
    memcpy(job->highest, motion.bounds.max, sizeof job->highest);
    job->pushing_passes = flock->contact_passes;
    job->flocks = flocks;
    job->avoids = flock->avoids;
    job->has_far_sight =
        flocks && flock->storage.front.profile && profiles->max_sight > flock->grid.reach;
    job->has_bodies = motion.has_bodies;
    job->has_bounds = motion.has_bounds && dt > 0;
    job->may_overshoot = motion.may_overshoot;
    job->limits_acceleration = profiles->limits_acceleration;
    job->has_driven = profiles->has_driven;
    job->has_min_speed = profiles->has_min_speed;
    job->has_blind_spot = profiles->has_blind_spot;
    job->has_narrow_view = profiles->has_narrow_view;
    job->is_only_steering = dt == 0;
}

/* For a kernel whose work for each agent grows with the crowd round it. `most_items` limits a
 * launch whose work-items each loop over a list. */
static void launch_in_slices(Gpu *gpu, Kernel kernel, uint32_t slice, uint32_t number,
                             uint32_t most_items) {
    for (uint32_t first = 0; first < gpu->job.count && !has_failed(gpu); first += slice) {
        uint32_t end = min_u32(first + slice, gpu->job.count);
        uint64_t items = (uint64_t)(end - first) * (kernel == KERNEL_SEE_FAR ? FAR_LANES : 1);
        drove_launch(gpu, kernel, items < most_items ? (uint32_t)items : most_items,
                     (Launch){first, end, number});
    }
}

/* About as many as the device runs at once. */
static uint32_t items_for_a_list(const Gpu *gpu) {
    return max_u32(gpu->connection.info.compute_units, 1) * 4 * GROUP;
}

static void sort_agents(Gpu *gpu) {
    const Range all = {0, gpu->job.count};
    const uint32_t slots = gpu->job.table.mask + 1;
    if (!gpu->is_counted) {
        drove_clear_words(gpu, BUFFER_COUNTS, 0, slots);
        launch_over(gpu, KERNEL_COUNT_SLOTS, all, 0);
    }
    launch_over(gpu, KERNEL_ADD_UP_SLOTS, (Range){0, slots / SLOTS_PER_ITEM}, 0);
    launch_over(gpu, KERNEL_ADD_UP_GROUPS, (Range){0, GROUP}, 0);
    launch_over(gpu, KERNEL_LIST_IDS, all, 0);
    launch_in_slices(gpu, KERNEL_PLACE_AGENTS, gpu->survey.slice, 0, UINT32_MAX);
    swap_buffers(gpu, BUFFER_COLUMNS, BUFFER_NEXT_COLUMNS);
}

static void see_far(Gpu *gpu) {
    const Range all = {0, gpu->job.count};
    const uint32_t rounds = bit_width(gpu->job.count - 1);
    launch_over(gpu, KERNEL_LIST_FAR_SIGHTED, all, 0);
    for (uint32_t round = 0; round < rounds; round++)
        launch_over(gpu, KERNEL_MERGE_RUNS, all, round);
    launch_in_slices(gpu, KERNEL_SEE_FAR, gpu->survey.far_slice, rounds, items_for_a_list(gpu));
}

static Kernel leanest_kernel(const Job *job, const drove_flock *flock) {
    if (job->avoids || job->is_only_steering) return KERNEL_STEP_EVERYTHING;
    bool is_plain = !job->has_narrow_view && !job->has_far_sight && !flock->grid.wraps &&
                    !flock->storage.front.group;
    return is_plain ? KERNEL_STEP_PLAIN : KERNEL_STEP_FLOCKING;
}

/* A launch for each pass that might be needed would cost more than the rest of the step. So one
 * group takes most of those that take moves back. */
static void part_bodies(Gpu *gpu, uint32_t passes) {
    enum { WIDE_PASSES_THAT_TAKE_BACK = 3 };
    const uint32_t wide = min_u32(gpu->job.pushing_passes + WIDE_PASSES_THAT_TAKE_BACK, passes);
    if (gpu->job.usual_radius < INFINITY)
        launch_over(gpu, KERNEL_ORDER_GIANTS, (Range){0, MAX_GIANTS}, 0);
    for (uint32_t pass = 1; pass <= wide; pass++)
        launch_in_slices(gpu, KERNEL_PART_BODIES, gpu->survey.slice, pass,
                         pass == 1 ? UINT32_MAX : items_for_a_list(gpu));
    if (wide < passes)
        drove_launch(gpu, KERNEL_PART_LAST_BODIES, GROUP, (Launch){wide + 1, passes + 1, 0});
    launch_over(gpu, KERNEL_END_CONTACTS, (Range){0, gpu->job.count}, passes);
}

static void queue_launches(Gpu *gpu, const drove_flock *flock) {
    const Job *job = &gpu->job;
    const bool is_timed = flock->team.watch.on;
    drove_follow_survey(gpu, flock);
    drove_forget_times(gpu);
    gpu->timing.part = is_timed ? PART_BIN : UNTIMED;
    sort_agents(gpu);
    gpu->timing.part = is_timed ? PART_STEER : UNTIMED;
    if (job->has_far_sight) see_far(gpu);
    launch_in_slices(gpu, leanest_kernel(job, flock), gpu->survey.slice, 0, UINT32_MAX);
    gpu->timing.part = is_timed ? PART_CONTACTS : UNTIMED;
    if (job->has_bodies) part_bodies(gpu, drove_most_contact_passes(flock, job->dt));
    gpu->timing.part = UNTIMED;
    gpu->is_counted = !job->is_only_steering;
    drove_check_command(gpu, gpu->connection.cl.Flush(gpu->connection.queue), "starting a step");
}

static Gpu *prepare(drove_flock *flock, float dt, bool flocks) {
    Gpu *gpu = gpu_of(&flock->storage);
    drove_send_changes(&flock->storage);
    drove_send_profiles(gpu, &flock->table);
    describe_grid(gpu, &flock->grid);
    describe_step(&gpu->job, flock, dt, flocks);
    return gpu;
}

void drove_step_on_device(drove_flock *flock, float dt) {
    if (!flock->storage.count) return;
    Gpu *gpu = prepare(flock, dt, needs_flocking(flock, false));
    queue_launches(gpu, flock);
    gpu->mirror.stale |= flock->storage.present & (MOVING_COLUMNS | COLUMN_BIT(COLUMN_SEEN));
}

/* ---- Steering only ---- */

typedef struct Delivery {
    const Storage *storage;
    drove_vectors view;
} Delivery;

static void deliver_vectors(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Delivery *job = context;
    for (uint32_t n = chunk.begin; n < chunk.end; n++)
        write_point(&job->view, n, point_in(positions_in(&job->storage->back), n));
}

static void deliver_displacements(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Delivery *job = context;
    const Storage *storage = job->storage;
    for (uint32_t i = chunk.begin; i < chunk.end; i++) {
        uint32_t n = storage->front.index[i];
        write_point(&job->view, n,
                    point_difference(point_in(positions_in(&storage->back), n),
                                     point_in(positions_in(&storage->front), i)));
    }
}

static void deliver_result(Gpu *gpu, Storage *storage, size_t result, drove_vectors view) {
    if (!view.x) return;
    for (size_t axis = 0; axis < gpu->dimensions; axis++)
        drove_read_words(gpu, BUFFER_RESULTS, (result * gpu->dimensions + axis) * gpu->job.capacity,
                         storage->count, storage->back.all[COLUMN_X + axis], NULL);
    drove_finish(gpu);
    if (!has_failed(gpu))
        for_each_chunk(storage, storage->count, deliver_vectors, &(Delivery){storage, view});
}

void drove_steer_on_device(drove_flock *flock, const drove_steering *out) {
    Storage *storage = &flock->storage;
    if (!storage->count) return;
    const bool steers = asks_for_steering(out);
    Gpu *gpu = prepare(flock, 0, steers && needs_flocking(flock, asks_for_terms(out)));
    gpu->job.avoids &= steers;
    gpu->job.has_bodies &= out->displacement.x != NULL;
    queue_launches(gpu, flock);
    deliver_result(gpu, storage, RESULT_ACCELERATION, out->acceleration);
    deliver_result(gpu, storage, RESULT_COHESION, out->cohesion);
    deliver_result(gpu, storage, RESULT_ALIGNMENT, out->alignment);
    deliver_result(gpu, storage, RESULT_SEPARATION, out->separation);
    drove_read_columns(storage,
                       (out->seen.data ? COLUMN_BIT(COLUMN_SEEN) : 0) |
                           (out->displacement.x ? storage->present & POSITION_COLUMNS : 0));
    if (has_failed(gpu)) return;
    for (uint32_t n = 0; out->seen.data && n < storage->count; n++)
        give_word(&out->seen, n, storage->back.seen + n);
    if (out->displacement.x)
        for_each_chunk(storage, storage->count, deliver_displacements,
                       &(Delivery){storage, out->displacement});
}
