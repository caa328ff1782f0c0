/* drove sim: sheep, grass, fences, dogs and people on top of the kernel, in metres and seconds.
 *
 *   drove_ground_create, drove_sim_create, drove_sim_scatter, drove_sim_add_dog
 *   then each frame drove_sim_advance and drove_sim_read
 *
 * The same sequence of calls gives the same bits on every instruction set and at every thread
 * count. A simulation serves one caller at a time, and allocates nothing in a step but room for
 * people and obstacles that are timed to appear. Errors, views and sized structs work as in
 * <drove/kernel.h>. */
#ifndef DROVE_SIM_H
#define DROVE_SIM_H

#include <drove/journeys.h>
#include <drove/measure.h>
#include <drove/units.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DROVE_MAX_STATES 16u
#define DROVE_MAX_TRANSITIONS 64u
#define DROVE_MAX_DOGS 4096u

/* ---- Creating a simulation ---- */

typedef struct drove_sim_options {
    size_t size;
    const drove_ground *ground; /* must outlive the simulation; default an open plane */
    /* Gives the isa, threads, capacity, executor and allocator. Its walls, wrapping, budget and
     * other fields that would change the result must be left at their defaults. */
    const drove_options *kernel;
    uint64_t seed;         /* default 1 */
    double step_seconds;   /* default 1/30; from 0.001 to 0.25 */
    uint32_t max_substeps; /* default 8: the most steps that one frame may take */
    /* m: the pattern of eaten grass repeats at this distance or more; at most 8,192. The default,
     * 0, is the size of an enclosed ground, and at least 1,024 on an open one. */
    float grass_span;
    uint32_t ignores_crowd; /* default 0. If 1, people's routes take no account of queues. */
} drove_sim_options;

DROVE_API drove_status drove_sim_options_init(drove_sim_options *options, size_t size);

/* Makes an empty simulation with the default sheep and every gate shut. NULL options mean the
 * defaults. */
DROVE_API drove_status drove_sim_create(const drove_sim_options *options, drove_sim **sim,
                                        drove_error *error);

/* NULL is allowed. */
DROVE_API void drove_sim_destroy(drove_sim *sim);

/* ---- How sheep behave ----
 *
 * docs/sheep.md gives the formulas, the defaults and the ranges. */

/* What holds in every state. */
typedef struct drove_traits {
    uint32_t size;
    float drag;           /* 1/s: a steady force F gives the speed F / drag */
    float turn_degrees;   /* per second */
    float dog_range;      /* m: how far off a dog is feared */
    float alarm_seconds;  /* for a full alarm to fade */
    float contagion;      /* the share of an alarm that passes to those in sight */
    float crowding;       /* top speed is divided by 1 + crowding * seen */
    float slowest_share;  /* but never falls below this share */
    float ray_length;     /* m: how far off walls are seen */
    float herd_range;     /* m: how far off a herd is found */
    float herd_size;      /* a sheep that sees fewer than this looks for a herd */
    float regrow_seconds; /* for bare ground to grow full grass */
    float dog_speed;      /* m/s: dogs' top speed, within twice that of the fastest state */
    float flee_gain;      /* the flee field's k: how much far ground is worth; 0 flees straight */
    float pace_spread;    /* each sheep has its own pace, from 1 down to 1 minus this */
    float boldness;       /* and ignores its own share of its fear, from 0 up to this */
    float bout_seconds;   /* how long a halt lasts */
    float climbing;     /* how much slope slows sheep and dogs: 0 not at all, 1 as it does people */
    float person_range; /* m from a person's body, within which a sheep moves off */
} drove_traits;

DROVE_API void drove_sim_traits(const drove_sim *sim, drove_traits *traits, size_t size);
DROVE_API drove_status drove_sim_set_traits(drove_sim *sim, const drove_traits *traits,
                                            drove_error *error);

/* The states that a new simulation has. New sheep start in the first. */
enum { DROVE_GRAZING = 0, DROVE_EATING = 1, DROVE_STRESSED = 2 };

