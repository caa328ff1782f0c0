/* A scene's gates once its ground is made: when they open, and whether that does any good. */
#include "io/scene/scene.h"

/* How many times the gate has been toggled by the simulation's present step. */
static size_t toggles_so_far(const GateTimes *gate, const drove_sim *sim) {
    drove_sim_stats stats = stats_of(sim);
    const double *times = (const void *)gate->toggles.bytes;
    size_t count = gate->toggles.length / sizeof *times;
    size_t past = 0;
    while (past < count && times[past] < stats.seconds + stats.step_seconds / 2) past++;
    return past;
}

static bool is_open_after(const GateTimes *gate, size_t toggles) {
    return gate->starts_open != toggles % 2;
}

void drove_scene_work_gates(const drove_scene *scene, drove_sim *sim) {
    for (uint32_t g = 0; g < scene->gate_count; g++) {
        const GateTimes *gate = &scene->gates[g];
        drove_sim_set_gate(sim, g, is_open_after(gate, toggles_so_far(gate, sim)), NULL);
    }
}

int drove_scene_gate_will_open(const drove_scene *scene, const drove_sim *sim, uint32_t gate) {
    if (gate >= scene->gate_count) return 0;
    const GateTimes *times = &scene->gates[gate];
    size_t past = toggles_so_far(times, sim);
    return is_open_after(times, past) || past < times->toggles.length / sizeof(double);
}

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
