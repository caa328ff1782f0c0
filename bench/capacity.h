/* Searches for the largest flock whose 99th-percentile step holds a rate. */
#ifndef DROVE_BENCH_CAPACITY_H
#define DROVE_BENCH_CAPACITY_H

#include "trial.h"

/* Returns the seconds of that percentile for a flock of this size. */
typedef double (*Probe)(void *context, uint32_t sheep);

/* To within 5%, and at most `most`; 0 if not even one sheep holds it. */
uint32_t search_for_largest(Probe probe, void *context, double step_seconds, uint32_t most);

/* How many steps each size gets. */
uint32_t steps_in_probe(double hz, double min_time);

/* Gives the point its size and name, and returns the very measurement by which it held the rate.
 * Quits if there is none. */
Metrics find_capacity(Point *point, const Machine *machine, double min_time);

#endif
