/* Makes a ground from the host's plan. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/views.h"
#include "ground/floors/laid_outlines.h"
#include "ground/floors/layout.h"
#include "ground/height_map.h"
#include "ground/identity.h"

#include <stdio.h>

typedef struct Builder {
    drove_ground *ground;
    const drove_ground_plan *plan;
    Outline *outlines; /* one for each shape */
    drove_error *error;
    BoundaryEdge *boundary;
    uint32_t boundary_count;
} Builder;

drove_status drove_ground_plan_init(drove_ground_plan *plan, size_t size) {
    drove_ground_plan defaults = {.size = size, .origin_x = NAN, .origin_y = NAN, .max_step = 0.3f};
    return drove_export_sized(plan, size, &defaults, sizeof defaults);
}

static drove_status out_of_memory(drove_error *error) {
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the ground");
}

/* Faulty views and points are passed over here, and refused with their names later. */
static void add_to_box(Point box[2], Point point) {
    if (!(fabs(point.x) <= DROVE_MAX_COORDINATE && fabs(point.y) <= DROVE_MAX_COORDINATE)) return;
    box[0] = (Point){fmin(box[0].x, point.x), fmin(box[0].y, point.y)};
    box[1] = (Point){fmax(box[1].x, point.x), fmax(box[1].y, point.y)};
}

static void grow_box(Point box[2], drove_vectors points, size_t count) {
    ViewCheck check = {count, NULL, DROVE_OK};
    drove_check_vectors3(&check, "", &points);
    for (size_t i = 0; check.status == DROVE_OK && points.x && i < count; i++)
        add_to_box(box, read_vector(&points, i));
}

static void grow_box_by_rim(Point box[2], const drove_height_map *map) {
    for (size_t n = 0; n < rim_length(map); n++) add_to_box(box, point_on_rim(map, n));
}

/* A round number, so that round coordinates stay exact. */
static Point choose_origin(const drove_ground_plan *plan) {
    if (!isnan(plan->origin_x)) return (Point){plan->origin_x, plan->origin_y};
    Point box[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const drove_shape *shape = plan->shapes; shape < plan->shapes + plan->shape_count; shape++)
        if (shape->count <= DROVE_MAX_PATH) grow_box(box, shape->corners, shape->count);
    if (plan->triangle_count) grow_box(box, plan->vertices, plan->vertex_count);
    if (plan->height_map) grow_box_by_rim(box, plan->height_map);
    if (box[0].x > box[1].x) return (Point){0, 0};
    return (Point){64 * floor((box[0].x + box[1].x) / 128 + 0.5),
                   64 * floor((box[0].y + box[1].y) / 128 + 0.5)};
}

static bool is_area(drove_shape_kind kind) { return kind != DROVE_FENCE && kind != DROVE_GATE; }

static bool bounds_every_floor(drove_shape_kind kind) {
    return kind == DROVE_FIELD || kind == DROVE_HOLE;
}

typedef struct ShapeName {
    char text[32];
} ShapeName;

static drove_shape named_shape(const drove_ground_plan *plan, size_t number, ShapeName *name) {
    drove_shape shape = plan->shapes[number];
    if (shape.name) return shape;
    snprintf(name->text, sizeof name->text, "shape %zu", number);
    shape.name = name->text;
    return shape;
}

static drove_status take_shape(Builder *builder, size_t number) {
    drove_ground *ground = builder->ground;
    ShapeName name;
    drove_shape shape = named_shape(builder->plan, number, &name);
    if ((unsigned)shape.kind > DROVE_GRASS)
        return drove_fail(builder->error, DROVE_BAD_INPUT, "%s is of no known kind", shape.name);
    Outline *outline = &builder->outlines[number];
    drove_status status =
        drove_take_outline(&ground->heap, ground->origin, &shape,
                           is_area(shape.kind) ? POLYGON : POLYLINE, outline, builder->error);
    for (uint32_t i = 0; i < outline->count; i++)
        ground->bounds = including(ground->bounds, outline->corners[i]);
    return status;
}