/* The weight of every force in one state. 0 switches a force off. */
typedef struct drove_state {
    uint32_t size;
    char name[28]; /* letters, digits, _, and - but not first */
    float sight, space, view_degrees, cohesion, alignment, separation; /* see drove_profile */
    float max_speed;                                                   /* m/s; 0 stands still */
    float flight;                                                      /* m/s^2 away from dogs */
    float grass;                                                       /* m/s^2 towards grass */
    float clearing;  /* m/s^2 towards open ground */
    float herding;   /* m/s^2 towards a herd out of sight */
    float avoidance; /* 1/s: turns towards the free directions ahead */
    float wall_push; /* m/s^2 away from a wall that it touches */
    float wander;    /* m/s^1.5: noise */
    float appetite;  /* 1/s: the share of a 2 m square of grass that it eats */
    float halting;   /* the share of its time that it spends halted, unless a dog is close */
} drove_state;

/* Returns 0, and writes nothing, past the last state. */
DROVE_API int drove_sim_state(const drove_sim *sim, uint32_t index, drove_state *state,
                              size_t size);

/* Replaces a state, or adds one if `index` is one past the last. */
DROVE_API drove_status drove_sim_set_state(drove_sim *sim, uint32_t index, const drove_state *state,
                                           drove_error *error);

#define DROVE_ANY_STATE UINT32_MAX

/* A sheep takes the first transition to another state whose ranges all hold, ends included, and
 * whose chance comes up. The init function opens every range. */
typedef struct drove_transition {
    uint32_t size;
    uint32_t from, to;          /* `from` may be DROVE_ANY_STATE */
    float per_second;           /* the rate; default INFINITY, at once */
    float min_alarm, max_alarm; /* 0 to 1 */
    float min_grass, max_grass; /* 0 to 1, underfoot */
    float min_seen, max_seen;   /* sheep */
    float min_lost, max_lost;   /* 1 while it makes for a herd out of sight, else 0 */
    float min_room, max_room;   /* m to the nearest wall; at most ray_length */
} drove_transition;

DROVE_API drove_status drove_transition_init(drove_transition *transition, size_t size);

/* Returns 0, and writes nothing, past the last transition. */
DROVE_API int drove_sim_transition(const drove_sim *sim, uint32_t index,
                                   drove_transition *transition, size_t size);

/* Replaces them all. */
DROVE_API drove_status drove_sim_set_transitions(drove_sim *sim,
                                                 const drove_transition *transitions, size_t count,
                                                 drove_error *error);

/* ---- Sheep ----
 *
 * Sheep get ids 0, 1, 2... as they are added. An id is never used again, and lasts through a save.
 */

/* A batch of sheep going in or out. Absent views are skipped. The z of a point picks its floor
 * going in, and is the height of the ground coming out. */
typedef struct drove_sheep {
    size_t size;
    size_t count;
    drove_vectors position; /* m, after the last step */
    drove_vectors velocity; /* m/s; default 0 */
    drove_vectors heading;  /* a unit vector. Going in, it counts at rest only; default random. */
    drove_values state;     /* uint32_t; default 0 */
    drove_values alarm;     /* float, 0 to 1; default 0 */
    /* Output only: */
    drove_values id;     /* uint32_t */
    drove_vectors shown; /* m: where to draw it, between the last two steps, for a smooth frame */
    drove_values height; /* float m, of the ground under `shown` if that is read, else `position` */
    drove_values normal; /* float[3], there: along x, along y, and up */
} drove_sheep;

/* Sets every view to absent. */
DROVE_API drove_status drove_sheep_init(drove_sheep *sheep, size_t size);

DROVE_API size_t drove_sim_count(const drove_sim *sim);

/* Needs `position`, on walkable ground. One that is right on a wall is moved 2 cm off it. */
DROVE_API drove_status drove_sim_add(drove_sim *sim, const drove_sheep *sheep, drove_error *error);

/* Adds sheep at random over the walkable part of an area. With no corners they go anywhere
 * walkable: on open ground, in a square about its middle that leaves each at least 4 m^2. */
DROVE_API drove_status drove_sim_scatter(drove_sim *sim, size_t count, drove_vectors corners,
                                         size_t corner_count, drove_error *error);

DROVE_API drove_status drove_sim_remove(drove_sim *sim, const uint32_t *ids, size_t count,
                                        drove_error *error);

/* Fills the views for every sheep, in order of id. sheep->count must be their number. */
DROVE_API drove_status drove_sim_read(drove_sim *sim, const drove_sheep *sheep, drove_error *error);

