/* A sheep's decision: its state, its outside force and its top speed, which hold until the next.
 * All sheep go through the lanes. The few that are near a dog or a wall, or that look for the
 * herd, leave them for that part. */
#ifndef DROVE_SHEEP_DECIDE_H
#define DROVE_SHEEP_DECIDE_H

#include "base/assertions.h"
#include "sheep/character.h"
#include "sheep/climbing.h"
#include "sheep/hidden.h"
#include "sheep/schedule.h"
#include "sheep/state_machine.h"

static inline uint32_t lanes_with_less_room(const SheepBatch *batch, uint32_t n, float room) {
    return m_bits(v_less(v_load(batch->least_room + n), v_splat(room + ROOM_ERROR))) &
           lanes_in_use(n, batch->count);
}

/* Only where it could change a state. Most that stand and eat never look for walls. */
static void sense_walls(SheepBatch *batch, const SheepStep *step, uint32_t n) {
    for (uint32_t lanes = lanes_with_less_room(batch, n, step->sim->constants.room_that_matters);
         lanes; lanes &= lanes - 1) {
        Sheep sheep = sheep_in(batch, step, n + lowest_set_bit(lanes));
        WallsInView walls;
        batch->room[n + lowest_set_bit(lanes)] = drove_find_walls(&sheep, &walls);
    }
}

static void sense_dogs(SheepBatch *batch, const SheepStep *step, uint32_t n, const NearDogs *dogs) {
    const drove_sim *sim = step->sim;
    float range = sim->breed.traits.dog_range + ROOM_ERROR;
    Vectors at = load_vectors(batch->x, batch->y, n);
    uint32_t lanes = dogs->count > MAX_NEAR_DOGS ? UINT32_MAX : 0;
    for (uint32_t d = 0; d < dogs->count && dogs->count <= MAX_NEAR_DOGS; d++) {
        Vec dog = sim->threats[dogs->index[d]].at;
        Vectors offset = {v_sub(at.x, v_splat(dog.x)), v_sub(at.y, v_splat(dog.y))};
        lanes |= m_bits(v_less(dot(offset, offset), v_splat(range * range)));
    }
    for (lanes &= lanes_in_use(n, batch->count); lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Sheep sheep = sheep_in(batch, step, m);
        Fright fright = drove_fright(&sheep, dogs);
        batch->alarm[m] = step->columns.alarm[sheep.place] =
            greatest(batch->alarm[m], fright.alarm);
        batch->flight_x[m] = fright.flight.x;
        batch->flight_y[m] = fright.flight.y;
    }
}

static void sense_people(SheepBatch *batch, const SheepStep *step, uint32_t n) {
    for (uint32_t m = n; m < min_u32(n + LANES, batch->count); m++) {
        const Sheep sheep = sheep_in(batch, step, m);
        const Fright fright = drove_wariness(&sheep);
        if (fright.alarm == 0) continue;
        batch->alarm[m] = step->columns.alarm[sheep.place] =
            greatest(batch->alarm[m], fright.alarm);
        const Vec flight = plus((Vec){batch->flight_x[m], batch->flight_y[m]}, fright.flight);
        batch->flight_x[m] = no_longer_than(flight, 1).x;
        batch->flight_y[m] = no_longer_than(flight, 1).y;
    }
}

/* One that sees too few looks only now and then, and remembers the way in between. */
static void sense_herd(SheepBatch *batch, const SheepStep *step, uint32_t n) {
    enum { DECISIONS_WHEN_LOST = 4, DECISIONS_WHEN_CONTENT = 32 };
    const drove_sim *sim = step->sim;
    Floats herding =
        weights_at(&sim->breed, i_load(batch->state + n), offsetof(drove_state, herding));
    Mask lonely =
        m_and(v_less(v_from_ints(i_load(batch->seen + n)), v_splat(sim->breed.traits.herd_size)),
              v_less(v_splat(0), v_abs(herding)));
    Ints direction = i_select(lonely, i_load(batch->to_herd + n), i_splat(0));
    i_store(batch->to_herd + n, direction);
    Ints periods = i_select(i_equal(direction, i_splat(0)),
                            i_splat(sim->constants.calm_period * DECISIONS_WHEN_CONTENT),
                            i_splat(sim->constants.calm_period * DECISIONS_WHEN_LOST));
    uint32_t lanes = m_bits(m_and(lonely, is_due(step, batch->id + n, periods)));
    for (lanes &= lanes_in_use(n, batch->count); lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Sheep sheep = sheep_in(batch, step, m);
        batch->to_herd[m] = drove_look_for_herd(&sheep, sim->breed.states[batch->state[m]].sight);
    }
}

