/* The vector layer on AVX2 with FMA. scalar.h says what each operation means. */
#ifndef DROVE_SIMD_AVX2_H
#define DROVE_SIMD_AVX2_H

#include "simd/set_bits.h"

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

enum { LANES = 8, HAS_FMA = 1, HAS_32_REGISTERS = 0 };
typedef __m256 Floats;
typedef __m256i Ints;
typedef struct Mask {
    __m256i lanes;
} Mask;

static inline __m256 mask_as_floats(Mask m) { return _mm256_castsi256_ps(m.lanes); }

static inline Floats v_splat(float value) { return _mm256_set1_ps(value); }
static inline Floats v_load(const float *from) { return _mm256_loadu_ps(from); }
static inline void v_store(float *to, Floats a) { _mm256_storeu_ps(to, a); }
static inline Floats v_add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
static inline Floats v_sub(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
static inline Floats v_mul(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
static inline Floats v_div(Floats a, Floats b) { return _mm256_div_ps(a, b); }
static inline Floats v_fma(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
static inline Floats v_sqrt(Floats a) { return _mm256_sqrt_ps(a); }
static inline Floats v_abs(Floats a) { return _mm256_andnot_ps(v_splat(-0.0f), a); }
static inline Floats v_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
static inline Floats v_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }

static inline Floats v_positive_part(Floats a) { return v_max(a, v_splat(0)); }

static inline Floats v_select(Mask m, Floats yes, Floats no) {
    return _mm256_blendv_ps(no, yes, mask_as_floats(m));
}

static inline Floats v_keep_if(Mask m, Floats a) { return _mm256_and_ps(mask_as_floats(m), a); }
static inline Floats v_from_ints(Ints a) { return _mm256_cvtepi32_ps(a); }
static inline Ints v_bits(Floats a) { return _mm256_castps_si256(a); }

static inline Mask v_less(Floats a, Floats b) {
    return (Mask){v_bits(_mm256_cmp_ps(a, b, _CMP_LT_OQ))};
}

/* A weight of 0 or 1, shared by all uses of one mask, makes each a single instruction. */
static inline Floats v_add_if(Mask m, Floats sum, Floats a) {
    return v_fma(v_keep_if(m, v_splat(1)), a, sum);
}

static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) { return v_add_if(m, sum, a); }

static inline Floats v_count_if(Mask m, Floats count) {
    return v_add(count, v_keep_if(m, v_splat(1)));
}

static inline Ints i_splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
static inline Ints i_load(const void *from) { return _mm256_loadu_si256((const __m256i *)from); }

static inline void i_load_halves(const uint64_t *from, Ints *low, Ints *high) {
    __m256 a = _mm256_castsi256_ps(i_load(from));
    __m256 b = _mm256_castsi256_ps(i_load(from + 4));
    *low = _mm256_permute4x64_epi64(v_bits(_mm256_shuffle_ps(a, b, 0x88)), 0xd8);
    *high = _mm256_permute4x64_epi64(v_bits(_mm256_shuffle_ps(a, b, 0xdd)), 0xd8);
}

static inline void i_store(void *to, Ints a) { _mm256_storeu_si256((__m256i *)to, a); }
static inline Ints i_sub(Ints a, Ints b) { return _mm256_sub_epi32(a, b); }
static inline Ints i_and(Ints a, Ints b) { return _mm256_and_si256(a, b); }
static inline Ints i_from_floats(Floats a) { return _mm256_cvttps_epi32(a); }
static inline Ints i_add(Ints a, Ints b) { return _mm256_add_epi32(a, b); }
static inline Ints i_mul(Ints a, Ints b) { return _mm256_mullo_epi32(a, b); }
static inline Ints i_xor(Ints a, Ints b) { return _mm256_xor_si256(a, b); }
static inline Ints i_shift_right(Ints a, int bits) {
    return _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits));
}
static inline Floats i_as_floats(Ints a) { return _mm256_castsi256_ps(a); }
static inline Ints i_min_signed(Ints a, Ints b) { return _mm256_min_epi32(a, b); }
static inline Ints i_max_signed(Ints a, Ints b) { return _mm256_max_epi32(a, b); }
static inline Ints i_count_if(Mask m, Ints count) { return i_sub(count, m.lanes); }
static inline Ints i_select(Mask m, Ints yes, Ints no) {
    return _mm256_blendv_epi8(no, yes, m.lanes);
}
static inline Mask i_less(Ints a, Ints b) { return (Mask){_mm256_cmpgt_epi32(b, a)}; }
static inline Mask i_equal(Ints a, Ints b) { return (Mask){_mm256_cmpeq_epi32(a, b)}; }

