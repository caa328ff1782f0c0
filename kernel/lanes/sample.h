/* A block under a budget. */
#ifndef DROVE_LANES_SAMPLE_H
#define DROVE_LANES_SAMPLE_H

#include "grid/thinning.h"
#include "lanes/neighbours.h"

/* Adds to `*candidates` the number sampled. */
static inline Sighted sight_sample(const Block *block, const Window *window, uint32_t thinning,
                                   uint32_t *candidates) {
    const Columns *agents = &block->flock->storage.front;
    Blinkers blinkers = agents->group ? NARROW_VIEWS_AND_GROUPS : NARROW_VIEWS;
    Sighted sighted = nothing_sighted();
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range runs = sampled_runs(window_span(window, row), thinning);
        for (uint32_t run = runs.begin; run < runs.end; run++) {
            uint32_t j = sampled_place(run, thinning);
            look_at(&sighted, &block->eyes, agents, j, blinkers);
        }
        *candidates += runs.end - runs.begin;
    }
    return sighted;
}

/* The sums expect each agent to have met itself, which in a sample it seldom has. */
static inline void add_missing_selves(Sighted *sighted, const Columns *agents, uint32_t first,
                                      uint32_t thinning) {
    uint32_t sampled[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        sampled[lane] = sampled_place((first + lane) >> thinning, thinning) == first + lane;
    Mask missing = i_equal(i_load(sampled), i_splat(0));
    sighted->count = v_add_if(missing, sighted->count, v_splat(1));
    sighted->velocity.x = v_add_if(missing, sighted->velocity.x, v_load(agents->vx + first));
    sighted->velocity.y = v_add_if(missing, sighted->velocity.y, v_load(agents->vy + first));
}

static inline Sums select_sums(Mask m, const Sums *yes, const Sums *no) {
    return (Sums){{v_select(m, yes->sighted.count, no->sighted.count),
                   select_vectors(m, yes->sighted.offset, no->sighted.offset),
                   select_vectors(m, yes->sighted.velocity, no->sighted.velocity)},
                  {select_vectors(m, yes->pushed.sum, no->pushed.sum),
                   i_select(m, yes->pushed.stacked, no->pushed.stacked)}};
}

/* One pass for each degree of thinning among its agents, over the
 * candidates of those agents alone. `before` is a window that has not yet reached the block. */
NEVER_INLINE Sums sum_under_budget(Block block, const Crowding *crowding, const Window *before,
                                   uint32_t *candidates) {
    const Storage *storage = &block.flock->storage;
    uint32_t first = block.first;
    Sums sums = {nothing_sighted(), {zero_vectors(), i_splat(0)}};
    for (uint32_t waiting = lanes_in_use(first, storage->count); waiting;) {
        uint32_t lowest = first + lowest_set_bit(waiting), thinning = crowding->thinning[lowest];
        Mask same = i_equal(i_load(crowding->thinning + first), i_splat(thinning));
        uint32_t highest = first + bit_width(waiting & m_bits(same)) - 1;
        Window window = *before;
        window_advance(&window, storage->cell, storage->cell[lowest], storage->cell[highest]);
        Sums pass;
        if (thinning == 0) {
            window = rounded_out(window);
            pass = sum_exactly(&block, &window, candidates);
        } else {
            pass.sighted = sight_sample(&block, &window, thinning, candidates);
            add_missing_selves(&pass.sighted, &storage->front, first, thinning);
            pass.pushed.sum = load_vectors(crowding->push_x, crowding->push_y, first);
            pass.pushed.stacked = i_load(crowding->stacked + first);
        }
        sums = select_sums(same, &pass, &sums);
        waiting &= ~m_bits(same);
    }
    return sums;
}

#endif
