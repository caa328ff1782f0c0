/* Says how long a plan will take, and how far it has got. */
#ifndef DROVE_BENCH_PROGRESS_H
#define DROVE_BENCH_PROGRESS_H

#include "plan.h"

typedef struct Progress {
    const Plan *plan;
    double seconds[MAX_POINTS]; /* expected of each repetition of each point */
    double expected, done;      /* s of those: of the whole plan, and of what is over */
    uint32_t repetitions_left[MAX_POINTS];
    bool announced[MAX_POINTS];
    size_t started;
    int64_t began;
} Progress;

/* A survey, or any plan that is long, gets a line with its estimate. */
void begin_progress(Progress *progress, const Plan *plan, const Settings *settings);

void announce_point(Progress *progress, const Point *point);

/* Calls beyond the planned number are ignored: the harness makes extra ones to size its loop. */
void count_repetition(Progress *progress, const Point *point);

#endif
