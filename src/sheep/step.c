#include "sheep/step.h"

#include "base/dithering.h"
#include "people/animals.h"
#include "sheep/kernels.h"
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

/* Any that a step could bring against that body. Only those are then tried against other kinds. */
static void mark_sheep_beside(drove_sim *sim, Vec at, float radius) {
    enum { MAX_ROWS = 64 };
    const float pushed = 0.3f; /* m: as far as contacts move one in a step */
    const float reach = radius + DROVE_BODY_RADIUS + sim->constants.top_speed * sim->dt + pushed;
    drove_span rows[MAX_ROWS];
    const size_t count = drove_flock_spans(sim->sheep.flock, at.x - reach, at.y - reach,
                                           at.x + reach, at.y + reach, rows, MAX_ROWS);
    for (size_t r = 0; r < count && r < MAX_ROWS; r++)
        for (uint32_t i = rows[r].begin; i < rows[r].end; i++)
            if (distance((Vec){sim->sheep_at.x[i], sim->sheep_at.y[i]}, at) < reach)
                beside_other_at(sim)[i] = step_stamp(sim);
}

static void mark_sheep_beside_others(drove_sim *sim) {
    for (uint32_t d = 0; d < sim->threat_count; d++)
        mark_sheep_beside(sim, sim->threats[d].at, DROVE_BODY_RADIUS);
    for (uint32_t i = 0; is_mixed(sim) && i < sim->crowd->shown.count; i++) {
        const drove_arrays *people = &sim->crowd->shown;
        if (!(alerts_in(people)[i] & NEAR_ANIMAL)) continue;
        const Vec at = {people->x[i], people->y[i]};
        mark_sheep_beside(sim, at, people->radius[i]);
        Copies copies;
        for (uint32_t c = copies_of(sim->ground, at, people->radius[i] + 1, &copies); c--;)
            mark_sheep_beside(sim, shifted(at, copies.shift[c]), people->radius[i]);
    }
}

typedef struct Others {
    Contacts dogs, people;
} Others;

/* Returns whether it was in one. */
static bool push_out_of_others(const drove_sim *sim, const drove_arrays *a, uint32_t i,
                               Others *near) {
    const float range = 8 * DROVE_BODY_RADIUS; /* m: one may push it into the next */
    const Vec moved = {a->x[i], a->y[i]};
    const Vec heading = unit((Vec){a->vx[i], a->vy[i]});
    begin_contacts(&near->dogs, moved, DROVE_BODY_RADIUS, range, MAX_CONTACTS);
    begin_contacts(&near->people, moved, DROVE_BODY_RADIUS, range / 2, MAX_CONTACTS);
    drove_add_near_dogs(sim, &near->dogs);
    drove_add_near_people(sim, &near->people);
    Vec at = drove_pushed_out(&near->dogs, moved, heading, NO_VEER);
    at = drove_kept_out(&near->people, (Vec){a->previous_x[i], a->previous_y[i]}, at, heading,
                        LEAST_APART);
    drove_hold_body(a, i, at);
    return !same_point(at, moved);
}

/* A wall or another body may have put it back into one. */
static void stay_if_deeper(const Bodies *bodies, uint32_t i, const Others *near) {
    const drove_arrays *a = bodies->arrays;
    const Vec from = {a->previous_x[i], a->previous_y[i]};
    const Vec to = {a->x[i], a->y[i]};
    if (!drove_goes_deeper(&near->dogs, from, to, SHOVING_DISTANCE / (2 * DROVE_BODY_RADIUS)) &&
        !drove_goes_deeper(&near->people, from, to, LEAST_APART))
        return;
    a->x[i] = from.x;
    a->y[i] = from.y;
    bodies->room[i] = 0;
}

static void confine(const drove_sim *sim, const drove_arrays *a, uint32_t i, bool was_pushed,
                    uint32_t worker) {
    const bool is_beside_other = beside_other_at(sim)[i] == step_stamp(sim);
    Others near;
    if (!(is_beside_other && push_out_of_others(sim, a, i, &near)) && !was_pushed) return;
    Bodies bodies = bodies_of(sim, a);
    drove_confine_pushed_body(&bodies, i);
    if (is_beside_other) stay_if_deeper(&bodies, i, &near);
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
        for (uint32_t i = piece.begin; moved.is_beside_other && i < piece.end; i++)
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
    mark_sheep_beside_others(sim);
    drove_flock_step_with(sim->sheep.flock, sim->dt, decide,
                          is_time_to_cross_portals(sim) ? cross_portals : NULL, sim, NULL);
    bool any_left = false;
    for (uint32_t worker = 0; worker < sim->threads; worker++)
        any_left |= sim->counters[worker].left_its_place;
    sim->keeps_order = sim->sheep.count && !any_left && drove_flock_keep_order(sim->sheep.flock);
}
