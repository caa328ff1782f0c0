/* Space, divided among the ranks by recursive bisection. Coordinates are from the flock's origin.
 */
#ifndef DROVE_MPI_REGIONS_H
#define DROVE_MPI_REGIONS_H

#include "base/point3.h"

#include <stdbool.h>

/* Each side is from `low`, up to but not including `high`. */
typedef struct Region {
    double low[AXES], high[AXES];
} Region;

/* A run of ranks is cut in two at its middle one, which keeps the cut. */
typedef struct Cut {
    uint32_t axis;
    float at; /* the ranks from the middle on have what is at or beyond it */
} Cut;

typedef struct Division {
    uint32_t ranks, dimensions;
    double period[AXES]; /* 0 along an axis that does not wrap */
    Cut *cuts;           /* by rank; the first is unused */
} Division;

static inline uint32_t middle_rank(Range ranks) { return ranks.begin + length_of(ranks) / 2; }

/* The half of `ranks` that has this point. */
static inline Range half_with(const Division *division, Range ranks, const float at[AXES]) {
    uint32_t middle = middle_rank(ranks);
    Cut cut = division->cuts[middle];
    return at[cut.axis] < cut.at ? (Range){ranks.begin, middle} : (Range){middle, ranks.end};
}

uint32_t drove_owner_of(const Division *division, const float at[AXES]);
Region drove_region_of(const Division *division, uint32_t rank);

/* m: the widest of the gaps along each axis, across a seam if that is nearer. */
double drove_gap_between(const Division *division, const Region *a, const Region *b);

static inline double gap_to_point(const Division *division, const Region *region,
                                  const float at[AXES]) {
    const Region point = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}};
    return drove_gap_between(division, region, &point);
}

#endif
