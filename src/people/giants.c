#include "people/giants.h"

#include "nav/directions.h"
#include "people/neighbours.h"
#include "people/pace.h"

#define NOTICE 3.0f /* m between the two bodies */

/* `offset` is from the giant. 0 if they are in nobody's way. */
static Vec way_past(const Walker *giant, const Walker *other, Vec offset) {
    const float elbow = 0.3f;   /* m */
    const float warning = 2.5f; /* s */
    const Person *person = other->person;
    const float clear = radius_of(giant) + radius_of(other) + elbow;
    const float gap = norm(offset);
    const Vec coming = wanted_by(giant);
    const Vec ahead = unit(coming);
    const float aside = cross(ahead, offset);
    const bool is_walking = person->activity == WALKING;
    const uint32_t priority = giant->person->trip.priority;
    if (person->activity == DRIVEN) return (Vec){0, 0};
    const bool must_yield =
        person->trip.priority < priority ||
        (person->trip.priority == priority && !shares_goal(giant->person, person));
    const bool keeps_ahead =
        is_walking && inner(person->bearing, ahead) * person->trip.speed >= norm(coming);
    if (inner(offset, ahead) > 0 && fabsf(aside) < clear && gap < clear + warning * norm(coming) &&
        !keeps_ahead && must_yield)
        return unit(along(times(person->bearing, is_walking ? 0.5f : 0), left_of(ahead),
                          aside < 0 ? -1 : 1));
    if (!is_giant(giant->person)) return (Vec){0, 0};
    const Vec towards = unit(times(offset, -1));
    const float side = cross(towards, person->bearing);
    if (!is_walking || inner(towards, person->bearing) <= 0 || fabsf(side) * gap >= clear ||
        person->to_go < gap || inner(coming, person->bearing) >= person->trip.speed)
        return (Vec){0, 0};
    const float sine = least(clear / gap, 1);
    return turned(towards, (Vec){sqrtf(1 - sine * sine), side > 0 ? sine : -sine});
}

/* The word that wins is that of the nearest giant who has anything to say. */
void drove_loom(const Walker *giant) {
    enum { NEARNESS = 1 << 16 };
    Neighbours near;
    begin_neighbours(&near, giant, radius_of(giant) + NOTICE);
    while (drove_next_neighbour(&near)) {
        const Walker other = walker_at(giant->sim, giant->arrays, near.place, giant->worker);
        const bool is_lesser = other.person->trip.priority < giant->person->trip.priority;
        if (!is_lesser && (other.person == giant->person || !is_giant(giant->person) ||
                           radius_of(&other) > radius_of(giant)))
            continue;
        const Vec way = way_past(giant, &other, near.offset);
        const float gap = norm(near.offset) - radius_of(giant) - radius_of(&other);
        const uint32_t nearness = is_zero(way) || !is_neighbour_in_sight(&near)
                                      ? 0
                                      : 1 + (uint32_t)(clamped(1 - gap / NOTICE, 0, 1) * NEARNESS);
        raise_word(&other.person->looming,
                   nearness ? nearness << DIRECTION_BITS | number_of_direction(way) : NO_DIRECTION);
    }
}

void drove_heed_giants(const Walker *walker) {
    Person *person = walker->person;
    const Vec way = direction_numbered(person->looming & ((1 << DIRECTION_BITS) - 1));
    person->is_near_giant = person->looming != 0;
    if (person->looming >> DIRECTION_BITS && person->activity != DRIVEN &&
        person->activity != LEAVING && person->activity != CROSSING) {
        person->goes_straight = false;
        want(walker, way);
    }
    person->looming = 0;
}
