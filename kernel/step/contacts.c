#include "step/contacts.h"

#include "rules/passes.h"
#include "storage/scratch.h"

typedef struct Contacts {
    Walk walk;
    WalkJob job;
    ContactPass pass;
    Storage moved; /* the flock's own, but with the positions that this pass reads in its front */
    Confinement confinement;
    const ChunkCallback *then;
    uint64_t woken; /* for the coming pass, at most */
    float strayed;  /* m along x: the farthest that a body has been from where it began the step */
} Contacts;

/* A sample would miss the very bodies that touch. So contacts get sixteen times the budget, which
 * only bodies heaped on one another are likely to exceed. */
static void widen_samples(void *context, Range chunk, uint32_t worker) {
    enum { EXTRA_HALVINGS = 4 };
    (void)worker;
    uint32_t *shifts = sample_shifts(context);
    for (uint32_t i = chunk.begin; i < chunk.end; i++)
        shifts[i] -= min_u32(shifts[i], EXTRA_HALVINGS);
}

/* Those who avoid have a top speed that they seldom come near, so their moves are guessed from the
 * last step's. Other parts of a flock would have to share in checking that. */
static bool guesses_moves(const drove_flock *flock, float dt) {
    return dt > 0 && flock->knows_closeness && !needs_flocking(flock, false) &&
           !flock->share_contacts;
}

float drove_safe_distance(const drove_flock *flock, float dt) {
    const bool knows = dt > 0 && flock->knows_closeness && needs_flocking(flock, false);
    return knows ? 2 * flock->sizes.usual + flock->table.max_speed * dt : 0;
}

static float safe_distance_here(const drove_flock *flock, float dt) {
    return guesses_moves(flock, dt) ? 2 * flock->sizes.usual + flock->expected_move
                                    : drove_safe_distance(flock, dt);
}

void drove_start_contacts(const drove_flock *flock, float dt, Range chunk, uint32_t worker) {
    const Storage *storage = &flock->storage;
    if (flock->max_radius == 0) return;
    const float safe_distance = safe_distance_here(flock, dt);
    float *longest = &storage->tallies[worker].longest_move_squared;
    *longest = fmaxf(*longest, flock->kernels->start_contacts(storage, safe_distance, chunk));
}

static void wake_all(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const drove_flock *flock = context;
    flock->kernels->start_contacts(&flock->storage, 0, chunk);
}

static float longest_move(const Storage *storage) {
    float longest = 0;
    for (uint32_t worker = 0; worker < workers_of(storage); worker++)
        longest = fmaxf(longest, storage->tallies[worker].longest_move_squared);
    return sqrtf(longest);
}

/* Returns whether those who were left asleep rightly were, and guesses again. */
static bool were_moves_as_expected(drove_flock *flock) {
    const float margin = 1.25f;
    const float fading = 0.98f;
    const float rounding = 1.001f;
    const float longest = longest_move(&flock->storage);
    const bool were = rounding * longest <= flock->expected_move;
    flock->expected_move = fmaxf(margin * longest + 1e-4f, fading * flock->expected_move);
    return were;
}

/* Steering has not shown who is near one. */
static void wake_round_giant(const drove_flock *flock, const ContactPass *pass, uint32_t place) {
    const Storage *storage = &flock->storage;
    RoundGiant round;
    drove_begin_round_giant(&round, storage, &flock->grid, pass->giants, pass->giant_runs, place,
                            point_in(pass->binned_at, place));
    const VectorColumns moved = positions_in(&storage->back);
    const Point3 centre = point_in(moved, place);
    const float *radii = storage->front.radius;
    uint32_t *awake = awake_in(storage, 1).by_place;
    for (Range span; next_round_giant(&round, &span);)
        for (uint32_t i = span.begin; i < span.end; i++) {
            const double apart = radii[place] + radii[i];
            if (squared_length(point_difference(point_in(moved, i), centre)) < apart * apart &&
                radii[i] > 0)
                awake[i] = 1;
        }
}

/* Returns whether any are left asleep. */
static bool wake_all_if_in_doubt(drove_flock *flock, float dt) {
    if (!guesses_moves(flock, dt)) return drove_safe_distance(flock, dt) > 0;
    if (flock->max_radius == 0 || were_moves_as_expected(flock)) return true;
    for_each_chunk(&flock->storage, flock->storage.count, wake_all, flock);
    return false;
}

