/* Brings the storage back into (cell, index) order. Few agents change cell in a step, so only
 * those are sorted, and then merged with the rest. A first sort is the case where all have. */
#ifndef DROVE_BIN_H
#define DROVE_BIN_H

#include "flock.h"

/* Columns in `stale` are about to be rewritten, and are not carried along. */
void drove_bin(drove_flock *flock, ColumnSet stale);

/* Points the exchange at the storage's room for sorting, which moves when the storage grows. */
Exchange *drove_exchange_of(drove_flock *flock);

#endif
