/* The paths of the dogs and of a sample of the sheep, in bounded memory. */
#ifndef DROVE_TRAILS_H
#define DROVE_TRAILS_H

#include "drawing/frame.h"

typedef struct TrailPoint {
    double x, y;
    float z;
} TrailPoint;

typedef struct Trails {
    size_t sheep, count; /* the sheep's come first */
    size_t length;
    uint64_t period;    /* steps between points; it doubles whenever they fill up */
    TrailPoint *points; /* by time and then by trail */
} Trails;

bool trail_point_is_due(const Trails *trails, uint64_t step);

/* The animals must be the same in every frame. */
void extend_trails(Trails *trails, const Frame *frame);
const Animal *owner_of_trail(const Trails *trails, const Frame *frame, size_t trail);
void free_trails(Trails *trails);

#endif
