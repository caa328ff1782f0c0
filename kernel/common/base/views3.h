/* The host's vectors with their third part. */
#ifndef DROVE_VIEWS3_H
#define DROVE_VIEWS3_H

#include "base/point3.h"
#include "base/views.h"

typedef struct View3 {
    drove_vectors xy;
    drove_values z; /* absent on a plane */
} View3;

/* As in VIEW3(agents, position). */
#define VIEW3(batch, field) ((View3){(batch)->field, (batch)->field##_z})

static inline Point3 read_point(const View3 *view, size_t i) {
    Point flat = read_vector(&view->xy, i);
    Point3 point = {flat.x, flat.y, 0};
    if (!view->z.data) return point;
    if (view->xy.precision == DROVE_DOUBLE) {
        memcpy(&point.z, value_at(&view->z, i), sizeof point.z);
    } else {
        float narrow;
        memcpy(&narrow, value_at(&view->z, i), sizeof narrow);
        point.z = narrow;
    }
    return point;
}

static inline void write_z(const View3 *view, size_t i, double z) {
    float narrow = (float)z;
    if (view->xy.precision == DROVE_DOUBLE)
        memcpy(value_at(&view->z, i), &z, sizeof z);
    else
        memcpy(value_at(&view->z, i), &narrow, sizeof narrow);
}

static inline void write_point(const View3 *view, size_t i, Point3 point) {
    write_vector(&view->xy, i, (Point){point.x, point.y});
    if (view->z.data) write_z(view, i, point.z);
}

#endif
