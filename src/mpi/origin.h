/* Keeps the origin where a whole flock would have it, since rounding depends on it. Collective. */
#ifndef DROVE_MPI_ORIGIN_H
#define DROVE_MPI_ORIGIN_H

#include "part.h"

/* For the host's agents, whose views have been checked, before they are added. */
void drove_choose_origin(Part *part, const drove_agents *agents);

/* Before a step. Returns whether it has moved, and the agents with it. */
bool drove_follow_with_origin(Part *part);

#endif
