/* The grass underfoot, and the walk towards better. One sheep in each lane. */
#ifndef DROVE_SHEEP_GRAZING_H
#define DROVE_SHEEP_GRAZING_H

#include "sheep/batch.h"

/* grass_line, in every lane. */
static inline Ints grass_lines(const Grass *grass, Floats metres) {
    Floats cells = v_mul(metres, v_splat(1 / GRASS_CELL));
    Floats rounder = v_splat(0x1.8p23f);
    Floats nearest = v_add(cells, rounder);
    Ints one_too_far = i_count_if(v_less(cells, v_sub(nearest, rounder)), i_splat(0));
    return i_and(i_sub(v_bits(nearest), one_too_far), i_splat(grass->side - 1));
}

static inline Ints grass_cells(const Grass *grass, Vectors at) {
    return i_add(i_mul(grass_lines(grass, at.y), i_splat(grass->side)), grass_lines(grass, at.x));
}

NEVER_INLINE Floats only_on_patches(const Grass *grass, Vectors at, Floats heights) {
    float x[LANES], y[LANES], height[LANES];
    store_vectors(x, y, 0, at);
    v_store(height, heights);
    for (int lane = 0; lane < LANES; lane++)
        if (!grows_at(grass, (Vec){x[lane], y[lane]})) height[lane] = 0;
    return v_load(height);
}

/* grass_height, in every lane. */
static inline Floats grass_heights(const drove_sim *sim, Vectors at) {
    const Grass *grass = &sim->grass;
    uint32_t cells[LANES];
    i_store(cells, grass_cells(grass, at));
    Ints wait = i_sub(i_gather(grass->full_at, cells), i_splat((uint32_t)sim->steps));
    Ints longest = i_splat(grass->regrow_steps);
    Mask growing = i_equal(wait, i_min_signed(i_max_signed(wait, i_splat(0)), longest));
    Floats heights = v_mul(v_from_ints(i_select(growing, i_sub(longest, wait), longest)),
                           v_splat(grass->share_per_step));
    return has_areas(grass->patches) ? only_on_patches(grass, at, heights) : heights;
}

/* It samples in opposite pairs, so that even grass pulls no way and the sheep ambles on. */
static inline Vectors seek_grass(const SheepBatch *batch, const SheepStep *step, uint32_t n) {
    enum { PAIRS = 3 };
    const float spacing = GRASS_CELL; /* m between samples */
    const float ambling = 0.5f; /* the weight of going straight on, against that of the grass */
    const Vectors third_of_a_turn = {v_splat(-0.5f), v_splat(0.8660254f)};
    Vectors at = load_vectors(batch->x, batch->y, n);
    Vectors heading = load_vectors(batch->heading_x, batch->heading_y, n);
    Vectors direction =
        turned_by(units(in_square(random_bits(step, batch->id + n, FOR_GRASS))), heading);
    Vectors sum = scaled(heading, v_splat(ambling));
    for (int pair = 1; pair <= PAIRS; pair++, direction = turned_by(direction, third_of_a_turn)) {
        /* The grass beyond a fence is no use. */
        Floats reach = v_min(v_splat(pair * spacing), v_load(batch->room + n));
        Floats this_way = grass_heights(step->sim, add_scaled(at, direction, reach));
        Floats that_way =
            grass_heights(step->sim, add_scaled(at, direction, v_sub(v_splat(0), reach)));
        sum = add_scaled(sum, direction, v_sub(this_way, that_way));
    }
    /* Hard by a wall the urge fades, or it would hold a sheep in the tip of a corner. */
    return scaled(units(sum), v_min(v_load(batch->room + n), v_splat(1)));
}

#endif
