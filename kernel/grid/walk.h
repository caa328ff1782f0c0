/* The walk: takes each block of agents over its candidates, for one pair rule. The rule's header
 * comes before this one, and defines:
 *
 *   Observer   what a block keeps in registers while it meets its candidates
 *   Sums       a struct of Floats, Ints and Vectors, which starts as all zero
 *   Observer observer_of(const Block *)
 *   void add_candidate(Sums *, const Observer *, const Block *, size_t place, int variant)
 *   void store_result(const Sums *, const Observer *, const Block *)
 *
 * observer_of may be called more than once for a block.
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

#include "grid/passes.h"

/* A block that is sampled, or whose window does not fit the lists. It is kept apart so that the
 * usual block has the registers to itself. */
NEVER_INLINE void walk_crowded_block(Walker *walker, Block block, Window *before, Window rounded) {
    const uint64_t *cells = block.job->storage->cell;
    Sums sums;
    if (any_sampled(block.job, block.first)) {
        window_advance(before, cells, cells[block.first], cells[block.first]);
        sums = passes_under_budget(walker, block, before);
    } else {
        sums = exact_pass(walker, block, rounded);
    }
    Observer observer = observer_of(&block);
    store_result(&sums, &observer, &block);
}

/* The row above is the first to touch each agent. */
static inline void prefetch_candidates(const Storage *storage, size_t from) {
    UNROLLED
    for (uint32_t column = COLUMN_X; column <= COLUMN_VY; column++)
        prefetch_ahead((const float *)storage->front.all[column] + from, sizeof(Floats));
    prefetch_ahead(storage->cell + from, LANES * sizeof *storage->cell);
}

static uint64_t walk(const WalkJob *job, Range places) {
    const Storage *storage = job->storage;
    const uint64_t *cells = storage->cell;
    ASSERT(places.begin % MAX_LANES == 0 && places.begin < places.end &&
           places.end <= storage->count);
    Window exact = window_at(cells, storage->count, cells[places.begin]);
    Window rounded = rounded_out(exact);
    Walker walker;
    walker.box = cull_box_for(job);
    walker.candidates = 0;
    walker.sample.shift = 0;
    for (uint32_t first = places.begin; first < places.end; first += LANES) {
        Block block = {job, &storage->front, first};
        fit_box(&walker.box, &block);
        advance_by_vectors(&rounded, cells, cells[first],
                           cells[min_u32(first + LANES, places.end) - 1]);
        prefetch_candidates(storage, rounded.row[WINDOW_ROWS - 1].end);
        Range spans[] = {window_span(&rounded, 0), window_span(&rounded, 1),
                         window_span(&rounded, 2)};
        if (UNLIKELY(any_sampled(job, first) ||
                     total_length(spans, WINDOW_ROWS) > CULLED_AT_ONCE)) {
            walk_crowded_block(&walker, block, &exact, rounded);
            continue;
        }
        Observer observer = observer_of(&block);
        Sums sums;
        clear_sums(&sums);
        cull_and_add(&sums, &walker, &observer, &block, spans);
        end_pass(&sums, &observer, &block, ((Pass){0, spans[OWN_ROW]}));
        store_result(&sums, &observer, &block);
    }
    return walker.candidates * LANES;
}

#endif
