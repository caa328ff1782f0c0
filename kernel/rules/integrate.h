/* The arithmetic of moving agents on. */
#ifndef DROVE_RULES_INTEGRATE_H
#define DROVE_RULES_INTEGRATE_H

#include "rules/limits.h"
#include "rules/rest.h"
#include "simd/advance.h"

static inline void bounce(Floats *position, Floats *velocity, Floats low, Floats high) {
    Floats speed = v_abs(*velocity);
    *velocity = v_select(v_less(*position, low), speed, *velocity);
    *velocity = v_select(v_less(high, *position), v_sub(v_splat(0), speed), *velocity);
    *position = v_min(v_max(*position, low), high);
}

static inline bool any_outside(Vectors at, Vectors low, Vectors high) {
    Floats above = least_part(difference(at, low));
    Floats below = least_part(difference(high, at));
    return m_any(v_less(v_min(above, below), v_splat(0)));
}

typedef struct Motion {
    Vectors position, velocity;
} Motion;

static inline Motion bounced(Motion motion, Vectors low, Vectors high) {
    bounce(&motion.position.x, &motion.velocity.x, low.x, high.x);
    bounce(&motion.position.y, &motion.velocity.y, low.y, high.y);
    IF_3D(bounce(&motion.position.z, &motion.velocity.z, low.z, high.z));
    return motion;
}

static inline Motion select_motion(Mask m, Motion yes, Motion no) {
    return (Motion){select_vectors(m, yes.position, no.position),
                    select_vectors(m, yes.velocity, no.velocity)};
}

/* Must go faster, but is too slow to say which way. */
static inline Mask is_aimless(Floats speed, Floats least) {
    return m_and(v_less(speed, least), v_less(speed, v_splat(STOPPED_SPEED)));
}

/* Raises speeds below `least` to it. The aimless go along `heading`. */
ALWAYS_INLINE Vectors sped_up(Vectors velocity, Floats speed, Floats least, Vectors heading) {
    Mask too_slow = v_less(speed, least);
    Mask aimless = is_aimless(speed, least);
    if (UNLIKELY(m_any(aimless))) {
        velocity = select_vectors(aimless, heading, velocity);
        speed = v_select(aimless, v_sqrt(dot(heading, heading)), speed);
    }
    return scaled(velocity, v_select(too_slow, v_div(least, speed), v_splat(1)));
}

/* The rules draw the velocity towards a target at some rate. Held for longer than 1 / rate, they
 * would carry it past that target, and farther in each step. So they act for no longer than that.
 * An outside force acts all along, unless a wanted velocity works against it. */
ALWAYS_INLINE Vectors long_step_velocity(Vectors velocity, Vectors acceleration, Vectors force,
                                         bool has_force, Mask sees_any, Mask wants,
                                         const Floats param[PARAM_COUNT], Floats dt) {
    Floats rate = v_mul(v_abs(param[PARAM_ALIGNMENT]), v_splat(2)); /* the others turn to it too */
    rate = v_keep_if(sees_any, v_fma(v_abs(param[PARAM_COHESION]), dt, rate));
    rate = v_add_if(wants, rate, param[PARAM_RESPONSIVENESS]);
    Mask is_long = v_less(v_splat(1), v_mul(rate, dt));
    Floats held = v_select(is_long, v_div(v_splat(1), rate), dt);
    velocity = add_scaled(velocity, acceleration, held);
    if (!has_force) return velocity;
    Vectors forced = add_scaled(velocity, within_max_acceleration(force, param), v_sub(dt, held));
    return select_vectors(m_without(is_long, wants), forced, velocity);
}

/* One whose new speed is too small stays where it is, and keeps its heading. */
ALWAYS_INLINE Motion moved_on(Motion old, Vectors velocity, Floats speed, Floats dt,
                              Dither dither) {
    Motion moved = {advanced(old.position, velocity, dt, dither), velocity};
    Mask stopped = v_less(speed, v_splat(STOPPED_SPEED));
    if (!m_any(stopped)) return moved;
    return select_motion(stopped, (Motion){old.position, at_rest(old.velocity)}, moved);
}

#endif
