#include "sheep/step.h"

#include "base/dithering.h"
#include "sheep/kernels.h"
#include "state/contacts.h"
#include "state/scratch.h"

static void cross_portals(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                          uint32_t worker) {
    const drove_sim *sim = context;
    const Portals portals = portals_of(sim, &sim->sheep, arrays);
    sim->counters[worker].left_its_place |=
        drove_cross_portals(&portals, (Range){begin, end}, arrays->extra[COLUMN_ROOM]);
}

void drove_bin_sheep(drove_sim *sim) {
    Population *sheep = &sim->sheep;
    drove_renew_images(sim, sheep);
    drove_flock_bin(sheep->flock);
    drove_arrays arrays = drove_arrays_of_population(sheep);
    sim->sheep_at = (VectorColumns){arrays.x, arrays.y, NULL};
    if (sim->keeps_order || !sheep->count) return;
    memcpy(sheep->work[SORTED_X], arrays.x, sheep->count * sizeof(float));
    memcpy(sheep->work[SORTED_Y], arrays.y, sheep->count * sizeof(float));
}

static bool is_time_to_listen(const drove_sim *sim) {
    return sim->steps % sim->constants.alert_period == 0;
}

static SheepStep sheep_step_of(const drove_sim *sim, SheepColumns columns) {
    return (SheepStep){sim, columns, seed_of_step(sim),
                       is_time_to_listen(sim) ? neighbour_alarm_scratch(sim) : NULL};
}

void drove_eat_and_listen(drove_sim *sim) {
    SheepStep step = sheep_step_of(sim, drove_sheep_columns(sim));
    if (sim->sheep.count && (sim->steps + 1) % sim->constants.calm_period == 0) {
        drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, 0, sim->kernels->eat, &step);
        renew_edition(&sim->heap, sim->grass.full_at);
    }
    if (sim->sheep.count && is_time_to_listen(sim))
        drove_flock_listen(sim->sheep.flock, step.columns.alarm, neighbour_alarm_scratch(sim),
                           NULL);
}

static void decide(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                   uint32_t worker) {
    const drove_sim *sim = context;
    uint64_t began = time_now(sim);
    SheepStep step = sheep_step_of(sim, drove_sheep_columns_in(arrays));
    sim->kernels->decide(&step, (Range){begin, end}, &sim->counters[worker]);
    sim->counters[worker].deciding += time_now(sim) - began;
}

static Bodies bodies_of(const drove_sim *sim, const drove_arrays *arrays) {
    return (Bodies){
        .barriers = barriers_of(sim),
        .arrays = arrays,
        .room = arrays->extra[COLUMN_ROOM],
        .wall_push = sim->constants.wall_push,
        .dt = sim->dt,
        .kept_speed = sim->constants.kept_speed,
        .widest_turn = sim->constants.widest_turn,
        .dither = dither_for(sim->steps, sim->dt),
    };
}

/* Any that a step could bring against a dog. Only those are then tried against the dogs. */
static void mark_sheep_beside_dogs(drove_sim *sim) {
    enum { MAX_ROWS = 64 };
    const float pushed = 0.3f; /* m: as far as contacts move one in a step */
    const float reach = 2 * DROVE_BODY_RADIUS + sim->constants.top_speed * sim->dt + pushed;
    SheepColumns columns = drove_sheep_columns(sim);
    for (const Threat *dog = sim->threats; dog && dog < sim->threats + sim->threat_count; dog++) {
        drove_span rows[MAX_ROWS];
        size_t count = drove_flock_spans(sim->sheep.flock, dog->at.x - reach, dog->at.y - reach,
                                         dog->at.x + reach, dog->at.y + reach, rows, MAX_ROWS);
        for (size_t r = 0; r < count && r < MAX_ROWS; r++)
            for (uint32_t i = rows[r].begin; i < rows[r].end; i++)
                if (distance(position_of(&columns, i), dog->at) < reach)
                    beside_dog_at(sim)[i] = step_stamp(sim);
    }
}

