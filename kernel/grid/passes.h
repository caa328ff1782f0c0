/* A pass takes one block over its candidates: all of them, or a sample. This is a part of walk.h,
 * which says what the pair rule has defined before it. */
#ifndef DROVE_PASSES_H
#define DROVE_PASSES_H

#include "grid/cull.h"
#include "grid/host_images.h"
#include "grid/sampling.h"

#ifndef RULE_VARIANTS
#define RULE_VARIANTS 1
#define variant_for(job) 0
#endif
#ifndef RULE_HAS_NEAR_TERM
#define add_near_candidate(sums, observer, block, place) ((void)(sums), (void)(observer))
#endif
#ifndef RULE_SPARES_COLUMNS
#define spare_columns_of(job) 0
#endif
#ifndef RULE_ENDS_PASSES
#define end_pass(sums, observer, block, pass) ((void)(observer), (void)(pass))
#endif

#ifndef RULE_CHOOSES_LANES
/* Lane 0 is always in use. Saying so lets the compiler drop the test for an empty block. */
#define lanes_for(block) (lanes_in_use((block)->first, (block)->job->storage->count) | 1)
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

enum { SAMPLED_AT_ONCE = 768 };

/* The last sample that was listed whole. In a pile, many blocks in a row have the same. */
typedef struct Sample {
    Window window;
    uint32_t shift; /* 0 if there is none */
    uint32_t count, places[SAMPLED_AT_ONCE + LANES];
    Segments segments;
} Sample;

/* What a walk keeps from block to block. */
typedef struct Walker {
    CandidateLists lists;
    CullBox box;
    uint64_t candidates; /* that were in range of a block */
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
    add_list_inline(sums, observer, &(Block){block->job, block->agents, block->first, NULL}, list,
                    end);
}

#ifdef RULE_HAS_OWN_LISTS
NEVER_INLINE void add_own_lists_apart(Sums *restrict sums, const Observer *restrict observer,
                                      const OwnLists *restrict lists, int variant) {
    _Static_assert(RULE_VARIANTS <= 2, "each needs a call here");
    if (variant)
        add_own_lists(sums, observer, lists, 1);
    else
        add_own_lists(sums, observer, lists, 0);
}
#endif

NEVER_INLINE void add_list_across_seam(Sums *restrict sums, const Observer *restrict observer,
                                       const Block *block, const uint32_t *list,
                                       const uint32_t *end) {
    const Image image = *block->image;
    add_list_inline(sums, observer, &(Block){block->job, block->agents, block->first, &image}, list,
                    end);
}

ALWAYS_INLINE void add_list(Sums *sums, const Observer *observer, const Block *block,
                            const uint32_t *list, const uint32_t *end) {
    if (block->image)
        add_list_across_seam(sums, observer, block, list, end);
    else
        add_list_apart(sums, observer, block, list, end);
}

/* Takes rounded spans that fit the lists, and adds the near term. Returns the end of the list of
 * those in range. */
ALWAYS_INLINE const uint32_t *cull_and_add_near(Sums *sums, Walker *walker,
                                                const Observer *observer, const Block *block,
                                                const Range spans[WINDOW_ROWS]) {
    CandidateLists *lists = &walker->lists;
    ListEnds ends = cull_by_aabb(lists, &walker->box, block, spans);
    walker->candidates += (uint64_t)(ends.in_range - lists->in_range);
    for (const uint32_t *place = lists->near; place < ends.near; place++)
        add_near_candidate(sums, observer, block, *place);
    return ends.in_range;
}

/* Splits off as much from the start of `rest` as fits the lists. */
static inline Window take_piece(Window *rest) {
    Window piece;
    uint32_t room = CULLED_AT_ONCE;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range *span = &rest->row[row];
        uint32_t taken = min_u32(length_of(*span), room);
        piece.row[row] = (Range){span->begin, span->begin + taken};
        span->begin += taken;
        room -= taken;
    }
    return piece;
}

/* Takes a window of any size, a piece at a time. Other lanes than `lanes` may miss candidates. */
NEVER_INLINE void add_window(Sums *total, Walker *walker, Block block, const Window *window,
                             uint32_t lanes) {
    Observer observer = observer_of(&block);
    Window rounded = rounded_out(*window);
    Window rest = without_overlaps(&rounded);
    fit_box(&walker->box, &block, lanes);
    while (total_length(rest.row, WINDOW_ROWS)) {
        Window piece = take_piece(&rest);
        Sums sums = *total;
        const uint32_t *end = cull_and_add_near(&sums, walker, &observer, &block, piece.row);
        *total = sums;
        add_list(total, &observer, &block, walker->lists.in_range, end);
    }
}

static inline void add_listed_sample(Sums *sums, Walker *walker, const Observer *observer,
                                     const Block *block) {
    const Sample *sample = &walker->sample;
    add_list(sums, observer, block, sample->places, sample->places + sample->count);
    walker->candidates += sample->count;
}

/* A whole vector of them, so that the compiler needs no loop for a remainder. */
static inline void list_sampled_places(uint32_t *to, uint32_t first_run, uint32_t shift,
                                       uint32_t to_place) {
    for (size_t lane = 0; lane < LANES; lane++)
        to[lane] = sampled_number(first_run + (uint32_t)lane, shift) + to_place;
}

