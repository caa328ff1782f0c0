#include "save/timetable.h"

#include "api/timetable.h"
#include "save/journeys.h"
#include "save/places.h"

/* A load allocates them. */
static double *serialize_doubles(Archive *archive, Heap *heap, double *values, uint32_t count) {
    if (is_loading(archive)) values = drove_heap_allocate(heap, count * (uint64_t)sizeof *values);
    drove_expect_memory(archive, values != NULL);
    if (values && is_loading(archive)) memset(values, 0, count * sizeof *values);
    for (uint32_t n = 0; values && n < count; n++) drove_serialize_double(archive, &values[n]);
    return values;
}

static void serialize_gate_times(Archive *archive, drove_sim *sim, uint32_t gate) {
    GateTimes times = sim->timetable.gates ? sim->timetable.gates[gate] : (GateTimes){0};
    uint32_t count = times.count - times.passed;
    drove_serialize_count(archive, &count, DROVE_MAX_PATH, 2);
    if (!count) return;
    drove_serialize_count(archive, &times.opens_next, 1, 0);
    double *seconds = serialize_doubles(archive, &sim->heap,
                                        times.seconds ? times.seconds + times.passed : NULL, count);
    if (!is_loading(archive)) return;
    if (is_valid(archive))
        archive->status =
            drove_keep_gate_times(sim, gate, !times.opens_next, seconds, count, archive->error);
    if (is_valid(archive))
        archive->status =
            drove_follow_gate_times(sim, gate, drove_sim_gate_is_open(sim, gate), archive->error);
    drove_heap_free(&sim->heap, seconds);
}

static void serialize_population(Archive *archive, drove_entry *entry) {
    void *words[] = {&entry->or_nearest, &entry->mass,    &entry->turn_degrees, &entry->priority,
                     &entry->group,      &entry->journey, &entry->wave};
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    drove_serialize_double(archive, &entry->every_seconds);
    drove_serialize_double(archive, &entry->per_second);
    drove_serialize_distribution(archive, &entry->speed);
    drove_serialize_distribution(archive, &entry->stair_speed_up);
    drove_serialize_distribution(archive, &entry->stair_speed_down);
}

static void serialize_entry(Archive *archive, drove_sim *sim, uint32_t index) {
    drove_entry entry;
    drove_entry_init(&entry, sizeof entry);
    drove_sim_entry(sim, index, &entry, sizeof entry);
    double *reals[] = {&entry.first_seconds, &entry.last_seconds, &entry.speed.min,
                       &entry.speed.max};
    void *words[] = {&entry.count, &entry.entered, &entry.goal, &entry.leaves, &entry.radius};
    for (size_t n = 0; n < sizeof reals / sizeof reals[0]; n++)
        drove_serialize_double(archive, reals[n]);
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    if (archive->format >= ROUTES_FORMAT) serialize_population(archive, &entry);
    if (!archive->is_for_hash) drove_serialize_long(archive, &entry.label);
    uint32_t corners = (uint32_t)entry.corner_count;
    drove_serialize_count(archive, &corners, DROVE_MAX_PATH, 4);
    double *values = serialize_doubles(archive, &sim->heap, entry.corners.x, 2 * corners + 1);
    if (!is_loading(archive) || !values) return;
    entry.corner_count = corners;
    entry.corners = drove_doubles(values, values + 1, 2 * sizeof *values);
    entry.corners.z = drove_strided(values + (size_t)2 * corners, 0);
    if (is_valid(archive)) archive->status = drove_keep_entry(sim, index, &entry, archive->error);
    drove_heap_free(&sim->heap, values);
}

void drove_serialize_timetable(Archive *archive, drove_sim *sim) {
    enum { WORDS_PER_ENTRY = 16 };
    for (uint32_t gate = 0; gate < sim->ground->gate_count && is_valid(archive); gate++)
        serialize_gate_times(archive, sim, gate);
    uint32_t count = sim->timetable.entry_count;
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_PER_ENTRY);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) serialize_entry(archive, sim, n);
}
