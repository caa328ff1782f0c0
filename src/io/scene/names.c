/* The ids that sheep and people have in their agent files. */
#include "io/scene/scene.h"

#include <stdio.h>

static bool has_names(const Group *group) {
    return group->file && drove_agent_file_has_ids(group->file);
}

static const char *name_in(const GroupList *all, uint32_t id) {
    return all->name_at && id < all->count && all->name_at[id]
               ? all->names.bytes + all->name_at[id] - 1
               : NULL;
}

static void list_names(Reader *reader, GroupList *all, bool with_group) {
    all->names.length = 0;
    for (size_t g = 0; g < all->group_count; g++) {
        const Group *group = &all->groups[g];
        char prefix[24] = "";
        if (with_group) snprintf(prefix, sizeof prefix, "%zu:", g);
        for (uint32_t n = 0; has_names(group) && n < group->count; n++) {
            const char *id = drove_agent_file_id(group->file, n);
            all->name_at[group->first_id + n] = all->names.length + 1;
            drove_reader_check_alloc(reader, buffer_append(&all->names, prefix, strlen(prefix)) &&
                                                 buffer_append(&all->names, id, strlen(id) + 1));
        }
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool names_clash(Reader *reader, const GroupList *all) {
    const char **names = malloc(all->count * sizeof *names);
    drove_reader_check_alloc(reader, names != NULL);
    size_t count = 0;
    bool clash = false;
    for (uint32_t id = 0; names && id < all->count; id++) {
        const char *name = name_in(all, id);
        if (!name) continue;
        names[count++] = name;
        unsigned long number =
            strspn(name, "0123456789") == strlen(name) ? strtoul(name, NULL, 10) : all->count;
        clash |= number < all->count && !all->name_at[number];
    }
    size_t files = 0; /* the ids within one are known to differ */
    for (size_t g = 0; g < all->group_count; g++) files += has_names(&all->groups[g]);
    if (files < 2) count = 0;
    if (names) qsort(names, count, sizeof *names, compare_strings);
    for (size_t n = 1; n < count; n++) clash |= !strcmp(names[n - 1], names[n]);
    free(names);
    return clash;
}

void drove_assign_names(Reader *reader, drove_scene *scene, const GroupKind *kind, GroupList *all) {
    bool any = false;
    for (size_t g = 0; g < all->group_count; g++) any |= has_names(&all->groups[g]);
    if (!any || !all->count || !reader_ok(reader)) return;
    all->name_at = calloc(all->count, sizeof *all->name_at);
    drove_reader_check_alloc(reader, all->name_at != NULL);
    if (all->name_at) list_names(reader, all, false);
    if (!all->name_at || !reader_ok(reader) || !names_clash(reader, all)) return;
    list_names(reader, all, true);
    drove_warn(reader, scene, kind->clash);
}

const char *drove_scene_sheep_name(const drove_scene *scene, uint32_t id) {
    return name_in(&scene->sheep, id);
}

const char *drove_scene_person_name(const drove_scene *scene, uint32_t id) {
    return name_in(&scene->people, id);
}
