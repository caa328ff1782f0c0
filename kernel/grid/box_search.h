/* The agents in a box, as runs of places. The search skips from one occupied row to the next, so
 * empty ground costs nothing. */
#ifndef DROVE_BOX_SEARCH_H
#define DROVE_BOX_SEARCH_H

#include "grid/cells.h"

/* The lines that a box covers along one axis: two stretches if it crosses a seam. */
typedef struct LineRanges {
    int32_t first[2], last[2];
    uint32_t count;
} LineRanges;

typedef struct BoxSearch {
    const Storage *storage; /* binned */
    uint32_t dimensions;
    bool has_sparse_cells;
    LineRanges along[AXES];
    uint32_t piece;    /* the next to be searched; bit n picks the stretch along axis n */
    Lines first, last; /* of the present piece */
    uint32_t from;     /* the first place that may still be in it */
} BoxSearch;

/* The corners are from the origin, and may be infinite or outside a wrapped world. */
void drove_box_start(BoxSearch *search, const Storage *storage, const Grid *grid, Point3 low,
                     Point3 high);

/* A cube that holds everyone within `range`, however their distance is rounded. */
void drove_box_round(BoxSearch *search, const Storage *storage, const Grid *grid, Point3 centre,
                     double range);

/* No run is empty, and none overlaps another. False if there are no more. */
bool drove_box_next(BoxSearch *search, Range *span);

#endif
