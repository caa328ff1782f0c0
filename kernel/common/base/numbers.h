/* Small arithmetic helpers that give the same bits everywhere. */
#ifndef DROVE_NUMBERS_H
#define DROVE_NUMBERS_H

#include "base/draws.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

typedef struct Range {
    uint32_t begin, end;
} Range;

typedef struct Point {
    double x, y;
} Point;

static inline uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint32_t divide_up(uint32_t n, uint32_t by) { return (n + by - 1) / by; }

static inline uint32_t length_of(Range range) { return range.end - range.begin; }

static inline uint32_t total_length(const Range *ranges, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t r = 0; r < count; r++) total += length_of(ranges[r]);
    return total;
}

/* One of `parts` nearly equal stretches of [0, count). */
static inline Range partition_of(uint32_t count, uint32_t part, uint32_t parts) {
    if (parts == 1) return (Range){count * part, count * (part + 1)};
    return (Range){(uint32_t)((uint64_t)count * part / parts),
                   (uint32_t)((uint64_t)count * (part + 1) / parts)};
}

/* The bits needed to write `n`; 0 for 0. */
static inline uint32_t bit_width(uint32_t n) {
    uint32_t width = 0;
    for (; n; n >>= 1) width++;
    return width;
}

static inline uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A unit vector on the plane, drawn evenly from `seed`. */
static inline Point random_direction(uint64_t seed) {
    UnitVector drawn = draw_direction(2, seed);
    return (Point){drawn.x, drawn.y};
}

/* For a quarter turn either way, by its series: libm's last bit varies between systems. */
static inline double sine(double degrees) {
    double angle = degrees * (3.14159265358979323846 / 180);
    double term = angle;
    double sum = angle;
    for (int power = 3; power <= 21; power += 2) {
        term *= -angle * angle / (power * (power - 1));
        sum += term;
    }
    return sum;
}

/* Of a slope of so many degrees. */
static inline double squared_gradient_at(double degrees) {
    const double rise = sine(degrees);
    const double run = sine(90 - degrees);
    return rise * rise / (run * run + 1e-30);
}

/* An inexact sum becomes its odd neighbour, which is never halfway between two floats. */
static inline double add_rounding_to_odd(double a, double b) {
    double sum = a + b;
    double added = sum - a;
    double lost = (a - (sum - added)) + (b - added);
    if (!(fabs(lost) > 0)) return sum;
    uint64_t bits = (bits_of_double(sum) - ((lost > 0) != (sum > 0))) | 1;
    memcpy(&sum, &bits, sizeof sum);
    return sum;
}

#if defined __FP_FAST_FMAF || defined __FMA__ || defined __aarch64__
#define FMA_IS_FAST 1
#else
#define FMA_IS_FAST 0
#endif

/* a * b + c, rounded once. Without the instruction, libm's fmaf is slow and on some systems wrong,
 * so it is done in double, where the product is exact. */
static inline float fused_multiply_add(float a, float b, float c) {
#if FMA_IS_FAST
    return fmaf(a, b, c);
#else
    double product = (double)a * b;
    double sum = product + c;
    /* Rounding twice can only go wrong when the sum lands halfway between two floats. The 29 bits
     * that a float lacks show that, unless it is subnormal and so lacks more. */
    uint64_t bits = bits_of_double(sum);
    if ((uint32_t)bits << 3 == 0x80000000u || (bits << 1) - 1 < bits_of_double(FLT_MIN) << 1)
        sum = add_rounding_to_odd(product, c);
    return (float)sum;
#endif
}

#endif
