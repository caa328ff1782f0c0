/* A count of work, by which searches are spread over steps. It is never read from a clock, so it is
 * the same on every machine. Its unit is about a nanosecond on a recent one. */
#ifndef DROVE_NAV_WORK_H
#define DROVE_NAV_WORK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Work {
    uint64_t done;
    uint64_t allowed; /* it stops once `done` has reached this */
} Work;

#define NO_WORK_LIMIT (UINT64_MAX / 2)

enum {
    WORK_PER_WAYPOINT = 70,
    WORK_PER_LEG = 5,
    WORK_TO_TRY_A_LINE = 80,
    WORK_TO_FIND_A_WAYPOINT = 500,
    WORK_TO_PLOT = 2000 /* a route from labels that are known */
};

static inline bool may_work(const Work *work) { return work->done < work->allowed; }

#endif
