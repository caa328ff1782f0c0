#include "host/origin.h"

#include "base/views.h"

enum { SAMPLES = 31, STEPS_BETWEEN_CHECKS = 64 };

/* Origins are multiples of this many metres, so moving nearer to an agent loses none of its bits.
 */
#define ORIGIN_SPACING 64.0

typedef struct Sample {
    double x[SAMPLES], y[SAMPLES];
    uint32_t count;
} Sample;

/* Samples the first `stored` agents of the flock followed by `added` new positions. Picks are
 * jittered so that they cannot fall in step with a pattern in the host's arrays. */
static Sample take_sample(const drove_flock *flock, uint32_t stored, const drove_vectors *positions,
                          uint32_t added) {
    /* An empty sample never moves the origin. */
    Sample sample = {.count = flock->fixed_origin ? 0 : min_u32(stored + added, SAMPLES)};
    for (uint32_t n = 0; n < sample.count; n++) {
        Range stretch = share_of(stored + added, n, sample.count);
        uint32_t at = stretch.begin + (uint32_t)((scramble(n) >> 32) * length_of(stretch) >> 32);
        Point point = positions && at >= stored
                          ? read_vector(positions, at - stored)
                          : (Point){flock->origin.x + flock->storage.front.x[at],
                                    flock->origin.y + flock->storage.front.y[at]};
        sample.x[n] = point.x;
        sample.y[n] = point.y;
    }
    return sample;
}

static double ranked(const double *values, uint32_t count, uint32_t rank) {
    double sorted[SAMPLES] = {0};
    for (uint32_t next = 0; next < count; next++) {
        uint32_t at = next;
        for (; at > 0 && sorted[at - 1] > values[next]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = values[next];
    }
    return sorted[rank];
}

static double distance(Point a, Point b) { return fmax(fabs(a.x - b.x), fabs(a.y - b.y)); }

/* Moves only when `quarters` quarters of the sample would be far better off. */
static Point origin_from(const Sample *sample, uint32_t quarters, Point current) {
    uint32_t count = sample->count;
    if (count == 0) return current;
    Point middle = {ranked(sample->x, count, count / 2), ranked(sample->y, count, count / 2)};
    if (distance(middle, current) <= 2 * ORIGIN_SPACING) return current;
    double away[SAMPLES];
    for (uint32_t n = 0; n < count; n++)
        away[n] = distance((Point){sample->x[n], sample->y[n]}, middle);
    double spread = ranked(away, count, count * quarters / 4);
    if (!(distance(middle, current) > 2 * (spread + ORIGIN_SPACING))) return current;
    return (Point){floor(middle.x / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING,
                   floor(middle.y / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING};
}

Point drove_origin_for(const drove_flock *flock, const drove_vectors *positions, uint32_t count) {
    Point current = flock->borrowed ? (Point){0, 0} : flock->origin;
    Sample sample = take_sample(flock, 0, positions, count);
    return origin_from(&sample, 2, current);
}

/* Rounded inwards, so that an agent on a wall reads back as inside it. */
static float wall_from(double wall, double origin, float inwards) {
    float rounded = (float)(wall - origin);
    bool outside = inwards > 0 ? origin + rounded < wall : origin + rounded > wall;
    return outside ? nextafterf(rounded, inwards) : rounded;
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

void drove_move_origin(drove_flock *flock, Point origin) {
    const Storage *storage = &flock->storage;
    Shift shift = {storage->front.x,
                   storage->front.y,
                   {origin.x - flock->origin.x, origin.y - flock->origin.y}};
    flock->walls = (Box){wall_from(flock->lowest.x, origin.x, INFINITY),
                         wall_from(flock->lowest.y, origin.y, INFINITY),
                         wall_from(flock->highest.x, origin.x, -INFINITY),
                         wall_from(flock->highest.y, origin.y, -INFINITY)};
    if (shift.by.x == 0 && shift.by.y == 0) return;
    run_over(flock, storage->count, shift_range, &shift);
    flock->origin = origin;
    flock->disordered = true;
}

void drove_centre_for_adding(drove_flock *flock, const drove_vectors *positions, uint32_t count) {
    uint32_t stored = flock->storage.count, total = stored + count;
    /* The bulk can only have changed much if the flock is small or has about doubled. */
    if (total > SAMPLES && bit_width(total) == bit_width(stored)) return;
    Sample sample = take_sample(flock, stored, positions, count);
    drove_move_origin(flock, origin_from(&sample, 2, stored ? flock->origin : (Point){0, 0}));
}

void drove_follow_flock(drove_flock *flock) {
    bool upheaval = flock->placed_since_centring > flock->storage.count / 2;
    if (flock->steps_since_centring < STEPS_BETWEEN_CHECKS && !upheaval) return;
    flock->steps_since_centring = 0;
    flock->placed_since_centring = 0;
    /* A clear majority, or the origin would hop between two far flocks of about one size. */
    Sample sample = take_sample(flock, flock->storage.count, NULL, 0);
    drove_move_origin(flock, origin_from(&sample, 3, flock->origin));
}
