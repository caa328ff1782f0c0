/* The map of density. Square (i, j) reaches 1 m each way from (i + 0.5, j + 0.5), so everyone is in
 * four. It is cut into 8 by 8 parts, and only those count that can be seen from its middle. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/measure/measures.h"

enum { PARTS = 8, PARTS_A_METRE = PARTS / 2, BIAS = 1 << 28 };

typedef struct Square {
    uint32_t column, row; /* biased */
} Square;

static Vec low_corner_of(Square square) {
    return (Vec){(float)((int32_t)square.column - BIAS) - 0.5f,
                 (float)((int32_t)square.row - BIAS) - 0.5f};
}

static uint64_t key_of(Square square) {
    return (uint64_t)(square.row / TILE_SIDE) << 32 | square.column / TILE_SIDE;
}

static uint32_t place_in_tile(Square square) {
    return square.row % TILE_SIDE * TILE_SIDE + square.column % TILE_SIDE;
}

/* The part that a point is in, counted as squares are. */
static Square part_at(Vec at) {
    return (Square){(uint32_t)round_down((at.x + 0.5f) * PARTS_A_METRE) + PARTS_A_METRE * BIAS,
                    (uint32_t)round_down((at.y + 0.5f) * PARTS_A_METRE) + PARTS_A_METRE * BIAS};
}

/* One of the four that hold a part, and its bit there. */
static inline Square square_round(Square part, uint32_t which, uint64_t *bit) {
    const Square square = {part.column / PARTS_A_METRE - which % 2,
                           part.row / PARTS_A_METRE - which / 2};
    *bit = (uint64_t)1 << ((part.row - square.row * PARTS_A_METRE) * PARTS + part.column -
                           square.column * PARTS_A_METRE);
    return square;
}

static Vec middle_of_part(Square square, uint32_t part) {
    const uint32_t row = part / PARTS;
    return along(low_corner_of(square), (Vec){(float)(part % PARTS) + 0.5f, (float)row + 0.5f},
                 1.0f / PARTS_A_METRE);
}

/* By the ground's own walls, with its gates shut. */
static uint64_t parts_seen(const drove_ground *ground, Square square) {
    const Barriers all_shut = {ground, NULL};
    const Vec middle = plus(low_corner_of(square), (Vec){1, 1});
    if (drove_nearest_wall(all_shut, middle).distance >= sqrtf(2))
        return drove_is_walkable(ground, middle) ? UINT64_MAX : 0;
    Vec eye = {INFINITY, INFINITY};
    for (uint32_t part = 0; part < PARTS * PARTS; part++) {
        const Vec at = middle_of_part(square, part);
        if (distance(at, middle) < distance(eye, middle) && drove_is_walkable(ground, at)) eye = at;
    }
    uint64_t seen = 0;
    for (uint32_t part = 0; eye.x < INFINITY && part < PARTS * PARTS; part++)
        seen |= (uint64_t)drove_line_of_sight(all_shut, eye, middle_of_part(square, part)) << part;
    return seen;
}

