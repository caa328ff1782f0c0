/* Draws from a distribution. libm's last bit varies between systems, so it is not used. */
#ifndef DROVE_STATE_DISTRIBUTION_H
#define DROVE_STATE_DISTRIBUTION_H

#include "base/numbers.h"

#include <drove/people.h>

#define LN_2 0.69314718055994530942

/* Of a number above 0. */
static inline double logarithm(double number) {
    int exponent;
    const double mantissa = frexp(number, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 35; power > 0; power -= 2) sum = sum * ratio * ratio + 1.0 / power;
    return 2 * ratio * sum + exponent * LN_2;
}

static inline double exponential(double number) {
    const double largest = 700; /* whose result fits */
    number = fmin(fmax(number, -largest), largest);
    const int twos = (int)(number / LN_2);
    const double rest = number - twos * LN_2;
    double sum = 1;
    for (int power = 18; power > 0; power--) sum = 1 + sum * rest / power;
    return ldexp(sum, twos);
}

/* With a mean of 1. */
static inline double draw_exponential(uint64_t bits) {
    return -logarithm((double)((bits >> 11) + 1) * 0x1p-53);
}

/* By Box and Muller's method. */
static inline double draw_normal(uint64_t bits) {
    return sqrt(2 * fabs(draw_exponential(bits))) * random_direction(bits).x;
}

static inline drove_distribution always(double value) {
    return (drove_distribution){DROVE_UNIFORM, .min = value, .max = value};
}

/* A range that is too narrow to hit is nearly flat. */
static inline double draw_from(const drove_distribution *from, uint64_t bits) {
    enum { TRIES = 10000 };
    for (int n = 0; from->kind != DROVE_UNIFORM && from->min < from->max && n < TRIES; n++) {
        const double normal = from->mean + from->deviation * draw_normal(bits);
        const double value = from->kind == DROVE_LOGNORMAL ? exponential(normal) : normal;
        if (value >= from->min && value <= from->max) return value;
        bits = splitmix64(~bits);
    }
    return from->min + (from->max - from->min) * ((double)(bits & 0xffffff) * 0x1p-24);
}

/* What is wrong with one whose range is right, or NULL. */
static inline const char *flaw_in(const drove_distribution *it) {
    const double tail = 3; /* deviations */
    if (it->kind == DROVE_UNIFORM) return NULL;
    if (it->kind > DROVE_LOGNORMAL) return "is of no known kind";
    if (!(fabs(it->mean) <= 1e9 && it->deviation >= 0 && it->deviation <= 1e9))
        return "needs a mean, and a deviation of 0 or more";
    double low = it->mean - tail * it->deviation;
    double high = it->mean + tail * it->deviation;
    if (it->kind == DROVE_LOGNORMAL) {
        low = exponential(low);
        high = exponential(high);
    }
    return low <= it->max && high >= it->min ? NULL : "lies almost wholly outside its min and max";
}

#endif
