/* Points, lines and areas as a scene writes them. */
#include "io/scene/scene.h"

static double read_coordinate(Reader *reader, const Node *list, size_t index) {
    return drove_read_number(reader, drove_item(reader, list, index), "a coordinate",
                             -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE, 0);
}

static bool is_a_number(Reader *reader, const Node *node) {
    node = drove_resolved(reader, node);
    drove_refuse_unknown_place(reader, node);
    return node && node->type == YAML_SCALAR_NODE;
}

static bool names_a_floor(const Node *node) { return node && node->type == YAML_MAPPING_NODE; }

const Node *drove_without_floor(Reader *reader, const Node *node) {
    static const char *const keys[] = {"at", "z", NULL};
    const char *what = "a place on a floor";
    for (int depth = 0; depth < 2 && names_a_floor(drove_resolved(reader, node)); depth++) {
        node = drove_resolved(reader, node);
        drove_check_keys(reader, node, what, keys);
        node = drove_required_member(reader, node, what, "at");
    }
    node = drove_resolved(reader, node);
    drove_refuse_unknown_place(reader, node);
    return node;
}

static double read_z(Reader *reader, const Node *node, double fallback) {
    node = drove_resolved(reader, node);
    if (!names_a_floor(node)) return fallback;
    fallback = read_z(reader, drove_member(reader, node, "at"), fallback);
    return drove_read_number(reader, drove_member(reader, node, "z"), "z", -DROVE_MAX_MAGNITUDE,
                             DROVE_MAX_MAGNITUDE, fallback);
}

double drove_read_floor(Reader *reader, const Node *node) {
    const Node *list = drove_without_floor(reader, node);
    double sum = 0;
    double count = 0;
    for (size_t i = 0; drove_item(reader, list, i); i++) {
        double z = read_z(reader, drove_item(reader, list, i), NAN);
        sum += isnan(z) ? 0 : z;
        count += !isnan(z);
    }
    return read_z(reader, node, count > 0 ? sum / count : NAN);
}

drove_values drove_read_floors(Reader *reader, const Node *node, Buffer *heights) {
    const Node *list = drove_without_floor(reader, node);
    for (size_t i = 0; drove_item(reader, list, i) && reader_ok(reader); i++) {
        double z = read_z(reader, drove_item(reader, list, i), read_z(reader, node, NAN));
        drove_reader_check_alloc(reader, buffer_append(heights, &z, sizeof z));
    }
    return drove_strided(heights->bytes, 0);
}

Point drove_read_point(Reader *reader, const Node *node, const char *what) {
    node = drove_without_floor(reader, node);
    if (node && (node->type != YAML_SEQUENCE_NODE || drove_list_length(reader, node, what) != 2))
        drove_reader_fail(reader, node, "in %s, a point must be [x, y]", what);
    return (Point){read_coordinate(reader, node, 0), read_coordinate(reader, node, 1)};
}

void drove_check_point_count(Reader *reader, const Node *node, size_t count) {
    const size_t most = 2 * (size_t)DROVE_MAX_WALLS;
    if (count > most) drove_reader_fail(reader, node, "the scene has over %zu points", most);
}

void drove_read_points(Reader *reader, const Node *node, const char *what, Buffer *points) {
    node = drove_without_floor(reader, node);
    size_t count = drove_list_length(reader, node, what);
    drove_check_point_count(reader, node, point_count(points) + count);
    for (size_t i = 0; i < count && reader_ok(reader); i++) {
        const Node *item = drove_item(reader, node, i);
        if (is_a_number(reader, item))
            drove_reader_fail(reader, item, "%s must be a list of points, as in [[0, 0], [5, 0]]",
                              what);
        Point point = drove_read_point(reader, item, what);
        drove_reader_check_alloc(reader, buffer_append(points, &point, sizeof point));
    }
}

void drove_read_area(Reader *reader, const Node *node, const char *what, Buffer *points) {
    node = drove_without_floor(reader, node);
    const Node *first = drove_item(reader, node, 0);
    if (!node || !reader_ok(reader)) return;
    if (first && !is_a_number(reader, first) && drove_item(reader, node, 2)) {
        drove_read_points(reader, node, what, points);
    } else if (is_a_number(reader, first) && drove_list_length(reader, node, what) == 4) {
        double x0 = read_coordinate(reader, node, 0);
        double y0 = read_coordinate(reader, node, 1);
        double x1 = read_coordinate(reader, node, 2);
        double y1 = read_coordinate(reader, node, 3);
        Point corners[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
        drove_reader_check_alloc(reader, buffer_append(points, corners, sizeof corners));
    } else {
        drove_reader_fail(reader, node,
                          "%s must be [x0, y0, x1, y1] or a list of at least three [x, y] corners",
                          what);
    }
}

void drove_read_place(Reader *reader, const Node *node, const char *what, Buffer *points) {
    node = drove_without_floor(reader, node);
    const Node *first = drove_item(reader, node, 0);
    bool is_flat = is_a_number(reader, first);
    size_t length = first ? drove_list_length(reader, node, what) : 0;
    if (is_flat && length == 2) {
        Point point = drove_read_point(reader, node, what);
        drove_reader_check_alloc(reader, buffer_append(points, &point, sizeof point));
    } else if (is_flat ? length == 4 : length >= 3) {
        drove_read_area(reader, node, what, points);
    } else if (node) {
        drove_reader_fail(reader, node,
                          "%s must be a point [x, y], a box [x0, y0, x1, y1], or a list of at "
                          "least three [x, y] corners",
                          what);
    }
}

drove_units drove_read_units(Reader *reader, const Node *node) {
    static const char *const units[] = {"auto", "metres", "degrees", "meters", NULL};
    size_t choice = drove_read_choice(reader, drove_member(reader, node, "units"), "unit", units);
    return choice > DROVE_DEGREES ? DROVE_METRES : (drove_units)choice;
}

const char *drove_read_crs(Reader *reader, const Node *node, Epsg *epsg) {
    const Node *crs = drove_member(reader, node, "crs");
    const char *name = drove_read_string(reader, crs, "crs", NULL);
    if (name && !drove_parse_epsg(name, epsg))
        drove_reader_fail(reader, crs, "crs is '%.40s'; it must be a code such as EPSG:27700",
                          name);
    if (name && drove_member(reader, node, "units"))
        drove_reader_fail(reader, crs, "give 'crs' or 'units', and not both");
    return name ? epsg->text : NULL;
}
