/* Whether a polygon's outline crosses or touches itself. */
#ifndef DROVE_GROUND_CROSSINGS_H
#define DROVE_GROUND_CROSSINGS_H

#include "ground/outline.h"

typedef struct Crossing {
    bool exists;
    Point from, to; /* a side that meets another */
} Crossing;

/* `outline` is the shape in floats. One that only rounding makes, or that is within a millimetre,
 * does not count. False if there is no memory. */
bool drove_find_crossing(Heap *heap, Point origin, const drove_shape *shape, Outline outline,
                         Crossing *crossing);

#endif
