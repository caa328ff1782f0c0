/* What the vectorised code of this folder is given. Unlike that code, any file may include this. */
#ifndef DROVE_FORCES_JOBS_H
#define DROVE_FORCES_JOBS_H

#include "grid/pair_rule.h"

/* The three rules, unweighted, for a run of agents. */
enum { TERMS_LENGTH = 256 };
typedef struct FlockingTerms {
    uint32_t first; /* the place of element 0 */
    float cohesion[2][TERMS_LENGTH], alignment[2][TERMS_LENGTH], separation[2][TERMS_LENGTH];
} FlockingTerms;

/* The context of the flocking rule, which always writes `seen` and the accelerations. */
typedef struct FlockingOutput {
    FlockingTerms *terms;     /* NULL if they are not wanted */
    drove_values destination; /* by index: a host's memory to prefetch, as results will go there */
    /* For the far-sighted, whom the walk does not cover. */
    uint32_t budget;
    Tally *tally;
} FlockingOutput;

DECLARE_PAIR_RULE(flocking);

typedef struct IntegrateJob {
    const Storage *storage;
    const ProfileTable *profiles;
    float dt;
    bool has_bounds;
    Aabb bounds; /* from the origin */
} IntegrateJob;

typedef struct ListenJob {
    const Storage *storage;
    const ProfileTable *profiles;
    Grid grid;
    const float *signal;
    float *heard;
} ListenJob;

#endif
