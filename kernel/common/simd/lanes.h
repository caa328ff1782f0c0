/* Operations that are built from the vector layer. Include that first. */
#ifndef DROVE_SIMD_LANES_H
#define DROVE_SIMD_LANES_H

#include "base/numbers.h"

/* One word from each of these places. By plain loads, which on most processors beat a gather. */
static inline Ints i_gather(const void *column, const uint32_t *places) {
    uint32_t words[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], (const uint32_t *)column + places[lane], sizeof(uint32_t));
    return i_load(words);
}

/* Words from among the 2 * LANES at `from`. */
static inline Ints i_load_permuted(const void *from, Ints offsets) {
    return i_permute2(i_load(from), i_load((const uint32_t *)from + LANES), offsets);
}

static inline float lane_of(Floats a, uint32_t lane) {
    float lanes[LANES];
    v_store(lanes, a);
    return lanes[lane];
}

static inline Ints lane_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return i_load(numbers);
}

/* A bit for each lane that holds an agent. */
static inline uint32_t lanes_in_use(uint32_t first, uint32_t end) {
    return (1u << min_u32(end - first, LANES)) - 1;
}

/* The reverse of m_bits. */
static inline Mask m_from_bits(uint32_t bits) {
    static const uint32_t powers[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return i_less(i_splat(0), i_and(i_splat(bits), i_load(powers)));
}

#endif
