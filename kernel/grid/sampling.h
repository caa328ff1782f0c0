/* Sampling under a budget. Candidates are numbered, the numbers fall into runs of 2^shift, and one
 * number in each run counts.
 *
 * The numbers start afresh in each segment, which is a few cells of one row, and follow the order
 * of cell and id. So the sample depends on nobody outside the segment: neither on the agents that
 * share a vector, nor on whether the flock is whole or a part. */
#ifndef DROVE_SAMPLING_H
#define DROVE_SAMPLING_H

#include "base/dimensions.h"
#include "grid/cells.h"
#include "storage/storage.h"

/* At this shift nothing counts. */
enum { EMPTY_SAMPLE_SHIFT = 31 };

/* The number that counts in a run. It is jittered, or a regular crowd could line up with the runs
 * and show only one side of each cell. */
static inline uint32_t sampled_number(uint32_t run, uint32_t shift) {
    uint32_t jitter = (run + 1) * 0x9e3779b1u;
    jitter = (jitter ^ jitter >> 15) * 0x85ebca6bu;
    return (run << shift) + (jitter >> 1 >> (31 - shift));
}

/* The runs whose sampled numbers lie in `numbers`. */
static inline Range sampled_runs(Range numbers, uint32_t shift) {
    if (shift == EMPTY_SAMPLE_SHIFT) return (Range){0, 0};
    uint32_t first = numbers.begin >> shift;
    uint32_t last = numbers.end >> shift;
    return (Range){first + (sampled_number(first, shift) < numbers.begin),
                   last + (sampled_number(last, shift) < numbers.end)};
}

/* The least shift that is worth trying on `total` candidates, which are more than the budget. */
static inline uint32_t least_sample_shift(uint32_t total, uint32_t budget) {
    return max_u32(bit_width(total / budget) - 1, 1);
}

/* The least shift that leaves at most `budget` (1 or more) of the numbers in these ranges. */
static inline uint32_t sample_shift_for(const Range *numbers, uint32_t ranges, uint32_t budget) {
    uint32_t total = total_length(numbers, ranges);
    if (total <= budget) return 0;
    for (uint32_t shift = least_sample_shift(total, budget);; shift++) {
        uint32_t sampled = 0;
        for (uint32_t r = 0; r < ranges; r++) sampled += length_of(sampled_runs(numbers[r], shift));
        if (sampled <= budget) return shift;
    }
}

/* Numbers for the last `count` candidates of some group. They end where `seed` says, so that no
 * rank in a group is favoured, and between 2^30 and 2^31, so that any flock fits below. */
static inline Range numbers_for(uint32_t count, uint64_t seed) {
    uint32_t end = (1u << 30) + (uint32_t)(seed * 0x9e3779b97f4a7c15u >> 34);
    return (Range){end - count, end};
}

/* The window of one cell meets two segments in each row. */
enum { COLUMNS_PER_SEGMENT = 8, SEGMENTS_PER_SPAN = 2 };

typedef struct Segment {
    uint64_t end_cell; /* the first cell after it; 0 for none */
    uint32_t end, end_number;
} Segment;

/* Those lately met. Windows move slowly, so the same few come up again and again. */
typedef struct Segments {
    Segment slot[1 << 2 * DIMENSIONS];
} Segments;

/* The numbers of the first places of `span`, as far as they share a segment. It is not empty. */
static inline Range segment_numbers(Segments *known, const Storage *storage, Range span) {
    uint64_t cell = storage->cell[span.begin];
    uint64_t end_cell = (cell | (COLUMNS_PER_SEGMENT - 1)) + 1;
    Segment *segment = &known->slot[cell / COLUMNS_PER_SEGMENT % 4 +
                                    cell / ONE_ROW % 4 * 4 IF_3D(+cell / ONE_SLAB % 4 * 16)];
    if (UNLIKELY(segment->end_cell != end_cell))
        *segment = (Segment){
            end_cell, gallop_keys(storage->cell, (Range){span.begin, storage->count}, end_cell),
            numbers_for(0, end_cell ^ end_cell >> 29).end};
    uint32_t to_number = segment->end_number - segment->end;
    return (Range){span.begin + to_number, min_u32(segment->end, span.end) + to_number};
}

#endif