/* Once the floors are known. */
static drove_status check_floor_of_shape(const Builder *builder, size_t number) {
    float z = (float)floor_of_shape(&builder->plan->shapes[number]);
    if (isnan(z)) return DROVE_OK;
    ShapeName name;
    drove_shape shape = named_shape(builder->plan, number, &name);
    if (bounds_every_floor(shape.kind) && has_floors(builder->ground))
        return drove_fail(builder->error, DROVE_BAD_INPUT,
                          "%s bounds every floor, so it takes no z; fences bound one floor",
                          shape.name);
    return drove_check_floor(builder->ground, builder->outlines[number],
                             is_area(shape.kind) ? POLYGON : POLYLINE, z, shape.name, SIZE_MAX,
                             builder->error);
}

static uint32_t walls_of(drove_shape_kind kind, Outline outline) {
    return kind == DROVE_GRASS ? 0 : outline.count - !is_area(kind);
}

/* Which layers a shape is on. */
static bool choose_layers(const Builder *builder, size_t number, LayerShares *shares) {
    drove_ground *ground = builder->ground;
    drove_shape_kind kind = builder->plan->shapes[number].kind;
    float z = (float)floor_of_shape(&builder->plan->shapes[number]);
    if (bounds_every_floor(kind)) {
        memset(shares, 1, sizeof *shares);
        return true;
    }
    return drove_find_shares(ground, &ground->heap, builder->outlines[number],
                             is_area(kind) ? POLYGON : POLYLINE, z, shares);
}

/* `layer` is NULL on a ground with one floor. */
static void add_walls_of(Builder *builder, size_t number, uint32_t gate_slot, const Layer *layer,
                         DynamicArray *walls) {
    drove_shape_kind kind = builder->plan->shapes[number].kind;
    Outline outline = builder->outlines[number];
    bool solid = kind == DROVE_HOLE || kind == DROVE_OBSTACLE;
    for (uint32_t i = 0; i < walls_of(kind, outline); i++) {
        Vec from = outline.corners[i];
        Vec to = outline.corners[(i + 1) % outline.count];
        Wall wall = wall_between(solid ? to : from, solid ? from : to, gate_slot, kind);
        if (layer)
            drove_lay_wall(builder->ground, layer, wall, walls);
        else
            append(&builder->ground->heap, walls, &wall, sizeof wall);
    }
}

static drove_status check_wall_count(uint64_t count, drove_error *error) {
    if (count <= DROVE_MAX_WALLS) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT, "the ground has %llu walls; the limit is %u",
                      (unsigned long long)count, DROVE_MAX_WALLS);
}

static drove_status make_walls(Builder *builder) {
    drove_ground *ground = builder->ground;
    const drove_ground_plan *plan = builder->plan;
    uint64_t count = builder->boundary_count;
    for (size_t s = 0; s < plan->shape_count; s++)
        count += walls_of(plan->shapes[s].kind, builder->outlines[s]);
    if (count > DROVE_MAX_WALLS) return check_wall_count(count, builder->error);
    DynamicArray walls = {drove_heap_allocate(&ground->heap, count * sizeof(Wall)),
                          .capacity = (uint32_t)count};
    walls.out_of_memory = !walls.items;
    for (uint32_t r = 0; r < builder->boundary_count; r++) {
        Wall edge = wall_between(builder->boundary[r].from, builder->boundary[r].to, 0, DROVE_EDGE);
        append(&ground->heap, &walls, &edge, sizeof edge);
    }
    for (size_t s = 0; s < plan->shape_count && walls.count <= DROVE_MAX_WALLS; s++) {
        uint32_t gate_slot = plan->shapes[s].kind == DROVE_GATE ? ++ground->gate_count : 0;
        if (!has_floors(ground)) {
            add_walls_of(builder, s, gate_slot, NULL, &walls);
            continue;
        }
        LayerShares shares;
        walls.out_of_memory |= !choose_layers(builder, s, &shares);
        for (uint32_t n = 0; n < ground->floors.layer_count; n++)
            if (shares.samples[n])
                add_walls_of(builder, s, gate_slot, &ground->floors.layers[n], &walls);
    }
    ground->walls = walls.items;
    ground->wall_count = walls.count;
    if (walls.out_of_memory || (has_floors(ground) && !drove_list_drawn_walls(ground)))
        return out_of_memory(builder->error);
    return check_wall_count(walls.count, builder->error);
}

