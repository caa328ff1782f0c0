/* Which cell a coordinate is in. A device compiles this too. */
#ifndef DROVE_LINES_H
#define DROVE_LINES_H

#include "base/axes.h"
#include "base/numbers.h"

/* Rows and slabs are one reach thick, the reach being the longest range that most agents have.
 * Narrow columns waste fewer candidates, but more agents change cell in a step. */
enum { COLUMNS_PER_REACH = 4, ROWS_PER_SLAB = 1 << 16 };

/* A line is a cell's number along one axis, from the cell at the origin.
 *
 * Adding 1.5 * 2^23 in a fused multiply-add rounds the exact product to a whole number, which then
 * sits in the low bits. Cell borders are thus exact however far they are from the origin. */
#define GRID_ROUNDER 12582912.0f
enum { GRID_ROUNDER_BITS = 0x4b400000 };

typedef struct Lines {
    int32_t on[AXES];
} Lines;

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

#endif
