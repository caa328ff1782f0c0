#include "storage/origin.h"

#include "base/origin_sample.h"
#include "storage/parallel.h"

enum { SAMPLES = ORIGIN_SAMPLES };

typedef struct Sample {
    double part[AXES][SAMPLES]; /* 0 along an axis that the origin does not follow */
    uint32_t count;
} Sample;

static bool moves(const Origin *origin) {
    return origin->follows[AXIS_X] || origin->follows[AXIS_Y] || origin->follows[AXIS_Z];
}

static Sample followed_parts(const Origin *origin, const OriginSample *agents) {
    Sample sample = {.count = agents->count};
    for (uint32_t n = 0; n < agents->count; n++)
        for (uint32_t axis = 0; axis < AXES; axis++)
            if (origin->follows[axis]) sample.part[axis][n] = part_of(agents->at[n], axis);
    return sample;
}

static void sample_stored(OriginSample *sample, const Origin *origin, const Storage *storage) {
    const uint32_t *ids = ids_in(&storage->front);
    for (uint32_t i = 0; i < storage->count; i++)
        if (UNLIKELY(belongs_in_sample(sample, sample_key(ids[i]))))
            put_in_sample(sample, sample_key(ids[i]),
                          point_sum(origin->at, point_in(positions_in(&storage->front), i)));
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

static double distance(Point3 a, Point3 b) {
    return fmax(fmax(fabs(a.x - b.x), fabs(a.y - b.y)), fabs(a.z - b.z));
}

static double median_on(const Sample *sample, uint32_t axis) {
    return nth_smallest(sample->part[axis], sample->count, sample->count / 2);
}

static double snapped(double coordinate) {
    return floor(coordinate / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING;
}

typedef enum Quarters { HALF = 2, THREE_QUARTERS = 3 } Quarters;

/* Moves only when that much of the sample would be far better off. */
static Point3 origin_from(const Sample *sample, Quarters quarters, Point3 current) {
    uint32_t count = sample->count;
    if (count == 0) return current;
    Point3 middle = {median_on(sample, AXIS_X), median_on(sample, AXIS_Y),
                     median_on(sample, AXIS_Z)};
    if (distance(middle, current) <= 2 * ORIGIN_SPACING) return current;
    double away[SAMPLES];
    for (uint32_t n = 0; n < count; n++) {
        Point3 point = {sample->part[AXIS_X][n], sample->part[AXIS_Y][n], sample->part[AXIS_Z][n]};
        away[n] = distance(point, middle);
    }
    double spread = nth_smallest(away, count, count * quarters / 4);
    if (!(distance(middle, current) > 2 * (spread + ORIGIN_SPACING))) return current;
    return (Point3){snapped(middle.x), snapped(middle.y), snapped(middle.z)};
}

Point3 drove_origin_for(const Origin *origin, Point3 current, const drove_vectors *positions,
                        uint32_t count) {
    /* This is for every call of a host, so it takes no pass. Picks are jittered so that they cannot
     * fall in step with a pattern in the host's arrays. */
    OriginSample agents = {.count = moves(origin) ? min_u32(count, SAMPLES) : 0};
    for (uint32_t n = 0; n < agents.count; n++) {
        Range stretch = partition_of(count, n, agents.count);
        uint32_t at = stretch.begin + (uint32_t)((splitmix64(n) >> 32) * length_of(stretch) >> 32);
        agents.at[n] = read_point(positions, at);
    }
    Sample sample = followed_parts(origin, &agents);
    return origin_from(&sample, HALF, current);
}

typedef struct Shift {
    VectorColumns positions;
    Point3 by;
} Shift;

static void shift_range(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Shift shift = *(const Shift *)context;
    for (uint32_t i = range.begin; i < range.end; i++)
        set_point(shift.positions, i, point_difference(point_in(shift.positions, i), shift.by));
}

void drove_move_origin(Origin *origin, Storage *storage, Point3 to) {
    Shift shift = {positions_in(&storage->front), point_difference(to, origin->at)};
    if (is_origin(shift.by)) return;
    for_each_chunk(storage, storage->count, shift_range, &shift);
    origin->at = to;
    storage->mostly_unsorted = true;
}

void drove_centre_for_adding(Origin *origin, Storage *storage, const drove_vectors *positions,
                             const drove_values *ids, uint32_t count) {
    uint32_t stored = storage->count;
    uint32_t total = stored + count;
    /* The bulk can only have changed much if the flock is small or has about doubled. */
    if (!moves(origin) || (total > SAMPLES && bit_width(total) == bit_width(stored))) return;
    OriginSample agents = {0};
    sample_stored(&agents, origin, storage);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t key = sample_key(word_at(ids, n, stored + n));
        if (belongs_in_sample(&agents, key)) put_in_sample(&agents, key, read_point(positions, n));
    }
    Sample sample = followed_parts(origin, &agents);
    drove_move_origin(origin, storage,
                      origin_from(&sample, HALF, stored ? origin->at : (Point3){0, 0, 0}));
}

void drove_follow_flock(Origin *origin, Storage *storage) {
    if (!is_time_to_check_origin(origin->steps_since_check, origin->placed_since_check,
                                 storage->count))
        return;
    origin->steps_since_check = 0;
    origin->placed_since_check = 0;
    /* A clear majority, or the origin would hop between two far flocks of about one size. */
    OriginSample agents = {0};
    if (moves(origin)) sample_stored(&agents, origin, storage);
    Sample sample = followed_parts(origin, &agents);
    drove_move_origin(origin, storage, origin_from(&sample, THREE_QUARTERS, origin->at));
}
