/* The answer of every kind of field. */
#ifndef DROVE_NAV_ROUTE_H
#define DROVE_NAV_ROUTE_H

#include "vec.h"

typedef struct Route {
    Vec direction;  /* a unit vector, or 0 */
    float distance; /* INFINITY if there is none */
} Route;

#define NO_ROUTE ((Route){{0, 0}, INFINITY})

static inline Route straight_route(Vec from, Vec to) {
    return (Route){unit(minus(to, from)), distance(from, to)};
}

#endif
