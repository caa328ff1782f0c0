/* Helpers for a block: LANES consecutive agents, one in each lane. */
#ifndef DROVE_BLOCK_H
#define DROVE_BLOCK_H

#include "base/assertions.h"
#include "base/compiler.h"
#include "grid/images.h"
#include "grid/pair_rule.h"
#include "grid/window.h"
#include "rules/limits.h"
#include "simd/vectors.h"

typedef struct Block {
    const WalkJob *job;
    const Columns *agents;
    uint32_t first;     /* the place of lane 0; lanes past the last agent hold anything */
    const Image *image; /* NULL but while the block looks across a seam */
} Block;

/* One pass of a block over its candidates. Under a budget there may be several. */
typedef struct Pass {
    uint32_t sample_shift;  /* one candidate in 2^sample_shift was added */
    uint32_t missed_itself; /* a bit for each agent that was not in its own sample */
    Range own_row;          /* the candidates in the block's own rows of the grid */
} Pass;

/* For a loop that reads or writes many arrays in order, which the hardware is slow to follow. */
ALWAYS_INLINE void prefetch_ahead(const void *at, size_t bytes) {
    enum { BYTES_AHEAD = 512 };
    if (bytes < CACHE_LINE / 2) return; /* so narrow a loop is slow enough to follow */
    UNROLLED
    for (size_t line = 0; line < bytes; line += CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end of the array */
        PREFETCH_NEAR((const void *)((uintptr_t)at + BYTES_AHEAD + line));
}

static inline Vectors as_observer(Vectors position, const Image *image) {
    return image ? difference(position, splat_parts(image->observer_down)) : position;
}

static inline Vectors as_candidate(Vectors position, const Image *image) {
    return image ? difference(position, splat_parts(image->candidate_down)) : position;
}

/* Where the block's agents look from. */
static inline Vectors positions_of(const Block *block) {
    const float out_of_range = 4 * (float)DROVE_MAX_COORDINATE;
    Vectors at = as_observer(load_from(positions_in(block->agents), block->first), block->image);
    if (block->image)
        at.x = v_select(m_from_bits(block->image->blind), v_splat(out_of_range), at.x);
    return at;
}

/* From the candidate at place `j` to each of those positions. This way round, the candidate comes
 * straight from memory. */
static inline Vectors offset_from(const Block *block, size_t j, Vectors to) {
    return difference(to, as_candidate(splat_from(positions_in(block->agents), j), block->image));
}

/* The lane, if any, whose agent is the candidate itself. Across a seam it is far off like any
 * other.
 */
static inline Mask is_itself(const Block *block, size_t j) {
    if (block->image) return m_first(0);
    return i_equal(i_add(lane_numbers(), i_splat(block->first)), i_splat((uint32_t)j));
}

/* Puts parameters `first` to `last` of each lane's profile in `param`. A short table is shuffled.
 * Otherwise, a block seldom has more than a few distinct profiles, so blending them in turn beats a
 * gather. `profile` is NULL for all 0. */
ALWAYS_INLINE void load_params(Floats param[PARAM_COUNT], uint32_t first, uint32_t last,
                               const ProfileTable *table, const uint32_t *profile) {
    for (uint32_t r = first; r <= last; r++) param[r] = v_splat(table->params[0].value[r]);
    if (!profile) return;
    Ints own = i_load(profile);
    if (LANES > 1 && table->count <= 2 * LANES) {
        own = i_min_signed(i_and(own, i_splat(INT32_MAX)), i_splat(table->count - 1));
        for (uint32_t r = first; r <= last; r++)
            param[r] = i_as_floats(i_load_permuted(table->by_param[r], own));
        return;
    }
    uint32_t waiting = lanes_in_use(0, LANES) & ~m_bits(i_equal(own, i_splat(0)));
    while (waiting) {
        uint32_t index = profile[lowest_set_bit(waiting)];
        const ProfileParams *params = &table->params[min_u32(index, table->count - 1)];
        Mask same = i_equal(own, i_splat(index));
        for (uint32_t r = first; r <= last; r++)
            param[r] = v_select(same, v_splat(params->value[r]), param[r]);
        waiting &= ~m_bits(same);
    }
}

static inline const uint32_t *profiles_from(const Columns *columns, uint32_t first) {
    return columns->profile ? columns->profile + first : NULL;
}

static inline Mask is_ghost(const Columns *agents, uint32_t first) {
    return i_equal(i_load(agents->ghost + first), i_splat(1));
}

/* Only for a flock in which some do. */
static inline Mask has_wanted(const Columns *agents, uint32_t first) {
    if (!agents->has_wanted) return m_first(LANES);
    return wants_velocity(i_load(agents->has_wanted + first), load_from(wanted_in(agents), first));
}

/* A bit for each agent of the block that needs a result: all but the ghosts. */
static inline uint32_t stepped_lanes(const Block *block) {
    uint32_t lanes = lanes_in_use(block->first, block->job->storage->count);
    return block->agents->ghost ? lanes & ~m_bits(is_ghost(block->agents, block->first)) : lanes;
}

/* A bit for each agent of the block that sees beyond the grid's reach. */
static inline uint32_t far_sighted_lanes(const Block *block, Floats sight_squared) {
    float reach = block->job->grid->reach;
    return m_bits(v_less(v_splat(reach * reach), sight_squared)) &
           lanes_in_use(block->first, block->job->storage->count);
}

/* The images that any agent of the block has, and in `by_lane` each one's own. */
static inline ImageSet images_in(const Block *block, uint32_t lanes, ImageSet by_lane[LANES]) {
    const uint64_t *cells = block->job->storage->cell + block->first;
    ImageSet all = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        by_lane[lane] =
            lanes >> lane & 1 ? images_of(block->job->grid, DIMENSIONS, cells[lane]) : 0;
        all |= by_lane[lane];
    }
    return all;
}

static inline uint32_t lanes_with_image(const ImageSet by_lane[LANES], uint32_t number) {
    return m_bits(i_less(i_splat(0), i_and(i_load(by_lane), i_splat(1u << number))));
}

/* The candidates of these lanes, from the block's image. */
static inline Window image_window(const Block *block, uint32_t lanes) {
    const uint64_t *cells = block->job->storage->cell + block->first;
    uint64_t offset = cell_offset(block->image->lines);
    return window_over(block->job->storage, cells[lowest_set_bit(lanes)] + offset,
                       cells[bit_width(lanes) - 1] + offset);
}

/* For each lane that is set, a unit vector drawn from the agent's id; else 0. */
static inline Vectors directions_from_ids(const Columns *agents, uint32_t first, uint32_t lanes) {
    float parts[AXES][LANES] = {{0}};
    VectorColumns directions = {parts[AXIS_X], parts[AXIS_Y], parts[AXIS_Z]};
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        set_point(directions, lane, random_direction_in(DIMENSIONS, ids_in(agents)[first + lane]));
    }
    return load_from(directions, 0);
}

#endif
