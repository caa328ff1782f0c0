/* Finds an id that two ranks have both been given. */
#ifndef DROVE_MPI_IDS_H
#define DROVE_MPI_IDS_H

#include "part.h"

/* Collective. If it is false, the ranks have agreed on the failure. */
bool drove_ids_differ(Part *part, const drove_agents *agents);

#endif
