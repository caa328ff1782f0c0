/* Moves the borders, and hands agents to the ranks that own their places. All are collective. */
#ifndef DROVE_MPI_BALANCE_H
#define DROVE_MPI_BALANCE_H

#include "part.h"

/* Draws the borders afresh, so that every rank has about the same work. Unless it is `forced`, it
 * does so only if one has clearly more. Returns whether it did. The flock must be binned. */
bool drove_move_borders(Part *part, bool forced);

/* Leaves the flock binned, unless there has been a failure. */
void drove_hand_over(Part *part);

#endif
