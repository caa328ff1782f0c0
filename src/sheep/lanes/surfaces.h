/* The ground under many sheep. Each is nearly always on the triangle where it was last found. */
#ifndef DROVE_SHEEP_LANES_SURFACES_H
#define DROVE_SHEEP_LANES_SURFACES_H

#include "ground/mesh.h"
#include "simd/plane.h"

typedef struct Facets {
    float x[3][MOST_FOOTPRINTS], y[3][MOST_FOOTPRINTS], height[3][MOST_FOOTPRINTS];
} Facets;

static inline void put_facet(Facets *facets, uint32_t n, const Vertex *vertices,
                             const uint32_t corners[3]) {
    for (int c = 0; c < 3; c++) {
        const Vertex *vertex = &vertices[corners[c]];
        facets->x[c][n] = vertex->at.x, facets->y[c][n] = vertex->at.y,
        facets->height[c][n] = vertex->height;
    }
}

static inline void fetch_facet(Facets *facets, uint32_t n, const Mesh *mesh, uint32_t triangle) {
    static const Vertex level[] = {
        {{0, 0}, 0}, {{0, 1}, 0}, {{1, 0}, 0}}; /* clockwise, so that nothing is inside */
    if (triangle < mesh->count)
        put_facet(facets, n, mesh->vertices, mesh->triangles[triangle].corners);
    else
        put_facet(facets, n, level, (const uint32_t[]){0, 1, 2});
}

static inline Vectors difference(Vectors a, Vectors b) {
    return (Vectors){v_sub(a.x, b.x), v_sub(a.y, b.y)};
}
static inline Floats crossed(Vectors a, Vectors b) {
    return v_sub(v_mul(a.x, b.y), v_mul(a.y, b.x));
}

/* Those so far inside that a search would find the same triangle. So no result depends on a hint.
 */
static inline Mask well_inside(const Facets *facets, const Footprints *feet, uint32_t n) {
    Vectors to[3];
    for (int c = 0; c < 3; c++)
        to[c] = difference(load_vectors(facets->x[c], facets->y[c], n),
                           load_vectors(feet->x, feet->y, n));
    Floats rounding = v_mul(v_add(v_add(dot(to[0], to[0]), dot(to[1], to[1])), dot(to[2], to[2])),
                            v_splat(1e-6f));
    return v_less(rounding, v_min(v_min(crossed(to[0], to[1]), crossed(to[1], to[2])),
                                  crossed(to[2], to[0])));
}

static inline void measure_facets(const Facets *facets, Footprints *feet, uint32_t n) {
    Vectors a = load_vectors(facets->x[0], facets->y[0], n);
    Vectors b = difference(load_vectors(facets->x[1], facets->y[1], n), a),
            c = difference(load_vectors(facets->x[2], facets->y[2], n), a);
    Floats base = v_load(facets->height[0] + n);
    Floats at_b = v_sub(v_load(facets->height[1] + n), base),
           at_c = v_sub(v_load(facets->height[2] + n), base);
    Vectors rise = {v_sub(v_mul(c.y, at_b), v_mul(b.y, at_c)),
                    v_sub(v_mul(b.x, at_c), v_mul(c.x, at_b))};
    rise = scaled(rise, v_div(v_splat(1), v_max(v_abs(crossed(b, c)), v_splat(1e-10f))));
    store_vectors(feet->rise_x, feet->rise_y, n, rise);
    v_store(feet->height + n,
            v_add(base, dot(rise, difference(load_vectors(feet->x, feet->y, n), a))));
}

static void find_surfaces(const Mesh *ground, Footprints *feet, uint32_t *hints, uint32_t count) {
    const Mesh mesh = *ground;
    Facets facets;
    for (uint32_t n = 0; n < count; n++) fetch_facet(&facets, n, &mesh, hints[n]);
    for (uint32_t n = count; n % LANES; n++)
        feet->x[n] = feet->y[n] = 0, fetch_facet(&facets, n, &mesh, NO_TRIANGLE);
    uint32_t strays[MOST_FOOTPRINTS + LANES], *end = strays;
    for (uint32_t n = 0; mesh.count && n < count; n += LANES)
        end = i_list_lanes(end, m_without(m_first(count - n), well_inside(&facets, feet, n)), n);
    for (const uint32_t *n = strays; n < end; n++) {
        hints[*n] = drove_mesh_locate(ground, (Vec){feet->x[*n], feet->y[*n]}).triangle;
        fetch_facet(&facets, *n, &mesh, hints[*n]);
    }
    for (uint32_t n = 0; n < count; n += LANES) measure_facets(&facets, feet, n);
}

#endif
