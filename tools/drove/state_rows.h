/* Where agents have ended up, as `drove step` and `drove-mpi step` print it. */
#ifndef DROVE_STATE_ROWS_H
#define DROVE_STATE_ROWS_H

#include "kernel_job.h"

void print_state_header(const KernelJob *job);

/* `origin` is the flock's, and decides how many digits a position needs. */
void print_state_row(const KernelJob *job, const char *name, const AgentRow *row,
                     const double origin[3]);

#endif