typedef struct drove_change {
    uint64_t step; /* how many steps had been taken once it was made */
    uint32_t id, from, to;
} drove_change;

/* Finds the sheep that have changed state since `steps` steps had been taken, with the latest
 * change of each. Steps are kept to 28 bits, so a change that is 2^28 steps old looks new. Writes
 * the first `capacity`, in order of id, and returns how many there are. */
DROVE_API size_t drove_sim_changes(drove_sim *sim, uint64_t steps, drove_change *changes,
                                   size_t capacity);

#define DROVE_FAN_RAYS 16u

/* Why a sheep moves as it does, for drawing. Vectors are x and y. */
typedef struct drove_explanation {
    size_t size;
    float outside[2]; /* m/s^2: all but the flocking rules and the push of walls, as last decided */
    /* m/s^2: those parts as of now, for a sheep of ordinary boldness that has not halted. */
    float flight[2], herding[2], avoidance[2], clearing[2];
    /* m from the sheep to the end of each ray: the fan ahead, and the one all round. */
    float ahead[DROVE_FAN_RAYS][2], around[DROVE_FAN_RAYS][2];
} drove_explanation;

/* Returns 0, and writes nothing, if there is no such sheep. */
DROVE_API int drove_sim_explain(drove_sim *sim, uint32_t id, drove_explanation *explanation,
                                size_t size);

/* ---- Dogs ----
 *
 * Dogs get ids 0, 1, 2... of their own. A policy says where a dog should be. The dog then finds its
 * way there round the walls, within its limits on speed and turning. docs/dogs.md has the policies.
 */

typedef struct drove_dog_options {
    size_t size;
    double x, y;        /* m, on walkable ground */
    const char *policy; /* default "still", which stays wherever the host puts or sends it */
    float speed;        /* m/s, the most that it runs at; the default, 0, is dogs' top speed */
    uint32_t loop;      /* "patrol": if 1, it starts its path again and does not stop at the end */
    drove_vectors path; /* "patrol": m */
    size_t path_count;
    double z; /* m: picks the floor; default NaN */
} drove_dog_options;

DROVE_API drove_status drove_dog_options_init(drove_dog_options *options, size_t size);

/* The built-in policies; NULL past the last, so a loop can list them. */
DROVE_API const char *drove_policy_name(uint32_t index);

/* `id` may be NULL. */
DROVE_API drove_status drove_sim_add_dog(drove_sim *sim, const drove_dog_options *options,
                                         uint32_t *id, drove_error *error);
DROVE_API drove_status drove_sim_remove_dog(drove_sim *sim, uint32_t id, drove_error *error);

/* Tells a "still" or "player" dog to run to a point, within its limits on speed and turning. With
 * no [z], that is on the floor nearest to the dog's own. */
DROVE_API drove_status drove_sim_send_dog(drove_sim *sim, uint32_t id, double x, double y, double z,
                                          drove_error *error);
#define drove_sim_send_dog(...) drove_sim_send_dog(DROVE_OPTIONAL(5, DROVE_NO_Z_5TH, __VA_ARGS__))

/* For a dog whose motion is the host's own: slides it straight towards a point at once, as far as
 * the walls allow. */
DROVE_API drove_status drove_sim_move_dog(drove_sim *sim, uint32_t id, double x, double y,
                                          drove_error *error);

typedef struct drove_dog {
    size_t size;
    uint32_t id;
    const char *policy;
    double x, y;               /* m, after the last step */
    double shown_x, shown_y;   /* m: as in drove_sheep */
    double target_x, target_y; /* m: where it is making for */
    float vx, vy, heading_x, heading_y;
    drove_surface surface, shown_surface;
} drove_dog;

/* The dog that is `index`-th in order of id. Returns 0, and writes nothing, past the last. */
DROVE_API int drove_sim_dog(const drove_sim *sim, uint32_t index, drove_dog *dog, size_t size);

/* For drawing: the points ahead on that dog's way round walls or sheep, of which there are none
 * while it runs straight at its target. Returns 0, and writes nothing, past the last. */
DROVE_API int drove_sim_dog_route(const drove_sim *sim, uint32_t index, size_t number, double *x,
                                  double *y);

