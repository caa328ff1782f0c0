/* A roadmap says which side of each wall to pass. How far out to pass it is settled here, by the
 * crowd, which is what spreads a stream round a corner. */
#ifndef DROVE_NAV_DETOUR_H
#define DROVE_NAV_DETOUR_H

#include "nav/destination.h"
#include "nav/outlook.h"

/* The next two points of a route, in the traveller's layer. At its end they are the same. */
typedef struct Passing {
    Vec at, corner, after;
    const Destination *end; /* if `after` is that; else NULL */
    const Vec *kept;        /* the point that they are going by now, or NULL */
    uint32_t luck;
} Passing;

typedef struct Detour {
    bool is_crowded, is_quicker;
    Vec by;
} Detour;

Detour drove_find_detour(const Outlook *outlook, const Passing *passing);

#endif
