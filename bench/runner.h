/* Runs a plan under Google Benchmark and reports each point. */
#ifndef DROVE_BENCH_RUNNER_H
#define DROVE_BENCH_RUNNER_H

#include "machine/machine.h"
#include "plan.h"

#include <stdio.h>

typedef enum RunEnd { RUN_DONE, RUN_ONLY_LISTED, RUN_FAILED } RunEnd;

/* The formats are Google Benchmark's. With no display format a table is printed. */
typedef struct Outputs {
    const char *display_format, *file_format;
    FILE *file, *timeline; /* each may be NULL */
} Outputs;

/* Fills in the sizes that are searched for. */
RunEnd run_plan(Plan *plan, const Settings *settings, const Machine *machine,
                const Outputs *outputs);

#endif
