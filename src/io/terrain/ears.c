#include "io/terrain/ears.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct Face {
    const float *vertices;
    const int *indices;
    int corners;
    double normal[3];
} Face;

/* One part of the cross product of the sides from corner `a` to `b` and to `c`. */
static double cross_component(const Face *face, int a, int b, int c, int axis) {
    const float *from = face->vertices + 3 * (size_t)face->indices[a];
    const float *one = face->vertices + 3 * (size_t)face->indices[b];
    const float *other = face->vertices + 3 * (size_t)face->indices[c];
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    return ((double)one[u] - from[u]) * (other[v] - from[v]) -
           ((double)one[v] - from[v]) * (other[u] - from[u]);
}

/* Above 0 if the three go round the same way as the face. */
static double orientation(const Face *face, int a, int b, int c) {
    double turn = 0;
    for (int axis = 0; axis < 3; axis++)
        turn += face->normal[axis] * cross_component(face, a, b, c, axis);
    return turn;
}

static bool is_ear(const Face *face, int tip) {
    int before = (tip + face->corners - 1) % face->corners;
    int after = (tip + 1) % face->corners;
    if (orientation(face, before, tip, after) < 0) return false;
    for (int other = (after + 1) % face->corners; other != before;
         other = (other + 1) % face->corners)
        if (orientation(face, before, tip, other) > 0 && orientation(face, tip, after, other) > 0 &&
            orientation(face, after, before, other) >= 0)
            return false;
    return true;
}

void drove_clip_ear(const float *vertices, int *face, int corners, int triangle[3]) {
    Face own = {vertices, face, corners, {0}};
    for (int c = 2; c < corners; c++)
        for (int axis = 0; axis < 3; axis++)
            own.normal[axis] += cross_component(&own, 0, c - 1, c, axis);
    int tip = 1;
    while (corners > 3 && tip + 1 < corners && !is_ear(&own, tip))
        tip++; /* one that crosses itself may have none */
    for (int c = 0; c < 3; c++) triangle[c] = face[(tip - 1 + c) % corners];
    memmove(face + tip, face + tip + 1, (size_t)(corners - tip - 1) * sizeof *face);
}
