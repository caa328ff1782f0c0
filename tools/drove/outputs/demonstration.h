/* Pairs what dogs see before a step with where they are sent in it. */
#ifndef DROVE_DEMONSTRATION_H
#define DROVE_DEMONSTRATION_H

#include <drove/learning.h>
#include <stdio.h>

typedef struct Observation {
    uint32_t dog; /* its index */
    drove_lesson shown;
    double centre[2];
} Observation;

/* Of the player's dogs, or if there are none, of all that herd. */
typedef struct Observations {
    double seconds;
    uint32_t count;
    Observation of[DROVE_MAX_DOGS];
} Observations;

void record_observations(Observations *observations, drove_sim *sim);

/* After the step: puts in the targets. */
void record_targets(Observations *observations, const drove_sim *sim);

/* Quits if the scene could never give a row. */
void write_demonstration_header(FILE *file, drove_sim *sim);
void write_demonstration_rows(FILE *file, Observations *observations, const drove_sim *sim);

#endif
