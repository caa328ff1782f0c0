/* The way of one body to a point, round walls and round a berth. */
#ifndef DROVE_NAV_PATH_H
#define DROVE_NAV_PATH_H

#include "ground/walls.h"

/* A disc of ground that a body goes round if it can. */
typedef struct Berth {
    Vec centre;
    float radius; /* 0 for none */
} Berth;

/* Where to go, and at most how fast. */
typedef struct Order {
    Vec to;
    float speed;
    bool passing; /* it need not stop there */
    Berth berth;
} Order;

enum { MAX_PATH_POINTS = 48, AGE_WITHOUT_A_PLAN = UINT16_MAX };

enum {
    PATH_COMPLETE,
    PATH_PARTIAL, /* its last point is as near as the body can get */
    PATH_BLOCKED  /* and a plan that was made from that point found nothing better */
};

/* The next stretch of the way. */
typedef struct Path {
    Vec planned_for;
    uint32_t age; /* in steps */
    uint32_t count, next;
    uint32_t outcome;
    Vec points[MAX_PATH_POINTS]; /* all in the body's layer, even where they lead out of it */
} Path;

/* Call it once in each step of `dt` seconds. It empties a path that is no longer needed. */
bool drove_needs_planning(Barriers barriers, Path *path, Vec at, const Order *order, float dt);

/* The order with a nearer point in place of its own, if the way is not straight. */
Order drove_follow_path(Barriers barriers, Path *path, Vec at, Order order);

/* For when the walls have changed. */
static inline void retry_blocked_path(Path *path) {
    if (path->outcome == PATH_BLOCKED) path->outcome = PATH_PARTIAL;
}

static inline bool is_at_a_dead_end(const Path *path, Vec at) {
    const float arrived = 0.5f; /* m: half a hex */
    return path->outcome != PATH_COMPLETE &&
           (!path->count || distance(at, path->points[path->count - 1]) < arrived);
}

#endif
