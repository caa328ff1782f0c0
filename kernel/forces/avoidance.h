/* The avoidance rule: steers towards a wanted velocity, slows behind those who go the same way, and
 * steps aside from those ahead. docs/crowds.md has the formulas, and grid/walk.h says how these
 * functions are called. */
#ifndef DROVE_AVOIDANCE_H
#define DROVE_AVOIDANCE_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "storage/scratch.h"

/* Fitted to the trials in tests/sim/walking. Lengths are in the agent's own radii, and shares are
 * of its wanted speed. */
#define CROWD_HALF_WIDTH 3.75f /* of the half-ellipse ahead in which others crowd it */
#define CROWD_LENGTH 10.0f
#define HALF_SPEED_CROWD 2.85f /* the weighted count there that slows it halfway to a shuffle */
#define SHUFFLE_SHARE 0.22f
#define STANDING_GAP 0.1f /* behind the one ahead; any nearer, and it backs off */
#define BACKING_SHARE 0.04f
#define COMFORT 1.1f       /* the gap that it likes to pass others with */
#define PASSING_BIAS 0.75f /* one who is this far to its right is still passed on the right */
#define DODGE_GAIN 0.25f
#define SAME_WAY_DODGE 0.6f /* a factor on that, for those who go its way */
#define KEEP_RIGHT_GAIN 0.06f
#define MAX_KEEP_RIGHT 0.7f /* these two are tangents of the angle turned */
#define MAX_TURN 1.25f
#define SIDESTEP_SHARE 0.7f /* which it has however slowly it goes forwards */

#define MIN_SCALE 1e-3f /* m: stands in for the radius of a point */

typedef struct Observer {
    Vectors position, wanted;
    Vectors way;  /* a unit vector, or 0 */
    Vectors bias; /* m, to the right */
    Floats pace, per_pace, sight_squared, radius, comfort, per_look_ahead;
    Floats per_width_squared, per_length_squared; /* 1/m^2: the half-ellipse */
} Observer;

typedef struct Sums {
    Floats count, crowding, oncoming;
    Floats closeness; /* m^2: sight^2 less the room behind the nearest one it follows; 0 for none */
    Vectors dodge;
} Sums;

static inline Floats scale_of(Floats radius) { return v_max(radius, v_splat(MIN_SCALE)); }

/* Seen from above, with z up. */
static inline Vectors right_of(Vectors way, Floats length) {
    Vectors right = zero_vectors();
    right.x = v_mul(way.y, length);
    right.y = v_mul(negated(way.x), length);
    return right;
}

ALWAYS_INLINE Observer observer_of(const Block *block) {
    const Columns *agents = block->agents;
    const uint32_t *profiles = profiles_from(agents, block->first);
    const Floats one = v_splat(1);
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_SIGHT_SQUARED, PARAM_SIGHT_SQUARED, block->job->profiles, profiles);
    load_params(param, PARAM_PER_LOOK_AHEAD, PARAM_KEEP_RIGHT, block->job->profiles, profiles);
    Observer o = {.position = positions_of(block),
                  .wanted = load_from(wanted_in(agents), block->first),
                  .sight_squared = param[PARAM_SIGHT_SQUARED],
                  .radius = v_load(agents->radius + block->first),
                  .per_look_ahead = param[PARAM_PER_LOOK_AHEAD]};
    o.pace = v_sqrt(dot(o.wanted, o.wanted));
    o.per_pace = v_keep_if(v_less(v_splat(STOPPED_SPEED), o.pace), v_div(one, o.pace));
    o.way = scaled(o.wanted, o.per_pace);
    Floats scale = scale_of(o.radius);
    Floats per_area = v_div(one, v_mul(scale, scale));
    o.bias = right_of(o.way, v_mul(v_mul(scale, v_splat(PASSING_BIAS)), param[PARAM_KEEP_RIGHT]));
    o.comfort = v_mul(scale, v_splat(COMFORT));
    o.per_width_squared = v_mul(per_area, v_splat(1 / (CROWD_HALF_WIDTH * CROWD_HALF_WIDTH)));
    o.per_length_squared = v_mul(per_area, v_splat(1 / (CROWD_LENGTH * CROWD_LENGTH)));
    return o;
}

