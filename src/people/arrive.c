/* What people do at their goal. Those who stay spread over its area, or round its point. */
#include "people/pace.h"
#include "state/random.h"

/* Of the goal's places, the box round the one that they are in or at. */
static Bounds place_at(const Places *places, Vec at) {
    Bounds best = places->bounds;
    for (uint32_t p = 0; places->count > 1 && p < places->count; p++) {
        const Bounds box = places->boxes[p];
        if (!p || gap_to_box(box, at) < gap_to_box(best, at)) best = box;
    }
    return best;
}

/* The more there are to come, the farther in they may go. */
static bool choose_spot_in_area(const Walker *walker, Destination goal) {
    enum { TRIES = 32 };
    const float least_range = 10; /* m */
    const drove_sim *sim = walker->sim;
    const NearestEntrance entrance = drove_nearest_entrance(sim->ground, goal, where_is(walker));
    if (entrance.is_a_point && !is_in_destination(sim->ground, goal, where_is(walker)))
        return false;
    const Vec at = beside(sim->ground, entrance.at, where_is(walker));
    const Target *target = journey_of(walker).target;
    const Bounds near = widened((Bounds){at, at}, least_range + (float)target->users);
    const Bounds place = place_at(goal.places, at);
    const Bounds box = {nearest_in(near, place.low), nearest_in(near, place.high)};
    uint64_t bits = random_draw(seed_of_step(sim), walker->person->id, FOR_PERSON_SPOT);
    for (int n = 0; n < TRIES; n++, bits = splitmix64(bits)) {
        const Vec spot = random_point_in(box, bits);
        if (!drove_areas_contain(&goal.places->inside, spot) ||
            !drove_is_walkable(sim->ground, spot) ||
            room_for(barriers_of(sim), radius_of(walker), spot) < radius_of(walker) ||
            drove_region_at(target->roadmap, spot) != drove_region_at(target->roadmap, at))
            continue;
        walker->person->spot = at_home(sim->ground, spot);
        return true;
    }
    return false;
}

/* m: the radius of a circle that has room for all who make for their point. */
static float room_round_point(const Walker *walker) {
    const float area_each = 4; /* discs */
    return radius_of(walker) * sqrtf(area_each * (float)journey_of(walker).target->users);
}

/* Of a few that they can walk straight to through no door, the one farthest ahead. */
static bool choose_spot_round_point(const Walker *walker, Vec point) {
    enum { FEW = 3, TRIES = 16, CHOICES = 3 };
    const float door = 0.7f; /* m: half its width */
    const drove_sim *sim = walker->sim;
    const float room = room_round_point(walker);
    if (journey_of(walker).target->users <= FEW) return false;
    const Vec at = beside(sim->ground, point, where_is(walker));
    uint64_t bits = random_draw(seed_of_step(sim), walker->person->id, FOR_PERSON_SPOT);
    Vec best = at;
    int found = 0;
    for (int n = 0; n < TRIES && found < CHOICES; n++, bits = splitmix64(bits)) {
        const Vec spot = random_point_in(widened((Bounds){point, point}, room), bits);
        if (distance(spot, point) > room || distance(spot, point) < room / 2 ||
            !drove_can_pass(barriers_of(sim), greatest(radius_of(walker), door), at, spot))
            continue;
        if (!found++ || inner(minus(spot, best), walker->person->bearing) > 0) best = spot;
    }
    walker->person->spot = at_home(sim->ground, best);
    return found > 0;
}

void drove_settle(const Walker *walker) {
    const float patience = walker->person->has_waited ? 1 : 3; /* s */
    Person *person = walker->person;
    const Vec at = where_is(walker);
    Journey journey = journey_of(walker);
    const Target spot = {DROVE_OWN_GOAL, person->spot, .roadmap = journey.target->roadmap};
    journey.target = &spot;
    journey.or_nearest = false;
    drove_guide(&journey, &person->way, at, stride_of(walker));
    const float to_go = norm(offset_in_plan(walker->sim->ground, at, person->spot));
    note_progress(walker);
    if (to_go < greatest(stopping_distance(walker), NEAR_POINT) ||
        person->way.ending > AT_THE_GOAL || has_idled_for(walker->sim, person, patience)) {
        person->way = NEW_TRAVELLER;
        stop(walker, RESTING);
    } else {
        want(walker, drove_direction_of(&journey, &person->way, at));
    }
}

void drove_arrive(const Walker *walker) {
    const Trip *trip = &walker->person->trip;
    const Destination goal = destination_of(walker->sim, trip);
    if (means_to_leave(walker->person)) {
        stop(walker, LEAVING);
    } else if (goal.places ? choose_spot_in_area(walker, goal)
                           : choose_spot_round_point(walker, goal.point)) {
        stop(walker, SETTLING);
        walker->person->way = NEW_TRAVELLER;
        want(walker,
             unit(offset_in_plan(walker->sim->ground, where_is(walker), walker->person->spot)));
    } else {
        stop(walker, RESTING);
        walker->person->spot = where_is(walker);
    }
}

bool drove_is_still_there(const Walker *walker, float reach) {
    const drove_ground *ground = walker->sim->ground;
    const Destination goal = destination_of(walker->sim, &walker->person->trip);
    if (is_in_destination(ground, goal, where_is(walker))) return true;
    const NearestEntrance nearest = drove_nearest_entrance(ground, goal, where_is(walker));
    return nearest.distance <
           (nearest.is_a_point
                ? at_a_point(walker) + greatest(at_a_point(walker), room_round_point(walker))
                : reach);
}
