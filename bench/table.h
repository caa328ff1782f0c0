/* The tables that a person reads, when no other format is asked for. */
#ifndef DROVE_BENCH_TABLE_H
#define DROVE_BENCH_TABLE_H

#include "outcome.h"
#include "plan.h"

/* With `brief`, only the points that the flags asked for. */
void print_tables(const Plan *plan, const Outcome *outcomes, const Machine *machine, bool brief);

#endif
