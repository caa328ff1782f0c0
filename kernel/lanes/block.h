/* Helpers for a block: LANES consecutive agents, one in each lane. */
#ifndef DROVE_LANES_BLOCK_H
#define DROVE_LANES_BLOCK_H

#include "base/compiler.h"
#include "isa/kernels.h"
#include "simd/plane.h"

/* Puts rules `first` to `last` of each lane's profile in `rule`. A block seldom has more than a few
 * distinct profiles, so blending them in turn beats a gather. `profile` is NULL for all 0. */
ALWAYS_INLINE void load_rules(Floats rule[RULE_COUNT], uint32_t first, uint32_t last,
                              const RuleTable *table, const uint32_t *profile) {
    for (uint32_t r = first; r <= last; r++) rule[r] = v_splat(table->rules[0].value[r]);
    if (!profile) return;
    Ints own = i_load(profile);
    uint32_t waiting = lanes_in_use(0, LANES) & ~m_bits(i_equal(own, i_splat(0)));
    while (waiting) {
        uint32_t index = profile[lowest_set_bit(waiting)];
        const Rules *rules = &table->rules[min_u32(index, table->count - 1)];
        Mask same = i_equal(own, i_splat(index));
        for (uint32_t r = first; r <= last; r++)
            rule[r] = v_select(same, v_splat(rules->value[r]), rule[r]);
        waiting &= ~m_bits(same);
    }
}

static inline const uint32_t *profiles_from(const Columns *columns, uint32_t first) {
    return columns->profile ? columns->profile + first : NULL;
}

static inline Mask is_driven(const Floats rule[RULE_COUNT]) {
    return v_less(v_splat(0), rule[RULE_DRIVEN]);
}

#endif
