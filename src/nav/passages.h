/* Points along the middle of narrow places: samples of the walls' medial axis. */
#ifndef DROVE_NAV_PASSAGES_H
#define DROVE_NAV_PASSAGES_H

#include "nav/clearance.h"

typedef struct PassageNode {
    uint32_t cell;
    Vec at;
} PassageNode;

/* A finely curved wall gives far more than are needed, so they are thinned out. */
enum { MAX_PASSAGES_IN_CELL = 12 };

/* For a disc of this radius, whichever gates are open, in order of cell. The array is the caller's
 * to return. NULL if there is no memory. */
PassageNode *drove_find_passages(Heap *heap, const ClearanceMap *map, const drove_ground *ground,
                                 float radius, uint32_t *count);

#endif
