/* One sheep's rays against the walls, with a ray in each lane. */
#ifndef DROVE_SHEEP_RAYCAST_H
#define DROVE_SHEEP_RAYCAST_H

#include "sheep/senses.h"
#include "simd/vectors.h"

static inline Floats cross_with(Vectors a, Vec b) {
    return v_sub(v_mul(a.x, v_splat(b.y)), v_mul(a.y, v_splat(b.x)));
}

static void shorten_rays(const Sheep *sheep, const WallsInView *view, float *free_length) {
    const BreedConstants *constants = &sheep->step->sim->constants;
    Vec back = {sheep->heading.x, -sheep->heading.y}; /* turns the world into the sheep's frame */
    for (uint32_t w = 0; w < view->count; w++) {
        Vec from = turned(minus(view->walls[w]->from, sheep->at), back);
        Vec to = turned(minus(view->walls[w]->to, sheep->at), back);
        Floats area = v_splat(cross(from, to));
        for (uint32_t first = 0; first < RAYS; first += LANES) {
            Vectors rays = load_vectors(constants->ray_x, constants->ray_y, first);
            Floats from_side = cross_with(rays, from);
            Floats to_side = cross_with(rays, to);
            Floats length = v_div(area, v_sub(to_side, from_side));
            Floats shortest = v_load(free_length + first);
            Mask between_its_ends = v_less(v_mul(from_side, to_side), v_splat(1e-12f));
            Mask hits = m_and(between_its_ends,
                              m_and(v_less(v_splat(0), length), v_less(length, shortest)));
            v_store(free_length + first, v_select(hits, length, shortest));
        }
    }
}

#endif
