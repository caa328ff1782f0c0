/* Where agents have ended up, as `drove step` and `drove-mpi step` print it. */
#ifndef DROVE_STATE_ROWS_H
#define DROVE_STATE_ROWS_H

#include "kernel_job.h"

typedef struct StateRow {
    double position[3];
    float velocity[3];
    uint32_t id; /* the kernel's */
} StateRow;

/* For a flock to fill. */
drove_agents views_of_rows(const KernelJob *job, StateRow *rows, size_t count);

void print_state_header(const KernelJob *job);

/* `origin` is the flock's, and decides how many digits a position needs. */
void print_state_row(const KernelJob *job, const char *name, const StateRow *row,
                     const double origin[3]);

#endif