static bool bound_gates(drove_ground *ground) {
    Bounds *boxes = ground->gate_bounds =
        drove_heap_allocate(&ground->heap, (ground->gate_count + 1) * sizeof *boxes);
    if (!boxes) return false;
    for (uint32_t slot = 0; slot <= ground->gate_count; slot++) boxes[slot] = NO_BOUNDS;
    for (const Wall *wall = ground->walls; wall < ground->walls + ground->wall_count; wall++)
        boxes[wall->gate_slot] = including(including(boxes[wall->gate_slot], wall->from), wall->to);
    for (uint32_t slot = 0; slot <= ground->gate_count; slot++) /* a gate may miss every floor */
        if (boxes[slot].low.x > boxes[slot].high.x) boxes[slot] = (Bounds){{0, 0}, {0, 0}};
    return true;
}

static uint32_t ends_of_wall(const void *walls, uint32_t number, Vec corners[3]) {
    corners[0] = ((const Wall *)walls)[number].from;
    corners[1] = ((const Wall *)walls)[number].to;
    return 2;
}

BucketPlan drove_plan_of_walls(const drove_ground *ground, bool is_far) {
    return (BucketPlan){ground->walls,  ground->wall_count,
                        ends_of_wall,   ground->bounds,
                        is_far ? 4 : 2, (is_far ? FAR_REACH : NEAR_REACH) + BUCKET_MARGIN};
}

static bool list_few_walls(drove_ground *ground) {
    enum { FEW = 256 };
    if (!ground->wall_count || ground->wall_count > FEW) return true;
    ground->few_walls = drove_heap_allocate(&ground->heap, ground->wall_count * sizeof(uint32_t));
    for (uint32_t w = 0; ground->few_walls && w < ground->wall_count; w++) ground->few_walls[w] = w;
    return ground->few_walls != NULL;
}

static drove_status bucket_walls(drove_ground *ground, drove_error *error) {
    double length = 0;
    for (uint32_t w = 0; w < ground->wall_count; w++)
        length += distance(ground->walls[w].from, ground->walls[w].to);
    if (length > DROVE_MAX_WALL_LENGTH)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the ground has %.0f km of walls; the limit is %.0f", length / 1000,
                          DROVE_MAX_WALL_LENGTH / 1000);
    if (!list_few_walls(ground)) return out_of_memory(error);
    BucketPlan near = drove_plan_of_walls(ground, false);
    BucketPlan far = drove_plan_of_walls(ground, true);
    return drove_buckets_fill(&ground->near, &ground->heap, &near) &&
                   drove_buckets_fill(&ground->far, &ground->heap, &far)
               ? DROVE_OK
               : out_of_memory(error);
}

static void lay_area(Builder *builder, size_t number, DynamicArray *laid) {
    drove_ground *ground = builder->ground;
    LayerShares shares;
    laid->out_of_memory |= !choose_layers(builder, number, &shares);
    for (uint32_t n = 0; n < ground->floors.layer_count && !laid->out_of_memory; n++) {
        if (!shares.samples[n]) continue;
        Outline outline = drove_polygon_in_layer(&ground->heap, &ground->floors.layers[n],
                                                 builder->outlines[number]);
        laid->out_of_memory = !outline.corners;
        append(&ground->heap, laid, &outline, sizeof outline);
        if (laid->out_of_memory) drove_heap_free(&ground->heap, outline.corners);
    }
}

static bool gather_areas(Builder *builder, Areas *areas, drove_shape_kind kind) {
    drove_ground *ground = builder->ground;
    DynamicArray chosen = {0};
    for (size_t s = 0; s < builder->plan->shape_count; s++) {
        drove_shape_kind its = builder->plan->shapes[s].kind;
        bool cuts = kind == DROVE_FIELD && its == DROVE_HOLE;
        if (cuts) drove_reverse_outline(builder->outlines[s]);
        if (!cuts && its != kind) continue;
        if (has_floors(ground))
            lay_area(builder, s, &chosen);
        else
            append(&ground->heap, &chosen, &builder->outlines[s], sizeof(Outline));
    }
    Outline *outlines = chosen.items;
    bool has_room =
        !chosen.out_of_memory && drove_areas_fill(areas, &ground->heap, outlines, chosen.count);
    for (uint32_t n = 0; has_floors(ground) && n < chosen.count; n++)
        drove_heap_free(&ground->heap, outlines[n].corners);
    drove_heap_free(&ground->heap, outlines);
    return has_room;
}

