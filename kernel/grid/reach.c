#include "grid/reach.h"

#include "base/compiler.h"
#include "storage/parallel.h"

/* Sights are counted in bands of half an octave, from the longest down. */
enum { BANDS = 64, BAND_SHIFT = 23 };

static uint32_t band_of(const ProfileTable *profiles, uint32_t profile) {
    /* A float's bits grow by 2^23 in each octave, and squaring makes two octaves of one. */
    uint32_t longest = bits_of_float(profiles->max_sight * profiles->max_sight);
    uint32_t own = bits_of_float(profiles->params[profile].value[PARAM_SIGHT_SQUARED]);
    return min_u32((longest - own) >> BAND_SHIFT, BANDS - 1);
}

typedef struct Census {
    const Storage *storage;
    const ProfileTable *profiles;
    uint32_t agents[BANDS];
} Census;

static bool all_equal(const uint32_t *words) {
    uint32_t differences = 0;
    for (uint32_t n = 0; n < MAX_LANES; n++) differences |= words[n] ^ words[0];
    return !differences;
}

static void count_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    Census *census = context;
    const uint32_t *profile = census->storage->front.profile;
    uint32_t last = census->profiles->count - 1;
    uint32_t agents[BANDS] = {0};
    for (uint32_t first = chunk.begin; first < chunk.end; first += MAX_LANES) {
        uint32_t end = min_u32(first + MAX_LANES, chunk.end);
        uint32_t alike = all_equal(profile + first) ? end - first : 1;
        for (uint32_t i = first; i < end; i += alike)
            agents[band_of(census->profiles, min_u32(profile[i], last))] += alike;
    }
    for (uint32_t band = 0; band < BANDS; band++)
        if (agents[band]) fetch_and_add(&census->agents[band], agents[band]);
}

/* Whether it pays to leave out of the grid everyone in the bands before `band`. A disc costs a few
 * times what an agent on the grid does, and more for each row that it crosses. */
static bool pays_to_leave_out(const Census *census, uint32_t band) {
    enum { COST_OF_A_DISC = 4, BANDS_THAT_ADD_ROWS = 16 }; /* beyond those, most rows are empty */
    uint64_t cost = 0;
    for (uint32_t longer = 0; longer < band; longer++) {
        uint32_t sight_ratio = 1u << min_u32(band - longer, BANDS_THAT_ADD_ROWS) / 2;
        cost += (uint64_t)census->agents[longer] * max_u32(sight_ratio, COST_OF_A_DISC);
    }
    return cost <= census->storage->count;
}

static float longest_sight_from(const ProfileTable *profiles, uint32_t band) {
    float longest = 0;
    for (uint32_t profile = 0; profile < profiles->count; profile++)
        if (band_of(profiles, profile) >= band)
            longest = fmaxf(longest, profiles->params[profile].sight);
    return longest;
}

float drove_choose_reach(const Storage *storage, const ProfileTable *profiles) {
    float for_everyone = longest_range(profiles);
    /* Sights that differ little are not worth counting. */
    if (for_everyone < 2 * fmaxf(profiles->min_sight, profiles->max_space) || !storage->count)
        return for_everyone;
    if (!storage->front.profile) return fmaxf(profiles->params[0].sight, profiles->max_space);

    Census census = {storage, profiles, {0}};
    for_each_chunk(storage, storage->count, count_chunk, &census);
    uint32_t chosen = 0;
    for (uint32_t band = 1; band < BANDS; band++)
        if (census.agents[band] && pays_to_leave_out(&census, band)) chosen = band;
    return fmaxf(longest_sight_from(profiles, chosen), profiles->max_space);
}
