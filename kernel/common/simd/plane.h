/* Plane vectors, one in each lane. Include a vector layer first. */
#ifndef DROVE_SIMD_PLANE_H
#define DROVE_SIMD_PLANE_H

#include "base/numbers.h"

typedef struct Vectors {
    Floats x, y;
} Vectors;

static inline Vectors load_vectors(const float *x, const float *y, size_t first) {
    return (Vectors){v_load(x + first), v_load(y + first)};
}

static inline void store_vectors(float *x, float *y, size_t first, Vectors a) {
    v_store(x + first, a.x);
    v_store(y + first, a.y);
}

static inline Floats negated(Floats a) { return v_sub(v_splat(0), a); }
static inline Vectors zero_vectors(void) { return (Vectors){v_splat(0), v_splat(0)}; }
static inline Floats dot(Vectors a, Vectors b) { return v_fma(a.x, b.x, v_mul(a.y, b.y)); }

/* Its last bit depends on the instruction set, so it is only for tests that have a margin. */
static inline Floats rough_dot(Vectors a, Vectors b) {
    return HAS_FMA ? dot(a, b) : v_add(v_mul(a.x, b.x), v_mul(a.y, b.y));
}

static inline Vectors difference(Vectors a, Vectors b) {
    return (Vectors){v_sub(a.x, b.x), v_sub(a.y, b.y)};
}

static inline Vectors scaled(Vectors a, Floats by) {
    return (Vectors){v_mul(a.x, by), v_mul(a.y, by)};
}

static inline Vectors add_scaled(Vectors sum, Vectors a, Floats by) {
    return (Vectors){v_fma(a.x, by, sum.x), v_fma(a.y, by, sum.y)};
}

static inline Vectors select_vectors(Mask m, Vectors yes, Vectors no) {
    return (Vectors){v_select(m, yes.x, no.x), v_select(m, yes.y, no.y)};
}

/* `a`, whose length is given, cut down to at most `limit`. */
static inline Vectors limited(Vectors a, Floats length, Floats limit) {
    return scaled(a, v_select(v_less(limit, length), v_div(limit, length), v_splat(1)));
}

/* One word from each of these places. By plain loads, which on most processors beat a gather. */
static inline Ints i_gather(const void *column, const uint32_t *places) {
    uint32_t words[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], (const uint32_t *)column + places[lane], sizeof(uint32_t));
    return i_load(words);
}

/* Words from among the 2 * LANES at `from`. */
static inline Ints i_load_permuted(const void *from, Ints offsets) {
    return i_permute2(i_load(from), i_load((const uint32_t *)from + LANES), offsets);
}

static inline float lane_of(Floats a, uint32_t lane) {
    float lanes[LANES];
    v_store(lanes, a);
    return lanes[lane];
}

static inline Ints lane_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return i_load(numbers);
}

/* A bit for each lane that holds an agent. */
static inline uint32_t lanes_in_use(uint32_t first, uint32_t end) {
    return (1u << min_u32(end - first, LANES)) - 1;
}

#endif
