#include "grid/disc.h"

#include "storage/parallel.h"

static void copy_sparse_cells(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Storage *storage = context;
    for (uint32_t place = chunk.begin; place < chunk.end; place += MAX_LANES)
        storage->sparse_cells[place / MAX_LANES] = storage->cell[place + MAX_LANES - 1];
}

void drove_prepare_discs(const Storage *storage) {
    for_each_chunk(storage, storage->count, copy_sparse_cells, (void *)storage);
}

void drove_disc_start(Disc *disc, const Storage *storage, Grid grid, uint32_t place,
                      float radius_squared, SpanFit fit) {
    /* A rule's own test rounds differently, and must never accept what was left out. */
    const float rounding_margin = 1.00001f;
    const float whole_grid = LAST_GRID_LINE - FIRST_GRID_LINE + 1;
    uint32_t row = row_of(storage->cell[place]);
    double middle = (double)row - bits_of_float(GRID_ROUNDER);
    double above_middle = (double)storage->front.y[place] * grid.rows_per_metre - middle;
    disc->storage = storage;
    disc->fit = fit;
    disc->end = 0;
    disc->own_row = row;
    disc->own_column = column_of(storage->cell[place]);
    /* The outermost rows have no end. One who is far out in them counts as nearer. */
    disc->above_middle =
        (float)(fabs(above_middle) <= 0.5 ? above_middle : copysign(0.5, above_middle));
    float radius = sqrtf(radius_squared) * grid.rows_per_metre * rounding_margin;
    disc->radius = radius < 2 * whole_grid ? radius : 2 * whole_grid;
    disc->row = row - (uint32_t)(disc->radius + 0.5f - disc->above_middle);
    disc->last_row = row + (uint32_t)(disc->radius + 0.5f + disc->above_middle);
}

/* How many columns to either side the disc spans in each of the next rows. Compilers vectorise
 * this. */
static void find_half_widths(const Disc *disc, int32_t columns[DISC_ROWS_AT_ONCE]) {
    int32_t first = (int32_t)(disc->row - disc->own_row);
    float above_middle = disc->above_middle;
    float radius_squared = disc->radius * disc->radius;
    for (int32_t n = 0; n < DISC_ROWS_AT_ONCE; n++) {
        float gap = fabsf((float)(first + n) - above_middle) - 0.5f;
        gap = (gap + fabsf(gap)) / 2; /* at least 0, with no branch */
        float half_width = sqrtf(fabsf(radius_squared - gap * gap));
        columns[n] = (int32_t)(half_width * COLUMNS_PER_REACH) + 1;
    }
}

/* Finds the group of MAX_LANES places in which each span begins, and the one in which it ends. A
 * span is short, so the search for its end starts from its beginning. */
static void find_groups(const Storage *storage, const uint64_t *left, const uint64_t *right,
                        uint32_t *begin, uint32_t *end, uint32_t rows) {
    const uint64_t *keys = storage->sparse_cells;
    uint32_t groups = divide_up(storage->count, MAX_LANES);
    for (uint32_t n = 0; n < rows; n++) begin[n] = 0;
    search_together(keys, left, begin, rows, groups);
    uint32_t length = 1;
    for (uint32_t n = 0; n < rows; n++)
        while (begin[n] + length < groups && keys[begin[n] + length] < right[n])
            length = 2 * length + 1;
    length = min_u32(length, groups);
    for (uint32_t n = 0; n < rows; n++) end[n] = min_u32(begin[n], groups - length);
    search_together(keys, right, end, rows, length);
}

bool drove_disc_next(Disc *disc) {
    if (disc->row > disc->last_row) return false;
    const Storage *storage = disc->storage;
    uint32_t rows = min_u32(disc->last_row - disc->row + 1, DISC_ROWS_AT_ONCE);
    int32_t half_width[DISC_ROWS_AT_ONCE];
    find_half_widths(disc, half_width);
    uint64_t left[DISC_ROWS_AT_ONCE];
    uint64_t right[DISC_ROWS_AT_ONCE];
    for (uint32_t n = 0; n < rows; n++, disc->row++) {
        left[n] = cell_of(disc->row, disc->own_column - (uint32_t)half_width[n]);
        right[n] = cell_of(disc->row, disc->own_column + (uint32_t)half_width[n]) + 1;
    }
    uint32_t begin[DISC_ROWS_AT_ONCE];
    uint32_t end[DISC_ROWS_AT_ONCE];
    find_groups(storage, left, right, begin, end, rows);

    disc->span_count = 0;
    for (uint32_t n = 0; n < rows; n++) {
        Range span = {begin[n] * MAX_LANES, (end[n] + 1) * MAX_LANES};
        if (disc->fit == TIGHT_SPANS)
            span = (Range){seek_cell(storage->cell, span.begin, left[n]),
                           seek_cell(storage->cell, span.end - MAX_LANES, right[n])};
        span = (Range){max_u32(span.begin, disc->end), min_u32(span.end, storage->count)};
        disc->spans[disc->span_count] = span;
        disc->span_count += span.begin < span.end;
        disc->end = max_u32(disc->end, span.end);
    }
    /* Rows with nobody left in them are skipped, so a sight may be any length. */
    if (disc->row <= disc->last_row)
        disc->row = max_u32(disc->row, row_of(storage->cell[disc->end]));
    return true;
}
