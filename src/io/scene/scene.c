/* A scene as a whole. */
#include "io/scene/scene.h"

#include "base/sized.h"

#include <stdio.h>

Reader drove_reader_of(const drove_scene *scene, drove_error *error) {
    const char *name = strcmp(scene->path, "-") != 0 ? scene->path : "standard input";
    return (Reader){&scene->document, {.name = name, .error = error}, DROVE_OK, scene->changes};
}

const char *drove_read_path(Reader *reader, drove_scene *scene, const Node *node) {
    const char *name = drove_read_string(reader, node, "file", NULL);
    if (!name) return NULL;
    char *path = drove_path_beside(scene->path, name);
    if (!path || !buffer_append(&scene->files, &path, sizeof path)) {
        free(path);
        drove_reader_check_alloc(reader, false);
        return NULL;
    }
    return path;
}

const char *drove_scene_file(const drove_scene *scene, size_t index) {
    char *const *files = (const void *)scene->files.bytes;
    if (index == 0) return scene->path;
    return index <= scene->files.length / sizeof *files ? files[index - 1] : NULL;
}

void drove_warn(Reader *reader, drove_scene *scene, const char *message) {
    drove_error warning;
    snprintf(warning.message, sizeof warning.message, "%s", message);
    drove_reader_check_alloc(reader, buffer_append(&scene->warnings, &warning, sizeof warning));
}

static void read_settings(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {
        "flocks", "people",    "seed",  "duration",     "step",   "field",     "ground", "fences",
        "gates",  "obstacles", "grass", "sheep",        "dogs",   "waypoints", "pen",    "origin",
        "places", "zones",     "links", "ignore_crowd", "events", "measure",   NULL};
    drove_check_keys(reader, root_of(reader), "a scene", keys);
    if (!section(reader, "flocks") && !section(reader, "people"))
        drove_reader_fail(reader, root_of(reader), "a scene needs 'flocks' or 'people'");
    drove_sim_options *options = &scene->options;
    drove_sim_options_init(options, sizeof *options);
    options->seed = (uint64_t)drove_read_integer(reader, section(reader, "seed"), "seed",
                                                 0x1p53 - 1, (double)options->seed);
    options->step_seconds = drove_read_number(reader, section(reader, "step"), "step", 0.001, 0.25,
                                              options->step_seconds);
    options->ignores_crowd =
        drove_read_bool(reader, section(reader, "ignore_crowd"), "ignore_crowd", false);
    scene->duration =
        drove_read_number(reader, section(reader, "duration"), "duration", 0, 1e9, 600);
}

static void read_origin(Reader *reader, drove_scene *scene) {
    const Node *node = section(reader, "origin");
    if (drove_without_floor(reader, node) != node)
        drove_reader_fail(reader, node, "origin must be [longitude, latitude]");
    Point origin = drove_read_point(reader, node, "origin");
    if (!fits_the_globe((Extent){origin, origin}))
        drove_reader_fail(reader, node, "origin must be [longitude, latitude]");
    scene->reference = (Georeference){.has_origin = node != NULL, .origin = origin};
}

static drove_status load_document(drove_scene *scene, const char *text, drove_error *error) {
    Source source;
    drove_status status = text ? drove_source_from_text(&source, scene->path, text, error)
                               : drove_source_open(&source, scene->path, error);
    if (status == DROVE_OK) scene->lookalike = drove_find_lookalike(&source);
    if (status == DROVE_OK) status = drove_document_load(&scene->document, &source);
    for (size_t c = 0; status == DROVE_OK && scene->changes[c]; c++)
        status = drove_document_change(&scene->document, &source, scene->changes[c], c);
    drove_source_close(&source);
    return status;
}

static drove_status load(drove_scene *scene, const char *text, drove_error *error) {
    drove_status status = load_document(scene, text, error);
    if (status != DROVE_OK) return status;
    Reader reader = drove_reader_of(scene, error);
    read_settings(&reader, scene);
    drove_read_places(&reader, scene);
    read_origin(&reader, scene);
    drove_warn_of_blanks(&reader, scene, root_of(&reader));
    drove_prepare_flocks(&reader, scene);
    drove_prepare_people(&reader, scene);
    drove_prepare_measures(&reader, scene);
    drove_prepare_dogs(&reader, scene);
    drove_make_ground(&reader, scene);
    drove_check_plans_on_ground(&reader, scene);
    drove_warn_of_capped_speeds(&reader, scene);
    if (reader_ok(&reader)) drove_digest_groups(scene);
    return reader.status;
}

static bool keep_changes(drove_scene *scene, const char *const *changes, size_t count) {
    scene->changes = (char **)calloc(count + 1, sizeof *scene->changes);
    for (size_t c = 0; scene->changes && c < count; c++) {
        scene->changes[c] = strdup(changes[c]);
        if (!scene->changes[c]) return false;
    }
    return scene->changes != NULL;
}

drove_status drove_scene_read_options_init(drove_scene_read_options *options, size_t size) {
    return drove_export_sized(options, size, &(drove_scene_read_options){.size = size},
                              sizeof *options);
}

