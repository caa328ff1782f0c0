/* A scene's delays, stages and events. */
#include "io/scene/scene.h"
#include "state/timetable.h"

static void read_stage(Reader *reader, drove_scene *scene, const Node *node, Buffer *stages) {
    static const char *const keys[] = {"to", "wait", "until", NULL};
    const bool is_bare = node->type != YAML_MAPPING_NODE || drove_member(reader, node, "at") ||
                         drove_member(reader, node, "any");
    if (!is_bare) drove_check_keys(reader, node, "a stage", keys);
    drove_stage stage = {
        .goal = drove_read_goal(
            reader, scene, is_bare ? node : drove_required_member(reader, node, "a stage", "to"))};
    drove_read_distribution(reader, drove_member(reader, node, "wait"), "wait", 0, LATEST,
                            &stage.wait);
    stage.until_seconds =
        drove_read_number(reader, drove_member(reader, node, "until"), "until", 0, LATEST, 0);
    drove_reader_check_alloc(reader, buffer_append(stages, &stage, sizeof stage));
}

uint32_t drove_read_journey(Reader *reader, drove_scene *scene, const Node *owner) {
    enum { MAX_STAGES = 10000 };
    const Node *stages = drove_member(reader, owner, "journey");
    SceneJourney journey = {.node = owner};
    drove_read_distribution(reader, drove_member(reader, owner, "delay"), "delay", 0, LATEST,
                            &journey.delay);
    if (drove_item(reader, stages, MAX_STAGES))
        drove_reader_fail(reader, stages, "a journey has over %d stages", MAX_STAGES);
    for (size_t n = 0; n < drove_list_length(reader, stages, "journey") && reader_ok(reader); n++)
        read_stage(reader, scene, drove_item(reader, stages, n), &journey.stages);
    if (reader_ok(reader) && (journey.stages.length || journey.delay.max > 0)) {
        if (buffer_append(&scene->journeys, &journey, sizeof journey))
            return count_journeys(scene) - 1;
        drove_reader_check_alloc(reader, false);
    }
    free(journey.stages.bytes);
    return DROVE_NO_JOURNEY;
}

/* ---- Events ---- */

static void refuse_unknown_group(Reader *reader, const drove_scene *scene, const Node *node) {
    const char **names = (const char **)calloc(scene->people.group_count + 2, sizeof *names);
    drove_reader_check_alloc(reader, names != NULL);
    if (!names) return;
    size_t count = 0;
    names[count++] = "all";
    for (size_t g = 0; g < scene->people.group_count; g++)
        if (scene->walks[g].name) names[count++] = scene->walks[g].name;
    drove_read_choice(reader, node, "group", names);
    free((void *)names);
}

static void add_event(Reader *reader, drove_scene *scene, SceneEvent event, uint32_t group) {
    event.announcement.group = group;
    drove_reader_check_alloc(reader, buffer_append(&scene->events, &event, sizeof event));
}

/* Groups may share a name. */
static void send_to(Reader *reader, drove_scene *scene, SceneEvent event, const Node *whom) {
    const char *name = drove_read_string(reader, whom, "send", "all");
    const size_t before = scene->events.length;
    if (!strcmp(name, "all")) add_event(reader, scene, event, DROVE_EVERYONE);
    for (uint32_t g = 0; g < scene->people.group_count; g++) {
        if (!scene->walks[g].name || strcmp(scene->walks[g].name, name) != 0) continue;
        if (g >= DROVE_MAX_PEOPLE_GROUP)
            drove_reader_fail(reader, whom, "only the first %u groups can be sent by name",
                              DROVE_MAX_PEOPLE_GROUP);
        add_event(reader, scene, event, g);
    }
    if (scene->events.length > before) return;
    refuse_unknown_group(reader, scene, whom);
    drove_reader_fail(reader, whom, "no group is named '%.60s'", name);
}

static void read_event(Reader *reader, drove_scene *scene, const Node *node) {
    static const char *const keys[] = {"at", "send", "goal", "delay", "journey", "leave", NULL};
    drove_check_keys(reader, node, "an event", keys);
    SceneEvent event = {.node = node};
    drove_announcement *it = &event.announcement;
    drove_announcement_init(it, sizeof *it);
    it->at_seconds = drove_read_number(
        reader, drove_required_member(reader, node, "an event", "at"), "at", 0, LATEST, 0);
    it->goal =
        drove_read_goal(reader, scene, drove_required_member(reader, node, "an event", "goal"));
    it->leaves = drove_read_bool(reader, drove_member(reader, node, "leave"), "leave", false);
    it->journey = drove_read_journey(reader, scene, node);
    const Node *whom = drove_member(reader, node, "send");
    if (!drove_item(reader, whom, 0)) send_to(reader, scene, event, whom);
    for (size_t n = 0; drove_item(reader, whom, n); n++)
        send_to(reader, scene, event, drove_item(reader, whom, n));
}

