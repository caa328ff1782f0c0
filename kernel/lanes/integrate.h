/* Applies accelerations: first to the velocity, within its limit, then to the position. */
#ifndef DROVE_LANES_INTEGRATE_H
#define DROVE_LANES_INTEGRATE_H

#include "lanes/block.h"

/* What an agent that stops keeps of its velocity: the direction. */
static inline Vectors at_rest(Vectors velocity) {
    Floats speed = v_sqrt(dot(velocity, velocity));
    Vectors heading = scaled(velocity, v_div(v_splat(DROVE_REST_SPEED), speed));
    return select_vectors(v_less(speed, v_splat(2 * DROVE_REST_SPEED)), velocity, heading);
}

static inline void bounce(Floats *position, Floats *velocity, float lowest, float highest) {
    Floats low = v_splat(lowest), high = v_splat(highest), speed = v_abs(*velocity);
    *velocity = v_select(v_less(*position, low), speed, *velocity);
    *velocity = v_select(v_less(high, *position), v_sub(v_splat(0), speed), *velocity);
    *position = v_min(v_max(*position, low), high);
}

static void integrate_range(const drove_flock *flock, float dt, Range range) {
    const Box walls = flock->walls;
    const Columns *now = &flock->storage.front, *next = &flock->storage.back;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Floats rule[RULE_COUNT];
        load_rules(rule, RULE_MAX_SPEED, RULE_DRIVEN, &flock->table, profiles_from(now, first));
        Floats limit = rule[RULE_MAX_SPEED];
        if (now->max_speed) limit = v_min(v_load(now->max_speed + first), limit);

        Vectors was_at = load_vectors(now->x, now->y, first);
        Vectors was_going = load_vectors(now->vx, now->vy, first);
        Vectors going = add_scaled(was_going, load_vectors(next->vx, next->vy, first), v_splat(dt));
        Floats speed = v_sqrt(dot(going, going));
        going = limited(going, speed, limit);
        Vectors at = add_scaled(was_at, going, v_splat(dt));

        Mask stopped = v_less(v_min(speed, limit), v_splat(STOPPED_SPEED));
        if (m_any(stopped)) {
            going = select_vectors(stopped, at_rest(was_going), going);
            at = select_vectors(stopped, was_at, at);
        }
        if (flock->has_walls) {
            bounce(&at.x, &going.x, walls.min_x, walls.max_x);
            bounce(&at.y, &going.y, walls.min_y, walls.max_y);
        }
        if (flock->table.has_driven) {
            going = select_vectors(is_driven(rule), was_going, going);
            at = select_vectors(is_driven(rule), was_at, at);
        }
        store_vectors(next->x, next->y, first, at);
        store_vectors(next->vx, next->vy, first, going);
    }
}

#endif
