/* A scene's field, fences, gates, obstacles and grass. */
#include "base/views.h"
#include "io/scene/scene.h"

#include <stdio.h>

static void read_shape(Reader *reader, const Node *node, const char *what, drove_shape_kind kind,
                       Shapes *shapes) {
    if (!node) return;
    if (kind == DROVE_FENCE || kind == DROVE_GATE)
        drove_read_points(reader, node, what, &shapes->points);
    else
        drove_read_area(reader, node, what, &shapes->points);
    drove_error name;
    Source source = {.name = reader->source.name, .error = &name};
    drove_source_describe(&source, line_of(node), "%s", what);
    drove_need_memory(reader, drove_shapes_close(shapes, kind, name.message));
}

static void read_shapes(Reader *reader, const char *key, const char *each, drove_shape_kind kind,
                        Shapes *shapes) {
    const Node *list = section(reader, key);
    for (size_t s = 0; s < drove_list_length(reader, list, key); s++)
        read_shape(reader, drove_item(reader, list, s), each, kind, shapes);
}

static void read_gate(Reader *reader, const Node *node, GateTimes *gate, Shapes *shapes) {
    static const char *const keys[] = {"line", "open", "toggle", NULL};
    enum { MOST_TOGGLES = 100000 };
    drove_check_keys(reader, node, "a gate", keys);
    read_shape(reader, drove_needed_member(reader, node, "a gate", "line"), "a gate", DROVE_GATE,
               shapes);
    gate->starts_open =
        drove_read_switch(reader, drove_member(reader, node, "open"), "open", false);
    const Node *toggles = drove_member(reader, node, "toggle");
    if (drove_item(reader, toggles, MOST_TOGGLES))
        drove_complain(reader, toggles, "a gate has over %d times", MOST_TOGGLES);
    double last = 0;
    for (size_t t = 0; t < drove_list_length(reader, toggles, "toggle"); t++) {
        last = drove_read_number(reader, drove_item(reader, toggles, t), "the next time to toggle",
                                 last, 1e9, 0);
        drove_need_memory(reader, buffer_append(&gate->toggles, &last, sizeof last));
    }
}

static void read_gates(Reader *reader, drove_scene *scene, Shapes *shapes) {
    const Node *list = section(reader, "gates");
    size_t count = drove_list_length(reader, list, "gates");
    scene->gates = calloc(count + 1, sizeof *scene->gates);
    drove_need_memory(reader, scene->gates != NULL);
    for (; scene->gates && scene->gate_count < count; scene->gate_count++)
        read_gate(reader, drove_item(reader, list, scene->gate_count),
                  &scene->gates[scene->gate_count], shapes);
}

void drove_scene_work_gates(const drove_scene *scene, drove_sim *sim) {
    if (!scene->gate_count) return;
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    for (uint32_t g = 0; g < scene->gate_count; g++) {
        const double *toggles = (const void *)scene->gates[g].toggles.bytes;
        size_t past = 0, count = scene->gates[g].toggles.length / sizeof *toggles;
        while (past < count && toggles[past] < stats.seconds + stats.step_seconds / 2) past++;
        drove_sim_set_gate(sim, g, scene->gates[g].starts_open != past % 2, NULL);
    }
}

typedef struct Extent {
    Point low, high;
} Extent;

static void extend(Extent *extent, drove_vectors points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Point point = read_vector(&points, i);
        extent->low = (Point){fmin(extent->low.x, point.x), fmin(extent->low.y, point.y)};
        extent->high = (Point){fmax(extent->high.x, point.x), fmax(extent->high.y, point.y)};
    }
}

static Extent extent_of_flocks(Reader *reader, const drove_scene *scene) {
    Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Buffer corners = {0};
    for (size_t f = 0; f < scene->flock_count; f++) {
        drove_read_area(
            reader, drove_member(reader, drove_item(reader, section(reader, "flocks"), f), "area"),
            "area", &corners);
        if (!scene->flocks[f].file) continue;
        drove_agents agents;
        drove_agent_file_agents(scene->flocks[f].file, &agents, sizeof agents);
        extend(&extent, agents.position, agents.count);
    }
    extend(&extent, view_of_points(&corners, 0), point_count(&corners));
    free(corners.bytes);
    return extent;
}

/* Open ground says nothing of where the sheep are, so they set the origin and the span of grass. */
static void fit_to_flocks(Reader *reader, drove_scene *scene, drove_ground_plan *plan) {
    Extent extent = extent_of_flocks(reader, scene);
    const Flock *last = scene->flock_count ? &scene->flocks[scene->flock_count - 1] : NULL;
    double span = last ? 2 * sqrt(last->first_id + last->count) : 0;
    if (extent.low.x <= extent.high.x) {
        span = fmax(span, fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y));
        if (plan->shape_count == 0) {
            plan->origin_x = 64 * round((extent.low.x + extent.high.x) / 128);
            plan->origin_y = 64 * round((extent.low.y + extent.high.y) / 128);
        }
    }
    if (!section(reader, "field") && span > 512)
        scene->options.grass_span = (float)fmin(2 * span, 8192);
}

void drove_make_ground(Reader *reader, drove_scene *scene) {
    Shapes shapes = {0};
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    read_shape(reader, section(reader, "field"), "the field", DROVE_FIELD, &shapes);
    read_shapes(reader, "fences", "a fence", DROVE_FENCE, &shapes);
    read_shapes(reader, "obstacles", "an obstacle", DROVE_OBSTACLE, &shapes);
    read_shapes(reader, "grass", "a patch of grass", DROVE_GRASS, &shapes);
    read_gates(reader, scene, &shapes);
    drove_need_memory(reader, drove_shapes_to_plan(&shapes, &plan));
    fit_to_flocks(reader, scene, &plan);
    /* The shapes' names hold their files and lines. */
    if (reads_well(reader))
        reader->status = drove_ground_create(&plan, &scene->ground, reader->source.error);
    scene->options.ground = scene->ground;
    drove_shapes_free(&shapes);
}
