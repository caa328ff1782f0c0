/* Searches in sorted 64-bit keys. */
#ifndef DROVE_SEARCH_H
#define DROVE_SEARCH_H

#include "base/numbers.h"

/* The first place in `range` whose key is at least `wanted`; the range's end if there is none. */
static inline uint32_t search_keys(const uint64_t *keys, Range range, uint64_t wanted) {
    uint32_t at = range.begin;
    uint32_t length = range.end - range.begin;
    if (length == 0) return at;
    for (; length > 1; length -= length / 2) at += keys[at + length / 2] < wanted ? length / 2 : 0;
    return at + (keys[at] < wanted);
}

/* The same for an answer that is seldom far on, so that the range is found by doubling. */
static inline uint32_t gallop_keys(const uint64_t *keys, Range range, uint64_t wanted) {
    uint32_t leap = 32;
    for (; leap < length_of(range) && keys[range.begin + leap] < wanted; leap *= 4)
        range.begin += leap;
    range.end = range.begin + min_u32(leap, length_of(range));
    return search_keys(keys, range, wanted);
}

/* Several searches in lock step, so that none waits for another's loads. The answer for wanted[n]
 * lies from at[n] to at[n] + length, and replaces at[n]. */
static inline void search_together(const uint64_t *keys, const uint64_t *wanted, uint32_t *at,
                                   uint32_t searches, uint32_t length) {
    for (; length; length /= 2) {
        uint32_t step = length - length / 2;
        const uint64_t *last_skipped = keys + step - 1;
        for (uint32_t n = 0; n < searches; n++)
            at[n] += step & -(uint32_t)(last_skipped[at[n]] < wanted[n]);
    }
}

/* As search_keys, for an answer that lies a little after `from`, with no branch to mispredict. */
static inline uint32_t seek_cell(const uint64_t *cells, uint32_t from, uint64_t wanted) {
    const uint64_t *at = cells + from;
    while (at[31] < wanted) at += 32;
    at += (size_t)8 * ((at[7] < wanted) + (at[15] < wanted) + (at[23] < wanted));
    at += (size_t)2 * ((at[1] < wanted) + (at[3] < wanted) + (at[5] < wanted));
    return (uint32_t)(at - cells) + (at[0] < wanted);
}

#endif
