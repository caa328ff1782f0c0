#include "step/contacts.h"

#include "storage/scratch.h"

typedef struct Contacts {
    Walk walk;
    WalkJob job;
    ContactPass pass;
    Storage moved; /* the flock's own, but with the positions that this pass reads in its front */
    Confinement confinement;
    const ChunkCallback *then;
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

enum { RUN = 8 * MAX_LANES };

static bool is_settled(const Storage *storage, uint32_t first, uint32_t end) {
    if (end - first < RUN) return false;
    const uint32_t *flags = unsettled(storage) + first;
    uint32_t any = 0;
    for (size_t i = 0; i < RUN; i++) any |= flags[i];
    return !any;
}

static void part_chunk(void *context, Range chunk, uint32_t worker) {
    const Contacts *contacts = context;
    ContactPass pass = contacts->pass;
    WalkJob job = contacts->job;
    pass.tally = &job.storage->tallies[worker];
    pass.worker = worker;
    job.context = &pass;
    /* Later passes mostly concern a few knots of bodies. */
    for (uint32_t begin = chunk.begin, end; begin < chunk.end; begin = end + RUN) {
        end = pass.is_first ? chunk.end : begin;
        while (end < chunk.end && !is_settled(job.storage, end, chunk.end))
            end = min_u32(end + RUN, chunk.end);
        if (end > begin) pass.tally->pairs_evaluated += contacts->walk(&job, (Range){begin, end});
    }
}

static void read_from(Contacts *contacts, VectorColumns positions) {
    contacts->moved.front.x = positions.x;
    contacts->moved.front.y = positions.y;
    contacts->moved.front.z = positions.z;
}

/* Returns whether anyone was pushed. */
static bool take_pass(drove_flock *flock, Contacts *contacts) {
    const Storage *storage = &flock->storage;
    uint32_t workers = workers_of(storage);
    memset(storage->tallies, 0, workers * sizeof(Tally));
    contacts->confinement.arrays.x = contacts->pass.to.x;
    contacts->confinement.arrays.y = contacts->pass.to.y;
    contacts->confinement.arrays.z = contacts->pass.to.z;
    for_each_chunk(storage, storage->count, part_chunk, contacts);
    VectorColumns written = contacts->pass.to;
    contacts->pass.to = positions_in(&contacts->moved.front);
    contacts->pass.is_first = false;
    read_from(contacts, written);
    bool pushed = false;
    for (uint32_t worker = 0; worker < workers; worker++) pushed |= storage->tallies[worker].pushed;
    return pushed;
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
    Crowd crowd = drove_crowd_of(flock);
    if (crowd.count) for_each_chunk(storage, storage->count, widen_samples, &flock->storage);
    IntegrateJob walls = drove_integrate_job(flock, dt);
    float touching = 2 * CONTACT_SKIN * flock->max_radius;
    Contacts contacts = {
        .walk = drove_contact_walk(flock->isa, flock->world.dimensions),
        .job = drove_walk_job(flock, touching, 0, crowd),
        .pass = {.binned_at = positions_in(&storage->front),
                 .to = spare_positions(storage),
                 .per_dt = dt > 0 ? 1 / fmaxf(dt, MIN_CONTACT_DT) : 0,
                 .bounds = walls.has_bounds && dt > 0 ? &walls.bounds : NULL,
                 .is_first = true,
                 .safe_distance =
                     dt > 0 && flock->knows_closeness ? touching + flock->table.max_speed * dt : 0},
        .moved = *storage,
        .then = then,
    };
    contacts.job.storage = &contacts.moved;
    if (confinement && confinement->hook) {
        contacts.confinement = *confinement;
        contacts.pass.confinement = &contacts.confinement;
    }
    read_from(&contacts, positions_in(&storage->back));
    for (uint32_t pass = 0; flock->max_radius > 0 && pass < flock->contact_passes; pass++)
        if (!take_pass(flock, &contacts)) break;
    stopwatch_enter(&flock->team.watch, then ? then->phase : PHASE_INTEGRATE);
    for_each_chunk(storage, storage->count, finish_chunk, &contacts);
    stopwatch_stop(&flock->team.watch);
}
