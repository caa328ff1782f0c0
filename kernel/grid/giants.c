#include "grid/giants.h"

#include "storage/parallel.h"

/* Radii are counted in bands of about half an octave, by their bits. */
enum { BAND_SHIFT = 22, BANDS = 1 << (31 - BAND_SHIFT) };

typedef struct Census {
    const Storage *storage;
    uint32_t bodies[BANDS];
    uint64_t widest[BANDS]; /* as bits, which order as the radii do */
    uint64_t narrowest;     /* likewise, inverted */
} Census;

static bool are_all(const float *radii, float radius) {
    uint32_t differences = 0;
    for (uint32_t n = 0; n < MAX_LANES; n++) differences |= radii[n] != radius;
    return !differences;
}

static void count_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    Census *census = context;
    const float *radii = census->storage->front.radius;
    uint32_t bodies[BANDS] = {0};
    uint32_t widest[BANDS] = {0};
    uint32_t narrowest = UINT32_MAX;
    for (uint32_t i = chunk.begin, alike; i < chunk.end; i += alike) {
        const uint32_t bits = bits_of_float(radii[i]);
        alike = 0;
        while (i + alike + MAX_LANES <= chunk.end && are_all(radii + i + alike, radii[i]))
            alike += MAX_LANES;
        alike += !alike;
        if (!(radii[i] > 0)) continue;
        bodies[bits >> BAND_SHIFT] += alike;
        widest[bits >> BAND_SHIFT] = max_u32(widest[bits >> BAND_SHIFT], bits);
        narrowest = min_u32(narrowest, bits);
    }
    raise_long(&census->narrowest, ~narrowest);
    for (uint32_t band = 0; band < BANDS; band++) {
        if (!bodies[band]) continue;
        fetch_and_add(&census->bodies[band], bodies[band]);
        raise_long(&census->widest[band], widest[band]);
    }
}

static float float_of(uint64_t bits) {
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

BodySizes drove_measure_bodies(const Storage *storage, bool may_have_giants) {
    enum { AT_MOST_ONE_IN = 32 };
    Census census = {.storage = storage};
    for_each_chunk(storage, storage->count, count_chunk, &census);
    uint32_t all = 0;
    for (uint32_t band = 0; band < BANDS; band++) all += census.bodies[band];
    const uint32_t most = may_have_giants ? min_u32(all / AT_MOST_ONE_IN, MAX_GIANTS) : 0;
    BodySizes sizes = {0};
    for (uint32_t band = BANDS, wider = 0; band-- && wider <= most; wider += census.bodies[band]) {
        const float widest = float_of(census.widest[band]);
        if (!wider) sizes = (BodySizes){widest, widest, widest == float_of(~census.narrowest)};
        if (census.bodies[band] && 2 * widest <= sizes.widest) sizes.usual = widest;
    }
    return sizes;
}

typedef struct Listing {
    const float *radii;
    float usual_radius;
    Giants *giants;
} Listing;

static void list_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Listing *job = context;
    for (uint32_t first = chunk.begin; first < chunk.end; first += MAX_LANES) {
        uint32_t any = 0;
        for (uint32_t n = 0; n < MAX_LANES; n++) any |= job->radii[first + n] > job->usual_radius;
        for (uint32_t i = first; any && i < min_u32(first + MAX_LANES, chunk.end); i++) {
            if (job->radii[i] <= job->usual_radius) continue;
            const uint32_t slot = fetch_and_add(&job->giants->count, 1);
            if (slot < MAX_GIANTS) job->giants->places[slot] = i;
        }
    }
}

void drove_list_giants(const Storage *storage, float usual_radius, Giants *giants) {
    giants->count = 0;
    for_each_chunk(storage, storage->count, list_chunk,
                   &(Listing){storage->front.radius, usual_radius, giants});
    giants->count = min_u32(giants->count, MAX_GIANTS);
    const uint32_t *ids = ids_in(&storage->front);
    for (uint32_t n = 1; n < giants->count; n++) {
        const uint32_t place = giants->places[n];
        uint32_t to = n;
        for (; to && ids[giants->places[to - 1]] > ids[place]; to--)
            giants->places[to] = giants->places[to - 1];
        giants->places[to] = place;
    }
}

void drove_pick_giants(const Storage *storage, const Grid *grid, const Giants *all, Range places,
                       Giants *near) {
    const uint32_t axis = grid->dimensions - 1;
    const int32_t first = lines_of(grid->dimensions, storage->cell[places.begin]).on[axis];
    const int32_t last = lines_of(grid->dimensions, storage->cell[places.end - 1]).on[axis];
    near->count = 0;
    for (const uint32_t *place = all->places; place < all->places + all->count; place++) {
        const int32_t line = lines_of(grid->dimensions, storage->cell[*place]).on[axis];
        const int32_t range = 2 + (int32_t)(storage->front.radius[*place] * grid->per_metre[axis]);
        near->places[near->count] = *place;
        near->count += line + range >= first && line - range <= last;
    }
}
