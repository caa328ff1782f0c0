/* Where a person wants to go, and when they have arrived. */
#include "people/pace.h"
#include "state/random.h"

/* One who has long been stuck steps back now and then, which frees those wedged in a door. */
static void walk(const Person *person, Vec way) {
    const float patience = 3;      /* s */
    const float chance = 0.25f;    /* at each decision */
    const float backwards = -0.6f; /* of their speed */
    const PeopleColumns *columns = person->columns;
    uint32_t i = person->place;
    bool gives_way = has_stalled_for(person->sim, stalled_of(columns, i), patience) &&
                     fraction_of(random_draw(seed_of_step(person->sim), id_of(columns, i),
                                             FOR_GIVING_WAY)) < chance;
    columns->status[i] =
        (columns->status[i] & ~(uint32_t)GIVING_WAY) | (gives_way ? GIVING_WAY : 0);
    want(person, gives_way ? times(way, backwards) : way);
}

/* m: their body touches the area, or they would be past a thin one by their next decision. */
static float reach_for_an_area(const Person *person) {
    const drove_arrays *a = &person->columns->kernel;
    uint32_t i = person->place;
    float stride = norm((Vec){a->vx[i], a->vy[i]}) * (float)person->sim->people->decision_period *
                   person->sim->dt;
    return greatest(a->radius[i] + 0.02f, stride / 2);
}

static void follow_route(const Person *person) {
    const float near_enough = 1.5f; /* m from a point, for one who can get no nearer */
    const PeopleColumns *columns = person->columns;
    const People *people = person->sim->people;
    uint32_t i = person->place;
    Destination goal = destination_of(people, *aim_of(columns, i));
    Route route = drove_find_route(&people->router, goal, columns->field[i], person_at(columns, i));
    count_stalling(person, goal.area ? INFINITY : route.distance);
    bool is_there =
        goal.area ? route.distance <= reach_for_an_area(person)
                  : route.distance <= stopping_distance(person) ||
                        (route.distance < near_enough &&
                         has_stalled_for(person->sim, stalled_of(columns, i), PATIENCE_NEAR_GOAL));
    if (route.distance == INFINITY) {
        stop(person, STRANDED);
    } else if (is_there || stalled_of(columns, i) == JOINS_THE_ARRIVED) {
        drove_arrive(person, is_there);
    } else {
        set_activity(columns, i, WALKING, person->changes);
        walk(person, route.way);
    }
}

void drove_decide_person(const Person *person, Vec way) {
    const PeopleColumns *columns = person->columns;
    uint32_t i = person->place;
    Activity activity = activity_of(columns, i);
    /* The goal and the distance are in other arrays, and matter only nearby. */
    bool is_far = !same_point(way, (Vec){0, 0}) && !(columns->status[i] & SHARES_FIELD) &&
                  stalled_of(columns, i) != JOINS_THE_ARRIVED &&
                  columns->speed[i] * COASTING < NODE_RANGE;
    if (activity == WALKING && is_far) {
        count_stalling(person, INFINITY);
        walk(person, way);
    } else if (activity == WALKING || activity == STRANDED) {
        follow_route(person);
    } else if (activity == RESTING && stalled_of(columns, i) == MAKES_WAY) {
        stop(person, SETTLING);
        drove_settle(person);
    } else if (activity == SETTLING) {
        drove_settle(person);
    }
}

void drove_set_off(const Person *person) {
    People *people = person->sim->people;
    uint32_t field = person->columns->field[person->place];
    Destination goal = destination_of(people, *aim_of(person->columns, person->place));
    bool shares = field != NO_FIELD && is_shared(&people->router.fields[field], goal);
    uint32_t *status = &person->columns->status[person->place];
    *status = (*status & ~(uint32_t)SHARES_FIELD) | (shares ? SHARES_FIELD : 0);
    drove_count_stayer(people, person->columns, person->place);
    stop(person, WALKING);
    follow_route(person);
}
