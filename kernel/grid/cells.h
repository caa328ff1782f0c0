/* The uniform grid. It has no table: each agent carries its cell, row << 32 | column, and the
 * arrays are sorted by it. So empty ground costs nothing, and neighbours are found by searching.
 * In 3 dimensions a row is itself numbered slab << 16 | row in the slab. */
#ifndef DROVE_CELLS_H
#define DROVE_CELLS_H

#include "grid/lines.h"
#include "grid/search.h"
#include "storage/storage.h"
#include "storage/world.h"

#define ONE_ROW ((uint64_t)1 << 32)
#define ONE_SLAB (ONE_ROW * ROWS_PER_SLAB)

typedef struct Grid {
    float per_metre[AXES]; /* lines */
    float reach;           /* m */
    float skin;            /* m by which rows are thicker than the reach */
    uint32_t dimensions;
    bool wraps;
    float period[AXES];             /* m; 0 for an axis that does not wrap */
    int32_t lines_per_period[AXES]; /* likewise */
} Grid;

Grid drove_grid_for(float reach, float skin, const World *world);

static inline uint64_t cell_of(uint32_t row, uint32_t column) { return row * ONE_ROW + column; }
static inline uint32_t row_of(uint64_t cell) { return (uint32_t)(cell >> 32); }
static inline uint32_t column_of(uint64_t cell) { return (uint32_t)cell; }

/* The row that holds the origin. No two rows differ by 2^31 or more. */
static inline uint32_t origin_row(uint32_t dimensions) {
    return dimensions == 2 ? GRID_ROUNDER_BITS
                           : ROWS_PER_SLAB / 4 * ROWS_PER_SLAB + ROWS_PER_SLAB / 2;
}

/* What to add to a cell to move it by so many lines. */
static inline uint64_t cell_offset(Lines by) {
    return (uint64_t)by.on[AXIS_X] + (uint64_t)by.on[AXIS_Y] * ONE_ROW +
           (uint64_t)by.on[AXIS_Z] * ONE_SLAB;
}

static inline uint64_t cell_from(uint32_t dimensions, Lines lines) {
    return cell_of(origin_row(dimensions), GRID_ROUNDER_BITS) + cell_offset(lines);
}

static inline Lines lines_of(uint32_t dimensions, uint64_t cell) {
    int32_t column = (int32_t)(column_of(cell) - GRID_ROUNDER_BITS);
    if (dimensions == 2) return (Lines){{column, (int32_t)(row_of(cell) - GRID_ROUNDER_BITS), 0}};
    return (Lines){{column, (int32_t)(row_of(cell) % ROWS_PER_SLAB) - ROWS_PER_SLAB / 2,
                    (int32_t)(row_of(cell) / ROWS_PER_SLAB) - ROWS_PER_SLAB / 4}};
}

/* `dimensions` is the grid's own, given apart so that it can be a constant. */
static inline uint64_t cell_at(const Grid *grid, uint32_t dimensions, const Columns *agents,
                               size_t place) {
    Lines lines = {{0}};
    for (uint32_t axis = 0; axis < dimensions; axis++)
        lines.on[axis] = line_at(((const float *)agents->all[COLUMN_X + axis])[place],
                                 grid->per_metre[axis], last_line(dimensions, axis));
    return cell_from(dimensions, lines);
}

#endif
