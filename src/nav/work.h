/* A count of work, by which a long search or fill is spread over steps. It is never read from a
 * clock, so it is the same on every machine. Its unit is about a nanosecond on a recent one.
 *
 * Such a job does the same things in the same order however it is cut up. So a save holds only the
 * job's inputs and its count, and a load does that much again. */
#ifndef DROVE_NAV_WORK_H
#define DROVE_NAV_WORK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Work {
    uint64_t done;
    uint64_t allowed; /* it stops once `done` has reached this */
} Work;

#define NO_WORK_LIMIT (UINT64_MAX / 2)

/* For one hex: */
enum {
    WORK_TO_CLEAR = 1,
    WORK_TO_SCAN = 20,
    WORK_TO_SETTLE = 80,
    WORK_BY_A_WALL = 2000 /* where a body must be tried against it */
};

static inline bool may_work(const Work *work) { return work->done < work->allowed; }
static inline void allow_work(Work *work, uint64_t more) { work->allowed = work->done + more; }

#endif
