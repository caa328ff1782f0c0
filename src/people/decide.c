/* Where a person wants to go, and when they have arrived. */
#include "people/pace.h"
#include "state/random.h"

/* One who has long been stuck steps back now and then, which frees those wedged in a door. */
static void walk(const Walker *walker, Vec direction) {
    const float patience = 3;      /* s */
    const float chance = 0.25f;    /* at each decision */
    const float backwards = -0.6f; /* of their speed */
    Person *person = walker->person;
    person->gives_way =
        has_stalled_for(walker->sim, person, patience) &&
        fraction_of(random_draw(seed_of_step(walker->sim), person->id, FOR_GIVING_WAY)) < chance;
    want(walker, person->gives_way ? times(direction, backwards) : direction);
}

/* m: their body touches the area, or they would be past a thin one by their next decision. */
static float reach_for_an_area(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    float stride = norm(velocity_of_walker(walker)) * (float)sim->crowd->decision_period * sim->dt;
    return greatest(radius_of(walker) + 0.02f, stride / 2);
}

static void follow_route(const Walker *walker) {
    const float near_enough = 1.5f; /* m from a point, for one who can get no nearer */
    const Crowd *crowd = walker->sim->crowd;
    const Person *person = walker->person;
    Destination goal = destination_of(crowd, &person->trip);
    Route route =
        drove_find_route(&crowd->router, goal, person->trip.route_field, where_is(walker));
    count_stalling(walker, goal.area ? INFINITY : route.distance);
    bool is_there = goal.area ? route.distance <= reach_for_an_area(walker)
                              : route.distance <= stopping_distance(walker) ||
                                    (route.distance < near_enough &&
                                     has_stalled_for(walker->sim, person, PATIENCE_NEAR_GOAL));
    if (route.distance == INFINITY) {
        stop(walker, STRANDED);
    } else if (is_there || person->eases_goal) {
        drove_arrive(walker, is_there);
    } else {
        set_activity(walker, WALKING);
        walk(walker, route.direction);
    }
}

void drove_decide_person(const Walker *walker, Vec direction) {
    const Person *person = walker->person;
    /* The goal and the distance to it matter only nearby. */
    bool is_far = !same_point(direction, (Vec){0, 0}) && !person->shares_field &&
                  !person->eases_goal && person->trip.speed * COASTING < NODE_RANGE;
    if (person->activity == WALKING && is_far) {
        count_stalling(walker, INFINITY);
        walk(walker, direction);
    } else if (person->activity == WALKING || person->activity == STRANDED) {
        follow_route(walker);
    } else if (person->activity == RESTING && person->eases_goal) {
        stop(walker, SETTLING);
        drove_settle(walker);
    } else if (person->activity == SETTLING) {
        drove_settle(walker);
    }
}

void drove_set_off(const Walker *walker) {
    Crowd *crowd = walker->sim->crowd;
    Person *person = walker->person;
    uint32_t field = person->trip.route_field;
    person->shares_field = field != NO_FIELD && is_shared(&crowd->router.fields[field],
                                                          destination_of(crowd, &person->trip));
    drove_count_staying(crowd, person);
    stop(walker, WALKING);
    follow_route(walker);
}
