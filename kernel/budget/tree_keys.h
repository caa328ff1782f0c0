/* The order of the budget's quadtree. A key's high half numbers a top square, row by row, and its
 * low half is a place along a Z curve in that square. */
#ifndef DROVE_TREE_KEYS_H
#define DROVE_TREE_KEYS_H

#include "base/dimensions.h"
#include "budget/budget.h"

/* Squares run down to 1/1024 of `space`, which is well inside the softening. A crowd that is too
 * tight even there is sampled. */
enum { HALVINGS = 10, MAX_DOUBLINGS = 3, MAX_LEVELS = 32 / DIMENSIONS };

/* The top squares along one axis form a ring. In a wrapped world it goes round the world. Otherwise
 * it covers the crowd and a square to either side. Where that takes more squares than a key can
 * number, far parts share the numbers, which does no harm. */
enum { MAX_RING = DIMENSIONS == 3 ? 1625 : 65535 };

typedef struct TreeAxis {
    double per_metre;  /* smallest squares */
    double low, width; /* of what is covered, in smallest squares */
    uint32_t ring;     /* top squares */
} TreeAxis;

typedef struct TreeShape {
    TreeAxis axis[DIMENSIONS];
    uint32_t levels;      /* below the top; the smallest squares are at level 0 */
    uint32_t space_level; /* whose squares are `space` wide */
    double widest;        /* m: of the top squares */
} TreeShape;

/* The borders of the squares do not depend on the crowd, so nor does any agent's result. */
static inline TreeShape tree_shape_for(const Grid *grid, float space, const Aabb *crowd) {
    /* Top squares may be wider than `space`, which fills more lanes in a thin crowd, so long as
     * those around an agent lie well within its window. */
    const float widest_in_reaches = 0.45f;
    uint32_t doublings = 0;
    while (doublings < MAX_DOUBLINGS &&
           space * (float)(2u << doublings) <= widest_in_reaches * grid->reach)
        doublings++;
    TreeShape shape = {.levels = min_u32(HALVINGS + doublings, MAX_LEVELS)};
    shape.space_level = shape.levels - doublings;
    const double finest = 1u << shape.levels;
    const double rounding_margin = 1 - 0x1p-20;
    for (uint32_t axis = 0; axis < DIMENSIONS; axis++) {
        double period = grid->period[axis];
        double per_metre = rounding_margin / (space * (double)(1u << doublings));
        double first = 0;
        double squares = fmax(floor(period * per_metre / rounding_margin), 2);
        if (period > 0) {
            if (squares > MAX_RING) squares = floor(squares / MAX_RING) * MAX_RING;
            per_metre = squares / period;
        } else {
            first = floor(crowd->min[axis] * per_metre) - 1;
            squares = floor(crowd->max[axis] * per_metre) + 2 - first;
        }
        shape.axis[axis] = (TreeAxis){per_metre * finest, first * finest, squares * finest,
                                      (uint32_t)fmin(squares, MAX_RING)};
        shape.widest = fmax(shape.widest, 1 / per_metre);
    }
    return shape;
}

/* Puts DIMENSIONS - 1 zeros between each two of the low MAX_LEVELS bits. */
static inline uint32_t spread_bits(uint32_t bits) {
    if (DIMENSIONS == 2) {
        bits = (bits | bits << 8) & 0x00ff00ffu;
        bits = (bits | bits << 4) & 0x0f0f0f0fu;
        bits = (bits | bits << 2) & 0x33333333u;
        return (bits | bits << 1) & 0x55555555u;
    }
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

/* False if the agent is not in or near the crowd. The place along a Z curve is also called the
 * Morton code. */
ALWAYS_INLINE bool find_tree_key(const TreeShape *shape, const Columns *agents, uint32_t place,
                                 uint64_t *key) {
    uint32_t top = 0;
    uint32_t z_order = 0;
    UNROLLED
    for (uint32_t n = 0; n < DIMENSIONS; n++) {
        uint32_t a = DIMENSIONS - 1 - n;
        const TreeAxis *axis = &shape->axis[a];
        double at = ((const float *)agents->all[COLUMN_X + a])[place] * axis->per_metre - axis->low;
        if (!(at >= 0 && at < axis->width)) return false;
        uint64_t line = (uint64_t)(int64_t)(at < 0x1p62 ? at : 0x1p62);
        uint64_t square = line >> shape->levels;
        if (UNLIKELY(square >= axis->ring)) square %= axis->ring;
        top = top * axis->ring + (uint32_t)square;
        z_order |= spread_bits((uint32_t)line & ((1u << shape->levels) - 1)) << a;
    }
    *key = (uint64_t)top << 32 | z_order;
    return true;
}

#endif