static drove_status find_boundary(Builder *builder, bool *is_stacked) {
    drove_ground *ground = builder->ground;
    drove_heap_free(&ground->heap, builder->boundary);
    if (drove_find_boundary(&ground->mesh, &ground->heap, builder->plan->max_step, is_stacked,
                            &builder->boundary, &builder->boundary_count))
        return DROVE_OK;
    return drove_fail(builder->error, DROVE_OUT_OF_MEMORY, "no memory for the edge of the mesh");
}

static drove_status take_mesh(Builder *builder) {
    drove_ground *ground = builder->ground;
    drove_status status = drove_mesh_fill(&ground->mesh, &ground->heap, ground->origin,
                                          builder->plan, builder->error);
    if (status != DROVE_OK || !ground->mesh.count) return status;
    ground->bounds = merged(ground->bounds, ground->mesh.bounds);
    bool is_stacked = false;
    status = find_boundary(builder, &is_stacked);
    if (status != DROVE_OK || !is_stacked) return status;
    status = drove_lay_out_floors(ground, builder->plan->max_step, builder->error);
    return status == DROVE_OK ? find_boundary(builder, NULL) : status;
}

static bool list_enclosures(Builder *builder) {
    drove_ground *ground = builder->ground;
    size_t shapes = has_floors(ground) ? 0 : builder->plan->shape_count;
    size_t fields = 0;
    for (size_t s = 0; s < shapes; s++) fields += builder->plan->shapes[s].kind == DROVE_FIELD;
    Bounds *boxes = ground->enclosures =
        drove_heap_allocate(&ground->heap, (fields + 1) * sizeof *boxes);
    if (!boxes) return false;
    for (size_t s = 0; s < shapes; s++)
        if (builder->plan->shapes[s].kind == DROVE_FIELD)
            boxes[ground->enclosure_count++] = bounds_of(builder->outlines[s]);
    if (!fields && ground->mesh.count) boxes[ground->enclosure_count++] = ground->mesh.bounds;
    for (uint32_t e = 0; e < ground->enclosure_count; e++)
        ground->enclosed_area += area_of(boxes[e]);
    return true;
}

static drove_status build(Builder *builder) {
    drove_ground *ground = builder->ground;
    drove_status status = DROVE_OK;
    ground->origin = choose_origin(builder->plan);
    ground->bounds = NO_BOUNDS;
    for (size_t s = 0; status == DROVE_OK && s < builder->plan->shape_count; s++)
        status = blame(take_shape(builder, s), builder->error, DROVE_FAULT_SHAPE, s);
    if (status == DROVE_OK) status = take_mesh(builder);
    for (size_t s = 0; status == DROVE_OK && s < builder->plan->shape_count; s++)
        status = blame(check_floor_of_shape(builder, s), builder->error, DROVE_FAULT_SHAPE, s);
    if (status == DROVE_OK) status = make_walls(builder);
    if (status != DROVE_OK) return status;
    ground->identity = drove_identify_ground(ground, builder->plan, builder->outlines);
    if (ground->bounds.low.x > ground->bounds.high.x) ground->bounds = (Bounds){{0, 0}, {0, 0}};
    if (!list_enclosures(builder) || !bound_gates(ground) ||
        !drove_map_slopes(&ground->slopes, &ground->heap, &ground->mesh) ||
        !gather_areas(builder, &ground->fields, DROVE_FIELD) ||
        !gather_areas(builder, &ground->obstacles, DROVE_OBSTACLE) ||
        !gather_areas(builder, &ground->grass, DROVE_GRASS))
        return out_of_memory(builder->error);
    return bucket_walls(ground, builder->error);
}

