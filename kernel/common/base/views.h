/* Reads and writes the host's strided memory, which need not be aligned. */
#ifndef DROVE_VIEWS_H
#define DROVE_VIEWS_H

#include "base/numbers.h"
#include "base/point3.h"

#include <drove/kernel.h>

/* The first failure wins; later checks see it and do nothing. */
typedef struct ViewCheck {
    size_t count;
    drove_error *error;
    drove_status status;
} ViewCheck;

/* These also make the strides explicit. The first refuses a z, and the second allows one. */
void drove_check_vectors(ViewCheck *check, const char *name, drove_vectors *view);
void drove_check_vectors3(ViewCheck *check, const char *name, drove_vectors *view);
void drove_check_values(ViewCheck *check, const char *name, drove_values *view, size_t size);

static inline Point read_vector(const drove_vectors *view, size_t i) {
    const char *x = (const char *)view->x + i * view->stride;
    const char *y = (const char *)view->y + i * view->stride;
    if (view->precision == DROVE_DOUBLE) {
        Point point;
        memcpy(&point.x, x, sizeof point.x);
        memcpy(&point.y, y, sizeof point.y);
        return point;
    }
    float narrow_x, narrow_y;
    memcpy(&narrow_x, x, sizeof narrow_x);
    memcpy(&narrow_y, y, sizeof narrow_y);
    return (Point){narrow_x, narrow_y};
}

static inline void write_vector(const drove_vectors *view, size_t i, Point point) {
    char *x = (char *)view->x + i * view->stride;
    char *y = (char *)view->y + i * view->stride;
    if (view->precision == DROVE_DOUBLE) {
        memcpy(x, &point.x, sizeof point.x);
        memcpy(y, &point.y, sizeof point.y);
        return;
    }
    float narrow_x = (float)point.x;
    float narrow_y = (float)point.y;
    memcpy(x, &narrow_x, sizeof narrow_x);
    memcpy(y, &narrow_y, sizeof narrow_y);
}

static inline void *value_at(const drove_values *view, size_t i) {
    return (char *)view->data + i * view->stride;
}

static inline double z_at(const drove_vectors *view, size_t i, double fallback) {
    if (!view->z.data) return fallback;
    if (view->precision == DROVE_DOUBLE) {
        memcpy(&fallback, value_at(&view->z, i), sizeof fallback);
        return fallback;
    }
    float narrow;
    memcpy(&narrow, value_at(&view->z, i), sizeof narrow);
    return narrow;
}

static inline void write_z(const drove_vectors *view, size_t i, double z) {
    float narrow = (float)z;
    if (view->precision == DROVE_DOUBLE)
        memcpy(value_at(&view->z, i), &z, sizeof z);
    else
        memcpy(value_at(&view->z, i), &narrow, sizeof narrow);
}

static inline Point3 read_point(const drove_vectors *view, size_t i) {
    Point flat = read_vector(view, i);
    return (Point3){flat.x, flat.y, z_at(view, i, 0)};
}

static inline void write_point(const drove_vectors *view, size_t i, Point3 point) {
    write_vector(view, i, (Point){point.x, point.y});
    if (view->z.data) write_z(view, i, point.z);
}

/* For views of 32-bit values, which may be absent. */
static inline uint32_t word_at(const drove_values *view, size_t i, uint32_t fallback) {
    if (view->data) memcpy(&fallback, value_at(view, i), sizeof fallback);
    return fallback;
}

static inline float float_at(const drove_values *view, size_t i, float fallback) {
    if (view->data) memcpy(&fallback, value_at(view, i), sizeof fallback);
    return fallback;
}

static inline void give_word(const drove_values *view, size_t i, const void *word) {
    if (view->data) memcpy(value_at(view, i), word, sizeof(uint32_t));
}

#endif
