#include "storage/origin.h"

#include "storage/mirror.h"
#include "storage/parallel.h"

static bool moves(const Origin *origin) {
    return origin->follows[AXIS_X] || origin->follows[AXIS_Y] || origin->follows[AXIS_Z];
}

/* Whether a device can give just the sample, and so spare fetching everyone. */
static bool can_locate_sample(const Storage *storage) {
    const Mirror *mirror = storage->mirror;
    return mirror && mirror->stale & POSITION_COLUMNS && mirror->sent == storage->count &&
           !(mirror->changed & COLUMN_BIT(COLUMN_ID));
}

static void sample_stored(OriginSample *sample, const Origin *origin, Storage *storage) {
    if (!can_locate_sample(storage)) fetch_columns(storage, POSITION_COLUMNS);
    const uint32_t *ids = ids_in(&storage->front);
    for (uint32_t i = 0; i < storage->count; i++)
        if (UNLIKELY(belongs_in_sample(sample, sample_key(ids[i]))))
            put_in_sample(sample, sample_key(ids[i]), point_in(positions_in(&storage->front), i));
    if (can_locate_sample(storage)) storage->mirror->calls->locate_sample(storage, sample);
    for (uint32_t n = 0; n < sample->count; n++)
        sample->at[n] = point_sum(origin->at, sample->at[n]);
}

Point3 drove_origin_for(const Origin *origin, Point3 current, const drove_vectors *positions,
                        uint32_t count) {
    /* This is for every call of a host, so it takes no pass. Picks are jittered so that they cannot
     * fall in step with a pattern in the host's arrays. */
    OriginSample agents = {.count = moves(origin) ? min_u32(count, ORIGIN_SAMPLES) : 0};
    for (uint32_t n = 0; n < agents.count; n++) {
        Range stretch = partition_of(count, n, agents.count);
        uint32_t at = stretch.begin + (uint32_t)((splitmix64(n) >> 32) * length_of(stretch) >> 32);
        agents.at[n] = read_point(positions, at);
    }
    return drove_origin_of_sample(&agents, origin->follows, HALF, current);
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
    will_change_columns(storage, POSITION_COLUMNS);
    for_each_chunk(storage, storage->count, shift_range, &shift);
    origin->at = to;
    storage->mostly_unsorted = true;
}

void drove_centre_for_adding(Origin *origin, Storage *storage, const drove_vectors *positions,
                             const drove_values *ids, uint32_t count) {
    uint32_t stored = storage->count;
    uint32_t total = stored + count;
    /* The bulk can only have changed much if the flock is small or has about doubled. */
    if (!moves(origin) || (total > ORIGIN_SAMPLES && bit_width(total) == bit_width(stored))) return;
    OriginSample agents = {0};
    sample_stored(&agents, origin, storage);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t key = sample_key(word_at(ids, n, stored + n));
        if (belongs_in_sample(&agents, key)) put_in_sample(&agents, key, read_point(positions, n));
    }
    drove_move_origin(origin, storage,
                      drove_origin_of_sample(&agents, origin->follows, HALF,
                                             stored ? origin->at : (Point3){0, 0, 0}));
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
    drove_move_origin(origin, storage,
                      drove_origin_of_sample(&agents, origin->follows, THREE_QUARTERS, origin->at));
}
