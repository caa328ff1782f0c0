/* What people do at their goal. Those who stay walk on a little, to leave room for the rest. */
#include "people/pace.h"
#include "state/random.h"

/* m: the radius of the circle in which all who stay at a point have room; 0 for a few. */
static float room_round_point(const Router *router, Vec point) {
    enum { FEW = 6 };
    const float area_each = 12; /* radii^2 */
    uint32_t staying = 0;
    float area = 0;
    for (uint32_t f = 0; f < router->field_count; f++) {
        const RouteField *field = &router->fields[f];
        if (!field->staying || field->destination.area ||
            !same_point(field->destination.point, point))
            continue;
        staying += field->staying;
        area += (float)field->staying * area_each * field->roadmap->radius * field->roadmap->radius;
    }
    return staying > FEW ? sqrtf(area / 3.14159f) : 0;
}

/* Of two random spots that they can walk straight to, the one farther ahead. */
static bool choose_spot(const Walker *walker, Destination goal) {
    enum { TRIES = 16 };
    const float farthest = 10; /* m into an area */
    const drove_sim *sim = walker->sim;
    Vec at = drove_approach_of(sim->ground, goal, where_is(walker));
    float room = goal.area ? farthest : room_round_point(&sim->crowd->router, goal.point);
    Bounds box = widened(goal.area ? (Bounds){at, at} : (Bounds){goal.point, goal.point}, room);
    if (goal.area)
        box = (Bounds){nearest_in(box, goal.area->inside.bounds.low),
                       nearest_in(box, goal.area->inside.bounds.high)};
    Vec *best = &walker->person->spot;
    uint64_t bits = random_draw(seed_of_step(sim), walker->person->id, FOR_PERSON_SPOT);
    float radius = goal.area ? radius_of(walker) : DOOR_RADIUS;
    int found = 0;
    for (int n = 0; room > 0 && n < TRIES && found < 2; n++, bits = splitmix64(bits)) {
        Vec spot = random_point_in(box, bits);
        bool is_inside = goal.area ? drove_areas_contain(&goal.area->inside, spot)
                                   : distance(spot, goal.point) < room;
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
    } else if (may_walk_on && choose_spot(walker, destination_of(walker->sim->crowd, trip))) {
        stop(walker, SETTLING);
        drove_settle(walker);
    } else {
        stop(walker, RESTING);
    }
}
