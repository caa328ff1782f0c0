/* When each person entered, set off and arrived. */
#include "base/errors.h"
#include "people/measure/measures.h"

#define NO_TIMES ((drove_times){NAN, NAN, NAN, .goal = DROVE_NO_GOAL})

bool drove_reserve_times(drove_sim *sim, uint32_t more) {
    Measures *measures = sim->measures;
    return drove_heap_reserve(&sim->heap, (void **)&measures->times, &measures->times_capacity,
                              min_u32(sim->people.next_id + more, measures->most_times),
                              sizeof(drove_times));
}

/* NULL if they are not kept. */
static drove_times *times_of(const drove_sim *sim, const Person *person) {
    return person->id < sim->measures->times_count ? &sim->measures->times[person->id] : NULL;
}

void drove_measure_entrance(const drove_sim *sim, const Person *person) {
    Measures *measures = sim->measures;
    if (has_lines(sim)) measures->crossings[record_of(sim, person)] = (Crossings){0};
    if (person->id >= measures->most_times) return;
    drove_times *times = &measures->times[measures->times_count++];
    *times = NO_TIMES;
    times->entered = simulated_seconds(sim);
    times->group = person->trip.group;
}

/* One who was here before their times were kept may have set off then. */
void drove_measure_start(const drove_sim *sim, const Person *person) {
    drove_times *times = times_of(sim, person);
    if (!times) return;
    *times =
        (drove_times){times->entered, times->started, NAN, person->trip.group, DROVE_NO_GOAL, 0};
    if (!isnan(times->entered)) times->started = fmin(times->started, simulated_seconds(sim));
}

static uint32_t nearest_place(const drove_ground *ground, Destination goal, Vec at) {
    uint32_t nearest = 0;
    float least_gap = INFINITY;
    for (uint32_t place = 0; place_count(goal) > 1 && place < place_count(goal); place++) {
        const Outline outline = outline_of(&goal, place);
        const Vec own = beside(ground, outline.corners[0], at);
        float gap = INFINITY;
        bool is_inside = false;
        for (uint32_t n = 0; n < outline.count; n++) {
            const Vec from = outline.corners[n];
            const Vec to = outline.corners[(n + 1) % outline.count];
            gap = least(gap, distance(own, nearest_on_segment(from, to, own)));
            is_inside ^= (from.y > own.y) != (to.y > own.y) &&
                         (side_of(from, to, own) > 0) == (to.y > from.y);
        }
        if (is_inside) return place;
        if (gap < least_gap) nearest = place;
        least_gap = least(least_gap, gap);
    }
    return nearest;
}

/* One who is pushed off their goal and comes back has not arrived again. */
void drove_measure_arrival(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Trip *trip = &walker->person->trip;
    const Destination goal = destination_of(sim, trip);
    const Vec at = where_is(walker);
    drove_times *times = times_of(sim, walker->person);
    if (trip->goes_on) return;
    if (trip->leaves && has_lines(sim) && !is_in_destination(sim->ground, goal, at)) {
        drove_watch_last_stride(walker, drove_nearest_entrance(sim->ground, goal, at).at);
        if (!sim->measures->is_stepping) drove_count_at_lines(sim, simulated_seconds(sim));
    }
    if (!times || !isnan(times->arrived)) return;
    times->arrived = time_of_event(sim);
    times->goal = trip->goal;
    times->place = nearest_place(sim->ground, goal, at);
}

drove_status drove_sim_keep_times(drove_sim *sim, uint32_t most, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_start_measures(sim, error);
    if (status != DROVE_OK || most <= sim->measures->most_times) return status;
    Measures *measures = sim->measures;
    const uint32_t before = measures->most_times;
    measures->most_times = most;
    if (!drove_reserve_times(sim, 0)) {
        measures->most_times = before;
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the people's times");
    }
    for (; measures->times_count < min_u32(sim->people.next_id, most); measures->times_count++) {
        const Member *member = drove_find_member(&sim->people, measures->times_count);
        drove_times *times = &measures->times[measures->times_count];
        *times = NO_TIMES;
        if (member) times->group = people_of(sim)[member->record].trip.group;
    }
    return DROVE_OK;
}

const drove_times *drove_sim_times(const drove_sim *sim, size_t *count) {
    *count = sim->measures ? sim->measures->times_count : 0;
    return sim->measures ? sim->measures->times : NULL;
}
