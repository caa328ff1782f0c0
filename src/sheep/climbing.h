/* How slope slows sheep: share_on_slope, with one sheep in each lane. */
#ifndef DROVE_SHEEP_CLIMBING_H
#define DROVE_SHEEP_CLIMBING_H

#include "sheep/batch.h"

static inline Ints slope_lines(Floats metres, float corner, float per_metre, int32_t count) {
    Floats in_cells = v_mul(v_sub(metres, v_splat(corner)), v_splat(per_metre));
    return i_from_floats(v_min(v_positive_part(in_cells), v_splat((float)(count - 1))));
}

/* For the whole batch in one short loop, so that the processor waits for many cells at once. */
static inline void fetch_slopes(SheepBatch *batch, const SlopeMap *map) {
    uint32_t n = 0;
    for (; n < batch->count; n += LANES) {
        Vectors at = load_vectors(batch->x, batch->y, n);
        Ints rows = slope_lines(at.y, map->corner.y, map->cells_per_metre, map->rows);
        Ints columns = slope_lines(at.x, map->corner.x, map->cells_per_metre, map->columns);
        i_store(batch->rise + n, i_add(i_mul(rows, i_splat((uint32_t)map->columns)), columns));
    }
    while (n-- > 0) {
        PackedRise rise = map->cells[batch->rise[n]];
        batch->rise[n] = (uint32_t)(rise.y + 128) << 8 | (uint32_t)(rise.x + 128);
    }
}

static inline Floats shares_on_slope(const SheepBatch *batch, const drove_sim *sim, uint32_t n) {
    if (!sim->ground->slopes.cells) return v_splat(1);
    Ints packed = i_load(batch->rise + n);
    Vectors uphill = {v_sub(v_from_ints(i_and(packed, i_splat(0xff))), v_splat(128)),
                      v_sub(v_from_ints(i_shift_right(packed, 8)), v_splat(128))};
    Floats rise =
        v_mul(dot(uphill, load_vectors(batch->heading_x, batch->heading_y, n)), v_splat(RISE_UNIT));
    Floats extra =
        v_mul(rise, v_fma(rise, v_splat(EFFORT_PER_SQUARED_RISE), v_splat(EFFORT_PER_RISE)));
    extra = v_min(v_positive_part(extra), v_splat(MAX_EFFORT - 1));
    return v_div(v_splat(1), v_fma(extra, v_splat(sim->breed.traits.climbing), v_splat(1)));
}

#endif
