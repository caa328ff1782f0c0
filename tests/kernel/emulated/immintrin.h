/* Stands in for the compiler's header, so that the AVX-512 path runs on an AVX2 processor. This
 * checks the path's logic at 16 lanes, and not the instructions that a compiler makes of it. */
#pragma GCC system_header
#include_next <immintrin.h>

#ifndef DROVE_EMULATED_IMMINTRIN_H
#define DROVE_EMULATED_IMMINTRIN_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe 0.7.4 lacks these two. */
#undef _mm512_cmplt_epu32_mask
#define _mm512_cmplt_epu32_mask(a, b) ((__mmask16)~simde_mm512_cmpge_epu32_mask(a, b))
#undef _mm512_cvtepi32_ps
typedef int SixteenInts __attribute__((vector_size(64)));
#define _mm512_cvtepi32_ps(a) __builtin_convertvector((SixteenInts)(a), __m512)

#endif
