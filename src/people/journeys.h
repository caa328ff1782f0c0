/* How far each person has got on their journey, and the order that they have yet to act on. */
#ifndef DROVE_PEOPLE_JOURNEYS_H
#define DROVE_PEOPLE_JOURNEYS_H

#include "people/people.h"

typedef struct Itinerary {
    drove_distribution delay;
    drove_stage *stages;
    uint32_t stage_count;
} Itinerary;

typedef struct Errand {
    uint32_t journey, goal; /* as a host gives them */
    Vec own_goal;
    uint32_t leaves;
} Errand;

typedef struct Progress {
    Errand
        current; /* its journey is DROVE_NO_JOURNEY unless they are at a stage or bound for one */
    Errand pending; /* while there is a delay */
    uint32_t stage;
    double wait_ends, delay_ends; /* s, or INFINITY */
} Progress;

#define BEFORE_THE_FIRST UINT32_MAX /* stage: a newcomer waits there for their delay */

#define NO_PROGRESS                                                                                \
    ((Progress){                                                                                   \
        {.journey = DROVE_NO_JOURNEY}, {.journey = DROVE_NO_JOURNEY}, 0, INFINITY, INFINITY})

typedef struct Plans {
    Itinerary *journeys;
    uint32_t count, capacity;
    /* By record: */
    Progress *progress;
    double *due; /* the earlier of its two times, apart so that it is quick to search */
    uint32_t room;
    double next_due; /* none is earlier */
    uint32_t delayed;
} Plans;

static inline bool has_plans(const drove_sim *sim) { return sim->crowd && sim->crowd->plans; }

static inline Progress progress_of(const drove_sim *sim, const Person *person) {
    return has_plans(sim) ? sim->crowd->plans->progress[record_of(sim, person)] : NO_PROGRESS;
}

static inline bool is_delayed(const Progress *progress) { return progress->delay_ends < INFINITY; }

static inline Errand order_in(const Trip *trip, uint32_t journey) {
    return (Errand){journey, goal_for_host(trip), trip->own_goal, trip->leaves};
}

/* A trip to the order's goal, with no stages. */
static inline void head_for(Trip *trip, Errand order) {
    set_goal(trip, order.goal);
    trip->own_goal = order.own_goal;
    trip->leaves = order.leaves;
    trip->goes_on = false;
}

/* What they were last told. */
static inline Errand last_order(const Trip *trip, const Progress *progress) {
    if (is_delayed(progress)) return progress->pending;
    return trip->goes_on ? progress->current : order_in(trip, DROVE_NO_JOURNEY);
}

/* ---- journeys.c ---- */

/* Each names the owner of what it checks in an error. */
drove_status drove_check_distribution(const drove_distribution *it, const char *what, double most,
                                      drove_error *error);
drove_status drove_check_journey(const drove_sim *sim, uint32_t journey, const char *whose,
                                 size_t n, drove_error *error);

/* For when so many are about to be added. False if there is no memory. */
bool drove_reserve_plans(drove_sim *sim, uint32_t more);
void drove_free_plans(drove_sim *sim);

void drove_keep_progress(const drove_sim *sim, const Person *person, Progress progress);

/* ---- orders.c ---- */

/* These two change only what they are handed. The first is false if the trip is as it was, since
 * there is a delay. A trip that is idle is left without its post. */
bool drove_take_order(const drove_sim *sim, uint32_t id, Errand order, Trip *trip,
                      Progress *progress);
Progress drove_plan_for_newcomer(const drove_sim *sim, uint32_t id, uint32_t journey, Trip *trip);

/* At the end of a step, for one whose trip goes on. Their wait begins if they are there. */
void drove_note_stage(const drove_sim *sim, const Person *person);

/* They keep the goal that they have now. */
void drove_end_journey(drove_sim *sim, Person *person);

/* The timetable's orders that are due. */
drove_status drove_give_orders(drove_sim *sim, drove_error *error);

/* Those whose wait or delay is over. */
drove_status drove_send_on(drove_sim *sim, drove_error *error);

/* ---- send.c ---- */

/* Says what one person is to do next. Returns whether they set off afresh. */
typedef bool (*Instruct)(const drove_sim *sim, const void *context, const Person *person,
                         Trip *trip, Progress *progress);

/* For these, who are present. On failure nothing has changed. */
drove_status drove_instruct_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                   Instruct instruct, const void *context, drove_error *error);

#endif
