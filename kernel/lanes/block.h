/* Helpers for a block: LANES consecutive agents, one in each lane. */
#ifndef DROVE_LANES_BLOCK_H
#define DROVE_LANES_BLOCK_H

#include "paths/path.h"
#include "platform/compiler.h"

typedef struct Vectors {
    Floats x, y;
} Vectors;

static inline Vectors load_vectors(const float *x, const float *y, size_t first) {
    return (Vectors){v_load(x + first), v_load(y + first)};
}

static inline void store_vectors(float *x, float *y, size_t first, Vectors a) {
    v_store(x + first, a.x);
    v_store(y + first, a.y);
}

static inline Vectors zero_vectors(void) { return (Vectors){v_splat(0), v_splat(0)}; }
static inline Floats dot(Vectors a, Vectors b) { return v_fma(a.x, b.x, v_mul(a.y, b.y)); }
static inline Vectors scaled(Vectors a, Floats by) {
    return (Vectors){v_mul(a.x, by), v_mul(a.y, by)};
}

static inline Vectors add_scaled(Vectors sum, Vectors a, Floats by) {
    return (Vectors){v_fma(a.x, by, sum.x), v_fma(a.y, by, sum.y)};
}

static inline Vectors select_vectors(Mask m, Vectors yes, Vectors no) {
    return (Vectors){v_select(m, yes.x, no.x), v_select(m, yes.y, no.y)};
}

/* `a`, whose length is given, cut down to at most `limit`. */
static inline Vectors limited(Vectors a, Floats length, Floats limit) {
    return scaled(a, v_select(v_less(limit, length), v_div(limit, length), v_splat(1)));
}

/* A bit for each lane that holds an agent. */
static inline uint32_t lanes_in_use(uint32_t first, uint32_t end) {
    return (1u << min_u32(end - first, LANES)) - 1;
}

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
