/* Vectors of DIMENSIONS parts, one in each lane. Include a vector layer first. */
#ifndef DROVE_SIMD_ARITHMETIC_H
#define DROVE_SIMD_ARITHMETIC_H

#include "base/dimensions.h"

typedef struct Vectors {
    Floats x, y IF_3D(, z);
} Vectors;

static inline Floats negated(Floats a) { return v_sub(v_splat(0), a); }

/* c - a b, rounded once. Compilers make it one instruction. */
static inline Floats less_product(Floats c, Floats a, Floats b) {
    return v_fma(v_mul(a, v_splat(-1)), b, c);
}

static inline Vectors zero_vectors(void) {
    return (Vectors){v_splat(0), v_splat(0), IF_3D(v_splat(0))};
}

static inline Floats dot(Vectors a, Vectors b) {
    Floats sum = v_fma(a.x, b.x, v_mul(a.y, b.y));
    IF_3D(sum = v_fma(a.z, b.z, sum));
    return sum;
}

static inline Floats plus_square(Floats sum, Vectors a) {
    sum = v_fma(a.x, a.x, v_fma(a.y, a.y, sum));
    IF_3D(sum = v_fma(a.z, a.z, sum));
    return sum;
}

static inline Floats less_square(Floats sum, Vectors a) {
    sum = less_product(less_product(sum, a.y, a.y), a.x, a.x);
    IF_3D(sum = less_product(sum, a.z, a.z));
    return sum;
}

/* Its last bit depends on the instruction set, so it is only for tests that have a margin. */
static inline Floats rough_dot(Vectors a, Vectors b) {
    if (HAS_FMA) return dot(a, b);
    Floats sum = v_add(v_mul(a.x, b.x), v_mul(a.y, b.y));
    IF_3D(sum = v_add(v_mul(a.z, b.z), sum));
    return sum;
}

static inline Floats sum_of_magnitudes(Vectors a) {
    Floats sum = v_add(v_abs(a.x), v_abs(a.y));
    IF_3D(sum = v_add(sum, v_abs(a.z)));
    return sum;
}

static inline Floats least_part(Vectors a) {
    Floats least = v_min(a.x, a.y);
    IF_3D(least = v_min(least, a.z));
    return least;
}

static inline Vectors sum_of(Vectors a, Vectors b) {
    return (Vectors){v_add(a.x, b.x), v_add(a.y, b.y), IF_3D(v_add(a.z, b.z))};
}

static inline Vectors difference(Vectors a, Vectors b) {
    return (Vectors){v_sub(a.x, b.x), v_sub(a.y, b.y), IF_3D(v_sub(a.z, b.z))};
}

static inline Vectors scaled(Vectors a, Floats by) {
    return (Vectors){v_mul(a.x, by), v_mul(a.y, by), IF_3D(v_mul(a.z, by))};
}

static inline Vectors add_scaled(Vectors sum, Vectors a, Floats by) {
    return (Vectors){v_fma(a.x, by, sum.x), v_fma(a.y, by, sum.y), IF_3D(v_fma(a.z, by, sum.z))};
}

static inline Vectors less_scaled(Vectors sum, Vectors a, Floats by) {
    return (Vectors){less_product(sum.x, by, a.x), less_product(sum.y, by, a.y),
                     IF_3D(less_product(sum.z, by, a.z))};
}

static inline Vectors add_vectors_if(Mask m, Vectors sum, Vectors a) {
    return (Vectors){v_add_if(m, sum.x, a.x), v_add_if(m, sum.y, a.y),
                     IF_3D(v_add_if(m, sum.z, a.z))};
}

static inline Vectors fused_add_vectors_if(Mask m, Vectors sum, Vectors a) {
    return (Vectors){v_fused_add_if(m, sum.x, a.x), v_fused_add_if(m, sum.y, a.y),
                     IF_3D(v_fused_add_if(m, sum.z, a.z))};
}

static inline Vectors select_vectors(Mask m, Vectors yes, Vectors no) {
    return (Vectors){v_select(m, yes.x, no.x), v_select(m, yes.y, no.y),
                     IF_3D(v_select(m, yes.z, no.z))};
}

/* The nearest point of a box. */
static inline Vectors clamped_vectors(Vectors a, Vectors low, Vectors high) {
    return (Vectors){v_min(v_max(a.x, low.x), high.x), v_min(v_max(a.y, low.y), high.y),
                     IF_3D(v_min(v_max(a.z, low.z), high.z))};
}

/* `a`, whose length is given, cut down to at most `limit`. */
static inline Vectors limited(Vectors a, Floats length, Floats limit) {
    return scaled(a, v_select(v_less(limit, length), v_div(limit, length), v_splat(1)));
}

#endif
