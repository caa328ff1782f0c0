/* One scene, run from many seeds under each of some policies. */
#ifndef DROVE_TRIALS_H
#define DROVE_TRIALS_H

#include "session.h"

enum { MAX_POLICIES = 16 };

typedef struct Trials {
    Session session;
    uint32_t seeds;
    const char *policies[MAX_POLICIES]; /* NULL for the scene's own */
    uint32_t policy_count;
    bool json;
} Trials;

typedef struct Outcome {
    bool succeeded;
    double seconds;
    size_t penned, sheep, arrived, people;
} Outcome;

/* The outcomes go policy by policy, and seed by seed within each. */
void print_outcomes(const Trials *trials, const Outcome *outcomes);

#endif
