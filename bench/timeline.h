/* Writes each worker's phases in the Trace Event format, which Perfetto opens. Each benchmark is a
 * process, and each worker a thread. */
#ifndef DROVE_BENCH_TIMELINE_H
#define DROVE_BENCH_TIMELINE_H

#include "trial.h"

#include <stdio.h>

typedef struct Timeline {
    FILE *file;
    uint32_t benchmarks;
    uint64_t origin; /* ns: the start of the first */
} Timeline;

/* Runs one more window, and adds it. */
void add_to_timeline(Timeline *timeline, Trial *trial);
void end_timeline(const Timeline *timeline);

#endif