/* Starts the force with what the walls change. Returns how many sheep cast them. */
static uint32_t avoid_walls(SheepBatch *batch, const SheepStep *step, uint32_t n) {
    const Breed *breed = &step->sim->breed;
    Floats max_speed =
        weights_at(breed, i_load(batch->state + n), offsetof(drove_state, max_speed));
    uint32_t lanes = m_bits(v_less(v_splat(0), max_speed)) &
                     lanes_with_less_room(batch, n, breed->traits.ray_length);
    uint32_t cast = 0;
    store_vectors(batch->force_x, batch->force_y, n, zero_vectors());
    for (; lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Sheep sheep = sheep_in(batch, step, m);
        WallsInView walls;
        batch->room[m] = drove_find_walls(&sheep, &walls);
        if (batch->room[m] >= breed->traits.ray_length) continue;
        const drove_state *state = &breed->states[batch->state[m]];
        Vec force = batch->room[m] < state->sight && batch->seen[m]
                        ? force_against_hidden(&sheep, &walls, batch->state[m])
                        : (Vec){0, 0};
        float free_length[RAYS];
        WallResponse response = drove_cast_rays(&sheep, &walls, free_length);
        force = along(along(force, response.clearing, state->clearing), response.avoidance,
                      state->avoidance * batch->speed[m]);
        batch->force_x[m] = force.x;
        batch->force_y[m] = force.y;
        cast++;
    }
    return cast;
}

/* Scaled so that its effect over a second does not depend on how often it is drawn. */
static inline Vectors wander(const SheepBatch *batch, const SheepStep *step, uint32_t n) {
    Vectors square = in_square(random_bits(step, batch->id + n, FOR_WANDER));
    return scaled(turned_by(square, load_vectors(batch->heading_x, batch->heading_y, n)),
                  v_div(v_splat(1), v_sqrt(seconds_for(batch, step->sim, n))));
}

/* A bold sheep lets a dog come nearer before it runs, and then runs as hard as any. */
static inline Floats fear_that_is_felt(Floats fear, Floats boldness) {
    return v_div(v_positive_part(v_sub(fear, boldness)), v_sub(v_splat(1), boldness));
}

static void add_steering(SheepBatch *batch, const SheepStep *step, uint32_t n) {
    const float too_close_to_halt = 0.75f; /* of its fear */
    const float shuffle = 0.25f;           /* of its top speed, while it is halted */
    const float look_back = 0.45f; /* of its fear, that turns a halted one to face the dog */
    const float swept_along = 13;  /* sheep seen, beyond which it halts less */
    const drove_sim *sim = step->sim;
    const Breed *breed = &sim->breed;
    Ints states = i_load(batch->state + n);
    Ints direction = i_load(batch->to_herd + n);
    Floats max_speed = weights_at(breed, states, offsetof(drove_state, max_speed));
    Mask moving = v_less(v_splat(0), max_speed);
    Floats seen = v_from_ints(i_load(batch->seen + n));
    Floats crowd = v_fma(seen, v_splat(breed->traits.crowding), v_splat(1));
    Floats pace = v_max(v_div(v_splat(1), crowd), v_splat(breed->traits.slowest_share));
    Character character = character_of(sim, batch->id + n);
    pace = v_mul(v_mul(pace, character.pace), shares_on_slope(batch, sim, n));
    max_speed = v_mul(max_speed, pace);
    Floats hunger = weights_at(breed, states, offsetof(drove_state, grass));
    Mask hungry = m_and(moving, v_less(v_splat(0), hunger));

    Vectors flight = load_vectors(batch->flight_x, batch->flight_y, n);
    Floats fear = v_sqrt(dot(flight, flight));
    Floats felt = fear_that_is_felt(fear, character.boldness);
    Floats halting = weights_at(breed, states, offsetof(drove_state, halting));
    if (m_any(v_less(v_splat(0), halting))) {
        Floats throng = v_max(v_mul(seen, v_splat(1 / swept_along)), v_splat(1));
        /* One that sees no other never halts. */
        halting = v_div(v_mul(halting, v_min(seen, v_splat(1))), throng);
        Mask halted = m_and(is_halting(sim, batch->id + n, &character, halting),
                            v_less(felt, v_splat(too_close_to_halt)));
        felt = v_select(halted, v_mul(felt, v_splat(-look_back)), felt);
        max_speed = v_select(halted, v_mul(max_speed, v_splat(shuffle)), max_speed);
    }
    Vectors urge = scaled(flight, v_mul(v_div(felt, v_max(fear, v_splat(1e-6f))),
                                        weights_at(breed, states, offsetof(drove_state, flight))));
    urge = add_scaled(
        urge, select_vectors(i_equal(direction, i_splat(0)), zero_vectors(), in_square(direction)),
        weights_at(breed, states, offsetof(drove_state, herding)));
    if (m_any(hungry))
        urge = select_vectors(hungry, add_scaled(urge, seek_grass(batch, step, n), hunger), urge);
    /* One that means to go slowly does not shove either. */
    Vectors force = add_scaled(load_vectors(batch->force_x, batch->force_y, n), urge, pace);
    force = add_scaled(force, wander(batch, step, n),
                       weights_at(breed, states, offsetof(drove_state, wander)));
    store_vectors(batch->force_x, batch->force_y, n, select_vectors(moving, force, zero_vectors()));
    v_store(batch->max_speed + n, max_speed);
}

