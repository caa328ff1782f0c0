#include "people/posts.h"

#include "ground/passing.h"
#include "people/neighbours.h"
#include "people/pace.h"
#include "people/turns.h"

static Vec post_of(const Walker *walker) {
    return beside(walker->sim->ground, where_is(walker), walker->person->trip.own_goal);
}

bool drove_is_near_post(const Walker *walker) {
    const float range = 3 + radius_of(walker); /* m */
    return distance(where_is(walker), post_of(walker)) < range &&
           drove_line_of_sight(barriers_of(walker->sim), where_is(walker), post_of(walker));
}

Vec drove_way_to_post(const Walker *walker) {
    const Vec at = where_is(walker);
    const Vec post = post_of(walker);
    if (distance(at, post) < ON_THE_POST) return minus(post, at);
    return minus(drove_slide_disc(barriers_of(walker->sim), radius_of(walker), at, post), at);
}

/* The strip of ground that a passer is about to walk over. */
typedef struct Lane {
    Vec direction;
    float behind, ahead, half_width; /* m */
} Lane;

/* False if they are going nowhere, or must go round. */
static bool find_lane(const Walker *own, const Walker *passer, Lane *lane) {
    const float warning = 2;  /* s */
    const float elbow = 2.2f; /* of the sum of the radii: any less, and the passer swerves too */
    const float landing = 5;  /* m from a post of their own, where they need no more than fits */
    const Person *person = passer->person;
    const bool is_driven = person->activity == DRIVEN;
    const float apart = radius_of(own) + radius_of(passer);
    const Vec wanted = wanted_by(passer);
    if ((person->activity != WALKING && !is_driven) || is_zero(wanted) ||
        person->trip.priority < own->person->trip.priority ||
        radius_of(own) > 3 * radius_of(passer))
        return false;
    const bool lands = !is_driven && person->to_go < landing && has_post(own->sim, person);
    const float length =
        least(apart + warning * norm(wanted), is_driven ? INFINITY : person->to_go);
    *lane = (Lane){unit(wanted), apart / 2, length, lands ? apart : elbow * apart};
    return true;
}

static bool is_in_lane(Lane lane, Vec offset) {
    const float ahead = inner(offset, lane.direction);
    return ahead > -lane.behind && ahead < lane.ahead &&
           fabsf(cross(lane.direction, offset)) < lane.half_width;
}

/* One who is only off their own post will soon be gone from this one. */
static bool has_taken_post(const Walker *own, const Walker *other, Vec offset) {
    const float apart = radius_of(own) + radius_of(other) - ON_THE_POST;
    return inner(offset, offset) < apart * apart &&
           (other->person->activity != RESTING || !has_post(own->sim, other->person) ||
            shares_goal(own->person, other->person));
}

void drove_watch_passers(const Walker *walker) {
    const float sight = 2.8f; /* m */
    Person *own = walker->person;
    const Vec to_post = minus(post_of(walker), where_is(walker));
    float soonest = INFINITY;
    uint32_t soonest_id = 0;
    Neighbours near;
    begin_neighbours(&near, walker, sight + radius_of(walker));
    while (drove_next_neighbour(&near)) {
        const Walker other = walker_at(walker->sim, walker->arrays, near.place, walker->worker);
        const Vec from_other = times(near.offset, -1);
        const Vec post = plus(from_other, to_post);
        Lane lane;
        if (other.person == own) continue;
        own->finds_post_taken |= has_taken_post(walker, &other, post);
        if (!find_lane(walker, &other, &lane)) continue;
        own->sees_passers = true;
        const bool is_in_the_way = is_in_lane(lane, from_other);
        if (!(is_in_the_way || is_in_lane(lane, post)) || !is_neighbour_in_sight(&near)) continue;
        own->finds_post_in_lane = true;
        const float ahead = inner(from_other, lane.direction);
        if (!is_in_the_way || ahead > soonest ||
            (ahead == soonest && other.person->id > soonest_id))
            continue;
        const float aside = cross(lane.direction, from_other);
        soonest = ahead;
        soonest_id = other.person->id;
        own->sidestep = times(left_of(lane.direction), copysignf(lane.half_width, aside) - aside);
    }
}

void drove_keep_post(const Walker *walker) {
    const float patience = 2; /* s of getting nowhere; then they wait until they are moved */
    Person *person = walker->person;
    const Vec back = drove_way_to_post(walker);
    const float gap = norm(back);
    const float to_go = gap - (person->finds_post_taken ? 2 * radius_of(walker) : 0);
    const bool has_looked = alerts_in(walker->arrays)[walker->place] & LOOKS_ROUND;
    const bool is_restless = gap > ON_THE_POST && !has_stalled_for(walker->sim, person, patience);
    const bool goes_back =
        is_restless && has_looked && to_go > ON_THE_POST && !person->finds_post_in_lane;
    if (goes_back) person->stalls++;
    if (!drove_take_turns(walker))
        want_move(walker, goes_back ? no_longer_than(back, to_go) : person->sidestep);
    person->is_watchful = person->sees_passers || is_restless;
    forget_passers(person);
}
