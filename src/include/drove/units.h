/* drove units: what a game does with a simulation's people, besides sending them to goals. Part of
 * drove::sim, and included by <drove/sim.h>. docs/games.md shows it in use.
 *
 * Points are in the scene's coordinates, with z as in drove_people. A call that fails has changed
 * nothing. */
#ifndef DROVE_UNITS_H
#define DROVE_UNITS_H

#include <drove/people.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Moving them ---- */

/* Puts them at rest on these walkable points, even from a link. They go on from there to their
 * goals; for one who has none, it is their new post. */
DROVE_API drove_status drove_sim_place_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                              drove_vectors positions, drove_error *error);

/* Each is thrown at impulse / mass in m/s, on top of their own walking and whatever their speed.
 * That fades, so that in the open they go DROVE_PUSH_SECONDS times as many metres. Pushes add up,
 * to at most DROVE_MAX_WALKING_SPEED. Walls stop them, and one who is on a link feels nothing. */
#define DROVE_PUSH_SECONDS 0.4f
DROVE_API drove_status drove_sim_push_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                             drove_vectors impulses, drove_error *error);

/* They go at these velocities, in m/s, until they are driven again or sent to a goal or to
 * DROVE_NO_GOAL. They take no route and avoid nobody, but walls, slopes, zones, other bodies and
 * their limit on turning all act on them, and others make way. */
DROVE_API drove_status drove_sim_drive_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                              drove_vectors velocities, drove_error *error);

/* ---- Formations ---- */

enum { DROVE_BLOCK = 0, DROVE_LINE = 1, DROVE_AS_THEY_STAND = 2 };

typedef struct drove_formation {
    size_t size;
    double x, y, z; /* its middle, which must be walkable; z is NaN by default */
    /* The way that it faces. The default, 0, is the way from the squad to it. One that is
     * DROVE_AS_THEY_STAND is not turned, but its people face this way. */
    float facing_x, facing_y;
    uint32_t shape;      /* default DROVE_BLOCK */
    uint32_t columns;    /* of a block; the default, 0, makes it square */
    float spacing;       /* m between centres; the default, 0, is 5 times the largest radius */
    drove_vectors slots; /* output, if present: each one's place, in the order of the ids */
} drove_formation;

DROVE_API drove_status drove_formation_init(drove_formation *formation, size_t size);

/* Gives each a slot as their own goal, so that their ways seldom cross. In place of a slot that is
 * in or behind a wall, it takes the nearest free spot. */
DROVE_API drove_status drove_sim_send_squad(drove_sim *sim, const uint32_t *ids, size_t count,
                                            const drove_formation *formation, drove_error *error);

/* ---- Queries ---- */

enum {
    DROVE_DISC = 0, /* the bodies that reach within `range` of the point */
    DROVE_CONE = 1, /* those of them that reach into `degrees`, half to each side of `direction` */
    DROVE_RAY = 2,  /* those that a line along `direction` meets, before a wall or its range */
    DROVE_NEAREST = 3 /* the `most` nearest; its range may be INFINITY, and costs nothing */
};

#define DROVE_NOBODY UINT32_MAX

typedef struct drove_hit {
    uint32_t id;
    /* m from the point to the edge of the body, and below 0 inside it. For a ray, how far along it
     * the body begins. */
    float distance;
} drove_hit;

/* A batch of questions of one shape. */
typedef struct drove_query {
    size_t size;
    size_t count;
    uint32_t shape;
    uint32_t in_sight; /* default 0. If 1, walls hide those whose centre is behind them. */
    float range;       /* m; default INFINITY, which only a ray cannot have */
    float degrees;     /* up to 360; default 90 */
    uint32_t groups;   /* bit n lets in group n, and bit 31 all higher ones too; default all */
    uint32_t most;     /* hits for each question; default 0, which only counts */
    drove_vectors position, direction;
    drove_values ranges, masks; /* float and uint32_t: in place of `range` and `groups` */
    drove_values except;        /* uint32_t: an id to pass over, such as the asker's */
    /* Output: */
    drove_hit *hits;    /* `most` for each question, nearest first, and then DROVE_NOBODY */
    drove_values found; /* uint32_t: all that there are, or for DROVE_NEAREST at most `most` */
    drove_values reach; /* float m that each ray went */
} drove_query;

DROVE_API drove_status drove_query_init(drove_query *query, size_t size);

/* It changes no later step, and allocates nothing. Those on links are not found. Where floors are
 * stacked, it finds those whose floor is the nearest to the point's height where they stand. */
DROVE_API drove_status drove_sim_find_people(drove_sim *sim, const drove_query *query,
                                             drove_error *error);

/* ---- Events ---- */

enum {
    DROVE_HAS_ENTERED = 1, /* by the timetable */
    DROVE_HAS_ARRIVED = 2,
    DROVE_HAS_LEFT = 4, /* on arrival; the id is now gone */
    DROVE_HAS_LOST_ROUTE = 8,
    DROVE_HAS_TAKEN_LINK = 16,
    DROVE_HAS_REACHED_STAGE = 32 /* of their journey */
};

typedef struct drove_event {
    uint32_t id;
    uint32_t kinds; /* one or more of those bits */
    uint32_t group, goal;
} drove_event;

/* What happened in the last drove_sim_step or drove_sim_advance, with anything that calls had
 * caused since the step before it. There is one for each such person, in order of id. The list
 * lasts until the next call that changes the simulation, and a save does not hold it. */
DROVE_API const drove_event *drove_sim_events(drove_sim *sim, size_t *count);

/* Makes the next drove_sim_step or drove_sim_advance add to that list, and not replace it. */
DROVE_API void drove_sim_keep_events(drove_sim *sim);

/* ---- Drawing ---- */

/* One person, for a buffer of instances. It is three vectors of four words. */
typedef struct drove_instance {
    float x, y, z, radius;     /* m; z is the height of the ground */
    float facing_x, facing_y;  /* a unit vector */
    float walked, speed;       /* m and m/s, on their own feet */
    uint32_t id, group, state; /* as in drove_people */
    uint32_t goal;
} drove_instance;

/* In place of a share: as far as drove_sim_advance has got. */
#define DROVE_AS_ADVANCED (-1.0f)

/* Fills in everyone, in order of id, as they were `share` of the way from the last step but one to
 * the last. x and y are from the origin that is given, so that floats are fine enough. */
DROVE_API drove_status drove_sim_draw_people(drove_sim *sim, float share, double origin_x,
                                             double origin_y, drove_instance *instances,
                                             size_t capacity, drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
