/* What adding and loading share. */
#ifndef DROVE_MPI_CREATE_H
#define DROVE_MPI_CREATE_H

#include "part.h"

/* Notes a failure unless the flock is empty. */
void drove_expect_empty(Part *part);

/* Collective. The origin, the fields, the largest radius and the count must be set. Takes in these
 * records, and shares the agents out. After a failure the flock is empty again. */
void drove_settle_in(Part *part, const Words *records);

#endif
