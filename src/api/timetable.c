#include "api/timetable.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "people/batch.h"
#include "people/journeys.h"

/* ---- Gates ---- */

/* Returns whether any has come. */
static bool pass_times(const drove_sim *sim, GateTimes *times) {
    uint32_t before = times->passed;
    for (; times->passed < times->count && has_come(sim, times->seconds[times->passed]);
         times->passed++)
        times->opens_next ^= 1;
    return times->passed > before;
}

static double next_opening(const GateTimes *times) {
    uint32_t next = times->passed + !times->opens_next;
    return next < times->count ? times->seconds[next] : INFINITY;
}

drove_status drove_follow_gate_times(drove_sim *sim, uint32_t gate, bool is_open,
                                     drove_error *error) {
    GateSetting setting = setting_of_gate(&sim->router, gate);
    setting.is_open = is_open;
    setting.opens_at = sim->timetable.gates ? next_opening(&sim->timetable.gates[gate]) : INFINITY;
    return drove_change_gate(&sim->router, gate, setting, error);
}

drove_status drove_work_ground(drove_sim *sim, drove_error *error) {
    GateTimes *gates = sim->timetable.gates;
    for (uint32_t gate = 0; gates && gate < sim->ground->gate_count; gate++) {
        const GateTimes before = gates[gate];
        if (!pass_times(sim, &gates[gate])) continue;
        drove_status status = drove_follow_gate_times(sim, gate, !gates[gate].opens_next, error);
        if (status == DROVE_OK) continue;
        gates[gate] = before;
        return status;
    }
    return drove_work_obstacles(&sim->router, error);
}

static drove_status check_times(const double *seconds, size_t count, drove_error *error) {
    if (count && !seconds) return drove_fail_null(error, "seconds");
    if (count > DROVE_MAX_PATH)
        return drove_fail(error, DROVE_BAD_INPUT, "a gate has at most %u times", DROVE_MAX_PATH);
    for (size_t n = 0; n < count; n++)
        if (!(seconds[n] >= (n ? seconds[n - 1] : 0) && seconds[n] <= LATEST))
            return drove_refuse_item(error, "time", n, " is %g s; it must be from %g to %g",
                                     seconds[n], n ? seconds[n - 1] : 0, LATEST);
    return DROVE_OK;
}

drove_status drove_keep_gate_times(drove_sim *sim, uint32_t gate, bool open, const double *seconds,
                                   size_t count, drove_error *error) {
    drove_status status = check_times(seconds, count, error);
    if (status != DROVE_OK) return status;
    Timetable *table = &sim->timetable;
    if (!table->gates) {
        size_t bytes = sim->ground->gate_count * sizeof *table->gates;
        table->gates = drove_heap_allocate(&sim->heap, bytes);
        if (table->gates) memset(table->gates, 0, bytes);
    }
    double *copy = table->gates ? drove_heap_allocate(&sim->heap, count * sizeof *copy) : NULL;
    if (!copy) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the gate's times");
    if (count) memcpy(copy, seconds, count * sizeof *copy);
    GateTimes *times = &table->gates[gate];
    drove_heap_free(&sim->heap, times->seconds);
    *times = (GateTimes){copy, (uint32_t)count, 0, !open};
    return DROVE_OK;
}

drove_status drove_sim_time_gate(drove_sim *sim, uint32_t gate, int open, const double *seconds,
                                 size_t count, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (gate >= sim->ground->gate_count) return drove_sim_set_gate(sim, gate, open, error);
    drove_status status = drove_keep_gate_times(sim, gate, open, seconds, count, error);
    if (status != DROVE_OK) return status;
    GateTimes *times = &sim->timetable.gates[gate];
    FloatMode mode = drove_float_mode_enter();
    pass_times(sim, times);
    status = drove_follow_gate_times(sim, gate, !times->opens_next, error);
    drove_float_mode_leave(mode);
    return status;
}

int drove_sim_gate_will_open(const drove_sim *sim, uint32_t gate) {
    if (drove_sim_gate_is_open(sim, gate)) return 1;
    if (gate >= sim->ground->gate_count || !sim->timetable.gates) return 0;
    return next_opening(&sim->timetable.gates[gate]) < INFINITY;
}