/* Where the tile is in the list, or would be. */
static uint32_t find_tile(const Measures *measures, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = measures->tile_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (measures->tiles[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static DensityTile *known_tile(const Measures *measures, uint64_t key) {
    const uint32_t place = find_tile(measures, key);
    return place < measures->tile_count && measures->tiles[place].key == key
               ? measures->tiles[place].tile
               : NULL;
}

DensityTile *drove_tile_with_key(drove_sim *sim, uint64_t key) {
    Measures *measures = sim->measures;
    DensityTile *tile = known_tile(measures, key);
    if (tile) return tile;
    if (!drove_heap_reserve(&sim->heap, (void **)&measures->tiles, &measures->tile_capacity,
                            measures->tile_count + 1, sizeof(ListedTile)) ||
        !(tile = drove_heap_allocate(&sim->heap, sizeof *tile)))
        return NULL;
    memset(tile, 0, sizeof *tile);
    ListedTile *listed = measures->tiles + find_tile(measures, key);
    memmove(listed + 1, listed,
            (size_t)(measures->tiles + measures->tile_count++ - listed) * sizeof *listed);
    *listed = (ListedTile){key, tile};
    return tile;
}

/* ---- Sampling ---- */

typedef struct Sampling {
    drove_sim *sim;
    uint32_t slot;        /* of the ring */
    ListedTile recent[4]; /* by the parity of their column and row */
} Sampling;

static void tally(Sampling *sampling, Vec at) {
    const Square own = part_at(at);
    for (uint32_t which = 0; which < 4; which++) {
        uint64_t part;
        const Square square = square_round(own, which, &part);
        const uint64_t key = key_of(square);
        ListedTile *recent = &sampling->recent[(key & 1) | (key >> 31 & 2)];
        if (!recent->tile || recent->key != key)
            *recent = (ListedTile){key, drove_tile_with_key(sampling->sim, key)};
        if (!recent->tile) {
            sampling->sim->measures->lacked_memory = true;
            continue;
        }
        uint64_t *seen = &recent->tile->seen[place_in_tile(square)];
        uint8_t *count = &recent->tile->counts[sampling->slot][place_in_tile(square)];
        if (!*seen) *seen = parts_seen(sampling->sim->router.site.base, square);
        *count += ((*seen & part) != 0) & (*count < UINT8_MAX);
    }
}

static void tally_people(drove_sim *sim, uint32_t slot) {
    const float reach = 1.5f; /* m from a square's middle */
    const drove_arrays arrays = drove_arrays_of_population(&sim->people);
    Sampling sampling = {sim, .slot = slot};
    for (uint32_t i = 0; i < arrays.count; i++) {
        const Vec at = {arrays.x[i], arrays.y[i]};
        Copies copies;
        if (arrays.radius[i] == 0) continue;
        tally(&sampling, at);
        if (!has_floors(sim->ground) || least_gap_near(sim->ground, at) >= reach) continue;
        for (uint32_t n = copies_of(sim->ground, at, reach, &copies); n--;)
            tally(&sampling, shifted(at, copies.shift[n]));
    }
}

static void take_sample(drove_sim *sim, uint32_t slot) {
    const Measures *measures = sim->measures;
    for (uint32_t t = 0; t < measures->tile_count; t++) {
        DensityTile *tile = measures->tiles[t].tile;
        for (uint32_t n = 0; n < TILE_SQUARES; n++) tile->sums[n] -= tile->counts[slot][n];
        memset(tile->counts[slot], 0, TILE_SQUARES);
    }
    if (sim->people.count) tally_people(sim, slot);
    for (uint32_t t = 0; t < measures->tile_count; t++) {
        DensityTile *tile = measures->tiles[t].tile;
        for (uint32_t n = 0; n < TILE_SQUARES; n++) {
            tile->sums[n] += tile->counts[slot][n];
            tile->peaks[n] = tile->sums[n] > tile->peaks[n] ? tile->sums[n] : tile->peaks[n];
        }
    }
}

static uint64_t samples_by(const drove_sim *sim, uint64_t steps) {
    return (uint64_t)(((double)steps + 0.5) * sim->step_seconds * SAMPLES_A_SECOND);
}

void drove_sample_density(drove_sim *sim) {
    for (uint64_t n = samples_by(sim, sim->steps); n < samples_by(sim, sim->steps + 1); n++)
        take_sample(sim, (uint32_t)(n % DENSITY_SAMPLES));
}

/* ---- The host's calls ---- */

drove_status drove_sim_map_density(drove_sim *sim, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_start_measures(sim, error);
    if (status == DROVE_OK && isnan(sim->measures->density_since))
        sim->measures->density_since = simulated_seconds(sim);
    return status;
}

double drove_sim_density_since(const drove_sim *sim) {
    return sim->measures ? sim->measures->density_since : NAN;
}

/* Between the squares that hold the point, each by its size and how near its middle is. */
static float density_at(const drove_sim *sim, Vec at) {
    const Square own = part_at(at);
    float sum = 0;
    float weights = 0;
    for (uint32_t which = 0; which < 4; which++) {
        uint64_t part;
        const Square square = square_round(own, which, &part);
        DensityTile *tile = known_tile(sim->measures, key_of(square));
        const uint32_t peak = tile ? tile->peaks[place_in_tile(square)] : 0;
        uint64_t *known = tile ? &tile->seen[place_in_tile(square)] : &(uint64_t){UINT64_MAX};
        if (!*known) *known = parts_seen(sim->router.site.base, square);
        if (!(*known & part)) continue;
        uint32_t parts = 0;
        for (uint64_t left = *known; left; left &= left - 1) parts++;
        const Vec off = minus(at, plus(low_corner_of(square), (Vec){1, 1}));
        const float weight =
            greatest((1 - fabsf(off.x)) * (1 - fabsf(off.y)), 1e-3f) * (float)parts;
        const float metres = greatest((float)parts / (PARTS_A_METRE * PARTS_A_METRE), 0.5f);
        sum += weight * (float)peak / DENSITY_SAMPLES / metres;
        weights += weight;
    }
    return weights > 0 ? sum / weights : 0;
}

drove_status drove_sim_read_density(drove_sim *sim, drove_vectors points, size_t count,
                                    drove_values densities, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (count && !(points.x && densities.data))
        return drove_fail_null(error, points.x ? "densities" : "points");
    if (isnan(drove_sim_density_since(sim)))
        return drove_fail(error, DROVE_BAD_INPUT, "no map of density has been begun");
    if (sim->measures->lacked_memory)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "there was no memory for the map of density");
    ViewCheck check = {count, error, DROVE_OK};
    drove_check_vectors3(&check, "points", &points);
    drove_check_values(&check, "densities", &densities, sizeof(float));
    FloatMode mode = drove_float_mode_enter();
    for (size_t n = 0; check.status == DROVE_OK && n < count; n++) {
        const Point point = read_vector(&points, n);
        const float density =
            in_range(sim->ground->origin, point)
                ? density_at(sim, on_floor(sim->ground, point, z_at(&points, n, MAIN_FLOOR)))
                : 0;
        give_word(&densities, n, &density);
    }
    drove_float_mode_leave(mode);
    return check.status;
}