/* What a dog can know. It lasts only for the call. */
typedef struct drove_observation {
    size_t size;
    const drove_sim *sim; /* for the other dogs, the pen, the waypoints and the gates */
    const drove_dog *dog;
    /* To read only. Add its origin to x and y, or where floors are stacked ask drove_ground_locate.
     * `profile` is the state. */
    const drove_arrays *sheep;
    double seconds;
    /* For drove_flock_query and drove_flock_spans; subtract that origin from their points. A policy
     * may call drove_goal_route too. */
    drove_flock *flock;
} drove_observation;

/* It comes filled in so as to stay put. The dog stays put too if the point is not a number. */
typedef struct drove_order {
    size_t size;
    double x, y; /* m: where to run */
    float speed; /* m/s at most; default INFINITY */
    float berth; /* m; default 0. If it can, it keeps this far from a point on the way. */
    double berth_x, berth_y; /* that point */
    double z;                /* m: picks the floor to run to; default the dog's own height */
} drove_order;

/* Called in every step, on the thread that steps, for one dog at a time in order of id. */
typedef void (*drove_policy)(void *context, const drove_observation *observation,
                             drove_order *order);

/* Gives a dog the host's own policy, which is called "host". A function cannot be saved, so after a
 * load the dog stands still until it is given one again. */
DROVE_API drove_status drove_sim_guide_dog(drove_sim *sim, uint32_t id, drove_policy policy,
                                           void *context, drove_error *error);

/* Changes a dog over to a built-in policy. */
DROVE_API drove_status drove_sim_set_policy(drove_sim *sim, uint32_t id, const char *policy,
                                            drove_error *error);

/* ---- Gates, grass and the pen ---- */

/* A sheep or dog in the way of a gate that shuts stays on the side where its middle is. */
DROVE_API drove_status drove_sim_set_gate(drove_sim *sim, uint32_t gate, int open,
                                          drove_error *error);
DROVE_API int drove_sim_gate_is_open(const drove_sim *sim, uint32_t gate);

/* Replaces a gate's timetable. The gate is `open`, or not, until the first of the rising simulated
 * times in `seconds`, and changes at each. It is set at once as it should be by now. What
 * drove_sim_set_gate does to it lasts until its next time. */
DROVE_API drove_status drove_sim_time_gate(drove_sim *sim, uint32_t gate, int open,
                                           const double *seconds, size_t count, drove_error *error);

/* 1 if it is open, or is timed to open later; else 0. */
DROVE_API int drove_sim_gate_will_open(const drove_sim *sim, uint32_t gate);

/* From 0, bare, to 1. */
DROVE_API float drove_sim_grass(const drove_sim *sim, double x, double y, double z);
#define drove_sim_grass(...) drove_sim_grass(DROVE_OPTIONAL(3, DROVE_NO_Z_LAST, __VA_ARGS__))

/* The pen is an area to count sheep in. It has no walls, and only dogs know of it. With no corners
 * there is no pen. */
DROVE_API drove_status drove_sim_set_pen(drove_sim *sim, drove_vectors corners, size_t count,
                                         drove_error *error);
DROVE_API size_t drove_sim_penned(drove_sim *sim);

/* Points that dogs drive the flock by on the way to the pen. Sheep know nothing of them. */
DROVE_API drove_status drove_sim_set_waypoints(drove_sim *sim, drove_vectors points, size_t count,
                                               drove_error *error);

/* For drawing. Each returns 0, and writes nothing, past the last point. [z] gets the height of the
 * floor that the pen or the waypoint is on, or NaN without a navmesh. */
DROVE_API int drove_sim_pen_corner(const drove_sim *sim, size_t index, double *x, double *y,
                                   double *z);
#define drove_sim_pen_corner(...)                                                                  \
    drove_sim_pen_corner(DROVE_OPTIONAL(4, DROVE_NULL_LAST, __VA_ARGS__))
DROVE_API int drove_sim_waypoint(const drove_sim *sim, size_t index, double *x, double *y,
                                 double *z);
#define drove_sim_waypoint(...) drove_sim_waypoint(DROVE_OPTIONAL(4, DROVE_NULL_LAST, __VA_ARGS__))

/* ---- Stepping ---- */

/* Takes one step of step_seconds. */
DROVE_API void drove_sim_step(drove_sim *sim);

