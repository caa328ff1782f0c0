/* drove ground: where sheep and dogs may walk. Part of drove::sim, and included by <drove/sim.h>.
 *
 * A ground never changes once it is made, so any number of simulations and threads may share it.
 * Errors, views and sized structs work as in <drove/kernel.h>.
 *
 * Where floors lie over one another, a height z picks the floor that is nearest to it. It is the
 * third part of a view of points, or the argument [z] after an x and a y. An area or a fence lies
 * on one floor, so only its first z is read. A call that places something refuses a z that is over
 * DROVE_FLOOR_REACH from the mesh. No z, or NaN, means the main floor: that of the largest
 * connected region there, and of those the lowest. docs/levels.md says more. */
#ifndef DROVE_GROUND_H
#define DROVE_GROUND_H

#include <drove/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Anything beyond these is refused. */
#define DROVE_MAX_RANGE 2.5e5 /* m from the ground's origin, where floats are 16 mm apart */
#define DROVE_MAX_TRIANGLES 50000000u
#define DROVE_MAX_PATH 1000000u  /* points in one shape, path or list of waypoints */
#define DROVE_MAX_WALLS 4000000u /* straight pieces of the shapes and of the mesh's edge */
#define DROVE_MAX_FLOOR_LAYERS                                                                     \
    1000u /* into which stacked floors are cut: about one for each storey or stair */
#define DROVE_MAX_WALL_LENGTH 2e7 /* m, in all */
#define DROVE_FLOOR_REACH 2.5f    /* m */

/* m: sheep and dogs are discs, and keep this far from every wall. */
#define DROVE_BODY_RADIUS 0.25f

/* ---- Making a ground ---- */

typedef enum drove_shape_kind {
    DROVE_FENCE = 0, /* a polyline with no thickness */
    DROVE_GATE = 1,  /* a fence that a simulation can open; numbered from 0 in the order given */
    DROVE_FIELD = 2, /* an area, fenced all round. If there are any, the rest is out of bounds. */
    DROVE_HOLE = 3,  /* an area cut out of a field; another field may lie inside it */
    DROVE_OBSTACLE = 4, /* a solid area */
    DROVE_GRASS = 5,    /* an area where grass grows. If there are none, it grows everywhere. */
    DROVE_EDGE = 6      /* output only: where the mesh ends */
} drove_shape_kind;

/* An area may wind either way and repeat a corner, but its outline must not cross or touch itself.
 */
typedef struct drove_shape {
    drove_shape_kind kind;
    size_t count;
    drove_vectors corners; /* m. Fields and holes bound every floor, so they take no z. */
    const char *name;      /* what an error calls it; NULL for "shape N" */
} drove_shape;

/* Heights on a grid, as game engines keep their terrain. Each cell is two triangles. It takes far
 * less memory than those would as a navmesh. */
typedef struct drove_height_map {
    size_t columns, rows; /* 2 or more of each */
    const float *heights; /* m, row by row; NaN where there is no ground */
    const double *x, *y;  /* m: of each column and of each row, rising or falling */
    const double *points; /* in place of those, for a turned or warped grid: x and y of each */
    double max_slope;     /* degrees, up to 90: steeper ground is barred */
    double water;         /* m: so is lower ground. -INFINITY for none. */
} drove_height_map;

typedef struct drove_ground_plan {
    size_t size;
    const drove_shape *shapes;
    size_t shape_count;
    /* m: positions are floats around this point. The default, NaN, is near the middle of what the
     * plan holds, or (0, 0) if it is empty. */
    double origin_x, origin_y;
    drove_allocate allocate; /* as in drove_options */
    drove_release release;
    void *allocator_context;

    /* The navmesh, if there is one: the walkable triangles. Its edge is a wall, and
     * the shapes apply on top of it. Triangles may wind either way and need not share vertices:
     * cracks under 1 cm, T-junctions and overlaps at one height are all walked over. Floors may
     * lie over one another. */
    size_t vertex_count, triangle_count;
    drove_vectors vertices;    /* m, on the plane */
    drove_values heights;      /* float m; default 0 */
    const uint32_t *triangles; /* three indices each; NULL if the vertices come in threes */
    float max_step;            /* default 0.3 m: a higher step between triangles is a cliff */
    /* So many of the last triangles are cut off from the rest, as a roof is. Nobody is scattered on
     * them, unless the area holds next to nothing else. */
    size_t cut_off_triangles;
    /* Default 0. Otherwise a digest of what the navmesh was made from, or if there is none, the
     * fields and holes. A save loads on any ground with the same one, however that was cut up. */
    uint64_t source_digest;
    const drove_height_map *height_map; /* in place of the triangles; default NULL */
} drove_ground_plan;

