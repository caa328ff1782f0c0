/* What deciding and arriving share: the wanted velocity, and noticing that there is no progress. */
#ifndef DROVE_PEOPLE_PACE_H
#define DROVE_PEOPLE_PACE_H

#include "people/people.h"

#define COASTING 0.38f /* s: they go on this long, in effect, once they want to stop */

/* How far from a point they must begin to stop, so as to come to rest on it. */
static inline float stopping_distance(const Walker *walker) {
    const float least_range = 0.2f; /* m */
    return greatest(COASTING * norm(velocity_of_walker(walker)),
                    walker->person->trip.leaves ? NEAR_POINT : least_range);
}

static inline void want(const Walker *walker, Vec direction) {
    const SlopeMap *slopes = &walker->sim->ground->slopes;
    float speed = walker->person->trip.speed;
    if (slopes->cells) speed /= effort_along(slopes, where_is(walker), direction);
    if (walker->sim->router.site.present[ZONE])
        speed *= pace_at(walker->sim->ground, where_is(walker));
    set_wanted(walker, times(direction, speed));
}

static inline void stop(const Walker *walker, Activity activity) {
    set_activity(walker, activity);
    walker->person->stalls = 0;
    walker->person->gives_way = false;
    walker->person->eases_goal = false;
    want(walker, (Vec){0, 0});
}

/* Circling near the goal is no progress either. */
static inline void count_stalling(const Walker *walker, float to_go) {
    const float circling = 1;  /* s of walking from the goal */
    const float crawl = 0.08f; /* of the wanted speed */
    Person *person = walker->person;
    Vec wanted = wanted_by(walker);
    bool is_stalled = inner(velocity_of_walker(walker), wanted) < crawl * inner(wanted, wanted) ||
                      to_go < circling * person->trip.speed;
    if (person->eases_goal || person->gives_way) return;
    person->stalls =
        (uint16_t)(is_stalled ? min_u32(person->stalls + 1u, MAX_STALLS) : person->stalls / 2u);
}

#endif
