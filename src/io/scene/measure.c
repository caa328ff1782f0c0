/* A scene's counting lines and areas. */
#include "io/scene/scene.h"

static void read_shapes(Reader *reader, drove_scene *scene, const char *list,
                        drove_scene_part part) {
    const Node *shapes = drove_member(reader, section(reader, "measure"), list);
    const Node *key, *value;
    drove_check_keys(reader, shapes, list, NULL);
    for (size_t k = 0; drove_pair(reader, shapes, k, &key, &value); k++) {
        if (!value) drove_reader_fail(reader, key, "this name has nothing to measure");
        drove_add_named_shape(reader, scene, part, key, value);
    }
}

void drove_prepare_measures(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {"lines", "areas", NULL};
    drove_check_keys(reader, section(reader, "measure"), "measure", keys);
    read_shapes(reader, scene, "lines", DROVE_SCENE_LINE);
    read_shapes(reader, scene, "areas", DROVE_SCENE_AREA);
}

void drove_start_lines_and_areas(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    for (drove_scene_part part = DROVE_SCENE_LINE; part <= DROVE_SCENE_AREA; part++) {
        const NamedShape *shape;
        for (size_t n = 0; reader_ok(reader) && (shape = drove_named_shape(scene, part, n)); n++) {
            const drove_vectors points = view_of_area(&shape->points, &shape->z);
            drove_error error;
            drove_status status =
                part == DROVE_SCENE_LINE
                    ? drove_sim_add_line(sim, points, &error)
                    : drove_sim_add_area(sim, points, point_count(&shape->points), &error);
            drove_reader_check(reader, shape->node, status, &error);
        }
    }
}

void drove_keep_times_of(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    drove_error error;
    if (reader_ok(reader) && scene->people.count)
        drove_reader_check(reader, section(reader, "people"),
                           drove_sim_keep_times(sim, scene->people.count, &error), &error);
}
