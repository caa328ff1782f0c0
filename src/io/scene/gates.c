/* Whether opening a scene's gates does any good. */
#include "io/scene/scene.h"

void drove_warn_of_blocked_gates(Reader *reader, drove_scene *scene) {
    const double overlap_distance = 0.05; /* m: a wall this near a gate's middle lies along it */
    for (size_t g = 0; g < scene->gate_count && reader_ok(reader); g++) {
        const Node *gate = drove_item(reader, section(reader, "gates"), g);
        double z = drove_read_floor(reader, drove_member(reader, gate, "line"));
        const Node *line = drove_without_floor(reader, drove_member(reader, gate, "line"));
        Point a = drove_read_point(reader, drove_item(reader, line, 0), "");
        Point b = drove_read_point(reader, drove_item(reader, line, 1), "");
        if (drove_ground_clearance(scene->ground, (a.x + b.x) / 2, (a.y + b.y) / 2, z) >=
            overlap_distance)
            continue;
        drove_error warning;
        drove_source_describe(
            &(Source){.name = reader->source.name, .error = &warning}, line_of(gate),
            "this gate lies on a wall, which stays when it opens; leave a gap for it");
        drove_warn(reader, scene, warning.message);
    }
}
