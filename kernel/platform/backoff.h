/* Wakes fewer threads while other programs hold some of the cores.
 *
 * A parallel loop ends only when every thread has arrived, and a thread that shares its core can be
 * milliseconds late. So each loop is compared with what a smaller team would have taken. Once the
 * team has lost more than it recently gained, it shrinks for a while, and then tries again. */
#ifndef DROVE_BACKOFF_H
#define DROVE_BACKOFF_H

#include <stdint.h>

/* All zero is a team that has met no trouble. Times are in ns. */
typedef struct Backoff {
    uint32_t limit; /* the most threads to wake until `retry_at`; 0 for no limit */
    int64_t credit; /* what the team has gained on a smaller one */
    uint64_t pause, retry_at;
} Backoff;

/* How many of `workers` to wake for a loop that starts now. */
uint32_t drove_threads_to_wake(Backoff *backoff, uint32_t workers, uint64_t now);

typedef struct LoopTimes {
    uint64_t work, longest; /* of all the threads, and of the one that did most */
    uint64_t wall;
} LoopTimes;

/* After a loop on 2 or more `threads`. */
void drove_judge_loop(Backoff *backoff, uint32_t threads, LoopTimes times, uint64_t now);

#endif
