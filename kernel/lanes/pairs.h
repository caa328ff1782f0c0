/* The two things that a block of agents does with a candidate: see it, and part from it.
 *
 * A candidate that is out of range adds exactly 0, so each agent sums its neighbours in storage
 * order whatever the width of the vector, and whichever others are tried. */
#ifndef DROVE_LANES_PAIRS_H
#define DROVE_LANES_PAIRS_H

#include "lanes/block.h"

typedef struct Eyes {
    Vectors position;
    /* The heading, over the cosine of half the view angle. The edge of the view is then where an
     * offset's product with it equals the offset's length. 0 sees all round. */
    Vectors facing;
    Floats sight_squared;
    Floats wide; /* 1 for a view of 180 degrees or more, else -1 */
    Ints group;
} Eyes;

/* Sums over those seen. The agent itself is among them, since skipping it would cost a test. */
typedef struct Sighted {
    Floats count;
    Vectors offset, velocity; /* the offset is from them to the agent */
} Sighted;

typedef struct Pushed {
    Vectors sum;
    Ints stacked; /* more than 1 if another agent is at the very same point */
} Pushed;

static inline Floats negated(Floats a) { return v_sub(v_splat(0), a); }

static inline Eyes eyes_of(const Columns *agents, uint32_t first, const Floats *rule) {
    Vectors going = load_vectors(agents->vx, agents->vy, first);
    Floats speed = v_sqrt(dot(going, going));
    Mask has_heading = v_less(v_splat(0), speed);
    return (Eyes){
        .position = load_vectors(agents->x, agents->y, first),
        .facing = scaled(going, v_keep_if(has_heading, v_div(v_abs(rule[RULE_VIEW]), speed))),
        .sight_squared = rule[RULE_SIGHT_SQUARED],
        .wide = v_select(m_and(has_heading, v_less(v_splat(0), rule[RULE_VIEW])), v_splat(-1),
                         v_splat(1)),
        .group = agents->group ? i_load(agents->group + first) : i_splat(0),
    };
}

/* What may keep an agent from seeing one within range, besides a blind spot behind it. */
typedef enum Blinkers { NO_BLINKERS, NARROW_VIEWS, NARROW_VIEWS_AND_GROUPS } Blinkers;

/* This way round, the subtraction can take the candidate straight from memory. */
static inline Vectors offset_from(float x, float y, Vectors to) {
    return (Vectors){v_sub(to.x, v_splat(x)), v_sub(to.y, v_splat(y))};
}

/* Squaring both sides of the test with their signs kept needs no root. */
ALWAYS_INLINE void look_at(Sighted *sighted, const Eyes *eyes, const Columns *agents, size_t j,
                           Blinkers blinkers) {
    Vectors offset = offset_from(agents->x[j], agents->y[j], eyes->position);
    Floats squared = dot(offset, offset), behind = dot(offset, eyes->facing);
    behind = v_mul(behind, v_abs(behind));
    Mask seen = blinkers == NO_BLINKERS ? v_within(behind, squared, eyes->sight_squared)
                                        : v_at_most_if(v_less(squared, eyes->sight_squared), behind,
                                                       v_mul(squared, eyes->wide));
    if (blinkers == NARROW_VIEWS_AND_GROUPS)
        seen = m_and(seen, i_equal(eyes->group, i_splat(agents->group[j])));
    sighted->count = v_add_if(seen, sighted->count, v_splat(1));
    sighted->offset.x = v_add_if(seen, sighted->offset.x, offset.x);
    sighted->offset.y = v_add_if(seen, sighted->offset.y, offset.y);
    sighted->velocity.x = v_add_if(seen, sighted->velocity.x, v_splat(agents->vx[j]));
    sighted->velocity.y = v_add_if(seen, sighted->velocity.y, v_splat(agents->vy[j]));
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
