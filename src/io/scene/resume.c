/* Goes on from a save, if the scene is still the one that led to it. */
#include "base/digest.h"
#include "io/scene/scene.h"

#include <inttypes.h>

typedef struct Part {
    const char *key;
    uint32_t label;
    uint64_t digest;
} Part;

enum { FIXED_PARTS = 13 };

/* Those that act only at the start. */
static void list_fixed_parts(const Reader *reader, const drove_scene *scene,
                             Part parts[FIXED_PARTS]) {
    uint64_t flocks = 0;
    for (size_t f = 0; f < scene->sheep.group_count; f++)
        flocks = with_word(flocks, scene->sheep.groups[f].digest);
    const Part all[FIXED_PARTS] = {
        {"seed", LABEL_OF_SEED, scene->options.seed},
        {"step", LABEL_OF_STEP, bits_of_double(scene->options.step_seconds)},
        {"flocks", LABEL_OF_FLOCKS, flocks},
        {"sheep", LABEL_OF_SHEEP, drove_digest_of_node(reader, section(reader, "sheep"), "")},
        {"dogs", LABEL_OF_DOGS, drove_digest_of_dogs(reader, scene)},
        {"pen", LABEL_OF_PEN, drove_digest_of_node(reader, section(reader, "pen"), "")},
        {"waypoints", LABEL_OF_WAYPOINTS,
         drove_digest_of_node(reader, section(reader, "waypoints"), "")},
        {"obstacles", LABEL_OF_OBSTACLES, drove_digest_of_timed_obstacles(reader)},
        {"zones", LABEL_OF_ZONES, drove_digest_of_node(reader, section(reader, "zones"), "")},
        {"links", LABEL_OF_LINKS, drove_digest_of_node(reader, section(reader, "links"), "")},
        {"ignore_crowd", LABEL_OF_IGNORING, scene->options.ignores_crowd},
        {"events", LABEL_OF_EVENTS, drove_digest_of_events(reader, scene)},
        {"measure", LABEL_OF_MEASURE, drove_digest_of_measures(scene)},
    };
    memcpy(parts, all, sizeof all);
}

void drove_label_simulation(const Reader *reader, const drove_scene *scene, drove_sim *sim) {
    Part parts[FIXED_PARTS];
    list_fixed_parts(reader, scene, parts);
    for (size_t p = 0; p < FIXED_PARTS; p++)
        drove_sim_set_label(sim, parts[p].label, parts[p].digest, NULL);
    drove_sim_set_label(sim, LABEL_OF_SCENE, 1, NULL);
    drove_sim_set_label(sim, LABEL_OF_GOALS, count_goals(scene), NULL);
    drove_sim_set_label(sim, LABEL_OF_JOURNEYS, count_journeys(scene), NULL);
    drove_sim_set_label(sim, LABEL_OF_PEOPLE, drove_digest_of_first_people(scene), NULL);
}

int drove_scene_is_recorded(const drove_sim *sim) {
    return drove_sim_label(sim, LABEL_OF_SCENE) != 0;
}

static void check_fixed_parts(Reader *reader, const drove_scene *scene, const drove_sim *sim) {
    drove_sim_stats stats = stats_of(sim);
    Part parts[FIXED_PARTS];
    list_fixed_parts(reader, scene, parts);
    for (const Part *part = parts; part < parts + FIXED_PARTS; part++) {
        /* The host may have overruled the scene with what it now says. */
        bool is_in_force =
            (part->label == LABEL_OF_SEED && part->digest == stats.seed) ||
            (part->label == LABEL_OF_STEP && part->digest == bits_of_double(stats.step_seconds));
        if (!is_in_force && part->digest != drove_sim_label(sim, part->label))
            drove_reader_fail(reader, section(reader, part->key),
                              "'%s' is not as it was when the state was saved, and a save cannot "
                              "take that change; put it back, or run from the start",
                              part->key);
    }
}

static bool leads_to(const drove_scene *scene, uint32_t last, uint32_t journey, uint32_t goal) {
    for (size_t n = 0; stage_numbered(scene, journey, n); n++)
        if (stage_numbered(scene, journey, n)->goal == goal) return true;
    return last == goal;
}

static bool is_goal_in_use(const drove_scene *scene, uint32_t goal, const uint32_t *entered) {
    for (size_t g = 0; g < scene->people.group_count; g++) {
        const Walk *walk = &scene->walks[g];
        if ((entered[g] || !walk->enters_later) &&
            leads_to(scene, walk->entry.goal, walk->entry.journey, goal))
            return true;
    }
    for (size_t e = 0; event_numbered(scene, e); e++) {
        const drove_announcement *it = &event_numbered(scene, e)->announcement;
        if (leads_to(scene, it->goal, it->journey, goal)) return true;
    }
    return false;
}

/* For goals or journeys, of which the scene has so many and the simulation so many. */
static void claim_numbers(Reader *reader, drove_sim *sim, uint32_t label, const char *noun,
                          uint32_t wanted, uint32_t present) {
    const uint64_t made = drove_sim_label(sim, label);
    if (wanted <= made) return;
    if (present > made)
        drove_reader_fail(reader, section(reader, "people"),
                          "a new %s would take the number %" PRIu64
                          ", which the saved simulation has given to another",
                          noun, made);
    else
        drove_sim_set_label(sim, label, wanted, NULL);
}

/* Those who are yet to enter may be new, or have other goals. */
static void renew_goals(Reader *reader, const drove_scene *scene, const uint32_t *entered,
                        drove_sim *sim) {
    const bool is_recorded = drove_scene_is_recorded(sim);
    if (is_recorded)
        claim_numbers(reader, sim, LABEL_OF_GOALS, "goal", count_goals(scene),
                      drove_sim_count_goals(sim));
    claim_numbers(reader, sim, LABEL_OF_JOURNEYS, "journey", count_journeys(scene),
                  drove_sim_count_journeys(sim));
    for (uint32_t goal = 0; goal < count_goals(scene) && reader_ok(reader); goal++)
        if (goal >= drove_sim_count_goals(sim) ||
            (is_recorded && !is_goal_in_use(scene, goal, entered)))
            drove_start_goal(reader, scene, goal, sim);
    drove_start_journeys(reader, scene, sim);
}

void drove_renew_timetable(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (const char *const *key = (const char *const[]){"events", "measure", NULL}; *key; key++)
        if (section(reader, *key) && !drove_scene_is_recorded(sim))
            drove_reader_fail(reader, section(reader, *key),
                              "'%s' needs a simulation that this scene has started", *key);
    uint32_t *entered = drove_count_entered(reader, scene, sim);
    if (!entered) return;
    renew_goals(reader, scene, entered, sim);
    drove_time_gates(reader, scene, sim);
    drove_time_entries(reader, scene, entered, sim);
    drove_keep_times_of(reader, scene, sim);
    free(entered);
}

drove_status drove_scene_resume(const drove_scene *scene, const drove_sim_options *options,
                                const void *bytes, size_t length, drove_sim **sim,
                                drove_error *error) {
    drove_status status =
        drove_sim_load(options ? options : &scene->options, bytes, length, sim, error);
    if (status != DROVE_OK) return status;
    Reader reader = drove_reader_of(scene, error);
    if (drove_scene_is_recorded(*sim)) check_fixed_parts(&reader, scene, *sim);
    drove_renew_timetable(&reader, scene, *sim);
    if (reader_ok(&reader)) return DROVE_OK;
    drove_sim_destroy(*sim);
    *sim = NULL;
    return reader.status;
}
