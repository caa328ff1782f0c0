/* From the velocity that a body wants to the move that it makes: drag, the push from near walls,
 * the turn limit and the swept test. One body in each lane; only those near a wall leave them. */
#ifndef DROVE_BODY_MOVE_H
#define DROVE_BODY_MOVE_H

#include "base/assertions.h"
#include "body/bodies.h"
#include "simd/advance.h"
#include "simd/vectors.h"

#define PUSH_REACH 0.7f /* m from a wall */

/* A body that wants a sharper turn than it can make slows down, at the most to a turn on the spot.
 */
static inline Vectors within_turn(Vectors wanted, Vectors heading, Vec widest) {
    Floats speed = v_sqrt(dot(wanted, wanted));
    Floats zero = v_splat(0);
    Vectors left = {v_sub(zero, heading.y), heading.x};
    Mask too_sharp = v_less(dot(wanted, heading), v_mul(speed, v_splat(widest.x)));
    Floats aside = v_select(v_less(dot(wanted, left), zero), v_splat(-widest.y), v_splat(widest.y));
    Vectors edge = add_scaled(scaled(heading, v_splat(widest.x)), left, aside);
    Floats onward = v_max(dot(wanted, edge), v_splat(DROVE_REST_SPEED));
    Vectors going = select_vectors(too_sharp, scaled(edge, onward), wanted);
    /* One that has stopped keeps its heading. */
    return select_vectors(v_less(speed, v_splat(SLOWEST_MOTION)),
                          scaled(heading, v_splat(DROVE_REST_SPEED)), going);
}

static inline Vec previous_position(const drove_arrays *a, uint32_t i) {
    return (Vec){a->previous_x[i], a->previous_y[i]};
}

/* The short-range tier. It works on the stored velocity, and renews the body's room. The nearest
 * wall sets the strength, and it fades as far as the walls disagree, so that a body can pass
 * between two posts or turn in a tight corner. */
static void push_from_walls(const Bodies *bodies, uint32_t i) {
    const drove_arrays *a = bodies->arrays;
    Vec at = previous_position(a, i);
    Vec sum = {0, 0};
    float nearest = NEAR_REACH * NEAR_REACH;
    float strongest = 0;
    float total = 0;
    List list = list_at(&bodies->barriers.ground->near, at);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &bodies->barriers.ground->walls[*number];
        Vec offset = offset_from(wall, at);
        float squared = inner(offset, offset);
        nearest = least(nearest, squared);
        if (squared >= PUSH_REACH * PUSH_REACH || is_open(bodies->barriers, wall, at)) continue;
        float gap = sqrtf(squared);
        float depth = least((PUSH_REACH - gap) / (PUSH_REACH - DROVE_BODY_RADIUS), 1);
        sum = along(sum, offset, depth / greatest(gap, 1e-3f));
        strongest = greatest(strongest, depth);
        total += depth;
    }
    bodies->room[i] = sqrtf(nearest);
    if (strongest == 0) return;
    float push = bodies->wall_push[a->profile[i]] * bodies->dt * strongest;
    Vec away = times(sum, norm(sum) / (total * total));
    Vec going = no_longer_than(along((Vec){a->vx[i], a->vy[i]}, away, push), a->max_speed[i]);
    a->vx[i] = going.x;
    a->vy[i] = going.y;
}

/* Returns whether a wall was in the way. The stored velocity is then what became of the move. */
static bool sweep(const Bodies *bodies, uint32_t i) {
    const float stopped = 1e-3f;  /* m/s */
    const float creeping = 1e-6f; /* m/s: enough to keep a heading */
    const drove_arrays *a = bodies->arrays;
    Vec from = previous_position(a, i);
    Vec to = {a->x[i], a->y[i]};
    if (bodies->room[i] > DROVE_BODY_RADIUS + ROOM_ERROR || same_point(from, to)) return false;
    Vec reached = drove_slide(bodies->barriers, from, to);
    if (same_point(reached, to)) return false;
    Vec going = no_longer_than(times(minus(reached, from), 1 / bodies->dt), a->max_speed[i]);
    /* One that is stopped dead still turns, or it would face the wall for ever. */
    if (norm(going) < stopped) going = times(unit((Vec){a->vx[i], a->vy[i]}), creeping);
    a->x[i] = reached.x;
    a->y[i] = reached.y;
    a->vx[i] = going.x;
    a->vy[i] = going.y;
    bodies->room[i] = 0;
    return true;
}

static inline Floats lanes_in_range(Floats a) {
    return v_min(v_max(a, v_splat(-(float)DROVE_MAX_RANGE)), v_splat((float)DROVE_MAX_RANGE));
}

/* Returns a bit for each lane that touched a wall. */
static inline uint32_t move_block(const Bodies *bodies, uint32_t first, uint32_t in_use) {
    const drove_arrays *a = bodies->arrays;
    Floats dt = v_splat(bodies->dt);
    Vectors was_at = load_vectors(a->previous_x, a->previous_y, first);
    Vectors was_going = load_vectors(a->previous_vx, a->previous_vy, first);
    Vectors heading = scaled(was_going, v_div(v_splat(1), v_sqrt(dot(was_going, was_going))));

    Floats alert_room = v_fma(v_load(a->max_speed + first), dt, v_splat(PUSH_REACH + ROOM_ERROR));
    uint32_t near = m_bits(v_less(v_load(bodies->room + first), alert_room)) & in_use;
    uint32_t touched = 0;
    for (uint32_t lanes = near; lanes; lanes &= lanes - 1)
        push_from_walls(bodies, first + lowest_set_bit(lanes));

    Vectors wanted = scaled(load_vectors(a->vx, a->vy, first), v_splat(bodies->kept_speed));
    Vectors going = within_turn(wanted, heading, bodies->widest_turn);
    Vectors at = select_vectors(v_less(dot(going, going), v_splat(SLOWEST_MOTION * SLOWEST_MOTION)),
                                was_at, advanced(was_at, going, dt, bodies->dither));
    at = (Vectors){lanes_in_range(at.x), lanes_in_range(at.y)};
    Floats moved = v_add(v_abs(v_sub(at.x, was_at.x)), v_abs(v_sub(at.y, was_at.y)));
    v_store(bodies->room + first, v_sub(v_load(bodies->room + first), moved));
    store_vectors(a->x, a->y, first, at);
    store_vectors(a->vx, a->vy, first, going);

    for (uint32_t lanes = near; lanes; lanes &= lanes - 1)
        touched |= (uint32_t)sweep(bodies, first + lowest_set_bit(lanes)) << lowest_set_bit(lanes);
    if (!touched) return 0;
    float turned_x[LANES], turned_y[LANES];
    store_vectors(turned_x, turned_y, 0,
                  within_turn(load_vectors(a->vx, a->vy, first), heading, bodies->widest_turn));
    for (uint32_t lanes = touched; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        a->vx[first + lane] = turned_x[lane];
        a->vy[first + lane] = turned_y[lane];
    }
    return touched;
}

/* Returns how many touched a wall. */
static uint32_t move_bodies(const Bodies *bodies, Range range) {
    ASSERT(range.begin % LANES == 0 && bodies->arrays->previous_x);
    uint32_t touched = 0;
    for (uint32_t first = range.begin; first < range.end; first += LANES)
        touched += count_set_bits(move_block(bodies, first, lanes_in_use(first, range.end)));
    return touched;
}

#endif
