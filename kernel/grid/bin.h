/* Binning brings the storage back into (cell, id) order. Few agents change cell in a step, so
 * only those movers are sorted, and then merged with the rest. In a first sort, all are movers. */
#ifndef DROVE_BIN_H
#define DROVE_BIN_H

#include "grid/cells.h"
#include "grid/sample_sort.h"

/* One part's share of a bin: the agents that stay in their cells, and those that arrive. */
typedef struct Merge {
    const Storage *storage;
    const SampleSort *sort; /* the values that were sent are the places that agents leave */
    const Grid *grid;
    ColumnSet columns;
    Range old;          /* places in the front whose old cells belong to this part */
    Range merged;       /* places in the back to fill */
    KeyValues arrivals; /* new cell and old place, sorted by (cell, id) */
    uint32_t arrival_count;
    uint32_t first_sender;  /* who sent the first departure from `old` */
    Range first_departures; /* and the rest of its list from there */
} Merge;

/* The vectorised parts, from movers.h and merge.h. */
typedef struct BinKernels {
    /* Lists the new cell and the place of each agent that has left its cell. Returns how many. */
    uint32_t (*find_movers)(const Storage *storage, const Grid *grid, Range range,
                            KeyValues movers);
    void (*merge)(const Merge *merge);
} BinKernels;

/* Columns in `skipped` are about to be rewritten, and are not carried along. */
void drove_bin(Storage *storage, const Grid *grid, SampleSort *sort, const BinKernels *kernels,
               ColumnSet skipped);

#endif
