/* The standard trials of pedestrian dynamics. ../walking_test.c holds them to the real figures, and
 * figures.c prints them for docs/people.md. */
#ifndef DROVE_WALKING_TRIALS_H
#define DROVE_WALKING_TRIALS_H

#include "crowd.h"

typedef struct Trial {
    double value;   /* what each says below; INFINITY for a time that ran out, and 0 for a flow */
    double overlap; /* as in Crowd */
    double density; /* per m^2, as measured, in a corridor or before a bottleneck */
    double order;   /* for two ways: 0 if the streams are mixed, and 1 if they are in lanes */
} Trial;

/* m/s: the mean speed of those in the middle of a long corridor. */
Trial walk_one_way(double width, double density, uint64_t seed);
Trial walk_two_ways(double width, double density, uint64_t seed);

/* m/s in a lane 0.6 m wide, with so many to the metre, who would go at 1.2 m/s. */
Trial walk_in_file(double density, uint64_t seed);

/* m/s in plan, on a long stair of 30 degrees that is 2 m wide. */
Trial take_stairs(bool goes_up, double density, uint64_t seed);

typedef struct Gap {
    double width, thickness; /* m */
    uint32_t count;
    double step_seconds; /* 0 for the default */
} Gap;

/* People per second, out of a room 8 m wide. The seed also moves and turns the room. */
Trial pass_a_gap(Gap gap, uint64_t seed);

/* People per second through the real bottleneck of 3 m, who enter as in this file. */
Trial pass_the_wide_bottleneck(const char *entries_path, uint64_t seed);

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

/* In single file, by people to the metre: the 10th, 50th and 90th centiles of real speeds. */
enum { FILE_DENSITIES = 9 };
static const double real_files[FILE_DENSITIES][4] = {
    {0.7, 0.60, 0.97, 1.30}, {0.9, 0.45, 0.75, 1.10}, {1.1, 0.31, 0.52, 0.84},
    {1.3, 0.19, 0.39, 0.61}, {1.5, 0.11, 0.27, 0.48}, {1.7, 0.07, 0.20, 0.38},
    {1.9, 0.05, 0.16, 0.31}, {2.1, 0.03, 0.13, 0.27}, {2.3, 0.03, 0.11, 0.24}};

/* Widths in m, and real flows in people per second. */
enum { REAL_GAPS = 9 };
static const double real_gaps[REAL_GAPS][2] = {{0.5, 1.02}, {0.6, 1.12}, {0.7, 1.24},
                                               {0.8, 1.36}, {1.0, 1.86}, {1.2, 2.27},
                                               {1.6, 2.84}, {2.0, 3.55}, {2.5, 5.12}};

/* On stairs, by people to the m^2: the least and most real speeds up, and then down. */
enum { STAIR_DENSITIES = 3 };
static const double real_stairs[STAIR_DENSITIES][5] = {
    {0.6, 0.40, 1.02, 0.52, 1.12}, {1.0, 0.41, 0.86, 0.51, 0.88}, {1.5, 0.42, 0.74, 0.50, 0.73}};

#define REAL_WIDE_FLOW 6.69

#endif
