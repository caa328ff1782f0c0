#include "figures.h"

#include "cli/messages.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdbool.h>

static bool has_capacity(const drove_gate_figures *gate) {
    return gate->service_seconds > 0 || gate->max_flow > 0;
}

static void print_gates(const drove_sim *sim, FILE *to) {
    drove_gate_figures gate;
    bool any = false;
    for (uint32_t n = 0; drove_sim_measure_gate(sim, n, &gate, sizeof gate); n++) {
        if (!has_capacity(&gate)) continue;
        fprintf(to, "%s%" PRIu64,
                any ? ", " : "through the gates that have a capacity: ", gate.passed);
        any = true;
    }
    if (any) fputc('\n', to);
}

void print_figures(const drove_scene *scene, const drove_sim *sim, FILE *to) {
    const char *name;
    drove_line_figures line;
    for (uint32_t n = 0; (name = drove_scene_name(scene, DROVE_SCENE_LINE, n)) &&
                         drove_sim_measure_line(sim, n, &line, sizeof line);
         n++)
        fprintf(to, "line %s: %" PRIu64 " crossings, %.3g a second\n", name, line.count, line.flow);
    drove_area_figures area;
    for (uint32_t n = 0; (name = drove_scene_name(scene, DROVE_SCENE_AREA, n)) &&
                         drove_sim_measure_area(sim, n, &area, sizeof area);
         n++)
        fprintf(to, "area %s: %.3g people a square metre at the most, %.3g on average\n", name,
                area.max_density, area.mean_density);
    print_gates(sim, to);
}

/* It takes the value. */
static void print_member(const char *key, json_t *value) {
    printf(", \"%s\": ", key);
    if (!value) fatal(EXIT_FAILED, "no memory for the figures");
    json_dumpf(value, stdout, JSON_REAL_PRECISION(9));
    json_decref(value);
}

void print_figures_as_json(const drove_scene *scene, const drove_sim *sim) {
    const char *name;
    json_t *lines = json_object();
    drove_line_figures line;
    for (uint32_t n = 0; (name = drove_scene_name(scene, DROVE_SCENE_LINE, n)) &&
                         drove_sim_measure_line(sim, n, &line, sizeof line);
         n++)
        json_object_set_new(
            lines, name, json_pack("{sIsf}", "count", (json_int_t)line.count, "flow", line.flow));
    print_member("lines", lines);
    json_t *areas = json_object();
    drove_area_figures area;
    for (uint32_t n = 0; (name = drove_scene_name(scene, DROVE_SCENE_AREA, n)) &&
                         drove_sim_measure_area(sim, n, &area, sizeof area);
         n++)
        json_object_set_new(areas, name,
                            json_pack("{sfsf}", "max_density", area.max_density, "mean_density",
                                      area.mean_density));
    print_member("areas", areas);
    json_t *gates = json_array();
    drove_gate_figures gate;
    for (uint32_t n = 0; drove_sim_measure_gate(sim, n, &gate, sizeof gate); n++)
        if (has_capacity(&gate))
            json_array_append_new(gates, json_pack("{sIsIsI}", "gate", (json_int_t)n, "passed",
                                                   (json_int_t)gate.passed, "queueing",
                                                   (json_int_t)gate.queueing));
    print_member("gates", gates);
}
