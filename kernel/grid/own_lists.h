/* Gives each agent of a block a list of its own, of just those that it sees. A block's agents share
 * three times as many candidates as each sees, so this pays for a rule that costs much for each.
 * It is a part of walk.h, for a rule that defines RULE_HAS_OWN_LISTS and these:
 *
 *   void list_fields(const Columns *, const float *columns[LANES])
 *       The columns that make a candidate's record. The first two are x and y.
 *   void add_own_lists(Sums *, const Observer *, const OwnLists *, int variant)
 *   Floats own_range_squared(const Observer *) */
#ifndef DROVE_OWN_LISTS_H
#define DROVE_OWN_LISTS_H

#include "grid/block.h"

#if defined(HAS_TRANSPOSITION) && DIMENSIONS == 2
#define CAN_HAVE_OWN_LISTS

/* Each row of the window has a ring of records. One more record is out of everybody's range. */
enum { RING = 64, NOBODY = WINDOW_ROWS * RING, LIST_ROOM = 2 * NOBODY + 4 * LANES };

typedef struct OwnLists {
    _Alignas(sizeof(Floats)) float records[NOBODY + 1][LANES];
    uint8_t numbers[LANES][LIST_ROOM]; /* of records, in storage order, and then NOBODY */
    uint32_t lengths[LANES], longest;
    uint32_t recorded[WINDOW_ROWS]; /* the place up to which each ring is filled */
    const float *columns[LANES];
} OwnLists;

static inline void begin_own_lists(OwnLists *lists) {
    v_store(lists->records[NOBODY], v_splat(0));
    lists->records[NOBODY][0] = 4 * (float)DROVE_MAX_COORDINATE;
    memset(lists->recorded, 0, sizeof lists->recorded);
}

/* In a window that is fuller, most of a block's candidates are in sight of most of it. */
static inline bool suits_own_lists(const Window *rounded, uint32_t count) {
    uint32_t longest = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        longest = max_u32(longest, length_of(rounded->row[row]));
    return longest <= RING && rounded->row[WINDOW_ROWS - 1].end <= count;
}

ALWAYS_INLINE void transpose(Floats to[LANES], const float *const from[LANES]) {
    v_transpose_four(to, from, 0);
    v_transpose_four(to + 4, from, 4);
}

static inline uint32_t record_number(uint32_t row, uint32_t place) {
    return row * RING + place % RING;
}

ALWAYS_INLINE void fill_ring(OwnLists *lists, uint32_t row, Range span) {
    for (size_t first = max_u32(span.begin, lists->recorded[row]); first < span.end;
         first += LANES) {
        const float *from[LANES];
        Floats records[LANES];
        UNROLLED
        for (int field = 0; field < LANES; field++) from[field] = lists->columns[field] + first;
        transpose(records, from);
        float(*to)[LANES] = lists->records + record_number(row, (uint32_t)first);
        UNROLLED
        for (int n = 0; n < LANES; n++) v_store(to[n], records[n]);
    }
    lists->recorded[row] = span.end;
}

/* The test is the rule's own, to the bit. Each agent is left out of its own list. */
ALWAYS_INLINE void list_seen(uint8_t *ends[LANES], const Block *block, const float *range_squared,
                             size_t first, uint32_t number, bool is_the_block) {
    const VectorColumns positions = positions_in(block->agents);
    const Vectors candidates = load_from(positions, first);
    const uint64_t numbers = number * UINT64_C(0x0101010101010101);
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const Vectors offset = difference(candidates, splat_from(positions, block->first + lane));
        size_t seen = m_bits(v_less(dot(offset, offset), v_splat(range_squared[lane])));
        if (is_the_block) seen &= ~(1u << lane);
        const uint64_t listed = set_bits_of[seen] + numbers;
        memcpy(ends[lane], &listed, sizeof listed);
        ends[lane] += count_set_bits((uint32_t)seen);
    }
}

NEVER_INLINE void make_own_lists(OwnLists *restrict lists, const Block *given,
                                 const Window *rounded, Floats ranges) {
    const Columns agents = {.x = given->agents->x, .y = given->agents->y};
    const Block block = {.agents = &agents, .first = given->first};
    float range_squared[LANES];
    v_store(range_squared, ranges);
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) fill_ring(lists, row, rounded->row[row]);
    uint8_t *ends[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) ends[lane] = lists->numbers[lane];
    /* In one loop, whose end alone is hard to predict. Each has its row in its low bits. */
    uint32_t vectors[(WINDOW_ROWS + 1) * LANES];
    uint32_t *last = vectors;
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        const Range span = window_span(rounded, row);
        i_store(last, i_add(i_splat(span.begin + row), i_mul(lane_numbers(), i_splat(LANES))));
        last += length_of(span) / LANES;
    }
    for (const uint32_t *vector = vectors; vector < last; vector++) {
        const uint32_t first = *vector / LANES * LANES;
        const uint32_t number = record_number(*vector % LANES, first);
        if (UNLIKELY(first == block.first))
            list_seen(ends, &block, range_squared, first, number, true);
        else
            list_seen(ends, &block, range_squared, first, number, false);
    }
    uint32_t longest = 0;
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        lists->lengths[lane] = (uint32_t)(ends[lane] - lists->numbers[lane]);
        longest = max_u32(longest, lists->lengths[lane]);
    }
    lists->longest = longest;
    for (uint32_t at = 0; at < longest; at += sizeof(Ints)) {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++)
            i_store(ends[lane] + at, i_splat(NOBODY * 0x01010101u));
    }
}

/* The fields of each agent's nth candidate. */
ALWAYS_INLINE void load_own_candidates(Floats fields[LANES], const OwnLists *lists, size_t n) {
    const float *records[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        records[lane] = lists->records[lists->numbers[lane][n]];
    transpose(fields, records);
}

#endif
#endif
