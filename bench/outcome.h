/* What became of one point, over all its repetitions. */
#ifndef DROVE_BENCH_OUTCOME_H
#define DROVE_BENCH_OUTCOME_H

#include "metrics.h"

#include <stdbool.h>

/* Above this share of stolen time, a point says more about other work than about drove. */
#define HIGH_STOLEN_SHARE 0.1

typedef struct Outcome {
    uint32_t repetitions; /* that have been reported */
    Metrics best;         /* the quickest of them */
    double slowest_ns;    /* per sheep-step */
    bool failed;
} Outcome;

static inline bool is_spoiled(const Outcome *outcome) {
    return outcome->repetitions && outcome->best.stolen_share > HIGH_STOLEN_SHARE;
}

#endif
