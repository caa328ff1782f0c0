/* Where those who have arrived hold others up. At a full goal, the others have then arrived too.
 * By a wall, where there may be no way round, those at rest make way. */
#include "base/compiler.h"
#include "people/people.h"
#include "state/random.h"

typedef struct Search {
    const drove_sim *sim;
    PeopleColumns columns;
} Search;

/* Its owner may be marking it meanwhile. That leaves the activity alone, and never lowers the rest.
 */
static uint32_t status_of(const Search *search, uint32_t i) {
    return load_relaxed(&search->columns.status[i]);
}

static bool is_at_rest_there(const Search *search, uint32_t i, uint32_t other) {
    const Aim *a = aim_of(&search->columns, i);
    const Aim *b = aim_of(&search->columns, other);
    return (status_of(search, other) & ACTIVITY_BITS) == RESTING && a->goal == b->goal &&
           (a->goal != DROVE_OWN_GOAL || distance(a->point, b->point) < NEAR_POINT);
}

static bool is_held_up(const Search *search, uint32_t i, uint32_t other) {
    (void)i;
    uint32_t status = status_of(search, other);
    return (status & ACTIVITY_BITS) == WALKING &&
           has_stalled_for(search->sim, status >> STALLED_SHIFT, PATIENCE_NEAR_GOAL);
}

#define NOBODY UINT32_MAX

/* The first who is within arm's length and passes the test. */
static uint32_t find_beside(const Search *search, uint32_t i,
                            bool (*test)(const Search *, uint32_t i, uint32_t other)) {
    enum { MAX_SPANS = 32 };
    const float gap = 0.3f; /* m between the two bodies */
    const PeopleColumns *columns = &search->columns;
    const float *radius = columns->kernel.radius;
    Vec at = person_at(columns, i);
    Bounds box = widened((Bounds){at, at}, radius[i] + gap + DROVE_MAX_WALKER_RADIUS);
    drove_span spans[MAX_SPANS];
    size_t count = drove_flock_spans(search->sim->people->flock, box.low.x, box.low.y, box.high.x,
                                     box.high.y, spans, MAX_SPANS);
    for (size_t s = 0; s < count && s < MAX_SPANS; s++)
        for (uint32_t j = spans[s].begin; j < spans[s].end; j++)
            if (distance(at, person_at(columns, j)) < radius[i] + radius[j] + gap &&
                test(search, i, j) &&
                drove_line_of_sight(barriers_of(search->sim), at, person_at(columns, j)))
                return j;
    return NOBODY;
}

static uint64_t draw_for(const Search *search, uint32_t i) {
    return random_draw(seed_of_step(search->sim), id_of(&search->columns, i), FOR_GIVING_UP);
}

/* A goal may only be busy for a while, and one who has a door still to pass is not there. */
static bool joins_the_arrived(const Search *search, uint32_t i) {
    const float chance = 0.15f; /* at each search, so that they wait about 3 s more */
    const drove_sim *sim = search->sim;
    if (!is_held_up(search, i, i)) return false;
    Destination goal = destination_of(sim->people, *aim_of(&search->columns, i));
    Vec at = beside(sim->ground, outline_of(&goal).corners[0], person_at(&search->columns, i));
    bool is_in_the_open = !goal.area && search->columns.field[i] == NO_FIELD;
    return (is_in_the_open || fraction_of(draw_for(search, i)) < chance) &&
           drove_can_pass(barriers_of(sim), DOOR_RADIUS, at,
                          drove_nearest_in_destination(goal, at)) &&
           find_beside(search, i, is_at_rest_there) != NOBODY;
}

/* Picks a spot away from the other, or to either side. */
static bool makes_way(const Search *search, uint32_t i) {
    const float stride = 1.5f; /* m */
    const PeopleColumns *columns = &search->columns;
    Barriers barriers = barriers_of(search->sim);
    Vec at = person_at(columns, i);
    if (drove_nearest_wall(barriers, at).distance >= NEAR_REACH) return false;
    uint32_t other = find_beside(search, i, is_held_up);
    if (other == NOBODY) return false;
    Vec away = unit(minus(at, person_at(columns, other)));
    Vec spot = along(at, unit(along(away, left_of(away), 4 * fraction_of(draw_for(search, i)) - 2)),
                     stride);
    if (!drove_can_pass(barriers, columns->kernel.radius[i], at, spot)) return false;
    aim_of(columns, i)->spot = spot;
    return true;
}

/* It only leaves a mark for their next decision, since others are reading their activity. */
static void mark_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Search *search = context;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t status = status_of(search, i);
        uint32_t mark = (status & ACTIVITY_BITS) == RESTING
                            ? (makes_way(search, i) ? MAKES_WAY : 0)
                            : (joins_the_arrived(search, i) ? JOINS_THE_ARRIVED : 0);
        if (mark)
            compare_and_swap(&search->columns.status[i], status, status | mark << STALLED_SHIFT);
    }
}

void drove_ease_full_goals(drove_sim *sim) {
    People *people = sim->people;
    drove_flock_parallel_for(people->flock, people->count, 0, mark_range,
                             &(Search){sim, drove_people_columns(people)});
}
