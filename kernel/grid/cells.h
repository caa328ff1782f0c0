/* The uniform grid. It has no table: each agent carries its cell, row << 32 | column, and the
 * arrays are sorted by it. So empty ground costs nothing, and neighbours are found by searching. */
#ifndef DROVE_CELLS_H
#define DROVE_CELLS_H

#include "storage/storage.h"

/* Rows are one reach tall, the reach being the longest range that most agents have. Narrow columns
 * waste fewer candidates, but more agents change cell in a step. */
enum { COLUMNS_PER_REACH = 4 };

#define ONE_ROW ((uint64_t)1 << 32)

/* Adding 1.5 * 2^23 in a fused multiply-add rounds the exact product to a whole number, which
 * then sits in the low bits. Cell borders are thus exact however far they are from the origin.
 * Beyond 2^22 cells either way, agents share the outermost cell: slower, but still right. */
#define GRID_ROUNDER 12582912.0f
enum { FIRST_GRID_LINE = 0x4b000000, LAST_GRID_LINE = 0x4b7fffff };

typedef struct Grid {
    float rows_per_metre, columns_per_metre;
    float reach; /* m */
} Grid;

static inline Grid grid_for_reach(float reach) {
    float per_metre = 1 / reach;
    if ((double)per_metre * reach > 1) per_metre = nextafterf(per_metre, 0);
    return (Grid){per_metre, per_metre * COLUMNS_PER_REACH, reach};
}

static inline uint32_t grid_line(float coordinate, float per_metre) {
    int32_t line = (int32_t)bits_of_float(fused_multiply_add(coordinate, per_metre, GRID_ROUNDER));
    line = line > FIRST_GRID_LINE ? line : FIRST_GRID_LINE;
    return (uint32_t)(line < LAST_GRID_LINE ? line : LAST_GRID_LINE);
}

static inline uint64_t cell_of(uint32_t row, uint32_t column) { return row * ONE_ROW + column; }
static inline uint32_t row_of(uint64_t cell) { return (uint32_t)(cell >> 32); }
static inline uint32_t column_of(uint64_t cell) { return (uint32_t)cell; }

static inline uint64_t cell_at(Grid grid, float x, float y) {
    return cell_of(grid_line(y, grid.rows_per_metre), grid_line(x, grid.columns_per_metre));
}

/* The first place in `range` whose key is at least `wanted`; the range's end if there is none. */
static inline uint32_t search_keys(const uint64_t *keys, Range range, uint64_t wanted) {
    uint32_t at = range.begin;
    uint32_t length = range.end - range.begin;
    if (length == 0) return at;
    for (; length > 1; length -= length / 2) at += keys[at + length / 2] < wanted ? length / 2 : 0;
    return at + (keys[at] < wanted);
}

/* Several searches in lock step, so that none waits for another's loads. The answer for wanted[n]
 * lies from at[n] to at[n] + length, and replaces at[n]. */
static inline void search_together(const uint64_t *keys, const uint64_t *wanted, uint32_t *at,
                                   uint32_t searches, uint32_t length) {
    for (; length; length /= 2) {
        uint32_t step = length - length / 2;
        const uint64_t *last_skipped = keys + step - 1;
        for (uint32_t n = 0; n < searches; n++)
            at[n] += step & -(uint32_t)(last_skipped[at[n]] < wanted[n]);
    }
}

/* As search_keys, for an answer that lies a little after `from`, with no branch to mispredict. */
static inline uint32_t seek_cell(const uint64_t *cells, uint32_t from, uint64_t wanted) {
    const uint64_t *at = cells + from;
    while (at[31] < wanted) at += 32;
    at += (size_t)8 * ((at[7] < wanted) + (at[15] < wanted) + (at[23] < wanted));
    at += (size_t)2 * ((at[1] < wanted) + (at[3] < wanted) + (at[5] < wanted));
    return (uint32_t)(at - cells) + (at[0] < wanted);
}

#endif
