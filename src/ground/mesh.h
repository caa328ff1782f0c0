/* The walkable triangles: which one a point is on, and where they end. */
#ifndef DROVE_MESH_H
#define DROVE_MESH_H

#include "ground/buckets.h"
#include "ground/outline.h"

/* m: triangles that come this close are taken to meet. */
#define CRACK 0.01f
#define NO_TRIANGLE UINT32_MAX

typedef struct Vertex {
    Vec at;
    float height;
} Vertex;

typedef struct Triangle {
    uint32_t corners[3]; /* anticlockwise from above */
} Triangle;

/* All zero is no mesh. */
typedef struct Mesh {
    Vertex *vertices;
    Triangle *triangles;
    uint32_t vertex_count, count;
    Bounds bounds;
    Buckets buckets;
} Mesh;

/* Free it even after a failure. */
drove_status drove_mesh_fill(Mesh *mesh, Heap *heap, Point origin, const drove_ground_plan *plan,
                             drove_error *error);
void drove_mesh_free(Mesh *mesh, Heap *heap);

typedef struct Footing {
    uint32_t triangle; /* NO_TRIANGLE off the mesh */
    bool in_a_crack;   /* or just past the edge */
} Footing;

/* `hint` is any number. If it is the right triangle, as it mostly is, nothing is searched. */
Footing drove_mesh_locate(const Mesh *mesh, Vec at, uint32_t hint);

/* The plane of a triangle. */
typedef struct Slope {
    Vertex through;
    Vec rise; /* per metre */
} Slope;

Slope drove_slope_of(const Mesh *mesh, uint32_t triangle);

static inline float height_on(Slope slope, Vec at) {
    return slope.through.height + inner(slope.rise, minus(at, slope.through.at));
}

/* Level at 0 off the mesh. Updates the hint. */
drove_surface drove_surface_at(const Mesh *mesh, Vec at, uint32_t *hint);

/* A piece of the edge, with the mesh on its left. */
typedef struct Rim {
    Vec from, to;
} Rim;

/* Also refuses floors that lie over one another. The rims are the caller's to return. */
drove_status drove_find_rims(const Mesh *mesh, Heap *heap, Point origin, float max_step, Rim **rims,
                             uint32_t *count, drove_error *error);

#endif
