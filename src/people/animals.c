/* To people, sheep and dogs are round posts that move. */
#include "people/people.h"

/* Among those that stand in the layer which is `shift` away. Returns the least distance so far. */
static float find_nearer_sheep(const drove_sim *sim, Vec at, float shift, float best,
                               Vec *nearest) {
    enum { MAX_SPANS = 8 };
    Vec there = shifted(at, shift);
    drove_span spans[MAX_SPANS];
    size_t count = drove_flock_spans(sim->flock, there.x - best, there.y - best, there.x + best,
                                     there.y + best, spans, MAX_SPANS);
    const VectorColumns sheep = sim->people->sheep;
    for (size_t s = 0; s < count && s < MAX_SPANS; s++) {
        for (uint32_t j = spans[s].begin; j < spans[s].end; j++) {
            Vec its = {sheep.x[j] - shift, sheep.y[j]};
            if (distance(its, at) >= best) continue;
            *nearest = its;
            best = distance(its, at);
        }
    }
    return best;
}

/* Of the animal that is nearest to `at`, if any is within `range`. */
static bool find_nearest_animal(const drove_sim *sim, Vec at, float range, Vec *nearest) {
    float best = range;
    for (uint32_t d = 0; d < sim->threat_count; d++) {
        if (distance(sim->threats[d].at, at) >= best) continue;
        *nearest = sim->threats[d].at;
        best = distance(*nearest, at);
    }
    best = find_nearer_sheep(sim, at, 0, best, nearest);
    Copies copies;
    for (uint32_t c = 0, count = copies_of(sim->ground, at, range, &copies); c < count; c++)
        best = find_nearer_sheep(sim, at, copies.shift[c], best, nearest);
    return best < range;
}

void drove_avoid_animals(const Person *person) {
    const float notice = 2;     /* m */
    const float comfort = 0.2f; /* m between the two bodies */
    const drove_arrays *a = &person->columns->kernel;
    uint32_t i = person->place;
    Vec at = person_at(person->columns, i);
    Vec wanted = {a->wanted_x[i], a->wanted_y[i]};
    Vec way = unit(wanted);
    Vec animal = {0, 0};
    person->columns->status[i] &= ~(uint32_t)NEAR_ANIMAL;
    if (!find_nearest_animal(person->sim, along(at, way, notice / 4), notice, &animal)) return;
    person->columns->status[i] |= NEAR_ANIMAL;
    Vec offset = minus(animal, at);
    float clear = a->radius[i] + DROVE_BODY_RADIUS + comfort;
    float aside = cross(way, offset);
    if (inner(way, offset) <= 0 || fabsf(aside) >= clear ||
        !drove_line_of_sight(barriers_of(person->sim), at, animal))
        return;
    wanted = times(unit(along(offset, left_of(way), aside < 0 ? clear : -clear)), norm(wanted));
    a->wanted_x[i] = wanted.x;
    a->wanted_y[i] = wanted.y;
}

Vec drove_clear_of_animals(const drove_sim *sim, float radius, Vec at) {
    Vec animal = {0, 0};
    float apart = radius + DROVE_BODY_RADIUS;
    if (!find_nearest_animal(sim, at, apart, &animal)) return at;
    return along(at, unit(minus(at, animal)), apart - distance(at, animal));
}
