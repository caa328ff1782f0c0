/* Sheep bite in a pass of their own, so that nobody reads grass that another is biting. */
#ifndef DROVE_SHEEP_EATING_H
#define DROVE_SHEEP_EATING_H

#include "sheep/state_machine.h"

/* For all the steps until the next such pass. */
static void eat_grass(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    enum { BATCH = 256 };
    const drove_sim *sim = ((const SheepStep *)context)->sim;
    const SheepColumns *columns = &((const SheepStep *)context)->columns;
    const Grass *grass = &sim->grass;
    for (uint32_t first = begin; first < end; first += BATCH) {
        uint32_t cells[BATCH];
        uint32_t setbacks[BATCH];
        uint32_t biters[BATCH + LANES];
        uint32_t *last = biters;
        for (uint32_t n = 0; n < BATCH && first + n < end; n += LANES) {
            Vectors at = load_vectors(columns->kernel.x, columns->kernel.y, first + n);
            Floats share = weights_at(&sim->breed, i_load(columns->state + first + n),
                                      offsetof(drove_state, appetite));
            share = v_min(v_mul(share, v_splat(sim->dt * (float)sim->constants.calm_period)),
                          v_splat(1));
            i_store(setbacks + n, i_from_floats(v_fma(share, v_splat((float)grass->regrow_steps),
                                                      v_splat(0.5f))));
            i_store(cells + n, grass_cells(grass, at));
            last =
                i_list_lanes(last, m_and(v_less(v_splat(0), share), m_first(end - first - n)), n);
        }
        for (const uint32_t *n = biters; n < last; n++)
            if (grows_at(grass, position_of(columns, first + *n)))
                bite(grass, cells[*n], setbacks[*n], (uint32_t)sim->steps);
    }
}

#endif
