/* The greatest signal among each agent's neighbours. */
#ifndef DROVE_LISTEN_H
#define DROVE_LISTEN_H

#include "forces/jobs.h"
#include "grid/cull.h"
#include "grid/far_search.h"
#include "grid/host_images.h"

static inline Floats sight_squared_of(const Block *block) {
    Floats param[PARAM_COUNT];
    load_params(param, 0, PARAM_SIGHT_SQUARED, block->job->profiles,
                profiles_from(block->agents, block->first));
    return param[PARAM_SIGHT_SQUARED];
}

/* Only candidates with a signal are visited, so quiet ground costs one compare per vector. */
ALWAYS_INLINE Floats loudest_in(Floats loudest, const Block *block, const Window *window) {
    const float *signal = ((const Signals *)block->job->context)->signal;
    Floats sight_squared = v_splat(0);
    Floats quietest = v_splat(0);
    bool knows_sight = false;
    Vectors position = positions_of(block);
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range span = window_span(window, row);
        span.end = min_u32(span.end, block->job->storage->count);
        for (uint32_t from = span.begin / LANES * LANES; from < span.end; from += LANES) {
            /* One that is no louder than what every lane has heard changes nothing. */
            uint32_t loud = m_bits(v_less(quietest, v_load(signal + from)));
            if (!loud) continue;
            if (!knows_sight) sight_squared = sight_squared_of(block);
            knows_sight = true;
            for (loud &= lanes_in_use(from, span.end); loud; loud &= loud - 1) {
                uint32_t j = from + lowest_set_bit(loud);
                Vectors offset = offset_from(block, j, position);
                Mask near = v_less(dot(offset, offset), sight_squared);
                Mask heard = m_without(near, is_itself(block, j));
                loudest = v_max(loudest, v_keep_if(heard, v_splat(signal[j])));
            }
            quietest = v_min_of_lanes(loudest);
        }
    }
    return loudest;
}

NEVER_INLINE Floats loudest_across_seams(Floats loudest, Block block) {
    const WalkJob *job = block.job;
    ImageSet by_lane[LANES];
    ImageSet left = images_in(&block, lanes_in_use(block.first, job->storage->count), by_lane);
    for (; left; left &= left - 1) {
        Image image = image_at(job->grid, lowest_set_bit(left));
        Block across = {job, block.agents, block.first, &image};
        Window window = image_window(&across, lanes_with_image(by_lane, lowest_set_bit(left)));
        loudest = loudest_in(loudest, &across, &window);
    }
    return loudest;
}

NEVER_INLINE Floats loudest_from_host_images(Floats loudest, Block block) {
    HostImages images = {block, .lanes = lanes_in_use(block.first, block.job->storage->count)};
    while (next_host_image(&images)) {
        Block across = block_across(&images);
        loudest = loudest_in(loudest, &across, &images.window);
    }
    return loudest;
}

/* For one far-sighted agent, with its candidates in the lanes. */
static inline float loudest_far_off(const WalkJob *job, uint32_t place, float sight_squared) {
    const VectorColumns positions = positions_in(&job->storage->front);
    const float *signals = ((const Signals *)job->context)->signal;
    FarSearch search = {.job = job, .place = place, .sight_squared = sight_squared};
    const Disc *disc = &search.disc;
    Floats loudest = v_splat(0);
    for (start_search(&search, ROUNDED_SPANS); search_on(&search);) {
        Vectors position = as_observer(splat_from(positions, place), search.image);
        for (const Range *span = disc->spans; span < disc->spans + disc->span_count; span++) {
            for (uint32_t from = span->begin; from < span->end; from += LANES) {
                Vectors offset =
                    difference(position, as_candidate(load_from(positions, from), search.image));
                Mask near = v_less(dot(offset, offset), v_splat(sight_squared));
                Mask itself = i_equal(lane_numbers(), i_splat(place - from));
                Mask heard = m_without(m_and(near, m_first(span->end - from)), itself);
                Floats signal = v_load(signals + from);
                loudest = v_select(m_and(heard, v_less(loudest, signal)), signal, loudest);
            }
        }
    }
    return lane_of(negated(v_min_of_lanes(negated(loudest))), 0);
}

static inline void listen_far(const Block *block, float *heard) {
    Floats sight_squared = sight_squared_of(block);
    for (uint32_t far = far_sighted_lanes(block, sight_squared); far; far &= far - 1) {
        uint32_t lane = lowest_set_bit(far);
        uint32_t place = block->first + lane;
        heard[place] = loudest_far_off(block->job, place, lane_of(sight_squared, lane));
    }
}

/* Most blocks are on quiet ground, and this finds that out with few branches. */
ALWAYS_INLINE bool is_quiet(const float *signal, const Window *rounded) {
    Floats loudest = v_splat(0);
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        for (uint32_t from = rounded->row[row].begin; from < rounded->row[row].end; from += LANES)
            loudest = v_max(v_load(signal + from), loudest);
    return !m_any(v_less(v_splat(0), loudest));
}

/* The job's context is Signals. */
static void listen_range(const WalkJob *job, Range range) {
    const uint64_t *cells = job->storage->cell;
    float *heard = ((const Signals *)job->context)->heard;
    Window rounded = rounded_out(window_at(job->storage, range.begin));
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Block block = {job, &job->storage->front, first, NULL};
        uint64_t last_cell = cells[min_u32(first + LANES, range.end) - 1];
        advance_by_vectors(&rounded, cells, cells[first], last_cell);
        Floats loudest = v_splat(0);
        if (!is_quiet(((const Signals *)job->context)->signal, &rounded))
            loudest = loudest_in(loudest, &block, &rounded);
        if (may_have_images(job->grid, DIMENSIONS, cells[first], last_cell))
            loudest = loudest_across_seams(loudest, block);
        if (has_host_images(&block)) loudest = loudest_from_host_images(loudest, block);
        v_store(heard + first, loudest);
        if (job->profiles->max_sight > job->grid->reach) listen_far(&block, heard);
    }
}

#endif
