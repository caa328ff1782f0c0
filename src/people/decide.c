/* Where a person wants to go, and when they have arrived. */
#include "people/people.h"
#include "state/random.h"

#define COASTING 0.38f /* s: they go on this long, in effect, once they want to stop */

/* How far from a point they must begin to stop, so as to come to rest on it. */
static float stopping_distance(const Person *person) {
    const float least_range = 0.2f; /* m */
    const drove_arrays *a = &person->columns->kernel;
    bool leaves = person->columns->status[person->place] & LEAVES;
    return greatest(COASTING * norm((Vec){a->vx[person->place], a->vy[person->place]}),
                    leaves ? NEAR_POINT : least_range);
}

static void want(const Person *person, Vec way) {
    const drove_arrays *a = &person->columns->kernel;
    a->wanted_x[person->place] = way.x * person->columns->speed[person->place];
    a->wanted_y[person->place] = way.y * person->columns->speed[person->place];
}

static void stop(const Person *person, Activity activity) {
    set_activity(person->columns, person->place, activity, person->changes);
    set_stalled(person->columns, person->place, 0);
    want(person, (Vec){0, 0});
}

/* Circling near the goal is no progress either. */
static void count_stalling(const Person *person, float to_go) {
    const float circling = 1;  /* s of walking from the goal */
    const float crawl = 0.08f; /* of the wanted speed */
    const drove_arrays *a = &person->columns->kernel;
    uint32_t i = person->place;
    Vec wanted = {a->wanted_x[i], a->wanted_y[i]};
    bool is_stalled = inner((Vec){a->vx[i], a->vy[i]}, wanted) < crawl * inner(wanted, wanted) ||
                      to_go < circling * person->columns->speed[i];
    uint32_t stalled = stalled_of(person->columns, i);
    if (stalled != JOINS_THE_ARRIVED)
        set_stalled(person->columns, i,
                    is_stalled ? min_u32(stalled + 1, JOINS_THE_ARRIVED - 1) : stalled / 2);
}

/* So that those who arrive first do not block the edge of an area. */
static bool choose_spot(const Person *person, const GoalArea *area, Vec at) {
    enum { TRIES = 8 };
    const float farthest = 10; /* m */
    const PeopleColumns *columns = person->columns;
    Bounds near = widened((Bounds){at, at}, farthest);
    Vec low = nearest_in(near, area->inside.bounds.low);
    Vec size = minus(nearest_in(near, area->inside.bounds.high), low);
    uint64_t bits =
        random_draw(seed_of_step(person->sim), id_of(columns, person->place), FOR_PERSON_SPOT);
    float deepest = 0;
    for (int n = 0, found = 0; n < TRIES && found < 2; n++, bits = splitmix64(bits)) {
        Vec spot = plus(low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
        if (!drove_areas_contain(&area->inside, spot) ||
            !drove_can_pass(barriers_of(person->sim), columns->kernel.radius[person->place], at,
                            spot))
            continue;
        found++;
        if (distance(at, spot) <= deepest) continue;
        deepest = distance(at, spot);
        aim_of(columns, person->place)->point = spot;
    }
    return deepest > 0;
}

static void settle(const Person *person, Vec at) {
    const float patience = 3; /* s */
    Route route = straight_route(at, aim_of(person->columns, person->place)->point);
    count_stalling(person, route.distance);
    if (route.distance < greatest(stopping_distance(person), NEAR_POINT) ||
        has_stalled_for(person->sim, stalled_of(person->columns, person->place), patience))
        stop(person, RESTING);
    else
        want(person, route.way);
}

static void arrive(const Person *person, const GoalArea *area_entered, Vec at) {
    if (person->columns->status[person->place] & LEAVES) {
        stop(person, LEAVING);
    } else if (area_entered && choose_spot(person, area_entered, at)) {
        stop(person, SETTLING);
        settle(person, at);
    } else {
        stop(person, RESTING);
    }
}

void drove_decide_person(const Person *person, Vec way) {
    const PeopleColumns *columns = person->columns;
    const People *people = person->sim->people;
    uint32_t i = person->place;
    Activity activity = activity_of(columns, i);
    Vec at = person_at(columns, i);
    if (activity == RESTING || activity == LEAVING) return;
    if (activity == SETTLING) {
        settle(person, at);
        return;
    }
    /* The goal and the distance are in other arrays, and matter only nearby. */
    if (!same_point(way, (Vec){0, 0}) && activity == WALKING &&
        !(columns->status[i] & SHARES_FIELD) && stalled_of(columns, i) != JOINS_THE_ARRIVED &&
        columns->speed[i] * COASTING < NODE_RANGE) {
        count_stalling(person, INFINITY);
        want(person, way);
        return;
    }
    Destination destination = destination_of(people, *aim_of(columns, i));
    Route route = drove_find_route(&people->router, destination, columns->field[i], at);
    count_stalling(person, destination.area ? INFINITY : route.distance);
    /* m, for one who can get no nearer */
    const float near_enough = destination.area ? columns->kernel.radius[i] + 0.1f : 1.5f;
    if (route.distance == INFINITY) {
        stop(person, STRANDED);
    } else if (route.distance <= (destination.area ? 0 : stopping_distance(person))) {
        arrive(person, destination.area, at);
    } else if (stalled_of(columns, i) == JOINS_THE_ARRIVED ||
               (route.distance < near_enough &&
                has_stalled_for(person->sim, stalled_of(columns, i), PATIENCE_NEAR_GOAL))) {
        arrive(person, NULL, at);
    } else {
        if (activity != WALKING) set_activity(columns, i, WALKING, person->changes);
        want(person, route.way);
    }
}

void drove_set_off(const Person *person) {
    const People *people = person->sim->people;
    uint32_t field = person->columns->field[person->place];
    Destination destination = destination_of(people, *aim_of(person->columns, person->place));
    bool shares = field != NO_FIELD && is_shared(&people->router.fields[field], destination);
    uint32_t *status = &person->columns->status[person->place];
    *status = (*status & ~(uint32_t)SHARES_FIELD) | (shares ? SHARES_FIELD : 0);
    stop(person, WALKING);
    drove_decide_person(person, (Vec){0, 0});
}
