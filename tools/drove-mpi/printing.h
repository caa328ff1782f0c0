/* Prints the whole flock in the order of its file, which no rank holds while the flock is stepped.
 */
#ifndef DROVE_MPI_PRINTING_H
#define DROVE_MPI_PRINTING_H

#include "kernel_job.h"

#include <drove/mpi.h>
#include <stdio.h>

/* A temporary file of the agents' names, each with its id in the kernel. */
FILE *set_names_aside(const KernelJob *job, const uint32_t *ids);

/* Collective. Only the first rank has `names`, which this closes. */
void print_flock(const KernelJob *job, drove_mpi_flock *flock, FILE *names);

#endif
