/* The timetable's part in a step, and its end. */
#ifndef DROVE_API_TIMETABLE_H
#define DROVE_API_TIMETABLE_H

#include "state/sim.h"

/* Moves the gates and obstacles whose time has come. */
drove_status drove_work_ground(drove_sim *sim, drove_error *error);

/* Sets a gate, and tells routes when it will next open. */
drove_status drove_follow_gate_times(drove_sim *sim, uint32_t gate, bool is_open,
                                     drove_error *error);

/* As drove_sim_time_gate, but it leaves the gate as it is. */
drove_status drove_keep_gate_times(drove_sim *sim, uint32_t gate, bool open, const double *seconds,
                                   size_t count, drove_error *error);

/* As drove_sim_set_entry, but it does not try the area, which a shut gate may narrow for a while.
 */
drove_status drove_keep_entry(drove_sim *sim, uint32_t index, const drove_entry *entry,
                              drove_error *error);

void drove_free_timetable(drove_sim *sim);

#endif
