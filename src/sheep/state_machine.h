/* The state machine. One sheep in each lane. */
#ifndef DROVE_SHEEP_STATE_MACHINE_H
#define DROVE_SHEEP_STATE_MACHINE_H

#include "sheep/grazing.h"

typedef struct Senses {
    Floats alarm, grass, seen, lost, room;
} Senses;

static inline Mask if_between(Mask lanes, Floats value, float low, float high) {
    return m_without(m_without(lanes, v_less(value, v_splat(low))), v_less(v_splat(high), value));
}

static inline Mask if_allowed(Mask lanes, const drove_transition *t, const Senses *senses) {
    lanes = if_between(lanes, senses->alarm, t->min_alarm, t->max_alarm);
    lanes = if_between(lanes, senses->grass, t->min_grass, t->max_grass);
    lanes = if_between(lanes, senses->seen, t->min_seen, t->max_seen);
    lanes = if_between(lanes, senses->lost, t->min_lost, t->max_lost);
    return if_between(lanes, senses->room, t->min_room, t->max_room);
}

/* The chance is 1 - exp(-expected), in a rational form that is the same on every machine. */
static inline Mask random_chance(Floats expected, Ints bits) {
    Floats fraction = v_mul(v_from_ints(i_shift_right(bits, 8)), v_splat(0x1p-24f));
    expected = v_min(expected, v_splat(2));
    return v_less(v_mul(fraction, v_fma(expected, v_splat(0.5f), v_splat(1))), expected);
}

static inline Ints next_states(const SheepBatch *batch, const SheepStep *step, uint32_t n) {
    const drove_sim *sim = step->sim;
    Senses senses = {
        .alarm = v_load(batch->alarm + n),
        .grass = v_min(grass_heights(sim, load_vectors(batch->x, batch->y, n)), v_splat(1)),
        .seen = v_from_ints(i_load(batch->seen + n)),
        .lost = v_select(i_equal(i_load(batch->to_herd + n), i_splat(0)), v_splat(0), v_splat(1)),
        .room = v_load(batch->room + n),
    };
    Ints was = i_load(batch->state + n);
    Ints next = was;
    for (uint32_t t = 0; t < sim->breed.transition_count; t++) {
        const drove_transition *transition = &sim->breed.transitions[t];
        Mask lanes = m_without(i_equal(next, was), i_equal(was, i_splat(transition->to)));
        if (transition->from != DROVE_ANY_STATE)
            lanes = m_and(lanes, i_equal(was, i_splat(transition->from)));
        Floats expected = v_mul(v_splat(transition->per_second), seconds_for(batch, sim, n));
        lanes = m_and(if_allowed(lanes, transition, &senses),
                      random_chance(expected, random_bits(step, batch->id + n, FOR_CHANCE + t)));
        next = i_select(lanes, i_splat(transition->to), next);
    }
    return next;
}

/* One weight of each lane's state, by its offset in drove_state. */
static inline Floats weights_at(const Breed *breed, Ints states, size_t offset) {
    Floats weights = v_splat(0);
    for (uint32_t s = 0; s < breed->state_count; s++) {
        float weight;
        memcpy(&weight, (const char *)&breed->states[s] + offset, sizeof weight);
        weights = v_select(i_equal(states, i_splat(s)), v_splat(weight), weights);
    }
    return weights;
}

#endif