/* Lists the sample of a window. If the list fills up, it is added and started again. */
static inline void list_sample(Sums *sums, Walker *walker, const Observer *observer,
                               const Block *block, const Window *window, uint32_t shift) {
    Sample *sample = &walker->sample;
    sample->window = *window;
    sample->shift = shift;
    sample->count = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        for (Range span = window_span(window, row); span.begin < span.end;) {
            Range numbers = segment_numbers(&sample->segments, block->job->storage, span);
            for (Range runs = sampled_runs(numbers, shift); runs.begin < runs.end;) {
                if (sample->count == SAMPLED_AT_ONCE) {
                    add_listed_sample(sums, walker, observer, block);
                    sample->count = 0;
                    sample->shift = 0;
                }
                uint32_t taken = min_u32(length_of(runs), SAMPLED_AT_ONCE - sample->count);
                uint32_t *to = sample->places + sample->count;
                for (uint32_t n = 0; n < taken; n += LANES)
                    list_sampled_places(to + n, runs.begin + n, shift, span.begin - numbers.begin);
                sample->count += taken;
                runs.begin += taken;
            }
            span.begin += length_of(numbers);
        }
    }
}

NEVER_INLINE void add_sampled_window(Sums *sums, Walker *walker, Block block, const Window *window,
                                     uint32_t shift) {
    Observer observer = observer_of(&block);
    const Sample *last = &walker->sample;
    if (last->shift != shift || memcmp(&last->window, window, sizeof *window) != 0)
        list_sample(sums, walker, &observer, &block, window, shift);
    add_listed_sample(sums, walker, &observer, &block);
}

static inline void add_candidates(Sums *sums, Walker *walker, Block block, const Window *window,
                                  uint32_t lanes, uint32_t shift) {
    if (shift)
        add_sampled_window(sums, walker, block, window, shift);
    else
        add_window(sums, walker, block, window, lanes);
}

/* In the order of their numbers, so that an agent's sum is the same whoever shares its block. */
static inline void add_images(Sums *sums, Walker *walker, Block block, uint32_t lanes,
                              uint32_t shift) {
    ImageSet by_lane[LANES];
    for (ImageSet left = images_in(&block, lanes, by_lane); left; left &= left - 1) {
        Image image = image_at(block.job->grid, lowest_set_bit(left));
        Block across = {block.job, block.agents, block.first, &image};
        uint32_t looking = lanes_with_image(by_lane, lowest_set_bit(left));
        Window window = image_window(&across, looking);
        add_candidates(sums, walker, across, &window, looking, shift);
    }
}

NEVER_INLINE void add_host_images(Sums *sums, Walker *walker, Block block, uint32_t lanes) {
    for (HostImages images = {block, .lanes = lanes}; next_host_image(&images);)
        add_window(sums, walker, block_across(&images), &images.window, images.looking);
}

static inline uint32_t lanes_not_sampled(Sample *sample, const Block *block, uint32_t shift) {
    const Storage *storage = block->job->storage;
    uint32_t end = min_u32(block->first + LANES, storage->count);
    uint32_t lanes = lanes_in_use(block->first, end);
    for (uint32_t place = block->first; place < end;) {
        Range numbers = segment_numbers(&sample->segments, storage, (Range){place, end});
        Range runs = sampled_runs(numbers, shift);
        for (uint32_t run = runs.begin; run < runs.end; run++)
            lanes ^= 1u << (sampled_number(run, shift) - numbers.begin + place - block->first);
        place += length_of(numbers);
    }
    return lanes;
}

/* A whole pass for the agents in `lanes`, whose own window is given. */
NEVER_INLINE Sums take_pass(Walker *walker, Block block, const Window *window, uint32_t lanes,
                            uint32_t shift) {
    Sums sums;
    clear_sums(&sums);
    add_candidates(&sums, walker, block, window, lanes, shift);
    if (block.job->grid->wraps) add_images(&sums, walker, block, lanes, shift);
    if (length_of(block.job->storage->image_columns)) add_host_images(&sums, walker, block, lanes);
    uint32_t missed_itself = shift ? lanes_not_sampled(&walker->sample, &block, shift) : 0;
    Observer observer = observer_of(&block);
    end_pass(&sums, &observer, &block,
             ((Pass){shift, missed_itself, window_span(window, OWN_ROW)}));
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
    for (uint32_t waiting = stepped_lanes(&block); waiting;) {
        uint32_t lowest = first + lowest_set_bit(waiting);
        Mask same = i_equal(i_load(shifts + first), i_splat(shifts[lowest]));
        uint32_t lanes = waiting & m_bits(same);
        Window window = *before;
        window_advance(&window, storage->cell, storage->cell[lowest],
                       storage->cell[first + bit_width(lanes) - 1]);
        Sums pass = take_pass(walker, block, &window, lanes, shifts[lowest]);
        keep_lanes(&sums, same, &pass);
        waiting &= ~lanes;
    }
    return sums;
}

static inline bool any_sampled(const WalkJob *job, uint32_t first) {
    return job->sample_shifts && m_bits(i_equal(i_load(job->sample_shifts + first), i_splat(0))) !=
                                     lanes_in_use(0, LANES);
}

#endif
