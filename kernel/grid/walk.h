/* The walk: takes each block of agents over its candidates, for one pair rule. The rule's header
 * comes before this one, and defines:
 *
 *   Observer   what a block keeps in registers while it meets its candidates
 *   Sums       a struct of Floats, Ints and Vectors, which starts as all zero
 *   Observer observer_of(const Block *)
 *   void add_candidate(Sums *, const Observer *, const Block *, size_t place, int variant)
 *   void store_result(const Sums *, const Observer *, const Block *)
 *
 * Candidates come in storage order. They include the agent itself, and others that are out of
 * range, and which of those come depends on the vector's width. So that every instruction set gives
 * the same bits, a candidate out of range must leave the sums exactly as they were.
 *
 * A rule may also define any of these macros, with the function beside it:
 *
 *   RULE_VARIANTS       int variant_for(const WalkJob *)
 *       The inner loop is compiled for each constant `variant` below this number, up to 4.
 *   RULE_HAS_NEAR_TERM  void add_near_candidate(Sums *, const Observer *, const Block *, size_t)
 *       For a costly term with a short range. It is not called in a pass that samples.
 *   RULE_ENDS_PASSES    void end_pass(Sums *, const Observer *, const Block *, Pass)
 *       Called when a pass has added all its candidates. */
#ifndef DROVE_WALK_H
#define DROVE_WALK_H

#include "grid/cull.h"
#include "grid/sampling.h"

#ifndef RULE_VARIANTS
#define RULE_VARIANTS 1
#define variant_for(job) 0
#endif
#ifndef RULE_HAS_NEAR_TERM
#define add_near_candidate(sums, observer, block, place) ((void)0)
#endif
#ifndef RULE_ENDS_PASSES
#define end_pass(sums, observer, block, pass) ((void)(pass))
#endif

static const Sums no_sums;

/* The inner loop. */
ALWAYS_INLINE void add_listed(Sums *sums, const Observer *observer, const Block *block,
                              const uint32_t *place, const uint32_t *end, int variant) {
    for (; place < end; place++) add_candidate(sums, observer, block, *place, variant);
}

ALWAYS_INLINE void add_list(Sums *sums, const Observer *observer, const Block *block,
                            const uint32_t *list, const uint32_t *end) {
    int variant = variant_for(block->job);
    if (RULE_VARIANTS == 1 || variant == 0)
        add_listed(sums, observer, block, list, end, 0);
    else if (RULE_VARIANTS == 2 || variant == 1)
        add_listed(sums, observer, block, list, end, 1);
    else if (RULE_VARIANTS == 3 || variant == 2)
        add_listed(sums, observer, block, list, end, 2);
    else
        add_listed(sums, observer, block, list, end, 3);
}

/* Takes a rounded window. Adds to `*candidates` the number that were in range of the block. */
ALWAYS_INLINE Sums exact_pass(const Observer *observer, const Block *block, const Window *window,
                              uint32_t *candidates) {
    Sums sums = no_sums;
    CandidateLists lists;
    for (uint32_t done = 0, size = window_size(window); done < size; done += CULLED_AT_ONCE) {
        ListEnds ends = cull_by_aabb(&lists, block, window, done);
        for (const uint32_t *place = lists.near; place < ends.near; place++)
            add_near_candidate(&sums, observer, block, *place);
        add_list(&sums, observer, block, lists.in_range, ends.in_range);
        *candidates += (uint32_t)(ends.in_range - lists.in_range);
    }
    Pass pass = {0, window_span(window, OWN_ROW)};
    end_pass(&sums, observer, block, pass);
    return sums;
}

static inline Sums sampled_pass(const Observer *observer, const Block *block, const Window *window,
                                uint32_t sample_shift, uint32_t *candidates) {
    Sums sums = no_sums;
    uint32_t places[CULLED_AT_ONCE];
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range runs = sampled_runs(window_span(window, row), sample_shift);
        for (uint32_t run = runs.begin; run < runs.end; run += CULLED_AT_ONCE) {
            uint32_t count = min_u32(runs.end - run, CULLED_AT_ONCE);
            for (uint32_t n = 0; n < count; n++) places[n] = sampled_place(run + n, sample_shift);
            add_list(&sums, observer, block, places, places + count);
        }
        *candidates += length_of(runs);
    }
    Pass pass = {sample_shift, window_span(window, OWN_ROW)};
    end_pass(&sums, observer, block, pass);
    return sums;
}

static inline void keep_lanes(Sums *sums, Mask lanes, const Sums *from) {
    for (size_t at = 0; at < sizeof *sums; at += sizeof(Ints))
        i_store((char *)sums + at,
                i_select(lanes, i_load((const char *)from + at), i_load((char *)sums + at)));
}

/* One pass for each sample shift among the block's agents, over the candidates of those agents
 * alone. `before` is a window that has not yet reached the block. */
NEVER_INLINE Sums passes_under_budget(Observer observer, Block block, const Window *before,
                                      uint32_t *candidates) {
    const Storage *storage = block.job->storage;
    const uint32_t *shifts = block.job->sample_shifts;
    uint32_t first = block.first;
    Sums sums = no_sums;
    for (uint32_t waiting = lanes_in_use(first, storage->count); waiting;) {
        uint32_t lowest = first + lowest_set_bit(waiting);
        Mask same = i_equal(i_load(shifts + first), i_splat(shifts[lowest]));
        uint32_t highest = first + bit_width(waiting & m_bits(same)) - 1;
        Window window = *before;
        window_advance(&window, storage->cell, storage->cell[lowest], storage->cell[highest]);
        Window rounded = rounded_out(window);
        Sums pass = shifts[lowest]
                        ? sampled_pass(&observer, &block, &window, shifts[lowest], candidates)
                        : exact_pass(&observer, &block, &rounded, candidates);
        keep_lanes(&sums, same, &pass);
        waiting &= ~m_bits(same);
    }
    return sums;
}

static inline bool any_sampled(const WalkJob *job, uint32_t first) {
    return job->sample_shifts && m_bits(i_equal(i_load(job->sample_shifts + first), i_splat(0))) !=
                                     lanes_in_use(0, LANES);
}

static uint64_t walk(const WalkJob *job, Range places) {
    const Storage *storage = job->storage;
    const uint64_t *cells = storage->cell;
    ASSERT(places.begin % MAX_LANES == 0 && places.begin < places.end &&
           places.end <= storage->count);
    Window exact = window_before(cells, storage->count, cells[places.begin]);
    Window rounded = rounded_out(exact);
    uint64_t pairs = 0;
    for (uint32_t first = places.begin; first < places.end; first += LANES) {
        Block block = {job, &storage->front, first};
        advance_by_vectors(&rounded, cells, cells[first],
                           cells[min_u32(first + LANES, places.end) - 1]);
        Observer observer = observer_of(&block);
        Sums sums;
        uint32_t candidates = 0;
        if (any_sampled(job, first)) {
            window_advance(&exact, cells, cells[first], cells[first]);
            uint32_t sampled = 0; /* so that `candidates` can stay in a register */
            sums = passes_under_budget(observer, block, &exact, &sampled);
            candidates = sampled;
        } else {
            sums = exact_pass(&observer, &block, &rounded, &candidates);
        }
        store_result(&sums, &observer, &block);
        pairs += (uint64_t)candidates * LANES;
    }
    return pairs;
}

#endif
