#include "step_times.h"

#include <math.h>

#define SHORTEST 1e-8 /* s */
#define BIN_RATIO 1.005

void note_step_time(StepTimes *times, uint64_t step, double seconds) {
    double bin = log(fmax(seconds / SHORTEST, 1)) / log(BIN_RATIO);
    times->bins[(int)fmin(bin, STEP_TIME_BINS - 1)]++;
    times->count++;
    if (seconds <= times->worst_seconds) return;
    times->worst_seconds = seconds;
    times->worst_step = step;
}

double median_step_seconds(const StepTimes *times) {
    int bin = 0;
    for (uint64_t below = times->bins[0]; 2 * below < times->count;) below += times->bins[++bin];
    return fmin(SHORTEST * pow(BIN_RATIO, bin + 0.5), times->worst_seconds);
}
