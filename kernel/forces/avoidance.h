/* The avoidance rule: steers towards a wanted velocity, slows behind those who go the same way, and
 * steps aside from those it would meet. docs/crowds.md has the formulas, and grid/walk.h says how
 * these functions are called. */
#ifndef DROVE_AVOIDANCE_H
#define DROVE_AVOIDANCE_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "rules/avoidance.h"
#include "storage/scratch.h"

typedef Avoider Observer;
typedef AvoidanceSums Sums;

ALWAYS_INLINE Observer observer_of(const Block *block) {
    const Columns *agents = block->agents;
    const uint32_t *profiles = profiles_from(agents, block->first);
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_SIGHT_SQUARED, PARAM_SIGHT_SQUARED, block->job->profiles, profiles);
    load_params(param, PARAM_TIME_GAP, PARAM_KEEP_RIGHT, block->job->profiles, profiles);
    return avoider_from(positions_of(block), load_from(wanted_in(agents), block->first),
                        v_load(agents->radius + block->first), param);
}

ALWAYS_INLINE void add_candidate(Sums *sums, const Observer *o, const Block *block, size_t j,
                                 int variant) {
    (void)variant;
    const Columns *agents = block->agents;
    add_neighbour(sums, o, offset_from(block, j, o->position), splat_from(velocities_in(agents), j),
                  splat_from(wanted_in(agents), j), v_splat(agents->radius[j]));
}

#define RULE_ENDS_PASSES

ALWAYS_INLINE void end_pass(Sums *sums, const Observer *o, const Block *block, Pass pass) {
    (void)block;
    if (!pass.sample_shift) return;
    scale_up_sample(sums, o, v_splat((float)(UINT64_C(1) << pass.sample_shift)),
                    m_from_bits(pass.missed_itself));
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
    sum = with_avoidance(sum, sums, o, load_from(velocities_in(agents), first),
                         has_wanted(agents, first), param);
    sum = within_limits(sum, param, profiles->limits_acceleration, profiles->has_driven);
    Floats count = v_sub(sums->count, v_splat(1));
    if (agents->ghost) {
        sum = select_vectors(is_ghost(agents, first), zero_vectors(), sum);
        count = v_select(is_ghost(agents, first), v_splat(0), count);
    }
    store_to(results, first, sum);
    if (!follows_flocking) i_store(agents->seen + first, i_from_floats(count));
}

#endif
