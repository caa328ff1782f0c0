/* The candidates of one far-sighted agent: a span from each row of the grid that a disc crosses. */
#ifndef DROVE_DISC_H
#define DROVE_DISC_H

#include "grid/cells.h"

enum { DISC_ROWS_AT_ONCE = 32 };

/* Rounding spans out to multiples of MAX_LANES is quicker. None goes past the last agent. */
typedef enum SpanFit { TIGHT_SPANS, ROUNDED_SPANS } SpanFit;

typedef struct Disc {
    const Storage *storage; /* binned */
    uint32_t own_row, own_column;
    float above_middle; /* of its own row, in rows */
    float radius;       /* in rows */
    SpanFit fit;
    uint32_t end;                   /* of the last span */
    uint32_t row, last_row;         /* that are still to be searched */
    Range spans[DISC_ROWS_AT_ONCE]; /* from the last search, in storage order; none is empty */
    uint32_t span_count;
} Disc;

/* Fills storage->sparse_cells, which the searches below read. */
void drove_prepare_discs(const Storage *storage);

/* Around the agent at `place`. No row is searched yet. */
void drove_disc_start(Disc *disc, const Storage *storage, Grid grid, uint32_t place,
                      float radius_squared, SpanFit fit);

/* Fills the spans from the next few rows. False if there were no more rows. */
bool drove_disc_next(Disc *disc);

#endif
