/* Random bits are a pure function of the seed, the step, the id and the purpose. */
#ifndef DROVE_STATE_RANDOM_H
#define DROVE_STATE_RANDOM_H

#include "ground/scatter.h"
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
    FOR_WHIM,
    FOR_CHARACTER = 128, /* past FOR_CHANCE plus any transition's number */
    FOR_HALTING
} Purpose;

static inline uint64_t seed_of_step(const drove_sim *sim) {
    return splitmix64(splitmix64(sim->seed) + sim->steps);
}
static inline uint64_t random_draw(uint64_t step_seed, uint32_t id, Purpose purpose) {
    return splitmix64(step_seed ^ ((uint64_t)id << 8 | purpose));
}

static inline float random_walking_speed(uint64_t seed, uint32_t id, double slowest,
                                         double fastest) {
    uint64_t bits = random_draw(splitmix64(seed), id, FOR_PERSON_SPEED);
    return (float)(slowest + (fastest - slowest) * fraction_of(bits));
}

#endif
