/* Tells whether a point is inside a set of polygons. */
#ifndef DROVE_GROUND_AREAS_H
#define DROVE_GROUND_AREAS_H

#include "ground/outline.h"

typedef struct Edge {
    Vec from, to;
} Edge;

/* The edges are listed by horizontal strip, so a test meets only those near its own height. All
 * zero is the empty set. */
typedef struct Areas {
    Bounds bounds;
    uint32_t strips;
    float strips_per_metre;
    uint32_t *starts;
    Edge *edges;
} Areas;

/* Anticlockwise outlines add to the set, and clockwise ones cut holes. Free it even after a
 * failure.
 */
bool drove_areas_fill(Areas *areas, Heap *heap, const Outline *outlines, size_t count);
void drove_areas_free(Areas *areas, Heap *heap);

bool drove_areas_contain(const Areas *areas, Vec at);

static inline bool has_areas(const Areas *areas) { return areas->strips > 0; }

#endif
