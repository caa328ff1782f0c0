/* Google Benchmark keeps its flags to itself, so the few that matter here are read beforehand. */
#ifndef DROVE_BENCH_HARNESS_FLAGS_H
#define DROVE_BENCH_HARNESS_FLAGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct HarnessFlags {
    const char *display, *file; /* formats; NULL for the default, and for no file */
    const char *path;
    uint32_t repetitions;
    double min_time; /* s; 0 if it is a number of iterations */
    bool is_filtered, only_lists, is_interleaved;
} HarnessFlags;

/* Checks them and hands them over, or quits. `args` needs room for `argc` + 3 words. It gets the
 * program's name and then the other words, whose number is returned. --help prints `help`. */
int start_harness(HarnessFlags *flags, int argc, char **argv, char **args, const char *help);

#endif
