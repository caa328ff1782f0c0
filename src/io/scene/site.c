/* What a scene lays on its ground: obstacles that come and go, zones and links. */
#include "base/digest.h"
#include "io/scene/scene.h"

bool drove_is_timed_obstacle(const Reader *reader, const Node *node) {
    return drove_member(reader, node, "from") || drove_member(reader, node, "until");
}

const Node *drove_area_of_obstacle(Reader *reader, const Node *node) {
    static const char *const keys[] = {"area", "from", "until", NULL};
    if (!drove_member(reader, node, "area") && !drove_is_timed_obstacle(reader, node)) return node;
    drove_check_keys(reader, node, "an obstacle", keys);
    return drove_required_member(reader, node, "an obstacle", "area");
}

static void read_value(Reader *reader, const Node *node, const char *key, double least, double most,
                       double *value) {
    *value = drove_read_number(reader, drove_member(reader, node, key), key, least, most, *value);
}

static drove_feature feature_of_kind(drove_feature_kind kind) {
    drove_feature feature;
    drove_feature_init(&feature, sizeof feature);
    feature.kind = kind;
    return feature;
}

static void add(Reader *reader, const Node *node, const drove_feature *feature, drove_sim *sim) {
    drove_error error;
    if (reader_ok(reader))
        drove_reader_check(reader, node,
                           drove_router_add(drove_sim_router(sim), feature, NULL, &error), &error);
}

static void add_area(Reader *reader, const Node *node, const char *what, drove_feature feature,
                     drove_sim *sim) {
    const Node *area = drove_required_member(reader, node, what, "area");
    const double z = drove_read_floor(reader, area);
    Buffer corners = {0};
    drove_read_area(reader, area, what, &corners);
    feature.corners = view_of_area(&corners, &z);
    feature.corner_count = point_count(&corners);
    read_value(reader, node, "from", 0, 1e9, &feature.from_seconds);
    read_value(reader, node, "until", 0, 1e9, &feature.until_seconds);
    add(reader, node, &feature, sim);
    free(corners.bytes);
}

static void add_zone(Reader *reader, const Node *node, drove_sim *sim) {
    static const char *const keys[] = {"area", "speed", "cost", "from", "until", NULL};
    drove_feature zone = feature_of_kind(DROVE_FEATURE_ZONE);
    drove_check_keys(reader, node, "a zone", keys);
    if (!drove_member(reader, node, "speed") && !drove_member(reader, node, "cost"))
        drove_reader_fail(reader, node, "a zone needs 'speed' or 'cost'");
    read_value(reader, node, "speed", DROVE_MIN_ZONE_SPEED, DROVE_MAX_ZONE_SPEED, &zone.speed);
    read_value(reader, node, "cost", 1, DROVE_MAX_ZONE_COST, &zone.cost);
    add_area(reader, node, "a zone", zone, sim);
}

static void add_link(Reader *reader, const Node *node, drove_sim *sim) {
    static const char *const keys[] = {"from", "to", "seconds", "one_way", NULL};
    drove_feature link = feature_of_kind(DROVE_FEATURE_LINK);
    drove_check_keys(reader, node, "a link", keys);
    double ends[2][3];
    for (int end = 0; end < 2; end++) {
        const Node *place = drove_required_member(reader, node, "a link", keys[end]);
        const Point at = drove_read_point(reader, place, "a link");
        memcpy(ends[end], (double[]){at.x, at.y, drove_read_floor(reader, place)}, sizeof *ends);
    }
    link.corners = drove_doubles3(&ends[0][0], &ends[0][1], &ends[0][2], sizeof *ends);
    link.corner_count = 2;
    read_value(reader, node, "seconds", 0, DROVE_MAX_LINK_SECONDS, &link.seconds);
    link.one_way = drove_read_bool(reader, drove_member(reader, node, "one_way"), "one_way", false);
    add(reader, node, &link, sim);
}

void drove_start_site(Reader *reader, drove_sim *sim) {
    const Node *obstacles = section(reader, "obstacles");
    for (size_t n = 0; drove_item(reader, obstacles, n); n++)
        if (drove_is_timed_obstacle(reader, drove_item(reader, obstacles, n)))
            add_area(reader, drove_item(reader, obstacles, n), "an obstacle",
                     feature_of_kind(DROVE_FEATURE_OBSTACLE), sim);
    for (size_t n = 0; n < drove_list_length(reader, section(reader, "zones"), "zones"); n++)
        add_zone(reader, drove_item(reader, section(reader, "zones"), n), sim);
    for (size_t n = 0; n < drove_list_length(reader, section(reader, "links"), "links"); n++)
        add_link(reader, drove_item(reader, section(reader, "links"), n), sim);
}

uint64_t drove_digest_of_timed_obstacles(const Reader *reader) {
    const Node *obstacles = section(reader, "obstacles");
    uint64_t digest = 0;
    for (size_t n = 0; drove_item(reader, obstacles, n); n++)
        if (drove_is_timed_obstacle(reader, drove_item(reader, obstacles, n)))
            digest = with_word(digest,
                               drove_digest_of_node(reader, drove_item(reader, obstacles, n), ""));
    return digest;
}
