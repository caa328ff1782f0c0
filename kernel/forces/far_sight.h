/* Cohesion and alignment for the few agents that see beyond the grid's reach. Each is taken alone,
 * with its candidates in the lanes. The n-th candidate of a span goes into partial sum
 * n % MAX_LANES, so the order of the additions is the same at every vector width. */
#ifndef DROVE_FAR_SIGHT_H
#define DROVE_FAR_SIGHT_H

#include "forces/jobs.h"
#include "forces/view.h"
#include "grid/disc.h"
#include "grid/sampling.h"

enum { PARTS = MAX_LANES / LANES };

typedef struct FarObserver {
    View view; /* the same in every lane */
    int view_test;
    Seen partial[PARTS];
    uint64_t pairs;
} FarObserver;

ALWAYS_INLINE Seen add_part(Seen seen, const View *view, const Columns *agents, const Range *spans,
                            uint32_t span_count, uint32_t part, int view_test) {
    for (const Range *span = spans; span < spans + span_count; span++) {
        for (uint32_t j = span->begin + part * LANES; j < span->end; j += MAX_LANES) {
            Vectors offset = difference(view->position, load_vectors(agents->x, agents->y, j));
            Mask lanes = m_and(is_in_view(view, offset, view_test), m_first(span->end - j));
            if (view_test == ANY_VIEWS_AND_GROUPS)
                lanes = m_and(lanes, i_equal(view->group, i_load(agents->group + j)));
            add_seen(&seen, lanes, offset, load_vectors(agents->vx, agents->vy, j));
        }
    }
    return seen;
}

static inline void add_spans(FarObserver *observer, const Columns *agents, const Range *spans,
                             uint32_t count) {
    const View *view = &observer->view;
    for (uint32_t part = 0; part < PARTS; part++) {
        Seen *seen = &observer->partial[part];
        if (observer->view_test == ANY_VIEWS_AND_GROUPS)
            *seen = add_part(*seen, view, agents, spans, count, part, ANY_VIEWS_AND_GROUPS);
        else
            *seen = add_part(*seen, view, agents, spans, count, part, ANY_VIEWS);
    }
    observer->pairs += total_length(spans, count);
}

/* Under a budget: one candidate in 2^shift, counted across the spans, and the agent itself. */
static inline void add_sample(FarObserver *observer, Disc disc, uint32_t self, uint32_t shift) {
    const Columns *agents = &disc.storage->front;
    add_spans(observer, agents, &(Range){self, self + 1}, 1);
    uint32_t before = 0;
    while (drove_disc_next(&disc)) {
        for (const Range *span = disc.spans; span < disc.spans + disc.span_count; span++) {
            Range runs = sampled_runs((Range){before, before + length_of(*span)}, shift);
            for (uint32_t run = runs.begin; run < runs.end; run++) {
                uint32_t j = span->begin + sampled_place(run, shift) - before;
                if (j != self) add_spans(observer, agents, &(Range){j, j + 1}, 1);
            }
            before += length_of(*span);
        }
    }
}

static inline uint32_t sample_shift_in(Disc disc, uint32_t budget) {
    Range all = {0, 0};
    while (drove_disc_next(&disc)) all.end += total_length(disc.spans, disc.span_count);
    return sample_shift_for(&all, 1, budget);
}

static inline void look_far(FarObserver *observer, const WalkJob *job, uint32_t place) {
    const FlockingOutput *output = job->context;
    Disc disc;
    drove_disc_start(&disc, job->storage, job->grid, place,
                     lane_of(observer->view.sight_squared, 0));
    uint32_t shift = output->budget ? sample_shift_in(disc, output->budget) : 0;
    if (shift) {
        add_sample(observer, disc, place, shift);
        bool is_counted = job->sample_shifts && job->sample_shifts[place];
        output->tally->cut_short += !is_counted;
    } else {
        while (drove_disc_next(&disc))
            add_spans(observer, &job->storage->front, disc.spans, disc.span_count);
    }
    output->tally->pairs_evaluated += observer->pairs;
}

/* Of the member of Seen that is `offset` bytes in. */
static inline float total_of(const Seen partial[PARTS], size_t offset) {
    float sums[MAX_LANES];
    for (size_t part = 0; part < PARTS; part++)
        memcpy(sums + part * LANES, (const char *)&partial[part] + offset, sizeof(Floats));
    for (uint32_t half = MAX_LANES / 2; half; half /= 2)
        for (uint32_t n = 0; n < half; n++) sums[n] += sums[n + half];
    return sums[0];
}

/* Replaces the sums in these lanes. */
NEVER_INLINE Seen see_far(Seen seen, Block block, uint32_t lanes) {
    Floats param[PARAM_COUNT];
    load_params(param, 0, PARAM_VIEW, block.job->profiles, profiles_from(block.agents, block.first));
    View view = view_of(&block, param);
    for (; lanes; lanes &= lanes - 1) {
        size_t lane = lowest_set_bit(lanes) * sizeof(float);
        FarObserver observer = {.view_test = view_test_for(block.job)};
        for (size_t at = 0; at < sizeof view; at += sizeof(Ints)) {
            uint32_t word;
            memcpy(&word, (const char *)&view + at + lane, sizeof word);
            i_store((char *)&observer.view + at, i_splat(word));
        }
        look_far(&observer, block.job, block.first + lowest_set_bit(lanes));
        for (size_t at = 0; at < sizeof seen; at += sizeof(Floats)) {
            float total = total_of(observer.partial, at);
            memcpy((char *)&seen + at + lane, &total, sizeof total);
        }
    }
    return seen;
}

#endif
