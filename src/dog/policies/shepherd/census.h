/* The sheep that are still to be fetched, or a sample of them. */
#ifndef DROVE_SHEPHERD_CENSUS_H
#define DROVE_SHEPHERD_CENSUS_H

#include "dog/policies/shepherd/shepherd.h"

enum { MAX_CANDIDATES = 1024 };
#define HERD_REACH 30.0f /* m: sheep that graze this near are gathered as one mob */

typedef struct Candidate {
    Vec at;
    float to_go;
    float dogs; /* how many are on it */
    uint32_t region;
    /* Only in a great flock: */
    float herd, huddle; /* how many sheep are within HERD_REACH, and close by */
    float passing;      /* how many dogs will come by on their way home */
} Candidate;

typedef struct Census {
    const GoalField *goal;
    Candidate candidates[MAX_CANDIDATES];
    uint32_t count;
    float each; /* sheep that a candidate stands for */
    bool is_great;
} Census;

void drove_take_census(drove_sim *sim, Census *census);

#endif
