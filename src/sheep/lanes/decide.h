/* A sheep's decision: its state, its outside force and its top speed, which hold until the next.
 * All sheep go through the lanes. The few that are near a dog or a wall, or that look for the
 * herd, leave them for that part. */
#ifndef DROVE_SHEEP_LANES_DECIDE_H
#define DROVE_SHEEP_LANES_DECIDE_H

#include "sheep/lanes/due.h"
#include "sheep/lanes/states.h"

#define ROOM_ROUNDING 0.05f /* m: what the herd's bound may have gathered */

static inline uint32_t lanes_with_less_room(const Minds *minds, uint32_t n, float room) {
    return m_bits(v_less(v_load(minds->least_room + n), v_splat(room + ROOM_ROUNDING))) &
           lanes_in_use(n, minds->count);
}

/* Only where it could change a state. Most that stand and eat never look for walls. */
static void sense_walls(Minds *minds, const Moment *moment, uint32_t n) {
    for (uint32_t lanes = lanes_with_less_room(minds, n, moment->sim->habits.room_that_matters);
         lanes; lanes &= lanes - 1) {
        Mind mind = mind_of(minds, moment, n + lowest_set_bit(lanes));
        WallsInView walls;
        minds->room[n + lowest_set_bit(lanes)] = drove_find_walls(&mind, &walls);
    }
}

static void sense_dogs(Minds *minds, const Moment *moment, uint32_t n, const NearDogs *dogs) {
    const drove_sim *sim = moment->sim;
    float range = sim->breed.traits.dog_range + ROOM_ROUNDING;
    Vectors at = load_vectors(minds->x, minds->y, n);
    uint32_t lanes = dogs->count > MOST_DOGS_LISTED ? UINT32_MAX : 0;
    for (uint32_t d = 0; d < dogs->count && dogs->count <= MOST_DOGS_LISTED; d++) {
        Vec dog = sim->pack.dogs[dogs->index[d]].at;
        Vectors offset = {v_sub(at.x, v_splat(dog.x)), v_sub(at.y, v_splat(dog.y))};
        lanes |= m_bits(v_less(dot(offset, offset), v_splat(range * range)));
    }
    for (lanes &= lanes_in_use(n, minds->count); lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Mind mind = mind_of(minds, moment, m);
        Fright fright = drove_fright(&mind, dogs);
        minds->alarm[m] = moment->herd.alarm[mind.place] = greatest(minds->alarm[m], fright.alarm);
        minds->flight_x[m] = fright.flight.x, minds->flight_y[m] = fright.flight.y;
    }
}

/* One that sees too few looks only now and then, and remembers the way in between. */
static void sense_herd(Minds *minds, const Moment *moment, uint32_t n) {
    enum { DECISIONS_WHEN_LOST = 4, DECISIONS_WHEN_CONTENT = 32 };
    const drove_sim *sim = moment->sim;
    Floats herding =
        weights_at(&sim->breed, i_load(minds->state + n), offsetof(drove_state, herding));
    Mask lonely =
        m_and(v_less(v_from_ints(i_load(minds->seen + n)), v_splat(sim->breed.traits.herd_size)),
              v_less(v_splat(0), v_abs(herding)));
    Ints way = i_select(lonely, i_load(minds->to_herd + n), i_splat(0));
    i_store(minds->to_herd + n, way);
    Ints periods = i_select(i_equal(way, i_splat(0)),
                            i_splat(sim->habits.calm_period * DECISIONS_WHEN_CONTENT),
                            i_splat(sim->habits.calm_period * DECISIONS_WHEN_LOST));
    uint32_t lanes = m_bits(m_and(lonely, whose_turn(moment, minds->id + n, periods)));
    for (lanes &= lanes_in_use(n, minds->count); lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Mind mind = mind_of(minds, moment, m);
        minds->to_herd[m] = drove_look_for_herd(&mind, sim->breed.states[minds->state[m]].sight);
    }
}

/* Starts the force with what the rays give. Returns how many sheep cast them. */
static uint32_t heed_walls(Minds *minds, const Moment *moment, uint32_t n) {
    const Breed *breed = &moment->sim->breed;
    Floats max_speed =
        weights_at(breed, i_load(minds->state + n), offsetof(drove_state, max_speed));
    uint32_t lanes = m_bits(v_less(v_splat(0), max_speed)) &
                     lanes_with_less_room(minds, n, breed->traits.ray_length),
             cast = 0;
    store_vectors(minds->force_x, minds->force_y, n, zero_vectors());
    for (; lanes; lanes &= lanes - 1) {
        uint32_t m = n + lowest_set_bit(lanes);
        Mind mind = mind_of(minds, moment, m);
        WallsInView walls;
        minds->room[m] = drove_find_walls(&mind, &walls);
        if (minds->room[m] >= breed->traits.ray_length) continue;
        const drove_state *state = &breed->states[minds->state[m]];
        float free_length[RAYS];
        Outlook outlook = drove_cast_rays(&mind, &walls, free_length);
        Vec force = along(times(outlook.clearing, state->clearing), outlook.avoidance,
                          state->avoidance * minds->speed[m]);
        minds->force_x[m] = force.x, minds->force_y[m] = force.y;
        cast++;
    }
    return cast;
}

