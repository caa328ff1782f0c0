/* Applies accelerations: first to the velocity, within its limits, then to the position. */
#ifndef DROVE_INTEGRATE_H
#define DROVE_INTEGRATE_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "rules/integrate.h"
#include "storage/scratch.h"

/* Which way agents go on when their new velocity is too small to say: as before, or else in a
 * direction drawn from their ids. */
NEVER_INLINE Vectors fallback_headings(const Columns *agents, uint32_t first, uint32_t lanes) {
    Vectors velocity = load_from(velocities_in(agents), first);
    Mask has_heading = v_less(v_splat(0), dot(velocity, velocity));
    return select_vectors(has_heading, velocity,
                          directions_from_ids(agents, first, lanes & ~m_bits(has_heading)));
}

NEVER_INLINE Vectors after_long_step(const IntegrateJob *job, uint32_t first) {
    const Columns *now = &job->storage->front;
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_COHESION, PARAM_RESPONSIVENESS, job->profiles,
                profiles_from(now, first));
    Mask wants = job->avoids ? has_wanted(now, first) : m_first(0);
    Mask sees_any = i_less(i_splat(0), i_load(now->seen + first));
    Vectors force = now->force_x ? load_from(forces_in(now), first) : zero_vectors();
    return long_step_velocity(load_from(velocities_in(now), first),
                              load_from(accelerations(job->storage), first), force,
                              now->force_x != NULL, sees_any, wants, param, v_splat(job->dt));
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
            Mask aimless = is_aimless(speed, least);
            Vectors heading = velocity;
            if (UNLIKELY(m_any(aimless))) heading = fallback_headings(now, first, m_bits(aimless));
            velocity = sped_up(velocity, speed, least, heading);
            speed = v_max(speed, least);
        }
        Motion moved = moved_on(old, velocity, v_min(speed, limit), v_splat(dt), dither);
        if (job->has_bounds &&
            any_outside(moved.position, splat_parts(bounds.min), splat_parts(bounds.max)))
            moved = bounced(moved, splat_parts(bounds.min), splat_parts(bounds.max));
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
