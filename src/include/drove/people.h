/* drove people: walkers with bodies and goals in a simulation. Part of drove::sim, and included by
 * <drove/sim.h>. docs/people.md says how they behave.
 *
 * People get ids 0, 1, 2... of their own. An id is never used again, and lasts through a save. */
#ifndef DROVE_PEOPLE_H
#define DROVE_PEOPLE_H

#include <drove/crowd.h>
#include <drove/routes.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DROVE_WALKING_SPEED 1.34f     /* m/s: the default, which is the mean in Weidmann's survey */
#define DROVE_MAX_WALKING_SPEED 20.0f /* m/s */

/* Replaces a goal, or adds one if `goal` is one past the last. It is one walkable point, or an area
 * of 3 or more corners. It may be moved in every step, and those who had arrived then set off
 * again. For any of several places, call drove_router_set_goal_to_any on drove_sim_router. */
DROVE_API drove_status drove_sim_set_goal(drove_sim *sim, uint32_t goal, drove_vectors corners,
                                          size_t count, drove_error *error);

DROVE_API uint32_t drove_sim_count_goals(const drove_sim *sim);

/* For drawing. Returns 0, and writes nothing, past the last corner or the last goal. [z] gets the
 * height of the floor that the goal is on, or NaN without a navmesh. Of several places, it gives
 * the first. */
DROVE_API int drove_sim_goal_corner(const drove_sim *sim, uint32_t goal, size_t index, double *x,
                                    double *y, double *z);
#define drove_sim_goal_corner(...)                                                                 \
    drove_sim_goal_corner(DROVE_OPTIONAL(5, DROVE_NULL_LAST, __VA_ARGS__))

/* The same for each of a goal's places. */
DROVE_API int drove_sim_place_corner(const drove_sim *sim, uint32_t goal, size_t place,
                                     size_t index, double point[3]);

enum {
    DROVE_WALKING = 0,
    DROVE_ARRIVED = 1,
    DROVE_NO_ROUTE = 2,
    DROVE_ON_A_LINK = 3,
    DROVE_WAITING = 4, /* at rest, since their goal is full */
    DROVE_IDLE = 5,    /* has no goal */
    DROVE_DRIVEN = 6,  /* by drove_sim_drive_people */
    DROVE_PAUSED = 7   /* waits to set off, or to go on from a stage of their journey */
};

/* In place of a goal's number. Such a person keeps to a post, which is where they were when they
 * were given it. They step aside for those who pass, and go back. */
#define DROVE_NO_GOAL (UINT32_MAX - 1)

/* In place of a journey's number; see <drove/journeys.h>. */
#define DROVE_NO_JOURNEY UINT32_MAX

#define DROVE_MAX_PRIORITY 15u
#define DROVE_MAX_PEOPLE_GROUP 65535u

/* One who is on their way, and has come no nearer to their goal for so long, is stuck. */
#define DROVE_STUCK_SECONDS 60.0f

/* A batch of people going in or out. Absent views are skipped, and z is as in drove_sheep. */
typedef struct drove_people {
    size_t size;
    size_t count;
    drove_vectors position; /* m, after the last step */
    drove_vectors velocity; /* m/s; default 0 */
    drove_values goal;      /* uint32_t; default DROVE_NO_GOAL, or DROVE_OWN_GOAL with `own_goal` */
    drove_vectors own_goal; /* m: a walkable point, for those whose goal is DROVE_OWN_GOAL */
    drove_values speed;     /* float m/s, when nobody is in the way; default 1.34 */
    drove_values radius;    /* float m; default 0.2 */
    drove_values leaves;    /* uint32_t; default 0. If 1, the person is removed on arrival. */
    drove_values
        or_nearest; /* uint32_t; default 0. If 1, one with no route goes as near as they can. */
    /* Output only: */
    drove_values id;       /* uint32_t; adding gives it too */
    drove_values state;    /* uint32_t: one of those above */
    drove_vectors heading; /* the way that they face: a unit vector that turns smoothly */
    drove_vectors shown;   /* m: as in drove_sheep */
    drove_values height; /* float m, of the ground under `shown` if that is read, else `position` */
    drove_values idle_seconds; /* float: since one who is walking last came nearer to their goal */
    drove_values walked;       /* float m that they have gone on their own feet */
    /* In and out: */
    drove_values mass; /* float, from 1e-6 to 1e6; default 1. The heavier is pushed aside less. */
    drove_values priority; /* uint32_t; default 0. Those with a lower one give way to them. */
    /* float: how fast they can turn, per second. They then walk only forwards. The default, 0, is
     * no limit. */
    drove_values turn_degrees;
    drove_values
        group; /* uint32_t; default 0. It is the host's, for queries, events and drawing. */
    /* The way that they face while they stand or are driven; its length does not matter. The
     * default, 0, is the way that they last went. */
    drove_vectors facing;
    /* float m/s along the slope, on ground that rises by 0.3 or more. With the default, 0, they are
     * slowed as by any slope. */
    drove_values stair_speed_up, stair_speed_down;
    /* uint32_t: one to make before their goal. Until it is over, `goal` reads as that of its stage.
     * Sending them with `goal`, `own_goal` or `leaves`, or driving them, ends it. */
    drove_values journey;
} drove_people;

