/* How many threads a rank may run without taking processors from the others on its machine. */
#ifndef DROVE_MPI_PROCESSORS_H
#define DROVE_MPI_PROCESSORS_H

#include <drove/mpi.h>

/* Collective. */
uint32_t drove_share_of_processors(MPI_Comm communicator);

#endif
