/* Checks the values in a batch before any of them is used, so that a refusal changes nothing. */
#ifndef DROVE_VALIDATE_H
#define DROVE_VALIDATE_H

#include "flock.h"

/* The error names the first bad agent, by its place in the batch. */
/* It also raises `max_radius` to the largest that they have. */
drove_status drove_validate(drove_flock *flock, const drove_agents *agents, float *max_radius,
                            drove_error *error);

#endif