/* Sets every view to absent. */
DROVE_API drove_status drove_people_init(drove_people *people, size_t size);

/* Those who are present. */
DROVE_API size_t drove_sim_count_people(const drove_sim *sim);

/* Needs `position`, on walkable ground. They may start overlapping. One who has no way
 * to their goal is in the state DROVE_NO_ROUTE at once, and waits until there is one. */
DROVE_API drove_status drove_sim_add_people(drove_sim *sim, const drove_people *people,
                                            drove_error *error);

/* The same, but they are placed at random as by drove_sim_scatter, so `position` must be
 * absent. More than could stand in the area are refused. */
DROVE_API drove_status drove_sim_scatter_people(drove_sim *sim, const drove_people *people,
                                                drove_vectors corners, size_t corner_count,
                                                drove_error *error);

/* Fails as drove_sim_scatter_people would if the area has no place for a person of this radius. It
 * adds nobody. */
DROVE_API drove_status drove_sim_check_area(drove_sim *sim, drove_vectors corners, size_t count,
                                            float radius, drove_error *error);

enum { DROVE_UNIFORM = 0, DROVE_NORMAL = 1, DROVE_LOGNORMAL = 2 };

/* What each person's value is drawn from. A draw outside `min` and `max` is made again, so those
 * must leave some of it. All zeros always gives 0. */
typedef struct drove_distribution {
    uint32_t kind;
    double mean, deviation; /* for DROVE_LOGNORMAL, those of the logarithm */
    double min, max;
} drove_distribution;

/* People who are to appear at random over an area, by default evenly between two times. */
typedef struct drove_entry {
    size_t size;
    drove_vectors corners; /* as for drove_sim_scatter_people */
    size_t corner_count;
    double first_seconds, last_seconds; /* simulated time; default 0 */
    drove_distribution speed;           /* m/s; default 1.34 */
    uint64_t label; /* the host's own; as a simulation's labels, it is saved and not hashed */
    uint32_t count;
    uint32_t entered; /* how many of those are in already; default 0 */
    uint32_t goal;    /* its number, or DROVE_NO_GOAL */
    uint32_t leaves;  /* as in drove_people */
    float radius;     /* m; default 0.2 */
    /* As in drove_people: */
    uint32_t or_nearest;
    float mass, turn_degrees;
    uint32_t priority, group, journey;
    drove_distribution stair_speed_up, stair_speed_down;
    /* If above 0, they come so many at a time. The two times are then those of the first wave, and
     * each later one is `every_seconds` after the one before. */
    uint32_t wave;
    double every_seconds;
    /* If above 0, they come at random from `first_seconds` on, so many a second on average. */
    double per_second;
} drove_entry;

DROVE_API drove_status drove_entry_init(drove_entry *entry, size_t size);

/* Replaces an entry of the timetable, or adds one if `index` is one past the last. Each step begins
 * by letting in those who are due and have room, entry by entry. A `count` equal to `entered`
 * cancels the rest.
 */
DROVE_API drove_status drove_sim_set_entry(drove_sim *sim, uint32_t index, const drove_entry *entry,
                                           drove_error *error);

/* Returns 0, and writes nothing, past the last. The corners last until that entry is replaced. */
DROVE_API int drove_sim_entry(const drove_sim *sim, uint32_t index, drove_entry *entry,
                              size_t size);

/* Lets in those who are due now, so that the next step need not. Any who cannot be let in, as for
 * lack of memory, stay due. drove_sim_step has no way to report that, and this has. */
DROVE_API drove_status drove_sim_admit_people(drove_sim *sim, drove_error *error);

/* Changes the inputs that are present, for the people with these ids. `position`, `velocity` and
 * `radius` are refused; <drove/units.h> has calls for the first two. One who is given a goal, or
 * `or_nearest`, sets off again. */
DROVE_API drove_status drove_sim_send_people(drove_sim *sim, const uint32_t *ids,
                                             const drove_people *people, drove_error *error);

DROVE_API drove_status drove_sim_remove_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                               drove_error *error);

/* Fills the views for everyone, in order of id. people->count must be their number. */
DROVE_API drove_status drove_sim_read_people(drove_sim *sim, const drove_people *people,
                                             drove_error *error);

/* The same for people->count of them, in the order of these ids. It costs only those. */
DROVE_API drove_status drove_sim_read_chosen_people(drove_sim *sim, const uint32_t *ids,
                                                    const drove_people *people, drove_error *error);

/* The kernel's flock of people, as drove_sim_flock gives that of sheep. NULL before the first goal
 * or person. Its profiles may be set, and a save holds them. */
DROVE_API drove_flock *drove_sim_people_flock(drove_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