/* Takes as many steps as a frame of `seconds` has made due, and keeps the remainder for the next
 * frame. Time beyond max_substeps is dropped, and drove_sim_stats reports it. If people who are
 * due cannot be let in, it takes the steps without them, and fails. */
DROVE_API drove_status drove_sim_advance(drove_sim *sim, double seconds, drove_error *error);

/* ---- Saving ---- */

/* Writes everything that later steps depend on, but for the ground, if it fits in `capacity`.
 * Returns the bytes that it takes. The format is the same on every machine, and every later release
 * reads it. */
DROVE_API size_t drove_sim_save(drove_sim *sim, void *bytes, size_t capacity);

/* Makes a simulation that goes on exactly as the saved one would have. It needs the same ground,
 * navmesh and all. The seed, step_seconds and grass_span come from the save, and not from
 * `options`. */
DROVE_API drove_status drove_sim_load(const drove_sim_options *options, const void *bytes,
                                      size_t length, drove_sim **sim, drove_error *error);

/* As drove_flock_snapshot and drove_flock_roll_back, for all of a simulation: its animals, people,
 * routes, obstacles, timetable and clock. They are for many times a second, and far quicker than a
 * save. The host's drove_goals stay as they are. Neither may be called from a policy. */
DROVE_API drove_status drove_sim_snapshot(drove_sim *sim, drove_snapshot **snapshot,
                                          drove_error *error);
DROVE_API drove_status drove_sim_roll_back(drove_sim *sim, const drove_snapshot *snapshot,
                                           drove_error *error);

/* Numbers that a save carries for the host, such as which level it is of. They start at 0, and
 * change no step and no hash. A scene uses those from DROVE_HOST_LABELS on. */
#define DROVE_LABELS 32u
#define DROVE_HOST_LABELS 4u
DROVE_API drove_status drove_sim_set_label(drove_sim *sim, uint32_t index, uint64_t value,
                                           drove_error *error);
DROVE_API uint64_t drove_sim_label(const drove_sim *sim, uint32_t index); /* 0 past the last */

/* A digest of what is saved, less the remainder of the frame. May change between releases. */
DROVE_API uint64_t drove_sim_hash(drove_sim *sim);

/* ---- Figures ---- */

typedef struct drove_sim_stats {
    size_t size;
    uint64_t seed, steps;
    double step_seconds, seconds; /* simulated */
    double dropped_seconds;       /* by drove_sim_advance, since the sim was made or loaded */
    uint32_t dogs;
    float dog_speed; /* m/s: the top speed that is in force */
    uint64_t bytes;  /* held from the allocator, with the kernel's and without the ground's */
    /* Sheep in the last step that */
    uint64_t decided, cast_rays, touched_walls;
    /* Wall time of the last step's phases, after drove_sim_time_phases; else 0 */
    double bin_seconds, dogs_seconds, fields_seconds, steer_seconds, decide_seconds, move_seconds;
    double people_seconds;
    /* People: all who were ever added; those who have arrived, whether they stayed or left; those
     * who are on their way; and those who have no way to their goal. */
    uint64_t people_added, arrived, walking, without_route;
    uint64_t waiting;         /* for room at a goal that is full */
    uint64_t stuck;           /* of those who are walking; see DROVE_STUCK_SECONDS */
    uint64_t people_to_enter; /* by the timetable */
    uint64_t route_bytes;     /* the part of `bytes` that routes take */
    uint64_t idle;            /* people who are present and have no goal, or are driven */
    uint64_t paused;          /* people who wait to set off, or to go on from a stage */
    uint64_t orders_to_come;  /* announcements, and people who have yet to act on one */
} drove_sim_stats;

DROVE_API void drove_sim_measure(const drove_sim *sim, drove_sim_stats *stats, size_t size);

/* Off at first, and then no clock is read. It turns on the kernel's timing too. */
DROVE_API void drove_sim_time_phases(drove_sim *sim, int on);

/* The ground that it was given, or its own open plane. */
DROVE_API const drove_ground *drove_sim_ground(const drove_sim *sim);

/* The kernel's flock, for its figures, arrays and queries; it must not be changed or stepped. Its
 * host order is the order of id, and its positions are relative to the ground's origin; see
 * drove_ground_locate. */
DROVE_API drove_flock *drove_sim_flock(drove_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
