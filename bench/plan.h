/* The list of points to measure. */
#ifndef DROVE_BENCH_PLAN_H
#define DROVE_BENCH_PLAN_H

#include "machine/machine.h"
#include "scenarios.h"
#include "settings.h"

enum { MAX_POINTS = 4096 };

typedef struct Plan {
    Point points[MAX_POINTS];
    size_t count;
} Plan;

/* Quits if the settings ask for something impossible. Points whose size is to be searched for come
 * last. */
void make_plan(Plan *plan, const Settings *settings, const Machine *machine);

void name_point(Point *point);

/* The largest flock that a plan picks by itself. */
uint32_t most_sheep_for(const Machine *machine);

/* What DROVE_ISA_BEST stands for here. */
drove_isa best_isa(void);

#endif
