/* The list of points to measure. */
#ifndef DROVE_BENCH_PLAN_H
#define DROVE_BENCH_PLAN_H

#include "scenarios.h"
#include "settings.h"

enum { MAX_POINTS = 4096 };

typedef struct Plan {
    Point points[MAX_POINTS];
    size_t count;
} Plan;

/* `all_threads` is the default thread count. Quits if the settings ask for something impossible. */
void make_plan(Plan *plan, const Settings *settings, uint32_t all_threads);

#endif
