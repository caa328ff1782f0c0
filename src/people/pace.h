/* What a person's decisions share: the wanted velocity, and noticing that there is no progress. */
#ifndef DROVE_PEOPLE_PACE_H
#define DROVE_PEOPLE_PACE_H

#include "people/people.h"

#define COASTING 0.15f /* s: over half the time between two decisions */

/* m between two decisions. */
static inline float stride_of(const Walker *walker) {
    return norm(velocity_of_walker(walker)) * seconds_between_decisions(walker->sim);
}

/* How far from a point they must begin to stop, so as to come to rest on it. */
static inline float stopping_distance(const Walker *walker) {
    const float least_range = 0.2f; /* m */
    return greatest(COASTING * norm(velocity_of_walker(walker)),
                    means_to_leave(walker->person) ? NEAR_POINT : least_range);
}

/* m from a point: one who can get no nearer is at it. */
static inline float at_a_point(const Walker *walker) { return NEAR_POINT + radius_of(walker); }

/* How many times as long a metre of the plan takes them as on the level. A stair speed fades
 * only for one who goes nearly along the treads. */
static inline float effort_for(const Trip *trip, Vec slope, Vec direction) {
    const float least_stair = 0.3f; /* m up for each m along */
    const float rise = inner(slope, direction);
    const uint32_t on_stairs = rise > 0 ? trip->stairs_up : trip->stairs_down;
    if (!on_stairs || trip->speed == 0 || norm(slope) < least_stair) return walking_effort(rise);
    const float straight = trip->speed * sqrtf(1 + rise * rise) / stair_speed(on_stairs);
    const float share = least(4 * rise * rise / inner(slope, slope), 1);
    return greatest(share * straight + (1 - share), 1e-6f);
}

/* The share of their speed that the ground allows. */
static inline float ease_of(const Walker *walker, Vec direction) {
    const SlopeMap *slopes = &walker->sim->ground->slopes;
    float share = 1;
    if (slopes->cells)
        share /=
            effort_for(&walker->person->trip, rise_at(slopes, where_is(walker)), unit(direction));
    if (walker->sim->router.site.present[ZONE])
        share *= pace_at(walker->sim->ground, where_is(walker));
    return share;
}

static inline void want(const Walker *walker, Vec direction) {
    set_wanted(walker, times(direction, walker->person->trip.speed * ease_of(walker, direction)));
}

/* So as to have made it by their next decision, or as much of it as they can. */
static inline void want_move(const Walker *walker, Vec move) {
    walker->person->goes_straight = !is_zero(move);
    set_wanted(walker, no_longer_than(times(move, 1 / seconds_between_decisions(walker->sim)),
                                      walker->person->trip.speed * ease_of(walker, move)));
}

/* Keeps the count of those who are stuck. */
static inline void set_idle(const Walker *walker, uint32_t decisions) {
    const bool was_stuck = is_stuck(walker->sim, walker->person);
    walker->person->idle = (uint16_t)min_u32(decisions, UINT16_MAX);
    if (was_stuck != is_stuck(walker->sim, walker->person))
        walker->sim->crowd->changes[walker->worker].stuck += was_stuck ? -1 : 1;
}

static inline void forget_passers(Person *person) {
    person->sees_passers = person->finds_post_in_lane = person->finds_post_taken = false;
    person->sidestep = (Vec){0, 0};
}

/* The end of the step takes them off the gate's list. */
static inline void leave_line(const Walker *walker) {
    if (walker->person->is_in_line) note_events(walker, 0);
    walker->person->is_in_line = false;
    walker->person->until_gate = 0;
}

static inline void stop(const Walker *walker, Activity activity) {
    Person *person = walker->person;
    /* One who is sent elsewhere may need the same gate. */
    if (activity != WALKING && (activity != DRIVEN || person->activity != DRIVEN))
        leave_line(walker);
    if (activity == WALKING) person->until_gate = 0;
    set_activity(walker, activity);
    set_idle(walker, 0);
    person->nearest = INFINITY;
    person->stalls = 0;
    person->finds_goal_full = false;
    person->goes_straight = person->is_watchful = false;
    forget_passers(person);
    person->turn = (Turn){0};
    want(walker, (Vec){0, 0});
}

/* Counts `idle`. One who waits at a gate, or in a queue that moves, or has no speed, is not stuck.
 */
static inline void note_progress(const Walker *walker) {
    const float least_gain = 0.05f; /* m */
    const float new_route = 10;     /* m: with so much more to go, they begin afresh */
    Person *person = walker->person;
    const Traveller *way = &person->way;
    if (way->count)
        person->to_go = way->beyond +
                        norm(offset_in_plan(walker->sim->ground, where_is(walker), way->points[0]));
    const bool is_nearer = person->to_go < person->nearest - least_gain;
    if (is_nearer || person->to_go > person->nearest + new_route) person->nearest = person->to_go;
    set_idle(walker, is_nearer || way->expects_gate || person->trip.speed == 0
                         ? 0
                         : person->idle + 1u - person->is_queue_moving);
}

/* Circling near the goal is no progress either. */
static inline void count_stalling(const Walker *walker, float to_go) {
    const float circling = 1;  /* s of walking from the goal */
    const float crawl = 0.08f; /* of the wanted speed */
    Person *person = walker->person;
    Vec wanted = wanted_by(walker);
    bool is_stalled = inner(velocity_of_walker(walker), wanted) < crawl * inner(wanted, wanted) ||
                      to_go < circling * person->trip.speed;
    const bool is_turning =
        person->trip.turn_degrees > 0 && inner(person->facing, wanted) < norm(wanted) / 2;
    if (person->turn.giving_way || is_turning) return;
    person->stalls =
        (uint16_t)(is_stalled ? min_u32(person->stalls + 1u, UINT16_MAX) : person->stalls / 2u);
}

#endif
