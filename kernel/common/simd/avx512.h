/* The vector layer on AVX-512F. scalar.h says what each operation means. */
#ifndef DROVE_SIMD_AVX512_H
#define DROVE_SIMD_AVX512_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

enum { LANES = 16, HAS_FMA = 1, HAS_32_REGISTERS = 1 };
typedef __m512 Floats;
typedef __m512i Ints;
typedef __mmask16 Mask;

static inline Floats v_splat(float value) { return _mm512_set1_ps(value); }
static inline Floats v_load(const float *from) { return _mm512_loadu_ps(from); }
static inline void v_store(float *to, Floats a) { _mm512_storeu_ps(to, a); }
static inline Floats v_add(Floats a, Floats b) { return _mm512_add_ps(a, b); }
static inline Floats v_sub(Floats a, Floats b) { return _mm512_sub_ps(a, b); }
static inline Floats v_mul(Floats a, Floats b) { return _mm512_mul_ps(a, b); }
static inline Floats v_div(Floats a, Floats b) { return _mm512_div_ps(a, b); }
static inline Floats v_fma(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
static inline Floats v_sqrt(Floats a) { return _mm512_sqrt_ps(a); }
static inline Floats v_abs(Floats a) { return _mm512_abs_ps(a); }
static inline Floats v_min(Floats a, Floats b) { return _mm512_min_ps(a, b); }
static inline Floats v_max(Floats a, Floats b) { return _mm512_max_ps(a, b); }
static inline Floats v_positive_part(Floats a) { return v_max(a, v_splat(0)); }

static inline Floats v_select(Mask m, Floats yes, Floats no) {
    return _mm512_mask_blend_ps(m, no, yes);
}

static inline Floats v_keep_if(Mask m, Floats a) { return _mm512_maskz_mov_ps(m, a); }
static inline Floats v_from_ints(Ints a) { return _mm512_cvtepi32_ps(a); }
static inline Ints v_bits(Floats a) { return _mm512_castps_si512(a); }
static inline Mask v_less(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }

static inline Floats v_add_if(Mask m, Floats sum, Floats a) {
    return _mm512_mask_add_ps(sum, m, sum, a);
}

static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) {
    return _mm512_mask3_fmadd_ps(a, v_splat(1), sum, m);
}

static inline Floats v_count_if(Mask m, Floats count) { return v_add_if(m, count, v_splat(1)); }

static inline Ints i_splat(uint32_t value) { return _mm512_set1_epi32((int)value); }
static inline Ints i_load(const void *from) { return _mm512_loadu_si512(from); }

static inline void i_load_halves(const uint64_t *from, Ints *low, Ints *high) {
    Ints a = i_load(from);
    Ints b = i_load(from + 8);
    Ints even = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    *low = _mm512_permutex2var_epi32(a, even, b);
    *high = _mm512_permutex2var_epi32(a, _mm512_add_epi32(even, i_splat(1)), b);
}

static inline void i_store(void *to, Ints a) { _mm512_storeu_si512(to, a); }
static inline Ints i_sub(Ints a, Ints b) { return _mm512_sub_epi32(a, b); }
static inline Ints i_and(Ints a, Ints b) { return _mm512_and_si512(a, b); }
static inline Ints i_from_floats(Floats a) { return _mm512_cvttps_epi32(a); }
static inline Ints i_add(Ints a, Ints b) { return _mm512_add_epi32(a, b); }
static inline Ints i_mul(Ints a, Ints b) { return _mm512_mullo_epi32(a, b); }
static inline Ints i_xor(Ints a, Ints b) { return _mm512_xor_si512(a, b); }
static inline Ints i_shift_right(Ints a, int bits) {
    return _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits));
}
static inline Floats i_as_floats(Ints a) { return _mm512_castsi512_ps(a); }
static inline Ints i_min_signed(Ints a, Ints b) { return _mm512_min_epi32(a, b); }
static inline Ints i_max_signed(Ints a, Ints b) { return _mm512_max_epi32(a, b); }

static inline Ints i_count_if(Mask m, Ints count) {
    return _mm512_mask_add_epi32(count, m, count, i_splat(1));
}

static inline Ints i_select(Mask m, Ints yes, Ints no) {
    return _mm512_mask_blend_epi32(m, no, yes);
}
static inline Mask i_less(Ints a, Ints b) { return _mm512_cmpgt_epi32_mask(b, a); }
static inline Mask i_equal(Ints a, Ints b) { return _mm512_cmpeq_epi32_mask(a, b); }

static inline Mask m_and(Mask a, Mask b) { return a & b; }
static inline Mask m_without(Mask a, Mask b) { return a & (Mask)~b; }
static inline bool m_any(Mask m) { return m != 0; }
static inline uint32_t m_bits(Mask m) { return m; }

static inline Mask m_first(uint32_t count) {
    return (Mask)((1u << (count < LANES ? count : LANES)) - 1);
}

static inline Mask v_at_most_if(Mask m, Floats a, Floats b) {
    return _mm512_mask_cmp_ps_mask(m, a, b, _CMP_LE_OQ);
}

static inline Mask v_within(Floats root, Floats a, Floats high) {
    return v_at_most_if(v_less(a, high), v_mul(root, v_abs(root)), a);
}

static inline Floats v_min_of_lanes(Floats a) {
    Ints lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    for (uint32_t apart = 1; apart < LANES; apart *= 2)
        a = v_min(a, _mm512_permutexvar_ps(i_xor(lanes, i_splat(apart)), a));
    return a;
}

static inline void v_store_bounds(float to[4], Floats x, Floats y) {
    Floats a = _mm512_unpacklo_ps(x, y);
    Floats b = _mm512_unpackhi_ps(x, y);
    Floats low = v_min(a, b);
    Floats high = v_sub(v_splat(0), v_max(a, b));
    a = v_min(_mm512_shuffle_ps(low, high, 0x44), _mm512_shuffle_ps(low, high, 0xee));
    __m256 half = _mm256_min_ps(_mm512_castps512_ps256(a),
                                _mm256_castpd_ps(_mm512_extractf64x4_pd(_mm512_castps_pd(a), 1)));
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps(half, 1));
    _mm_storeu_ps(to, _mm_xor_ps(least, _mm_setr_ps(0, 0, -0.0f, -0.0f)));
}

/* Not straight to memory, which is very slow on AMD's. */
static inline uint32_t *i_list_lanes(uint32_t *to, Mask m, uint32_t first) {
    Ints places = i_add(i_splat(first),
                        _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    i_store(to, _mm512_mask_compress_epi32(places, m, places));
    return to + _mm_popcnt_u32(m);
}

static inline Ints i_permute2(Ints a, Ints b, Ints offsets) {
    return _mm512_permutex2var_epi32(a, offsets, b);
}

static inline void i_store_halves(uint64_t *to, Ints low, Ints high) {
    Ints in_turn = _mm512_set_epi32(23, 7, 22, 6, 21, 5, 20, 4, 19, 3, 18, 2, 17, 1, 16, 0);
    i_store(to, _mm512_permutex2var_epi32(low, in_turn, high));
    i_store(to + 8, _mm512_permutex2var_epi32(low, i_add(in_turn, i_splat(8)), high));
}

#endif
