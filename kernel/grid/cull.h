/* Culls a block's window by distance from the bounding box of its agents, into a list of the
 * candidates within range and a shorter one of those within the near range. */
#ifndef DROVE_CULL_H
#define DROVE_CULL_H

#include "grid/block.h"
#include "grid/window.h"

typedef struct CullBox {
    float bounds[4]; /* as v_store_bounds writes them */
    float range_squared, near_range_squared;
} CullBox;

static inline CullBox cull_box_for(const WalkJob *job) {
    /* A rule's own test rounds differently, and must never accept what was culled. */
    const float rounding_margin = 1.00001f;
    return (CullBox){.range_squared = job->range * job->range * rounding_margin,
                     .near_range_squared =
                         (job->near_range * job->near_range + SOFTENING) * rounding_margin -
                         SOFTENING};
}

static inline void fit_box(CullBox *box, const Block *block) {
    const Columns *agents = block->agents;
    uint32_t first = block->first;
    uint32_t left = block->job->storage->count - first;
    Vectors at = load_vectors(agents->x, agents->y, first);
    /* Lanes past the last agent count as the first. */
    if (UNLIKELY(left < LANES))
        at = select_vectors(m_first(left), at,
                            (Vectors){v_splat(agents->x[first]), v_splat(agents->y[first])});
    v_store_bounds(box->bounds, at.x, at.y);
}

enum { CULLED_AT_ONCE = 1024 };

/* Places, in storage order. */
typedef struct CandidateLists {
    uint32_t vectors[CULLED_AT_ONCE / LANES + LANES]; /* the first place of each that is tested */
    uint32_t in_range[CULLED_AT_ONCE + LANES], near[CULLED_AT_ONCE + LANES];
} CandidateLists;

typedef struct ListEnds {
    uint32_t *in_range, *near;
} ListEnds;

/* Extra candidates do no harm, so a window is rounded out to whole vectors, and found by them. */
static inline Window rounded_out(Window window) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        window.row[row] = (Range){window.row[row].begin / LANES * LANES,
                                  divide_up(window.row[row].end, LANES) * LANES};
    return window;
}

/* The first vector from `from` on whose key at `lane` is at least `wanted`. */
static inline uint32_t seek_vector(const uint64_t *cells, uint32_t from, uint32_t lane,
                                   uint64_t wanted) {
    const uint64_t *keys = cells + lane;
    size_t at = from;
    while (UNLIKELY(keys[at + 2 * LANES] < wanted)) at += 3 * LANES;
    return (uint32_t)(at + LANES * ((size_t)(keys[at] < wanted) + (keys[at + LANES] < wanted)));
}

ALWAYS_INLINE void advance_by_vectors(Window *window, const uint64_t *cells, uint64_t first,
                                      uint64_t last) {
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range *span = &window->row[row];
        span->begin = seek_vector(cells, span->begin, LANES - 1, window_left(first, row));
        span->end = seek_vector(cells, span->end, 0, window_right(last, row));
    }
}

/* Writes the first place of each vector in a rounded span, and returns the end. */
static inline uint32_t *list_vectors(uint32_t *to, Range span) {
    Ints places = i_add(i_splat(span.begin), i_mul(lane_numbers(), i_splat(LANES)));
    uint32_t *end = to + length_of(span) / LANES;
    i_store(to, places);
    while (UNLIKELY((to += LANES) < end)) {
        places = i_add(places, i_splat(LANES * LANES));
        i_store(to, places);
    }
    return end;
}

/* With one lane the box is a point, and the spans are short enough to take in turn. Squares
 * order as their bits do, and whole numbers are the quicker to compare. */
ALWAYS_INLINE ListEnds cull_by_point(CandidateLists *lists, const CullBox *box, const Block *block,
                                     const Range spans[WINDOW_ROWS]) {
    const float *x = block->agents->x;
    const float *y = block->agents->y;
    const float own_x = x[block->first];
    const float own_y = y[block->first];
    const uint32_t range_squared = bits_of_float(box->range_squared);
    const uint32_t near_range_squared = bits_of_float(box->near_range_squared);
    size_t in_range = 0;
    size_t near = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        for (size_t j = spans[row].begin, end = spans[row].end; j < end; j++) {
            float dx = x[j] - own_x;
            float dy = y[j] - own_y;
            uint32_t squared = bits_of_float(dx * dx + dy * dy);
            lists->in_range[in_range] = (uint32_t)j;
            lists->near[near] = (uint32_t)j;
            in_range += squared < range_squared;
            near += squared < near_range_squared;
        }
    }
    return (ListEnds){lists->in_range + in_range, lists->near + near};
}

/* Culls rounded spans of up to CULLED_AT_ONCE places in all. They are taken in one loop, whose end
 * alone is hard to predict. */
ALWAYS_INLINE ListEnds cull_by_aabb(CandidateLists *lists, const CullBox *box, const Block *block,
                                    const Range spans[WINDOW_ROWS]) {
    if (LANES == 1) return cull_by_point(lists, box, block, spans);
    uint32_t *last = lists->vectors;
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) last = list_vectors(last, spans[row]);
    const float *x = block->agents->x;
    const float *y = block->agents->y;
    Vectors low = {v_splat(box->bounds[0]), v_splat(box->bounds[1])};
    Vectors high = {v_splat(box->bounds[2]), v_splat(box->bounds[3])};
    Floats range_squared = v_splat(box->range_squared);
    Floats near_range_squared = v_splat(box->near_range_squared);
    uint32_t count = block->job->storage->count;
    ListEnds ends = {lists->in_range, lists->near};
    for (const uint32_t *vector = lists->vectors; vector < last; vector++) {
        uint32_t j = *vector;
        ASSERT(j % LANES == 0 && j < count);
        Vectors at = load_vectors(x, y, j);
        Vectors nearest = {v_min(v_max(at.x, low.x), high.x), v_min(v_max(at.y, low.y), high.y)};
        Vectors outside = difference(at, nearest);
        Floats squared = rough_dot(outside, outside);
        ends.in_range = i_list_lanes(ends.in_range, v_less(squared, range_squared), j);
        ends.near = i_list_lanes(ends.near, v_less(squared, near_range_squared), j);
    }
    if (UNLIKELY(spans[WINDOW_ROWS - 1].end > count)) {
        while (ends.in_range > lists->in_range && ends.in_range[-1] >= count) ends.in_range--;
        while (ends.near > lists->near && ends.near[-1] >= count) ends.near--;
    }
    return ends;
}

#endif
