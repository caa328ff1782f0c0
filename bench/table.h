/* The table that a person reads, when no other format is asked for. */
#ifndef DROVE_BENCH_TABLE_H
#define DROVE_BENCH_TABLE_H

#include "machine/machine.h"
#include "scenarios.h"

typedef struct Table {
    const Machine *machine;
    Point heading; /* what the rows under the last heading have in common */
    bool started;
} Table;

void print_row(Table *table, const Point *point, uint32_t workers, double ns_per_sheep_step);
void print_footer(const Table *table);

#endif
