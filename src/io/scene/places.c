/* The names under `places`, each of which may stand wherever a point or an area may. */
#include "io/scene/scene.h"
#include "io/text/decimal.h"

static const char *name_in(const Node *node) {
    Decimal number;
    if (!node || node->type != YAML_SCALAR_NODE) return NULL;
    const char *text = (const char *)node->data.scalar.value;
    return drove_parse_decimal(text, &number) ? NULL : text;
}

const Node *drove_resolved(const Reader *reader, const Node *node) {
    const char *name = name_in(node);
    const Node *place = name ? drove_member(reader, section(reader, "places"), name) : NULL;
    return place ? place : node;
}

void drove_refuse_unknown_place(Reader *reader, const Node *node) {
    const Node *places = section(reader, "places");
    if (!places || !name_in(node)) return;
    Buffer names = {0};
    const Node *key, *value;
    bool has_room = true;
    for (size_t k = 0; has_room && drove_pair(reader, places, k, &key, &value); k++)
        has_room =
            !value || buffer_append(&names, (const void *)&key->data.scalar.value, sizeof(char *));
    has_room =
        has_room && buffer_append(&names, (const void *)&(const char *){NULL}, sizeof(char *));
    drove_reader_check_alloc(reader, has_room);
    if (has_room)
        drove_read_choice(reader, node, "place", (const char *const *)(void *)names.bytes);
    free(names.bytes);
}

/* So no name can lead back to itself. */
static void refuse_names_in(Reader *reader, const Node *node) {
    if (drove_resolved(reader, node) != node)
        drove_reader_fail(reader, node,
                          "a place must be given in numbers, and not by another's name");
    for (size_t i = 0; drove_item(reader, node, i); i++)
        refuse_names_in(reader, drove_item(reader, node, i));
    const Node *key, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++)
        refuse_names_in(reader, value);
}

void drove_add_named_shape(Reader *reader, drove_scene *scene, drove_scene_part part,
                           const Node *key, const Node *value) {
    NamedShape shape = {drove_read_string(reader, key, "a name", ""), .node = value};
    if (part == DROVE_SCENE_PLACE) drove_read_place(reader, value, "a place", &shape.points);
    if (part == DROVE_SCENE_AREA) drove_read_area(reader, value, "an area", &shape.points);
    if (part == DROVE_SCENE_LINE) drove_read_points(reader, value, "a line", &shape.points);
    if (part == DROVE_SCENE_LINE && point_count(&shape.points) != 2)
        drove_reader_fail(reader, value, "a counting line has two ends, as in [[8, 2], [8, 3]]");
    shape.z = drove_read_floor(reader, value);
    if (buffer_append(&scene->shapes[part], &shape, sizeof shape)) return;
    drove_reader_check_alloc(reader, false);
    free(shape.points.bytes);
}

void drove_read_places(Reader *reader, drove_scene *scene) {
    const Node *places = section(reader, "places");
    const Node *key, *value;
    drove_check_keys(reader, places, "places", NULL);
    for (size_t k = 0; drove_pair(reader, places, k, &key, &value); k++) {
        if (!name_in(key)) drove_reader_fail(reader, key, "a place's name must not be a number");
        refuse_names_in(reader, value);
        drove_add_named_shape(reader, scene, DROVE_SCENE_PLACE, key, value);
    }
}

const NamedShape *drove_named_shape(const drove_scene *scene, drove_scene_part part,
                                    size_t number) {
    if ((unsigned)part >= DROVE_SCENE_GROUP ||
        number >= scene->shapes[part].length / sizeof(NamedShape))
        return NULL;
    return (const NamedShape *)(void *)scene->shapes[part].bytes + number;
}

void drove_free_named_shapes(drove_scene *scene) {
    for (drove_scene_part part = DROVE_SCENE_PLACE; part < DROVE_SCENE_GROUP; part++) {
        for (size_t n = 0; drove_named_shape(scene, part, n); n++)
            free(drove_named_shape(scene, part, n)->points.bytes);
        free(scene->shapes[part].bytes);
    }
}

const char *drove_scene_name(const drove_scene *scene, drove_scene_part part, size_t number) {
    if (part == DROVE_SCENE_GROUP)
        return number < scene->people.group_count ? scene->walks[number].name : NULL;
    const NamedShape *shape = drove_named_shape(scene, part, number);
    return shape ? shape->name : NULL;
}

int drove_scene_corner(const drove_scene *scene, drove_scene_part part, size_t number, size_t index,
                       double point[3]) {
    const NamedShape *shape = drove_named_shape(scene, part, number);
    if (!shape || index >= point_count(&shape->points)) return 0;
    memcpy(point, shape->points.bytes + index * sizeof(Point), sizeof(Point));
    point[2] = shape->z;
    return 1;
}
