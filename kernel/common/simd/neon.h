/* The vector layer on AArch64 NEON. scalar.h says what each operation means. */
#ifndef DROVE_SIMD_NEON_H
#define DROVE_SIMD_NEON_H

#include "simd/set_bits.h"

#include <arm_neon.h>
#include <stdbool.h>
#include <stdint.h>

enum { LANES = 4, HAS_FMA = 1, HAS_32_REGISTERS = 1 };
typedef float32x4_t Floats;
typedef uint32x4_t Ints;
typedef struct Mask {
    uint32x4_t lanes;
} Mask;

static inline Floats v_splat(float value) { return vdupq_n_f32(value); }
static inline Floats v_load(const float *from) { return vld1q_f32(from); }
static inline void v_store(float *to, Floats a) { vst1q_f32(to, a); }
static inline Floats v_add(Floats a, Floats b) { return vaddq_f32(a, b); }
static inline Floats v_sub(Floats a, Floats b) { return vsubq_f32(a, b); }
static inline Floats v_mul(Floats a, Floats b) { return vmulq_f32(a, b); }
static inline Floats v_div(Floats a, Floats b) { return vdivq_f32(a, b); }
static inline Floats v_fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
static inline Floats v_sqrt(Floats a) { return vsqrtq_f32(a); }
static inline Floats v_abs(Floats a) { return vabsq_f32(a); }

/* Not vminq and vmaxq, which treat the two zeros differently from x86. */
static inline Floats v_min(Floats a, Floats b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
static inline Floats v_max(Floats a, Floats b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }

static inline Floats v_positive_part(Floats a) { return vmaxnmq_f32(a, v_splat(0)); }
static inline Floats v_select(Mask m, Floats yes, Floats no) { return vbslq_f32(m.lanes, yes, no); }
static inline Floats v_from_ints(Ints a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
static inline Ints v_bits(Floats a) { return vreinterpretq_u32_f32(a); }

static inline Floats v_keep_if(Mask m, Floats a) {
    return vreinterpretq_f32_u32(vandq_u32(m.lanes, v_bits(a)));
}

static inline Mask v_less(Floats a, Floats b) { return (Mask){vcltq_f32(a, b)}; }

/* A weight of 0 or 1, shared by all uses of one mask, makes each a single instruction. */
static inline Floats v_add_if(Mask m, Floats sum, Floats a) {
    return v_fma(v_keep_if(m, v_splat(1)), a, sum);
}

static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) { return v_add_if(m, sum, a); }

static inline Floats v_count_if(Mask m, Floats count) { return v_add_if(m, count, v_splat(1)); }

static inline Ints i_splat(uint32_t value) { return vdupq_n_u32(value); }

/* Bytes, because these may alias any column. */
static inline Ints i_load(const void *from) { return vreinterpretq_u32_u8(vld1q_u8(from)); }
static inline void i_store(void *to, Ints a) { vst1q_u8(to, vreinterpretq_u8_u32(a)); }

static inline void i_load_halves(const uint64_t *from, Ints *low, Ints *high) {
    Ints a = i_load(from);
    Ints b = i_load(from + 2);
    *low = vuzp1q_u32(a, b);
    *high = vuzp2q_u32(a, b);
}

static inline Ints i_sub(Ints a, Ints b) { return vsubq_u32(a, b); }
static inline Ints i_and(Ints a, Ints b) { return vandq_u32(a, b); }
static inline Ints i_from_floats(Floats a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a)); }
static inline Ints i_add(Ints a, Ints b) { return vaddq_u32(a, b); }
static inline Ints i_mul(Ints a, Ints b) { return vmulq_u32(a, b); }
static inline Ints i_xor(Ints a, Ints b) { return veorq_u32(a, b); }
static inline Ints i_shift_right(Ints a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }
static inline Floats i_as_floats(Ints a) { return vreinterpretq_f32_u32(a); }

static inline Ints i_min_signed(Ints a, Ints b) {
    return vreinterpretq_u32_s32(vminq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)));
}

static inline Ints i_max_signed(Ints a, Ints b) {
    return vreinterpretq_u32_s32(vmaxq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)));
}

static inline Ints i_count_if(Mask m, Ints count) { return vsubq_u32(count, m.lanes); }
static inline Ints i_select(Mask m, Ints yes, Ints no) { return vbslq_u32(m.lanes, yes, no); }
static inline Mask i_less(Ints a, Ints b) {
    return (Mask){vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b))};
}
static inline Mask i_equal(Ints a, Ints b) { return (Mask){vceqq_u32(a, b)}; }

static inline Mask m_and(Mask a, Mask b) { return (Mask){vandq_u32(a.lanes, b.lanes)}; }
static inline Mask m_without(Mask a, Mask b) { return (Mask){vbicq_u32(a.lanes, b.lanes)}; }
static inline bool m_any(Mask m) { return vmaxvq_u32(m.lanes) != 0; }

static inline uint32_t m_bits(Mask m) {
    static const uint32_t place[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m.lanes, vld1q_u32(place)));
}

static inline Ints numbers_of_bits(uint32_t bits) {
    return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(set_bits_of[bits]))));
}

static inline Mask m_first(uint32_t count) {
    return (Mask){vcltq_u32(numbers_of_bits(15), i_splat(count))};
}

static inline Mask v_at_most_if(Mask m, Floats a, Floats b) {
    return m_and(m, (Mask){vcleq_f32(a, b)});
}

static inline Mask v_within(Floats root, Floats a, Floats high) {
    return v_at_most_if(v_less(a, high), v_mul(root, v_abs(root)), a);
}

static inline Floats v_min_of_lanes(Floats a) { return v_splat(vminvq_f32(a)); }

static inline void v_store_bounds(float to[4], Floats x, Floats y) {
    to[0] = vminvq_f32(x);
    to[1] = vminvq_f32(y);
    to[2] = vmaxvq_f32(x);
    to[3] = vmaxvq_f32(y);
}

static inline uint32_t *i_list_lanes(uint32_t *to, Mask m, uint32_t first) {
    i_store(to, i_add(numbers_of_bits(m_bits(m)), i_splat(first)));
    return to + vaddvq_u32(vshrq_n_u32(m.lanes, 31));
}

static inline Ints i_permute2(Ints a, Ints b, Ints offsets) {
    uint8x16x2_t table = {{vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)}};
    Ints bytes = vmlaq_u32(i_splat(0x03020100), i_and(offsets, i_splat(7)), i_splat(0x04040404));
    return vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes)));
}

static inline void i_store_halves(uint64_t *to, Ints low, Ints high) {
    i_store(to, vzip1q_u32(low, high));
    i_store(to + 2, vzip2q_u32(low, high));
}

#endif
