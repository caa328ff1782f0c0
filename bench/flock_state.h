/* The figures that are read from the agents themselves. */
#ifndef DROVE_BENCH_FLOCK_STATE_H
#define DROVE_BENCH_FLOCK_STATE_H

#include "trial.h"

/* The sum of what every agent saw in the last step. */
double total_seen(const Trial *trial);

/* The hash, the memory, and what the scenario promises of its agents. */
void note_last_step(Trial *trial);

#endif
