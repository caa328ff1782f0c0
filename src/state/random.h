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
    FOR_HALTING,
    FOR_STAIRS_UP,
    FOR_STAIRS_DOWN,
    FOR_DELAY,
    FOR_WAIT,
    FOR_SECOND_THOUGHTS
} Purpose;

static inline uint64_t seed_of_step(const drove_sim *sim) {
    return splitmix64(splitmix64(sim->seed) + sim->steps);
}
static inline uint64_t random_draw(uint64_t step_seed, uint32_t id, Purpose purpose) {
    return splitmix64(step_seed ^ ((uint64_t)id << 8 | purpose));
}

/* The same in whichever step it is drawn. */
static inline float random_trait(uint64_t seed, uint32_t id, Purpose purpose,
                                 const drove_distribution *from) {
    return (float)draw_from(from, random_draw(splitmix64(seed), id, purpose));
}

#endif
