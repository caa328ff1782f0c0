/* What deciding and arriving share: the wanted velocity, and noticing that there is no progress. */
#ifndef DROVE_PEOPLE_PACE_H
#define DROVE_PEOPLE_PACE_H

#include "people/people.h"

#define COASTING 0.38f /* s: they go on this long, in effect, once they want to stop */

/* How far from a point they must begin to stop, so as to come to rest on it. */
static inline float stopping_distance(const Person *person) {
    const float least_range = 0.2f; /* m */
    const drove_arrays *a = &person->columns->kernel;
    bool leaves = person->columns->status[person->place] & LEAVES;
    return greatest(COASTING * norm((Vec){a->vx[person->place], a->vy[person->place]}),
                    leaves ? NEAR_POINT : least_range);
}

static inline void want(const Person *person, Vec way) {
    const drove_arrays *a = &person->columns->kernel;
    const SlopeMap *slopes = &person->sim->ground->slopes;
    float speed = person->columns->speed[person->place];
    if (slopes->cells)
        speed /= effort_along(slopes, person_at(person->columns, person->place), way);
    a->wanted_x[person->place] = way.x * speed;
    a->wanted_y[person->place] = way.y * speed;
}

static inline void stop(const Person *person, Activity activity) {
    set_activity(person->columns, person->place, activity, person->changes);
    set_stalled(person->columns, person->place, 0);
    person->columns->status[person->place] &= ~(uint32_t)GIVING_WAY;
    want(person, (Vec){0, 0});
}

/* Circling near the goal is no progress either. */
static inline void count_stalling(const Person *person, float to_go) {
    const float circling = 1;  /* s of walking from the goal */
    const float crawl = 0.08f; /* of the wanted speed */
    const drove_arrays *a = &person->columns->kernel;
    uint32_t i = person->place;
    Vec wanted = {a->wanted_x[i], a->wanted_y[i]};
    bool is_stalled = inner((Vec){a->vx[i], a->vy[i]}, wanted) < crawl * inner(wanted, wanted) ||
                      to_go < circling * person->columns->speed[i];
    uint32_t stalled = stalled_of(person->columns, i);
    if (stalled != JOINS_THE_ARRIVED && !(person->columns->status[i] & GIVING_WAY))
        set_stalled(person->columns, i,
                    is_stalled ? min_u32(stalled + 1, JOINS_THE_ARRIVED - 1) : stalled / 2);
}

#endif
