/* Alarm, and whose turn it is. One sheep in each lane. */
#ifndef DROVE_SHEEP_SCHEDULE_H
#define DROVE_SHEEP_SCHEDULE_H

#include "sheep/senses.h"
#include "simd/vectors.h"

/* `periods` are powers of two. */
static inline Mask is_due(const SheepStep *step, const uint32_t *ids, Ints periods) {
    Ints since = i_sub(i_load(ids), i_splat((uint32_t)step->sim->steps));
    return i_equal(i_and(since, i_sub(periods, i_splat(1))), i_splat(0));
}

/* Fades and spreads alarm, and lists the sheep whose turn it is. Returns how many. */
static uint32_t find_due(const SheepStep *step, Range range, uint32_t *due) {
    const drove_sim *sim = step->sim;
    Floats fading = v_splat(sim->dt / sim->breed.traits.alarm_seconds);
    Floats contagion = v_splat(sim->breed.traits.contagion);
    Ints alert = i_splat(sim->constants.alert_period);
    Ints calm = i_splat(sim->constants.calm_period);
    uint32_t *end = due;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Floats alarm = v_load(step->columns.alarm + first);
        if (step->neighbour_alarm)
            alarm = v_max(alarm, v_mul(v_load(step->neighbour_alarm + first), contagion));
        alarm = v_positive_part(v_sub(alarm, fading));
        v_store(step->columns.alarm + first, alarm);
        Mask lanes = is_due(step, step->columns.id + first,
                            i_select(v_less(v_splat(0), alarm), alert, calm));
        end = i_list_lanes(end, m_and(lanes, m_first(range.end - first)), first);
    }
    return (uint32_t)(end - due);
}

#endif
