/* The vector layer with one lane. This file defines what each operation means, and every other
 * file in this folder gives the same bits in each of its lanes.
 *
 * v_ works on floats, i_ on 32-bit integers, m_ on masks. Loads and stores need no alignment. */
#ifndef DROVE_SIMD_SCALAR_H
#define DROVE_SIMD_SCALAR_H

#include "base/numbers.h"

#include <stdbool.h>

/* Without HAS_FMA, v_fma is emulated and slow. Neither flag may change a result. */
enum { LANES = 1, HAS_FMA = FMA_IS_FAST, HAS_32_REGISTERS = 0 };
typedef float Floats;
typedef uint32_t Ints;
typedef bool Mask;

static inline Floats v_splat(float value) { return value; }
static inline Floats v_load(const float *from) { return *from; }
static inline void v_store(float *to, Floats a) { *to = a; }
static inline Floats v_add(Floats a, Floats b) { return a + b; }
static inline Floats v_sub(Floats a, Floats b) { return a - b; }
static inline Floats v_mul(Floats a, Floats b) { return a * b; }
static inline Floats v_div(Floats a, Floats b) { return a / b; }
static inline Floats v_fma(Floats a, Floats b, Floats c) { return fused_multiply_add(a, b, c); }
static inline Floats v_sqrt(Floats a) { return sqrtf(a); }
static inline Floats v_abs(Floats a) { return fabsf(a); }
static inline Floats v_min(Floats a, Floats b) { return a < b ? a : b; }
static inline Floats v_max(Floats a, Floats b) { return a > b ? a : b; }
static inline Floats v_positive_part(Floats a) { return a > 0 ? a : 0; }
static inline Floats v_select(Mask m, Floats yes, Floats no) { return m ? yes : no; }
static inline Floats v_keep_if(Mask m, Floats a) { return m ? a : 0; }
static inline Floats v_from_ints(Ints a) { return (float)(int32_t)a; }
static inline Ints v_bits(Floats a) { return bits_of_float(a); }
static inline Mask v_less(Floats a, Floats b) { return a < b; }

/* Adds a finite `a` where `m` is set, to a sum that is not -0. A branch would be mispredicted. */
static inline Floats v_add_if(Mask m, Floats sum, Floats a) {
    static const float weights[] = {0, 1};
    return sum + weights[m] * a;
}

/* The same, on the multipliers where there is a choice. */
static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) { return v_add_if(m, sum, a); }

/* Adds 1 where `m` is set. */
static inline Floats v_count_if(Mask m, Floats count) { return v_add_if(m, count, 1); }

static inline Ints i_splat(uint32_t value) { return value; }

static inline Ints i_load(const void *from) {
    Ints a;
    memcpy(&a, from, sizeof a);
    return a;
}

/* The low and the high halves of LANES 64-bit values. */
static inline void i_load_halves(const uint64_t *from, Ints *low, Ints *high) {
    *low = (uint32_t)*from;
    *high = (uint32_t)(*from >> 32);
}

static inline void i_store(void *to, Ints a) { memcpy(to, &a, sizeof a); }
static inline Ints i_sub(Ints a, Ints b) { return a - b; }
static inline Ints i_and(Ints a, Ints b) { return a & b; }
static inline Ints i_from_floats(Floats a) { return (uint32_t)(int32_t)a; }
static inline Ints i_add(Ints a, Ints b) { return a + b; }
static inline Ints i_mul(Ints a, Ints b) { return a * b; }
static inline Ints i_xor(Ints a, Ints b) { return a ^ b; }
static inline Ints i_shift_right(Ints a, int bits) { return a >> bits; }
static inline Floats i_as_floats(Ints a) {
    Floats floats;
    memcpy(&floats, &a, sizeof a);
    return floats;
}
static inline Ints i_min_signed(Ints a, Ints b) { return (int32_t)a < (int32_t)b ? a : b; }
static inline Ints i_max_signed(Ints a, Ints b) { return (int32_t)a > (int32_t)b ? a : b; }
static inline Ints i_count_if(Mask m, Ints count) { return count + m; }
static inline Ints i_select(Mask m, Ints yes, Ints no) { return no ^ ((yes ^ no) & -(Ints)m); }
static inline Mask i_less(Ints a, Ints b) { return (int32_t)a < (int32_t)b; } /* signed */
static inline Mask i_equal(Ints a, Ints b) { return a == b; }

static inline Mask m_and(Mask a, Mask b) { return a && b; }
static inline Mask m_without(Mask a, Mask b) { return a && !b; }
static inline bool m_any(Mask m) { return m; }

/* Bit n is lane n. */
static inline uint32_t m_bits(Mask m) { return m; }

/* The first `count` lanes, or all of them. */
static inline Mask m_first(uint32_t count) { return count > 0; }

/* Where `m` is set and `a` is no more than `b`. */
static inline Mask v_at_most_if(Mask m, Floats a, Floats b) { return m && a <= b; }

/* Where `root` * |`root`| <= `a` < `high`, for `a` and `high` that are neither negative nor -0. */
static inline Mask v_within(Floats root, Floats a, Floats high) {
    return (root * fabsf(root) <= a) & (a < high);
}

/* The least of all the lanes, in each of them. */
static inline Floats v_min_of_lanes(Floats a) { return a; }

/* Over all the lanes: the least x, the least y, the greatest x and the greatest y. */
static inline void v_store_bounds(float to[4], Floats x, Floats y) {
    to[0] = x;
    to[1] = y;
    to[2] = x;
    to[3] = y;
}

/* Writes `first` + n for each lane n that is set, and returns the end. It may write LANES words. */
static inline uint32_t *i_list_lanes(uint32_t *to, Mask m, uint32_t first) {
    *to = first;
    return to + m;
}

/* Lanes of `a` and then of `b`. An offset beyond them gives any of those. */
static inline Ints i_permute2(Ints a, Ints b, Ints offsets) { return offsets % 2 ? b : a; }

static inline void i_store_halves(uint64_t *to, Ints low, Ints high) {
    *to = (uint64_t)high << 32 | low;
}

#endif
