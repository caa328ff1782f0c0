/* Who sees whom, and the sums over those seen that cohesion and alignment are made from. */
#ifndef DROVE_RULES_VIEW_H
#define DROVE_RULES_VIEW_H

#include "rules/params.h"
#include "simd/arithmetic.h"

typedef struct View {
    Vectors position;
    /* The heading, over the cosine of half the view angle. The edge of the view is then where an
     * offset's product with it equals the offset's length. In a volume that is a cone. 0 sees
     * all round. */
    Vectors facing;
    Floats sight_squared;
    Floats wide; /* 1 for a view of 180 degrees or more, else -1 */
    Ints group;
    Floats doubt; /* m^2: the most that a test without fused operations can be off by */
} View;

/* The agent itself is among those seen, since skipping it would cost a test. */
typedef struct Seen {
    Floats count;
    Vectors offset, velocity; /* the offset is from them to the agent */
} Seen;

/* The cheapest test that serves every profile in the flock. */
typedef enum ViewTest {
    ALL_ROUND,
    WIDE_VIEWS,
    ANY_VIEWS,
    ANY_VIEWS_AND_GROUPS,
    VIEW_TESTS
} ViewTest;

static inline Floats doubt_for(const View *view) {
    const float rounding = 0x1p-20f; /* relative; sixteen times that of one operation */
    Floats size = v_add(v_splat(1), sum_of_magnitudes(view->facing));
    Floats error = v_mul(size, v_splat(rounding));
    return v_mul(view->sight_squared, v_mul(error, v_add(error, v_splat(2))));
}

/* Every member is set by name, since gcc clears the rest of so large a struct very slowly. */
ALWAYS_INLINE View view_from(Vectors position, Vectors velocity, Ints group,
                             const Floats param[PARAM_COUNT], bool has_blind_spot,
                             bool has_narrow_view) {
    View view = {.position = position,
                 .facing = zero_vectors(),
                 .sight_squared = param[PARAM_SIGHT_SQUARED],
                 .wide = v_splat(1),
                 .doubt = v_splat(0),
                 .group = group};
    if (!HAS_FMA) view.doubt = doubt_for(&view);
    if (!has_blind_spot) return view;
    Floats speed = v_sqrt(dot(velocity, velocity));
    Mask has_heading = v_less(v_splat(0), speed);
    view.facing = scaled(velocity, v_keep_if(has_heading, v_div(v_abs(param[PARAM_VIEW]), speed)));
    if (has_narrow_view) {
        Mask is_narrow = m_and(has_heading, v_less(v_splat(0), param[PARAM_VIEW]));
        view.wide = v_select(is_narrow, v_splat(-1), view.wide);
    }
    if (!HAS_FMA) view.doubt = doubt_for(&view);
    return view;
}

/* Groups aside. Squaring both sides of the test, with their signs kept, needs no root. */
ALWAYS_INLINE Mask exactly_in_view(const View *view, Vectors offset, int view_test) {
    Floats squared = dot(offset, offset);
    if (view_test == ALL_ROUND) return v_less(squared, view->sight_squared);
    Floats behind = dot(offset, view->facing);
    if (view_test == WIDE_VIEWS) return v_within(behind, squared, view->sight_squared);
    behind = v_mul(behind, v_abs(behind));
    return v_at_most_if(v_less(squared, view->sight_squared), behind, v_mul(squared, view->wide));
}

/* The same answer. Where fused operations are slow, they are kept for those close to an edge. An
 * agent is always on the edge of its own view, and is spared in the lanes marked `itself`. */
ALWAYS_INLINE Mask is_in_view(const View *view, Vectors offset, Mask itself, int view_test) {
    if (HAS_FMA) return exactly_in_view(view, offset, view_test);
    Floats squared = rough_dot(offset, offset);
    Floats inside = v_sub(view->sight_squared, squared);
    if (view_test != ALL_ROUND) {
        Floats behind = rough_dot(offset, view->facing);
        Floats edge = view_test == WIDE_VIEWS ? squared : v_mul(squared, view->wide);
        inside = v_min(inside, v_sub(edge, v_mul(behind, v_abs(behind))));
    }
    Ints margin = i_select(itself, i_splat(INT32_MAX), v_bits(inside));
    if (UNLIKELY(m_any(i_less(i_and(margin, i_splat(INT32_MAX)), v_bits(view->doubt)))))
        return exactly_in_view(view, offset, view_test);
    return i_less(i_splat(0), margin);
}

ALWAYS_INLINE void add_seen(Seen *seen, Mask lanes, Vectors offset, Vectors velocity,
                            int view_test) {
    seen->count = v_count_if(lanes, seen->count);
    /* With no view to test, the multipliers have time to spare and the adders have none. */
    seen->offset = view_test == ALL_ROUND ? fused_add_vectors_if(lanes, seen->offset, offset)
                                          : add_vectors_if(lanes, seen->offset, offset);
    seen->velocity = add_vectors_if(lanes, seen->velocity, velocity);
}

/* A far-sighted agent's candidates go into 16 partial sums. This is the order that adds those up.
 */
static inline float total_of_partial_sums(const float sums[16]) {
    float total[4];
    for (uint32_t n = 0; n < 4; n++)
        total[n] = (sums[n] + sums[n + 8]) + (sums[n + 4] + sums[n + 12]);
    return (total[0] + total[2]) + (total[1] + total[3]);
}

#endif
