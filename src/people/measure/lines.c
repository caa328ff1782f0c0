/* Counts those who cross a line. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "people/measure/measures.h"

#define HEADROOM 1.0f /* m above or below a line's floor, within which one is on it */

/* The floor is followed each way from the middle, since the line may run up a slope. */
static void find_heights(const drove_ground *ground, CountingLine *line) {
    enum { MOST_STRIDES = 1000 };
    const Vec half = times(minus(line->wall.to, line->wall.from), 0.5f);
    const uint32_t strides = 1 + (uint32_t)least(2 * norm(half), MOST_STRIDES);
    line->low = line->high = NAN;
    for (int way = -1; way <= 1; way += 2) {
        Vec at = plus(line->ends.corners[0], half);
        for (uint32_t n = 0; n < strides; n++) {
            const float height = drove_height_under(ground, (Outline){&at, 1});
            line->low = fminf(line->low, height);
            line->high = fmaxf(line->high, height);
            at = at_home(ground, along(at, half, (float)way / (float)strides));
        }
    }
}

bool drove_reserve_crossings(drove_sim *sim, uint32_t more) {
    Measures *measures = sim->measures;
    const uint32_t had = measures->crossings_capacity;
    if (!drove_heap_reserve(
            &sim->heap, (void **)&measures->crossings, &measures->crossings_capacity,
            max_u32(sim->people.records_used, sim->people.count + more), sizeof(Crossings)))
        return false;
    for (uint32_t n = had; n < measures->crossings_capacity; n++)
        measures->crossings[n] = (Crossings){0};
    return true;
}

bool drove_keep_line(drove_sim *sim, Outline ends) {
    Measures *measures = sim->measures;
    if (!drove_reserve_crossings(sim, 0) ||
        !drove_heap_reserve(&sim->heap, (void **)&measures->lines, &measures->line_capacity,
                            measures->line_count + 1, sizeof(CountingLine))) {
        drove_heap_free(&sim->heap, ends.corners);
        return false;
    }
    CountingLine *line = &measures->lines[measures->line_count++];
    const float shift = to_first_layer(sim->ground, middle_of(bounds_of(ends)));
    *line = (CountingLine){
        ends, wall_between(shifted(ends.corners[0], shift), shifted(ends.corners[1], shift), 0, 0),
        .first = NAN, .last = NAN};
    line->bounds = including((Bounds){line->wall.from, line->wall.from}, line->wall.to);
    if (has_floors(sim->ground)) find_heights(sim->ground, line);
    return true;
}

drove_status drove_sim_add_line(drove_sim *sim, drove_vectors ends, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    const drove_shape shape = {DROVE_FENCE, 2, ends, "the line"};
    Outline outline = {0};
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_take_line(sim->ground, &sim->heap, &shape, &outline, error);
    if (status == DROVE_OK) status = drove_start_measures(sim, error);
    if (status != DROVE_OK)
        drove_heap_free(&sim->heap, outline.corners);
    else if (!drove_keep_line(sim, outline))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the line");
    drove_float_mode_leave(mode);
    return status;
}

/* A second crossing within a few paces takes the first back, if it is really made. */
static void note_crossing(const Walker *walker, uint32_t number, bool is_made) {
    const float few_paces = 1; /* m */
    const drove_sim *sim = walker->sim;
    CountingLine *line = &sim->measures->lines[number];
    Crossings *past = &sim->measures->crossings[record_of(sim, walker->person)];
    const float walked = walked_in(walker->arrays)[walker->place];
    for (int n = 0; n < 2; n++) {
        if (past->line[n] != number + 1 || walked - past->walked[n] > few_paces) continue;
        if (!is_made) return;
        past->line[n] = 0;
        fetch_and_add(&line->taken_back, 1);
        return;
    }
    *past = (Crossings){{number + 1, past->line[0]}, {walked, past->walked[0]}};
    fetch_and_add(&line->crossed, 1);
}

static bool is_on_floor_of(const drove_ground *ground, const CountingLine *line, Vec at) {
    if (!has_floors(ground)) return true;
    const float height = drove_height_under(ground, (Outline){&at, 1});
    return height > line->low - HEADROOM && height < line->high + HEADROOM;
}

static bool passes(const drove_ground *ground, const CountingLine *line, Vec from, Vec to) {
    const float shift = to_first_layer(ground, from);
    return crosses(&line->wall, shifted(from, shift), shifted(to, shift)) &&
           is_on_floor_of(ground, line, from);
}

static void watch_line(const drove_sim *sim, const drove_arrays *a, Range places, uint32_t number,
                       Bounds near) {
    for (uint32_t i = places.begin; i < places.end; i++) {
        const Vec to = {a->x[i], a->y[i]};
        if (to.y < near.low.y || to.y > near.high.y ||
            !passes(sim->ground, &sim->measures->lines[number],
                    (Vec){a->previous_x[i], a->previous_y[i]}, to))
            continue;
        const Walker walker = walker_at(sim, a, i, 0);
        note_crossing(&walker, number, true);
    }
}

void drove_watch_lines(const drove_sim *sim, const drove_arrays *arrays, const Clusters *clusters) {
    /* m: a walk, a push and a contact */
    const float longest_move =
        2 * DROVE_MAX_WALKING_SPEED * sim->crowd->substep + sim->crowd->widest;
    for (uint32_t n = 0; n < sim->measures->line_count; n++) {
        const Bounds reach = widened(sim->measures->lines[n].bounds, longest_move);
        if (!overlap(clusters->box, reach)) continue;
        for (uint32_t c = 0; c < clusters->count; c++)
            if (overlap(clusters->each[c].box, reach))
                watch_line(sim, arrays, clusters->each[c].places, n, reach);
    }
}

void drove_watch_last_stride(const Walker *walker, Vec to) {
    const float overshoot = 0.03f; /* m */
    const drove_sim *sim = walker->sim;
    const Vec from = where_is(walker);
    const Vec move = offset_in_plan(sim->ground, from, to);
    for (uint32_t n = 0; n < sim->measures->line_count; n++)
        if (passes(sim->ground, &sim->measures->lines[n], from,
                   along(plus(from, move), unit(move), overshoot)))
            note_crossing(walker, n, false);
}

void drove_count_at_lines(const drove_sim *sim, double seconds) {
    for (uint32_t n = 0; n < sim->measures->line_count; n++) {
        CountingLine *line = &sim->measures->lines[n];
        if (line->crossed) {
            line->first = fmin(line->first, seconds);
            line->last = seconds;
        }
        line->count += line->crossed;
        line->count -= line->taken_back < line->count ? line->taken_back : line->count;
        if (!line->count) line->first = line->last = NAN;
        line->crossed = line->taken_back = 0;
    }
}

int drove_sim_measure_line(const drove_sim *sim, uint32_t line, drove_line_figures *figures,
                           size_t size) {
    if (!sim->measures || line >= sim->measures->line_count) return 0;
    const CountingLine *it = &sim->measures->lines[line];
    const drove_line_figures own = {
        size, it->count, it->first, it->last,
        it->last > it->first ? (double)(it->count - 1) / (it->last - it->first) : 0};
    drove_export_sized(figures, size, &own, sizeof own);
    return 1;
}
