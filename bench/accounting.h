/* Splits the wall time of a team's steps into work and the ways in which time is lost. */
#ifndef DROVE_BENCH_ACCOUNTING_H
#define DROVE_BENCH_ACCOUNTING_H

#include "metrics.h"

#include <drove/kernel.h>

/* Sums over the parallel loops, in ns. All but the last two fields add up to `in_loops`. */
typedef struct Account {
    uint32_t workers;
    double in_loops;
    double working;        /* the mean worker's time on a processor */
    double imbalance;      /* the rest of the busiest worker's */
    double backoff;        /* what workers that were left asleep would have saved */
    double barrier;        /* the rest of the loop */
    double busiest, total; /* of the loop whose parts are still coming in */
} Account;

/* A drove_tracer, whose context is an Account. */
void add_to_account(void *context, const drove_loop_part *part);

/* Shares of the wall time, which add up to 1. */
typedef struct Split {
    double working, serial, imbalance, barrier, stolen;
} Split;

/* `wall` is of the whole steps, and `stolen` is the worst-hit worker's part of it. */
Split split_of(const Account *account, double wall, double stolen);

/* Fills in five metrics that add up to ns_per_sheep_step. The split is of a window that cost
 * `split_ns` for each sheep-step. */
void share_out(Metrics *metrics, Split split, double split_ns);

#endif
