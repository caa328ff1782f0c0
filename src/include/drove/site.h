/* drove site: changing the ground while it is in use, and asking the way over it. <drove/crowd.h>
 * includes it, and docs/routes.md explains it. Every call takes a host's router, or a simulation's
 * from drove_sim_router. */
#ifndef DROVE_SITE_H
#define DROVE_SITE_H

#include <drove/crowd.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Gates ---- */

DROVE_API drove_status drove_router_set_gate(drove_router *router, uint32_t gate, int open,
                                             drove_error *error);

/* While it is open, bodies cross it only towards the side that (x, y) points to. (0, 0) ends that.
 */
DROVE_API drove_status drove_router_set_one_way(drove_router *router, uint32_t gate, double x,
                                                double y, drove_error *error);

/* Says that you will open it in so many seconds, so that agents may go and wait at it. INFINITY
 * takes that back. A simulation's timetable does this by itself. */
DROVE_API drove_status drove_router_expect_gate(drove_router *router, uint32_t gate, double seconds,
                                                drove_error *error);

/* ---- Obstacles, zones and links ---- */

#define DROVE_MIN_ZONE_SPEED 0.01
#define DROVE_MAX_ZONE_SPEED 1.0
#define DROVE_MAX_ZONE_COST 1e4
#define DROVE_MAX_LINK_SECONDS 1e5

typedef enum drove_feature_kind {
    DROVE_FEATURE_OBSTACLE = 0, /* a solid area, which pushes out whoever is under it */
    DROVE_FEATURE_ZONE = 1,     /* an area that is slow, or dear to routes */
    DROVE_FEATURE_LINK = 2      /* joins two walkable points, as a ladder or a lift does */
} drove_feature_kind;

typedef struct drove_feature {
    size_t size;
    drove_feature_kind kind;
    uint32_t id;           /* output only */
    drove_vectors corners; /* m: of an area on one floor, or a link's two ends, each with its z */
    size_t corner_count;
    double from_seconds,
        until_seconds;   /* it is there between these times; default 0 and INFINITY */
    double speed;        /* of a zone: a factor on people's speed, from 0.01 to the default of 1 */
    double cost;         /* of a zone: a factor on routes alone, from the default of 1 to 10,000 */
    double seconds;      /* that a link takes; default 0 */
    uint32_t one_way;    /* of a link; default 0. If 1, it leads only from its first end. */
    uint32_t is_present; /* output only */
} drove_feature;

DROVE_API drove_status drove_feature_init(drove_feature *feature, size_t size);

/* Ids count up from 0, and are never used again. `id` may be NULL. */
DROVE_API drove_status drove_router_add(drove_router *router, const drove_feature *feature,
                                        uint32_t *id, drove_error *error);

DROVE_API drove_status drove_router_remove(drove_router *router, uint32_t id, drove_error *error);

/* For drawing, in order of id. `corners` is left absent; the next call gives them. Both return 0,
 * and write nothing, past the last. */
DROVE_API int drove_router_feature(const drove_router *router, size_t index, drove_feature *feature,
                                   size_t size);
DROVE_API int drove_router_feature_corner(const drove_router *router, uint32_t id, size_t index,
                                          double point[3]);

/* ---- Questions. None of these changes any later answer. ---- */

DROVE_API uint32_t drove_router_count_goals(const drove_router *router);

/* Moves the point's x, y and z to the nearest place where a disc of this radius can stand. A z of
 * NaN means the main floor. Returns 0, and changes nothing, if there is none. */
DROVE_API int drove_router_nearest(const drove_router *router, double radius, double point[3]);

typedef enum drove_path_end {
    DROVE_PATH_NONE = 0,     /* there is no route */
    DROVE_PATH_WHOLE = 1,    /* to the goal */
    DROVE_PATH_NEAREST = 2,  /* to the nearest place that can be reached */
    DROVE_PATH_CUT_SHORT = 3 /* it goes on past `capacity` */
} drove_path_end;

typedef struct drove_path {
    size_t size;
    double from[3], to[3]; /* m: x, y and z, which is NaN at first */
    uint32_t goal;         /* default DROVE_OWN_GOAL, for the point `to` */
    uint32_t or_nearest;   /* as in drove_walkers */
    double radius;         /* m; default 0.2 */
    size_t capacity;       /* of these two, which may be absent: */
    drove_vectors points;  /* m: the start, each turn, and the end */
    drove_values links;    /* uint32_t: the link that leads on from that point, or DROVE_NO_LINK */
    /* Output only: */
    size_t count;
    double length; /* m of level ground that would take as long, with nobody there; of all of it */
    drove_path_end end;
} drove_path;

DROVE_API drove_status drove_path_init(drove_path *path, size_t size);

/* The quickest route as things stand. The first for a new size of body lays out its roadmap. */
DROVE_API drove_status drove_router_find_path(drove_router *router, drove_path *path,
                                              drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
