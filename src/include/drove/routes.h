/* drove routes: the hexagonal grid and its flow fields. Part of drove::sim, and included by
 * <drove/sim.h>. Everything here follows the simulation's gates as they are at the call. On a
 * slope, a distance is in metres of level ground that would take as long. */
#ifndef DROVE_ROUTES_H
#define DROVE_ROUTES_H

#include <drove/crowd.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drove_sim drove_sim;

/* For the calls of <drove/site.h>, and to set goals. It is the simulation's: it cannot be
 * destroyed, saved apart, or given agents of the host's. */
DROVE_API drove_router *drove_sim_router(drove_sim *sim);

/* ---- The grid ---- */

/* Axial coordinates. Centres are 1 m apart: q counts along +x, and r at 60 degrees to it. */
typedef struct drove_hex {
    int32_t q, r;
} drove_hex;

/* Beyond DROVE_MAX_RANGE both coordinates are INT32_MIN. */
DROVE_API drove_hex drove_hex_at(const drove_ground *ground, double x, double y);
DROVE_API void drove_hex_centre(const drove_ground *ground, drove_hex hex, double *x, double *y);

/* Bit n is set if a sheep's body can pass to the neighbour at 60 n degrees from +x. A hex that a
 * wall cuts belongs to the side where its centre is. A gap of 1 m always links, and one under 0.45
 * m never does. */
DROVE_API uint32_t drove_sim_hex_links(drove_sim *sim, drove_hex hex);

/* How far a straight line from one point to another goes before it meets a wall, in m. It starts on
 * the floor at [z], and follows it up and down. */
DROVE_API double drove_sim_free_run(const drove_sim *sim, double x, double y, double z, double to_x,
                                    double to_y);
#define drove_sim_free_run(...) drove_sim_free_run(DROVE_OPTIONAL(5, DROVE_NO_Z_4TH, __VA_ARGS__))

/* ---- The flee field ---- */

/* The way that a sheep at this point would flee from the dogs. Its length, up to 1, is how hard. */
DROVE_API void drove_sim_flight(drove_sim *sim, double x, double y, double z, float flight[2]);
#define drove_sim_flight(...) drove_sim_flight(DROVE_OPTIONAL(4, DROVE_NO_Z_4TH, __VA_ARGS__))

/* ---- Goal fields ---- */

#define DROVE_MAX_ROUTE_WIDTH 15.0f

typedef struct drove_goal drove_goal;

/* The goal is one point, or an area of 3 or more corners. With a `width` above 0, routes keep half
 * that far from walls where they can, and narrower ground counts as up to 9 times its length.
 * Its routes are those of sheep, with no links and no waiting at gates. Goals are not saved. */
DROVE_API drove_status drove_goal_create(drove_sim *sim, drove_vectors corners, size_t count,
                                         float width, drove_goal **goal, drove_error *error);

/* NULL is allowed. Destroy a goal before its simulation. */
DROVE_API void drove_goal_destroy(drove_goal *goal);

typedef struct drove_route {
    float x, y;     /* the way to go: a unit vector, or 0 at the goal */
    float distance; /* m */
} drove_route;

/* Returns 0, with an infinite distance, if the goal is unreachable or the point is not walkable. It
 * takes constant time, but for the first call after the ground has changed. For many agents at
 * once, see <drove/crowd.h>. */
DROVE_API int drove_goal_route(drove_goal *goal, double x, double y, double z, drove_route *route);
#define drove_goal_route(...) drove_goal_route(DROVE_OPTIONAL(4, DROVE_NO_Z_4TH, __VA_ARGS__))

#ifdef __cplusplus
}
#endif

#endif
