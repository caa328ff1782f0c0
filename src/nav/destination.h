/* Where a crowd is going: a point or an area. */
#ifndef DROVE_NAV_DESTINATION_H
#define DROVE_NAV_DESTINATION_H

#include "ground/floors/laid_outlines.h"

typedef struct GoalArea {
    Outline outline;
    Areas inside;
} GoalArea;

typedef struct Destination {
    Vec point;      /* unused for an area */
    GoalArea *area; /* NULL for a point */
} Destination;

/* Takes a host's one walkable point, or three or more corners. It is to be goal `number`, of
 * `goals` so far. */
drove_status drove_take_destination(Heap *heap, const drove_ground *ground, uint32_t number,
                                    uint32_t goals, drove_vectors corners, size_t count,
                                    Destination *destination, drove_error *error);

/* The outline becomes the destination's, even if there is no memory and this returns false. */
bool drove_destination_from(Heap *heap, Outline outline, Destination *destination);
void drove_free_destination(Heap *heap, Destination destination);

/* Its point, or its corners. */
static inline Outline outline_of(Destination *destination) {
    return destination->area ? destination->area->outline : (Outline){&destination->point, 1};
}

/* The copy of `at` in the destination's layer, if that is close to it; or else `at`. */
Vec drove_approach_of(const drove_ground *ground, Destination destination, Vec at);

/* `at` itself if that is in the area. */
Vec drove_nearest_in_destination(Destination destination, Vec at);

#endif
