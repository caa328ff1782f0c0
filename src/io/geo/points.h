/* Runs of points that are converted in place. */
#ifndef DROVE_IO_GEO_POINTS_H
#define DROVE_IO_GEO_POINTS_H

#include "base/views.h"

#include <stdbool.h>

/* Each is a pair of doubles. One whose x is NaN is blank, and is left alone. */
typedef struct PointRun {
    void *first;
    size_t count, stride;
} PointRun;

static inline Point *point_in_run(PointRun run, size_t index) {
    return (void *)((char *)run.first + index * run.stride);
}

typedef struct Extent {
    Point low, high;
} Extent;

#define NO_EXTENT ((Extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void include_point(Extent *extent, Point point) {
    extent->low = (Point){fmin(extent->low.x, point.x), fmin(extent->low.y, point.y)};
    extent->high = (Point){fmax(extent->high.x, point.x), fmax(extent->high.y, point.y)};
}

static inline void extend(Extent *extent, drove_vectors points, size_t count) {
    for (size_t i = 0; points.x && i < count; i++) include_point(extent, read_vector(&points, i));
}

static inline Extent extent_of_run(PointRun run) {
    Extent extent = NO_EXTENT;
    for (size_t i = 0; i < run.count; i++) include_point(&extent, *point_in_run(run, i));
    return extent;
}

static inline double longer_side(Extent extent) {
    return fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y);
}

static inline void scale_run(PointRun run, double factor) {
    for (size_t i = 0; i < run.count; i++) {
        Point *point = point_in_run(run, i);
        *point = (Point){point->x * factor, point->y * factor};
    }
}

/* Longitude may run from 0 to 360 too. */
static inline bool fits_the_globe(Extent extent) {
    return extent.low.x >= -180 && extent.high.x <= 360 && extent.low.y >= -90 &&
           extent.high.y <= 90;
}

#endif
