/* The sheep that are still to be fetched, or a sample of them. */
#ifndef DROVE_SHEPHERD_CENSUS_H
#define DROVE_SHEPHERD_CENSUS_H

#include "dog/policies/shepherd/shepherd.h"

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
    Candidate *candidates; /* in the order of the grid's rows */
    uint32_t count;
    float each; /* sheep that a candidate stands for */
    bool is_great;
} Census;

/* It lasts until the policy's turn to coordinate ends. */
Census drove_take_census(drove_sim *sim);

/* A part of a great flock's census, with all who are within reach of a point. */
Census drove_census_near(const Census *census, Vec at, float reach);

/* The sheep round a dog's mark. */
typedef struct Herd {
    float all;
    float size;  /* its own share of them */
    float to_go; /* m, on average */
} Herd;

static inline bool is_of_its_herd(const Shepherd *shepherd, const Candidate *candidate) {
    return shepherd->busy && distance(candidate->at, shepherd->mark) < HERD_REACH;
}

/* Empty unless the flock is great. */
Herd drove_herd_of(const Census *census, const Shepherd *shepherd);

#endif
