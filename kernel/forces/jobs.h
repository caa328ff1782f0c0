/* What the vectorised code of this folder is given. Unlike that code, any file may include this. */
#ifndef DROVE_FORCES_JOBS_H
#define DROVE_FORCES_JOBS_H

#include "grid/pair_rule.h"

/* The three rules, unweighted, for a run of agents. */
enum { TERM_COHESION, TERM_ALIGNMENT, TERM_SEPARATION, TERMS, TERMS_LENGTH = 160 };
typedef struct FlockingTerms {
    uint32_t first; /* the place of element 0 */
    float value[TERMS][AXES][TERMS_LENGTH];
} FlockingTerms;

static inline VectorColumns term_in(FlockingTerms *terms, uint32_t term) {
    return (VectorColumns){terms->value[term][AXIS_X], terms->value[term][AXIS_Y],
                           terms->value[term][AXIS_Z]};
}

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
    Aabb bounds;      /* from the origin */
    const Grid *grid; /* for the periods of a wrapped world */
} IntegrateJob;

/* The context of listening. Both are by place. */
typedef struct Signals {
    const float *signal;
    float *heard;
} Signals;

#endif
