#include "base/origin_sample.h"

typedef struct Sample {
    double part[AXES][ORIGIN_SAMPLES]; /* 0 along an axis that the origin does not follow */
    uint32_t count;
} Sample;

static Sample followed_parts(const OriginSample *agents, const bool follows[AXES]) {
    Sample sample = {.count = agents->count};
    for (uint32_t n = 0; n < agents->count; n++)
        for (uint32_t axis = 0; axis < AXES; axis++)
            if (follows[axis]) sample.part[axis][n] = part_of(agents->at[n], axis);
    return sample;
}

static double nth_smallest(const double *values, uint32_t count, uint32_t rank) {
    double sorted[ORIGIN_SAMPLES] = {0};
    for (uint32_t next = 0; next < count; next++) {
        uint32_t at = next;
        for (; at > 0 && sorted[at - 1] > values[next]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = values[next];
    }
    return sorted[rank];
}

static double distance(Point3 a, Point3 b) {
    return fmax(fmax(fabs(a.x - b.x), fabs(a.y - b.y)), fabs(a.z - b.z));
}

static double median_on(const Sample *sample, uint32_t axis) {
    return nth_smallest(sample->part[axis], sample->count, sample->count / 2);
}

static double snapped(double coordinate) {
    return floor(coordinate / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING;
}

Point3 drove_origin_of_sample(const OriginSample *agents, const bool follows[AXES],
                              Quarters quarters, Point3 current) {
    const Sample parts = followed_parts(agents, follows);
    uint32_t count = parts.count;
    if (count == 0) return current;
    Point3 middle = {median_on(&parts, AXIS_X), median_on(&parts, AXIS_Y),
                     median_on(&parts, AXIS_Z)};
    if (distance(middle, current) <= 2 * ORIGIN_SPACING) return current;
    double away[ORIGIN_SAMPLES];
    for (uint32_t n = 0; n < count; n++) {
        Point3 point = {parts.part[AXIS_X][n], parts.part[AXIS_Y][n], parts.part[AXIS_Z][n]};
        away[n] = distance(point, middle);
    }
    double spread = nth_smallest(away, count, count * quarters / 4);
    if (!(distance(middle, current) > 2 * (spread + ORIGIN_SPACING))) return current;
    return (Point3){snapped(middle.x), snapped(middle.y), snapped(middle.z)};
}
