/* Far from the origin, a step's move can be less than the spacing of floats, and rounding to the
 * nearest would lose it in every step. There, a move is rounded up in just that share of the steps
 * which gives the right speed. Unlike a remainder that each agent carries, that takes no memory, so
 * it serves a lone stray too, and one that only gets far in the course of a run. */
#ifndef DROVE_DITHER_H
#define DROVE_DITHER_H

typedef struct Dither {
    float beyond; /* m from the origin. Nearer, rounding costs under 1/64 m/s. */
    float offset; /* in spacings, from -1/2 to 1/2 */
} Dither;

#endif
