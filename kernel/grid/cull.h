/* Culls a block's window by distance from the bounding box of its agents, into a list of the
 * candidates within range and a shorter one of those within the near range. */
#ifndef DROVE_CULL_H
#define DROVE_CULL_H

#include "grid/block.h"
#include "grid/window.h"

typedef struct CullBox {
    Vectors low, high;
    Floats range_squared, near_range_squared;
} CullBox;

static inline CullBox cull_box_of(const Block *block) {
    /* A rule's own test rounds differently, and must never accept what was culled. */
    const float rounding_margin = 1.00001f;
    const WalkJob *job = block->job;
    const Columns *agents = block->agents;
    uint32_t first = block->first;
    Vectors at = load_vectors(agents->x, agents->y, first);
    /* Lanes past the last agent count as the first. */
    if (job->storage->count - first < LANES)
        at = select_vectors(m_first(job->storage->count - first), at,
                            (Vectors){v_splat(agents->x[first]), v_splat(agents->y[first])});
    return (CullBox){
        {v_min_of_lanes(at.x), v_min_of_lanes(at.y)},
        {negated(v_min_of_lanes(negated(at.x))), negated(v_min_of_lanes(negated(at.y)))},
        v_splat(job->range * job->range * rounding_margin),
        v_splat((job->near_range * job->near_range + SOFTENING) * rounding_margin - SOFTENING)};
}

enum { CULLED_AT_ONCE = 1024 };

/* Places, in storage order. */
typedef struct CandidateLists {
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
    while (keys[from + 2 * LANES] < wanted) from += 3 * LANES;
    return from + LANES * (uint32_t)((keys[from] < wanted) + (keys[from + LANES] < wanted));
}

static inline void advance_by_vectors(Window *window, const uint64_t *cells, uint64_t first,
                                      uint64_t last) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range *span = &window->row[row];
        span->begin = seek_vector(cells, span->begin, LANES - 1, window_left(first, row));
        span->end = seek_vector(cells, span->end, 0, window_right(last, row));
    }
}

/* Culls up to CULLED_AT_ONCE places of a rounded window, from the `done`-th on. The three rows are
 * taken in one loop, whose end alone is hard to predict. */
ALWAYS_INLINE ListEnds cull_by_aabb(CandidateLists *lists, const Block *block, const Window *window,
                                    uint32_t done) {
    const float *x = block->agents->x;
    const float *y = block->agents->y;
    CullBox box = cull_box_of(block);
    Range below = window_span(window, 0);
    Range own = window_span(window, OWN_ROW);
    Range above = window_span(window, 2);
    uint32_t to_own = length_of(below);
    uint32_t to_above = to_own + length_of(own);
    uint32_t first_gap = own.begin - below.end;
    uint32_t second_gap = above.begin - own.end;
    uint32_t end = min_u32(to_above + length_of(above), done + CULLED_AT_ONCE);
    ListEnds ends = {lists->in_range, lists->near};
    for (uint32_t n = done; n < end; n += LANES) {
        uint32_t j = below.begin + n + (first_gap & -(uint32_t)(n >= to_own)) +
                     (second_gap & -(uint32_t)(n >= to_above));
        ASSERT(j % LANES == 0 && j < block->job->storage->count);
        Vectors at = load_vectors(x, y, j);
        Vectors outside = {v_sub(at.x, v_min(v_max(at.x, box.low.x), box.high.x)),
                           v_sub(at.y, v_min(v_max(at.y, box.low.y), box.high.y))};
        Floats squared = rough_dot(outside, outside);
        ends.in_range = i_list_lanes(ends.in_range, v_less(squared, box.range_squared), j);
        ends.near = i_list_lanes(ends.near, v_less(squared, box.near_range_squared), j);
    }
    uint32_t count = block->job->storage->count;
    if (above.end <= count) return ends;
    while (ends.in_range > lists->in_range && ends.in_range[-1] >= count) ends.in_range--;
    while (ends.near > lists->near && ends.near[-1] >= count) ends.near--;
    return ends;
}

#endif
