/* The vector layer on SSE4.1, for x86 processors without AVX2. scalar.h says what each operation
 * means. */
#ifndef DROVE_SIMD_SSE4_H
#define DROVE_SIMD_SSE4_H

#include "base/compiler.h"
#include "simd/set_bits.h"

#include <smmintrin.h>

enum { LANES = 4, HAS_FMA = 0, HAS_32_REGISTERS = 0 };
typedef __m128 Floats;
typedef __m128i Ints;
typedef struct Mask {
    __m128i lanes;
} Mask;

static inline Ints v_bits(Floats a) { return _mm_castps_si128(a); }
static inline Floats i_as_floats(Ints a) { return _mm_castsi128_ps(a); }

static inline Floats v_splat(float value) { return _mm_set1_ps(value); }
static inline Floats v_load(const float *from) { return _mm_loadu_ps(from); }
static inline void v_store(float *to, Floats a) { _mm_storeu_ps(to, a); }
static inline Floats v_add(Floats a, Floats b) { return _mm_add_ps(a, b); }
static inline Floats v_sub(Floats a, Floats b) { return _mm_sub_ps(a, b); }
static inline Floats v_mul(Floats a, Floats b) { return _mm_mul_ps(a, b); }
static inline Floats v_div(Floats a, Floats b) { return _mm_div_ps(a, b); }
static inline Floats v_sqrt(Floats a) { return _mm_sqrt_ps(a); }
static inline Floats v_abs(Floats a) { return _mm_andnot_ps(v_splat(-0.0f), a); }
static inline Floats v_min(Floats a, Floats b) { return _mm_min_ps(a, b); }
static inline Floats v_max(Floats a, Floats b) { return _mm_max_ps(a, b); }
static inline Floats v_positive_part(Floats a) { return v_max(a, v_splat(0)); }

static inline Floats v_select(Mask m, Floats yes, Floats no) {
    return _mm_blendv_ps(no, yes, i_as_floats(m.lanes));
}

static inline Floats v_keep_if(Mask m, Floats a) { return _mm_and_ps(i_as_floats(m.lanes), a); }
static inline Floats v_from_ints(Ints a) { return _mm_cvtepi32_ps(a); }
static inline Mask v_less(Floats a, Floats b) { return (Mask){v_bits(_mm_cmplt_ps(a, b))}; }
static inline Floats v_add_if(Mask m, Floats sum, Floats a) { return v_add(sum, v_keep_if(m, a)); }

static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) { return v_add_if(m, sum, a); }

static inline Floats v_count_if(Mask m, Floats count) { return v_add_if(m, count, v_splat(1)); }

static inline Ints i_splat(uint32_t value) { return _mm_set1_epi32((int)value); }
static inline Ints i_load(const void *from) { return _mm_loadu_si128((const __m128i *)from); }

static inline void i_load_halves(const uint64_t *from, Ints *low, Ints *high) {
    Floats a = i_as_floats(i_load(from));
    Floats b = i_as_floats(i_load(from + 2));
    *low = v_bits(_mm_shuffle_ps(a, b, 0x88));
    *high = v_bits(_mm_shuffle_ps(a, b, 0xdd));
}

static inline void i_store(void *to, Ints a) { _mm_storeu_si128((__m128i *)to, a); }
static inline Ints i_sub(Ints a, Ints b) { return _mm_sub_epi32(a, b); }
static inline Ints i_and(Ints a, Ints b) { return _mm_and_si128(a, b); }
static inline Ints i_from_floats(Floats a) { return _mm_cvttps_epi32(a); }
static inline Ints i_add(Ints a, Ints b) { return _mm_add_epi32(a, b); }
static inline Ints i_mul(Ints a, Ints b) { return _mm_mullo_epi32(a, b); }
static inline Ints i_xor(Ints a, Ints b) { return _mm_xor_si128(a, b); }
static inline Ints i_shift_right(Ints a, int bits) {
    return _mm_srl_epi32(a, _mm_cvtsi32_si128(bits));
}
static inline Ints i_min_signed(Ints a, Ints b) { return _mm_min_epi32(a, b); }
static inline Ints i_max_signed(Ints a, Ints b) { return _mm_max_epi32(a, b); }
static inline Ints i_count_if(Mask m, Ints count) { return i_sub(count, m.lanes); }
static inline Ints i_select(Mask m, Ints yes, Ints no) { return _mm_blendv_epi8(no, yes, m.lanes); }
static inline Mask i_less(Ints a, Ints b) { return (Mask){_mm_cmpgt_epi32(b, a)}; }
static inline Mask i_equal(Ints a, Ints b) { return (Mask){_mm_cmpeq_epi32(a, b)}; }

static inline Mask m_and(Mask a, Mask b) { return (Mask){_mm_and_si128(a.lanes, b.lanes)}; }
static inline Mask m_without(Mask a, Mask b) { return (Mask){_mm_andnot_si128(b.lanes, a.lanes)}; }
static inline uint32_t m_bits(Mask m) { return (uint32_t)_mm_movemask_ps(i_as_floats(m.lanes)); }
static inline bool m_any(Mask m) { return m_bits(m) != 0; }

