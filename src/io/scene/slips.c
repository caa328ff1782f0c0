/* Things in a scene that are legal, but would waste a run. */
#include "io/scene/scene.h"
#include "io/text/letters.h"

#include <stdio.h>

enum { MAX_WARNINGS = 50 };

static bool has_room(const drove_scene *scene) { return !drove_scene_warning(scene, MAX_WARNINGS); }

static void warn_of_blank(Reader *reader, drove_scene *scene, const Node *key) {
    const char *name = drove_read_string(reader, key, "a key", "");
    char policies[200] = "";
    for (uint32_t p = 0; equals_ignore_case(name, "policy") && drove_policy_name(p); p++)
        snprintf(policies + strlen(policies), sizeof policies - strlen(policies), "%s%s",
                 p ? ", " : " and the dog stands still; the policies are ", drove_policy_name(p));
    drove_source_warn(&reader->source, &scene->warnings, line_of(key),
                      "'%.40s' has no value, so it is ignored%s", name, policies);
}

/* A null is meant, except as a policy. Under `columns`, so is a blank. */
void drove_warn_of_blanks(Reader *reader, drove_scene *scene, const Node *node) {
    for (size_t i = 0; drove_item(reader, node, i) && has_room(scene); i++)
        drove_warn_of_blanks(reader, scene, drove_item(reader, node, i));
    const Node *key, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value) && has_room(scene); k++) {
        if (key->type != YAML_SCALAR_NODE) continue;
        const char *name = (const char *)key->data.scalar.value;
        const Node *written =
            reader->document->nodes.start + node->data.mapping.pairs.start[k].value - 1;
        if (!value && line_of(written) &&
            (!written->data.scalar.length || equals_ignore_case(name, "policy")))
            warn_of_blank(reader, scene, key);
        if (value && !equals_ignore_case(name, "columns"))
            drove_warn_of_blanks(reader, scene, value);
    }
}

static void warn_of_points(Reader *reader, drove_scene *scene, const Node *points,
                           const char *what) {
    Reader quiet = {reader->document, {.name = reader->source.name}, DROVE_OK, reader->changes};
    const Node *list = drove_without_floor(&quiet, points);
    for (size_t p = 0; drove_item(reader, list, p) && has_room(scene); p++) {
        const Node *node = drove_item(reader, list, p);
        Point at = drove_read_point(&quiet, node, what);
        double z = drove_read_floor(&quiet, node);
        if (isnan(z) && list != points) z = drove_read_floor(&quiet, points);
        /* One that is right on a fence is as good as beside it. */
        if (reader_ok(&quiet) && !drove_ground_walkable(scene->ground, at.x, at.y, z) &&
            drove_ground_clearance(scene->ground, at.x, at.y, z) > 0.01)
            drove_source_warn(
                &reader->source, &scene->warnings, line_of(node),
                "%s %zu, at (%.10g, %.10g), is off the walkable ground, so no dog can get there",
                what, p, at.x, at.y);
    }
}

void drove_warn_of_points_off_the_ground(Reader *reader, drove_scene *scene) {
    const Node *dogs = section(reader, "dogs");
    warn_of_points(reader, scene, section(reader, "waypoints"), "waypoint");
    for (size_t d = 0; drove_item(reader, dogs, d); d++)
        warn_of_points(reader, scene, drove_member(reader, drove_item(reader, dogs, d), "path"),
                       "the path's point");
}