DROVE_API drove_status drove_ground_plan_init(drove_ground_plan *plan, size_t size);

typedef struct drove_ground drove_ground;

/* Copies what it needs from the plan. */
DROVE_API drove_status drove_ground_create(const drove_ground_plan *plan, drove_ground **ground,
                                           drove_error *error);

/* NULL is allowed. Destroy the simulations that use it first. */
DROVE_API void drove_ground_destroy(drove_ground *ground);

/* ---- Asking about it ---- */

typedef struct drove_ground_summary {
    size_t size;
    double origin_x, origin_y;
    double min_x, min_y, max_x, max_y; /* m: round all that it holds; the origin if it is empty */
    uint32_t enclosed;                 /* 1 if nothing outside that box is walkable */
    uint32_t gates;
    size_t walls, triangles;
    uint64_t bytes; /* held from the allocator */
    size_t layers;  /* 0 unless floors lie over one another */
    size_t cut_off_triangles;
} drove_ground_summary;

DROVE_API void drove_ground_summarise(const drove_ground *ground, drove_ground_summary *summary,
                                      size_t size);

/* 1 if the point is in bounds, on the mesh if there is one, and in no obstacle; else 0. With no
 * height, any floor will do. */
DROVE_API int drove_ground_walkable(const drove_ground *ground, double x, double y, double z);
#define drove_ground_walkable(...)                                                                 \
    drove_ground_walkable(DROVE_OPTIONAL(3, DROVE_NO_Z_LAST, __VA_ARGS__))

/* m to the nearest wall that is not a gate, or 8 if none is nearer than that. */
DROVE_API double drove_ground_clearance(const drove_ground *ground, double x, double y, double z);
#define drove_ground_clearance(...)                                                                \
    drove_ground_clearance(DROVE_OPTIONAL(3, DROVE_NO_Z_LAST, __VA_ARGS__))

typedef struct drove_surface {
    float height;    /* m */
    float normal[3]; /* a unit vector: along x, along y, and up */
} drove_surface;

/* Off the mesh, or without one, the ground is level at 0. */
DROVE_API drove_surface drove_ground_surface(const drove_ground *ground, double x, double y,
                                             double z);
#define drove_ground_surface(...)                                                                  \
    drove_ground_surface(DROVE_OPTIONAL(3, DROVE_NO_Z_LAST, __VA_ARGS__))

/* Gives the x, y and height of a position in the arrays of a simulation's flock. Where floors are
 * stacked, those hold them side by side along x, so adding the origin is not enough. */
DROVE_API void drove_ground_locate(const drove_ground *ground, float x, float y, double point[3]);

/* For drawing: the x, y and height of each corner. Returns 0, and writes nothing, past the last. */
DROVE_API int drove_ground_triangle(const drove_ground *ground, size_t index, double corners[3][3]);

#define DROVE_NO_GATE UINT32_MAX

/* One straight piece of a fence, a gate or the outline of an area. */
typedef struct drove_wall {
    double x0, y0, x1, y1;
    drove_shape_kind kind;
    uint32_t gate; /* its number, or DROVE_NO_GATE */
} drove_wall;

/* For drawing. Returns 0, and writes nothing, past the last wall. [z] gets the height of the floor
 * that it stands on. */
DROVE_API int drove_ground_wall(const drove_ground *ground, size_t index, drove_wall *wall,
                                double *z);
#define drove_ground_wall(...) drove_ground_wall(DROVE_OPTIONAL(3, DROVE_NULL_LAST, __VA_ARGS__))

#ifdef __cplusplus
}
#endif

#endif
