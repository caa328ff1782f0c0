/* The sheep's part of a step. */
#ifndef DROVE_SHEEP_STEP_H
#define DROVE_SHEEP_STEP_H

#include "state/sim.h"

/* Sorts the flock by cell, unless its order is kept. */
void drove_bin_sheep(drove_sim *sim);

/* What sheep do to one another, and so cannot do while others decide. */
void drove_eat_and_listen(drove_sim *sim);

/* Steers them, lets those decide whose turn it is, moves them and parts them. */
void drove_step_sheep(drove_sim *sim);

/* The flock's confinement. Its context is the simulation. */
void drove_move_sheep(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                      uint32_t worker);
void drove_confine_pushed_sheep(void *context, const drove_arrays *arrays, uint32_t place,
                                uint32_t end, uint32_t worker);

#endif
