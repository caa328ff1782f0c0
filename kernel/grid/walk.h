/* The walk: takes each block of agents over its candidates, for one pair rule. The rule's header
 * comes before this one, and defines:
 *
 *   Observer   what a block keeps in registers while it meets its candidates
 *   Sums       a struct of Floats, Ints and Vectors, which starts as all zero
 *   Observer observer_of(const Block *)
 *   void add_candidate(Sums *, const Observer *, const Block *, size_t place, int variant)
 *   void store_result(const Sums *, const Observer *, const Block *)
 *
 * observer_of may be called more than once for a block. It takes the agents' positions from
 * positions_of, and a candidate's offset comes from offset_from: those two look across seams. The
 * sums of a ghost may hold anything, so store_result must give it a result of its own.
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
 *       Called when a pass has added all its candidates.
 *   RULE_CHOOSES_LANES  uint32_t lanes_for(const Block *)
 *       A bit for each agent that needs its sums. Those of the others may hold anything.
 *   RULE_SPARES_COLUMNS  uint32_t spare_columns_of(const WalkJob *)
 *       How many on each side of a window surely hold no candidate in range.
 *   RULE_HAS_OWN_LISTS  see own_lists.h */
#ifndef DROVE_WALK_H
#define DROVE_WALK_H

#include "grid/passes.h"

/* A block that is sampled, near a seam or all ghosts, or whose window does not fit the lists. It is
 * kept apart so that the usual block has the registers to itself. */
NEVER_INLINE void walk_unusual_block(Walker *walker, Block block, Window *before, Window rounded) {
    const uint64_t *cells = block.job->storage->cell;
    uint32_t lanes = stepped_lanes(&block);
    Sums sums;
    if (!lanes) {
        clear_sums(&sums);
    } else if (any_sampled(block.job, block.first)) {
        window_advance(before, cells, cells[block.first], cells[block.first]);
        sums = passes_under_budget(walker, block, before);
    } else {
        sums = take_pass(walker, block, &rounded, lanes, 0);
    }
    Observer observer = observer_of(&block);
    store_result(&sums, &observer, &block);
}

NEVER_INLINE bool is_unusual(Block block, uint64_t first_cell, uint64_t last_cell) {
    return any_sampled(block.job, block.first) || !stepped_lanes(&block) ||
           has_host_images(&block) ||
           may_have_images(block.job->grid, DIMENSIONS, first_cell, last_cell);
}

/* The last row of the window is the first to touch each agent. */
static inline void prefetch_candidates(const Storage *storage, size_t from) {
    UNROLLED
    for (uint32_t axis = 0; axis < DIMENSIONS; axis++) {
        prefetch_ahead((const float *)storage->front.all[COLUMN_X + axis] + from, sizeof(Floats));
        prefetch_ahead((const float *)storage->front.all[COLUMN_VX + axis] + from, sizeof(Floats));
    }
    prefetch_ahead(storage->cell + from, LANES * sizeof *storage->cell);
}

/* So few are quicker to meet than to search for. */
NEVER_INLINE uint64_t walk_handful(const WalkJob *job, Range places) {
    static const uint32_t all[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint32_t count = job->storage->count;
    for (uint32_t first = places.begin; first < places.end; first += LANES) {
        const Block block = {job, &job->storage->front, first, NULL};
        const Observer observer = observer_of(&block);
        Sums sums;
        clear_sums(&sums);
        for (size_t j = 0; j < count; j++) add_near_candidate(&sums, &observer, &block, j);
        add_list_apart(&sums, &observer, &block, all, all + count);
        end_pass(&sums, &observer, &block, ((Pass){0, 0, {0, count}}));
        store_result(&sums, &observer, &block);
    }
    return (uint64_t)count * divide_up(length_of(places), LANES) * LANES;
}

static inline bool may_be_unusual(const WalkJob *job) {
    return job->sample_shifts || job->storage->front.ghost || job->grid->wraps ||
           length_of(job->storage->image_columns);
}

NEVER_INLINE uint64_t walk_windows(const WalkJob *job, Range places) {
    const Storage *storage = job->storage;
    const uint64_t *cells = storage->cell;
    const bool is_in_doubt = may_be_unusual(job);
    const uint32_t spare = spare_columns_of(job);
    Window exact = window_at(storage, places.begin);
    Window rounded = rounded_out(exact);
    Walker walker;
    walker.box = cull_box_for(job);
    walker.candidates = 0;
    walker.sample.shift = 0;
    if (job->sample_shifts) walker.sample.segments = (Segments){0};
#ifdef RULE_HAS_OWN_LISTS
    OwnLists own;
    begin_own_lists(&own);
    list_fields(&storage->front, own.columns);
#endif
    for (uint32_t first = places.begin; first < places.end; first += LANES) {
        Block block = {job, &storage->front, first, NULL};
        uint64_t last_cell = cells[min_u32(first + LANES, places.end) - 1];
        uint32_t lanes = lanes_for(&block);
        if (!lanes) {
            Observer observer = observer_of(&block);
            store_result(&no_sums, &observer, &block);
            continue;
        }
#ifndef RULE_HAS_OWN_LISTS
        fit_box(&walker.box, &block, lanes);
#endif
        advance_by_vectors(&rounded, cells, cells[first] + spare, last_cell - spare);
        prefetch_candidates(storage, rounded.row[WINDOW_ROWS - 1].end);
        Window spans = without_overlaps(&rounded);
        if (UNLIKELY((is_in_doubt && is_unusual(block, cells[first], last_cell)) ||
                     window_size(&rounded) > CULLED_AT_ONCE)) {
            walk_unusual_block(&walker, block, &exact, rounded);
            continue;
        }
        Observer observer = observer_of(&block);
        Sums sums;
#ifdef RULE_HAS_OWN_LISTS
        if (suits_own_lists(&rounded, storage->count)) {
            make_own_lists(&own, &block, &rounded, own_range_squared(&observer));
            add_own_lists_apart(&sums, &observer, &own, variant_for(job));
            walker.candidates += own.longest;
            store_result(&sums, &observer, &block);
            continue;
        }
        fit_box(&walker.box, &block, lanes);
#endif
        clear_sums(&sums);
        const uint32_t *end = cull_and_add_near(&sums, &walker, &observer, &block, spans.row);
        if (HAS_32_REGISTERS)
            add_list_inline(&sums, &observer, &block, walker.lists.in_range, end);
        else
            add_list_apart(&sums, &observer, &block, walker.lists.in_range, end);
        end_pass(&sums, &observer, &block, ((Pass){0, 0, spans.row[OWN_ROW]}));
        store_result(&sums, &observer, &block);
    }
    return walker.candidates * LANES;
}

static uint64_t walk(const WalkJob *job, Range places) {
    ASSERT(places.begin % MAX_LANES == 0 && places.begin < places.end &&
           places.end <= job->storage->count);
    const bool is_handful = LANES > 1 && job->storage->count <= MAX_LANES && !may_be_unusual(job);
    return is_handful ? walk_handful(job, places) : walk_windows(job, places);
}

#endif
