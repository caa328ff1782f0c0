#include "save/measures.h"

#include "people/measure/measures.h"
#include "save/places.h"

/* Takes a loaded outline into a new line or area. */
static bool keep(Archive *archive, drove_sim *sim, Outline outline, bool is_line) {
    drove_expect(archive,
                 is_line ? outline.count == 2
                         : outline.count > 2 && drove_twice_the_area(outline) > 0,
                 "measure");
    if (is_valid(archive))
        drove_expect_memory(archive, (is_line ? drove_keep_line : drove_keep_area)(sim, outline));
    else
        drove_heap_free(&sim->heap, outline.corners);
    return is_valid(archive);
}

static void serialize_line(Archive *archive, drove_sim *sim, uint32_t number) {
    Outline ends = is_loading(archive) ? (Outline){0} : sim->measures->lines[number].ends;
    drove_serialize_place(archive, &sim->heap, &ends);
    if (is_loading(archive) && !keep(archive, sim, ends, true)) return;
    CountingLine *line = &sim->measures->lines[number];
    drove_serialize_long(archive, &line->count);
    drove_serialize_double(archive, &line->first);
    drove_serialize_double(archive, &line->last);
}

static void serialize_area(Archive *archive, drove_sim *sim, uint32_t number) {
    Outline outline = is_loading(archive) ? (Outline){0} : sim->measures->areas[number].outline;
    drove_serialize_place(archive, &sim->heap, &outline);
    if (is_loading(archive) && !keep(archive, sim, outline, false)) return;
    CountingArea *area = &sim->measures->areas[number];
    drove_serialize_long(archive, &area->steps);
    drove_serialize_long(archive, &area->total);
    drove_serialize_word(archive, &area->now);
    drove_serialize_word(archive, &area->most);
}

static void serialize_crossings(Archive *archive, drove_sim *sim) {
    drove_close_up_members(&sim->people);
    for (uint32_t n = 0; has_lines(sim) && n < sim->people.count && is_valid(archive); n++) {
        Crossings *past = &sim->measures->crossings[sim->people.members[n].record];
        for (int which = 0; which < 2; which++) {
            drove_serialize_word(archive, &past->line[which]);
            if (past->line[which]) drove_serialize_word(archive, &past->walked[which]);
        }
    }
}

static void serialize_times(Archive *archive, drove_sim *sim) {
    enum { WORDS_EACH = 9 };
    uint32_t most = sim->measures->most_times;
    uint32_t count = sim->measures->times_count;
    drove_serialize_word(archive, &most);
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_EACH);
    drove_expect(archive, count == min_u32(most, sim->people.next_id), "times");
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_sim_keep_times(sim, most, archive->error);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) {
        drove_times *times = &sim->measures->times[n];
        drove_serialize_double(archive, &times->entered);
        drove_serialize_double(archive, &times->started);
        drove_serialize_double(archive, &times->arrived);
        drove_serialize_word(archive, &times->group);
        drove_serialize_word(archive, &times->goal);
        drove_serialize_word(archive, &times->place);
    }
}

static void serialize_square(Archive *archive, DensityTile *tile, uint32_t square) {
    uint32_t peak = tile->peaks[square];
    drove_serialize_count(archive, &peak, UINT16_MAX, 0);
    tile->peaks[square] = (uint16_t)peak;
    tile->sums[square] = 0;
    for (uint32_t first = 0; peak && first < DENSITY_SAMPLES; first += 4) {
        uint32_t word = 0;
        for (uint32_t n = 0; n < 4; n++) word |= (uint32_t)tile->counts[first + n][square] << 8 * n;
        drove_serialize_word(archive, &word);
        for (uint32_t n = 0; n < 4; n++) {
            tile->counts[first + n][square] = (uint8_t)(word >> 8 * n);
            tile->sums[square] += tile->counts[first + n][square];
        }
    }
}

/* Its squares would be wrong on a ground that is laid out otherwise, so it then begins again. */
static void serialize_density(Archive *archive, drove_sim *sim) {
    Measures *measures = sim->measures;
    const bool has_moved = archive->is_laid_anew || !is_zero(archive->shift);
    uint32_t count = measures->tile_count;
    drove_serialize_double(archive, &measures->density_since);
    drove_serialize_count(archive, &measures->lacked_memory, 1, 0);
    drove_serialize_count(archive, &count, UINT32_MAX, TILE_SQUARES);
    if (has_moved && !isnan(measures->density_since))
        measures->density_since = simulated_seconds(sim);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) {
        uint64_t key = is_loading(archive) ? 0 : measures->tiles[n].key;
        drove_serialize_long(archive, &key);
        DensityTile *tile = drove_tile_with_key(sim, key);
        drove_expect_memory(archive, tile != NULL);
        for (uint32_t square = 0; tile && square < TILE_SQUARES; square++)
            serialize_square(archive, tile, square);
        if (tile && has_moved) memset(tile, 0, sizeof *tile);
    }
}

void drove_serialize_measures(Archive *archive, drove_sim *sim) {
    enum { WORDS_EACH = 10 };
    if (archive->is_for_hash) return;
    uint32_t has_any = sim->measures != NULL;
    drove_serialize_count(archive, &has_any, 1, 0);
    if (has_any && is_valid(archive)) archive->status = drove_start_measures(sim, archive->error);
    if (!has_any || !is_valid(archive)) return;
    uint32_t count = sim->measures->line_count;
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_EACH);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) serialize_line(archive, sim, n);
    count = sim->measures->area_count;
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_EACH);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) serialize_area(archive, sim, n);
    serialize_crossings(archive, sim);
    serialize_times(archive, sim);
    serialize_density(archive, sim);
}
