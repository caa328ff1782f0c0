/* Closes the gaps that removed agents leave, in host order and in the columns. */
#ifndef DROVE_COMPACT_H
#define DROVE_COMPACT_H

#include "flock.h"

void drove_drop_removed(drove_flock *flock);

/* Drops all but the first `count` in host order, from a flock without handles. */
void drove_keep_first(drove_flock *flock, uint32_t count);

#endif
