/* Random points on the walkable ground. */
#ifndef DROVE_GROUND_SCATTER_H
#define DROVE_GROUND_SCATTER_H

#include "ground/floors/laid_outlines.h"
#include "ground/walls.h"

/* From 0 up to but not including 1, by the low 24 bits. */
static inline float fraction_of(uint64_t bits) { return (float)(bits & 0xffffff) * 0x1p-24f; }

static inline Vec random_point_in(Bounds bounds, uint64_t bits) {
    Vec size = minus(bounds.high, bounds.low);
    return plus(bounds.low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
}

typedef struct Scatter {
    Barriers barriers;
    float radius; /* m: the points are at least this far from walls */
    Areas area;   /* in the plan */
    double z;
    Bounds bounds;
    LayerShares shares; /* of the area, if a floor is named */
    bool is_on_a_roof;  /* once the area proves to hold only ground that is cut off */
} Scatter;

/* For `count` points in a host's area, or anywhere if it has no corners. The first two fields must
 * be set, and the rest 0. Free its `area` even after a failure. */
drove_status drove_begin_scatter(Scatter *scatter, Heap *heap, const drove_shape *area,
                                 size_t count, drove_error *error);

/* False if it finds none. */
bool drove_scatter_point(Scatter *scatter, uint64_t bits, Vec *at);

#endif
