#include "regions.h"

uint32_t drove_owner_of(const Division *division, const float at[AXES]) {
    Range ranks = {0, division->ranks};
    while (length_of(ranks) > 1) ranks = half_with(division, ranks, at);
    return ranks.begin;
}

Region drove_region_of(const Division *division, uint32_t rank) {
    Region region;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        bool wraps = division->period[axis] > 0;
        region.low[axis] = wraps ? 0 : -INFINITY;
        region.high[axis] = wraps ? division->period[axis] : INFINITY;
    }
    for (Range ranks = {0, division->ranks}; length_of(ranks) > 1;) {
        uint32_t middle = middle_rank(ranks);
        Cut cut = division->cuts[middle];
        double at = fmin(fmax(cut.at, region.low[cut.axis]), region.high[cut.axis]);
        (rank < middle ? region.high : region.low)[cut.axis] = at;
        ranks = rank < middle ? (Range){ranks.begin, middle} : (Range){middle, ranks.end};
    }
    return region;
}

static double greater(double a, double b) { return a > b ? a : b; }

double drove_gap_between(const Division *division, const Region *a, const Region *b) {
    double widest = 0;
    for (uint32_t axis = 0; axis < division->dimensions; axis++) {
        double gap = greater(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]);
        double round = division->period[axis] -
                       greater(a->high[axis] - b->low[axis], b->high[axis] - a->low[axis]);
        widest = greater(widest, division->period[axis] > 0 && round < gap ? round : gap);
    }
    return widest;
}
