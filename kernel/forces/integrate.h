/* Applies accelerations: first to the velocity, within its limit, then to the position. */
#ifndef DROVE_INTEGRATE_H
#define DROVE_INTEGRATE_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "storage/scratch.h"

/* What an agent that stops keeps of its velocity: the direction. */
static inline Vectors at_rest(Vectors velocity) {
    Floats speed = v_sqrt(dot(velocity, velocity));
    Vectors heading = scaled(velocity, v_div(v_splat(DROVE_REST_SPEED), speed));
    return select_vectors(v_less(speed, v_splat(2 * DROVE_REST_SPEED)), velocity, heading);
}

static inline void bounce(Floats *position, Floats *velocity, float lowest, float highest) {
    Floats low = v_splat(lowest);
    Floats high = v_splat(highest);
    Floats speed = v_abs(*velocity);
    *velocity = v_select(v_less(*position, low), speed, *velocity);
    *velocity = v_select(v_less(high, *position), v_sub(v_splat(0), speed), *velocity);
    *position = v_min(v_max(*position, low), high);
}

static inline bool any_outside(Vectors at, Aabb bounds) {
    Floats x = v_min(v_sub(at.x, v_splat(bounds.min_x)), v_sub(v_splat(bounds.max_x), at.x));
    Floats y = v_min(v_sub(at.y, v_splat(bounds.min_y)), v_sub(v_splat(bounds.max_y), at.y));
    return m_any(v_less(v_min(x, y), v_splat(0)));
}

static void integrate_range(const IntegrateJob *job, Range range) {
    const Aabb bounds = job->bounds;
    const float dt = job->dt;
    const VectorColumns acceleration = accelerations(job->storage);
    const Columns *now = &job->storage->front;
    const Columns *next = &job->storage->back;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Floats param[PARAM_COUNT];
        load_params(param, PARAM_MAX_SPEED, PARAM_DRIVEN, job->profiles, profiles_from(now, first));
        Floats limit = param[PARAM_MAX_SPEED];
        if (now->max_speed) limit = v_min(v_load(now->max_speed + first), limit);

        Vectors old_position = load_vectors(now->x, now->y, first);
        Vectors old_velocity = load_vectors(now->vx, now->vy, first);
        Vectors velocity = add_scaled(
            old_velocity, load_vectors(acceleration.x, acceleration.y, first), v_splat(dt));
        Floats speed = v_sqrt(dot(velocity, velocity));
        velocity = limited(velocity, speed, limit);
        Vectors position = add_scaled(old_position, velocity, v_splat(dt));

        Mask stopped = v_less(v_min(speed, limit), v_splat(STOPPED_SPEED));
        if (m_any(stopped)) {
            velocity = select_vectors(stopped, at_rest(old_velocity), velocity);
            position = select_vectors(stopped, old_position, position);
        }
        if (job->has_bounds && any_outside(position, bounds)) {
            bounce(&position.x, &velocity.x, bounds.min_x, bounds.max_x);
            bounce(&position.y, &velocity.y, bounds.min_y, bounds.max_y);
        }
        if (job->profiles->has_driven) {
            velocity = select_vectors(is_driven(param), old_velocity, velocity);
            position = select_vectors(is_driven(param), old_position, position);
        }
        store_vectors(next->x, next->y, first, position);
        store_vectors(next->vx, next->vy, first, velocity);
    }
}

#endif
