/* How sheep differ, and when they halt. Both follow from the seed and the id, so neither is stored.
 * One sheep in each lane. */
#ifndef DROVE_SHEEP_CHARACTER_H
#define DROVE_SHEEP_CHARACTER_H

#include "sheep/batch.h"

typedef struct Character {
    Floats pace;     /* a share of its state's speed */
    Floats boldness; /* the share of its fear that it ignores */
    Floats phase;    /* from 0 to 1: how far its bouts are out of step with the clock's */
} Character;

/* From 0 up to but not including 1. */
static inline Floats ten_bits_as_share(Ints bits, int first) {
    return v_mul(v_from_ints(i_and(i_shift_right(bits, first), i_splat(1023))),
                 v_splat(1.0f / 1024));
}

static inline Character character_of(const drove_sim *sim, const uint32_t *ids) {
    Ints bits = hash_of(i_load(ids), random_draw(splitmix64(sim->seed), 0, FOR_CHARACTER));
    const drove_traits *traits = &sim->breed.traits;
    return (Character){v_fma(ten_bits_as_share(bits, 0), v_splat(-traits->pace_spread), v_splat(1)),
                       v_mul(ten_bits_as_share(bits, 10), v_splat(traits->boldness)),
                       ten_bits_as_share(bits, 20)};
}

/* Time is cut into bouts, and each sheep halts for this share of them. */
static inline Mask is_halting(const drove_sim *sim, const uint32_t *ids, const Character *character,
                              Floats share) {
    uint32_t length = sim->constants.bout_steps;
    float elapsed = (float)(sim->steps % length) / (float)length;
    Ints bout = i_count_if(v_less(character->phase, v_splat(elapsed)),
                           i_splat((uint32_t)(sim->steps / length)));
    Ints bits = hash_of(i_add(i_load(ids), i_mul(bout, i_splat(0x9e3779b1))),
                        random_draw(splitmix64(sim->seed), 0, FOR_HALTING));
    return v_less(ten_bits_as_share(bits, 0), share);
}

#endif
