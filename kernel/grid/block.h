/* Helpers for a block: LANES consecutive agents, one in each lane. */
#ifndef DROVE_BLOCK_H
#define DROVE_BLOCK_H

#include "base/assertions.h"
#include "base/compiler.h"
#include "grid/pair_rule.h"
#include "simd/plane.h"

typedef struct Block {
    const WalkJob *job;
    const Columns *agents;
    uint32_t first; /* the place of lane 0; lanes past the last agent hold anything */
} Block;

/* One pass of a block over its candidates. Under a budget there may be several. */
typedef struct Pass {
    uint32_t sample_shift; /* one candidate in 2^sample_shift was added */
    Range own_row;         /* the candidates in the block's own rows of the grid */
} Pass;

/* For a loop that reads or writes many arrays in order, which the hardware is slow to follow. */
ALWAYS_INLINE void prefetch_ahead(const void *at, size_t bytes) {
    enum { BYTES_AHEAD = 512 };
    if (bytes < CACHE_LINE / 2) return; /* so narrow a loop is slow enough to follow */
    UNROLLED
    for (size_t line = 0; line < bytes; line += CACHE_LINE)
        PREFETCH_NEAR((const void *)((uintptr_t)at + BYTES_AHEAD + line));
}

/* From a candidate to each agent. This way round, the candidate comes straight from memory. */
static inline Vectors offset_from(float x, float y, Vectors to) {
    return (Vectors){v_sub(to.x, v_splat(x)), v_sub(to.y, v_splat(y))};
}

/* Puts parameters `first` to `last` of each lane's profile in `param`. A block seldom has more than
 * a few distinct profiles, so blending them in turn beats a gather. `profile` is NULL for all 0. */
ALWAYS_INLINE void load_params(Floats param[PARAM_COUNT], uint32_t first, uint32_t last,
                               const ProfileTable *table, const uint32_t *profile) {
    for (uint32_t r = first; r <= last; r++) param[r] = v_splat(table->params[0].value[r]);
    if (!profile) return;
    Ints own = i_load(profile);
    uint32_t waiting = lanes_in_use(0, LANES) & ~m_bits(i_equal(own, i_splat(0)));
    while (waiting) {
        uint32_t index = profile[lowest_set_bit(waiting)];
        const ProfileParams *params = &table->params[min_u32(index, table->count - 1)];
        Mask same = i_equal(own, i_splat(index));
        for (uint32_t r = first; r <= last; r++)
            param[r] = v_select(same, v_splat(params->value[r]), param[r]);
        waiting &= ~m_bits(same);
    }
}

static inline const uint32_t *profiles_from(const Columns *columns, uint32_t first) {
    return columns->profile ? columns->profile + first : NULL;
}

/* A bit for each agent from `first` on that sees beyond the grid's reach. */
static inline uint32_t far_sighted_lanes(const Storage *storage, Grid grid, uint32_t first,
                                         Floats sight_squared) {
    return m_bits(v_less(v_splat(grid.reach * grid.reach), sight_squared)) &
           lanes_in_use(first, storage->count);
}

static inline Mask is_driven(const Floats param[PARAM_COUNT]) {
    return v_less(v_splat(0), param[PARAM_DRIVEN]);
}

#endif
