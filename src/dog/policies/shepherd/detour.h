/* In a great flock, a mob leaves its way home: to gather more sheep, or to keep clear of them. */
#ifndef DROVE_SHEPHERD_DETOUR_H
#define DROVE_SHEPHERD_DETOUR_H

#include "dog/policies/shepherd/census.h"

/* Sets the shepherd's `has_detour` and `detour`. */
void drove_choose_detour(const drove_sim *sim, const Census *census, Shepherd *shepherd, Herd herd);

#endif
