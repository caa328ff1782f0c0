/* Where those who have arrived hold others up. At a full goal, the others have then arrived too.
 * By a wall, where there may be no way round, those at rest make way. */
#include "people/people.h"
#include "state/random.h"

static bool is_at_rest_there(const Walker *walker, const Person *other) {
    const Trip *own = &walker->person->trip;
    return activity_of(walker->sim, other) == RESTING && own->goal == other->trip.goal &&
           (own->goal != DROVE_OWN_GOAL ||
            distance(own->own_goal, other->trip.own_goal) < NEAR_POINT);
}

static bool is_held_up(const Walker *walker, const Person *other) {
    return other->activity == WALKING && has_stalled_for(walker->sim, other, PATIENCE_NEAR_GOAL);
}

/* Finds the first who is within arm's length and passes the test. */
static bool find_neighbour(const Walker *walker, bool (*test)(const Walker *, const Person *),
                           Vec *found) {
    enum { MAX_SPANS = 32 };
    const float gap = 0.3f; /* m between the two bodies */
    const drove_arrays *a = walker->arrays;
    Vec at = where_is(walker);
    const float usual_most = 0.5f; /* m: one much larger than they are is passed over */
    Bounds box = widened((Bounds){at, at},
                         radius_of(walker) + gap + greatest(radius_of(walker), usual_most));
    drove_span spans[MAX_SPANS];
    size_t count = drove_flock_spans(walker->sim->people.flock, box.low.x, box.low.y, box.high.x,
                                     box.high.y, spans, MAX_SPANS);
    for (size_t s = 0; s < count && s < MAX_SPANS; s++) {
        for (uint32_t j = spans[s].begin; j < spans[s].end; j++) {
            *found = (Vec){a->x[j], a->y[j]};
            if (distance(at, *found) < radius_of(walker) + a->radius[j] + gap &&
                test(walker, person_at(walker->sim, a, j)) &&
                drove_line_of_sight(barriers_of(walker->sim), at, *found))
                return true;
        }
    }
    return false;
}

static float draw_for(const Walker *walker) {
    return fraction_of(random_draw(seed_of_step(walker->sim), walker->person->id, FOR_GIVING_UP));
}

/* A goal may only be busy for a while, and one who has a door still to pass is not there. */
static bool joins_the_arrived(const Walker *walker) {
    const float chance = 0.15f; /* at each search, so that they wait about 3 s more */
    const drove_sim *sim = walker->sim;
    const Trip *trip = &walker->person->trip;
    if (!is_held_up(walker, walker->person)) return false;
    Destination goal = destination_of(sim, trip);
    Vec to = drove_nearest_entrance(sim->ground, goal, where_is(walker)).at;
    Vec at = beside(sim->ground, to, where_is(walker));
    bool is_in_the_open = !goal.places && !sim->ground->wall_count;
    return (is_in_the_open || draw_for(walker) < chance) &&
           drove_can_pass(barriers_of(sim), DOOR_RADIUS, at, to) &&
           find_neighbour(walker, is_at_rest_there, &(Vec){0, 0});
}

/* Picks a spot away from the other, or to either side. */
static bool makes_way(const Walker *walker) {
    const float stride = 1.5f; /* m */
    Barriers barriers = barriers_of(walker->sim);
    Vec at = where_is(walker);
    Vec other;
    if (drove_nearest_wall(barriers, at).distance >= NEAR_REACH ||
        !find_neighbour(walker, is_held_up, &other))
        return false;
    Vec away = unit(minus(at, other));
    Vec spot = along(at, unit(along(away, left_of(away), 4 * draw_for(walker) - 2)), stride);
    if (!drove_can_pass(barriers, radius_of(walker), at, spot)) return false;
    walker->person->spot = spot;
    return true;
}

typedef struct Marking {
    const drove_sim *sim;
    drove_arrays arrays;
} Marking;

/* It only leaves a mark for their next decision, since others are reading their activity. */
static void mark_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Marking *marking = context;
    for (uint32_t i = begin; i < end; i++) {
        Walker walker = walker_at(marking->sim, &marking->arrays, i, worker);
        if (activity_of(marking->sim, walker.person) == RESTING ? makes_way(&walker)
                                                                : joins_the_arrived(&walker))
            walker.person->eases_goal = true;
    }
}

void drove_ease_full_goals(drove_sim *sim) {
    drove_flock_parallel_for(sim->people.flock, sim->people.count, 0, mark_range,
                             &(Marking){sim, drove_arrays_of_population(&sim->people)});
}
