#include "people/measure/measures.h"

#include "base/errors.h"

drove_status drove_start_measures(drove_sim *sim, drove_error *error) {
    if (sim->measures) return DROVE_OK;
    sim->measures = drove_heap_allocate(&sim->heap, sizeof(Measures));
    if (!sim->measures) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for measures");
    *sim->measures = (Measures){.density_since = NAN};
    return DROVE_OK;
}

void drove_free_measures(drove_sim *sim) {
    Measures *measures = sim->measures;
    Heap *heap = &sim->heap;
    if (!measures) return;
    for (uint32_t n = 0; n < measures->line_count; n++)
        drove_heap_free(heap, measures->lines[n].ends.corners);
    for (uint32_t n = 0; n < measures->area_count; n++) {
        drove_heap_free(heap, measures->areas[n].outline.corners);
        drove_areas_free(&measures->areas[n].inside, heap);
    }
    for (uint32_t n = 0; n < measures->tile_count; n++)
        drove_heap_free(heap, measures->tiles[n].tile);
    void *blocks[] = {measures->lines, measures->crossings, measures->areas,
                      measures->times, measures->tiles,     measures};
    for (size_t n = 0; n < sizeof blocks / sizeof blocks[0]; n++) drove_heap_free(heap, blocks[n]);
    sim->measures = NULL;
}

bool drove_reserve_measures(drove_sim *sim, uint32_t more) {
    if (!sim->measures) return true;
    return (!has_lines(sim) || drove_reserve_crossings(sim, more)) &&
           drove_reserve_times(sim, more);
}

void drove_measure_step(drove_sim *sim) {
    drove_count_in_areas(sim);
    if (!isnan(sim->measures->density_since)) drove_sample_density(sim);
    sim->measures->is_stepping = false;
}

typedef struct Extremes {
    float low, high;
} Extremes;

/* In lanes, which compilers make into vectors. */
static Extremes extremes_of(const float *values, Range places) {
    enum { LANES = 4 };
    float low[LANES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[LANES] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    size_t next = places.begin;
    for (; next + LANES <= places.end; next += LANES) {
        for (size_t n = 0; n < LANES; n++) low[n] = least(low[n], values[next + n]);
        for (size_t n = 0; n < LANES; n++) high[n] = greatest(high[n], values[next + n]);
    }
    Extremes all = {INFINITY, -INFINITY};
    for (size_t n = 0; n < LANES; n++)
        all = (Extremes){least(all.low, low[n]), greatest(all.high, high[n])};
    for (; next < places.end; next++)
        all = (Extremes){least(all.low, values[next]), greatest(all.high, values[next])};
    return all;
}

/* As seen from above in the first layer. */
static Bounds box_round(const drove_ground *ground, const drove_arrays *arrays, Range places) {
    const Extremes x = extremes_of(arrays->x, places);
    const Extremes y = extremes_of(arrays->y, places);
    const Bounds box = {{x.low, y.low}, {x.high, y.high}};
    if (shift_at(ground, box.low) != shift_at(ground, box.high))
        return (Bounds){{-INFINITY, y.low}, {INFINITY, y.high}};
    return (Bounds){in_first_layer(ground, box.low), in_first_layer(ground, box.high)};
}

void drove_watch_moves(const drove_sim *sim, const drove_arrays *arrays, Range places,
                       bool ends_step) {
    enum { AT_ONCE = 64 };
    const bool counts_areas = ends_step && sim->measures->area_count;
    if (!counts_areas && !has_lines(sim)) return;
    while (places.begin < places.end) {
        Clusters clusters;
        clusters.box = NO_BOUNDS;
        for (clusters.count = 0; clusters.count < MAX_CLUSTERS && places.begin < places.end;
             clusters.count++) {
            const Range piece = {places.begin, min_u32(places.begin + AT_ONCE, places.end)};
            const Bounds box = box_round(sim->ground, arrays, piece);
            clusters.each[clusters.count].places = piece;
            clusters.each[clusters.count].box = box;
            clusters.box = merged(clusters.box, box);
            places.begin = piece.end;
        }
        drove_watch_lines(sim, arrays, &clusters);
        if (counts_areas) drove_watch_areas(sim, arrays, &clusters);
    }
}
