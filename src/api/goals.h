/* A host's goals. They outlast a rollback and their fields may not, so a goal keeps what it takes
 * to make its field again, and a serial number to know it by. */
#ifndef DROVE_API_GOALS_H
#define DROVE_API_GOALS_H

#include "state/sim.h"

/* After a rollback: gives each goal its field if there is one, and frees those that have no goal.
 */
void drove_match_goals(drove_sim *sim);

#endif
