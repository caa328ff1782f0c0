/* The way and the distance from anywhere to one place, for animals and for a host that asks point
 * by point. It is a field that is always up to date, with a memo of its answers at the hexes. */
#ifndef DROVE_NAV_GOAL_FIELD_H
#define DROVE_NAV_GOAL_FIELD_H

#include "nav/route.h"
#include "nav/router.h"

enum { MAX_INTERIOR_POINTS = 48 };

typedef struct GoalField {
    drove_router *router;
    uint64_t serial;        /* of a host's goal; see api/goals.h */
    struct GoalField *next; /* among those */
    Field *field;
    Destination whole;
    Destination sought; /* the whole, or its interior */
    uint64_t *memo;
    /* The part of an area that is farthest from its outline: */
    Places interior;
    Edge interior_points[MAX_INTERIOR_POINTS];
    float interior_depth; /* m */
} GoalField;

/* Copies the outline, which is one point or a polygon. NULL if there is no memory. */
GoalField *drove_new_goal(drove_router *router, Outline outline, float width, bool only_interior);
void drove_free_goal(GoalField *goal); /* NULL is allowed */

/* It must be called after any change to the site, before the goal is read. */
void drove_update_goal(GoalField *goal);

/* These are safe from many threads. */

/* Smooth, which suits the middle of a flock. It may graze a wall's end. */
Route drove_route_from(const GoalField *goal, Vec at);

/* A body that follows this never sticks, and a point off the ground has none. */
Route drove_route_for_body(const GoalField *goal, Vec at);

typedef struct Whereabouts {
    float distance;  /* as in a Route, but rougher */
    uint32_t region; /* of the roadmap; NO_REGION if it has no waypoint there */
} Whereabouts;

#define NO_REGION NO_WAYPOINT

Whereabouts drove_whereabouts(const GoalField *goal, Vec at);

#endif
