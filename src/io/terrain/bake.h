/* Recast, for C: from raw level geometry to the walkable triangles of one floor. */
#ifndef DROVE_IO_TERRAIN_BAKE_H
#define DROVE_IO_TERRAIN_BAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Level {
    const float *vertices; /* x, up and the other, in metres near 0 */
    const int *triangles;
    const uint8_t *walkable; /* 1 or 0 for each triangle */
    int vertex_count, triangle_count;
    float max_step, gradient, water;
    /* Gets each triangle's corners, in the same frame. False stops the bake. */
    bool (*emit)(void *context, const float corners[3][3]);
    void *context;
} Level;

typedef struct BakeResult {
    const char *failure; /* NULL if it worked */
    float climb;    /* m: the step that was allowed, which coarse cells or steep slopes raise */
    float max_step; /* and with what rounding can add between the triangles */
    double kept, stacked, isolated; /* m^2: kept; left out on another floor; left out as cut off */
} BakeResult;

BakeResult drove_bake(const Level *level);

#ifdef __cplusplus
}
#endif

#endif
