/* A population has one scratch word for each member. Each use of it has a name here, and ends
 * before the next begins. Adding members and checking ids use it too.
 *
 *   name                     from                            until
 *   policy_scratch           a policy's turn to coordinate   the end of that turn
 *   neighbour_alarm_scratch  listening                       the end of the step
 *   places_scratch           saving, or listing changes      the end of that call
 */
#ifndef DROVE_STATE_SCRATCH_H
#define DROVE_STATE_SCRATCH_H

#include "state/sim.h"

static inline uint32_t *policy_scratch(const drove_sim *sim) { return sim->sheep.scratch; }

/* By place: the greatest alarm among those that each sheep sees. */
static inline float *neighbour_alarm_scratch(const drove_sim *sim) {
    return (float *)sim->sheep.scratch;
}

/* The place in the arrays of each member, in order of id. */
static inline const uint32_t *places_scratch(const Population *population,
                                             const drove_arrays *arrays) {
    for (uint32_t i = 0; i < population->count; i++) population->scratch[arrays->index[i]] = i;
    return population->scratch;
}

#endif