static inline Mask m_and(Mask a, Mask b) { return (Mask){_mm256_and_si256(a.lanes, b.lanes)}; }
static inline Mask m_without(Mask a, Mask b) {
    return (Mask){_mm256_andnot_si256(b.lanes, a.lanes)};
}
static inline uint32_t m_bits(Mask m) { return (uint32_t)_mm256_movemask_ps(mask_as_floats(m)); }
static inline bool m_any(Mask m) { return m_bits(m) != 0; }

static inline Mask m_first(uint32_t count) {
    return (Mask){_mm256_cmpgt_epi32(i_splat(count), _mm256_set_epi32(7, 6, 5, 4, 3, 2, 1, 0))};
}

static inline Mask v_at_most_if(Mask m, Floats a, Floats b) {
    return m_and(m, (Mask){v_bits(_mm256_cmp_ps(a, b, _CMP_LE_OQ))});
}

/* Such floats order as their bits do, and whole numbers are compared without the multipliers. */
static inline Mask v_within(Floats root, Floats a, Floats high) {
    Ints low = _mm256_sign_epi32(v_bits(v_mul(root, root)), v_bits(root));
    return m_without((Mask){_mm256_cmpgt_epi32(v_bits(high), v_bits(a))},
                     (Mask){_mm256_cmpgt_epi32(low, v_bits(a))});
}

static inline Floats v_min_of_lanes(Floats a) {
    a = v_min(a, _mm256_shuffle_ps(a, a, 0xb1));
    a = v_min(a, _mm256_shuffle_ps(a, a, 0x4e));
    return v_min(a, _mm256_permute2f128_ps(a, a, 1));
}

static inline void v_store_bounds(float to[4], Floats x, Floats y) {
    Floats a = _mm256_unpacklo_ps(x, y);
    Floats b = _mm256_unpackhi_ps(x, y);
    Floats low = v_min(a, b);
    Floats high = v_sub(v_splat(0), v_max(a, b));
    a = v_min(_mm256_shuffle_ps(low, high, 0x44), _mm256_shuffle_ps(low, high, 0xee));
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    _mm_storeu_ps(to, _mm_xor_ps(least, _mm_setr_ps(0, 0, -0.0f, -0.0f)));
}

static inline uint32_t *i_list_lanes(uint32_t *to, Mask m, uint32_t first) {
    uint32_t bits = m_bits(m);
    i_store(to, i_add(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&set_bits_of[bits])),
                      i_splat(first)));
    return to + _mm_popcnt_u32(bits);
}

/* With this, each lane can meet candidates of its own: see grid/own_lists.h. */
#define HAS_TRANSPOSITION

/* Lane l of `to[n]` is `from[l][n]`, for four such n. */
static inline void v_transpose_four(Floats to[4], const float *const from[LANES], int first) {
    Floats pairs[4];
    for (int l = 0; l < 4; l++)
        pairs[l] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from[l] + first)),
                                        _mm_loadu_ps(from[l + 4] + first), 1);
    const Floats low[] = {_mm256_unpacklo_ps(pairs[0], pairs[1]),
                          _mm256_unpacklo_ps(pairs[2], pairs[3])};
    const Floats high[] = {_mm256_unpackhi_ps(pairs[0], pairs[1]),
                           _mm256_unpackhi_ps(pairs[2], pairs[3])};
    to[0] = _mm256_shuffle_ps(low[0], low[1], 0x44);
    to[1] = _mm256_shuffle_ps(low[0], low[1], 0xee);
    to[2] = _mm256_shuffle_ps(high[0], high[1], 0x44);
    to[3] = _mm256_shuffle_ps(high[0], high[1], 0xee);
}

static inline Ints i_permute2(Ints a, Ints b, Ints offsets) {
    Floats low = i_as_floats(_mm256_permutevar8x32_epi32(a, offsets));
    Floats high = i_as_floats(_mm256_permutevar8x32_epi32(b, offsets));
    return v_bits(_mm256_blendv_ps(low, high, i_as_floats(_mm256_slli_epi32(offsets, 28))));
}

static inline void i_store_halves(uint64_t *to, Ints low, Ints high) {
    Ints a = _mm256_unpacklo_epi32(low, high);
    Ints b = _mm256_unpackhi_epi32(low, high);
    i_store(to, _mm256_permute2x128_si256(a, b, 0x20));
    i_store(to + 4, _mm256_permute2x128_si256(a, b, 0x31));
}

#endif
