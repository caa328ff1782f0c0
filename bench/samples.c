#include "samples.h"

#include <math.h>
#include <stdlib.h>

void keep_sample(Samples *samples, double value) {
    samples->value[samples->taken++ % MAX_SAMPLES_KEPT] = value;
}

size_t samples_kept(const Samples *samples) {
    return samples->taken < MAX_SAMPLES_KEPT ? samples->taken : MAX_SAMPLES_KEPT;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorting loses which samples are oldest, and that does not matter. */
double percentile(Samples *samples, double percent) {
    size_t count = samples_kept(samples);
    qsort(samples->value, count, sizeof(double), ascending);
    return samples->value[(size_t)fmax(ceil(percent * (double)count / 100) - 1, 0)];
}
