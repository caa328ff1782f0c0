/* Reads and writes the host's strided memory, which need not be aligned. */
#ifndef DROVE_VIEWS_H
#define DROVE_VIEWS_H

#include "base/numbers.h"

#include <drove/kernel.h>

/* The first failure wins; later checks see it and do nothing. */
typedef struct ViewCheck {
    size_t count;
    drove_error *error;
    drove_status status;
} ViewCheck;

/* These also make the stride explicit. */
void drove_check_vectors(ViewCheck *check, const char *name, drove_vectors *view);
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
