/* The distance from every node of a roadmap to one destination, and the way to go. */
#ifndef DROVE_NAV_ROUTE_FIELD_H
#define DROVE_NAV_ROUTE_FIELD_H

#include "nav/destination.h"
#include "nav/roadmap.h"
#include "nav/route.h"

/* Ways are numbered round a diamond, which takes no trigonometry. The numbers past those stand for
 * a brick that has no one way. */
enum { WAYS = 1024, WAY_NEEDS_SEARCH = WAYS, WAY_NONE };

typedef struct RouteField {
    const Roadmap *roadmap;  /* NULL for a slot that is free */
    Destination destination; /* an area is borrowed */
    float *distance;         /* by node */
    uint16_t *way;           /* by hex; in the same block */
    bool is_current, is_used;
} RouteField;

/* The unit vector for each number. */
void drove_list_ways(Vec ways[WAYS]);

/* The march must have room for the roadmap's nodes. */
void drove_fill_route_field(RouteField *field, March *march);

/* For any point, though a brick with a way of its own needs only the table. */
Route drove_route_in_field(const RouteField *field, const Vec ways[WAYS], Vec at);

#endif
