/* The arithmetic of parting bodies. docs/crowds.md has the formulas. */
#ifndef DROVE_RULES_CONTACT_H
#define DROVE_RULES_CONTACT_H

#include "rules/rest.h"

#define COINCIDENT 0x1p-80f /* m^2: bodies this near have no direction between them */

static inline Mask has_moved(Vectors from, Vectors to) {
    return v_less(v_splat(0), sum_of_magnitudes(difference(to, from)));
}

/* For a body that has moved from `from` to `to`, and whose `closeness` steering found. Nobody else
 * comes more than `safe_distance` nearer. */
static inline Mask touches_nobody(Floats closeness, Vectors from, Vectors to, float safe_distance) {
    const float rounding = 0.01f; /* 1/m^2: of a sum that holds the agent's push on itself */
    Floats gap = v_add(sum_of_magnitudes(difference(to, from)), v_splat(safe_distance));
    Floats ratio = v_mul(v_add(closeness, v_splat(rounding)), v_fma(gap, gap, v_splat(SOFTENING)));
    return v_less(ratio, v_splat(1));
}

/* For bodies on one point, from the directions that are drawn from their ids. It is opposite for
 * the two of a pair, and too short to change the overlap. */
static inline Vectors stacked_offset(Vectors own, Vectors its) {
    const float tiny = 0x1p-24f; /* m */
    return scaled(difference(own, its), v_splat(tiny));
}

/* The part of an overlap that a body makes good. */
static inline Floats share_by_mass(Floats mass, Floats its_mass) {
    return v_div(its_mass, v_add(its_mass, mass));
}

/* `squared` is the offset's squared length, and `apart` the sum of the radii. */
ALWAYS_INLINE Vectors contact_push(Vectors offset, Floats squared, Floats apart, Floats share) {
    Floats distance = v_sqrt(v_max(squared, v_splat(COINCIDENT)));
    return scaled(offset, v_div(v_mul(v_sub(apart, distance), share), distance));
}

static inline Vectors damped_push(Vectors sum, Floats count) {
    /* With more than this many pushes at full strength, a packed crowd would shake. */
    const Floats max_full_pushes = v_splat(3);
    return scaled(sum, v_div(max_full_pushes, v_max(count, max_full_pushes)));
}

/* A push takes away the speed that went into it, and adds none, or a heap would explode. */
ALWAYS_INLINE Vectors after_push(Vectors was, Vectors push, Mask pushed, float per_dt,
                                 Floats min_speed, bool has_min_speed) {
    Floats against = v_positive_part(negated(dot(was, push)));
    Vectors now = add_scaled(was, push, v_min(v_div(against, dot(push, push)), v_splat(per_dt)));
    Floats speed = v_sqrt(dot(now, now));
    Mask stopped = v_less(speed, v_splat(STOPPED_SPEED));
    if (has_min_speed) {
        Floats least = v_min(min_speed, v_sqrt(dot(was, was)));
        now = scaled(now, v_max(v_div(least, speed), v_splat(1)));
        pushed = m_without(pushed, m_and(stopped, v_less(v_splat(0), min_speed)));
    }
    if (m_any(m_and(pushed, stopped))) now = select_vectors(stopped, at_rest(was), now);
    return select_vectors(pushed, now, was);
}

#endif
