/* From the velocity that a sheep wants to the move that it makes: drag, the push from near walls,
 * the turn limit and the swept test. One sheep in each lane; only those near a wall leave them. */
#ifndef DROVE_SHEEP_LANES_MOTION_H
#define DROVE_SHEEP_LANES_MOTION_H

#include "sheep/mind.h"
#include "simd/plane.h"

#define PUSH_REACH 0.7f /* m from a wall */

/* A sheep that wants a sharper turn than it can make slows down, at the most to a turn on the spot.
 */
static inline Vectors within_turn(Vectors wanted, Vectors heading, Vec widest) {
    Floats speed = v_sqrt(dot(wanted, wanted)), zero = v_splat(0);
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

static inline Vec previous_position(const Herd *herd, uint32_t i) {
    return (Vec){herd->kernel.previous_x[i], herd->kernel.previous_y[i]};
}

/* The short-range tier. It works on the stored velocity, and renews the sheep's room. The nearest
 * wall sets the strength, and it fades as far as the walls disagree, so that a sheep can pass
 * between two posts or turn in a tight corner. */
static void push_from_walls(const drove_sim *sim, const Herd *herd, uint32_t i) {
    Vec at = previous_position(herd, i), sum = {0, 0};
    float nearest = NEAR_REACH * NEAR_REACH, strongest = 0, total = 0;
    List list = list_at(&sim->ground->near, at);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &sim->ground->walls[*number];
        Vec offset = offset_from(wall, at);
        float squared = inner(offset, offset);
        nearest = least(nearest, squared);
        if (squared >= PUSH_REACH * PUSH_REACH || is_open(barriers_of(sim), wall)) continue;
        float gap = sqrtf(squared),
              depth = least((PUSH_REACH - gap) / (PUSH_REACH - DROVE_BODY_RADIUS), 1);
        sum = along(sum, offset, depth / greatest(gap, 1e-3f)),
        strongest = greatest(strongest, depth), total += depth;
    }
    herd->room[i] = sqrtf(nearest);
    if (strongest == 0) return;
    float push = sim->breed.states[herd->state[i]].wall_push * sim->dt * strongest;
    Vec away = times(sum, norm(sum) / (total * total));
    Vec going = no_longer_than(along(velocity_of(herd, i), away, push), herd->kernel.max_speed[i]);
    herd->kernel.vx[i] = going.x, herd->kernel.vy[i] = going.y;
}

/* Returns whether a wall was in the way. The stored velocity is then what became of the move. */
static bool sweep(const drove_sim *sim, const Herd *herd, uint32_t i) {
    Vec from = previous_position(herd, i), to = position_of(herd, i);
    if (herd->room[i] > DROVE_BODY_RADIUS + 0.05f || same_point(from, to)) return false;
    Vec reached = drove_slide(barriers_of(sim), from, to);
    if (same_point(reached, to)) return false;
    Vec going = no_longer_than(times(minus(reached, from), 1 / sim->dt), herd->kernel.max_speed[i]);
    /* One that is stopped dead still turns, or it would face the wall for ever. */
    if (norm(going) < 1e-3f) going = times(unit(velocity_of(herd, i)), 1e-6f);
    herd->kernel.x[i] = reached.x, herd->kernel.y[i] = reached.y;
    herd->kernel.vx[i] = going.x, herd->kernel.vy[i] = going.y;
    herd->room[i] = 0;
    return true;
}

static inline Floats within_range(Floats a) {
    return v_min(v_max(a, v_splat(-(float)DROVE_MAX_RANGE)), v_splat((float)DROVE_MAX_RANGE));
}

/* Returns a bit for each lane that touched a wall. */
static inline uint32_t move_block(const Moment *moment, uint32_t first, uint32_t in_use) {
    const drove_sim *sim = moment->sim;
    const Herd *herd = &moment->herd;
    const drove_arrays *a = &herd->kernel;
    Floats dt = v_splat(sim->dt);
    Vectors was_at = load_vectors(a->previous_x, a->previous_y, first);
    Vectors was_going = load_vectors(a->previous_vx, a->previous_vy, first);
    Vectors heading = scaled(was_going, v_div(v_splat(1), v_sqrt(dot(was_going, was_going))));

    Floats alert_room = v_fma(v_load(a->max_speed + first), dt, v_splat(PUSH_REACH + 0.05f));
    uint32_t near = m_bits(v_less(v_load(herd->room + first), alert_room)) & in_use, touched = 0;
    for (uint32_t lanes = near; lanes; lanes &= lanes - 1)
        push_from_walls(sim, herd, first + lowest_set_bit(lanes));

    Vectors wanted = scaled(load_vectors(a->vx, a->vy, first), v_splat(sim->habits.kept_speed));
    Vectors going = within_turn(wanted, heading, sim->habits.widest_turn);
    Vectors at = select_vectors(v_less(dot(going, going), v_splat(SLOWEST_MOTION * SLOWEST_MOTION)),
                                was_at, add_scaled(was_at, going, dt));
    at = (Vectors){within_range(at.x), within_range(at.y)};
    Floats moved = v_add(v_abs(v_sub(at.x, was_at.x)), v_abs(v_sub(at.y, was_at.y)));
    v_store(herd->room + first, v_sub(v_load(herd->room + first), moved));
    store_vectors(a->x, a->y, first, at);
    store_vectors(a->vx, a->vy, first, going);

    for (uint32_t lanes = near; lanes; lanes &= lanes - 1)
        touched |= (uint32_t)sweep(sim, herd, first + lowest_set_bit(lanes))
                   << lowest_set_bit(lanes);
    if (!touched) return 0;
    float turned_x[LANES], turned_y[LANES];
    store_vectors(turned_x, turned_y, 0,
                  within_turn(load_vectors(a->vx, a->vy, first), heading, sim->habits.widest_turn));
    for (uint32_t lanes = touched; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        a->vx[first + lane] = turned_x[lane], a->vy[first + lane] = turned_y[lane];
    }
    return touched;
}

static void move_sheep(const Moment *moment, Range range, Tally *tally) {
    for (uint32_t first = range.begin; first < range.end; first += LANES)
        tally->touched_walls +=
            count_set_bits(move_block(moment, first, lanes_in_use(first, range.end)));
}

#endif
