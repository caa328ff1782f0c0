/* The baker, for C: from a level's raw triangles to the walkable ones. */
#ifndef DROVE_IO_BAKE_BAKE_H
#define DROVE_IO_BAKE_BAKE_H

#include <drove/io.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BAKE_CELL 0.0625 /* m: the width of a voxel */

typedef struct Level {
    const float *vertices; /* x, y and the height, in metres near 0 */
    const int *triangles;
    size_t triangle_count;
    bool is_mirrored; /* its floors go clockwise from above */
    bool is_baked;    /* every triangle is walkable as it is */
    double max_step, gradient, water, headroom;
    /* Gets each triangle's corners, in the same frame. False stops the bake. */
    bool (*emit)(void *context, const double corners[3][3]);
    void *context;
    drove_progress progress; /* or NULL */
    void *progress_context;
} Level;

/* Some floor, and a point on its largest triangle. */
typedef struct FloorShare {
    double area; /* m^2, from above */
    double x, y, height, largest;
} FloorShare;

typedef struct BakeResult {
    const char *failure;      /* NULL if it worked */
    double cell;              /* m: over BAKE_CELL only if the level has a vast amount of detail */
    double climb;             /* m: the step that was allowed, which steep slopes raise */
    double max_step;          /* and with what rounding can add between the triangles */
    FloorShare downward;      /* left out */
    bool looks_baked;         /* it has stacked floors and steep faces, but no walls */
    size_t cut_off_triangles; /* they are emitted last */
} BakeResult;

BakeResult drove_bake_level(const Level *level);

#ifdef __cplusplus
}
#endif

#endif
