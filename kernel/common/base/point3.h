/* Points and vectors with three parts. On a plane the third is 0, and changes no result. */
#ifndef DROVE_POINT3_H
#define DROVE_POINT3_H

#include "base/axes.h"
#include "base/numbers.h"

typedef struct Point3 {
    double x, y, z;
} Point3;

/* One array of floats for each axis. `z` is NULL on a plane. */
typedef struct VectorColumns {
    float *x, *y, *z;
} VectorColumns;

static inline double part_of(Point3 a, uint32_t axis) {
    return axis == AXIS_X ? a.x : axis == AXIS_Y ? a.y : a.z;
}

static inline Point3 point_sum(Point3 a, Point3 b) {
    return (Point3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Point3 point_difference(Point3 a, Point3 b) {
    return (Point3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double squared_length(Point3 a) { return a.x * a.x + a.y * a.y + a.z * a.z; }
static inline int is_origin(Point3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }

static inline Point3 point_in(VectorColumns columns, size_t i) {
    return (Point3){columns.x[i], columns.y[i], columns.z ? columns.z[i] : 0};
}

static inline void set_point(VectorColumns columns, size_t i, Point3 a) {
    columns.x[i] = (float)a.x;
    columns.y[i] = (float)a.y;
    if (columns.z) columns.z[i] = (float)a.z;
}

/* As random_direction, over the circle or the sphere. */
static inline Point3 random_direction_in(uint32_t dimensions, uint64_t seed) {
    UnitVector drawn = draw_direction(dimensions, seed);
    return (Point3){drawn.x, drawn.y, drawn.z};
}

#endif
