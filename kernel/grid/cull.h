/* Culls a block's window by distance from the bounding box of its agents, into a list of the
 * candidates within range and a shorter one of those within the near range. */
#ifndef DROVE_CULL_H
#define DROVE_CULL_H

#include "grid/block.h"
#include "grid/window.h"

/* The least and the greatest of x and y, as v_store_bounds writes them, and then of z. */
typedef struct Bounds {
    float xy[4];
    IF_3D(float z[4];)
} Bounds;

/* A block that runs on into the next row has agents at both ends of the flock. In a volume, where
 * rows are short, that is common enough to be worth a box for each end. */
enum { MAX_BOXES = DIMENSIONS == 3 && LANES > 1 ? 2 : 1 };

typedef struct CullBox {
    Bounds bounds[MAX_BOXES];
    uint32_t boxes;
    float range_squared, near_range_squared;
} CullBox;

static inline CullBox cull_box_for(const WalkJob *job) {
    /* A rule's own test rounds differently, and must never accept what was culled. */
    const float rounding_margin = 1.00001f;
    return (CullBox){.range_squared = job->range * job->range * rounding_margin,
                     .near_range_squared = pushing_range_squared(job->near_range)};
}

static inline void store_bounds(Bounds *bounds, Vectors at) {
    v_store_bounds(bounds->xy, at.x, at.y);
    IF_3D(v_store_bounds(bounds->z, at.z, at.z));
}

/* The other lanes count as the first of these. */
NEVER_INLINE void bound_lanes(Bounds *bounds, Block block, uint32_t lanes) {
    Vectors first = splat_from(positions_in(block.agents), block.first + lowest_set_bit(lanes));
    store_bounds(bounds, select_vectors(m_from_bits(lanes), positions_of(&block),
                                        as_observer(first, block.image)));
}

/* Of `lanes`, those that are in a later row than the first. */
static inline uint32_t lanes_in_later_rows(const Block *block, uint32_t lanes) {
    const uint64_t *cells = block->job->storage->cell + block->first;
    Ints rows;
    Ints columns;
    i_load_halves(cells, &columns, &rows);
    return lanes & ~m_bits(i_equal(rows, i_splat(row_of(cells[lowest_set_bit(lanes)]))));
}

/* Round the agents in `lanes`, of which there is at least one. */
ALWAYS_INLINE void fit_box(CullBox *box, const Block *block, uint32_t lanes) {
    uint32_t later = MAX_BOXES > 1 ? lanes_in_later_rows(block, lanes) : 0;
    if (MAX_BOXES > 1) box->boxes = later ? 2 : 1;
    if (later) bound_lanes(&box->bounds[MAX_BOXES - 1], *block, later);
    if (UNLIKELY((lanes ^ later) != lanes_in_use(0, LANES)))
        bound_lanes(box->bounds, *block, lanes ^ later);
    else
        store_bounds(box->bounds, positions_of(block));
}

#ifdef RULE_HAS_NEAR_TERM
enum { HAS_NEAR_LIST = 1 };
#else
enum { HAS_NEAR_LIST = 0 };
#endif

enum { CULLED_AT_ONCE = 1024 };

/* Places, in storage order. A vector store across two pages is slow, and cost a sixth of a step
 * when a thread's stack happened to put a page's end near the start of a list. */
typedef struct CandidateLists {
    _Alignas(4096) uint32_t
        vectors[CULLED_AT_ONCE / LANES + LANES]; /* the first place of each that is tested */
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
    while (UNLIKELY(keys[at + (size_t)2 * LANES] < wanted)) at += (size_t)3 * LANES;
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
    const Vectors own = positions_of(block);
    const VectorColumns positions = positions_in(block->agents);
    const uint32_t range_squared = bits_of_float(box->range_squared);
    const uint32_t near_range_squared = bits_of_float(box->near_range_squared);
    size_t in_range = 0;
    size_t near = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        for (size_t j = spans[row].begin, end = spans[row].end; j < end; j++) {
            Vectors offset = difference(as_candidate(splat_from(positions, j), block->image), own);
            uint32_t squared = bits_of_float(lane_of(rough_dot(offset, offset), 0));
            lists->in_range[in_range] = (uint32_t)j;
            lists->near[near] = (uint32_t)j;
            in_range += squared < range_squared;
            near += squared < near_range_squared;
        }
    }
    return (ListEnds){lists->in_range + in_range, lists->near + near};
}

typedef struct Corners {
    Vectors low, high;
} Corners;

static inline Corners corners_of(const Bounds *bounds) {
    return (Corners){
        {v_splat(bounds->xy[0]), v_splat(bounds->xy[1]), IF_3D(v_splat(bounds->z[0]))},
        {v_splat(bounds->xy[2]), v_splat(bounds->xy[3]), IF_3D(v_splat(bounds->z[2]))}};
}

static inline Floats squared_distance_to(Corners box, Vectors at) {
    Vectors outside = difference(at, clamped_vectors(at, box.low, box.high));
    return rough_dot(outside, outside);
}

/* The listed vectors are taken in one loop, whose end alone is hard to predict. */
ALWAYS_INLINE ListEnds cull_vectors(CandidateLists *lists, const uint32_t *last, const CullBox *box,
                                    const Block *block, uint32_t boxes, bool lists_near) {
    const VectorColumns positions = positions_in(block->agents);
    Corners first = corners_of(&box->bounds[0]);
    Corners second = corners_of(&box->bounds[boxes - 1]);
    Floats range_squared = v_splat(box->range_squared);
    Floats near_range_squared = v_splat(box->near_range_squared);
    ListEnds ends = {lists->in_range, lists->near};
    for (const uint32_t *vector = lists->vectors; vector < last; vector++) {
        uint32_t j = *vector;
        ASSERT(j % LANES == 0 && j < block->job->storage->count);
        Vectors at = as_candidate(load_from(positions, j), block->image);
        Floats squared = squared_distance_to(first, at);
        if (boxes > 1) squared = v_min(squared, squared_distance_to(second, at));
        ends.in_range = i_list_lanes(ends.in_range, v_less(squared, range_squared), j);
        if (lists_near) ends.near = i_list_lanes(ends.near, v_less(squared, near_range_squared), j);
    }
    return ends;
}

/* Culls rounded spans of up to CULLED_AT_ONCE places in all. */
ALWAYS_INLINE ListEnds cull_by_aabb(CandidateLists *lists, const CullBox *box, const Block *block,
                                    const Range spans[WINDOW_ROWS]) {
    if (LANES == 1) return cull_by_point(lists, box, block, spans);
    uint32_t *last = lists->vectors;
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) last = list_vectors(last, spans[row]);
    uint32_t count = block->job->storage->count;
    ListEnds ends = MAX_BOXES > 1 && box->boxes > 1
                        ? cull_vectors(lists, last, box, block, MAX_BOXES, HAS_NEAR_LIST)
                        : cull_vectors(lists, last, box, block, 1, HAS_NEAR_LIST);
    if (UNLIKELY(spans[WINDOW_ROWS - 1].end > count)) {
        while (ends.in_range > lists->in_range && ends.in_range[-1] >= count) ends.in_range--;
        while (ends.near > lists->near && ends.near[-1] >= count) ends.near--;
    }
    return ends;
}

#endif
