/* What people do at their goal. Those who stay in an area spread over it. */
#include "people/pace.h"
#include "state/random.h"

/* Of the goal's places, the box round the one that they are in or at. */
static Bounds place_at(const Places *places, Vec at) {
    Bounds best = places->bounds;
    for (uint32_t p = 0; places->count > 1 && p < places->count; p++) {
        const Bounds box = bounds_of(places->outlines[p]);
        if (!p || gap_to_box(box, at) < gap_to_box(best, at)) best = box;
    }
    return best;
}

/* The more there are to come, the farther in they may go. */
static bool choose_spot(const Walker *walker, Destination goal) {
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
    if (trip->leaves) {
        stop(walker, LEAVING);
    } else if (goal.places && choose_spot(walker, goal)) {
        stop(walker, SETTLING);
        walker->person->way = NEW_TRAVELLER;
        drove_settle(walker);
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
    return nearest.distance < (nearest.is_a_point ? 2 * at_a_point(walker) : reach);
}