/* From the place where the two would be nearest, if the agent went as it wants to. */
ALWAYS_INLINE Vectors add_dodge(Vectors sum, const Observer *o, Vectors offset,
                                Vectors its_velocity, Floats apart, Mask in_front, Mask same_way) {
    const float least_closing = 0.01f; /* (m/s)^2 */
    Vectors closing = difference(its_velocity, o->wanted);
    Floats time = v_div(dot(offset, closing), v_add(dot(closing, closing), v_splat(least_closing)));
    Vectors miss = add_scaled(sum_of(offset, o->bias), closing, negated(time));
    Floats clear = v_add(apart, o->comfort);
    Floats depth = v_positive_part(v_sub(v_mul(clear, clear), dot(miss, miss)));
    Floats urgency = v_positive_part(v_fma(negated(time), o->per_look_ahead, v_splat(1)));
    Floats weight = v_mul(v_mul(depth, urgency), urgency);
    weight = v_select(same_way, v_mul(weight, v_splat(SAME_WAY_DODGE)), weight);
    return select_vectors(m_and(in_front, v_less(v_splat(0), time)), add_scaled(sum, miss, weight),
                          sum);
}

ALWAYS_INLINE void add_candidate(Sums *sums, const Observer *o, const Block *block, size_t j,
                                 int variant) {
    (void)variant;
    const Columns *agents = block->agents;
    const Floats zero = v_splat(0);
    Vectors offset = offset_from(block, j, o->position);
    Floats squared = dot(offset, offset);
    Floats nearness = v_sub(o->sight_squared, squared);
    Floats lead = dot(offset, o->way); /* below 0 if the candidate is ahead */
    Mask in_front = m_and(v_less(zero, nearness), v_less(lead, zero));
    sums->count = v_count_if(in_front, sums->count);

    Vectors its_wanted = splat_from(wanted_in(agents), j);
    Floats along = dot(its_wanted, o->way);
    Mask same_way = m_and(in_front, v_less(zero, along));
    sums->oncoming = v_select(m_without(in_front, same_way),
                              v_fma(nearness, negated(along), sums->oncoming), sums->oncoming);

    Floats ahead_squared = v_mul(lead, lead);
    Floats aside_squared = v_sub(squared, ahead_squared);
    Floats weight = v_fma(negated(aside_squared), o->per_width_squared, v_splat(1));
    weight = v_fma(negated(ahead_squared), o->per_length_squared, weight);
    sums->crowding = v_add_if(same_way, sums->crowding, v_positive_part(weight));

    /* Of two who converge, only one leads by the sum of their ways. So they never wait for each
     * other, or wedge side by side in a door. */
    Floats apart = v_add(o->radius, v_splat(agents->radius[j]));
    Floats apart_squared = v_mul(apart, apart);
    Mask in_line = m_and(same_way, v_less(aside_squared, apart_squared));
    Mask is_leader = m_and(in_line, v_less(v_fma(lead, o->pace, dot(offset, its_wanted)), zero));
    sums->closeness = v_max(sums->closeness, v_keep_if(is_leader, v_add(nearness, apart_squared)));

    sums->dodge = add_dodge(sums->dodge, o, offset, splat_from(velocities_in(agents), j), apart,
                            in_front, same_way);
}

/* A sample stands for all the candidates. */
#define RULE_ENDS_PASSES

ALWAYS_INLINE void end_pass(Sums *sums, const Observer *o, const Block *block, Pass pass) {
    (void)o;
    (void)block;
    if (!pass.sample_shift) return;
    Floats factor = v_splat((float)(UINT64_C(1) << pass.sample_shift));
    sums->crowding = v_mul(sums->crowding, factor);
    sums->oncoming = v_mul(sums->oncoming, factor);
    sums->dodge = scaled(sums->dodge, factor);
}

