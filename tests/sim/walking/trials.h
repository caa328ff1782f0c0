/* The standard trials of pedestrian dynamics. ../walking_test.c holds them to the real figures, and
 * figures.c prints them for docs/people.md. */
#ifndef DROVE_WALKING_TRIALS_H
#define DROVE_WALKING_TRIALS_H

#include "crowd.h"

typedef struct Trial {
    double value;   /* what each says below; INFINITY for a time that ran out, and 0 for a flow */
    double overlap; /* as in Crowd */
    double density; /* per m^2, as measured, in a corridor */
    double order;   /* for two ways: 0 if the streams are mixed, and 1 if they are in lanes */
} Trial;

/* m/s: the mean speed of those in the middle of a long corridor. */
Trial walk_one_way(double width, double density, uint64_t seed);
Trial walk_two_ways(double width, double density, uint64_t seed);

/* People per metre of width per second, out of a room through a gap in a wall this thick. */
Trial pass_a_gap(double width, double thickness, uint32_t count, uint64_t seed);

/* s until all have reached the far side. */
Trial cross_a_circle(double radius, uint32_t count, uint64_t seed);

/* s until two crowds have changed corners in a building of rooms with 1 m doors. `map` is the path
 * of room-64-64-16.map, or NULL for a smaller building. */
Trial cross_rooms(const char *map, uint32_t count, uint64_t seed);

/* People per second, from the real start, through the real bottleneck in this scene's ground. */
Trial pass_the_real_bottleneck(const char *scene_path, const char *start_path);

/* The real mean speeds of one-way flow in a corridor of 1.8 m, from the pedestrian dynamics data
 * archive of Forschungszentrum Juelich. */
enum { REAL_DENSITIES = 6 };
static const double real_densities[REAL_DENSITIES] = {0.5, 1.1, 1.7, 2.1, 2.5, 3.1};
static const double real_speeds[REAL_DENSITIES] = {1.33, 1.19, 0.95, 0.64, 0.41, 0.30};

#endif
