/* A level's triangles as they are gathered, from a file or from memory, and then baked. */
#ifndef DROVE_IO_TERRAIN_LEVEL_H
#define DROVE_IO_TERRAIN_LEVEL_H

#include "io/gltf/transform.h"
#include "io/terrain/terrain.h"

typedef struct LevelMesh {
    const Source *source;
    Terrain *terrain;
    Buffer vertices;  /* float x and y from `origin`, and the height */
    Buffer triangles; /* int, in threes */
    Point origin;     /* the first vertex, so that floats hold map coordinates */
    bool is_mirrored; /* its floors go clockwise from above */
    bool has_unit;
    uint64_t matched; /* a bit for each pattern to ignore */
    char names[160];  /* of its first objects, for an error */
} LevelMesh;

static inline size_t vertex_count_of(const LevelMesh *mesh) {
    return mesh->vertices.length / (3 * sizeof(float));
}

/* These apply the terrain's scales. `line` is for an error, and may be 0. */
drove_status drove_add_level_vertex(LevelMesh *mesh, size_t line, Point at, double height);
drove_status drove_add_level_triangle(LevelMesh *mesh, size_t line, const int corners[3]);

/* From a file's axes, of which `up` points up or with a `sign` of -1 down, to x, y and height. */
Transform drove_level_axes(LevelMesh *mesh, int up, double sign, double unit);

/* `corners` has x, y and z three times. */
drove_status drove_place_level_triangle(LevelMesh *mesh, const Transform *transform,
                                        const double corners[9]);

/* Whether the object or node of this name is to be left out, with all that is under it. */
bool drove_is_ignored(LevelMesh *mesh, const char *name);

/* If `status` is good, bakes it into the terrain. Frees it in any case. */
drove_status drove_finish_level(LevelMesh *mesh, drove_status status);

#endif
