/* The two things that a block of agents does with a candidate: see it, and part from it.
 *
 * A candidate that is out of range adds exactly 0, so each agent sums its neighbours in storage
 * order whatever the width of the vector, and whichever others are tried. */
#ifndef DROVE_LANES_PAIRS_H
#define DROVE_LANES_PAIRS_H

#include "lanes/block.h"

#include <float.h>

/* The view is the union of two half-planes, or their intersection if it is under 180 degrees. Each
 * lane mirrors the plane so that they are x + slope.x * y >= 0 and y + slope.y * x >= 0, and each
 * test is then a single multiply-add. */
typedef struct Eyes {
    Vectors mirror, shift; /* an offset, mirrored, is mirror * position + shift */
    Vectors slope;
    Floats minus_sight_squared;
    Floats narrow; /* negative if so */
    Ints group;
} Eyes;

/* Sums over those seen. The agent itself is among them, since skipping it would cost a test. */
typedef struct Sighted {
    Ints count;
    Vectors offset, velocity; /* the offset is mirrored */
} Sighted;

typedef struct Pushed {
    Vectors sum;  /* separation is minus this */
    Ints stacked; /* more than 1 if another agent is at the very same point */
} Pushed;

static inline Floats negated(Floats a) { return v_sub(v_splat(0), a); }

static inline Floats sign_of(Floats a) {
    return i_as_floats(i_xor(i_and(v_bits(a), v_bits(v_splat(-0.0f))), v_bits(v_splat(1))));
}

static inline Eyes eyes_of(const Columns *agents, uint32_t first, const Floats *rule) {
    Vectors at = load_vectors(agents->x, agents->y, first),
            going = load_vectors(agents->vx, agents->vy, first);
    Vectors along = scaled(going, rule[RULE_VIEW_SINE]),
            aside = scaled(going, rule[RULE_VIEW_COSINE]);
    Vectors left = {v_add(along.x, aside.y),
                    v_sub(along.y, aside.x)}; /* the half-planes' normals */
    Vectors right = {v_sub(along.x, aside.y), v_add(along.y, aside.x)};
    Vectors mirror = {sign_of(left.x), sign_of(right.y)};
    Floats size = v_add(v_abs(going.x), v_abs(going.y)),
           least = v_fma(size, v_splat(0x1p-60f), v_splat(FLT_MIN));
    Vectors slope = {v_div(v_mul(left.y, mirror.y), v_max(v_abs(left.x), least)),
                     v_div(v_mul(right.x, mirror.x), v_max(v_abs(right.y), least))};
    /* With no heading, or no blind spot, the second half-plane takes in all that the first does
     * not. */
    Mask partly_blind = v_less(v_splat(0), v_min(size, rule[RULE_VIEW_SINE]));
    return (Eyes){
        .mirror = mirror,
        .shift = {negated(v_mul(mirror.x, at.x)), negated(v_mul(mirror.y, at.y))},
        .slope = select_vectors(partly_blind, slope, (Vectors){v_splat(0), v_splat(-0x1p120f)}),
        .minus_sight_squared = negated(rule[RULE_SIGHT_SQUARED]),
        .narrow = v_keep_if(partly_blind, negated(rule[RULE_VIEW_COSINE])),
        .group = agents->group ? i_load(agents->group + first) : i_splat(0),
    };
}

/* What may keep an agent from seeing one within range, besides a blind spot behind it. */
typedef enum Blinkers { NO_BLINKERS, NARROW_VIEWS, NARROW_VIEWS_AND_GROUPS } Blinkers;

typedef struct Candidates {
    Vectors position, velocity;
    Ints group;
} Candidates;

/* One for all the lanes. */
ALWAYS_INLINE Candidates candidate_at(const Columns *agents, size_t j, Blinkers blinkers) {
    return (Candidates){{v_splat(agents->x[j]), v_splat(agents->y[j])},
                        {v_splat(agents->vx[j]), v_splat(agents->vy[j])},
                        i_splat(blinkers == NARROW_VIEWS_AND_GROUPS ? agents->group[j] : 0)};
}

/* Returns the mirrored offset. */
ALWAYS_INLINE Vectors look_at(Sighted *sighted, const Eyes *eyes, Candidates other,
                              Blinkers blinkers) {
    Vectors offset = {v_fma(other.position.x, eyes->mirror.x, eyes->shift.x),
                      v_fma(other.position.y, eyes->mirror.y, eyes->shift.y)};
    Floats beyond = v_fma(offset.x, offset.x, v_fma(offset.y, offset.y, eyes->minus_sight_squared));
    Floats left = v_fma(offset.y, eyes->slope.x, offset.x),
           right = v_fma(offset.x, eyes->slope.y, offset.y);
    if (blinkers != NO_BLINKERS) left = right = v_sign_vote(left, right, eyes->narrow);
    Mask seen = m_negative_unless_both(beyond, left, right);
    if (blinkers == NARROW_VIEWS_AND_GROUPS) seen = m_and(seen, i_equal(eyes->group, other.group));
    sighted->count = i_count_if(seen, sighted->count);
    sighted->offset.x = v_add_if(seen, sighted->offset.x, offset.x);
    sighted->offset.y = v_add_if(seen, sighted->offset.y, offset.y);
    sighted->velocity.x = v_add_if(seen, sighted->velocity.x, other.velocity.x);
    sighted->velocity.y = v_add_if(seen, sighted->velocity.y, other.velocity.y);
    return offset;
}

static inline Vectors offset_to(Vectors from, float x, float y) {
    return (Vectors){v_sub(v_splat(x), from.x), v_sub(v_splat(y), from.y)};
}

/* What the offset is multiplied by in separation: 0 from `space` outwards. */
static inline Floats push_at(Vectors offset, Floats edge_push) {
    Floats softened = v_fma(offset.x, offset.x, v_fma(offset.y, offset.y, v_splat(SOFTENING)));
    return v_positive_part(v_sub(v_div(v_splat(1), softened), edge_push));
}

static inline Floats strongest_push(Floats edge_push) {
    return v_positive_part(v_sub(v_splat(1 / SOFTENING), edge_push));
}

static inline Ints count_if_stacked(Floats squared, Ints stacked) {
    return i_count_if(i_equal(v_bits(squared), i_splat(0)), stacked);
}

#endif
