/* One sheep's rays against the walls, with a ray in each lane. */
#ifndef DROVE_SHEEP_LANES_FAN_H
#define DROVE_SHEEP_LANES_FAN_H

#include "sheep/mind.h"
#include "simd/plane.h"

static inline Floats cross_with(Vectors a, Vec b) {
    return v_sub(v_mul(a.x, v_splat(b.y)), v_mul(a.y, v_splat(b.x)));
}

static void shorten_rays(const Mind *mind, const WallsInView *view, float *free_length) {
    const Habits *habits = &mind->moment->sim->habits;
    Vec back = {mind->heading.x, -mind->heading.y}; /* turns the world into the sheep's frame */
    for (uint32_t w = 0; w < view->count; w++) {
        Vec from = turned(minus(view->walls[w]->from, mind->at), back);
        Vec to = turned(minus(view->walls[w]->to, mind->at), back);
        Floats area = v_splat(cross(from, to));
        for (uint32_t first = 0; first < RAYS; first += LANES) {
            Vectors rays = load_vectors(habits->ray_x, habits->ray_y, first);
            Floats from_side = cross_with(rays, from), to_side = cross_with(rays, to);
            Floats length = v_div(area, v_sub(to_side, from_side)),
                   shortest = v_load(free_length + first);
            Mask between_its_ends = v_less(v_mul(from_side, to_side), v_splat(1e-12f));
            Mask hits = m_and(between_its_ends,
                              m_and(v_less(v_splat(0), length), v_less(length, shortest)));
            v_store(free_length + first, v_select(hits, length, shortest));
        }
    }
}

#endif
