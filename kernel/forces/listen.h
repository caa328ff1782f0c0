/* The greatest signal among each agent's neighbours. */
#ifndef DROVE_LISTEN_H
#define DROVE_LISTEN_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "grid/disc.h"
#include "grid/window.h"

/* Only candidates with a signal are visited, so quiet ground costs one compare per vector. */
static inline Floats loudest_in(Floats loudest, const ListenJob *job, uint32_t first, Range span) {
    const float *signal = job->signal;
    const Columns *agents = &job->storage->front;
    for (uint32_t from = span.begin / LANES * LANES; from < span.end; from += LANES) {
        uint32_t loud = m_bits(v_less(v_splat(0), v_load(signal + from)));
        if (!loud) continue;
        Floats param[PARAM_COUNT];
        load_params(param, 0, PARAM_SIGHT_SQUARED, job->profiles, profiles_from(agents, first));
        Vectors position = load_vectors(agents->x, agents->y, first);
        for (loud &= lanes_in_use(from, span.end); loud; loud &= loud - 1) {
            uint32_t j = from + lowest_set_bit(loud);
            Vectors offset = offset_from(agents->x[j], agents->y[j], position);
            Mask near = v_less(dot(offset, offset), param[PARAM_SIGHT_SQUARED]);
            Mask itself = i_equal(lane_numbers(), i_splat(j - first));
            loudest =
                v_select(itself, loudest, v_max(loudest, v_keep_if(near, v_splat(signal[j]))));
        }
    }
    return loudest;
}

/* For one far-sighted agent, with its candidates in the lanes. */
static inline float loudest_in_disc(const ListenJob *job, uint32_t place, float sight_squared) {
    const Columns *agents = &job->storage->front;
    Vectors position = {v_splat(agents->x[place]), v_splat(agents->y[place])};
    Floats loudest = v_splat(0);
    Disc disc;
    drove_disc_start(&disc, job->storage, job->grid, place, sight_squared, ROUNDED_SPANS);
    while (drove_disc_next(&disc)) {
        for (const Range *span = disc.spans; span < disc.spans + disc.span_count; span++) {
            for (uint32_t from = span->begin; from < span->end; from += LANES) {
                Vectors offset = difference(position, load_vectors(agents->x, agents->y, from));
                Mask near = v_less(dot(offset, offset), v_splat(sight_squared));
                Mask itself = i_equal(lane_numbers(), i_splat(place - from));
                Mask heard = m_without(m_and(near, m_first(span->end - from)), itself);
                Floats signal = v_load(job->signal + from);
                loudest = v_select(m_and(heard, v_less(loudest, signal)), signal, loudest);
            }
        }
    }
    return lane_of(negated(v_min_of_lanes(negated(loudest))), 0);
}

static inline void listen_far(const ListenJob *job, uint32_t first) {
    Floats param[PARAM_COUNT];
    load_params(param, 0, PARAM_SIGHT_SQUARED, job->profiles,
                profiles_from(&job->storage->front, first));
    Floats sight_squared = param[PARAM_SIGHT_SQUARED];
    for (uint32_t far = far_sighted_lanes(job->storage, job->grid, first, sight_squared); far;
         far &= far - 1) {
        uint32_t lane = lowest_set_bit(far);
        job->heard[first + lane] = loudest_in_disc(job, first + lane, lane_of(sight_squared, lane));
    }
}

static void listen_range(const ListenJob *job, Range range) {
    const uint64_t *cells = job->storage->cell;
    Window window = window_at(cells, job->storage->count, cells[range.begin]);
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        window_advance(&window, cells, cells[first], cells[min_u32(first + LANES, range.end) - 1]);
        Floats loudest = v_splat(0);
        for (uint32_t row = 0; row < WINDOW_ROWS; row++)
            loudest = loudest_in(loudest, job, first, window_span(&window, row));
        v_store(job->heard + first, loudest);
        if (job->profiles->max_sight > job->grid.reach) listen_far(job, first);
    }
}

#endif
