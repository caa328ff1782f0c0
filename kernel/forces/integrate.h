/* Applies accelerations: first to the velocity, within its limits, then to the position. */
#ifndef DROVE_INTEGRATE_H
#define DROVE_INTEGRATE_H

#include "forces/jobs.h"
#include "forces/rest.h"
#include "simd/advance.h"
#include "storage/scratch.h"

static inline void bounce(Floats *position, Floats *velocity, float lowest, float highest) {
    Floats low = v_splat(lowest);
    Floats high = v_splat(highest);
    Floats speed = v_abs(*velocity);
    *velocity = v_select(v_less(*position, low), speed, *velocity);
    *velocity = v_select(v_less(high, *position), v_sub(v_splat(0), speed), *velocity);
    *position = v_min(v_max(*position, low), high);
}

static inline bool any_outside(Vectors at, const Aabb *bounds) {
    Floats above = least_part(difference(at, splat_parts(bounds->min)));
    Floats below = least_part(difference(splat_parts(bounds->max), at));
    return m_any(v_less(v_min(above, below), v_splat(0)));
}

typedef struct Motion {
    Vectors position, velocity;
} Motion;

static inline Motion bounced(Motion motion, const Aabb *bounds) {
    bounce(&motion.position.x, &motion.velocity.x, bounds->min[AXIS_X], bounds->max[AXIS_X]);
    bounce(&motion.position.y, &motion.velocity.y, bounds->min[AXIS_Y], bounds->max[AXIS_Y]);
    IF_3D(bounce(&motion.position.z, &motion.velocity.z, bounds->min[AXIS_Z], bounds->max[AXIS_Z]));
    return motion;
}

static inline Motion select_motion(Mask m, Motion yes, Motion no) {
    return (Motion){select_vectors(m, yes.position, no.position),
                    select_vectors(m, yes.velocity, no.velocity)};
}

/* Which way agents go on when their new velocity is too small to say: as before, or else in a
 * direction drawn from their ids. */
NEVER_INLINE Vectors fallback_headings(const Columns *agents, uint32_t first, uint32_t lanes) {
    Vectors velocity = load_from(velocities_in(agents), first);
    Mask has_heading = v_less(v_splat(0), dot(velocity, velocity));
    return select_vectors(has_heading, velocity,
                          directions_from_ids(agents, first, lanes & ~m_bits(has_heading)));
}

/* Raises speeds below `least` to it. */
static inline Vectors sped_up(Vectors velocity, Floats speed, Floats least, const Columns *agents,
                              uint32_t first) {
    Mask too_slow = v_less(speed, least);
    Mask aimless = m_and(too_slow, v_less(speed, v_splat(STOPPED_SPEED)));
    if (UNLIKELY(m_any(aimless))) {
        Vectors heading = fallback_headings(agents, first, m_bits(aimless));
        velocity = select_vectors(aimless, heading, velocity);
        speed = v_select(aimless, v_sqrt(dot(heading, heading)), speed);
    }
    return scaled(velocity, v_select(too_slow, v_div(least, speed), v_splat(1)));
}

/* The rules draw the velocity towards a target at some rate. Held for longer than 1 / rate, they
 * would carry it past that target, and farther in each step. So they act for no longer than that.
 * An outside force acts all along, unless a wanted velocity works against it. */
NEVER_INLINE Vectors after_long_step(const IntegrateJob *job, uint32_t first) {
    const Columns *now = &job->storage->front;
    const Floats dt = v_splat(job->dt);
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_COHESION, PARAM_RESPONSIVENESS, job->profiles,
                profiles_from(now, first));
    Mask wants = job->avoids ? has_wanted(now, first) : m_first(0);
    Floats rate = v_mul(v_abs(param[PARAM_ALIGNMENT]), v_splat(2)); /* the others turn to it too */
    rate = v_fma(v_abs(param[PARAM_COHESION]), dt, rate);
    rate = v_keep_if(i_less(i_splat(0), i_load(now->seen + first)), rate);
    rate = v_add_if(wants, rate, param[PARAM_RESPONSIVENESS]);
    Mask is_long = v_less(v_splat(1), v_mul(rate, dt));
    Floats held = v_select(is_long, v_div(v_splat(1), rate), dt);
    Vectors velocity = add_scaled(load_from(velocities_in(now), first),
                                  load_from(accelerations(job->storage), first), held);
    if (!now->force_x) return velocity;
    Vectors force = load_from(forces_in(now), first);
    force = limited(force, v_sqrt(dot(force, force)), param[PARAM_MAX_ACCELERATION]);
    return select_vectors(m_without(is_long, wants), add_scaled(velocity, force, v_sub(dt, held)),
                          velocity);
}

/* Few cross a seam in one step, so they are brought back one by one. */
static inline void wrap_column(float *column, Range range, float period) {
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Floats at = v_load(column + first);
        uint32_t inside = m_bits(m_without(v_less(at, v_splat(period)), v_less(at, v_splat(0))));
        for (uint32_t out = lanes_in_use(first, range.end) & ~inside; out; out &= out - 1) {
            float *coordinate = column + first + lowest_set_bit(out);
            *coordinate = (float)wrapped(*coordinate, period);
        }
    }
}

static void integrate_range(const IntegrateJob *job, Range range) {
    const Aabb bounds = job->bounds;
    const float dt = job->dt;
    const Dither dither = job->dither;
    const VectorColumns acceleration = accelerations(job->storage);
    const Columns *now = &job->storage->front;
    const Columns *next = &job->storage->back;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Floats param[PARAM_COUNT];
        load_params(param, PARAM_MAX_SPEED, PARAM_DRIVEN, job->profiles, profiles_from(now, first));
        Floats limit = param[PARAM_MAX_SPEED];
        if (now->max_speed) limit = v_min(v_load(now->max_speed + first), limit);

        Motion old = {load_from(positions_in(now), first), load_from(velocities_in(now), first)};
        Vectors velocity = add_scaled(old.velocity, load_from(acceleration, first), v_splat(dt));
        if (UNLIKELY(job->may_overshoot)) velocity = after_long_step(job, first);
        Floats speed = v_sqrt(dot(velocity, velocity));
        velocity = limited(velocity, speed, limit);
        if (job->profiles->has_min_speed) {
            load_params(param, PARAM_MIN_SPEED, PARAM_MIN_SPEED, job->profiles,
                        profiles_from(now, first));
            Floats least = v_min(param[PARAM_MIN_SPEED], limit);
            velocity = sped_up(velocity, speed, least, now, first);
            speed = v_max(speed, least);
        }
        Motion moved = {advanced(old.position, velocity, v_splat(dt), dither), velocity};

        Mask stopped = v_less(v_min(speed, limit), v_splat(STOPPED_SPEED));
        if (m_any(stopped))
            moved = select_motion(stopped, (Motion){old.position, at_rest(old.velocity)}, moved);
        if (job->has_bounds && any_outside(moved.position, &bounds))
            moved = bounced(moved, &bounds);
        if (job->profiles->has_driven) moved = select_motion(is_driven(param), old, moved);
        if (now->ghost) moved = select_motion(is_ghost(now, first), old, moved);
        store_to(positions_in(next), first, moved.position);
        store_to(velocities_in(next), first, moved.velocity);
    }
    for (uint32_t axis = 0; job->grid->wraps && !job->has_bodies && axis < DIMENSIONS; axis++)
        if (job->grid->period[axis] > 0)
            wrap_column(next->all[COLUMN_X + axis], range, job->grid->period[axis]);
}

#endif
