/* The ground under many sheep. Each is nearly always on the triangle where it was last found. */
#ifndef DROVE_GROUND_SURFACES_H
#define DROVE_GROUND_SURFACES_H

#include "base/compiler.h"
#include "ground/mesh.h"
#include "simd/vectors.h"

typedef struct TriangleBatch {
    uint64_t at[3][MAX_SURFACE_QUERIES]; /* x below y, so that one move copies both */
    float height[3][MAX_SURFACE_QUERIES];
} TriangleBatch;

static inline void put_triangle(TriangleBatch *triangles, uint32_t n, const Vertex *vertices,
                                Triangle triangle) {
    UNROLLED
    for (int c = 0; c < 3; c++) {
        const Vertex *vertex = &vertices[triangle.corners[c]];
        triangles->at[c][n] =
            (uint64_t)bits_of_float(vertex->at.y) << 32 | bits_of_float(vertex->at.x);
        triangles->height[c][n] = vertex->height;
    }
}

static inline void fetch_triangle(TriangleBatch *triangles, uint32_t n, const Mesh *mesh,
                                  uint32_t triangle) {
    static const Vertex level[] = {
        {{0, 0}, 0}, {{0, 1}, 0}, {{1, 0}, 0}}; /* clockwise, so that nothing is inside */
    if (has_triangle(mesh, triangle))
        put_triangle(triangles, n, mesh->vertices, triangle_of(mesh, triangle));
    else
        put_triangle(triangles, n, level, (Triangle){{0, 1, 2}});
}

static inline Vectors corners_in(const TriangleBatch *triangles, int corner, uint32_t n) {
    Ints x;
    Ints y;
    i_load_halves(triangles->at[corner] + n, &x, &y);
    return (Vectors){i_as_floats(x), i_as_floats(y)};
}

static inline Floats crossed(Vectors a, Vectors b) {
    return v_sub(v_mul(a.x, b.y), v_mul(a.y, b.x));
}

/* Those so far inside that a search would find the same triangle. So no result depends on a hint.
 */
static inline Mask well_inside(const TriangleBatch *triangles, const SurfaceQueries *queries,
                               uint32_t n) {
    Vectors to[3];
    for (int c = 0; c < 3; c++)
        to[c] = difference(corners_in(triangles, c, n), load_vectors(queries->x, queries->y, n));
    Floats rounding = v_mul(v_add(v_add(dot(to[0], to[0]), dot(to[1], to[1])), dot(to[2], to[2])),
                            v_splat(1e-6f));
    return v_less(rounding, v_min(v_min(crossed(to[0], to[1]), crossed(to[1], to[2])),
                                  crossed(to[2], to[0])));
}

static inline void interpolate_surfaces(const TriangleBatch *triangles, SurfaceQueries *queries,
                                        uint32_t n) {
    Vectors a = corners_in(triangles, 0, n);
    Vectors b = difference(corners_in(triangles, 1, n), a);
    Vectors c = difference(corners_in(triangles, 2, n), a);
    Floats base = v_load(triangles->height[0] + n);
    Floats at_b = v_sub(v_load(triangles->height[1] + n), base);
    Floats at_c = v_sub(v_load(triangles->height[2] + n), base);
    Vectors rise = {v_sub(v_mul(c.y, at_b), v_mul(b.y, at_c)),
                    v_sub(v_mul(b.x, at_c), v_mul(c.x, at_b))};
    rise = scaled(rise, v_div(v_splat(1), v_max(v_abs(crossed(b, c)), v_splat(1e-10f))));
    store_vectors(queries->rise_x, queries->rise_y, n, rise);
    v_store(queries->height + n,
            v_add(base, dot(rise, difference(load_vectors(queries->x, queries->y, n), a))));
}

static void find_surfaces(const Mesh *ground, SurfaceQueries *queries, uint32_t *hints,
                          uint32_t count) {
    const Mesh mesh = *ground;
    TriangleBatch triangles;
    /* Apart, so that the processor waits for many triangles at once, and then for many vertices. */
    for (uint32_t n = 0; mesh.triangles && n < count; n++)
        PREFETCH_NEAR(mesh.triangles + min_u32(hints[n], mesh.count - 1));
    /* The usual case has a loop with no other test in it. */
    uint32_t done = 0;
    for (; mesh.triangles && done < count && hints[done] < mesh.count; done++)
        put_triangle(&triangles, done, mesh.vertices, mesh.triangles[hints[done]]);
    for (; done < count; done++) fetch_triangle(&triangles, done, &mesh, hints[done]);
    for (uint32_t n = count; n % LANES; n++) {
        queries->x[n] = queries->y[n] = 0;
        fetch_triangle(&triangles, n, &mesh, NO_TRIANGLE);
    }
    uint32_t strays[MAX_SURFACE_QUERIES + LANES];
    uint32_t *end = strays;
    for (uint32_t n = 0; mesh.count && n < count; n += LANES)
        end = i_list_lanes(end, m_without(m_first(count - n), well_inside(&triangles, queries, n)),
                           n);
    for (const uint32_t *n = strays; n < end; n++) {
        hints[*n] = drove_mesh_locate(ground, (Vec){queries->x[*n], queries->y[*n]}).triangle;
        fetch_triangle(&triangles, *n, &mesh, hints[*n]);
    }
    for (uint32_t n = 0; n < count; n += LANES) interpolate_surfaces(&triangles, queries, n);
}

#endif
