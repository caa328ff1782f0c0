/* The arithmetic of flocking. docs/rules.md has the formulas. */
#ifndef DROVE_RULES_FLOCKING_H
#define DROVE_RULES_FLOCKING_H

#include "rules/separation.h"
#include "rules/view.h"

ALWAYS_INLINE void add_push(Vectors *separation, Floats *total, Vectors offset, Floats edge_push) {
    Floats push = push_at(softened_square(offset), edge_push);
    *separation = add_scaled(*separation, offset, push);
    *total = v_add(*total, push);
}

/* An agent pushes itself with the greatest push there is, so another on the same point would
 * double the total, but for rounding. Only then is it worth counting them. */
static inline Mask may_coincide(Floats push_total, Floats edge_push) {
    const float nearly_double = 1.99f;
    return v_less(v_mul(max_push(edge_push), v_splat(nearly_double)), push_total);
}

/* 1/m^2: no other agent's softened square of distance has a greater inverse. */
static inline Floats closeness_from(Floats push_total, Floats edge_push) {
    return v_add(v_sub(push_total, max_push(edge_push)), edge_push);
}

typedef struct Terms {
    Vectors cohesion, alignment, separation;
} Terms;

/* Drops the traces left by headings kept at rest, and stops a decay short of subnormal numbers. */
static inline Floats flush_tiny_speed(Floats speed) {
    return v_keep_if(v_less(v_splat(STOPPED_SPEED), v_abs(speed)), speed);
}

static inline Terms terms_from(const Seen *seen, Vectors separation, Vectors velocity) {
    Floats one = v_splat(1);
    Floats per_seen = v_div(one, v_max(v_sub(seen->count, one), one));
    Vectors relative = scaled(add_scaled(seen->velocity, velocity, negated(seen->count)), per_seen);
    relative = (Vectors){flush_tiny_speed(relative.x), flush_tiny_speed(relative.y),
                         IF_3D(flush_tiny_speed(relative.z))};
    return (Terms){difference(zero_vectors(), scaled(seen->offset, per_seen)), relative,
                   separation};
}

ALWAYS_INLINE Vectors add_weighted(Vectors sum, const Terms *terms,
                                   const Floats param[PARAM_COUNT]) {
    sum = add_scaled(sum, terms->cohesion, param[PARAM_COHESION]);
    sum = add_scaled(sum, terms->alignment, param[PARAM_ALIGNMENT]);
    sum = add_scaled(sum, terms->separation, param[PARAM_SEPARATION]);
    return sum;
}

#endif
