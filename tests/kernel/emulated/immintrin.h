/* Stands in for the compiler's header, so that the AVX-512 path runs on an AVX2 processor. This
 * checks the path's logic at 16 lanes, and not the instructions that a compiler makes of it. */
#pragma GCC system_header
#include_next <immintrin.h>

#ifndef DROVE_EMULATED_IMMINTRIN_H
#define DROVE_EMULATED_IMMINTRIN_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe 0.7.4 lacks these. */
#undef _mm512_mask_cmp_ps_mask
#define _mm512_mask_cmp_ps_mask(m, a, b, how) ((m)&_mm512_cmp_ps_mask(a, b, how))
#undef _mm512_mask3_fmadd_ps
#define _mm512_mask3_fmadd_ps(a, b, c, m) _mm512_mask_blend_ps(m, c, _mm512_fmadd_ps(a, b, c))
#undef _mm512_cvtepi32_ps
typedef int SixteenInts __attribute__((vector_size(64)));
#define _mm512_cvtepi32_ps(a) __builtin_convertvector((SixteenInts)(a), __m512)
#undef _mm512_cvttps_epi32
#define _mm512_cvttps_epi32(a) ((__m512i) __builtin_convertvector(a, SixteenInts))

#endif
