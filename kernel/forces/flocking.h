/* The flocking rule: cohesion and alignment over those in view, and separation from all who are
 * near. docs/rules.md has the formulas, and grid/walk.h says how these functions are called. */
#ifndef DROVE_FLOCKING_H
#define DROVE_FLOCKING_H

#include "base/views.h"
#include "forces/far_sight.h"
#include "rules/flocking.h"
#include "storage/scratch.h"

typedef struct Observer {
    View view;
    Floats edge_push;
} Observer;

typedef struct Sums {
    Seen seen;
    /* Over those within `space`. */
    Vectors separation;
    Floats push_total;
    Ints coincident; /* more than 1 if another agent is at the very same point */
} Sums;

#define RULE_VARIANTS VIEW_TESTS

static inline int variant_for(const WalkJob *job) { return view_test_for(job); }

/* A host's entities lie in any order. Asked for now, they arrive while the block is worked on. */
static inline void prefetch_destinations(const Block *block) {
    const FlockingOutput *output = block->job->context;
    if (!output->destination.data) return;
    uint32_t end = min_u32(block->first + LANES, block->job->storage->count);
    for (uint32_t i = block->first; i < end; i++)
        PREFETCH(value_at(&output->destination, block->agents->index[i]));
}

ALWAYS_INLINE Observer observer_of(const Block *block) {
    prefetch_destinations(block);
    Floats param[PARAM_COUNT];
    load_params(param, 0, PARAM_VIEW, block->job->profiles,
                profiles_from(block->agents, block->first));
    return (Observer){view_of(block, param), param[PARAM_EDGE_PUSH]};
}

ALWAYS_INLINE void add_candidate(Sums *sums, const Observer *observer, const Block *block, size_t j,
                                 int view_test) {
    const Columns *agents = block->agents;
    Vectors offset = offset_from(block, j, observer->view.position);
    Mask lanes = is_in_view(&observer->view, offset, is_itself(block, j), view_test);
    if (view_test == ANY_VIEWS_AND_GROUPS)
        lanes = m_and(lanes, i_equal(observer->view.group, i_splat(agents->group[j])));
    add_seen(&sums->seen, lanes, offset, splat_from(velocities_in(agents), j), view_test);
}

/* Few are near enough to push, and a push costs a division. */
#define RULE_HAS_NEAR_TERM

ALWAYS_INLINE void add_near_candidate(Sums *sums, const Observer *observer, const Block *block,
                                      size_t j) {
    Vectors offset = offset_from(block, j, observer->view.position);
    add_push(&sums->separation, &sums->push_total, offset, observer->edge_push);
}

NEVER_INLINE Ints count_coincident(const Storage *storage, uint32_t first, Range span) {
    const VectorColumns positions = positions_in(&storage->front);
    Vectors position = load_from(positions, first);
    Ints count = i_splat(0);
    for (size_t j = span.begin; j < min_u32(span.end, storage->count); j++) {
        Vectors offset = difference(position, splat_from(positions, j));
        count = count_if_coincident(dot(offset, offset), count);
    }
    return count;
}

/* The sums expect each agent to have met itself, which in a sample it seldom has. Its separation
 * has been found already, from the budget's quadtree. */
static inline void complete_sample(Sums *sums, const Block *block, Pass pass) {
    uint32_t first = block->first;
    add_seen(&sums->seen, m_from_bits(pass.missed_itself), zero_vectors(),
             load_from(velocities_in(block->agents), first), ANY_VIEWS);
    CrowdSeparation crowd = crowd_separation(block->job->storage);
    sums->separation = load_from(crowd.push, first);
    sums->coincident = i_load(crowd.coincident + first);
}

#define RULE_ENDS_PASSES

ALWAYS_INLINE void end_pass(Sums *sums, const Observer *observer, const Block *block, Pass pass) {
    if (pass.sample_shift)
        complete_sample(sums, block, pass);
    else if (m_any(may_coincide(sums->push_total, observer->edge_push)))
        sums->coincident = count_coincident(block->job->storage, block->first, pass.own_row);
}

/* Separation has no direction at distance 0, so agents at one point get a unit push of their own.
 * It is the same in every step, so that it builds up until it outgrows a position's last bit. */
NEVER_INLINE Vectors nudges(const Columns *agents, uint32_t first, uint32_t lanes) {
    return directions_from_ids(agents, first, lanes);
}

ALWAYS_INLINE Vectors acceleration_from(const Terms *terms, Ints coincident,
                                        const Observer *observer, const Block *block) {
    const Columns *agents = block->agents;
    const ProfileTable *profiles = block->job->profiles;
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_COHESION, PARAM_DRIVEN, profiles, profiles_from(agents, block->first));
    Vectors sum = zero_vectors();
    if (agents->force_x) sum = load_from(forces_in(agents), block->first);
    sum = add_weighted(sum, terms, param);

    Mask nudged = v_less(v_splat(1), v_from_ints(coincident));
    if (m_any(nudged)) {
        nudged = m_and(nudged, v_less(v_splat(0), max_push(observer->edge_push)));
        Vectors nudge = nudges(agents, block->first, m_bits(nudged));
        sum = select_vectors(nudged, add_scaled(sum, nudge, param[PARAM_SEPARATION]), sum);
    }
    sum = within_limits(sum, param, profiles->limits_acceleration, profiles->has_driven);
    return sum;
}

static inline void clear_lanes(VectorColumns columns, uint32_t first, Mask lanes) {
    store_to(columns, first, select_vectors(lanes, zero_vectors(), load_from(columns, first)));
}

/* Writes 0 over the results of the block's ghosts. */
NEVER_INLINE void clear_ghosts(Block block) {
    Mask ghost = is_ghost(block.agents, block.first);
    uint32_t *seen = block.agents->seen + block.first;
    i_store(seen, i_select(ghost, i_splat(0), i_load(seen)));
    clear_lanes(accelerations(block.job->storage), block.first, ghost);
    FlockingTerms *wanted = ((const FlockingOutput *)block.job->context)->terms;
    for (uint32_t term = 0; wanted && term < TERMS; term++)
        clear_lanes(term_in(wanted, term), block.first - wanted->first, ghost);
}

ALWAYS_INLINE void store_result(const Sums *sums, const Observer *observer, const Block *block) {
    const Columns *agents = block->agents;
    uint32_t first = block->first;
    Seen seen = sums->seen;
    const WalkJob *job = block->job;
    if (UNLIKELY(job->profiles->max_sight > job->range)) {
        uint32_t far =
            far_sighted_lanes(block, observer->view.sight_squared) & stepped_lanes(block);
        if (far) seen = see_far(seen, *block, far);
    }
    Terms terms = terms_from(&seen, sums->separation, load_from(velocities_in(agents), first));
    i_store(agents->seen + first, i_sub(i_from_floats(seen.count), i_splat(1)));
    store_to(accelerations(job->storage), first,
             acceleration_from(&terms, sums->coincident, observer, block));

    if (agents->radius)
        v_store(closeness(job->storage) + first,
                closeness_from(sums->push_total, observer->edge_push));

    FlockingTerms *wanted = ((const FlockingOutput *)job->context)->terms;
    if (wanted) {
        uint32_t at = first - wanted->first;
        store_to(term_in(wanted, TERM_COHESION), at, terms.cohesion);
        store_to(term_in(wanted, TERM_ALIGNMENT), at, terms.alignment);
        store_to(term_in(wanted, TERM_SEPARATION), at, terms.separation);
    }
    if (UNLIKELY(agents->ghost)) clear_ghosts(*block);
}

#endif
