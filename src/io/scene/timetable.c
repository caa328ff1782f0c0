/* Gives a simulation the times of a scene's gates, and of its people who enter later. */
#include "state/timetable.h"
#include "io/scene/scene.h"

#include <inttypes.h>

void drove_time_gates(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    uint64_t digest = splitmix64(drove_digest_of_node(reader, section(reader, "gates"), "line"));
    if (drove_sim_label(sim, LABEL_OF_GATES) == digest) return;
    for (uint32_t g = 0; g < scene->gate_count && reader_ok(reader); g++) {
        const GateToggles *gate = &scene->gates[g];
        drove_error error;
        drove_status status = drove_router_set_one_way(drove_sim_router(sim), g, gate->one_way.x,
                                                       gate->one_way.y, &error);
        if (status == DROVE_OK)
            status =
                drove_sim_time_gate(sim, g, gate->starts_open, (const void *)gate->toggles.bytes,
                                    gate->toggles.length / sizeof(double), &error);
        drove_gate_figures had = {0};
        drove_sim_measure_gate(sim, g, &had, sizeof had);
        if (status == DROVE_OK &&
            (had.service_seconds != gate->service_seconds || had.max_flow != gate->max_flow))
            status =
                drove_sim_set_gate_capacity(sim, g, gate->service_seconds, gate->max_flow, &error);
        drove_reader_check(reader, drove_item(reader, section(reader, "gates"), g), status, &error);
    }
    if (reader_ok(reader)) drove_sim_set_label(sim, LABEL_OF_GATES, digest, NULL);
}

/* Those that a scene made come first. */
static uint32_t entries_from_a_scene(const drove_sim *sim) {
    uint64_t label = drove_sim_label(sim, LABEL_OF_ENTRIES);
    return label ? (uint32_t)(label - 1) : 0;
}

static uint64_t count_due(const drove_scene *scene, int64_t steps, drove_sim_stats stats,
                          uint32_t *due) {
    uint64_t total = 0;
    uint32_t index = 0;
    for (size_t g = 0; g < scene->people.group_count; g++) {
        const Walk *walk = &scene->walks[g];
        due[g] = walk->enters_later ? due_by(&(Entry){.given = walk->entry}, index++, stats.seed,
                                             steps, stats.step_seconds)
                                    : walk->entry.count;
        total += due[g];
    }
    return total;
}

/* Moves `index` past the next of a scene's entries that has begun. */
static bool next_begun(const drove_sim *sim, uint32_t *index, drove_entry *entry) {
    while (*index < entries_from_a_scene(sim) &&
           drove_sim_entry(sim, (*index)++, entry, sizeof *entry))
        if (entry->entered) return true;
    return false;
}

/* Whether those that have begun are these groups, in order, with none missing whose time has gone.
 */
static bool match_entries(const drove_scene *scene, const drove_sim *sim, uint32_t *entered) {
    drove_sim_stats stats = stats_of(sim);
    drove_entry saved;
    uint32_t index = 0;
    bool has_next = next_begun(sim, &index, &saved);
    count_due(scene, (int64_t)stats.steps - 1, stats, entered);
    for (size_t g = 0; g < scene->people.group_count; g++) {
        if (!scene->walks[g].enters_later) continue;
        if (has_next && saved.label == scene->people.groups[g].digest) {
            entered[g] = saved.entered;
            has_next = next_begun(sim, &index, &saved);
        } else if (entered[g]) {
            return false;
        }
    }
    return !has_next;
}

uint32_t *drove_count_entered(Reader *reader, const drove_scene *scene, const drove_sim *sim) {
    drove_sim_stats stats = stats_of(sim);
    uint32_t *entered = calloc(scene->people.group_count + 1, sizeof *entered);
    drove_reader_check_alloc(reader, entered != NULL);
    if (!entered) return NULL;
    if (!drove_sim_label(sim, LABEL_OF_ENTRIES)) {
        /* In a save of format 3 or earlier, only the count of people tells. */
        int64_t steps = (int64_t)stats.steps;
        while (count_due(scene, steps, stats, entered) > stats.people_added && steps >= 0) steps--;
    } else if (!match_entries(scene, sim, entered) ||
               (drove_scene_is_recorded(sim) &&
                drove_digest_of_first_people(scene) != drove_sim_label(sim, LABEL_OF_PEOPLE))) {
        drove_reader_fail(reader, section(reader, "people"),
                          "the people who had begun to enter by %g s are not as they were when "
                          "the state was saved; a new group must enter after that, and be listed "
                          "last",
                          stats.seconds);
    }
    return entered;
}

void drove_time_entries(Reader *reader, const drove_scene *scene, const uint32_t *entered,
                        drove_sim *sim) {
    uint32_t made = entries_from_a_scene(sim);
    uint32_t index = 0;
    drove_entry entry;
    drove_error error;
    bool host_has_some = drove_sim_entry(sim, made, &entry, sizeof entry);
    for (size_t g = 0; g < scene->people.group_count && reader_ok(reader); g++) {
        const Group *group = &scene->people.groups[g];
        if (!scene->walks[g].enters_later) continue;
        entry = scene->walks[g].entry;
        entry.corners = view_of_area(&group->area, &group->z);
        entry.corner_count = point_count(&group->area);
        entry.entered = entered ? entered[g] : 0;
        entry.label = group->digest;
        if (index >= made && host_has_some)
            drove_reader_fail(reader, group->node,
                              "this group would take the number %" PRIu32
                              " in the timetable, which the simulation has given to another entry",
                              index);
        else
            drove_reader_check(reader, group->node,
                               drove_sim_set_entry(sim, index++, &entry, &error), &error);
    }
    drove_entry_init(&entry, sizeof entry);
    while (index < made && reader_ok(reader))
        drove_reader_check(reader, root_of(reader),
                           drove_sim_set_entry(sim, index++, &entry, &error), &error);
    if (reader_ok(reader)) drove_sim_set_label(sim, LABEL_OF_ENTRIES, index + UINT64_C(1), NULL);
}
