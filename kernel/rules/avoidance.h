/* The arithmetic of avoidance. docs/crowds.md has the formulas. */
#ifndef DROVE_RULES_AVOIDANCE_H
#define DROVE_RULES_AVOIDANCE_H

#include "rules/params.h"
#include "simd/arithmetic.h"

/* Fitted to the trials in tests/sim/walking. Lengths are in the agent's own radii, and shares are
 * of its wanted speed. Turns are tangents of the angle. */
#define STANDING_GAP 0.025f /* behind the one ahead; any nearer, and it backs off */
#define BACKING_SHARE 0.05f
#define IN_LINE                                                                                    \
    0.3f /* the most that one ahead is off its line: squared, over the squared sum of radii */
#define LEAST_IN_LINE 0.25f /* the share of that which is left with a `crowding` of 0 */
#define OUT_OF_LINE 2.7f  /* so many more times that square adds to the square of their distance */
#define COMFORT 1.6f      /* the gap that it likes to pass others with */
#define PASSING_BIAS 0.7f /* one who is this far to its right is still passed on the right */
#define DODGE_GAIN 0.12f
#define SAME_WAY_DODGE 0.45f /* a factor on that, for those who go its way */
#define KEEP_RIGHT_GAIN 0.04f
#define MAX_KEEP_RIGHT 0.7f
#define MAX_TURN 1.5f
#define SIDESTEP_GAIN 0.4f /* the share that each who is oncoming gives it for stepping aside */

#define MIN_SCALE 1e-3f /* m: stands in for the radius of a point */

typedef struct Avoider {
    Vectors position, wanted;
    Vectors direction; /* a unit vector, or 0 */
    Vectors bias;      /* m, to the right */
    Floats pace, per_pace, sight_squared, radius, comfort;
    Floats following; /* m^2 of room, or distance^2 - apart^2, beyond which none holds it back */
    Floats in_line;
    Floats urgency_per_second; /* below 0 */
} Avoider;

typedef struct AvoidanceSums {
    Floats count;
    Floats oncoming;  /* below 0 */
    Floats closeness; /* m^2: `following` less the room behind its leader; 0 with none */
    Vectors dodge;
} AvoidanceSums;

static inline Floats scale_of(Floats radius) { return v_max(radius, v_splat(MIN_SCALE)); }

/* Seen from above, with z up. */
static inline Vectors right_of(Vectors direction, Floats length) {
    Vectors right = zero_vectors();
    right.x = v_mul(direction.y, length);
    right.y = v_mul(negated(direction.x), length);
    return right;
}

ALWAYS_INLINE Avoider avoider_from(Vectors position, Vectors wanted, Floats radius,
                                   const Floats param[PARAM_COUNT]) {
    const Floats one = v_splat(1);
    Avoider o = {.position = position,
                 .wanted = wanted,
                 .sight_squared = param[PARAM_SIGHT_SQUARED],
                 .radius = radius,
                 .urgency_per_second = negated(param[PARAM_PER_LOOK_AHEAD])};
    o.pace = v_sqrt(dot(o.wanted, o.wanted));
    o.per_pace = v_keep_if(v_less(v_splat(STOPPED_SPEED), o.pace), v_div(one, o.pace));
    o.direction = scaled(o.wanted, o.per_pace);
    Floats scale = scale_of(o.radius);
    Floats headway = v_fma(o.pace, param[PARAM_TIME_GAP], v_mul(o.radius, v_splat(STANDING_GAP)));
    o.following = v_mul(headway, v_fma(o.radius, v_splat(4), headway));
    o.bias =
        right_of(o.direction, v_mul(v_mul(scale, v_splat(PASSING_BIAS)), param[PARAM_KEEP_RIGHT]));
    o.comfort = v_mul(scale, v_splat(COMFORT));
    o.in_line = v_fma(param[PARAM_CROWDING], v_splat(IN_LINE * (1 - LEAST_IN_LINE)),
                      v_splat(IN_LINE * LEAST_IN_LINE));
    return o;
}

