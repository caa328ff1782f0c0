/* Making a simulation, in the two stages that loading needs. */
#ifndef DROVE_API_CREATE_H
#define DROVE_API_CREATE_H

#include <drove/sim.h>

/* Copies the host's options, which may be NULL or of another release. */
drove_status drove_take_sim_options(drove_sim_options *options, const drove_sim_options *hosts,
                                    drove_error *error);

#endif
