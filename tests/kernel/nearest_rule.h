/* A second pair rule, which shows that the walk knows nothing of flocking: how many other agents
 * are within range of each, and how near the nearest is. */
#ifndef DROVE_NEAREST_RULE_H
#define DROVE_NEAREST_RULE_H

#include "grid/block.h"

typedef struct Observer {
    Vectors position;
    Floats range;
} Observer;

typedef struct Sums {
    Ints count;
    Floats deepest; /* m: how far inside the range the nearest is, so that 0 means nobody */
} Sums;

ALWAYS_INLINE Observer observer_of(const Block *block) {
    return (Observer){positions_of(block), v_splat(block->job->range)};
}

ALWAYS_INLINE void add_candidate(Sums *sums, const Observer *observer, const Block *block, size_t j,
                                 int variant) {
    (void)variant;
    Vectors offset = offset_from(block, j, observer->position);
    Floats depth = v_sub(observer->range, v_sqrt(dot(offset, offset)));
    Mask in_range = m_without(v_less(v_splat(0), depth), is_itself(block, j));
    sums->count = i_count_if(in_range, sums->count);
    sums->deepest = v_max(sums->deepest, v_keep_if(in_range, depth));
}

/* The context is two arrays by place, padded like the columns: the counts and the distances. */
ALWAYS_INLINE void store_result(const Sums *sums, const Observer *observer, const Block *block) {
    void *const *results = block->job->context;
    i_store((uint32_t *)results[0] + block->first, sums->count);
    v_store((float *)results[1] + block->first, v_sub(observer->range, sums->deepest));
}

#endif
