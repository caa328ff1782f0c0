/* The uniform grid. It has no table: each agent carries its cell, row << 32 | column, and the
 * arrays are sorted by it. So empty ground costs nothing, and neighbours are found by searching.
 * In 3 dimensions a row is itself numbered slab << 16 | row in the slab. */
#ifndef DROVE_CELLS_H
#define DROVE_CELLS_H

#include "grid/search.h"
#include "storage/storage.h"
#include "storage/world.h"

/* Rows and slabs are one reach thick, the reach being the longest range that most agents have.
 * Narrow columns waste fewer candidates, but more agents change cell in a step. */
enum { COLUMNS_PER_REACH = 4, ROWS_PER_SLAB = 1 << 16 };

#define ONE_ROW ((uint64_t)1 << 32)
#define ONE_SLAB (ONE_ROW * ROWS_PER_SLAB)

/* A line is a cell's number along one axis, from the cell at the origin.
 *
 * Adding 1.5 * 2^23 in a fused multiply-add rounds the exact product to a whole number, which then
 * sits in the low bits. Cell borders are thus exact however far they are from the origin. */
#define GRID_ROUNDER 12582912.0f
enum { GRID_ROUNDER_BITS = 0x4b400000 };

typedef struct Lines {
    int32_t on[AXES];
} Lines;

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

/* Beyond this either way, agents share the outermost line: slower, but still right. The lines next
 * to it must fit the key too. */
static inline int32_t last_line(uint32_t dimensions, uint32_t axis) {
    if (dimensions == 2 || axis == AXIS_X) return (1 << 22) - 1;
    return (axis == AXIS_Y ? ROWS_PER_SLAB / 2 : ROWS_PER_SLAB / 4) - 3;
}

static inline int32_t clamp_line(int32_t line, int32_t lowest, int32_t highest) {
    line = line > lowest ? line : lowest;
    return line < highest ? line : highest;
}

static inline int32_t line_at(float coordinate, float per_metre, int32_t last) {
    int32_t bits = (int32_t)bits_of_float(fused_multiply_add(coordinate, per_metre, GRID_ROUNDER));
    return clamp_line(bits, GRID_ROUNDER_BITS - last, GRID_ROUNDER_BITS + last) - GRID_ROUNDER_BITS;
}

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
