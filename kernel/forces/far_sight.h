/* Cohesion and alignment for the few agents that see beyond the grid's reach. Each is taken alone,
 * with its candidates in the lanes. The candidate at a place goes into partial sum
 * place % MAX_LANES, so the order of the additions is the same at every vector width. */
#ifndef DROVE_FAR_SIGHT_H
#define DROVE_FAR_SIGHT_H

#include "forces/jobs.h"
#include "forces/view.h"
#include "grid/far_search.h"
#include "grid/sampling.h"

enum { PARTS = MAX_LANES / LANES, GROUPS_AT_ONCE = 256 };

typedef struct FarObserver {
    View view; /* the same in every lane */
    const Columns *agents;
    const Image *image; /* NULL but while it looks across a seam */
    int view_test;
    uint64_t pairs;
    Seen partial[PARTS];
} FarObserver;

ALWAYS_INLINE void add_vector(Seen *seen, const View *view, const Columns *agents, size_t j,
                              Mask lanes, const Image *image, int view_test, bool is_whole) {
    Vectors offset = difference(as_observer(view->position, image),
                                as_candidate(load_from(positions_in(agents), j), image));
    lanes = m_and(lanes, is_in_view(view, offset, m_first(0), view_test));
    if (view_test == ANY_VIEWS_AND_GROUPS)
        lanes = m_and(lanes, i_equal(view->group, i_load(agents->group + j)));
    Vectors velocity = load_from(velocities_in(agents), j);
    /* Past the last agent there may be NaNs, and some instruction sets mask a sum by multiplying.
     */
    if (!is_whole) {
        offset = select_vectors(lanes, offset, zero_vectors());
        velocity = select_vectors(lanes, velocity, zero_vectors());
    }
    add_seen(seen, lanes, offset, velocity, view_test);
}

/* The slow way, for candidates that need not fill a vector or are across a seam. */
NEVER_INLINE void add_places(FarObserver *observer, Range places) {
    for (uint32_t j = places.begin / LANES * LANES; j < places.end; j += LANES) {
        Mask lanes = m_without(m_first(places.end - j), m_first(max_u32(places.begin, j) - j));
        add_vector(&observer->partial[j / LANES % PARTS], &observer->view, observer->agents, j,
                   lanes, observer->image, observer->view_test, false);
    }
    observer->pairs += length_of(places);
}

ALWAYS_INLINE void add_groups_by(FarObserver *observer, const uint32_t *groups, uint32_t count,
                                 int view_test) {
    for (size_t part = 0; part < PARTS; part++) {
        Seen seen = observer->partial[part];
        for (uint32_t n = 0; n < count; n++)
            add_vector(&seen, &observer->view, observer->agents, groups[n] + part * LANES,
                       m_first(LANES), NULL, view_test, true);
        observer->partial[part] = seen;
    }
}

/* Each group is the MAX_LANES candidates from that place on. */
NEVER_INLINE void add_groups(FarObserver *observer, const uint32_t *groups, uint32_t count) {
    if (observer->view_test <= WIDE_VIEWS)
        add_groups_by(observer, groups, count, WIDE_VIEWS);
    else if (observer->view_test == ANY_VIEWS)
        add_groups_by(observer, groups, count, ANY_VIEWS);
    else
        add_groups_by(observer, groups, count, ANY_VIEWS_AND_GROUPS);
    observer->pairs += (uint64_t)count * MAX_LANES;
}

/* The spans are joined into one list, since a loop for each would be too short to predict. */
static inline void add_disc(FarObserver *observer, Disc *disc) {
    enum { AT_A_GO = 16 };
    uint32_t groups[GROUPS_AT_ONCE + AT_A_GO];
    uint32_t listed = 0;
    while (drove_disc_next(disc)) {
        for (const Range *span = disc->spans; span < disc->spans + disc->span_count; span++) {
            for (uint32_t j = span->begin; j + MAX_LANES <= span->end; j += AT_A_GO * MAX_LANES) {
                uint32_t *to = groups + listed;
                for (uint32_t n = 0; n < AT_A_GO; n++) to[n] = j + n * MAX_LANES;
                listed += min_u32((span->end - j) / MAX_LANES, AT_A_GO);
                if (listed < GROUPS_AT_ONCE) continue;
                add_groups(observer, groups, listed);
                listed = 0;
            }
            if (span->end % MAX_LANES == 0) continue;
            /* The flock ends here, in the middle of a group. */
            add_groups(observer, groups, listed);
            add_places(observer, (Range){span->end / MAX_LANES * MAX_LANES, span->end});
            return;
        }
    }
    add_groups(observer, groups, listed);
}

