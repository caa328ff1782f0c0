/* Pairs what dogs see before a step with where they are sent in it. */
#ifndef DROVE_DEMONSTRATION_H
#define DROVE_DEMONSTRATION_H

#include <drove/learning.h>
#include <stdio.h>

typedef struct Sight {
    uint32_t dog; /* its index */
    drove_demonstration shown;
    double centre[2];
} Sight;

/* Of the player's dogs, or if there are none, of all that herd. */
typedef struct Sights {
    double seconds;
    uint32_t count;
    Sight of[DROVE_MAX_DOGS];
} Sights;

void note_sights(Sights *sights, drove_sim *sim);

/* After the step: puts in the targets. */
void note_targets(Sights *sights, const drove_sim *sim);

/* Quits if the scene could never give a row. */
void write_demonstration_header(FILE *file, drove_sim *sim);
void write_demonstration_rows(FILE *file, Sights *sights, const drove_sim *sim);

#endif
