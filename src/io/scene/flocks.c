/* A scene's flocks, and the names of their sheep. */
#include "base/views.h"
#include "io/scene/scene.h"

#include <stdio.h>

static void load_file(Reader *reader, drove_scene *scene, const Node *node, Flock *flock) {
    const char *path = drove_read_path(reader, scene, node);
    drove_error error;
    if (path)
        drove_reader_check(reader, node, drove_agent_file_read(path, &flock->file, &error), &error);
    if (!flock->file) return;
    drove_agents agents;
    drove_agent_file_agents(flock->file, &agents, sizeof agents);
    flock->count = (uint32_t)agents.count;
    if (drove_agent_file_warning(flock->file))
        drove_warn(reader, scene, drove_agent_file_warning(flock->file));
}

static void prepare_flock(Reader *reader, drove_scene *scene, const Node *node, Flock *flock) {
    static const char *const keys[] = {"count", "area", "file", NULL};
    drove_check_keys(reader, node, "a flock", keys);
    const Node *count = drove_member(reader, node, "count");
    const Node *file = drove_member(reader, node, "file");
    if (file ? count || drove_member(reader, node, "area") : !count)
        drove_reader_fail(reader, node,
                          "a flock needs either 'count', with or without 'area', or else 'file'");
    flock->count = (uint32_t)drove_read_integer(reader, count, "count", DROVE_MAX_AGENTS, 0);
    load_file(reader, scene, file, flock);
    if (flock->first_id + (uint64_t)flock->count > DROVE_MAX_AGENTS)
        drove_reader_fail(reader, node, "the flocks come to over %u sheep", DROVE_MAX_AGENTS);
}

/* ---- Names ---- */

static bool has_names(const Flock *flock) {
    return flock && flock->file && drove_agent_file_has_ids(flock->file);
}

static void name_sheep(Reader *reader, drove_scene *scene, bool with_flock) {
    scene->names.length = 0;
    for (size_t f = 0; f < scene->flock_count; f++) {
        const Flock *flock = &scene->flocks[f];
        char prefix[24] = "";
        if (with_flock) snprintf(prefix, sizeof prefix, "%zu:", f);
        for (uint32_t n = 0; has_names(flock) && n < flock->count; n++) {
            const char *id = drove_agent_file_id(flock->file, n);
            scene->name_at[flock->first_id + n] = scene->names.length + 1;
            drove_reader_check_alloc(reader, buffer_append(&scene->names, prefix, strlen(prefix)) &&
                                                 buffer_append(&scene->names, id, strlen(id) + 1));
        }
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool names_clash(Reader *reader, const drove_scene *scene, uint32_t total) {
    const char **names = malloc(total * sizeof *names);
    drove_reader_check_alloc(reader, names != NULL);
    size_t count = 0;
    bool clash = false;
    for (uint32_t id = 0; names && id < total; id++) {
        const char *name = drove_scene_sheep_name(scene, id);
        if (!name) continue;
        names[count++] = name;
        unsigned long number =
            strspn(name, "0123456789") == strlen(name) ? strtoul(name, NULL, 10) : total;
        clash |= number < total && !scene->name_at[number];
    }
    if (names) qsort(names, count, sizeof *names, compare_strings);
    for (size_t n = 1; n < count; n++) clash |= !strcmp(names[n - 1], names[n]);
    free(names);
    return clash;
}

static void assign_names(Reader *reader, drove_scene *scene, uint32_t total) {
    bool any = false;
    for (size_t f = 0; f < scene->flock_count; f++) any |= has_names(&scene->flocks[f]);
    if (!any || !total || !reader_ok(reader)) return;
    scene->name_at = calloc(total, sizeof *scene->name_at);
    drove_reader_check_alloc(reader, scene->name_at != NULL);
    if (scene->name_at) name_sheep(reader, scene, false);
    if (!scene->name_at || !reader_ok(reader) || !names_clash(reader, scene, total)) return;
    name_sheep(reader, scene, true);
    drove_warn(
        reader, scene,
        "two flocks share an id, so ids from files get their flock's number in front, as in 0:id");
}

const char *drove_scene_sheep_name(const drove_scene *scene, uint32_t id) {
    if (!scene->name_at) return NULL;
    const Flock *last = &scene->flocks[scene->flock_count - 1];
    return id < last->first_id + last->count && scene->name_at[id]
               ? scene->names.bytes + scene->name_at[id] - 1
               : NULL;
}

void drove_prepare_flocks(Reader *reader, drove_scene *scene) {
    const Node *list = drove_required_member(reader, root_of(reader), "a scene", "flocks");
    size_t count = drove_list_length(reader, list, "flocks");
    scene->flocks = calloc(count + 1, sizeof *scene->flocks);
    drove_reader_check_alloc(reader, scene->flocks != NULL);
    uint32_t total = 0;
    for (size_t f = 0; scene->flocks && f < count && reader_ok(reader); f++) {
        Flock *flock = &scene->flocks[scene->flock_count++];
        flock->first_id = total;
        prepare_flock(reader, scene, drove_item(reader, list, f), flock);
        total += flock->count;
    }
    assign_names(reader, scene, total);
}

/* ---- Starting ---- */

/* The simulation's error counts sheep from 0, so this finds the culprit's own id and line. */
static void explain_refusal(Reader *reader, const Node *node, const Flock *flock, drove_sheep sheep,
                            drove_sim *sim) {
    sheep.velocity = (drove_vectors){0};
    for (size_t n = 0; n < flock->count && reader_ok(reader); n++) {
        Point at = read_vector(&sheep.position, n);
        drove_sheep one = sheep;
        one.count = 1;
        one.position = drove_doubles(&at.x, &at.y, 0);
        drove_error error;
        if (drove_sim_add(sim, &one, &error) != DROVE_BAD_INPUT) continue;
        drove_reader_fail(
            reader, node, "sheep '%.60s', on line %zu of %s,%s",
            drove_agent_file_id(flock->file, n), drove_agent_file_line(flock->file, n),
            drove_read_string(reader, node, "file", ""), error.message + strlen("sheep 0"));
    }
}

static void add_from_file(Reader *reader, const Node *node, const Flock *flock, drove_sim *sim) {
    drove_agents agents;
    drove_agent_file_agents(flock->file, &agents, sizeof agents);
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = agents.count;
    sheep.position = agents.position;
    sheep.velocity = agents.velocity;
    drove_error error;
    drove_status status = drove_sim_add(sim, &sheep, &error);
    if (status == DROVE_BAD_INPUT) explain_refusal(reader, node, flock, sheep, sim);
    drove_reader_check(reader, node, status, &error);
}

void drove_start_flocks(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (size_t f = 0; f < scene->flock_count && reader_ok(reader); f++) {
        const Node *node = drove_item(reader, section(reader, "flocks"), f);
        const Flock *flock = &scene->flocks[f];
        Buffer corners = {0};
        drove_error error;
        drove_read_area(reader, drove_member(reader, node, "area"), "area", &corners);
        if (flock->file)
            add_from_file(reader, drove_member(reader, node, "file"), flock, sim);
        else if (reader_ok(reader))
            drove_reader_check(reader, node,
                               drove_sim_scatter(sim, flock->count, view_of_points(&corners, 0),
                                                 point_count(&corners), &error),
                               &error);
        free(corners.bytes);
    }
}
