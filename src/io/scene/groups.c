/* What flocks and groups of people have in common: a count and an area, or else a file. */
#include "io/scene/scene.h"

#include <stdio.h>

/* As drove_agent_file_options has them. */
static void read_columns(Reader *reader, const Node *node, char *text, size_t size) {
    static const char *const keys[] = {"x",      "y",      "z",      "vx",    "vy",
                                       "goal_x", "goal_y", "goal_z", "speed", "radius",
                                       "id",     "frame",  NULL};
    const Node *key, *value;
    drove_check_keys(reader, node, "columns", keys);
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++)
        snprintf(text + strlen(text), size - strlen(text), "%s=%.80s,",
                 drove_read_string(reader, key, "a key", ""),
                 drove_read_string(reader, value, "a column's name", ""));
}

static void load_file(Reader *reader, drove_scene *scene, const GroupKind *kind, const Node *file,
                      Group *group) {
    static const char *const keys[] = {"columns", "frame", "units", "scale", "crs"};
    const Node *node = group->node;
    for (size_t k = 0; !file && k < sizeof keys / sizeof keys[0]; k++)
        if (drove_member(reader, node, keys[k]))
            drove_reader_fail(reader, node, "'%s' goes with 'file'", keys[k]);
    char columns[1000] = "";
    read_columns(reader, drove_member(reader, node, "columns"), columns, sizeof columns);
    /* A speed or a radius that the scene gives is in place of the file's. */
    for (const char *const *key = (const char *const[]){"speed", "radius", NULL}; *key; key++)
        if (drove_member(reader, node, *key))
            snprintf(columns + strlen(columns), sizeof columns - strlen(columns), "%s=,", *key);
    drove_agent_file_options options;
    drove_agent_file_options_init(&options, sizeof options);
    options.goals = kind->has_goals;
    options.columns = columns;
    options.frame = drove_read_string(reader, drove_member(reader, node, "frame"), "frame", NULL);
    options.units = drove_read_units(reader, node);
    options.scale =
        drove_read_number(reader, drove_member(reader, node, "scale"), "scale", 1e-9, 1e6, 1);
    group->path = drove_read_path(reader, scene, file);
    drove_error error;
    if (group->path)
        drove_reader_check(reader, file,
                           drove_agent_file_load(group->path, &options, &group->file, &error),
                           &error);
    if (group->file) group->count = (uint32_t)group->file->count;
}

void drove_place_groups(Reader *reader, drove_scene *scene, const GroupList *all) {
    for (const Group *group = all->groups;
         group < all->groups + all->group_count && reader_ok(reader); group++) {
        if (!group->file) continue;
        Epsg epsg;
        const char *crs = drove_read_crs(reader, group->node, &epsg);
        if (group->file->in_degrees && !is_settled(&scene->reference) && section(reader, "ground"))
            drove_reader_fail(reader, group->node,
                              "this file is in degrees, but the ground does not say where it is; "
                              "give the ground a 'crs', or the scene an 'origin'");
        drove_error error;
        Source source = {.name = group->path, .error = &error};
        if (reader_ok(reader))
            drove_reader_check(reader, group->node,
                               drove_agent_file_place(group->file, &source, crs, &scene->reference),
                               &error);
        for (size_t w = 0; drove_agent_file_warning(group->file, w); w++)
            drove_warn(reader, scene, drove_agent_file_warning(group->file, w));
    }
}

void drove_check_group_floors(Reader *reader, drove_scene *scene, const GroupList *all) {
    if (!reader_ok(reader)) return;
    drove_ground_summary ground;
    drove_ground_summarise(scene->ground, &ground, sizeof ground);
    for (const Group *group = all->groups; group < all->groups + all->group_count; group++) {
        if (!group->file) continue;
        drove_error error = group->file->floor_error;
        drove_status status = *error.message ? DROVE_BAD_INPUT : DROVE_OK;
        if (!ground.layers)
            status = drove_check_plane(group->file, &(Source){.name = group->path, .error = &error},
                                       ground.triangles > 0);
        drove_reader_check(reader, drove_member(reader, group->node, "file"), status, &error);
    }
}

static void read_group(Reader *reader, drove_scene *scene, const GroupKind *kind, Group *group) {
    const Node *node = group->node;
    drove_check_keys(reader, node, kind->group, kind->keys);
    const Node *count = drove_member(reader, node, "count");
    const Node *area = drove_member(reader, node, "area");
    const Node *file = drove_member(reader, node, "file");
    if (file ? count || area : !count)
        drove_reader_fail(reader, node,
                          "%s needs either 'count', with or without 'area', or else 'file'",
                          kind->group);
    group->count = (uint32_t)drove_read_integer(reader, count, "count", DROVE_MAX_AGENTS, 0);
    drove_read_area(reader, area, "area", &group->area);
    group->z = drove_read_floor(reader, area);
    load_file(reader, scene, kind, file, group);
}

void drove_read_groups(Reader *reader, drove_scene *scene, const GroupKind *kind, GroupList *all) {
    const Node *list = section(reader, kind->list);
    size_t count = drove_list_length(reader, list, kind->list);
    size_t corners = 0;
    all->groups = calloc(count + 1, sizeof *all->groups);
    drove_reader_check_alloc(reader, all->groups != NULL);
    for (size_t g = 0; all->groups && g < count && reader_ok(reader); g++) {
        Group *group = &all->groups[all->group_count++];
        group->node = drove_item(reader, list, g);
        group->first_id = all->count;
        read_group(reader, scene, kind, group);
        if (all->count + (uint64_t)group->count > DROVE_MAX_AGENTS)
            drove_reader_fail(reader, group->node, "the %s come to over %u in all", kind->list,
                              DROVE_MAX_AGENTS);
        all->count += group->count;
        corners += point_count(&group->area);
        drove_check_point_count(reader, group->node, corners);
    }
}

void drove_free_groups(GroupList *all) {
    for (size_t g = 0; g < all->group_count; g++) {
        drove_agent_file_destroy(all->groups[g].file);
        free(all->groups[g].area.bytes);
    }
    free(all->groups);
    free(all->names.bytes);
    free(all->name_at);
}

drove_people drove_rows_of_group(const drove_scene *scene, const Group *group) {
    drove_people rows;
    drove_agent_file_people(group->file, &rows, sizeof rows);
    drove_ground_summary ground;
    drove_ground_summarise(scene->ground, &ground, sizeof ground);
    if (!ground.layers) rows.position.z = rows.own_goal.z = (drove_values){0};
    return rows;
}

void drove_blame_member(Reader *reader, const Group *group, const char *noun, size_t member,
                        const char *cause) {
    const Node *node = drove_member(reader, group->node, "file");
    drove_reader_fail(reader, node, "%s '%.60s', on line %zu of %s,%s", noun,
                      drove_agent_file_id(group->file, member),
                      drove_agent_file_line(group->file, member),
                      drove_read_string(reader, node, "file", ""), cause);
}
