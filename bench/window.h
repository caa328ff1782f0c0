/* A timing window. A flock clumps as it runs, so time is always taken over the same steps: restore
 * the start, take 2 steps untimed, and time the next 20. */
#ifndef DROVE_BENCH_WINDOW_H
#define DROVE_BENCH_WINDOW_H

#include "machine/counters.h"
#include "trial.h"

/* What is watched in the timed steps. Every field is optional. */
typedef struct Watcher {
    void (*after_step)(Trial *trial, void *context, int64_t began, double seconds);
    void *context;
    bool times_phases;
    drove_tracer tracer; /* needs times_phases, for their names */
    Disturbance *disturbance;
    double *events; /* gets EVENT_COUNT totals from the processor's counters */
} Watcher;

/* Returns the seconds that the timed steps took. Without `after_step`, the clock is read only at
 * the ends where it can be, since that takes about as long as a tiny flock's step. It is then a
 * device's own clock. Otherwise each step on a device is waited for, and timed by the host's. */
double run_window(Trial *trial, const Watcher *watcher);

/* Returns the time by its clock; NaN on the CPU. */
double wait_for_device(const Trial *trial);

/* How long the worst-hit worker had no processor, or was left asleep for having had none. */
double stolen_seconds(const Disturbance *disturbance);

#endif