drove_status drove_scene_read(const char *path, const drove_scene_read_options *options,
                              drove_scene **scene, drove_error *error) {
    Source source = {.name = path ? path : "drove_scene_read", .error = error};
    if (!path || !scene) return source_reject(&source, 0, "%s is NULL", path ? "scene" : "path");
    *scene = NULL;
    drove_scene_read_options how = {0};
    drove_status status = DROVE_OK;
    if (options)
        status = drove_import_sized(&how, SIZED(drove_scene_read_options), options, options->size,
                                    error);
    if (status != DROVE_OK) return status;
    for (size_t c = 0; c < how.change_count; c++)
        if (!how.changes || !how.changes[c])
            return source_reject(&source, 0, "change %zu is NULL", c);
    drove_scene *own = calloc(1, sizeof *own);
    if (own)
        *own = (drove_scene){strdup(path), .progress = how.progress,
                             .progress_context = how.progress_context};
    status = own && own->path && keep_changes(own, how.changes, how.change_count)
                 ? load(own, how.text, error)
                 : source_out_of_memory(&source);
    if (status == DROVE_BAD_INPUT) drove_blame_lookalike(&own->lookalike, error);
    if (status != DROVE_OK) drove_scene_destroy(own);
    *scene = status == DROVE_OK ? own : NULL;
    return status;
}

void drove_scene_destroy(drove_scene *scene) {
    if (!scene) return;
    drove_free_goals(scene);
    drove_free_journeys(scene);
    drove_free_named_shapes(scene);
    drove_free_groups(&scene->sheep);
    drove_free_groups(&scene->people);
    for (size_t g = 0; g < scene->gate_count; g++) free(scene->gates[g].toggles.bytes);
    for (size_t f = 1; drove_scene_file(scene, f); f++) free((char *)drove_scene_file(scene, f));
    for (size_t d = 0; d < scene->dog_count; d++) drove_weights_destroy(scene->networks[d]);
    free((void *)scene->networks);
    for (size_t c = 0; scene->changes && scene->changes[c]; c++) free(scene->changes[c]);
    free((void *)scene->changes);
    yaml_document_delete(&scene->document);
    drove_ground_destroy(scene->ground);
    void *blocks[] = {scene->reference.crs, scene->path,           scene->walks, scene->gates,
                      scene->files.bytes,   scene->warnings.bytes, scene};
    for (size_t b = 0; b < sizeof blocks / sizeof blocks[0]; b++) free(blocks[b]);
}

void drove_scene_options(const drove_scene *scene, drove_sim_options *options, size_t size) {
    drove_sim_options own = scene->options;
    own.size = size;
    drove_export_sized(options, size, &own, sizeof own);
}

double drove_scene_duration(const drove_scene *scene) { return scene->duration; }

const char *drove_scene_warning(const drove_scene *scene, size_t index) {
    return warning_at(&scene->warnings, index);
}

int drove_scene_y_runs_down(const drove_scene *scene) { return scene->y_runs_down; }

drove_status drove_scene_start(const drove_scene *scene, const drove_sim_options *options,
                               drove_sim **sim, drove_error *error) {
    Reader reader = drove_reader_of(scene, error);
    drove_status status = drove_sim_create(options ? options : &scene->options, sim, error);
    if (status != DROVE_OK) return status;
    drove_time_gates(&reader, scene, *sim);
    drove_start_site(&reader, *sim);
    drove_start_behaviour(&reader, *sim);
    drove_start_flocks(&reader, scene, *sim);
    drove_start_dogs(&reader, scene, *sim);
    drove_start_people_of(&reader, scene, *sim);
    drove_label_simulation(&reader, scene, *sim);
    if (reader_ok(&reader)) reader.status = drove_sim_admit_people(*sim, error);
    drove_flock_bin(drove_sim_flock(*sim)); /* now, so that the first step is not a long one */
    if (reader_ok(&reader)) return DROVE_OK;
    if (reader.status == DROVE_BAD_INPUT) drove_blame_lookalike(&scene->lookalike, error);
    drove_sim_destroy(*sim);
    *sim = NULL;
    return reader.status;
}

static drove_status ensure_timetable(const drove_scene *scene, drove_sim *sim, drove_error *error) {
    if (drove_sim_label(sim, LABEL_OF_ENTRIES)) return DROVE_OK;
    Reader reader = drove_reader_of(scene, error);
    drove_renew_timetable(&reader, scene, sim);
    return reader.status;
}

drove_status drove_scene_admit_people(const drove_scene *scene, drove_sim *sim,
                                      drove_error *error) {
    drove_status status = ensure_timetable(scene, sim, error);
    return status == DROVE_OK ? drove_sim_admit_people(sim, error) : status;
}

drove_status drove_scene_step(const drove_scene *scene, drove_sim *sim, drove_error *error) {
    drove_status status = drove_scene_admit_people(scene, sim, error);
    if (status == DROVE_OK) drove_sim_step(sim);
    return status;
}

int drove_scene_is_won(const drove_scene *scene, drove_sim *sim, double share) {
    const double rounding_tolerance = 1e-6; /* sheep: the product below may round upwards */
    double sheep = (double)drove_sim_count(sim);
    if (scene && ensure_timetable(scene, sim, NULL) != DROVE_OK) return 0;
    drove_sim_stats stats = stats_of(sim);
    if (stats.walking || stats.without_route || stats.people_to_enter || stats.paused) return 0;
    if (stats.orders_to_come && drove_sim_count_people(sim)) return 0;
    if (sheep == 0) return stats.people_added > stats.idle;
    return (double)drove_sim_penned(sim) >= share * sheep - rounding_tolerance;
}
