/* Checks the shape of a flock's world. */
#ifndef DROVE_API_WORLD_H
#define DROVE_API_WORLD_H

#include "storage/world.h"

#include <drove/kernel.h>

drove_status drove_world_from(const drove_options *options, World *world, drove_error *error);

/* Refuses a range that would meet one neighbour on both sides of a wrapped world. `name` is the
 * field of that profile. */
drove_status drove_check_range(const World *world, size_t profile, const char *name, float range,
                               drove_error *error);

#endif
