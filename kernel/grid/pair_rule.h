/* A pair rule sums something over the candidates of each agent. It is one header in forces/, which
 * CMake compiles with grid/walk.h for every instruction set, in 2 and in 3 dimensions. That file
 * says what a rule defines. */
#ifndef DROVE_PAIR_RULE_H
#define DROVE_PAIR_RULE_H

#include "grid/cells.h"
#include "storage/profile_table.h"

typedef struct WalkJob {
    const Storage *storage; /* binned */
    const ProfileTable *profiles;
    const Grid *grid;
    /* m: every agent this near is a candidate. Neither may be more than the grid's reach. */
    float range, near_range;
    const uint32_t *sample_shifts; /* by place; NULL if a budget has cut nobody short */
    void *context;                 /* the rule's own inputs and outputs */
} WalkJob;

/* Applies a rule to the agents in `places`, which must begin at a multiple of MAX_LANES. Returns
 * the pairs that it evaluated. */
typedef uint64_t (*Walk)(const WalkJob *job, Range places);

/* Declares drove_NAME_walk, which gives a rule's walk for an instruction set that runs here. */
#define DECLARE_PAIR_RULE(name) Walk drove_##name##_walk(drove_isa isa, uint32_t dimensions)

#endif
