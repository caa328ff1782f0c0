/* A simulation has one scratch word for each sheep. Each use of it has a name here, and ends before
 * the next begins.
 *
 *   name                     from                            until
 *   policy_scratch           a policy's turn to coordinate   the end of that turn
 *   neighbour_alarm_scratch  listening                       the end of the step
 *   places_scratch           saving, or listing changes      the end of that call
 *   zeroed_scratch           adding or removing sheep        the end of that call
 */
#ifndef DROVE_STATE_SCRATCH_H
#define DROVE_STATE_SCRATCH_H

#include "base/assertions.h"
#include "state/sim.h"

static inline uint32_t *policy_scratch(const drove_sim *sim) { return sim->scratch; }

/* By place: the greatest alarm among those that each sheep sees. */
static inline float *neighbour_alarm_scratch(const drove_sim *sim) { return sim->scratch; }

/* The place in the columns of each sheep, in order of id. */
static inline const uint32_t *places_scratch(const drove_sim *sim, const SheepColumns *columns) {
    ASSERT(columns->count <= sim->capacity);
    uint32_t *places = sim->scratch;
    for (uint32_t i = 0; i < columns->count; i++) places[columns->kernel.index[i]] = i;
    return places;
}

static inline uint32_t *zeroed_scratch(const drove_sim *sim, uint32_t count) {
    ASSERT(count <= sim->capacity);
    return memset(sim->scratch, 0, count * sizeof(uint32_t));
}

#endif
