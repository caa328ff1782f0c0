/* drove journeys: what a simulation's people do on the way to their goal, announcements at set
 * times, and gates that have a capacity. Part of drove::sim, and included by <drove/sim.h>.
 * docs/planning.md shows it in use. Times are in simulated seconds. */
#ifndef DROVE_JOURNEYS_H
#define DROVE_JOURNEYS_H

#include <drove/people.h>

#ifdef __cplusplus
extern "C" {
#endif

/* They walk to a goal, and go on when both their wait is over and the time has come. With a wait
 * and a time of 0, they only pass through. */
typedef struct drove_stage {
    uint32_t goal;
    drove_distribution wait; /* from when they get there */
    double until_seconds;
} drove_stage;

/* What comes before a person's goal. Give its number as `journey` in drove_people, drove_entry or
 * drove_announcement. */
typedef struct drove_journey {
    size_t size;
    /* Before they set off. Meanwhile a newcomer stands, and anyone else goes on as they were. */
    drove_distribution delay;
    const drove_stage *stages;
    size_t stage_count;
} drove_journey;

DROVE_API drove_status drove_journey_init(drove_journey *journey, size_t size);

/* Replaces a journey, or adds one if `number` is one past the last. Those who are on it finish the
 * stage that they have begun. */
DROVE_API drove_status drove_sim_set_journey(drove_sim *sim, uint32_t number,
                                             const drove_journey *journey, drove_error *error);

DROVE_API uint32_t drove_sim_count_journeys(const drove_sim *sim);

#define DROVE_EVERYONE UINT32_MAX

/* Sends the people who are present at a time, as drove_sim_send_people would. Those who are driven
 * take no notice. */
typedef struct drove_announcement {
    size_t size;
    double at_seconds;
    uint32_t group;   /* default DROVE_EVERYONE */
    uint32_t goal;    /* its number, or DROVE_NO_GOAL */
    uint32_t leaves;  /* as in drove_people */
    uint32_t journey; /* default DROVE_NO_JOURNEY */
} drove_announcement;

DROVE_API drove_status drove_announcement_init(drove_announcement *announcement, size_t size);

/* One whose time has gone is given in the next step. Of two for one time, the later one counts. */
DROVE_API drove_status drove_sim_announce(drove_sim *sim, const drove_announcement *announcement,
                                          drove_error *error);

#define DROVE_MAX_GATE_FLOW 20.0 /* people a second */

/* With `service_seconds`, a gate takes one person at a time and holds each for so long. With
 * `max_flow`, it lets at most so many a second through, and holds nobody while it is free. Give one
 * of them, and 0 for the other; with neither, it has no limit. People queue for it in order, and
 * choose among gates by the wait. Animals take no notice. */
DROVE_API drove_status drove_sim_set_gate_capacity(drove_sim *sim, uint32_t gate,
                                                   double service_seconds, double max_flow,
                                                   drove_error *error);

typedef struct drove_gate_figures {
    size_t size;
    double service_seconds, max_flow;
    uint64_t passed;   /* people, while it had a capacity */
    uint32_t queueing; /* now */
} drove_gate_figures;

/* Returns 0, and writes nothing, past the last gate. */
DROVE_API int drove_sim_measure_gate(const drove_sim *sim, uint32_t gate,
                                     drove_gate_figures *figures, size_t size);

#ifdef __cplusplus
}
#endif

#endif
