/* Separation under a budget. A sample would miss the one neighbour that is about to collide, so
 * the crowd is sorted again, along a Z curve, and read as a quadtree. An agent's square is halved
 * until it and the eight around it fit a quota; everyone within a square's side then pushes. */
#ifndef DROVE_QUADTREE_H
#define DROVE_QUADTREE_H

#include "isa/kernels.h"

/* Fills in the push of each thinned agent. All of them lie within `crowd`. */
void drove_part_crowd(drove_flock *flock, const Crowding *crowding, Box crowd);

#endif
