/* The space that a flock lives in: its dimensions, its walls, and the axes that wrap. */
#ifndef DROVE_WORLD_H
#define DROVE_WORLD_H

#include "base/point3.h"
#include "rules/wrap.h"

#include <stdbool.h>

typedef struct World {
    uint32_t dimensions;
    bool has_bounds, wraps;
    Point3 lowest, highest; /* m: the walls to bounce off, as given */
    Point3 period;          /* m, as given; 0 for an axis that does not wrap */
} World;

static inline Point3 wrapped_point(Point3 at, const World *world) {
    if (!world->wraps) return at;
    return (Point3){wrapped(at.x, world->period.x), wrapped(at.y, world->period.y),
                    wrapped(at.z, world->period.z)};
}

#endif
