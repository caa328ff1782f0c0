/* Makes a step's Dither, and applies it to one value. */
#ifndef DROVE_BASE_DITHERING_H
#define DROVE_BASE_DITHERING_H

#include "base/dither.h"

#include <math.h>
#include <stdint.h>

/* Multiples of the golden ratio spread more evenly than any others, so errors do not add up. */
static inline Dither dither_for(uint64_t step, float dt) {
    uint64_t turn = step * UINT64_C(0x9e3779b97f4a7c15) + (UINT64_C(1) << 63);
    return (Dither){dt * 0x1p18f, (float)(uint32_t)(turn >> 40) * 0x1p-24f - 0.5f};
}

/* One coordinate after a move. simd/advance.h does the same in lanes. */
static inline float moved_by(float at, float move, Dither dither) {
    if (!(fabsf(at) > dither.beyond) || move == 0) return at + move;
    return at + (move + ldexpf(dither.offset, ilogbf(at) - 23));
}

#endif
