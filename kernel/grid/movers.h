/* Finds the agents that have left their cells. */
#ifndef DROVE_MOVERS_H
#define DROVE_MOVERS_H

#include "grid/block.h"
#include "grid/cells.h"

/* grid_line, in every lane. */
static inline Ints grid_lines(Floats coordinate, Floats per_metre) {
    Ints line = v_bits(v_fma(coordinate, per_metre, v_splat(GRID_ROUNDER)));
    return i_min_signed(i_max_signed(line, i_splat(FIRST_GRID_LINE)), i_splat(LAST_GRID_LINE));
}

static uint32_t find_movers(const Storage *storage, Grid grid, Range range, KeyValues movers) {
    enum { BATCH = 32 }; /* agents per unpredictable loop over the movers among them */
    const float *x = storage->front.x;
    const float *y = storage->front.y;
    const uint64_t *cells = storage->cell;
    Floats rows_per_metre = v_splat(grid.rows_per_metre);
    Floats columns_per_metre = v_splat(grid.columns_per_metre);
    uint32_t found = 0;
    for (uint32_t first = range.begin; first < range.end; first += BATCH) {
        uint32_t rows[BATCH];
        uint32_t columns[BATCH];
        uint32_t moved = 0;
        prefetch_ahead(x + first, BATCH * sizeof *x);
        prefetch_ahead(y + first, BATCH * sizeof *y);
        prefetch_ahead(cells + first, BATCH * sizeof *cells);
        uint32_t length = min_u32(range.end - first, BATCH);
        for (uint32_t at = 0; at < length; at += LANES) {
            Ints row = grid_lines(v_load(y + first + at), rows_per_metre);
            Ints old_row;
            Ints column = grid_lines(v_load(x + first + at), columns_per_metre);
            Ints old_column;
            i_load_halves(cells + first + at, &old_column, &old_row);
            i_store(rows + at, row);
            i_store(columns + at, column);
            uint32_t stayed = m_bits(m_and(i_equal(row, old_row), i_equal(column, old_column)));
            moved |= (lanes_in_use(at, length) & ~stayed) << at;
        }
        for (; moved; moved &= moved - 1, found++) {
            uint32_t at = lowest_set_bit(moved);
            movers.key[found] = cell_of(rows[at], columns[at]);
            movers.value[found] = first + at;
        }
    }
    return found;
}

#endif
