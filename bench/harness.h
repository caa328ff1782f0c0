/* The C face of Google Benchmark. */
#ifndef DROVE_BENCH_HARNESS_H
#define DROVE_BENCH_HARNESS_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HarnessRun HarnessRun;

/* What follows a number of seconds in --benchmark_min_time: nothing before version 1.8, then "s".
 */
const char *harness_seconds_suffix(void);

/* Takes Google Benchmark's flags out of the arguments. Check their values first: for a bad format,
 * unit or colour it prints its own usage, and exits with status 0. */
void harness_start(int *argc, char **argv);

void harness_describe(const char *key, const char *value);

/* `iterations` is 0 to run for the minimum time, and `repetitions` 0 for as many as were asked. */
void harness_add(const char *name, void (*body)(HarnessRun *, void *), void *context,
                 long iterations, int repetitions);

/* In a body: while (harness_next(run)) harness_set_time(run, seconds); */
bool harness_next(HarnessRun *run);
void harness_set_time(HarnessRun *run, double seconds);
void harness_count(HarnessRun *run, const char *counter, double value);
void harness_label(HarnessRun *run, const char *label);
void harness_fail(HarnessRun *run, const char *why);

typedef struct HarnessOutput {
    const char *display_format, *file_format; /* "json", "csv" or "console"; NULL for no output */
    FILE *file;                  /* takes the results in file_format, in place of --benchmark_out */
    const char *const *counters; /* every name, ending with NULL: CSV's columns */
    /* Gets each repetition, and a way to read its counters: NaN for one that it lacks. */
    void (*reported)(const char *name, double (*counter)(const void *result, const char *name),
                     const void *result);
} HarnessOutput;

/* Returns how many benchmarks matched the filter. */
size_t harness_run(const HarnessOutput *output);

#ifdef __cplusplus
}
#endif

#endif