/* ---- Entries ---- */

drove_status drove_entry_init(drove_entry *entry, size_t size) {
    drove_entry defaults = {.size = size,
                            .speed = always(DROVE_WALKING_SPEED),
                            .journey = DROVE_NO_JOURNEY,
                            .radius = DROVE_WALKER_RADIUS,
                            .mass = 1};
    return drove_export_sized(entry, size, &defaults, sizeof defaults);
}

static drove_status check_arrivals(const drove_entry *entry, drove_error *error) {
    const bool is_random = entry->per_second > 0;
    const double last = is_random ? entry->first_seconds : entry->last_seconds;
    if (!(entry->first_seconds >= 0 && entry->first_seconds <= last && last <= LATEST))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the entry's times are %g and %g; they must rise, from 0 to %g",
                          entry->first_seconds, entry->last_seconds, LATEST);
    if (!(entry->per_second >= 0 && entry->per_second <= LATEST) || (is_random && entry->wave))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the entry's per_second is %g; it must be from 0 to %g, and 0 for waves",
                          entry->per_second, LATEST);
    if (entry->wave && !(entry->wave <= DROVE_MAX_AGENTS && entry->every_seconds >= 0.001 &&
                         entry->every_seconds <= LATEST))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the entry has waves of %u every %g s; they must be of at most %u, and "
                          "from 0.001 to %g s apart",
                          entry->wave, entry->every_seconds, DROVE_MAX_AGENTS, LATEST);
    return DROVE_OK;
}

static drove_status check_entry(const drove_sim *sim, uint32_t index, const drove_entry *entry,
                                drove_error *error) {
    if (index > sim->timetable.entry_count)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no entry %u; the next is %u", index,
                          sim->timetable.entry_count);
    if (entry->count > DROVE_MAX_AGENTS || entry->entered > entry->count)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the entry's count is %u; it must be from entered, %u, to %u",
                          entry->count, entry->entered, DROVE_MAX_AGENTS);
    if (entry->count && entry->goal != DROVE_NO_GOAL && entry->goal >= drove_sim_count_goals(sim))
        return drove_fail(error, DROVE_BAD_INPUT, "the entry has goal %u, but there are only %u",
                          entry->goal, drove_sim_count_goals(sim));
    if (entry->or_nearest > 1)
        return drove_fail(error, DROVE_BAD_INPUT, "the entry's or_nearest is %u; it must be 0 or 1",
                          entry->or_nearest);
    if (entry->leaves > 1 || !is_walker_radius(entry->radius))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the entry's leaves is %u and its radius %g; they must be 0 or 1, and "
                          "from %g to %g",
                          entry->leaves, entry->radius, DROVE_MIN_WALKER_RADIUS,
                          DROVE_MAX_WALKER_RADIUS);
    drove_status status = check_arrivals(entry, error);
    if (status == DROVE_OK)
        status = drove_set_traits(&(Trip){0}, traits_of_entry(entry), "entry", index, error);
    if (status == DROVE_OK && entry->count)
        status = drove_check_journey(sim, entry->journey, "entry", index, error);
    const drove_distribution *speeds[] = {&entry->speed, &entry->stair_speed_up,
                                          &entry->stair_speed_down};
    for (int n = 0; n < 3 && status == DROVE_OK; n++)
        status =
            drove_check_distribution(speeds[n], n ? "the entry's stair speed" : "the entry's speed",
                                     DROVE_MAX_WALKING_SPEED, error);
    return status;
}

