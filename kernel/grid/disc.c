#include "grid/disc.h"

/* The middle of line n of the grid is at n / per_metre, counted from this line. */
#define ZERO_LINE ((double)bits_of_float(GRID_ROUNDER))

/* As grid_line, to within the disc's margin. */
static uint32_t line_near(double coordinate, float per_metre) {
    double line = coordinate * per_metre + (ZERO_LINE + 0.5);
    line = line > FIRST_GRID_LINE ? line : FIRST_GRID_LINE;
    return (uint32_t)(line < LAST_GRID_LINE ? line : LAST_GRID_LINE);
}

void drove_disc_start(Disc *disc, const Storage *storage, Grid grid, uint32_t place,
                      float radius_squared) {
    /* A rule's own test rounds differently, and must never accept what was left out. */
    const double rounding_margin = 1.00001;
    disc->storage = storage;
    disc->grid = grid;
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

/* Binary searches in lock step, so that none waits for another's loads. */
static void search_together(const uint64_t *cells, Range within, const uint64_t *wanted,
                            uint32_t *found, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) found[n] = within.begin;
    for (uint32_t length = length_of(within); length > 1; length -= length / 2)
        for (uint32_t n = 0; n < count; n++)
            found[n] += length / 2 & -(uint32_t)(cells[found[n] + length / 2] < wanted[n]);
    for (uint32_t n = 0; n < count; n++) found[n] += cells[found[n]] < wanted[n];
}

bool drove_disc_next(Disc *disc) {
    if (disc->row > disc->last_row) return false;
    const uint64_t *cells = disc->storage->cell;
    uint32_t ends = 2 * min_u32(disc->last_row - disc->row + 1, DISC_ROWS_AT_ONCE);
    double row_height = 1 / (double)disc->grid.rows_per_metre;
    uint64_t wanted[2 * DISC_ROWS_AT_ONCE];
    for (uint32_t n = 0; n < ends; n += 2, disc->row++) {
        double half_width = half_width_in(disc, disc->row, row_height);
        float per_metre = disc->grid.columns_per_metre;
        wanted[n] = cell_of(disc->row, line_near(disc->centre.x - half_width, per_metre));
        wanted[n + 1] = cell_of(disc->row, line_near(disc->centre.x + half_width, per_metre)) + 1;
    }
    uint32_t found[2 * DISC_ROWS_AT_ONCE];
    search_together(cells, (Range){0, disc->storage->count}, wanted, found, ends);
    disc->span_count = 0;
    uint32_t end = 0;
    for (uint32_t n = 0; n < ends; n += 2) {
        end = found[n + 1];
        disc->spans[disc->span_count] = (Range){found[n], end};
        disc->span_count += found[n] < end;
    }
    /* Empty rows are skipped, so a sight may be any length. */
    disc->row = max_u32(disc->row, row_of(cells[end]));
    return true;
}
