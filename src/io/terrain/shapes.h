/* Collects the shapes of a ground while files are read. */
#ifndef DROVE_IO_TERRAIN_SHAPES_H
#define DROVE_IO_TERRAIN_SHAPES_H

#include "base/views.h"
#include "io/text/buffer.h"

#include <drove/ground.h>

typedef struct Shapes {
    Buffer points;  /* Point */
    Buffer entries; /* private */
    Buffer names;
    Buffer views; /* drove_shape */
} Shapes;

static inline size_t point_count(const Buffer *points) { return points->length / sizeof(Point); }

static inline drove_vectors view_of_points(const Buffer *points, size_t first) {
    if (first >= point_count(points)) return (drove_vectors){0};
    const Point *start = (const Point *)(const void *)points->bytes + first;
    return drove_doubles(&start->x, &start->y, sizeof *start);
}

typedef struct Extent {
    Point low, high;
} Extent;

#define NO_EXTENT ((Extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void extend(Extent *extent, drove_vectors points, size_t count) {
    for (size_t i = 0; points.x && i < count; i++) {
        Point point = read_vector(&points, i);
        extent->low = (Point){fmin(extent->low.x, point.x), fmin(extent->low.y, point.y)};
        extent->high = (Point){fmax(extent->high.x, point.x), fmax(extent->high.y, point.y)};
    }
}

/* Makes a shape of the points appended since the last one. `name` is what errors will call it. */
bool drove_shapes_close(Shapes *shapes, drove_shape_kind kind, const char *name);

/* Points the plan at the shapes, which must outlive it. */
bool drove_shapes_to_plan(Shapes *shapes, drove_ground_plan *plan);

void drove_shapes_free(Shapes *shapes);

#endif
