/* A grid that covered the widest body would make everyone pay for it. So a few bodies that are far
 * wider than the rest are giants: each searches a box of its own, and the others find them in a
 * list. */
#ifndef DROVE_GIANTS_H
#define DROVE_GIANTS_H

#include "grid/cells.h"
#include "rules/passes.h"

typedef struct BodySizes {
    float usual, widest; /* m: radii. Any body that is wider than the first is a giant. */
    bool are_equal;
} BodySizes;

static inline bool has_giants(BodySizes sizes) { return sizes.widest > sizes.usual; }

/* It depends on nothing but how many have each radius. */
BodySizes drove_measure_bodies(const Storage *storage, bool may_have_giants);

/* Places, in order of id. */
typedef struct Giants {
    uint32_t count, places[MAX_GIANTS];
} Giants;

void drove_list_giants(const Storage *storage, float usual_radius, Giants *giants);

/* Those of them that may meet any of these places, by the rows or slabs that they were binned in.
 */
void drove_pick_giants(const Storage *storage, const Grid *grid, const Giants *all, Range places,
                       Giants *near);

#endif
