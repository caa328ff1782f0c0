/* A block's views. */
#ifndef DROVE_VIEW_H
#define DROVE_VIEW_H

#include "grid/block.h"
#include "rules/view.h"

static inline int view_test_for(const WalkJob *job) {
    if (job->storage->front.group) return ANY_VIEWS_AND_GROUPS;
    if (job->profiles->has_narrow_view) return ANY_VIEWS;
    return job->profiles->has_blind_spot ? WIDE_VIEWS : ALL_ROUND;
}

ALWAYS_INLINE View view_of(const Block *block, const Floats param[PARAM_COUNT]) {
    const Columns *agents = block->agents;
    const ProfileTable *profiles = block->job->profiles;
    return view_from(positions_of(block), load_from(velocities_in(agents), block->first),
                     agents->group ? i_load(agents->group + block->first) : i_splat(0), param,
                     profiles->has_blind_spot, profiles->has_narrow_view);
}

#endif