/* Along the way; below 0 to back off. */
static inline Floats forward_speed(const Sums *sums, const Observer *o,
                                   const Floats param[PARAM_COUNT]) {
    const Floats one = v_splat(1);
    Floats crowding =
        v_mul(sums->crowding, v_mul(param[PARAM_CROWDING], v_splat(1 / HALF_SPEED_CROWD)));
    Floats squared = v_min(v_mul(crowding, crowding), v_splat(100));
    Floats sixth = v_mul(v_mul(squared, squared), squared);
    Floats drag = v_fma(sixth, sixth, one);
    Floats speed =
        v_mul(o->pace, v_add(v_div(v_splat(1 - SHUFFLE_SHARE), drag), v_splat(SHUFFLE_SHARE)));

    /* Exact for a leader of the agent's own size, and for any that it touches. */
    Floats width = v_add(o->radius, o->radius);
    Floats room = v_sub(o->sight_squared, sums->closeness);
    Floats gap = v_sub(v_sqrt(v_positive_part(v_fma(width, width, room))), width);
    Floats limit = v_div(v_fma(o->radius, v_splat(-STANDING_GAP), gap), param[PARAM_TIME_GAP]);
    limit = v_max(limit, v_mul(o->pace, v_splat(-BACKING_SHARE)));
    Mask follows =
        m_and(v_less(v_splat(0), sums->closeness), v_less(v_splat(0), param[PARAM_TIME_GAP]));
    return v_select(follows, v_min(speed, limit), speed);
}

/* Across the way; its length is the tangent of the angle. */
static inline Vectors turn_aside(const Sums *sums, const Observer *o,
                                 const Floats param[PARAM_COUNT]) {
    Floats scale = scale_of(o->radius);
    Vectors turn = add_scaled(sums->dodge, o->way, negated(dot(sums->dodge, o->way)));
    turn = scaled(turn, v_div(v_splat(DODGE_GAIN), v_mul(v_mul(scale, scale), scale)));
    Floats oncoming = v_div(v_mul(sums->oncoming, o->per_pace), o->sight_squared);
    Floats right = v_min(v_mul(oncoming, v_splat(KEEP_RIGHT_GAIN)), v_splat(MAX_KEEP_RIGHT));
    turn = sum_of(turn, right_of(o->way, v_mul(right, param[PARAM_KEEP_RIGHT])));
    /* So that its square stays finite. */
    turn = limited(turn, sum_of_magnitudes(turn), v_splat(1e9f));
    return limited(turn, v_sqrt(dot(turn, turn)), v_splat(MAX_TURN));
}

static inline Vectors target_velocity(const Sums *sums, const Observer *o,
                                      const Floats param[PARAM_COUNT]) {
    Floats forward = forward_speed(sums, o, param);
    Vectors turn = turn_aside(sums, o, param);
    Floats sideways = v_max(forward, v_mul(o->pace, v_splat(SIDESTEP_SHARE)));
    Floats cosine = v_div(v_splat(1), v_sqrt(v_add(dot(turn, turn), v_splat(1))));
    return scaled(add_scaled(scaled(o->way, forward), turn, sideways), cosine);
}

ALWAYS_INLINE void store_result(const Sums *sums, const Observer *o, const Block *block) {
    const Columns *agents = block->agents;
    const ProfileTable *profiles = block->job->profiles;
    const VectorColumns results = accelerations(block->job->storage);
    const bool follows_flocking = ((const FlockingOutput *)block->job->context)->is_filled;
    uint32_t first = block->first;
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_MAX_ACCELERATION, PARAM_KEEP_RIGHT, profiles,
                profiles_from(agents, first));
    Vectors sum = follows_flocking  ? load_from(results, first)
                  : agents->force_x ? load_from(forces_in(agents), first)
                                    : zero_vectors();
    Vectors change =
        difference(target_velocity(sums, o, param), load_from(velocities_in(agents), first));
    sum = add_scaled(sum, change, param[PARAM_RESPONSIVENESS]);
    if (profiles->limits_acceleration)
        sum = limited(sum, v_sqrt(dot(sum, sum)), param[PARAM_MAX_ACCELERATION]);
    if (profiles->has_driven) sum = select_vectors(is_driven(param), zero_vectors(), sum);
    Floats count = sums->count;
    if (agents->ghost) {
        sum = select_vectors(is_ghost(agents, first), zero_vectors(), sum);
        count = v_select(is_ghost(agents, first), v_splat(0), count);
    }
    store_to(results, first, sum);
    if (!follows_flocking) i_store(agents->seen + first, i_from_floats(count));
}

#endif
