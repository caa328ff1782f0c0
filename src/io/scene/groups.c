/* What flocks and groups of people have in common: a count and an area, or else a file. */
#include "io/scene/scene.h"

static void load_file(Reader *reader, drove_scene *scene, const GroupKind *kind, const Node *node,
                      Group *group) {
    const char *path = drove_read_path(reader, scene, node);
    drove_error error;
    if (path) drove_reader_check(reader, node, kind->read_file(path, &group->file, &error), &error);
    if (!group->file) return;
    drove_agents agents;
    drove_agent_file_agents(group->file, &agents, sizeof agents);
    group->count = (uint32_t)agents.count;
    if (drove_agent_file_warning(group->file))
        drove_warn(reader, scene, drove_agent_file_warning(group->file));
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
    load_file(reader, scene, kind, file, group);
}

void drove_read_groups(Reader *reader, drove_scene *scene, const GroupKind *kind, Population *all) {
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

void drove_free_population(Population *all) {
    for (size_t g = 0; g < all->group_count; g++) {
        drove_agent_file_destroy(all->groups[g].file);
        free(all->groups[g].area.bytes);
    }
    free(all->groups);
    free(all->names.bytes);
    free(all->name_at);
}

void drove_blame_member(Reader *reader, const Group *group, const char *noun, size_t member,
                        const char *cause) {
    const Node *node = drove_member(reader, group->node, "file");
    drove_reader_fail(reader, node, "%s '%.60s', on line %zu of %s,%s", noun,
                      drove_agent_file_id(group->file, member),
                      drove_agent_file_line(group->file, member),
                      drove_read_string(reader, node, "file", ""), cause);
}
