/* Collects the shapes of a ground while files are read. */
#ifndef DROVE_IO_TERRAIN_SHAPES_H
#define DROVE_IO_TERRAIN_SHAPES_H

#include "io/geo/points.h"
#include "io/text/buffer.h"

#include <drove/ground.h>

typedef struct ShapeEntry {
    drove_shape_kind kind;
    size_t points_end, name_at;
    size_t feature; /* of its file, for a field */
} ShapeEntry;

typedef struct Shapes {
    Buffer points;  /* Point */
    Buffer entries; /* ShapeEntry */
    Buffer names;
    Buffer views;   /* drove_shape */
    Buffer heights; /* double: of the floors of the first shapes */
} Shapes;

static inline size_t point_count(const Buffer *points) { return points->length / sizeof(Point); }

static inline size_t shape_count(const Shapes *shapes) {
    return shapes->entries.length / sizeof(ShapeEntry);
}

static inline ShapeEntry *entries_of(const Shapes *shapes) { return (void *)shapes->entries.bytes; }

static inline size_t first_point_of(const Shapes *shapes, size_t shape) {
    return shape ? entries_of(shapes)[shape - 1].points_end : 0;
}

static inline drove_vectors view_of_points(const Buffer *points, size_t first) {
    if (first >= point_count(points)) return (drove_vectors){0};
    const Point *start = (const Point *)(const void *)points->bytes + first;
    return drove_doubles(&start->x, &start->y, sizeof *start);
}

/* `z` must last as long as the view. */
static inline drove_vectors view_of_area(const Buffer *corners, const double *z) {
    drove_vectors view = view_of_points(corners, 0);
    if (!isnan(*z)) view.z = drove_strided(z, 0);
    return view;
}

static inline PointRun run_of_points(const Buffer *points, size_t first) {
    return (PointRun){points->bytes + first * sizeof(Point), point_count(points) - first,
                      sizeof(Point)};
}

/* Makes a shape of the points appended since the last one. `name` is what errors will call it. */
bool drove_shapes_close(Shapes *shapes, drove_shape_kind kind, const char *name);

/* The name of a hole that reaches outside the field before it, or NULL if there is none. */
const char *drove_find_stray_hole(const Shapes *shapes);

/* Points the plan at the shapes, which must outlive it. */
bool drove_shapes_to_plan(Shapes *shapes, drove_ground_plan *plan);

void drove_shapes_free(Shapes *shapes);

#endif
