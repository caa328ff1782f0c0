/* Google Benchmark truncates --benchmark_out before it starts. It is given a draft beside the real
 * file instead, so that a failed or interrupted run leaves earlier results whole. */
#ifndef DROVE_BENCH_RESULTS_FILE_H
#define DROVE_BENCH_RESULTS_FILE_H

/* Creates the draft and returns the flag that names it. Quits if it cannot be written. */
char *begin_results_file(const char *path);

/* Puts the draft in its place; quits if it is incomplete. Otherwise it is deleted on exit. */
void keep_results_file(const char *format);

#endif
