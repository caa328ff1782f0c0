/* The table of drove-mpi bench: a row for the best repetition of each benchmark. */
#ifndef DROVE_BENCH_RANKS_TABLE_H
#define DROVE_BENCH_RANKS_TABLE_H

#include <stdbool.h>

/* Warnings are given even if the table is not printed. */
void begin_ranks_table(bool is_printed);

/* For HarnessOutput, which reports the repetitions of a benchmark together. */
void note_ranks_repetition(const char *name, double (*counter)(const void *, const char *),
                           const void *result);

/* Returns whether anything was timed. */
bool end_ranks_table(void);

#endif
