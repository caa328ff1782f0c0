/* Finds the agents that have left their cells. */
#ifndef DROVE_MOVERS_H
#define DROVE_MOVERS_H

#include "grid/block.h"
#include "grid/cells.h"

/* line_at, in every lane, with GRID_ROUNDER_BITS added. */
static inline Ints raw_lines(Floats coordinate, Floats per_metre, uint32_t axis) {
    uint32_t last = (uint32_t)last_line(DIMENSIONS, axis);
    Ints line = v_bits(v_fma(coordinate, per_metre, v_splat(GRID_ROUNDER)));
    return i_min_signed(i_max_signed(line, i_splat(GRID_ROUNDER_BITS - last)),
                        i_splat(GRID_ROUNDER_BITS + last));
}

typedef struct Cells {
    Ints rows, columns;
} Cells;

/* cell_at, in every lane. */
static inline Cells cells_at(Vectors at, Vectors per_metre) {
    Cells cells = {raw_lines(at.y, per_metre.y, AXIS_Y), raw_lines(at.x, per_metre.x, AXIS_X)};
#if DIMENSIONS == 3
    /* The product drops the slab's GRID_ROUNDER_BITS. */
    Ints slabs = i_mul(raw_lines(at.z, per_metre.z, AXIS_Z), i_splat(ROWS_PER_SLAB));
    cells.rows = i_add(i_add(cells.rows, i_splat(origin_row(3) - GRID_ROUNDER_BITS)), slabs);
#endif
    return cells;
}

static uint32_t find_movers(const Storage *storage, const Grid *grid, Range range,
                            KeyValues movers) {
    enum { BATCH = 32 }; /* agents per unpredictable loop over the movers among them */
    const VectorColumns positions = positions_in(&storage->front);
    const uint64_t *cells = storage->cell;
    Vectors per_metre = splat_parts(grid->per_metre);
    uint32_t found = 0;
    for (uint32_t first = range.begin; first < range.end; first += BATCH) {
        uint32_t rows[BATCH];
        uint32_t columns[BATCH];
        uint32_t moved = 0;
        prefetch_ahead(positions.x + first, BATCH * sizeof(float));
        prefetch_ahead(positions.y + first, BATCH * sizeof(float));
        IF_3D(prefetch_ahead(positions.z + first, BATCH * sizeof(float)));
        prefetch_ahead(cells + first, BATCH * sizeof *cells);
        uint32_t length = min_u32(range.end - first, BATCH);
        for (uint32_t at = 0; at < length; at += LANES) {
            Cells now = cells_at(load_from(positions, (size_t)first + at), per_metre);
            Cells old;
            i_load_halves(cells + first + at, &old.columns, &old.rows);
            i_store(rows + at, now.rows);
            i_store(columns + at, now.columns);
            Mask stayed = m_and(i_equal(now.rows, old.rows), i_equal(now.columns, old.columns));
            moved |= (lanes_in_use(at, length) & ~m_bits(stayed)) << at;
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