static void start_passes(drove_flock *flock, Contacts *contacts, bool some_sleep) {
    const Storage *storage = &flock->storage;
    for (uint32_t n = 0; some_sleep && n < contacts->pass.giants->count; n++)
        wake_round_giant(flock, &contacts->pass, contacts->pass.giants->places[n]);
    for (uint32_t run = 0; run < divide_up(storage->count, AWAKE_RUN); run++) {
        awake_in(storage, 1).by_run[run] = 1;
        awake_in(storage, 2).by_run[run] = 0;
    }
}

static void part_chunk(void *context, Range chunk, uint32_t worker) {
    const Contacts *contacts = context;
    ContactPass pass = contacts->pass;
    WalkJob job = contacts->job;
    pass.tally = &job.storage->tallies[worker];
    pass.worker = worker;
    job.context = &pass;
    Giants near;
    drove_pick_giants(job.storage, job.grid, pass.giants, chunk, &near);
    pass.near_giants = &near;
    /* A pass often concerns only a few knots of bodies. */
    for (uint32_t begin = chunk.begin, end = begin; begin < chunk.end; begin = end) {
        bool is_awake = pass.awake.by_run[begin / AWAKE_RUN] == pass.number;
        while (end < chunk.end && (pass.awake.by_run[end / AWAKE_RUN] == pass.number) == is_awake)
            end = min_u32((end / AWAKE_RUN + 1) * AWAKE_RUN, chunk.end);
        if (is_awake) pass.tally->pairs_evaluated += contacts->walk(&job, (Range){begin, end});
    }
}

static void read_from(Contacts *contacts, VectorColumns positions) {
    contacts->moved.front.x = positions.x;
    contacts->moved.front.y = positions.y;
    contacts->moved.front.z = positions.z;
}

/* Lets the other parts of a flock have their say before the next pass. */
static bool share_with_host(const drove_flock *flock, const Contacts *contacts, bool pushed) {
    if (!flock->share_contacts) return pushed;
    const Columns *now = &contacts->moved.front;
    const uint32_t number = contacts->pass.number + 1;
    const Awake awake = awake_in(&flock->storage, number);
    drove_arrays arrays = {
        sizeof arrays, flock->storage.count, flock->origin.at.x,  flock->origin.at.y,
        .x = now->x,   .y = now->y,          .index = now->index, .origin_z = flock->origin.at.z,
        .z = now->z,   .id = now->id};
    pushed = flock->share_contacts(flock->share_context, &arrays, awake.by_place, pushed);
    for (uint32_t run = 0; pushed && run < divide_up(flock->storage.count, AWAKE_RUN); run++) {
        uint32_t any = 0;
        for (uint32_t i = run * AWAKE_RUN; i < min_u32((run + 1) * AWAKE_RUN, flock->storage.count);
             i++)
            any |= awake.by_place[i] == number;
        if (any) awake.by_run[run] = number;
    }
    return pushed;
}

/* The grid is made for sight, and bodies touch over a far shorter range. Other parts of a flock
 * move its ghosts unseen. */
static uint32_t spare_columns(const drove_flock *flock, const Contacts *contacts) {
    const float rounding = 1.001f;
    const float metres = contacts->job.range + 2 * contacts->strayed + flock->grid.skin;
    const float needed = 1 + floorf(rounding * metres * flock->grid.per_metre[AXIS_X]);
    return needed < COLUMNS_PER_REACH && !flock->share_contacts
               ? COLUMNS_PER_REACH - (uint32_t)needed
               : 0;
}

/* Returns whether anyone was pushed. */
static bool take_pass(drove_flock *flock, Contacts *contacts) {
    enum { WORTH_A_TEAM = 128 };
    const Storage *storage = &flock->storage;
    uint32_t number = ++contacts->pass.number;
    contacts->pass.awake = awake_in(storage, number);
    contacts->pass.next_awake = awake_in(storage, number + 1);
    uint32_t workers = workers_of(storage);
    contacts->strayed = fmaxf(contacts->strayed, longest_move(storage));
    contacts->pass.spare_columns = spare_columns(flock, contacts);
    clear_tallies(storage);
    contacts->confinement.arrays.x = contacts->pass.to.x;
    contacts->confinement.arrays.y = contacts->pass.to.y;
    contacts->confinement.arrays.z = contacts->pass.to.z;
    /* The last passes concern a few knots of bodies, which are not worth waking a team for. */
    if (contacts->woken && contacts->woken < WORTH_A_TEAM && !flock->share_contacts)
        part_chunk(contacts, (Range){0, storage->count}, 0);
    else
        for_each_chunk(storage, storage->count, part_chunk, contacts);
    VectorColumns written = contacts->pass.to;
    contacts->pass.to = positions_in(&contacts->moved.front);
    read_from(contacts, written);
    uint64_t woken = 0;
    for (uint32_t worker = 0; worker < workers; worker++) woken += storage->tallies[worker].woken;
    contacts->woken = woken;
    return share_with_host(flock, contacts, woken > 0);
}

