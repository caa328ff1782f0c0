/* Sampling under a budget. Places fall into runs of 2^sample_shift, and one place in each run
 * counts. The rule knows only places, so agents that share a vector can share the sample without
 * their results depending on who their neighbours in the vector are. */
#ifndef DROVE_SAMPLING_H
#define DROVE_SAMPLING_H

#include "base/numbers.h"

/* The place that counts in a run. It is jittered, or a regular crowd could line up with the runs
 * and show only one side of each cell. */
static inline uint32_t sampled_place(uint32_t run, uint32_t sample_shift) {
    uint32_t jitter = (run + 1) * 0x9e3779b1u;
    jitter = (jitter ^ jitter >> 15) * 0x85ebca6bu;
    return (run << sample_shift) + (uint32_t)((uint64_t)jitter >> (32 - sample_shift));
}

/* The runs whose sampled places lie in `span`. */
static inline Range sampled_runs(Range span, uint32_t sample_shift) {
    uint32_t first = span.begin >> sample_shift;
    uint32_t last = span.end >> sample_shift;
    return (Range){first + (sampled_place(first, sample_shift) < span.begin),
                   last + (sampled_place(last, sample_shift) < span.end)};
}

/* The least shift that leaves at most `budget` (1 or more) of the places in these spans. */
static inline uint32_t sample_shift_for(const Range *spans, uint32_t span_count, uint32_t budget) {
    uint32_t total = total_length(spans, span_count);
    if (total <= budget) return 0;
    for (uint32_t sample_shift = max_u32(bit_width(total / budget) - 1, 1);; sample_shift++) {
        uint32_t sampled = 0;
        for (uint32_t s = 0; s < span_count; s++)
            sampled += length_of(sampled_runs(spans[s], sample_shift));
        if (sampled <= budget) return sample_shift;
    }
}

#endif
