/* Runs a block of agents over its candidates. */
#ifndef DROVE_LANES_NEIGHBOURS_H
#define DROVE_LANES_NEIGHBOURS_H

#include "grid/thinning.h"
#include "grid/window.h"
#include "lanes/pairs.h"

typedef struct Sums {
    Sighted sighted;
    Pushed pushed;
} Sums;

static inline Sighted nothing_sighted(void) {
    return (Sighted){i_splat(0), zero_vectors(), zero_vectors()};
}

/* Worth a branch only with one lane: in a vector, somebody is nearly always in reach. */
static inline bool is_out_of_reach(Floats squared, const Floats *rule) {
    return !m_any(v_less(squared, v_max(rule[RULE_SIGHT_SQUARED], rule[RULE_SPACE_SQUARED])));
}

/* The inner loop. Returns the sum of the pushes, which costs nothing where it is not used. */
ALWAYS_INLINE Floats sum_span(Sums *sums, const Eyes *eyes, const Floats *rule,
                              const Columns *agents, Range span, bool grouped) {
    Floats crush = v_splat(0);
    for (size_t j = span.begin; j < span.end; j++) {
        Vectors offset = offset_to(eyes->position, agents->x[j], agents->y[j]);
        Floats squared = dot(offset, offset);
        if (LANES == 1 && is_out_of_reach(squared, rule)) continue;
        Floats push = push_at(squared, rule[RULE_EDGE_PUSH]);
        look_at(&sums->sighted, eyes, agents, j, offset, grouped);
        sums->pushed.sum = add_scaled(sums->pushed.sum, offset, push);
        crush = v_add(crush, push);
    }
    return crush;
}

NEVER_INLINE Ints count_stacked(Vectors position, const Columns *agents, Range span) {
    Ints stacked = i_splat(0);
    for (size_t j = span.begin; j < span.end; j++) {
        Vectors offset = offset_to(position, agents->x[j], agents->y[j]);
        stacked = count_if_stacked(dot(offset, offset), stacked);
    }
    return stacked;
}

ALWAYS_INLINE Sums sum_window(const Eyes *eyes, const Floats *rule, const Columns *agents,
                              const Window *window, bool grouped) {
    Sums sums = {nothing_sighted(), {zero_vectors(), i_splat(0)}};
    Range own = window_span(window, OWN_ROW);
    sum_span(&sums, eyes, rule, agents, window_span(window, OWN_ROW - 1), grouped);
    Floats crush = sum_span(&sums, eyes, rule, agents, own, grouped);
    sum_span(&sums, eyes, rule, agents, window_span(window, OWN_ROW + 1), grouped);
    /* An agent pushes itself with the greatest push there is, so another on the same point would
     * double the crush. Only then is it worth a look. */
    Floats alone = push_at(v_splat(0), rule[RULE_EDGE_PUSH]);
    if (m_any(v_less(v_mul(alone, v_splat(1.99f)), crush)))
        sums.pushed.stacked = count_stacked(eyes->position, agents, own);
    return sums;
}

ALWAYS_INLINE Sums sum_exactly(const Eyes *eyes, const Floats *rule, const Columns *agents,
                               const Window *window) {
    return agents->group ? sum_window(eyes, rule, agents, window, true)
                         : sum_window(eyes, rule, agents, window, false);
}

/* Adds to `*candidates` the number sampled. */
static inline Sighted sight_sample(const Eyes *eyes, const Columns *agents, const Window *window,
                                   uint32_t thinning, uint32_t *candidates) {
    Sighted sighted = nothing_sighted();
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range runs = sampled_runs(window_span(window, row), thinning);
        for (uint32_t run = runs.begin; run < runs.end; run++) {
            uint32_t j = sampled_place(run, thinning);
            Vectors offset = offset_to(eyes->position, agents->x[j], agents->y[j]);
            look_at(&sighted, eyes, agents, j, offset, agents->group != NULL);
        }
        *candidates += runs.end - runs.begin;
    }
    return sighted;
}

/* The sums expect each agent to have met itself, which in a sample it seldom has. */
static inline void add_missing_selves(Sighted *sighted, const Eyes *eyes, uint32_t first,
                                      uint32_t thinning) {
    uint32_t sampled[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        sampled[lane] = sampled_place((first + lane) >> thinning, thinning) == first + lane;
    Mask missing = i_equal(i_load(sampled), i_splat(0));
    sighted->count = i_count_if(missing, sighted->count);
    sighted->velocity.x = v_add_if(missing, sighted->velocity.x, eyes->velocity.x);
    sighted->velocity.y = v_add_if(missing, sighted->velocity.y, eyes->velocity.y);
}

static inline Sums select_sums(Mask m, const Sums *yes, const Sums *no) {
    return (Sums){{i_select(m, yes->sighted.count, no->sighted.count),
                   select_vectors(m, yes->sighted.offset, no->sighted.offset),
                   select_vectors(m, yes->sighted.velocity, no->sighted.velocity)},
                  {select_vectors(m, yes->pushed.sum, no->pushed.sum),
                   i_select(m, yes->pushed.stacked, no->pushed.stacked)}};
}

/* A block under a budget: one pass for each degree of thinning among its agents, over the
 * candidates of those agents alone. `before` is a window that has not yet reached the block. */
NEVER_INLINE Sums sum_under_budget(const Eyes *eyes, const Floats *rule, const Storage *storage,
                                   const Crowding *crowding, uint32_t first, const Window *before,
                                   uint32_t *candidates) {
    Sums sums = {nothing_sighted(), {zero_vectors(), i_splat(0)}};
    for (uint32_t waiting = lanes_in_use(first, storage->count); waiting;) {
        uint32_t lowest = first + lowest_set_bit(waiting), thinning = crowding->thinning[lowest];
        Mask same = i_equal(i_load(crowding->thinning + first), i_splat(thinning));
        uint32_t highest = first + bit_width(waiting & m_bits(same)) - 1;
        Window window = *before;
        window_advance(&window, storage->cell, storage->cell[lowest], storage->cell[highest]);
        Sums pass;
        if (thinning == 0) {
            pass = sum_exactly(eyes, rule, &storage->front, &window);
            *candidates += window_size(&window);
        } else {
            pass.sighted = sight_sample(eyes, &storage->front, &window, thinning, candidates);
            add_missing_selves(&pass.sighted, eyes, first, thinning);
            pass.pushed.sum = load_vectors(crowding->push_x, crowding->push_y, first);
            pass.pushed.stacked = i_load(crowding->stacked + first);
        }
        sums = select_sums(same, &pass, &sums);
        waiting &= ~m_bits(same);
    }
    return sums;
}

#endif
