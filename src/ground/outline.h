/* Takes in the host's points, polylines and polygons. */
#ifndef DROVE_GROUND_OUTLINE_H
#define DROVE_GROUND_OUTLINE_H

#include "base/memory.h"
#include "vec.h"

#include <drove/ground.h>

typedef struct Outline {
    Vec *corners;
    uint32_t count;
} Outline;

typedef enum OutlineKind { POINTS, POLYLINE, POLYGON } OutlineKind;

static inline bool in_range(Point origin, Point point) {
    return fabs(point.x - origin.x) <= DROVE_MAX_RANGE &&
           fabs(point.y - origin.y) <= DROVE_MAX_RANGE;
}

static inline Vec to_local(Point origin, Point point) {
    return (Vec){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

static inline Point to_world(Point origin, Vec at) {
    return (Point){origin.x + at.x, origin.y + at.y};
}

/* `what` and, unless it is SIZE_MAX, `number` name the point in the error. */
drove_status drove_take_point(Point origin, Point point, const char *what, size_t number, Vec *at,
                              drove_error *error);

/* Lines lose their repeated corners. A polygon also comes out anticlockwise from its least corner,
 * so that the way it was written changes nothing. The corners are the caller's to return. */
drove_status drove_take_outline(Heap *heap, Point origin, const drove_shape *shape,
                                OutlineKind kind, Outline *outline, drove_error *error);

/* Frees it, and passes on the failure. */
static inline drove_status drop_outline(Heap *heap, Outline *outline, drove_status failure) {
    drove_heap_free(heap, outline->corners);
    *outline = (Outline){0};
    return failure;
}

void drove_reverse_outline(Outline outline);

/* Below 0 if it runs clockwise. */
double drove_twice_the_area(Outline outline);

static inline Bounds bounds_of(Outline outline) {
    Bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < outline.count; i++) bounds = including(bounds, outline.corners[i]);
    return bounds;
}

static inline Vec within_range(Vec at) {
    const float most = (float)DROVE_MAX_RANGE;
    return nearest_in((Bounds){{-most, -most}, {most, most}}, at);
}

#endif
