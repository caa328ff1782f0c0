/* A scene's sheep. */
#include "base/views.h"
#include "io/scene/scene.h"

void drove_prepare_flocks(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {GROUP_KEYS, NULL};
    static const GroupKind kind = {
        "flocks", "a flock",
        "two flocks share an id, so ids from files get their flock's number in front, as in 0:id",
        keys, false};
    drove_read_groups(reader, scene, &kind, &scene->sheep);
    drove_assign_names(reader, scene, &kind, &scene->sheep);
}

static void add_from_file(Reader *reader, const drove_scene *scene, const Group *flock,
                          drove_sim *sim) {
    drove_people rows = drove_rows_of_group(scene, flock);
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = rows.count;
    sheep.position = rows.position;
    sheep.velocity = rows.velocity;
    drove_error error;
    drove_status status = drove_sim_add(sim, &sheep, &error);
    if (status == DROVE_BAD_INPUT && error.fault == DROVE_FAULT_AGENT)
        drove_blame_member(reader, flock, "sheep", error.index, error.message + error.after_name);
    drove_reader_check(reader, drove_member(reader, flock->node, "file"), status, &error);
}

void drove_start_flocks(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (size_t f = 0; f < scene->sheep.group_count && reader_ok(reader); f++) {
        const Group *flock = &scene->sheep.groups[f];
        drove_error error;
        if (flock->file)
            add_from_file(reader, scene, flock, sim);
        else
            drove_reader_check(reader, flock->node,
                               drove_sim_scatter(sim, flock->count,
                                                 view_of_area(&flock->area, &flock->z),
                                                 point_count(&flock->area), &error),
                               &error);
    }
}
