/* A pass takes one block over its candidates: all of them, or a sample. This is a part of walk.h,
 * which says what the pair rule has defined before it. */
#ifndef DROVE_PASSES_H
#define DROVE_PASSES_H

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

/* Sums that live in memory are cleared a vector at a time: a compiler's own way is far slower. */
ALWAYS_INLINE void clear_sums(Sums *sums) {
    if (HAS_32_REGISTERS) {
        *sums = no_sums;
        return;
    }
    UNROLLED
    for (size_t at = 0; at < sizeof *sums; at += sizeof(Ints))
        i_store((char *)sums + at, i_splat(0));
}

enum { SAMPLED_AT_ONCE = 256 };

/* The last sample that was listed. In a pile, many blocks in a row have the same. */
typedef struct Sample {
    Range runs[WINDOW_ROWS];
    uint32_t shift; /* 0 if there is none */
    uint32_t places[WINDOW_ROWS][SAMPLED_AT_ONCE];
} Sample;

/* What a walk keeps from block to block. */
typedef struct Walker {
    CullBox box;
    uint64_t candidates; /* that were in range of a block */
    CandidateLists lists;
    Sample sample;
} Walker;

/* The inner loop. */
ALWAYS_INLINE void add_listed(Sums *sums, const Observer *observer, const Block *block,
                              const uint32_t *place, const uint32_t *end, int variant) {
    for (; place < end; place++) add_candidate(sums, observer, block, *place, variant);
}

ALWAYS_INLINE void add_list_inline(Sums *sums, const Observer *observer, const Block *block,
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

/* Where registers are few, the inner loop needs them all. Compiled in the midst of the walk, it
 * gets a sum in memory, which slows a step by a third. */
NEVER_INLINE void add_list_apart(Sums *restrict sums, const Observer *restrict observer,
                                 const Block *block, const uint32_t *list, const uint32_t *end) {
    add_list_inline(sums, observer, block, list, end);
}

ALWAYS_INLINE void add_list(Sums *sums, const Observer *observer, const Block *block,
                            const uint32_t *list, const uint32_t *end) {
    if (HAS_32_REGISTERS)
        add_list_inline(sums, observer, block, list, end);
    else
        add_list_apart(sums, observer, block, list, end);
}

/* Takes rounded spans that fit the lists. */
ALWAYS_INLINE void cull_and_add(Sums *sums, Walker *walker, const Observer *observer,
                                const Block *block, const Range spans[WINDOW_ROWS]) {
    CandidateLists *lists = &walker->lists;
    ListEnds ends = cull_by_aabb(lists, &walker->box, block, spans);
    walker->candidates += (uint64_t)(ends.in_range - lists->in_range);
    for (const uint32_t *place = lists->near; place < ends.near; place++)
        add_near_candidate(sums, observer, block, *place);
    add_list(sums, observer, block, lists->in_range, ends.in_range);
}

/* Takes a rounded window of any size, a piece at a time. */
NEVER_INLINE Sums exact_pass(Walker *walker, Block block, Window window) {
    Observer observer = observer_of(&block);
    Sums sums;
    clear_sums(&sums);
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range span = window_span(&window, row);
        for (; span.begin < span.end; span.begin += CULLED_AT_ONCE) {
            Range piece = {span.begin, min_u32(span.begin + CULLED_AT_ONCE, span.end)};
            cull_and_add(&sums, walker, &observer, &block,
                         (Range[WINDOW_ROWS]){[WINDOW_ROWS - 1] = piece});
        }
    }
    end_pass(&sums, &observer, &block, ((Pass){0, window_span(&window, OWN_ROW)}));
    return sums;
}

/* The places that count in these runs of one row. */
static inline const uint32_t *list_sample(Sample *sample, uint32_t row, Range runs,
                                          uint32_t shift) {
    uint32_t *places = sample->places[row];
    if (sample->shift != shift) memset(sample->runs, 0, sizeof sample->runs);
    if (runs.begin == sample->runs[row].begin && runs.end == sample->runs[row].end) return places;
    for (uint32_t n = 0; n < length_of(runs); n++) places[n] = sampled_place(runs.begin + n, shift);
    sample->runs[row] = runs;
    sample->shift = shift;
    return places;
}

NEVER_INLINE Sums sampled_pass(Walker *walker, Block block, const Window *window,
                               uint32_t sample_shift) {
    Observer observer = observer_of(&block);
    Sums sums;
    clear_sums(&sums);
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range runs = sampled_runs(window_span(window, row), sample_shift);
        for (uint32_t run = runs.begin; run < runs.end; run += SAMPLED_AT_ONCE) {
            Range piece = {run, min_u32(run + SAMPLED_AT_ONCE, runs.end)};
            const uint32_t *places = list_sample(&walker->sample, row, piece, sample_shift);
            add_list(&sums, &observer, &block, places, places + length_of(piece));
        }
        walker->candidates += length_of(runs);
    }
    end_pass(&sums, &observer, &block, ((Pass){sample_shift, window_span(window, OWN_ROW)}));
    return sums;
}

static inline void keep_lanes(Sums *sums, Mask lanes, const Sums *from) {
    for (size_t at = 0; at < sizeof *sums; at += sizeof(Ints))
        i_store((char *)sums + at,
                i_select(lanes, i_load((const char *)from + at), i_load((char *)sums + at)));
}

/* One pass for each sample shift among the block's agents, over the candidates of those agents
 * alone. `before` is a window that has not yet reached the block. */
static inline Sums passes_under_budget(Walker *walker, Block block, const Window *before) {
    const Storage *storage = block.job->storage;
    const uint32_t *shifts = block.job->sample_shifts;
    uint32_t first = block.first;
    Sums sums;
    clear_sums(&sums);
    for (uint32_t waiting = lanes_in_use(first, storage->count); waiting;) {
        uint32_t lowest = first + lowest_set_bit(waiting);
        Mask same = i_equal(i_load(shifts + first), i_splat(shifts[lowest]));
        uint32_t highest = first + bit_width(waiting & m_bits(same)) - 1;
        Window window = *before;
        window_advance(&window, storage->cell, storage->cell[lowest], storage->cell[highest]);
        Sums pass = shifts[lowest] ? sampled_pass(walker, block, &window, shifts[lowest])
                                   : exact_pass(walker, block, rounded_out(window));
        keep_lanes(&sums, same, &pass);
        waiting &= ~m_bits(same);
    }
    return sums;
}

static inline bool any_sampled(const WalkJob *job, uint32_t first) {
    return job->sample_shifts && m_bits(i_equal(i_load(job->sample_shifts + first), i_splat(0))) !=
                                     lanes_in_use(0, LANES);
}

#endif
