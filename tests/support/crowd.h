/* Helpers for tests of people. */
#ifndef DROVE_TESTS_CROWD_H
#define DROVE_TESTS_CROWD_H

#include "farm.h"

typedef struct PersonSnapshot {
    Position at, own_goal;
    float vx, vy, radius;
    uint32_t id, state, goal;
} PersonSnapshot;

/* A simulation, its ground, and its people as they were last read. */
typedef struct Crowd {
    Farm farm;
    PersonSnapshot *people;
    size_t count;
    /* The worst that watch_step has seen, as a share of the sum of two radii, once the start is
     * sorted out. */
    double worst_overlap;
} Crowd;

Crowd crowd_on(const drove_shape *shapes, size_t count, uint64_t seed);
void close_crowd(Crowd *crowd);

/* Returns its number. */
uint32_t add_goal(Crowd *crowd, drove_vectors corners, size_t count);

drove_people people_batch(size_t count);
void scatter_people(Crowd *crowd, size_t count, uint32_t goal, bool leave, drove_vectors corners,
                    size_t corner_count);
uint32_t add_person(Crowd *crowd, Position at, uint32_t goal, bool leaves);
uint32_t add_person_bound_for(Crowd *crowd, Position at, Position goal);

const PersonSnapshot *snapshot_people(Crowd *crowd);

/* Takes a step, reads the people, and notes their overlap. */
void watch_step(Crowd *crowd);

/* Until nobody is walking. Returns the time, or INFINITY if they are not done by `limit`. */
double watch_until_done(Crowd *crowd, double limit);

static inline double seconds_of(const Crowd *crowd) { return sim_stats(&crowd->farm).seconds; }

#endif
