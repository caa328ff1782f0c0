/* A direction in a few bits, as a number round a diamond. */
#ifndef DROVE_NAV_DIRECTIONS_H
#define DROVE_NAV_DIRECTIONS_H

#include "vec.h"

enum { DIRECTION_BITS = 10, DIRECTIONS = 1020, NO_DIRECTION = DIRECTIONS };

static inline uint32_t number_of_direction(Vec direction) {
    float size = fabsf(direction.x) + fabsf(direction.y);
    if (size == 0) return NO_DIRECTION;
    float quarters = direction.y < 0 ? 3 + direction.x / size : 1 - direction.x / size;
    return (uint32_t)(quarters * (DIRECTIONS / 4.0f) + 0.5f) % DIRECTIONS;
}

static inline Vec direction_numbered(uint32_t number) {
    float quarters = (float)number / (DIRECTIONS / 4.0f);
    float x = fabsf(quarters - 2) - 1;
    return number == NO_DIRECTION ? (Vec){0, 0}
                                  : unit((Vec){x, copysignf(1 - fabsf(x), 2 - quarters)});
}

#endif
