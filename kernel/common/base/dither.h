/* Far from the origin, a step's move can be less than the spacing of floats, and rounding to the
 * nearest would lose it in every step. There, a move is rounded up in just that share of the steps
 * which gives the right speed. Unlike a remainder that each agent carries, that takes no memory, so
 * it serves a lone stray too, and one that only gets far in the course of a run. */
#ifndef DROVE_DITHER_H
#define DROVE_DITHER_H

#include <math.h>
#include <stdint.h>

typedef struct Dither {
    float beyond; /* m from the origin. Nearer, rounding costs under 1/64 m/s. */
    float offset; /* in spacings, from -1/2 to 1/2 */
} Dither;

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
