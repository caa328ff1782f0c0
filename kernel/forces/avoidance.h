/* The avoidance rule: steers towards a wanted velocity, slows behind those who go the same way, and
 * steps aside from those it would meet. docs/crowds.md has the formulas, and grid/walk.h says how
 * these functions are called. */
#ifndef DROVE_AVOIDANCE_H
#define DROVE_AVOIDANCE_H

#include "forces/jobs.h"
#include "grid/own_lists.h"
#include "rules/avoidance.h"
#include "storage/scratch.h"

typedef Avoider Observer;

typedef struct Sums {
    AvoidanceSums avoidance;
    Floats nearness; /* m^2: the square of its sight, less that of the way to the nearest other */
} Sums;

enum { ANY_RADII, ONE_RADIUS };
#define RULE_VARIANTS 2

static inline int variant_for(const WalkJob *job) {
    return ((const FlockingOutput *)job->context)->has_one_radius ? ONE_RADIUS : ANY_RADII;
}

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
    const Columns *agents = block->agents;
    const Vectors offset = offset_from(block, j, o->position);
    add_neighbour(&sums->avoidance, o, offset, splat_from(velocities_in(agents), j),
                  splat_from(wanted_in(agents), j),
                  variant == ONE_RADIUS ? o->radius : v_splat(agents->radius[j]));
#ifdef CAN_HAVE_OWN_LISTS
    sums->nearness = o->sight_squared; /* this is a crush, in which everyone is near another */
#else
    const Floats nearness = v_sub(o->sight_squared, dot(offset, offset));
    sums->nearness = v_select(is_itself(block, j), sums->nearness, v_max(sums->nearness, nearness));
#endif
}

#ifdef CAN_HAVE_OWN_LISTS
#define RULE_HAS_OWN_LISTS

static inline void list_fields(const Columns *agents, const float *columns[LANES]) {
    const float *fields[LANES] = {agents->x,      agents->y,        agents->vx,
                                  agents->vy,     agents->wanted_x, agents->wanted_y,
                                  agents->radius, agents->radius};
    memcpy(columns, fields, sizeof fields);
}

static inline Floats own_range_squared(const Observer *o) { return o->sight_squared; }

ALWAYS_INLINE void add_own_lists(Sums *total, const Observer *o, const OwnLists *lists,
                                 int variant) {
    const Floats zero = v_splat(0);
    Sums sums = {{zero, zero, zero, zero_vectors()}, zero};
    for (size_t n = 0; n < lists->longest; n++) {
        Floats its[LANES];
        load_own_candidates(its, lists, n);
        const Vectors offset = difference(o->position, (Vectors){its[0], its[1]});
        add_neighbour(&sums.avoidance, o, offset, (Vectors){its[2], its[3]},
                      (Vectors){its[4], its[5]}, variant == ONE_RADIUS ? o->radius : its[6]);
        sums.nearness = v_max(sums.nearness, v_sub(o->sight_squared, dot(offset, offset)));
    }
    const Floats others = v_from_ints(i_load(lists->lengths));
    sums.avoidance.count = v_count_if(v_less(zero, o->sight_squared), others);
    *total = sums;
}
#endif

#define RULE_ENDS_PASSES

ALWAYS_INLINE void end_pass(Sums *sums, const Observer *o, const Block *block, Pass pass) {
    (void)block;
    if (!pass.sample_shift) return;
    scale_up_sample(&sums->avoidance, o, v_splat((float)(UINT64_C(1) << pass.sample_shift)),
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
    sum = with_avoidance(sum, &sums->avoidance, o, load_from(velocities_in(agents), first),
                         has_wanted(agents, first), param);
    sum = within_limits(sum, param, profiles->limits_acceleration, profiles->has_driven);
    Floats count = v_sub(sums->avoidance.count, v_splat(1));
    if (agents->ghost) {
        sum = select_vectors(is_ghost(agents, first), zero_vectors(), sum);
        count = v_select(is_ghost(agents, first), v_splat(0), count);
    }
    store_to(results, first, sum);
    if (follows_flocking) return;
    i_store(agents->seen + first, i_from_floats(count));
    const Floats nearest = v_sub(v_mul(o->sight_squared, v_splat(1 - 0x1p-20f)), sums->nearness);
    v_store(closeness(block->job->storage) + first,
            v_div(v_splat(1), v_add(v_positive_part(nearest), v_splat(SOFTENING))));
}

#endif
