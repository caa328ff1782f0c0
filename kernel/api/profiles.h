/* The table of profiles that a flock starts with. */
#ifndef DROVE_API_PROFILES_H
#define DROVE_API_PROFILES_H

#include "flock.h"

/* False if there is no memory. */
bool drove_use_standard_profile(drove_flock *flock);

/* A wrapped world may be too small for the standard profile. That is no fault until the flock is
 * given agents while it still has that profile. */
drove_status drove_check_profiles_fit(const drove_flock *flock, drove_error *error);

#endif
