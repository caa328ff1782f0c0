/* The wall time of each step of a run, in bounded memory. */
#ifndef DROVE_STEP_TIMES_H
#define DROVE_STEP_TIMES_H

#include <stdint.h>

/* A histogram from 10 ns upwards, in which each bin is 0.5% wider than the last. */
enum { STEP_TIME_BINS = 5000 };

typedef struct StepTimes {
    uint64_t count, worst_step;
    double worst_seconds;
    uint64_t bins[STEP_TIME_BINS];
} StepTimes;

void note_step_time(StepTimes *times, uint64_t step, double seconds);

/* 0 if there were no steps. */
double median_step_seconds(const StepTimes *times);

#endif
