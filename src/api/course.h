/* The gates, the pen and the waypoints: what a host lays out for its dogs. */
#ifndef DROVE_API_COURSE_H
#define DROVE_API_COURSE_H

#include "state/sim.h"

/* Takes over the outline's corners, whatever the result. */
drove_status drove_apply_pen(drove_sim *sim, Outline outline, drove_error *error);

#endif
