/* One point being measured. A flock clumps as it runs, so time is always taken over the same
 * window: restore the start, take 2 steps untimed, and time the next 20. */
#ifndef DROVE_BENCH_TRIAL_H
#define DROVE_BENCH_TRIAL_H

#include "machine/machine.h"
#include "metrics.h"
#include "scenarios.h"

enum { WARM_UP_STEPS = 2, TIMED_STEPS = 20, MAX_SAMPLES_KEPT = 4096 };

/* The latest timings, in seconds. */
typedef struct Samples {
    double value[MAX_SAMPLES_KEPT];
    size_t taken;
} Samples;

typedef struct Trial {
    const Point *point; /* NULL while closed */
    const Engine *engine;
    Scene scene;
    void *state;
    bool timing_phases;
    Samples steps, windows;
    Metrics metrics;
} Trial;

/* Pins the workers, builds the scene, and checks the engine on it. Close it either way. */
bool open_trial(Trial *trial, const Point *point, const Machine *machine, drove_error *why);
void close_trial(Trial *trial);

/* Returns the seconds that the timed steps took. */
double time_window(Trial *trial);

/* Fills in the metrics, given the mean time of a window. What would disturb the timing is measured
 * here, in windows of its own. */
void summarise_trial(Trial *trial, double window_seconds);

/* Adds the machine's peak rates and the kernel's share of them. */
void compare_with_ceiling(Trial *trial, const Machine *machine);

#endif