/* Points the entry at a copy of its corners. */
static drove_status copy_corners(Heap *heap, drove_entry *entry, drove_error *error) {
    size_t count = entry->corner_count;
    ViewCheck check = {count, error, DROVE_OK};
    drove_check_vectors3(&check, "corners", &entry->corners);
    if (check.status != DROVE_OK) return check.status;
    if (count > DROVE_MAX_PATH || (count && !entry->corners.x))
        return drove_fail(error, DROVE_BAD_INPUT, "the entry needs its corners, and at most %u",
                          DROVE_MAX_PATH);
    double *copy = drove_heap_allocate(heap, (2 * count + 1) * sizeof *copy);
    if (!copy) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the entry");
    drove_vectors view = drove_doubles(copy, copy + 1, 2 * sizeof *copy);
    for (size_t n = 0; n < count; n++) write_vector(&view, n, read_vector(&entry->corners, n));
    copy[2 * count] = count ? z_at(&entry->corners, 0, MAIN_FLOOR) : MAIN_FLOOR;
    if (!isnan(copy[2 * count])) view.z = drove_strided(copy + 2 * count, 0);
    entry->corners = view;
    return DROVE_OK;
}

drove_status drove_keep_entry(drove_sim *sim, uint32_t index, const drove_entry *entry,
                              drove_error *error) {
    Timetable *table = &sim->timetable;
    drove_entry own = *entry;
    drove_status status = check_entry(sim, index, &own, error);
    if (status == DROVE_OK && own.entered < own.count) status = drove_start_crowd(sim, error);
    if (status != DROVE_OK) return status;
    /* Their roadmap is laid out now, and not in the step in which they come. */
    if (!drove_heap_reserve(&sim->heap, (void **)&table->entries, &table->entry_capacity, index + 1,
                            sizeof(Entry)) ||
        (own.entered < own.count && !drove_roadmap_for(&sim->router, own.radius, 0)))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the entry");
    status = copy_corners(&sim->heap, &own, error);
    if (status != DROVE_OK) return status;
    if (index < table->entry_count)
        drove_heap_free(&sim->heap, table->entries[index].given.corners.x);
    else
        table->entry_count++;
    table->entries[index] = (Entry){.given = own};
    return DROVE_OK;
}

drove_status drove_sim_set_entry(drove_sim *sim, uint32_t index, const drove_entry *entry,
                                 drove_error *error) {
    if (!sim || !entry) return drove_fail_null(error, sim ? "entry" : "sim");
    drove_entry own;
    drove_entry_init(&own, sizeof own);
    drove_status status = drove_import_sized(&own, SIZED(drove_entry), entry, entry->size, error);
    /* So that a wrong area is refused now, and not when the first of them is due. */
    if (status == DROVE_OK && own.entered < own.count)
        status = drove_sim_check_area(sim, own.corners, own.corner_count, own.radius, error);
    FloatMode mode = drove_float_mode_enter();
    if (status == DROVE_OK) status = drove_keep_entry(sim, index, &own, error);
    drove_float_mode_leave(mode);
    return status;
}

int drove_sim_entry(const drove_sim *sim, uint32_t index, drove_entry *entry, size_t size) {
    if (index >= sim->timetable.entry_count) return 0;
    drove_export_sized(entry, size, &sim->timetable.entries[index].given, sizeof *entry);
    return 1;
}

drove_status drove_sim_admit_people(drove_sim *sim, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (!sim->timetable.entry_count && !sim->timetable.gates &&
        sim->router.next_change == INFINITY && !sim->timetable.order_count && !has_plans(sim))
        return DROVE_OK;
    FloatMode mode = drove_float_mode_enter();
    drove_status status =
        drove_work_ground(sim, error); /* in case the last step had no memory for it */
    if (status == DROVE_OK) status = drove_let_in_entrants(sim, error);
    if (status == DROVE_OK) status = drove_give_orders(sim, error);
    if (status == DROVE_OK) status = drove_send_on(sim, error);
    drove_float_mode_leave(mode);
    return status;
}

void drove_free_timetable(drove_sim *sim) {
    Timetable *table = &sim->timetable;
    for (uint32_t n = 0; n < table->entry_count; n++)
        drove_heap_free(&sim->heap, table->entries[n].given.corners.x);
    for (uint32_t gate = 0; table->gates && gate < sim->ground->gate_count; gate++)
        drove_heap_free(&sim->heap, table->gates[gate].seconds);
    drove_heap_free(&sim->heap, table->entries);
    drove_heap_free(&sim->heap, table->orders);
    drove_heap_free(&sim->heap, table->gates);
}
