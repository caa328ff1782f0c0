/* One point being measured. */
#ifndef DROVE_BENCH_TRIAL_H
#define DROVE_BENCH_TRIAL_H

#include "accounting.h"
#include "machine/machine.h"
#include "machine/stolen_time.h"
#include "samples.h"
#include "scenarios.h"

/* What other work on the machine took from some timed steps. */
typedef struct Disturbance {
    StolenTime stolen;
    double backoff_seconds;
    double seconds; /* that the steps took */
} Disturbance;

typedef struct Trial {
    const Point *point; /* NULL while closed */
    const Engine *engine;
    Scene scene;
    void *state;
    Samples steps, windows; /* s */
    Split split;
    double split_ns; /* for each sheep-step of the window that was split */
    Metrics metrics;

    /* Of the repetition that is under way: */
    Disturbance disturbance;
    QuotaPeriods periods_before;
    int64_t began;
    double seconds, window_count;
} Trial;

/* How many threads a point really uses. */
uint32_t workers_for(const Point *point);

/* Pins the workers, builds the scene, and checks the engine on it. Close it either way. */
bool open_trial(Trial *trial, const Point *point, const Machine *machine, drove_error *why);
void close_trial(Trial *trial);

drove_stats flock_stats(const Trial *trial);

/* A repetition is any number of timed windows, each of which returns its seconds. Its end fills in
 * the metrics. */
void begin_repetition(Trial *trial);
double time_window(Trial *trial);
void end_repetition(Trial *trial);

#endif