void drove_read_events(Reader *reader, drove_scene *scene) {
    const Node *events = section(reader, "events");
    for (size_t n = 0; n < drove_list_length(reader, events, "events") && reader_ok(reader); n++)
        read_event(reader, scene, drove_item(reader, events, n));
    if (scene->events.length && !scene->people.group_count)
        drove_reader_fail(reader, events, "events send people, and this scene has none");
}

/* ---- Waits that never end ---- */

static bool is_called_away(const drove_scene *scene, uint32_t group, double after) {
    for (size_t e = 0; event_numbered(scene, e); e++) {
        const drove_announcement *it = &event_numbered(scene, e)->announcement;
        if (it->at_seconds > after && it->at_seconds < scene->duration &&
            (it->group == DROVE_EVERYONE || it->group == group || group == DROVE_EVERYONE))
            return true;
    }
    return false;
}

static void refuse_wait(Reader *reader, const drove_scene *scene, const Node *owner,
                        const char *key, double seconds) {
    if (seconds > scene->duration)
        drove_reader_fail(reader, drove_member(reader, owner, key),
                          "this '%s' can never end: it takes until %g s at the least, and the "
                          "scene's duration is %g s",
                          key, seconds, scene->duration);
}

/* What nearly everyone takes at the least. */
static double shortest_of(const drove_distribution *it) {
    const double low = it->mean - 3 * it->deviation;
    return fmax(it->min, it->kind == DROVE_LOGNORMAL ? exp(low)
                         : it->kind == DROVE_NORMAL  ? low
                                                     : 0);
}

static void check_journey(Reader *reader, const drove_scene *scene, uint32_t number,
                          double seconds) {
    if (number == DROVE_NO_JOURNEY) return;
    const SceneJourney *journey = journey_numbered(scene, number);
    if (seconds >= scene->duration) seconds = 0; /* that has its own warning */
    seconds += shortest_of(&journey->delay);
    refuse_wait(reader, scene, journey->node, "delay", seconds);
    const drove_stage *stage;
    for (size_t n = 0; (stage = stage_numbered(scene, number, n)); n++) {
        const Node *node = drove_item(reader, drove_member(reader, journey->node, "journey"), n);
        seconds += shortest_of(&stage->wait);
        refuse_wait(reader, scene, node, "wait", seconds);
        seconds = fmax(seconds, stage->until_seconds);
        refuse_wait(reader, scene, node, "until", seconds);
    }
}

/* A duration from a change, and not from the file, only cuts the run short. */
void drove_check_waits(Reader *reader, drove_scene *scene) {
    const Node *duration = section(reader, "duration");
    if (!reader_ok(reader) || (duration && !line_of(duration))) return;
    for (uint32_t g = 0; g < scene->people.group_count; g++)
        if (!is_called_away(scene, g, -1))
            check_journey(reader, scene, scene->walks[g].entry.journey,
                          scene->walks[g].entry.first_seconds);
    const Node *warned_of = NULL;
    for (size_t e = 0; event_numbered(scene, e); e++) {
        const SceneEvent *event = event_numbered(scene, e);
        const drove_announcement *it = &event->announcement;
        if (!is_called_away(scene, it->group, it->at_seconds))
            check_journey(reader, scene, it->journey, it->at_seconds);
        if (it->at_seconds < scene->duration || event->node == warned_of) continue;
        warned_of = event->node;
        drove_error warning;
        drove_source_describe(&(Source){.name = reader->source.name, .error = &warning},
                              line_of(event->node),
                              "this event is at %g s, and the scene's duration is only %g s",
                              it->at_seconds, scene->duration);
        drove_warn(reader, scene, warning.message);
    }
}

void drove_free_journeys(drove_scene *scene) {
    for (uint32_t n = 0; n < count_journeys(scene); n++)
        free(journey_numbered(scene, n)->stages.bytes);
    free(scene->journeys.bytes);
    free(scene->events.bytes);
}

/* ---- In a simulation ---- */

void drove_start_journeys(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (uint32_t n = 0; n < count_journeys(scene) && reader_ok(reader); n++) {
        const SceneJourney *given = journey_numbered(scene, n);
        const drove_journey journey = {sizeof journey, given->delay, stage_numbered(scene, n, 0),
                                       given->stages.length / sizeof(drove_stage)};
        drove_error error;
        drove_reader_check(reader, given->node, drove_sim_set_journey(sim, n, &journey, &error),
                           &error);
    }
}

void drove_start_events(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (size_t e = 0; event_numbered(scene, e) && reader_ok(reader); e++) {
        const SceneEvent *event = event_numbered(scene, e);
        drove_error error;
        drove_reader_check(reader, event->node,
                           drove_sim_announce(sim, &event->announcement, &error), &error);
    }
}
