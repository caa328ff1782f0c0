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

/* The middle of line n of the grid is at n / per_metre, counted from this line. */
#define ZERO_LINE ((double)bits_of_float(GRID_ROUNDER))

/* As grid_line, to within the disc's margin. */
static uint32_t line_near(double coordinate, float per_metre) {
    double line = coordinate * per_metre + (ZERO_LINE + 0.5);
    line = line > FIRST_GRID_LINE ? line : FIRST_GRID_LINE;
    return (uint32_t)(line < LAST_GRID_LINE ? line : LAST_GRID_LINE);
}

void drove_disc_start(Disc *disc, const Storage *storage, Grid grid, uint32_t place,
                      float radius_squared, SpanFit fit) {
    /* A rule's own test rounds differently, and must never accept what was left out. */
    const double rounding_margin = 1.00001;
    disc->storage = storage;
    disc->grid = grid;
    disc->fit = fit;
    disc->end = 0;
    disc->centre = (Point){storage->front.x[place], storage->front.y[place]};
    disc->radius = sqrt((double)radius_squared) * rounding_margin;
    disc->row = line_near(disc->centre.y - disc->radius, grid.rows_per_metre);
    disc->last_row = line_near(disc->centre.y + disc->radius, grid.rows_per_metre);
}

/* Half the width of the disc where it is widest in this row. The outermost rows have no end. */
static double half_width_in(const Disc *disc, uint32_t row, double row_height) {
    double gap = fabs((row - ZERO_LINE) * row_height - disc->centre.y) - row_height / 2;
    if (gap < 0 || row == FIRST_GRID_LINE || row == LAST_GRID_LINE) return disc->radius;
    return gap < disc->radius ? sqrt(disc->radius * disc->radius - gap * gap) : 0;
}

/* Finds the group of MAX_LANES places in which each span begins, and the one in which it ends. A
 * span is short, so the search for its end starts from its beginning. */
static void find_groups(const Storage *storage, const uint64_t *left, const uint64_t *right,
                        uint32_t *begin, uint32_t *end, uint32_t rows) {
    const uint64_t *keys = storage->sparse_cells;
    uint32_t groups = divide_up(storage->count, MAX_LANES);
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
    double row_height = 1 / (double)disc->grid.rows_per_metre;
    float per_metre = disc->grid.columns_per_metre;
    uint64_t left[DISC_ROWS_AT_ONCE];
    uint64_t right[DISC_ROWS_AT_ONCE];
    for (uint32_t n = 0; n < rows; n++, disc->row++) {
        double half_width = half_width_in(disc, disc->row, row_height);
        left[n] = cell_of(disc->row, line_near(disc->centre.x - half_width, per_metre));
        right[n] = cell_of(disc->row, line_near(disc->centre.x + half_width, per_metre)) + 1;
    }
    uint32_t begin[DISC_ROWS_AT_ONCE] = {0};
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
