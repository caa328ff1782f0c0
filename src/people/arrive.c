/* What people do at their goal. Those who stay walk on a little, to leave room for the rest. */
#include "nav/route.h"
#include "people/pace.h"
#include "state/random.h"

/* m: the radius of the circle in which all who stay at a point have room; 0 for a few. */
static float room_round_point(const Walker *walker) {
    enum { FEW = 6 };
    const float area_each = 12; /* radii^2 */
    uint32_t staying;
    float area = area_each * drove_count_staying_at(&walker->sim->router,
                                                    walker->person->trip.target, &staying);
    return staying > FEW && walker->sim->ground->wall_count ? sqrtf(area / 3.14159f) : 0;
}

/* Of two random spots that they can walk straight to, the one farther ahead. */
static bool choose_spot(const Walker *walker, Destination goal) {
    enum { TRIES = 16 };
    const float farthest = 10; /* m into an area */
    const drove_sim *sim = walker->sim;
    const NearestEntrance entrance = drove_nearest_entrance(sim->ground, goal, where_is(walker));
    const bool is_area =
        is_in_destination(sim->ground, goal, where_is(walker)) || !entrance.is_a_point;
    Vec at = beside(sim->ground, entrance.at, where_is(walker));
    float room = is_area ? farthest : room_round_point(walker);
    Bounds box = widened(is_area ? (Bounds){at, at} : (Bounds){entrance.at, entrance.at}, room);
    if (is_area)
        box = (Bounds){nearest_in(box, goal.places->bounds.low),
                       nearest_in(box, goal.places->bounds.high)};
    Vec *best = &walker->person->spot;
    uint64_t bits = random_draw(seed_of_step(sim), walker->person->id, FOR_PERSON_SPOT);
    float radius = is_area ? radius_of(walker) : greatest(radius_of(walker), DOOR_RADIUS);
    int found = 0;
    for (int n = 0; room > 0 && n < TRIES && found < 2; n++, bits = splitmix64(bits)) {
        Vec spot = random_point_in(box, bits);
        bool is_inside = is_area ? drove_areas_contain(&goal.places->inside, spot)
                                 : distance(spot, entrance.at) < room;
        if (!is_inside || !drove_can_pass(barriers_of(sim), radius, at, spot)) continue;
        if (found++ == 0 || inner(minus(spot, *best), wanted_by(walker)) > 0) *best = spot;
    }
    return found > 0;
}

void drove_settle(const Walker *walker) {
    const float patience = 3; /* s */
    Vec at = where_is(walker);
    Route route = straight_route(at, in_layer_of(walker->sim->ground, at, walker->person->spot));
    count_stalling(walker, route.distance);
    if (route.distance < greatest(stopping_distance(walker), NEAR_POINT) ||
        has_stalled_for(walker->sim, walker->person, patience))
        stop(walker, RESTING);
    else
        want(walker, route.direction);
}

void drove_arrive(const Walker *walker, bool may_walk_on) {
    const Trip *trip = &walker->person->trip;
    if (trip->leaves) {
        stop(walker, LEAVING);
    } else if (may_walk_on && choose_spot(walker, destination_of(walker->sim, trip))) {
        stop(walker, SETTLING);
        drove_settle(walker);
    } else {
        stop(walker, RESTING);
    }
}
