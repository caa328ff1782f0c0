/* Runs a plan under Google Benchmark and reports each point. */
#ifndef DROVE_BENCH_RUNNER_H
#define DROVE_BENCH_RUNNER_H

#include "machine/machine.h"
#include "plan.h"

/* The formats are Google Benchmark's. With no display format a table is printed, and with no file
 * format there is no file. Returns the exit status. */
int run_plan(const Plan *plan, const Settings *settings, const Machine *machine,
             const char *display_format, const char *file_format);

#endif
