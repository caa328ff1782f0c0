/* How long workers wanted a processor and had none, and whether a quota was the cause. */
#ifndef DROVE_BENCH_STOLEN_TIME_H
#define DROVE_BENCH_STOLEN_TIME_H

#include <drove/kernel.h>

/* Sums over the stretches between begin_stretch and end_stretch, in ns. It starts as zeros. */
typedef struct StolenTime {
    uint32_t workers;
    double of_worker[DROVE_MAX_THREADS];
} StolenTime;

/* Both wake the whole team, so call them outside the timing. */
void begin_stretch(const StolenTime *stolen);
void end_stretch(StolenTime *stolen);

double worst_stolen_ns(const StolenTime *stolen);

/* Periods of a cgroup's CPU quota, since the group was made. */
typedef struct QuotaPeriods {
    double all, throttled;
} QuotaPeriods;

/* Of the group that has been throttled most. `root` goes before /proc and /sys: "" for the real
 * ones. */
QuotaPeriods count_quota_periods(const char *root);

/* In whole CPUs; 0 if there is no quota. */
uint32_t quota_cpus(void);

#endif
