/* The walkable triangles: which one a point is on, and where they end. */
#ifndef DROVE_GROUND_MESH_H
#define DROVE_GROUND_MESH_H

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

/* A height map lists no triangles. Numbers 2v and 2v + 1 are the halves of the cell between vertex
 * v, the one before it, and those in the row before. Any of them may be barred. */
typedef struct Lattice {
    uint32_t columns, rows; /* 0 for any other mesh */
    bool is_mirrored;
    Vec to_column, to_row; /* an offset's products with these are about that many of each */
    uint32_t *is_walkable; /* a bit for each triangle */
    uint32_t *before;      /* by word of that, and one more: the bits set in earlier ones */
} Lattice;

/* All zero is no mesh. */
typedef struct Mesh {
    Vertex *vertices;
    Triangle *triangles;
    uint32_t vertex_count, count;
    uint32_t cut_off_count; /* of the last triangles */
    Bounds bounds;
    Buckets buckets;
    Lattice lattice; /* in place of the triangles and the buckets */
} Mesh;

/* Free it even after a failure. */
drove_status drove_mesh_fill(Mesh *mesh, Heap *heap, Point origin, const drove_ground_plan *plan,
                             drove_error *error);
void drove_mesh_free(Mesh *mesh, Heap *heap);

/* The same from anticlockwise corners in threes, which become the mesh's. False if there is no
 * memory. */
bool drove_mesh_adopt(Mesh *mesh, Heap *heap, Vertex *corners, uint32_t triangles);

drove_status drove_take_vertex(Point origin, Point point, float height, uint32_t number,
                               Vertex *vertex, drove_error *error);

#define DEGENERATE 1e-10 /* m^2, doubled: no slope can be had from a smaller triangle */

static inline bool is_height_map(const Mesh *mesh) { return mesh->lattice.columns > 0; }

/* For any number. */
static inline bool has_triangle(const Mesh *mesh, uint32_t triangle) {
    return triangle < mesh->count &&
           (!is_height_map(mesh) || mesh->lattice.is_walkable[triangle / 32] >> triangle % 32 & 1);
}

/* The first corner is at the right angle. */
static inline Triangle half_of_cell(const Lattice *lattice, uint32_t triangle) {
    const uint32_t own = triangle / 2;
    const uint32_t above = own - lattice->columns;
    const uint32_t second = triangle % 2 ? above : own - 1;
    const uint32_t third = triangle % 2 ? own - 1 : above;
    return (Triangle){{triangle % 2 ? above - 1 : own, lattice->is_mirrored ? third : second,
                       lattice->is_mirrored ? second : third}};
}

static inline Triangle triangle_of(const Mesh *mesh, uint32_t triangle) {
    return is_height_map(mesh) ? half_of_cell(&mesh->lattice, triangle) : mesh->triangles[triangle];
}

static inline Vertex corner_of(const Mesh *mesh, uint32_t triangle, int corner) {
    return mesh->vertices[triangle_of(mesh, triangle).corners[corner]];
}

/* As a CornersOf, for a Mesh. */
uint32_t drove_corners_of_triangle(const void *items, uint32_t number, Vec corners[3]);

/* m from the point to the triangle's outline. */
float drove_distance_to_outline(const Mesh *mesh, uint32_t triangle, Vec at);

typedef struct MeshLocation {
    uint32_t triangle; /* NO_TRIANGLE off the mesh */
    bool in_a_crack;   /* or just past the edge */
} MeshLocation;

MeshLocation drove_mesh_locate(const Mesh *mesh, Vec at);

/* So far inside that a search would find this triangle too. */
static inline bool is_well_inside(const Mesh *mesh, uint32_t triangle, Vec at) {
    const float rounding = 1e-4f; /* m^2 */
    Vec to[3];
    for (int c = 0; c < 3; c++) to[c] = minus(corner_of(mesh, triangle, c).at, at);
    return least(least(cross(to[0], to[1]), cross(to[1], to[2])), cross(to[2], to[0])) > rounding;
}

static inline bool is_cut_off(const Mesh *mesh, Vec at) {
    return mesh->cut_off_count &&
           drove_mesh_locate(mesh, at).triangle >= mesh->count - mesh->cut_off_count;
}

/* The plane of a triangle. */
typedef struct Slope {
    Vertex through;
    Vec rise; /* per metre */
} Slope;

static inline Slope slope_of(const Mesh *mesh, uint32_t triangle) {
    const Triangle own = triangle_of(mesh, triangle);
    Vertex a = mesh->vertices[own.corners[0]];
    Vertex b = mesh->vertices[own.corners[1]];
    Vertex c = mesh->vertices[own.corners[2]];
    Vec up = minus(times(left_of(minus(b.at, a.at)), c.height - a.height),
                   times(left_of(minus(c.at, a.at)), b.height - a.height));
    return (Slope){a, times(up, 1 / (float)side_of(a.at, b.at, c.at))};
}

static inline float height_on(Slope slope, Vec at) {
    return slope.through.height + inner(slope.rise, minus(at, slope.through.at));
}

static inline drove_surface surface_of(float height, Vec rise) {
    float up = 1 / sqrtf(1 + inner(rise, rise));
    return (drove_surface){height, {(0 - rise.x) * up, (0 - rise.y) * up, up}};
}

/* Level at 0 off the mesh. */
static inline drove_surface surface_at(const Mesh *mesh, Vec at) {
    uint32_t triangle = drove_mesh_locate(mesh, at).triangle;
    Slope slope = triangle == NO_TRIANGLE ? (Slope){{at, 0}, {0, 0}} : slope_of(mesh, triangle);
    return surface_of(height_on(slope, at), slope.rise);
}

/* Many points at once, and the ground under them. */
enum { MAX_SURFACE_QUERIES = 256 };
typedef struct SurfaceQueries {
    float x[MAX_SURFACE_QUERIES], y[MAX_SURFACE_QUERIES];
    float height[MAX_SURFACE_QUERIES], rise_x[MAX_SURFACE_QUERIES], rise_y[MAX_SURFACE_QUERIES];
} SurfaceQueries;

/* `hints` are the triangles where they were last found, or any numbers. */
typedef void (*FindSurfaces)(const Mesh *mesh, SurfaceQueries *queries, uint32_t *hints,
                             uint32_t count);

/* A piece of the edge, with the mesh on its left. */
typedef struct BoundaryEdge {
    Vec from, to;
} BoundaryEdge;

/* With `is_stacked`, it stops as soon as it finds floors that lie over one another. The edges are
 * the caller's to return, even if there is no memory and this returns false. */
bool drove_find_boundary(const Mesh *mesh, Heap *heap, float max_step, bool *is_stacked,
                         BoundaryEdge **boundary, uint32_t *count);

#endif
