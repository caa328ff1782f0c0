#include "storage/origin.h"

#include "base/views.h"
#include "storage/parallel.h"

enum { SAMPLES = 31, STEPS_BETWEEN_CHECKS = 64 };

/* Origins are multiples of this many metres, so moving nearer to an agent loses none of its bits.
 */
#define ORIGIN_SPACING 64.0

typedef struct Sample {
    double x[SAMPLES], y[SAMPLES];
    uint32_t count;
} Sample;

/* Samples the agents in `storage`, which may be NULL, followed by `added` new positions. Picks are
 * jittered so that they cannot fall in step with a pattern in the host's arrays. */
static Sample take_sample(const Origin *origin, const Storage *storage,
                          const drove_vectors *positions, uint32_t added) {
    uint32_t stored = storage ? storage->count : 0;
    /* An empty sample never moves the origin. */
    Sample sample = {.count = origin->is_fixed ? 0 : min_u32(stored + added, SAMPLES)};
    for (uint32_t n = 0; n < sample.count; n++) {
        Range stretch = partition_of(stored + added, n, sample.count);
        uint32_t at = stretch.begin + (uint32_t)((splitmix64(n) >> 32) * length_of(stretch) >> 32);
        Point point =
            !storage || (positions && at >= stored)
                ? read_vector(positions, at - stored)
                : (Point){origin->at.x + storage->front.x[at], origin->at.y + storage->front.y[at]};
        sample.x[n] = point.x;
        sample.y[n] = point.y;
    }
    return sample;
}

static double nth_smallest(const double *values, uint32_t count, uint32_t rank) {
    double sorted[SAMPLES] = {0};
    for (uint32_t next = 0; next < count; next++) {
        uint32_t at = next;
        for (; at > 0 && sorted[at - 1] > values[next]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = values[next];
    }
    return sorted[rank];
}

static double distance(Point a, Point b) { return fmax(fabs(a.x - b.x), fabs(a.y - b.y)); }

typedef enum Quarters { HALF = 2, THREE_QUARTERS = 3 } Quarters;

/* Moves only when that much of the sample would be far better off. */
static Point origin_from(const Sample *sample, Quarters quarters, Point current) {
    uint32_t count = sample->count;
    if (count == 0) return current;
    Point middle = {nth_smallest(sample->x, count, count / 2),
                    nth_smallest(sample->y, count, count / 2)};
    if (distance(middle, current) <= 2 * ORIGIN_SPACING) return current;
    double away[SAMPLES];
    for (uint32_t n = 0; n < count; n++)
        away[n] = distance((Point){sample->x[n], sample->y[n]}, middle);
    double spread = nth_smallest(away, count, count * quarters / 4);
    if (!(distance(middle, current) > 2 * (spread + ORIGIN_SPACING))) return current;
    return (Point){floor(middle.x / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING,
                   floor(middle.y / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING};
}

Point drove_origin_for(const Origin *origin, Point current, const drove_vectors *positions,
                       uint32_t count) {
    Sample sample = take_sample(origin, NULL, positions, count);
    return origin_from(&sample, HALF, current);
}

typedef struct Shift {
    float *x, *y;
    Point by;
} Shift;

static void shift_range(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Shift *shift = context;
    for (uint32_t i = range.begin; i < range.end; i++) {
        shift->x[i] = (float)(shift->x[i] - shift->by.x);
        shift->y[i] = (float)(shift->y[i] - shift->by.y);
    }
}

void drove_move_origin(Origin *origin, Storage *storage, Point to) {
    Shift shift = {storage->front.x, storage->front.y, {to.x - origin->at.x, to.y - origin->at.y}};
    if (shift.by.x == 0 && shift.by.y == 0) return;
    for_each_chunk(storage, storage->count, shift_range, &shift);
    origin->at = to;
    storage->mostly_unsorted = true;
}

void drove_centre_for_adding(Origin *origin, Storage *storage, const drove_vectors *positions,
                             uint32_t count) {
    uint32_t stored = storage->count;
    uint32_t total = stored + count;
    /* The bulk can only have changed much if the flock is small or has about doubled. */
    if (total > SAMPLES && bit_width(total) == bit_width(stored)) return;
    Sample sample = take_sample(origin, storage, positions, count);
    drove_move_origin(origin, storage,
                      origin_from(&sample, HALF, stored ? origin->at : (Point){0, 0}));
}

void drove_follow_flock(Origin *origin, Storage *storage) {
    bool mostly_replaced = origin->placed_since_check > storage->count / 2;
    if (origin->steps_since_check < STEPS_BETWEEN_CHECKS && !mostly_replaced) return;
    origin->steps_since_check = 0;
    origin->placed_since_check = 0;
    /* A clear majority, or the origin would hop between two far flocks of about one size. */
    Sample sample = take_sample(origin, storage, NULL, 0);
    drove_move_origin(origin, storage, origin_from(&sample, THREE_QUARTERS, origin->at));
}
