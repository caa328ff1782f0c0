/* Closes the gaps that removed agents leave, in host order and in the columns. */
#ifndef DROVE_COMPACT_H
#define DROVE_COMPACT_H

#include "storage/storage.h"

/* An add compacts the flock first if one stored agent in this many has been removed. */
enum { COMPACT_AT_ONE_IN = 32 };

/* Removal leaves this for later, so that removing agents one by one does not cost a pass over the
 * flock each time. */
void drove_drop_removed(Storage *storage);

/* Drops all but the first `count` in host order, from a flock without handles. */
void drove_keep_first(Storage *storage, uint32_t count);

#endif
