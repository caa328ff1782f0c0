/* Single plane vectors, relative to the ground's origin. */
#ifndef DROVE_VEC_H
#define DROVE_VEC_H

#include "base/numbers.h"

#include <stdbool.h>

typedef struct Vec {
    float x, y;
} Vec;

typedef struct Bounds {
    Vec low, high;
} Bounds;

#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* libm's versions of these three are calls on a plain x86-64. */
static inline float least(float a, float b) { return a < b ? a : b; }
static inline float greatest(float a, float b) { return a > b ? a : b; }
static inline int32_t round_down(float a) { return (int32_t)a - (a < (float)(int32_t)a); }

static inline float clamped(float a, float low, float high) {
    return least(greatest(a, low), high);
}

static inline Vec plus(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec minus(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec times(Vec a, float by) { return (Vec){a.x * by, a.y * by}; }
static inline Vec along(Vec from, Vec a, float by) { return plus(from, times(a, by)); }
static inline Vec left_of(Vec a) { return (Vec){-a.y, a.x}; }
static inline float inner(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
static inline float norm(Vec a) { return sqrtf(inner(a, a)); }
static inline float distance(Vec a, Vec b) { return norm(minus(a, b)); }
static inline bool same_point(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
static inline bool is_zero(Vec a) { return a.x == 0 && a.y == 0; }

/* 0 for 0. */
static inline Vec unit(Vec a) {
    float length = norm(a);
    return length > 1e-18f ? times(a, 1 / length) : (Vec){0, 0};
}

static inline Vec no_longer_than(Vec a, float most) {
    float length = norm(a);
    return length > most ? times(a, most / length) : a;
}

/* Takes away any part of `a` that points against `push`. */
static inline Vec without_part_against(Vec a, Vec push) {
    Vec direction = unit(push);
    return along(a, direction, -least(inner(a, direction), 0));
}

/* `a` turned by the angle of the unit vector `by`. */
static inline Vec turned(Vec a, Vec by) { return along(times(a, by.x), left_of(a), by.y); }

/* The unit vector at an angle of up to half a turn either way. */
static inline Vec at_angle(double degrees) {
    double size = fabs(degrees);
    return (Vec){(float)sine(90 - size),
                 (float)copysign(sine(size > 90 ? 180 - size : size), degrees)};
}

/* Above 0 if `point` is left of the line from `a` to `b`. In double, where floats' products fit. */
static inline double side_of(Vec a, Vec b, Vec point) {
    return ((double)b.x - a.x) * ((double)point.y - a.y) -
           ((double)b.y - a.y) * ((double)point.x - a.x);
}

static inline Bounds including(Bounds bounds, Vec a) {
    return (Bounds){{least(bounds.low.x, a.x), least(bounds.low.y, a.y)},
                    {greatest(bounds.high.x, a.x), greatest(bounds.high.y, a.y)}};
}

static inline Bounds widened(Bounds bounds, float by) {
    return (Bounds){minus(bounds.low, (Vec){by, by}), plus(bounds.high, (Vec){by, by})};
}

static inline bool within(Bounds bounds, Vec a) {
    return a.x >= bounds.low.x && a.x <= bounds.high.x && a.y >= bounds.low.y &&
           a.y <= bounds.high.y;
}

static inline Vec middle_of(Bounds bounds) { return times(plus(bounds.low, bounds.high), 0.5f); }

static inline Bounds merged(Bounds a, Bounds b) { return including(including(a, b.low), b.high); }

static inline bool overlap(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline double area_of(Bounds bounds) {
    return (double)(bounds.high.x - bounds.low.x) * (bounds.high.y - bounds.low.y);
}

static inline Vec nearest_in(Bounds bounds, Vec a) {
    return (Vec){clamped(a.x, bounds.low.x, bounds.high.x),
                 clamped(a.y, bounds.low.y, bounds.high.y)};
}

static inline Vec nearest_on_segment(Vec from, Vec to, Vec a) {
    Vec span = minus(to, from);
    return along(from, span,
                 clamped(inner(minus(a, from), span) / greatest(inner(span, span), 1e-30f), 0, 1));
}

#endif
