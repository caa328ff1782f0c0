/* drove crowd: routes and walls for a host that moves agents of its own. Part of drove::sim, but it
 * needs a ground and no simulation. <drove/site.h>, which it includes, changes the ground while it
 * runs. In each frame:
 *
 *   drove_router_route   where each agent wants to go
 *   drove_steer          how it accelerates, with that as its wanted velocity; the host moves it
 *   drove_steer          once more, for the displacement that parts bodies
 *   drove_router_sweep   how far the walls let it come
 *
 * The same calls give the same bits at every thread count. A router serves one caller at a time.
 * Errors, views and sized structs work as in <drove/kernel.h>. */
#ifndef DROVE_CROWD_H
#define DROVE_CROWD_H

#include <drove/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Anything beyond these is refused. */
#define DROVE_MAX_ROUTED_AREA 5e7     /* m^2: the box round all the walls */
#define DROVE_MIN_WALKER_RADIUS 0.05f /* m */
#define DROVE_MAX_WALKER_RADIUS 5.0f

#define DROVE_WALKER_RADIUS 0.2f /* m: the default */

typedef struct drove_router drove_router;

typedef struct drove_router_options {
    size_t size;
    const drove_ground *ground; /* must outlive the router */
    drove_allocate allocate;    /* as in drove_options */
    drove_release release;
    void *allocator_context;
    /* m; default 0.2. Routes lead only through gaps that a disc this large passes. */
    double radius;
    double step_seconds;    /* that each drove_router_route counts as; the default, 0, is 1/30 */
    size_t capacity;        /* agents to make room for now; default 0 */
    uint32_t ignores_crowd; /* default 0. If 1, routes take no account of queues. */
    /* Default 0: after a change, a frame does about 2 ms of the work, and the old routes serve
     * until it is done. If 1, the next frame does all of it. */
    uint32_t is_never_behind;
} drove_router_options;

DROVE_API drove_status drove_router_options_init(drove_router_options *options, size_t size);

/* Makes a router with no goals and every gate shut. */
DROVE_API drove_status drove_router_create(const drove_router_options *options,
                                           drove_router **router, drove_error *error);

/* NULL is allowed. */
DROVE_API void drove_router_destroy(drove_router *router);

/* Replaces a goal, or adds one if `goal` is one past the last. It is one walkable point, or an area
 * of 3 or more corners. It may be moved in every frame. */
DROVE_API drove_status drove_router_set_goal(drove_router *router, uint32_t goal,
                                             drove_vectors corners, size_t count,
                                             drove_error *error);

/* The same for whichever of several places is quickest to reach. Their `kind` is not read. */
DROVE_API drove_status drove_router_set_goal_to_any(drove_router *router, uint32_t goal,
                                                    const drove_shape *places, size_t count,
                                                    drove_error *error);

/* With 1, those who make for this goal take the shortest way to its nearest place, whatever the
 * queues. The default, 0, is the quickest as things stand. */
DROVE_API drove_status drove_router_set_by_nearest(drove_router *router, uint32_t goal,
                                                   int by_nearest, drove_error *error);

/* In place of a goal's number, for one who makes for a point of their own. */
#define DROVE_OWN_GOAL UINT32_MAX
#define DROVE_NO_LINK UINT32_MAX

/* A batch of the host's agents. Absent views are skipped. Where floors are stacked, position.z
 * picks the floor. A sweep goes by previous.z if there is one, and on any ground it sets position.z
 * to the height where the move ends. */
typedef struct drove_walkers {
    size_t size;
    size_t count;
    drove_vectors position; /* m */
    /* drove_router_route reads these: */
    drove_values goal;       /* uint32_t; default 0 */
    drove_values speed;      /* float m/s; default 1 */
    drove_values or_nearest; /* uint32_t; default 0. If 1, a goal that cannot be reached leads to
                                the nearest place that can. */
    /* uint32_t, all different; default the place in the batch. The router keeps each one's route
     * under this number, and plots it afresh if the goal differs or the agent has jumped. */
    drove_values slot;
    /* It writes these. Off the ground, or with no way there, the first two are 0 and INFINITY. */
    drove_vectors
        wanted; /* m/s: along the route at that speed, or less in a zone; 0 in a goal's area */
    drove_values distance; /* float m, along the route */
    drove_values link;     /* uint32_t: the link that the agent has reached, and you should take it
                              over; or DROVE_NO_LINK */
    /* drove_router_sweep reads these two, and corrects `position`: */
    drove_vectors previous; /* m: where the move began */
    drove_values radius;    /* float m; default the router's */
    /* It also takes away the part of this, in m/s, that went into a wall. With it, routes see
     * queues better. */
    drove_vectors velocity;
} drove_walkers;

/* Sets every view to absent. */
DROVE_API drove_status drove_walkers_init(drove_walkers *walkers, size_t size);

/* Both run on the workers of `flock`, or on the calling thread if that is NULL. If an
 * agent's position or goal is wrong, the error names it; the others are done. This one allocates
 * only for more agents or workers than before, or when many first share a goal past the 32nd. */
DROVE_API drove_status drove_router_route(drove_router *router, drove_flock *flock,
                                          const drove_walkers *walkers, drove_error *error);

/* Slides each disc from `previous` towards `position`, along any wall that it meets, and never
 * through one. One that is under an obstacle is put beside it. */
DROVE_API drove_status drove_router_sweep(drove_router *router, drove_flock *flock,
                                          const drove_walkers *walkers, drove_error *error);

/* As drove_sim_save. It holds all that later answers depend on. */
DROVE_API size_t drove_router_save(drove_router *router, void *bytes, size_t capacity);

/* Of the options, it takes the ground, the allocator and the capacity. */
DROVE_API drove_status drove_router_load(const drove_router_options *options, const void *bytes,
                                         size_t length, drove_router **router, drove_error *error);

#ifdef __cplusplus
}
#endif

#include <drove/site.h>

#endif
