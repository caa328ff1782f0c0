/* Turns the sums over an agent's neighbours into the three rules and an acceleration. */
#ifndef DROVE_LANES_STEER_H
#define DROVE_LANES_STEER_H

#include "base/views.h"
#include "lanes/sample.h"

typedef struct ThreeRules {
    Vectors cohesion, alignment, separation;
} ThreeRules;

/* Drops the traces left by headings kept at rest, and stops a decay short of subnormal numbers. */
static inline Floats without_dust(Floats speed) {
    return v_keep_if(v_less(v_splat(STOPPED_SPEED), v_abs(speed)), speed);
}

static inline ThreeRules three_rules(const Sums *sums, Vectors velocity) {
    Floats zero = v_splat(0), one = v_splat(1), counted = sums->sighted.count;
    Floats share = v_div(one, v_max(v_sub(counted, one), one));
    Vectors relative = add_scaled(sums->sighted.velocity, velocity, v_sub(zero, counted));
    relative = scaled(relative, share);
    return (ThreeRules){{negated(v_mul(sums->sighted.offset.x, share)),
                         negated(v_mul(sums->sighted.offset.y, share))},
                        {without_dust(relative.x), without_dust(relative.y)},
                        sums->pushed.sum};
}

/* Separation has no direction at distance 0, so agents at one point get a unit push of their own.
 * It is the same in every step, so that it builds up until it outgrows a position's last bit. */
NEVER_INLINE Vectors nudges(const uint32_t *index, uint32_t lanes) {
    float x[LANES] = {0}, y[LANES] = {0};
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        Point direction = random_direction(index[lane]);
        x[lane] = (float)direction.x;
        y[lane] = (float)direction.y;
    }
    return load_vectors(x, y, 0);
}

static inline Vectors acceleration_from(const ThreeRules *three, const Sums *sums,
                                        const Floats *rule, const drove_flock *flock,
                                        uint32_t first) {
    const Columns *agents = &flock->storage.front;
    Vectors sum = zero_vectors();
    if (agents->force_x) sum = load_vectors(agents->force_x, agents->force_y, first);
    sum = add_scaled(sum, three->cohesion, rule[RULE_COHESION]);
    sum = add_scaled(sum, three->alignment, rule[RULE_ALIGNMENT]);
    sum = add_scaled(sum, three->separation, rule[RULE_SEPARATION]);

    Mask stacked = v_less(v_splat(1), v_from_ints(sums->pushed.stacked));
    if (m_any(stacked)) {
        stacked = m_and(stacked, v_less(v_splat(0), strongest_push(rule[RULE_EDGE_PUSH])));
        Vectors nudge = nudges(agents->index + first, m_bits(stacked));
        sum = select_vectors(stacked, add_scaled(sum, nudge, rule[RULE_SEPARATION]), sum);
    }
    if (flock->table.limits_acceleration)
        sum = limited(sum, v_sqrt(dot(sum, sum)), rule[RULE_MAX_ACCELERATION]);
    if (flock->table.has_driven) sum = select_vectors(is_driven(rule), zero_vectors(), sum);
    return sum;
}

static inline void store_terms(Terms *terms, uint32_t at, const ThreeRules *three) {
    store_vectors(terms->cohesion[0], terms->cohesion[1], at, three->cohesion);
    store_vectors(terms->alignment[0], terms->alignment[1], at, three->alignment);
    store_vectors(terms->separation[0], terms->separation[1], at, three->separation);
}

static inline bool any_thinned(const Crowding *crowding, uint32_t first) {
    return crowding && m_bits(i_equal(i_load(crowding->thinning + first), i_splat(0))) !=
                           lanes_in_use(0, LANES);
}

/* A host's entities lie in any order. Asked for now, they arrive while the block is worked on. */
static inline void fetch_destinations(const drove_flock *flock, Range block) {
    for (uint32_t i = block.begin; i < block.end; i++)
        PREFETCH(value_at(&flock->destination, flock->storage.front.index[i]));
}

static uint64_t steer_range(const drove_flock *flock, const Crowding *crowding, Range range,
                            Terms *terms) {
    const Storage *storage = &flock->storage;
    const Columns *agents = &storage->front;
    const uint64_t *cells = storage->cell;
    Window exact = window_before(cells, storage->count, cells[range.begin]),
           rounded = rounded_out(exact);
    uint64_t pairs = 0;

    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        if (flock->destination.data)
            fetch_destinations(flock, (Range){first, min_u32(first + LANES, range.end)});
        Floats rule[RULE_COUNT];
        load_rules(rule, 0, RULE_DRIVEN, &flock->table, profiles_from(agents, first));
        uint64_t last_cell = cells[min_u32(first + LANES, range.end) - 1];
        advance_by_vectors(&rounded, cells, cells[first], last_cell);
        Block block = {flock, first, eyes_of(agents, first, rule), rule[RULE_EDGE_PUSH]};
        Sums sums;
        uint32_t candidates = 0;
        if (any_thinned(crowding, first)) {
            window_advance(&exact, cells, cells[first], cells[first]);
            uint32_t sampled = 0;
            sums = sum_under_budget(block, crowding, &exact, &sampled);
            candidates = sampled;
        } else {
            sums = sum_exactly(&block, &rounded, &candidates);
        }
        pairs += (uint64_t)candidates * LANES;

        ThreeRules three = three_rules(&sums, load_vectors(agents->vx, agents->vy, first));
        i_store(agents->seen + first, i_sub(i_from_floats(sums.sighted.count), i_splat(1)));
        store_vectors(storage->back.vx, storage->back.vy, first,
                      acceleration_from(&three, &sums, rule, flock, first));
        if (terms) store_terms(terms, first - range.begin, &three);
    }
    return pairs;
}

#endif
