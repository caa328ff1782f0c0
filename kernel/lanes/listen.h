/* The greatest signal among each agent's neighbours. */
#ifndef DROVE_LANES_LISTEN_H
#define DROVE_LANES_LISTEN_H

#include "grid/window.h"
#include "lanes/pairs.h"

/* Only candidates with a signal are visited, so quiet ground costs one compare per vector. */
static inline Floats loudest_in(Floats loudest, const drove_flock *flock, const float *signal,
                                uint32_t first, Range span) {
    const Columns *agents = &flock->storage.front;
    for (uint32_t from = span.begin / LANES * LANES; from < span.end; from += LANES) {
        uint32_t loud = m_bits(v_less(v_splat(0), v_load(signal + from)));
        if (!loud) continue;
        Floats rule[RULE_COUNT];
        load_rules(rule, 0, RULE_SIGHT_SQUARED, &flock->table, profiles_from(agents, first));
        Vectors position = load_vectors(agents->x, agents->y, first);
        for (loud &= lanes_in_use(from, span.end); loud; loud &= loud - 1) {
            uint32_t j = from + lowest_set_bit(loud);
            Vectors offset = offset_from(agents->x[j], agents->y[j], position);
            Mask near = v_less(dot(offset, offset), rule[RULE_SIGHT_SQUARED]);
            Mask itself = i_equal(lane_numbers(), i_splat(j - first));
            loudest =
                v_select(itself, loudest, v_max(loudest, v_keep_if(near, v_splat(signal[j]))));
        }
    }
    return loudest;
}

static void listen_range(const drove_flock *flock, const float *signal, float *heard, Range range) {
    const uint64_t *cells = flock->storage.cell;
    Window window = window_before(cells, flock->storage.count, cells[range.begin]);
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        window_advance(&window, cells, cells[first], cells[min_u32(first + LANES, range.end) - 1]);
        Floats loudest = v_splat(0);
        for (uint32_t row = 0; row < WINDOW_ROWS; row++)
            loudest = loudest_in(loudest, flock, signal, first, window_span(&window, row));
        v_store(heard + first, loudest);
    }
}

#endif
