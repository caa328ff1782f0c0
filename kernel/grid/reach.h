/* Chooses the grid's reach. A grid that covered the longest sight would make everyone pay for it,
 * so a few far-sighted agents are left out, and search a disc of their own (grid/disc.h). */
#ifndef DROVE_REACH_H
#define DROVE_REACH_H

#include "storage/profile_table.h"
#include "storage/storage.h"

/* m. It covers every profile's `space`, and depends on nothing but how many use each profile. */
float drove_choose_reach(const Storage *storage, const ProfileTable *profiles);

#endif
