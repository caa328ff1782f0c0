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

Bounds drove_box_round_people(const drove_sim *sim, const drove_arrays *arrays, Range places) {
    enum { LANES = 8 };
    Bounds box = NO_BOUNDS;
    uint32_t next = places.begin;
    if (places.end - next >= LANES) {
        float sides[4][LANES];
        for (int side = 0; side < 4; side++)
            memcpy(sides[side], (side % 2 ? arrays->y : arrays->x) + next, sizeof sides[0]);
        for (; next + LANES <= places.end; next += LANES) {
            const float *x = arrays->x + next;
            const float *y = arrays->y + next;
            for (int n = 0; n < LANES; n++) {
                sides[0][n] = least(sides[0][n], x[n]);
                sides[1][n] = least(sides[1][n], y[n]);
                sides[2][n] = greatest(sides[2][n], x[n]);
                sides[3][n] = greatest(sides[3][n], y[n]);
            }
        }
        for (int n = 0; n < LANES; n++)
            box = merged(box, (Bounds){{sides[0][n], sides[1][n]}, {sides[2][n], sides[3][n]}});
    }
    for (; next < places.end; next++) box = including(box, (Vec){arrays->x[next], arrays->y[next]});
    if (shift_at(sim->ground, box.low) != shift_at(sim->ground, box.high))
        return (Bounds){{-INFINITY, box.low.y}, {INFINITY, box.high.y}};
    return (Bounds){in_first_layer(sim->ground, box.low), in_first_layer(sim->ground, box.high)};
}