uint32_t drove_most_contact_passes(const drove_flock *flock, float dt) {
    return flock->contact_passes + (dt > 0 ? TAKING_BACK_PASSES : 0);
}

static void part_bodies(drove_flock *flock, Contacts *contacts, float dt) {
    share_with_host(flock, contacts, true);
    for (uint32_t pass = 1; pass <= drove_most_contact_passes(flock, dt); pass++) {
        contacts->pass.allowed_share = allowed_share_in(pass, flock->contact_passes);
        contacts->pass.takes_moves_back = pass > flock->contact_passes;
        if (!take_pass(flock, contacts)) return;
    }
}

/* Seams come last, since a body must stay beside the cell that it was binned in until now. */
static void finish_chunk(void *context, Range chunk, uint32_t worker) {
    const Contacts *contacts = context;
    const Grid *grid = contacts->job.grid;
    for (uint32_t axis = 0; axis < grid->dimensions; axis++) {
        const float *from = contacts->moved.front.all[COLUMN_X + axis];
        float *to = contacts->moved.back.all[COLUMN_X + axis];
        if (from != to) memcpy(to + chunk.begin, from + chunk.begin, length_of(chunk) * sizeof *to);
        if (grid->period[axis] == 0 || contacts->pass.per_dt == 0) continue;
        for (uint32_t i = chunk.begin; i < chunk.end; i++)
            to[i] = (float)wrapped(to[i], grid->period[axis]);
    }
    if (contacts->then) contacts->then->run(contacts->then->context, chunk, worker, NULL);
}

void drove_contact_phase(drove_flock *flock, float dt, const Confinement *confinement,
                         const ChunkCallback *then) {
    const Storage *storage = &flock->storage;
    stopwatch_enter(&flock->team.watch, PHASE_FORCES);
    const bool some_sleep = wake_all_if_in_doubt(flock, dt);
    Crowd crowd = drove_crowd_of(flock);
    if (crowd.count) for_each_chunk(storage, storage->count, widen_samples, &flock->storage);
    IntegrateJob walls = drove_integrate_job(flock, dt);
    float touching = 2 * flock->sizes.usual;
    Giants giants;
    giants.count = 0;
    if (has_giants(flock->sizes)) drove_list_giants(storage, flock->sizes.usual, &giants);
    GiantRuns giant_runs;
    drove_find_giant_runs(storage, &flock->grid, &giants, &giant_runs);
    Contacts contacts = {
        .walk = drove_contact_walk(flock->isa, flock->world.dimensions),
        .job = drove_walk_job(flock, touching, 0, crowd),
        .pass = {.binned_at = positions_in(&storage->front),
                 .to = spare_positions(storage),
                 .per_dt = inverse_dt(dt),
                 .usual_radius = giants.count ? flock->sizes.usual : INFINITY,
                 .giants = &giants,
                 .giant_runs = &giant_runs,
                 .bounds = walls.has_bounds && dt > 0 ? &walls.bounds : NULL},
        .moved = *storage,
        .then = then,
        .woken = storage->count,
    };
    contacts.job.storage = &contacts.moved;
    if (confinement && confinement->hook) {
        contacts.confinement = *confinement;
        contacts.pass.confinement = &contacts.confinement;
    }
    if (flock->max_radius > 0) start_passes(flock, &contacts, some_sleep);
    read_from(&contacts, positions_in(&storage->back));
    if (flock->max_radius > 0) part_bodies(flock, &contacts, dt);
    stopwatch_enter(&flock->team.watch, then ? then->phase : PHASE_INTEGRATE);
    for_each_chunk(storage, storage->count, finish_chunk, &contacts);
    stopwatch_stop(&flock->team.watch);
}
