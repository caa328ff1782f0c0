/* Where a person wants to go, and when they have arrived. */
#include "people/people.h"
#include "state/random.h"

#define NEAR_POINT 0.5f /* m: near enough for one who leaves there */

/* How far from a point they must begin to stop, so as to come to rest on it. */
static float stopping_distance(Person person) {
    const float coasting = 0.3f;    /* s */
    const float least_range = 0.2f; /* m */
    const drove_arrays *a = &person.columns->kernel;
    bool leaves = person.columns->status[person.place] & LEAVES;
    return greatest(coasting * norm((Vec){a->vx[person.place], a->vy[person.place]}),
                    leaves ? NEAR_POINT : least_range);
}

static void want(Person person, Vec way) {
    const drove_arrays *a = &person.columns->kernel;
    a->wanted_x[person.place] = way.x * person.columns->speed[person.place];
    a->wanted_y[person.place] = way.y * person.columns->speed[person.place];
}

static void stop(Person person, Activity activity) {
    set_activity(person.columns, person.place, activity, person.changes);
    person.columns->stalled[person.place] = 0;
    want(person, (Vec){0, 0});
}

static bool has_stalled_for(const drove_sim *sim, uint32_t stalled, float seconds) {
    return (float)stalled * (float)sim->people->decision_period * sim->dt >= seconds;
}

static void count_stalling(Person person) {
    const float crawl = 0.08f; /* of the wanted speed */
    const drove_arrays *a = &person.columns->kernel;
    uint32_t i = person.place;
    Vec wanted = {a->wanted_x[i], a->wanted_y[i]};
    bool is_stalled = inner((Vec){a->vx[i], a->vy[i]}, wanted) < crawl * inner(wanted, wanted);
    uint32_t *stalled = &person.columns->stalled[i];
    if (*stalled != JOINS_THE_ARRIVED)
        *stalled = is_stalled ? min_u32(*stalled + 1, UINT16_MAX) : *stalled / 2;
}

/* So that those who arrive first do not block the edge of an area. */
static bool choose_spot(Person person, const GoalArea *area, Vec at) {
    enum { TRIES = 8 };
    const float farthest = 10; /* m */
    const PeopleColumns *columns = person.columns;
    Bounds near = widened((Bounds){at, at}, farthest);
    Vec low = nearest_in(near, area->inside.bounds.low);
    Vec size = minus(nearest_in(near, area->inside.bounds.high), low);
    uint64_t bits =
        random_draw(seed_of_step(person.sim), columns->id[person.place], FOR_PERSON_SPOT);
    float deepest = 0;
    for (int n = 0, found = 0; n < TRIES && found < 2; n++, bits = splitmix64(bits)) {
        Vec spot = plus(low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
        if (!drove_areas_contain(&area->inside, spot) ||
            !drove_can_pass(barriers_of(person.sim), columns->kernel.radius[person.place], at,
                            spot))
            continue;
        found++;
        if (distance(at, spot) <= deepest) continue;
        deepest = distance(at, spot);
        columns->aim_x[person.place] = spot.x;
        columns->aim_y[person.place] = spot.y;
    }
    return deepest > 0;
}

static void settle(Person person, Vec at) {
    const float patience = 1; /* s */
    Route route = straight_route(at, aim_of(person.columns, person.place));
    if (route.distance < greatest(stopping_distance(person), NEAR_POINT) ||
        has_stalled_for(person.sim, person.columns->stalled[person.place], patience))
        stop(person, RESTING);
    else
        want(person, route.way);
}

static void arrive(Person person, const GoalArea *area_entered, Vec at) {
    if (person.columns->status[person.place] & LEAVES) {
        stop(person, LEAVING);
    } else if (area_entered && choose_spot(person, area_entered, at)) {
        stop(person, SETTLING);
        settle(person, at);
    } else {
        stop(person, RESTING);
    }
}

#define PATIENCE_NEAR_GOAL 2.0f /* s */

void drove_decide_person(Person person) {
    const float near_enough = 1; /* m, for one who can get no nearer */
    const PeopleColumns *columns = person.columns;
    const People *people = person.sim->people;
    uint32_t i = person.place;
    Activity activity = activity_of(columns, i);
    Vec at = person_at(columns, i);
    if (activity == RESTING || activity == LEAVING) return;
    count_stalling(person);
    if (activity == SETTLING) {
        settle(person, at);
        return;
    }
    Destination destination = destination_of(people, columns->goal[i], aim_of(columns, i));
    Route route = drove_find_route(&people->router, destination, columns->field[i], at);
    if (route.distance == INFINITY) {
        stop(person, STRANDED);
    } else if (route.distance <= (destination.area ? 0 : stopping_distance(person))) {
        arrive(person, destination.area, at);
    } else if (columns->stalled[i] == JOINS_THE_ARRIVED ||
               (route.distance < near_enough &&
                has_stalled_for(person.sim, columns->stalled[i], PATIENCE_NEAR_GOAL))) {
        arrive(person, NULL, at);
    } else {
        if (activity != WALKING) set_activity(columns, i, WALKING, person.changes);
        want(person, route.way);
    }
}

void drove_set_off(Person person) {
    stop(person, WALKING);
    drove_decide_person(person);
}

/* ---- Goals that are full ---- */

static bool has_the_same_goal(const PeopleColumns *columns, uint32_t i, uint32_t j) {
    return columns->goal[i] == columns->goal[j] &&
           (columns->goal[i] != DROVE_OWN_GOAL ||
            distance(aim_of(columns, i), aim_of(columns, j)) < NEAR_POINT);
}

static bool is_behind_one_who_has_arrived(const drove_sim *sim, const PeopleColumns *columns,
                                          uint32_t i) {
    enum { MAX_SPANS = 4 };
    const float gap = 0.3f; /* m between the two bodies */
    const drove_arrays *a = &columns->kernel;
    Vec at = person_at(columns, i);
    Bounds box = widened((Bounds){at, at}, a->radius[i] + gap + DROVE_MAX_WALKER_RADIUS);
    drove_span spans[MAX_SPANS];
    size_t count = drove_flock_spans(sim->people->flock, box.low.x, box.low.y, box.high.x,
                                     box.high.y, spans, MAX_SPANS);
    for (size_t s = 0; s < count && s < MAX_SPANS; s++)
        for (uint32_t j = spans[s].begin; j < spans[s].end; j++)
            if (activity_of(columns, j) == RESTING && has_the_same_goal(columns, i, j) &&
                distance(at, person_at(columns, j)) < a->radius[i] + a->radius[j] + gap &&
                drove_line_of_sight(barriers_of(sim), at, person_at(columns, j)))
                return true;
    return false;
}

typedef struct Search {
    const drove_sim *sim;
    PeopleColumns columns;
} Search;

/* It only leaves a mark for their next decision, since others are reading their activity. */
static void mark_late_arrivals(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Search *search = context;
    const PeopleColumns *columns = &search->columns;
    for (uint32_t i = begin; i < end; i++)
        if (has_stalled_for(search->sim, columns->stalled[i], PATIENCE_NEAR_GOAL) &&
            activity_of(columns, i) == WALKING &&
            is_behind_one_who_has_arrived(search->sim, columns, i))
            columns->stalled[i] = JOINS_THE_ARRIVED;
}

void drove_find_late_arrivals(drove_sim *sim) {
    People *people = sim->people;
    drove_flock_parallel_for(people->flock, people->count, 0, mark_late_arrivals,
                             &(Search){sim, drove_people_columns(people)});
}