static drove_status build_with_scratch(drove_ground *ground, const drove_ground_plan *plan,
                                       drove_error *error) {
    size_t count = plan->shape_count;
    Outline *outlines = drove_heap_allocate(&ground->heap, (uint64_t)count * sizeof *outlines);
    if (!outlines) return out_of_memory(error);
    memset(outlines, 0, count * sizeof *outlines);
    Builder builder = {ground, plan, outlines, error, NULL, 0};
    FloatMode mode = drove_float_mode_enter();
    drove_status status = build(&builder);
    drove_float_mode_leave(mode);
    for (size_t s = 0; s < count; s++) drove_heap_free(&ground->heap, outlines[s].corners);
    drove_heap_free(&ground->heap, outlines);
    drove_heap_free(&ground->heap, builder.boundary);
    return status;
}

static drove_status take_plan(drove_ground_plan *plan, const drove_ground_plan *hosts,
                              drove_error *error) {
    drove_ground_plan_init(plan, sizeof *plan);
    drove_status status =
        drove_import_sized(plan, SIZED(drove_ground_plan), hosts, hosts->size, error);
    if (status != DROVE_OK) return status;
    if (plan->shape_count && !plan->shapes) return drove_fail_null(error, "shapes");
    if (plan->shape_count > DROVE_MAX_WALLS)
        return drove_fail(error, DROVE_BAD_INPUT, "the ground has %zu shapes; the limit is %u",
                          plan->shape_count, DROVE_MAX_WALLS);
    if (plan->triangle_count > DROVE_MAX_TRIANGLES ||
        plan->vertex_count > 3 * (size_t)DROVE_MAX_TRIANGLES)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the mesh has %zu triangles and %zu vertices; the limit is %u triangles",
                          plan->triangle_count, plan->vertex_count, DROVE_MAX_TRIANGLES);
    if (plan->cut_off_triangles > plan->triangle_count)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%zu triangles are cut off, but there are only %zu",
                          plan->cut_off_triangles, plan->triangle_count);
    if (!(plan->max_step >= 0))
        return drove_fail(error, DROVE_BAD_INPUT, "max_step is %g; it must be 0 or more",
                          plan->max_step);
    if (!plan->allocate != !plan->release)
        return drove_fail(error, DROVE_BAD_INPUT, "give both allocate and release, or neither");
    if (!(isnan(plan->origin_x) && isnan(plan->origin_y)) &&
        !(fabs(plan->origin_x) <= DROVE_MAX_COORDINATE &&
          fabs(plan->origin_y) <= DROVE_MAX_COORDINATE))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the origin is (%g, %g); each part must be from %g to %g", plan->origin_x,
                          plan->origin_y, -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
    static const drove_shape none;
    if (!plan->shapes) plan->shapes = &none;
    if (plan->height_map && plan->triangle_count)
        return drove_fail(error, DROVE_BAD_INPUT, "give triangles or a height map, and not both");
    return plan->height_map ? drove_check_height_map(plan->height_map, error) : DROVE_OK;
}

drove_status drove_ground_create(const drove_ground_plan *plan, drove_ground **ground,
                                 drove_error *error) {
    if (!plan || !ground) return drove_fail_null(error, plan ? "ground" : "plan");
    *ground = NULL;
    drove_ground_plan own;
    drove_status status = take_plan(&own, plan, error);
    if (status != DROVE_OK) return status;
    Heap heap = {own.allocate, own.release, own.allocator_context, 0, NULL};
    drove_ground *made = drove_heap_allocate(&heap, sizeof *made);
    if (!made) return out_of_memory(error);
    *made = (drove_ground){.heap = heap};
    status = build_with_scratch(made, &own, error);
    if (status == DROVE_OK)
        *ground = made;
    else
        drove_ground_destroy(made);
    return status;
}

void drove_ground_destroy(drove_ground *ground) {
    if (!ground) return;
    Heap heap = ground->heap;
    drove_heap_free(&heap, ground->walls);
    drove_heap_free(&heap, ground->few_walls);
    drove_heap_free(&heap, ground->gate_bounds);
    drove_free_slopes(&ground->slopes, &heap);
    drove_heap_free(&heap, ground->enclosures);
    drove_mesh_free(&ground->mesh, &heap);
    drove_free_floors(&ground->floors, &heap);
    drove_buckets_free(&ground->near, &heap);
    drove_buckets_free(&ground->far, &heap);
    drove_areas_free(&ground->fields, &heap);
    drove_areas_free(&ground->obstacles, &heap);
    drove_areas_free(&ground->grass, &heap);
    drove_heap_free(&heap, ground);
}
