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

/* How many from the first on are surely the same as it: at least 1. */
static uint32_t count_alike(const float *radii, uint32_t most) {
    if (most < MAX_LANES || radii[0] != radii[MAX_LANES - 1]) return 1;
    uint32_t alike = 1;
    for (uint32_t run = 16 * MAX_LANES; run >= MAX_LANES / 4; run /= 4)
        while (alike + run <= most && !memcmp((const char *)(radii + alike - 1),
                                              (const char *)(radii + alike), run * sizeof *radii))
            alike += run;
    return alike;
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
        alike = count_alike(radii + i, chunk.end - i);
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
    for (uint32_t i = chunk.begin; i < chunk.end;) {
        if (job->radii[i] <= job->usual_radius) {
            i += count_alike(job->radii + i, chunk.end - i);
            continue;
        }
        const uint32_t slot = fetch_and_add(&job->giants->count, 1);
        if (slot < MAX_GIANTS) job->giants->places[slot] = i;
        i++;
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

void drove_begin_round_giant(RoundGiant *round, const Storage *storage, const Grid *grid,
                             const Giants *giants, const GiantRuns *runs, uint32_t place,
                             Point3 at) {
    for (uint32_t n = 0; n < runs->count; n++) {
        if (giants->places[n] != place) continue;
        round->next = runs->all + runs->of_giant[n].begin;
        round->end = runs->all + runs->of_giant[n].end;
        return;
    }
    round->next = NULL;
    drove_box_round(&round->search, storage, grid, at,
                    range_of_pair(grid->reach, storage->front.radius[place], 0));
}

void drove_find_giant_runs(const Storage *storage, const Grid *grid, const Giants *giants,
                           GiantRuns *runs) {
    uint32_t used = 0;
    for (runs->count = 0; runs->count < giants->count; runs->count++) {
        const uint32_t place = giants->places[runs->count];
        const uint32_t first = used;
        RoundGiant round;
        drove_begin_round_giant(&round, storage, grid, giants, runs, place,
                                point_in(positions_in(&storage->front), place));
        while (next_round_giant(&round, &runs->all[used]))
            if (++used == MAX_GIANT_RUNS) return;
        runs->of_giant[runs->count] = (Range){first, used};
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