static inline Mask m_first(uint32_t count) {
    return (Mask){_mm_cmpgt_epi32(i_splat(count), _mm_set_epi32(3, 2, 1, 0))};
}

static inline Mask v_at_most_if(Mask m, Floats a, Floats b) {
    return m_and(m, (Mask){v_bits(_mm_cmple_ps(a, b))});
}

static inline Mask v_within(Floats root, Floats a, Floats high) {
    return v_at_most_if(v_less(a, high), v_mul(root, v_abs(root)), a);
}

static inline Floats v_min_of_lanes(Floats a) {
    a = v_min(a, _mm_shuffle_ps(a, a, 0xb1));
    return v_min(a, _mm_shuffle_ps(a, a, 0x4e));
}

static inline void v_store_bounds(float to[4], Floats x, Floats y) {
    Floats a = _mm_unpacklo_ps(x, y);
    Floats b = _mm_unpackhi_ps(x, y);
    Floats low = v_min(a, b);
    Floats high = v_max(a, b);
    v_store(to, _mm_movelh_ps(v_min(low, _mm_movehl_ps(low, low)),
                              v_max(high, _mm_movehl_ps(high, high))));
}

static inline uint32_t *i_list_lanes(uint32_t *to, Mask m, uint32_t first) {
    /* Four bits for the count of each mask, since some of these processors lack popcnt. */
    const uint64_t counts = 0x4332322132212110u;
    uint32_t bits = m_bits(m);
    i_store(to,
            i_add(_mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)set_bits_of[bits])), i_splat(first)));
    return to + (counts >> 4 * bits & 0xf);
}

static inline Ints i_permute2(Ints a, Ints b, Ints offsets) {
    Ints bytes = i_add(i_mul(i_and(offsets, i_splat(3)), i_splat(0x04040404)), i_splat(0x03020100));
    return v_bits(_mm_blendv_ps(i_as_floats(_mm_shuffle_epi8(a, bytes)),
                                i_as_floats(_mm_shuffle_epi8(b, bytes)),
                                i_as_floats(_mm_slli_epi32(offsets, 29))));
}

static inline void i_store_halves(uint64_t *to, Ints low, Ints high) {
    i_store(to, _mm_unpacklo_epi32(low, high));
    i_store(to + 2, _mm_unpackhi_epi32(low, high));
}

/* ---- Fused multiply-add, in doubles, as in base/numbers.h ---- */

static inline __m128d low_doubles(Floats a) { return _mm_cvtps_pd(a); }
static inline __m128d high_doubles(Floats a) { return _mm_cvtps_pd(_mm_movehl_ps(a, a)); }

static inline Floats floats_from(__m128d low, __m128d high) {
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
}

/* An inexact sum becomes its odd neighbour, which is never halfway between two floats. */
static inline __m128d sum_rounded_to_odd(__m128d a, __m128d b) {
    __m128d sum = _mm_add_pd(a, b);
    __m128d added = _mm_sub_pd(sum, a);
    __m128d lost = _mm_add_pd(_mm_sub_pd(a, _mm_sub_pd(sum, added)), _mm_sub_pd(b, added));
    __m128d is_inexact = _mm_cmplt_pd(_mm_setzero_pd(), _mm_andnot_pd(_mm_set1_pd(-0.0), lost));
    Ints inexact = _mm_srli_epi64(_mm_castpd_si128(is_inexact), 63);
    Ints too_large = i_and(inexact, _mm_srli_epi64(_mm_castpd_si128(_mm_xor_pd(sum, lost)), 63));
    return _mm_castsi128_pd(_mm_or_si128(_mm_sub_epi64(_mm_castpd_si128(sum), too_large), inexact));
}

NEVER_INLINE Floats careful_fma(Floats a, Floats b, Floats c) {
    return floats_from(
        sum_rounded_to_odd(_mm_mul_pd(low_doubles(a), low_doubles(b)), low_doubles(c)),
        sum_rounded_to_odd(_mm_mul_pd(high_doubles(a), high_doubles(b)), high_doubles(c)));
}

ALWAYS_INLINE Floats v_fma(Floats a, Floats b, Floats c) {
    __m128d low = _mm_add_pd(_mm_mul_pd(low_doubles(a), low_doubles(b)), low_doubles(c));
    __m128d high = _mm_add_pd(_mm_mul_pd(high_doubles(a), high_doubles(b)), high_doubles(c));
    Floats result = floats_from(low, high);
    Ints low_words = v_bits(_mm_shuffle_ps(_mm_castpd_ps(low), _mm_castpd_ps(high), 0x88));
    Mask halfway = i_equal(_mm_slli_epi32(low_words, 3), i_splat(0x80000000u));
    /* Not 0, and at most FLT_MIN. Adding INT32_MAX makes the unsigned test a signed one. */
    Ints subnormal =
        _mm_cmpgt_epi32(i_splat(0x80800000u), i_add(v_bits(v_abs(result)), i_splat(INT32_MAX)));
    return m_any((Mask){_mm_or_si128(halfway.lanes, subnormal)}) ? careful_fma(a, b, c) : result;
}

#endif
