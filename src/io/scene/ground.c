/* A scene's field, fences, gates, obstacles and grass. */
#include "io/scene/scene.h"

#include <stdio.h>

static void read_shape(Reader *reader, const Node *node, const char *what, drove_shape_kind kind,
                       Shapes *shapes) {
    if (!node) return;
    if (kind == DROVE_FENCE || kind == DROVE_GATE)
        drove_read_points(reader, node, what, &shapes->points);
    else
        drove_read_area(reader, node, what, &shapes->points);
    double z = drove_read_floor(reader, node);
    if (kind == DROVE_FIELD && !isnan(z))
        drove_reader_fail(reader, node,
                          "the field bounds every floor, so it takes no z; fences bound one floor");
    drove_reader_check_alloc(reader, buffer_append(&shapes->heights, &z, sizeof z));
    drove_error name;
    Source source = {.name = reader->source.name, .error = &name};
    drove_source_describe(&source, line_of(node), "%s", what);
    drove_reader_check_alloc(reader, drove_shapes_close(shapes, kind, name.message));
}

static void read_shapes(Reader *reader, const char *key, const char *each, drove_shape_kind kind,
                        Shapes *shapes) {
    const Node *list = section(reader, key);
    for (size_t s = 0; s < drove_list_length(reader, list, key); s++) {
        const Node *item = drove_item(reader, list, s);
        const Node *shape = kind == DROVE_OBSTACLE ? drove_area_of_obstacle(reader, item) : item;
        if (!drove_is_timed_obstacle(reader, item) || kind != DROVE_OBSTACLE)
            read_shape(reader, shape, each, kind, shapes);
    }
}

static void read_capacity(Reader *reader, const Node *node, GateToggles *gate) {
    const double longest = 1e6; /* s */
    gate->service_seconds = drove_read_number(reader, drove_member(reader, node, "service"),
                                              "service", 1 / DROVE_MAX_GATE_FLOW, longest, 0);
    gate->max_flow = drove_read_number(reader, drove_member(reader, node, "max_flow"), "max_flow",
                                       1 / longest, DROVE_MAX_GATE_FLOW, 0);
    if (gate->service_seconds > 0 && gate->max_flow > 0)
        drove_reader_fail(reader, node, "give a gate 'service' or 'max_flow', and not both");
}

static void read_gate(Reader *reader, const Node *node, GateToggles *gate, Shapes *shapes) {
    static const char *const keys[] = {"line",    "open",     "toggle", "one_way",
                                       "service", "max_flow", NULL};
    enum { MAX_TOGGLES = 100000 };
    drove_check_keys(reader, node, "a gate", keys);
    read_shape(reader, drove_required_member(reader, node, "a gate", "line"), "a gate", DROVE_GATE,
               shapes);
    read_capacity(reader, node, gate);
    gate->starts_open = drove_read_bool(reader, drove_member(reader, node, "open"), "open",
                                        gate->service_seconds > 0 || gate->max_flow > 0);
    const Node *one_way = drove_member(reader, node, "one_way");
    if (one_way && (!drove_item(reader, one_way, 1) || drove_item(reader, one_way, 2)))
        drove_reader_fail(reader, one_way,
                          "a gate's one_way must be the direction through it, as [x, y]");
    gate->one_way = drove_read_point(reader, one_way, "one_way");
    if (one_way && gate->one_way.x == 0 && gate->one_way.y == 0)
        drove_reader_fail(reader, one_way, "a gate's one_way is [0, 0], which is no direction");
    const Node *toggles = drove_member(reader, node, "toggle");
    if (drove_item(reader, toggles, MAX_TOGGLES))
        drove_reader_fail(reader, toggles, "a gate has over %d times", MAX_TOGGLES);
    double last = 0;
    for (size_t t = 0; t < drove_list_length(reader, toggles, "toggle"); t++) {
        last = drove_read_number(reader, drove_item(reader, toggles, t), "the next time to toggle",
                                 last, 1e9, 0);
        drove_reader_check_alloc(reader, buffer_append(&gate->toggles, &last, sizeof last));
    }
}

static void read_gates(Reader *reader, drove_scene *scene, Shapes *shapes) {
    const Node *list = section(reader, "gates");
    size_t count = drove_list_length(reader, list, "gates");
    scene->gates = calloc(count + 1, sizeof *scene->gates);
    drove_reader_check_alloc(reader, scene->gates != NULL);
    for (; scene->gates && scene->gate_count < count; scene->gate_count++)
        read_gate(reader, drove_item(reader, list, scene->gate_count),
                  &scene->gates[scene->gate_count], shapes);
}

