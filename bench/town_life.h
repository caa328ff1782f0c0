/* What the town's host does before each step. All of it follows from the step's number, so a run
 * can be replayed from a save. */
#ifndef DROVE_BENCH_TOWN_LIFE_H
#define DROVE_BENCH_TOWN_LIFE_H

#include "town.h"

typedef struct TownLife {
    /* Sets the goals, and gives the people theirs in `goals` or `spots`. */
    void (*begin)(const Town *town, drove_sim *sim, drove_people *people);
    void (*before_step)(const Town *town, drove_sim *sim); /* or NULL */
    double step_seconds;                                   /* or 0 for the default */
} TownLife;

extern const TownLife crowd_life, errands_life, chase_life, horde_life;

/* The scene's people, a simulated minute after they set off. */
drove_sim *town_after_a_minute(const drove_sim_options *options, const Scene *scene,
                               const TownLife *life);

#endif