/* The candidate, as the avoider has it. */
typedef struct Other {
    Vectors offset;        /* from it to the avoider */
    Floats squared, apart; /* `apart` is the sum of the radii */
    Mask in_sight, same_direction;
} Other;

/* Away from the place where the two would be nearest, if the agent went as it wants to. */
ALWAYS_INLINE void add_dodge(AvoidanceSums *sums, const Avoider *o, const Other *other,
                             Vectors its_velocity) {
    const float least_closing = 0.01f; /* (m/s)^2 */
    const Floats zero = v_splat(0);
    Vectors closing = difference(its_velocity, o->wanted);
    Vectors offset = sum_of(other->offset, o->bias);
    Floats approach = dot(offset, closing);
    Floats time = v_div(approach, plus_square(v_splat(least_closing), closing));
    Floats clear = v_add(other->apart, o->comfort);
    Floats depth = v_fma(approach, time, less_square(v_mul(clear, clear), offset));
    Floats urgency = v_fma(time, o->urgency_per_second, v_splat(1));
    Floats weight = v_select(other->same_direction, v_mul(depth, v_splat(SAME_WAY_DODGE)), depth);
    weight = v_mul(weight, v_mul(urgency, urgency));
    Floats least = v_min(v_min(approach, other->squared), v_min(depth, urgency));
    Mask threat = m_and(other->in_sight, v_less(zero, least));
    sums->dodge =
        add_scaled(sums->dodge, less_scaled(offset, closing, time), v_keep_if(threat, weight));
}

/* The offset is from it to the avoider. */
ALWAYS_INLINE void add_neighbour(AvoidanceSums *sums, const Avoider *o, Vectors offset,
                                 Vectors its_velocity, Vectors its_wanted, Floats its_radius) {
    const Floats zero = v_splat(0);
    Floats along = dot(its_wanted, o->direction);
    Other other = {.offset = offset,
                   .apart = v_add(o->radius, its_radius),
                   .same_direction = v_less(zero, along)};
    other.squared = dot(other.offset, other.offset);
    other.in_sight = v_less(other.squared, o->sight_squared);
    sums->count = v_count_if(other.in_sight, sums->count);
    add_dodge(sums, o, &other, its_velocity);

    Floats nearness = v_sub(o->sight_squared, other.squared);
    Floats lead = dot(other.offset, o->direction); /* below 0 if the candidate is ahead */
    Mask in_front = m_and(other.in_sight, v_less(lead, zero));
    Mask followed = m_and(in_front, other.same_direction);
    sums->oncoming = v_fma(v_keep_if(m_without(in_front, other.same_direction), nearness), along,
                           sums->oncoming);

    Floats aside_squared = less_product(other.squared, lead, lead);
    Floats apart_squared = v_mul(other.apart, other.apart);
    Mask in_line = m_and(followed, v_less(aside_squared, v_mul(apart_squared, o->in_line)));
    /* Of two who converge, only one leads by the sum of their ways. So they never wait for each
     * other, or wedge side by side in a door. */
    Mask is_leader =
        m_and(in_line, v_less(v_fma(lead, o->pace, dot(other.offset, its_wanted)), zero));
    Floats squared = v_fma(aside_squared, v_splat(OUT_OF_LINE), other.squared);
    Floats slack = v_sub(v_add(o->following, apart_squared), squared);
    sums->closeness = v_max(sums->closeness, v_keep_if(is_leader, slack));
}

/* A sample stands for `factor` times as many, whose nearest would be that much nearer. */
ALWAYS_INLINE void scale_up_sample(AvoidanceSums *sums, const Avoider *o, Floats factor,
                                   Mask missed_itself) {
    sums->count = v_count_if(missed_itself, sums->count);
    Floats room = v_div(v_sub(o->following, sums->closeness), factor);
    sums->closeness = v_keep_if(v_less(v_splat(0), sums->closeness), v_sub(o->following, room));
    sums->oncoming = v_mul(sums->oncoming, factor);
    sums->dodge = scaled(sums->dodge, factor);
}

