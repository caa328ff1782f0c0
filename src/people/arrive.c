/* What people do at their goal. Those who stay walk on a little, to leave room for the rest. */
#include "people/pace.h"
#include "state/random.h"

void drove_uncount_stayer(People *people, const PeopleColumns *columns, uint32_t i) {
    if (columns->status[i] & COUNTED) people->router.fields[columns->field[i]].stayers--;
    columns->status[i] &= ~(uint32_t)COUNTED;
}

void drove_count_stayer(People *people, const PeopleColumns *columns, uint32_t i) {
    if (columns->status[i] & (COUNTED | LEAVES | SHARES_FIELD) || columns->field[i] == NO_FIELD)
        return;
    people->router.fields[columns->field[i]].stayers++;
    columns->status[i] |= COUNTED;
}

/* m: the radius of the circle in which all who stay at a point have room; 0 for a few. */
static float room_round_point(const Router *router, Vec point) {
    enum { FEW = 6 };
    const float area_each = 12; /* radii^2 */
    uint32_t stayers = 0;
    float area = 0;
    for (uint32_t f = 0; f < router->field_count; f++) {
        const RouteField *field = &router->fields[f];
        if (!field->stayers || field->destination.area ||
            !same_point(field->destination.point, point))
            continue;
        stayers += field->stayers;
        area += (float)field->stayers * area_each * field->roadmap->radius * field->roadmap->radius;
    }
    return stayers > FEW ? sqrtf(area / 3.14159f) : 0;
}

/* Of two random spots that they can walk straight to, the one farther along their way. */
static bool choose_spot(const Person *person, Destination goal) {
    enum { TRIES = 16 };
    const float farthest = 10; /* m into an area */
    const PeopleColumns *columns = person->columns;
    const uint32_t i = person->place;
    Vec at = drove_approach_of(person->sim->ground, goal, person_at(columns, i));
    Vec way = {columns->kernel.wanted_x[i], columns->kernel.wanted_y[i]};
    float room = goal.area ? farthest : room_round_point(&person->sim->people->router, goal.point);
    Bounds box = widened(goal.area ? (Bounds){at, at} : (Bounds){goal.point, goal.point}, room);
    if (goal.area)
        box = (Bounds){nearest_in(box, goal.area->inside.bounds.low),
                       nearest_in(box, goal.area->inside.bounds.high)};
    Vec size = minus(box.high, box.low);
    Vec *best = &aim_of(columns, i)->spot;
    uint64_t bits = random_draw(seed_of_step(person->sim), id_of(columns, i), FOR_PERSON_SPOT);
    float radius = goal.area ? columns->kernel.radius[i] : DOOR_RADIUS;
    int found = 0;
    for (int n = 0; room > 0 && n < TRIES && found < 2; n++, bits = splitmix64(bits)) {
        Vec spot =
            plus(box.low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
        bool is_inside = goal.area ? drove_areas_contain(&goal.area->inside, spot)
                                   : distance(spot, goal.point) < room;
        if (!is_inside || !drove_can_pass(barriers_of(person->sim), radius, at, spot)) continue;
        if (found++ == 0 || inner(minus(spot, *best), way) > 0) *best = spot;
    }
    return found > 0;
}

void drove_settle(const Person *person) {
    const float patience = 3; /* s */
    const PeopleColumns *columns = person->columns;
    Vec at = person_at(columns, person->place);
    Route route = straight_route(
        at, in_layer_of(person->sim->ground, at, aim_of(columns, person->place)->spot));
    count_stalling(person, route.distance);
    if (route.distance < greatest(stopping_distance(person), NEAR_POINT) ||
        has_stalled_for(person->sim, stalled_of(columns, person->place), patience))
        stop(person, RESTING);
    else
        want(person, route.way);
}

void drove_arrive(const Person *person, bool may_walk_on) {
    Destination goal = destination_of(person->sim->people, *aim_of(person->columns, person->place));
    if (person->columns->status[person->place] & LEAVES) {
        stop(person, LEAVING);
    } else if (may_walk_on && choose_spot(person, goal)) {
        stop(person, SETTLING);
        drove_settle(person);
    } else {
        stop(person, RESTING);
    }
}