static inline void add_all(FarObserver *observer, FarSearch *search) {
    start_search(search, ROUNDED_SPANS);
    add_disc(observer, &search->disc);
    if (!search->images_left) return;
    while (search_on(search)) {
        observer->image = search->image;
        for (uint32_t n = 0; n < search->disc.span_count; n++)
            add_places(observer, search->disc.spans[n]);
    }
}

/* Under a budget: one candidate in 2^shift, counted across the spans, and the agent itself. */
static inline void add_sample(FarObserver *observer, FarSearch *search, uint32_t shift) {
    const Disc *disc = &search->disc;
    uint32_t before = 0;
    add_places(observer, (Range){search->place, search->place + 1});
    for (start_search(search, TIGHT_SPANS); search_on(search);) {
        observer->image = search->image;
        for (const Range *span = disc->spans; span < disc->spans + disc->span_count; span++) {
            Range runs = sampled_runs((Range){before, before + length_of(*span)}, shift);
            for (uint32_t run = runs.begin; run < runs.end; run++) {
                uint32_t j = span->begin + sampled_number(run, shift) - before;
                if (j != search->place) add_places(observer, (Range){j, j + 1});
            }
            before += length_of(*span);
        }
    }
}

static inline uint32_t far_sample_shift(FarSearch *search, uint32_t budget) {
    Range all = {0, 0};
    for (start_search(search, TIGHT_SPANS); search_on(search);)
        all.end += total_length(search->disc.spans, search->disc.span_count);
    return sample_shift_for(&all, 1, budget);
}

static inline void look_far(FarObserver *observer, const WalkJob *job, uint32_t place) {
    const FlockingOutput *output = job->context;
    FarSearch search;
    search.job = job;
    search.place = place;
    search.sight_squared = lane_of(observer->view.sight_squared, 0);
    observer->image = NULL;
    uint32_t shift = output->budget ? far_sample_shift(&search, output->budget) : 0;
    if (shift) {
        add_sample(observer, &search, shift);
        bool is_counted = job->sample_shifts && job->sample_shifts[place];
        output->tally->cut_short += !is_counted;
    } else {
        add_all(observer, &search);
    }
    output->tally->pairs_evaluated += observer->pairs;
}

/* Of the member of Seen that is `offset` bytes in. */
static inline float total_of(const Seen partial[PARTS], size_t offset) {
    float sums[MAX_LANES];
    for (size_t part = 0; part < PARTS; part++)
        memcpy(sums + part * LANES, (const char *)&partial[part] + offset, sizeof(Floats));
    return total_of_partial_sums(sums);
}

/* Replaces the sums in these lanes. */
NEVER_INLINE Seen see_far(Seen seen, Block block, uint32_t lanes) {
    Floats param[PARAM_COUNT];
    load_params(param, 0, PARAM_VIEW, block.job->profiles,
                profiles_from(block.agents, block.first));
    View view = view_of(&block, param);
    FarObserver observer;
    observer.agents = block.agents;
    observer.view_test = view_test_for(block.job);
    for (; lanes; lanes &= lanes - 1) {
        size_t lane = lowest_set_bit(lanes) * sizeof(float);
        for (size_t at = 0; at < sizeof view; at += sizeof(Ints)) {
            uint32_t word;
            memcpy(&word, (const char *)&view + at + lane, sizeof word);
            i_store((char *)&observer.view + at, i_splat(word));
        }
        for (size_t part = 0; part < PARTS; part++)
            observer.partial[part] = (Seen){v_splat(0), zero_vectors(), zero_vectors()};
        observer.pairs = 0;
        look_far(&observer, block.job, block.first + lowest_set_bit(lanes));
        for (size_t at = 0; at < sizeof seen; at += sizeof(Floats)) {
            float total = total_of(observer.partial, at);
            memcpy((char *)&seen + at + lane, &total, sizeof total);
        }
    }
    return seen;
}

#endif
