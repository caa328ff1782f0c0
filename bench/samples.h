/* The latest timings, and their percentiles. */
#ifndef DROVE_BENCH_SAMPLES_H
#define DROVE_BENCH_SAMPLES_H

#include <stddef.h>

enum { MAX_SAMPLES_KEPT = 4096 };

typedef struct Samples {
    double value[MAX_SAMPLES_KEPT];
    size_t taken;
} Samples;

void keep_sample(Samples *samples, double value);
size_t samples_kept(const Samples *samples);

/* The nearest rank. There must be a sample. */
double percentile(Samples *samples, double percent);

#endif
