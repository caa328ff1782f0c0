/* Adding sheep. */
#ifndef DROVE_SHEEP_ADD_H
#define DROVE_SHEEP_ADD_H

#include "state/sim.h"

/* Makes room in the simulation's own arrays for this many sheep in all. */
bool drove_reserve_sheep(drove_sim *sim, uint32_t count);

/* Refuses a number of new sheep that would pass a limit. */
drove_status drove_check_sheep_count(const drove_sim *sim, size_t count, drove_error *error);

/* Appends calm sheep at rest in the first state, facing anywhere, with the next ids. Their places
 * in the arrays are the last. */
drove_status drove_append_sheep(drove_sim *sim, const Vec *positions, uint32_t count,
                                drove_error *error);

/* Copies the host's batch and makes its strides explicit. */
drove_status drove_take_sheep(drove_sheep *sheep, const drove_sheep *hosts, drove_error *error);

#endif
