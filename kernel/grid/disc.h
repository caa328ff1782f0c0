/* The candidates of one far-sighted agent: a span from each row of the grid that its sight crosses.
 * On a plane that is a disc, and in a volume it is a disc in each of several slabs. */
#ifndef DROVE_DISC_H
#define DROVE_DISC_H

#include "grid/images.h"

enum { DISC_ROWS_AT_ONCE = 32 };

/* Rounding spans out to multiples of MAX_LANES is quicker. None goes past the last agent. */
typedef enum SpanFit { TIGHT_SPANS, ROUNDED_SPANS } SpanFit;

typedef struct Disc {
    const Storage *storage; /* binned */
    const Grid *grid;
    Lines centre;
    float above_middle[AXES]; /* of the centre's row and slab, in lines */
    float sight;              /* in rows */
    float radius;             /* in rows, in the present slab */
    SpanFit fit;
    uint32_t end;                   /* of the last span */
    int32_t slab, last_slab;        /* the present one, and the last to be searched */
    uint32_t centre_row;            /* in the present slab, as in a cell's key */
    uint32_t row, last_row;         /* likewise: those that are still to be searched */
    Range spans[DISC_ROWS_AT_ONCE]; /* from the last search, in storage order; none is empty */
    uint32_t span_count;
} Disc;

/* Fills storage->sparse_cells, which the searches below read. */
void drove_fill_sparse_cells(const Storage *storage);

/* The images of the agent at `place` that may have someone in sight. */
ImageSet drove_images_in_sight(const Storage *storage, const Grid *grid, uint32_t place,
                               float sight_squared);

/* Around the agent at `place`, or around its image if that is not NULL. No row is searched yet. */
void drove_disc_start(Disc *disc, const Storage *storage, const Grid *grid, uint32_t place,
                      const Image *image, float sight_squared, SpanFit fit);

/* Fills the spans from the next few rows. False if there were no more rows. */
bool drove_disc_next(Disc *disc);

#endif
