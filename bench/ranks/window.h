/* A timing window of the standard workload, on the first so many ranks. */
#ifndef DROVE_BENCH_RANKS_WINDOW_H
#define DROVE_BENCH_RANKS_WINDOW_H

#include <drove/kernel.h>

/* The greatest among the ranks, over the timed steps. */
typedef struct Greatest {
    double seconds, stolen_seconds;
    double exchange_seconds, waiting_seconds;
    double messages, bytes, collectives;
    double neighbour_ranks, ghosts, sheep;
} Greatest;

/* Over all the ranks, at the end. */
typedef struct Totals {
    uint64_t workers, seen, handed_over;
    uint64_t state_hash; /* the same at any number of ranks */
} Totals;

typedef struct RanksWindow {
    uint32_t ranks, sheep, threads, steps;
    drove_isa isa;
    double neighbours;
    /* What was measured: */
    Greatest greatest;
    Totals totals;
} RanksWindow;

/* From the first rank. */
void time_ranks_window(RanksWindow *window);

#endif