/* Scaled so that its effect over a second does not depend on how often it is drawn. */
static inline Vectors wander(const Minds *minds, const Moment *moment, uint32_t n) {
    Vectors square = in_square(random_bits(moment, minds->id + n, FOR_WANDER));
    return scaled(turned_by(square, load_vectors(minds->heading_x, minds->heading_y, n)),
                  v_div(v_splat(1), v_sqrt(seconds_for(minds, moment->sim, n))));
}

static void add_urges(Minds *minds, const Moment *moment, uint32_t n) {
    const Breed *breed = &moment->sim->breed;
    Ints states = i_load(minds->state + n), way = i_load(minds->to_herd + n);
    Floats crowd =
        v_fma(v_from_ints(i_load(minds->seen + n)), v_splat(breed->traits.crowding), v_splat(1));
    Floats pace = v_max(v_div(v_splat(1), crowd), v_splat(breed->traits.slowest_share));
    Floats max_speed = v_mul(weights_at(breed, states, offsetof(drove_state, max_speed)), pace);
    Floats hunger = weights_at(breed, states, offsetof(drove_state, grass));
    Mask moving = v_less(v_splat(0), max_speed), hungry = m_and(moving, v_less(v_splat(0), hunger));

    Vectors urge = scaled(load_vectors(minds->flight_x, minds->flight_y, n),
                          weights_at(breed, states, offsetof(drove_state, flight)));
    urge =
        add_scaled(urge, select_vectors(i_equal(way, i_splat(0)), zero_vectors(), in_square(way)),
                   weights_at(breed, states, offsetof(drove_state, herding)));
    if (m_any(hungry))
        urge = select_vectors(hungry, add_scaled(urge, seek_grass(minds, moment, n), hunger), urge);
    /* One that means to go slowly does not shove either. */
    Vectors force = add_scaled(load_vectors(minds->force_x, minds->force_y, n), urge, pace);
    force = add_scaled(force, wander(minds, moment, n),
                       weights_at(breed, states, offsetof(drove_state, wander)));
    store_vectors(minds->force_x, minds->force_y, n, select_vectors(moving, force, zero_vectors()));
    v_store(minds->max_speed + n, max_speed);
}

static void commit(const Minds *minds, const Moment *moment) {
    const Herd herd = moment->herd;
    uint64_t step = moment->sim->steps + 1;
    for (uint32_t n = 0; n < minds->count; n++) {
        uint32_t i = minds->place[n];
        if (herd.state[i] != minds->state[n]) herd.change[i] = change_of(step, herd.state[i]);
        herd.state[i] = minds->state[n], herd.to_herd[i] = minds->to_herd[n];
        herd.kernel.force_x[i] = minds->force_x[n], herd.kernel.force_y[i] = minds->force_y[n];
        herd.kernel.max_speed[i] = minds->max_speed[n];
    }
}

static void decide_together(const Moment *moment, const uint32_t *places, uint32_t count,
                            Tally *tally) {
    Minds minds;
    minds.place = places, minds.count = count;
    gather_minds(&minds, moment);
    Bounds bounds = NO_BOUNDS;
    for (uint32_t n = 0; n < count; n++) bounds = including(bounds, (Vec){minds.x[n], minds.y[n]});
    NearDogs dogs;
    drove_find_near_dogs(moment->sim, bounds, &dogs);
    for (uint32_t n = 0; n < count; n += LANES) {
        sense_walls(&minds, moment, n);
        sense_dogs(&minds, moment, n, &dogs);
        sense_herd(&minds, moment, n);
    }
    for (uint32_t n = 0; n < count; n += LANES)
        i_store(minds.state + n, next_states(&minds, moment, n));
    for (uint32_t n = 0; n < count; n += LANES) tally->cast_rays += heed_walls(&minds, moment, n);
    for (uint32_t n = 0; n < count; n += LANES) add_urges(&minds, moment, n);
    commit(&minds, moment);
    tally->decided += count;
}

static void decide_sheep(const Moment *moment, Range range, Tally *tally) {
    enum { BATCH = 1024 };
    for (uint32_t first = range.begin; first < range.end; first += BATCH) {
        uint32_t due[BATCH + LANES],
            count = find_due(moment, (Range){first, min_u32(first + BATCH, range.end)}, due);
        for (uint32_t n = 0; n < count; n += MOST_MINDS)
            decide_together(moment, due + n, min_u32(count - n, MOST_MINDS), tally);
    }
}

#endif
