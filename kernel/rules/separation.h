/* The arithmetic of separation, which the flocking rule and the budget's quadtree share. */
#ifndef DROVE_SEPARATION_H
#define DROVE_SEPARATION_H

#include "rules/params.h"
#include "simd/arithmetic.h"

static inline Floats softened_square(Vectors offset) {
    return plus_square(v_splat(SOFTENING), offset);
}

/* What the offset is multiplied by: 0 from `space` outwards. */
static inline Floats push_at(Floats softened, Floats edge_push) {
    return v_positive_part(v_sub(v_div(v_splat(1), softened), edge_push));
}

/* The push at distance 0. */
static inline Floats max_push(Floats edge_push) {
    return v_positive_part(v_sub(v_splat(1 / SOFTENING), edge_push));
}

static inline Ints count_if_coincident(Floats distance_squared, Ints count) {
    return i_count_if(i_equal(v_bits(distance_squared), i_splat(0)), count);
}

#endif