static void commit(const SheepBatch *batch, const SheepStep *step) {
    const SheepColumns columns = step->columns;
    uint64_t next_step = step->sim->steps + 1;
    for (uint32_t n = 0; n < batch->count; n++) {
        uint32_t i = batch->place[n];
        if (columns.state[i] != batch->state[n]) {
            columns.change[i] = change_of(next_step, columns.state[i]);
            columns.state[i] = batch->state[n];
        }
        columns.to_herd[i] = batch->to_herd[n];
        columns.kernel.force_x[i] = batch->force_x[n];
        columns.kernel.force_y[i] = batch->force_y[n];
        columns.kernel.max_speed[i] = batch->max_speed[n];
    }
}

static void decide_together(const SheepStep *step, const uint32_t *places, uint32_t count,
                            WorkerCounters *counters) {
    ASSERT(count > 0 && count <= MAX_BATCH);
    SheepBatch batch;
    batch.place = places;
    batch.count = count;
    gather_batch(&batch, step);
    if (step->sim->ground->slopes.cells) fetch_slopes(&batch, &step->sim->ground->slopes);
    Bounds bounds = NO_BOUNDS;
    for (uint32_t n = 0; n < count; n++) bounds = including(bounds, (Vec){batch.x[n], batch.y[n]});
    NearDogs dogs;
    drove_find_near_dogs(step->sim, bounds, &dogs);
    for (uint32_t n = 0; n < count; n += LANES) {
        sense_walls(&batch, step, n);
        sense_dogs(&batch, step, n, &dogs);
        if (step->sim->people.count) sense_people(&batch, step, n);
        sense_herd(&batch, step, n);
    }
    for (uint32_t n = 0; n < count; n += LANES)
        i_store(batch.state + n, next_states(&batch, step, n));
    for (uint32_t n = 0; n < count; n += LANES) counters->cast_rays += avoid_walls(&batch, step, n);
    for (uint32_t n = 0; n < count; n += LANES) add_steering(&batch, step, n);
    commit(&batch, step);
    counters->decided += count;
}

static void decide_sheep(const SheepStep *step, Range range, WorkerCounters *counters) {
    enum { BATCH = 1024 };
    ASSERT(range.begin % LANES == 0 && range.end <= step->columns.count);
    for (uint32_t first = range.begin; first < range.end; first += BATCH) {
        uint32_t due[BATCH + LANES];
        uint32_t count = find_due(step, (Range){first, min_u32(first + BATCH, range.end)}, due);
        for (uint32_t n = 0; n < count; n += MAX_BATCH)
            decide_together(step, due + n, min_u32(count - n, MAX_BATCH), counters);
    }
}

#endif