/* Returns whether it was in one. */
static bool push_out_of_dogs(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    const float range = 8 * DROVE_BODY_RADIUS; /* m: one may push it into the next */
    Vec moved = {a->x[i], a->y[i]};
    Contacts near;
    begin_contacts(&near, moved, DROVE_BODY_RADIUS, range, MAX_CONTACTS);
    drove_add_near_dogs(sim, &near);
    Vec at = drove_pushed_out(&near, moved, unit((Vec){a->vx[i], a->vy[i]}), NO_VEER);
    drove_hold_body(a, i, at);
    return !same_point(at, moved);
}

/* A wall or another dog may have put it back into one. */
static void stay_if_deeper_in_a_dog(const drove_sim *sim, const Bodies *bodies, uint32_t i) {
    const drove_arrays *a = bodies->arrays;
    Vec from = {a->previous_x[i], a->previous_y[i]};
    for (const Threat *dog = sim->threats; dog < sim->threats + sim->threat_count; dog++) {
        float gap = distance((Vec){a->x[i], a->y[i]}, dog->at);
        if (gap >= SHOVING_DISTANCE || gap >= distance(from, dog->at)) continue;
        a->x[i] = from.x;
        a->y[i] = from.y;
        bodies->room[i] = 0;
        return;
    }
}

static void confine(const drove_sim *sim, const drove_arrays *a, uint32_t i, bool was_pushed,
                    uint32_t worker) {
    bool is_beside_dog = beside_dog_at(sim)[i] == step_stamp(sim);
    if (!(is_beside_dog && push_out_of_dogs(sim, a, i)) && !was_pushed) return;
    Bodies bodies = bodies_of(sim, a);
    drove_confine_pushed_body(&bodies, i);
    if (is_beside_dog) stay_if_deeper_in_a_dog(sim, &bodies, i);
    Vec gone = {a->x[i] - sorted_at(sim).x[i], a->y[i] - sorted_at(sim).y[i]};
    sim->counters[worker].left_its_place |= inner(gone, gone) > MAX_DRIFT * MAX_DRIFT;
}

void drove_move_sheep(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                      uint32_t worker) {
    enum { PIECE = 256 };
    const drove_sim *sim = context;
    WorkerCounters *counters = &sim->counters[worker];
    uint64_t began = time_now(sim);
    Bodies bodies = bodies_of(sim, arrays);
    for (uint32_t first = begin; first < end; first += PIECE) {
        Range piece = {first, min_u32(first + PIECE, end)};
        counters->touched_walls += sim->kernels->move(&bodies, piece);
        MovedSheep moved = sim->kernels->check_moved(sim, arrays, piece);
        counters->left_its_place |= moved.left_its_place;
        for (uint32_t i = piece.begin; moved.is_beside_dog && i < piece.end; i++)
            confine(sim, arrays, i, false, worker);
    }
    counters->moving += time_now(sim) - began;
}

void drove_confine_pushed_sheep(void *context, const drove_arrays *arrays, uint32_t place,
                                uint32_t end, uint32_t worker) {
    /* One that is jostled from all sides stops pressing on, until its next decision. Otherwise a
     * flock would drive itself into a funnel like a wedge. */
    const float after_a_push = 0.8f; /* of its top speed */
    const float slowest = 1e-3f;     /* m/s */
    float *max_speed = &arrays->max_speed[place];
    *max_speed = greatest(*max_speed * after_a_push, least(*max_speed, slowest));
    (void)end;
    confine(context, arrays, place, true, worker);
}

void drove_step_sheep(drove_sim *sim) {
    mark_sheep_beside_dogs(sim);
    drove_flock_step_with(sim->sheep.flock, sim->dt, decide,
                          is_time_to_cross_portals(sim) ? cross_portals : NULL, sim, NULL);
    bool any_left = false;
    for (uint32_t worker = 0; worker < sim->threads; worker++)
        any_left |= sim->counters[worker].left_its_place;
    sim->keeps_order = sim->sheep.count && !any_left && drove_flock_keep_order(sim->sheep.flock);
}
