/* Random bits are a pure function of the seed, the step, the id and the purpose. */
#ifndef DROVE_STATE_RANDOM_H
#define DROVE_STATE_RANDOM_H

#include "state/sim.h"

typedef enum Purpose {
    FOR_PLACE,
    FOR_HEADING,
    FOR_WANDER,
    FOR_GRASS,
    FOR_CHANCE,
    FOR_PERSON_PLACE,
    FOR_PERSON_SPOT,
    FOR_PERSON_SPEED,
    FOR_GIVING_WAY,
    FOR_GIVING_UP,
    FOR_CHARACTER = 128, /* past FOR_CHANCE plus any transition's number */
    FOR_HALTING
} Purpose;

static inline uint64_t seed_of_step(const drove_sim *sim) {
    return splitmix64(splitmix64(sim->seed) + sim->steps);
}
static inline uint64_t random_draw(uint64_t step_seed, uint32_t id, Purpose purpose) {
    return splitmix64(step_seed ^ ((uint64_t)id << 8 | purpose));
}

/* From 0 up to but not including 1, by the low 24 bits. */
static inline float fraction_of(uint64_t bits) { return (float)(bits & 0xffffff) * 0x1p-24f; }

static inline Vec random_point_in(Bounds bounds, uint64_t bits) {
    Vec size = minus(bounds.high, bounds.low);
    return plus(bounds.low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
}

#endif