static void extend_to_groups(Extent *extent, const GroupList *all) {
    for (size_t g = 0; g < all->group_count; g++) {
        const Group *group = &all->groups[g];
        extend(extent, view_of_points(&group->area, 0), point_count(&group->area));
        if (!group->file) continue;
        drove_agents agents;
        drove_agent_file_agents(group->file, &agents, sizeof agents);
        extend(extent, agents.position, agents.count);
    }
}

static Extent extent_of_agents(const drove_scene *scene) {
    Extent extent = NO_EXTENT;
    extend_to_groups(&extent, &scene->sheep);
    extend_to_groups(&extent, &scene->people);
    return extent;
}

static bool is_in_range(Extent extent, Point origin) {
    return fmax(fmax(origin.x - extent.low.x, extent.high.x - origin.x),
                fmax(origin.y - extent.low.y, extent.high.y - origin.y)) < DROVE_MAX_RANGE;
}

/* Open or vast ground says nothing of where the agents are, so they set the origin, where floats
 * are finest, and the span of grass. */
static void fit_to_flocks(Reader *reader, drove_scene *scene, const Shapes *shapes,
                          drove_ground_plan *plan) {
    const double large_ground_size = 4000; /* m, along the longer side */
    const double wide_flock_span = 512; /* m: wider flocks on open ground set the span of grass */
    const double max_grass_span = 8192; /* m */
    Extent flocks = extent_of_agents(scene);
    Extent all = flocks;
    extend(&all, view_of_points(&shapes->points, 0), point_count(&shapes->points));
    extend(&all, plan->vertices, plan->vertex_count);
    for (size_t n = 0; plan->height_map && n < rim_length(plan->height_map); n++)
        include_point(&all, point_on_rim(plan->height_map, n));
    double span = 2 * sqrt(scene->sheep.count);
    if (flocks.low.x <= flocks.high.x) {
        span = fmax(span, longer_side(flocks));
        Point origin = {64 * round((flocks.low.x + flocks.high.x) / 128),
                        64 * round((flocks.low.y + flocks.high.y) / 128)};
        bool bare = plan->shape_count + plan->triangle_count == 0 && !plan->height_map;
        if (bare || (longer_side(all) > large_ground_size && is_in_range(all, origin))) {
            plan->origin_x = origin.x;
            plan->origin_y = origin.y;
        }
    }
    if (!section(reader, "field") && !section(reader, "ground") && span > wide_flock_span)
        scene->options.grass_span = (float)fmin(2 * span, max_grass_span);
}

/* The shapes' names hold their files and lines. Any other error is about the ground as a whole. */
static void create_ground(Reader *reader, drove_scene *scene, const drove_ground_plan *plan,
                          const char *mesh_file, const char *advice) {
    drove_error error;
    reader->status = drove_ground_create(plan, &scene->ground, &error);
    scene->options.ground = scene->ground;
    if (reader_ok(reader) || !reader->source.error) return;
    *reader->source.error = error;
    if (error.fault != DROVE_FAULT_SHAPE)
        drove_source_describe(&(Source){.name = mesh_file ? mesh_file : reader->source.name,
                                        .error = reader->source.error},
                              0, "%s%s", error.message, advice ? advice : "");
}

void drove_make_ground(Reader *reader, drove_scene *scene) {
    Shapes shapes = {0};
    Terrain terrain = {.shapes = &shapes,
                       .reference = &scene->reference,
                       .warnings = &scene->warnings,
                       .files = &scene->files,
                       .progress = scene->progress,
                       .progress_context = scene->progress_context};
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    read_shape(reader, section(reader, "field"), "the field", DROVE_FIELD, &shapes);
    read_shapes(reader, "fences", "a fence", DROVE_FENCE, &shapes);
    read_shapes(reader, "obstacles", "an obstacle", DROVE_OBSTACLE, &shapes);
    read_shapes(reader, "grass", "a patch of grass", DROVE_GRASS, &shapes);
    read_gates(reader, scene, &shapes);
    const char *mesh_file = drove_read_terrain(reader, scene, &terrain, &plan);
    drove_reader_check_alloc(reader, drove_shapes_to_plan(&shapes, &plan));
    scene->y_runs_down = terrain.y_runs_down;
    drove_place_groups(reader, scene, &scene->sheep);
    drove_place_groups(reader, scene, &scene->people);
    fit_to_flocks(reader, scene, &shapes, &plan);
    if (reader_ok(reader)) create_ground(reader, scene, &plan, mesh_file, terrain.advice);
    drove_check_group_floors(reader, scene, &scene->sheep);
    drove_check_group_floors(reader, scene, &scene->people);
    drove_warn_of_blocked_gates(reader, scene);
    drove_warn_of_points_off_the_ground(reader, scene);
    drove_shapes_free(&shapes);
    drove_free_terrain(&terrain);
}
