/* Goals that are full: those who are held up behind the arrived have arrived too. */
#include "base/compiler.h"
#include "people/people.h"

static bool is_resting(const PeopleColumns *columns, uint32_t i) {
    return (load_relaxed(&columns->status[i]) & ACTIVITY_BITS) == RESTING;
}

static bool is_the_same_goal(const Aim *a, const Aim *b) {
    return a->goal == b->goal &&
           (a->goal != DROVE_OWN_GOAL || distance(a->point, b->point) < NEAR_POINT);
}

/* An area is seldom full, though its edge may be busy for a while. */
static bool has_waited(const drove_sim *sim, const PeopleColumns *columns, uint32_t i) {
    const float patience_at_an_area = 8; /* s */
    uint32_t stalled = stalled_of(columns, i);
    return has_stalled_for(sim, stalled, PATIENCE_NEAR_GOAL) &&
           (!destination_of(sim->people, *aim_of(columns, i)).area ||
            has_stalled_for(sim, stalled, patience_at_an_area));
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
            if (is_resting(columns, j) &&
                is_the_same_goal(aim_of(columns, i), aim_of(columns, j)) &&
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
        if (has_waited(search->sim, columns, i) && activity_of(columns, i) == WALKING &&
            is_behind_one_who_has_arrived(search->sim, columns, i))
            compare_and_swap(&columns->status[i], columns->status[i],
                             columns->status[i] | (uint32_t)JOINS_THE_ARRIVED << STALLED_SHIFT);
}

void drove_find_late_arrivals(drove_sim *sim) {
    People *people = sim->people;
    drove_flock_parallel_for(people->flock, people->count, 0, mark_late_arrivals,
                             &(Search){sim, drove_people_columns(people)});
}
