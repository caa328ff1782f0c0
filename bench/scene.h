/* The flocks that are timed. The tests use them too. */
#ifndef DROVE_BENCH_SCENE_H
#define DROVE_BENCH_SCENE_H

#include "user_scene.h"

#include <stdbool.h>

#define STEP_SECONDS (1.0f / 30)
#define STANDARD_NEIGHBOURS 20.0
#define FAR_SIGHT 50.0f /* m */

enum { SCENE_SEED = 1, WARM_UP_STEPS = 2, TIMED_STEPS = 20 };

typedef struct Agent {
    float x, y, vx, vy;
    float z, vz; /* 0 on a plane */
} Agent;

typedef struct Pedestrian {
    float wanted_x, wanted_y, radius;
} Pedestrian;

/* All have the standard profile, but for the fields that say otherwise. */
typedef struct Scene {
    Agent *agents;
    uint32_t count;
    float side; /* of the walled square or cube from the origin; 0 for no walls */
    uint32_t budget;
    bool is_volume;
    float period[3];             /* m: along x, y and z, where the world wraps; else 0 */
    float min_speed, max_speed;  /* m/s; 0 for the standard ones */
    bool all_round;              /* the view is 360 degrees */
    uint32_t *far_sighted;       /* 1 for each agent that sees FAR_SIGHT; NULL if none does */
    Pedestrian *pedestrians;     /* or NULL; they avoid one another, and do not flock */
    float sight;                 /* m; 0 for the standard one */
    const UserScene *user_scene; /* in place of all of the above; or NULL */
} Scene;

drove_profile standard_profile(void);
drove_profile usual_profile(const Scene *scene); /* of those that are not far-sighted */
drove_profile profile_of(const Scene *scene, uint32_t agent);

/* From 0 up to but not including 1. */
double next_random(uint64_t *state);

/* The standard workload: an even spread with `neighbours` within sight, moving at 1 m/s. */
Scene uniform_scene(uint32_t count, double neighbours, uint64_t seed);

/* Only its agents from `begin` up to `end`. */
Scene uniform_share(uint32_t count, double neighbours, uint64_t seed, uint32_t begin, uint32_t end);

/* The standard workload in a cube. */
Scene volume_scene(uint32_t count, double neighbours, uint64_t seed);

/* A wrapped square with one agent to 2 m^2, who see all round and go at 0.5 to 1 m/s. */
Scene torus_scene(uint32_t count, uint64_t seed);

/* That square, with bodies of which half want to walk along +x and half along -x. */
Scene streams_scene(uint32_t count, uint64_t seed);

/* 100 standard flocks on an open plane 100 km across. */
Scene scattered_scene(uint32_t count, double neighbours, uint64_t seed);

/* Everyone within sight of everyone else, under a budget of 256. */
Scene pile_scene(uint32_t count, uint64_t seed);

Scene scene_from_file(const drove_agent_file *file);

/* Views of the scene's agents, and options with its walls and budget. */
drove_agents agents_of(const Scene *scene);
drove_options options_for(const Scene *scene, drove_isa isa, uint32_t threads);

/* A flock with the scene's profiles and no agents. Quits on failure. */
drove_flock *empty_flock_for(const Scene *scene, const drove_options *options);

/* A resident flock that holds the scene. Quits on failure. */
drove_flock *flock_for(const Scene *scene, const drove_options *options);

/* The agents' indices with near ones close together, for the caller to free. */
uint32_t *spatial_order(const Scene *scene);

void free_scene(Scene *scene);

#endif
