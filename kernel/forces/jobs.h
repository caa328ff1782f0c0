/* What the vectorised code of this folder is given. Unlike that code, any file may include this. */
#ifndef DROVE_FORCES_JOBS_H
#define DROVE_FORCES_JOBS_H

#include "base/dither.h"
#include "grid/giants.h"
#include "grid/pair_rule.h"
#include "storage/scratch.h"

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
    /* For the avoidance rule: */
    bool is_filled;      /* flocking has run */
    bool has_one_radius; /* among the places in hand and all whom they may see */
} FlockingOutput;

DECLARE_PAIR_RULE(flocking);

/* It has the same context. It follows flocking, if the profiles have any, and adds to its result.
 */
DECLARE_PAIR_RULE(avoidance);

/* The host's walls: see drove_flock_confine. */
typedef struct Confinement {
    drove_hook hook;
    void *context;
    drove_arrays arrays;
} Confinement;

/* The context of the contact rule, whose job has the positions so far in its storage's front. */
typedef struct ContactPass {
    VectorColumns binned_at, to;
    float per_dt;                   /* 1/s; 0 leaves the velocities alone */
    const Aabb *bounds;             /* or NULL */
    const Confinement *confinement; /* or NULL */
    uint32_t number;                /* from 1 */
    float allowed_share;   /* of the sum of two radii: bodies no nearer than that are left alone */
    bool takes_moves_back; /* in place of pushing */
    uint32_t spare_columns;
    Awake awake, next_awake;
    float usual_radius;                 /* m; INFINITY if there are no giants */
    const Giants *giants, *near_giants; /* all, and those that the places in hand may meet */
    const GiantRuns *giant_runs;
    uint32_t worker;
    Tally *tally;
} ContactPass;

static inline float inverse_dt(float dt) {
    const float shortest = 1e-9f; /* s: its inverse stays far from overflow */
    return dt > 0 ? 1 / fmaxf(dt, shortest) : 0;
}

DECLARE_PAIR_RULE(contact);

typedef struct IntegrateJob {
    const Storage *storage;
    const ProfileTable *profiles;
    float dt;
    bool has_bounds;
    bool has_bodies;  /* contacts follow, and see to the seams */
    Aabb bounds;      /* from the origin */
    const Grid *grid; /* for the periods of a wrapped world */
    Dither dither;
    bool avoids;
    bool may_overshoot; /* dt is long for some profile's rules */
} IntegrateJob;

/* The context of listening. Both are by place. */
typedef struct Signals {
    const float *signal;
    float *heard;
} Signals;

#endif
