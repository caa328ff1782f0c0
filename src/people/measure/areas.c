/* Counts those who are in an area. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "people/measure/measures.h"

bool drove_keep_area(drove_sim *sim, Outline outline) {
    Measures *measures = sim->measures;
    const Bounds box = bounds_of(outline);
    const float shift = to_first_layer(sim->ground, middle_of(box));
    CountingArea area = {outline, .bounds = {shifted(box.low, shift), shifted(box.high, shift)}};
    if (drove_areas_fill(&area.inside, &sim->heap, &outline, 1) &&
        drove_heap_reserve(&sim->heap, (void **)&measures->areas, &measures->area_capacity,
                           measures->area_count + 1, sizeof area)) {
        measures->areas[measures->area_count++] = area;
        return true;
    }
    drove_areas_free(&area.inside, &sim->heap);
    drove_heap_free(&sim->heap, outline.corners);
    return false;
}

drove_status drove_sim_add_area(drove_sim *sim, drove_vectors corners, size_t count,
                                drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    const drove_shape shape = {DROVE_FIELD, count, corners, "the area"};
    Outline outline = {0};
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_take_area(sim->ground, &sim->heap, &shape, &outline, error);
    if (status == DROVE_OK) status = drove_start_measures(sim, error);
    if (status != DROVE_OK)
        drove_heap_free(&sim->heap, outline.corners);
    else if (!drove_keep_area(sim, outline))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the area");
    drove_float_mode_leave(mode);
    return status;
}

/* One who is on a link has no body. */
static uint32_t count_inside(const drove_ground *ground, const CountingArea *area,
                             const drove_arrays *arrays, Range places) {
    uint32_t count = 0;
    for (uint32_t i = places.begin; i < places.end; i++) {
        const Vec at = {arrays->x[i], arrays->y[i]};
        count += within(area->bounds, in_first_layer(ground, at)) && arrays->radius[i] > 0 &&
                 is_in_areas(ground, &area->inside, at);
    }
    return count;
}

void drove_watch_areas(const drove_sim *sim, const drove_arrays *arrays, const Clusters *clusters) {
    for (uint32_t n = 0; n < sim->measures->area_count; n++) {
        CountingArea *area = &sim->measures->areas[n];
        if (!overlap(clusters->box, area->bounds)) continue;
        for (uint32_t c = 0; c < clusters->count; c++)
            if (overlap(clusters->each[c].box, area->bounds))
                fetch_and_add(&area->counted,
                              count_inside(sim->ground, area, arrays, clusters->each[c].places));
    }
}

void drove_count_in_areas(const drove_sim *sim) {
    for (uint32_t n = 0; n < sim->measures->area_count; n++) {
        CountingArea *area = &sim->measures->areas[n];
        area->now = area->counted;
        area->most = max_u32(area->most, area->now);
        area->total += area->now;
        area->steps++;
        area->counted = 0;
    }
}

int drove_sim_measure_area(const drove_sim *sim, uint32_t area, drove_area_figures *figures,
                           size_t size) {
    if (!sim->measures || area >= sim->measures->area_count) return 0;
    const CountingArea *it = &sim->measures->areas[area];
    const double metres = fabs(drove_twice_the_area(it->outline)) / 2;
    const drove_area_figures own = {size, it->now / metres, it->most / metres,
                                    it->steps ? (double)it->total / (double)it->steps / metres : 0};
    drove_export_sized(figures, size, &own, sizeof own);
    return 1;
}
