/* Runs a plan under Google Benchmark and reports each point. */
#ifndef DROVE_BENCH_RUNNER_H
#define DROVE_BENCH_RUNNER_H

#include "machine/machine.h"
#include "plan.h"

#include <stdio.h>

typedef enum RunEnd { RUN_DONE, RUN_ONLY_LISTED, RUN_FAILED } RunEnd;

/* The formats are Google Benchmark's. With no display format a table is printed, and with no file
 * format there is no file. */
RunEnd run_plan(const Plan *plan, const Settings *settings, const Machine *machine,
                const char *display_format, const char *file_format, FILE *file);

#endif
