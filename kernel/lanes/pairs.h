/* The two things that a block of agents does with a candidate: see it, and part from it.
 *
 * The candidate is broadcast to every lane. One that is out of range adds exactly 0, so each agent
 * sums its neighbours in storage order whatever the width of the vector. */
#ifndef DROVE_LANES_PAIRS_H
#define DROVE_LANES_PAIRS_H

#include "lanes/block.h"

typedef struct Eyes {
    Vectors position, velocity;
    Floats sight_squared, view; /* RULE_VIEW times the squared speed */
    Ints group;
} Eyes;

/* Sums over those seen. The agent itself is among them, since skipping it would cost a test. */
typedef struct Sighted {
    Ints count;
    Vectors offset, velocity;
} Sighted;

typedef struct Pushed {
    Vectors sum;  /* separation is minus this */
    Ints stacked; /* more than 1 if another agent is at the very same point */
} Pushed;

static inline Vectors offset_to(Vectors from, float x, float y) {
    return (Vectors){v_sub(v_splat(x), from.x), v_sub(v_splat(y), from.y)};
}

/* In view means ahead >= cos * speed * distance. Squaring both sides with their signs kept needs
 * no root, and with no heading both are 0, so that the agent sees all round. */
ALWAYS_INLINE void look_at(Sighted *sighted, const Eyes *eyes, const Columns *agents, size_t j,
                           Vectors offset, bool grouped) {
    Floats squared = dot(offset, offset), ahead = dot(offset, eyes->velocity);
    Floats edge = v_fma(eyes->view, squared, v_splat(0)); /* a plain product could be -0 */
    Mask seen = v_less_gated(squared, eyes->sight_squared, v_fma(ahead, v_abs(ahead), edge));
    if (grouped) seen = m_and(seen, i_equal(eyes->group, i_splat(agents->group[j])));
    sighted->count = i_count_if(seen, sighted->count);
    sighted->offset.x = v_add_if(seen, sighted->offset.x, offset.x);
    sighted->offset.y = v_add_if(seen, sighted->offset.y, offset.y);
    sighted->velocity.x = v_add_if(seen, sighted->velocity.x, v_splat(agents->vx[j]));
    sighted->velocity.y = v_add_if(seen, sighted->velocity.y, v_splat(agents->vy[j]));
}

/* What the offset is multiplied by in separation: 0 from `space` outwards. */
static inline Floats push_at(Floats squared, Floats edge_push) {
    return v_positive_part(v_sub(v_div(v_splat(1), v_add(squared, v_splat(SOFTENING))), edge_push));
}

static inline Ints count_if_stacked(Floats squared, Ints stacked) {
    return i_count_if(i_equal(v_bits(squared), i_splat(0)), stacked);
}

#endif
