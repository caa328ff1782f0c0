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

/* The simulation's error counts sheep from 0, so this finds the culprit's own id and line. */
static void explain_refusal(Reader *reader, const Group *flock, drove_sheep sheep, drove_sim *sim) {
    sheep.velocity = (drove_vectors){0};
    for (size_t n = 0; n < flock->count && reader_ok(reader); n++) {
        Point at = read_vector(&sheep.position, n);
        drove_sheep one = sheep;
        one.count = 1;
        one.position = drove_doubles(&at.x, &at.y, 0);
        one.position.z.data = sheep.position.z.data ? value_at(&sheep.position.z, n) : NULL;
        drove_error error;
        if (drove_sim_add(sim, &one, &error) == DROVE_BAD_INPUT)
            drove_blame_member(reader, flock, "sheep", n, error.message + strlen("sheep 0"));
    }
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
    if (status == DROVE_BAD_INPUT) explain_refusal(reader, flock, sheep, sim);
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
