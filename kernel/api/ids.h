/* Keeps agents' ids apart. Each of these passes agents that have no ids. */
#ifndef DROVE_IDS_H
#define DROVE_IDS_H

#include "flock.h"

/* Of agents that are to be added. Only a large batch whose ids do not rise, or an id that was
 * used before, costs a pass over the flock. */
drove_status drove_check_new_ids(drove_flock *flock, const drove_agents *agents,
                                 drove_error *error);

/* Of a write, whose handles have been checked. */
drove_status drove_check_changed_ids(drove_flock *flock, const drove_handle *handles,
                                     const drove_agents *agents, drove_error *error);

/* Of the agents that drove_steer is given. */
drove_status drove_check_steered_ids(drove_flock *flock, const drove_agents *agents,
                                     drove_error *error);

#endif
