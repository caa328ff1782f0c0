/* Keeps the double-precision origin near the bulk of the agents, where float32 is finest. It is
 * judged from the median of a sample, so strays do not move it. */
#ifndef DROVE_ORIGIN_H
#define DROVE_ORIGIN_H

#include "flock.h"

/* The origin that suits these positions, which is the flock's own if that is near enough. For
 * drove_steer, which must not depend on earlier calls, (0, 0) stands in for the flock's own. */
Point drove_origin_for(const drove_flock *flock, const drove_vectors *positions, uint32_t count);

/* Moves the origin, and the stored positions with it. */
void drove_move_origin(drove_flock *flock, Point origin);

/* Before `count` agents are added at these positions. */
void drove_centre_for_adding(drove_flock *flock, const drove_vectors *positions, uint32_t count);

/* Before a step: catches up with a flock that has travelled, or been moved a few at a time. */
void drove_follow_flock(drove_flock *flock);

#endif