/* Along the way; below 0 to back off. */
static inline Floats forward_speed(const AvoidanceSums *sums, const Avoider *o,
                                   const Floats param[PARAM_COUNT]) {
    /* Exact for a leader of the agent's own size, and for any that it touches. */
    Floats width = v_add(o->radius, o->radius);
    Floats room = v_sub(o->following, sums->closeness);
    Floats gap = v_sub(v_sqrt(v_positive_part(v_fma(width, width, room))), width);
    Floats limit = v_div(v_fma(o->radius, v_splat(-STANDING_GAP), gap), param[PARAM_TIME_GAP]);
    limit = v_max(limit, v_mul(o->pace, v_splat(-BACKING_SHARE)));
    Mask follows =
        m_and(v_less(v_splat(0), sums->closeness), v_less(v_splat(0), param[PARAM_TIME_GAP]));
    return v_select(follows, v_min(o->pace, limit), o->pace);
}

/* Weighted by their nearness, and their speed against it. */
static inline Floats count_oncoming(const AvoidanceSums *sums, const Avoider *o) {
    return v_div(v_mul(negated(sums->oncoming), o->per_pace), o->sight_squared);
}

/* Across the way; its length is the tangent of the angle, before MAX_TURN. */
static inline Vectors turn_aside(const AvoidanceSums *sums, const Avoider *o,
                                 const Floats param[PARAM_COUNT]) {
    Floats scale = scale_of(o->radius);
    Vectors turn = add_scaled(sums->dodge, o->direction, negated(dot(sums->dodge, o->direction)));
    turn = scaled(turn, v_div(v_splat(DODGE_GAIN), v_mul(v_mul(scale, scale), scale)));
    Floats right =
        v_min(v_mul(count_oncoming(sums, o), v_splat(KEEP_RIGHT_GAIN)), v_splat(MAX_KEEP_RIGHT));
    turn = sum_of(turn, right_of(o->direction, v_mul(right, param[PARAM_KEEP_RIGHT])));
    /* So that its square stays finite. */
    const Floats most = v_splat(1e9f);
    const Floats size = sum_of_magnitudes(turn);
    return UNLIKELY(m_any(v_less(most, size))) ? limited(turn, size, most) : turn;
}

static inline Vectors target_velocity(const AvoidanceSums *sums, const Avoider *o,
                                      const Floats param[PARAM_COUNT]) {
    Floats forward = forward_speed(sums, o, param);
    Vectors turn = turn_aside(sums, o, param);
    Floats sidestep = v_min(v_mul(count_oncoming(sums, o), v_splat(SIDESTEP_GAIN)), v_splat(1));
    Floats sideways = v_max(forward, v_mul(o->pace, sidestep));
    /* Both roots are of one square, so that neither waits for the other. */
    Floats squared = dot(turn, turn);
    Floats secant = v_sqrt(v_add(v_min(squared, v_splat(MAX_TURN * MAX_TURN)), v_splat(1)));
    Floats cosine = v_div(v_splat(1), secant);
    turn = limited(turn, v_sqrt(squared), v_splat(MAX_TURN));
    return scaled(add_scaled(scaled(o->direction, forward), turn, sideways), cosine);
}

ALWAYS_INLINE Vectors with_avoidance(Vectors acceleration, const AvoidanceSums *sums,
                                     const Avoider *o, Vectors velocity, Mask wants,
                                     const Floats param[PARAM_COUNT]) {
    Vectors change = difference(target_velocity(sums, o, param), velocity);
    return select_vectors(wants, add_scaled(acceleration, change, param[PARAM_RESPONSIVENESS]),
                          acceleration);
}

#endif
