#include "io/terrain/drawing.h"

#include <stdio.h>

enum { MAX_LAYER_NAME = 64 };

typedef struct LayerName {
    char text[MAX_LAYER_NAME];
} LayerName;

/* A closed outline that is on no layer of obstacles. */
typedef struct Loop {
    void *polygons;
    double area;
    char layer[MAX_LAYER_NAME]; /* empty if it is made of separate lines */
    bool is_inside, is_hole;
} Loop;

static void add_loop(Drawing *drawing, void *polygon, const char *layer, bool is_obstacle) {
    const Gdal *gdal = drawing->geometries.gdal;
    if (is_obstacle) {
        drove_gather_polygons(gdal, drawing->obstacles, polygon);
        return;
    }
    Loop loop = {.polygons = gdal->OGR_G_CreateGeometry(WKB_POLYGONS)};
    drove_gather_polygons(gdal, loop.polygons, polygon);
    loop.area = gdal->OGR_G_Area(loop.polygons);
    drawing->largest = fmax(drawing->largest, loop.area);
    snprintf(loop.layer, sizeof loop.layer, "%s", layer);
    if (loop.area > 0 && buffer_append(&drawing->loops, &loop, sizeof loop)) return;
    drawing->is_out_of_memory |= loop.area > 0;
    drove_destroy_geometry(gdal, loop.polygons);
}

static bool is_closed(const Drawing *drawing, void *line) {
    const Gdal *gdal = drawing->geometries.gdal;
    int last = gdal->OGR_G_GetPointCount(line) - 1;
    return last >= 3 && fabs(gdal->OGR_G_GetX(line, 0) - gdal->OGR_G_GetX(line, last)) +
                                fabs(gdal->OGR_G_GetY(line, 0) - gdal->OGR_G_GetY(line, last)) <=
                            CRACK / drawing->unit;
}

void drove_add_entity(Drawing *drawing, void *geometry, const char *layer, bool is_obstacle) {
    const Gdal *gdal = drawing->geometries.gdal;
    const char *kind = gdal->OGR_G_GetGeometryName(geometry);
    int parts = gdal->OGR_G_GetGeometryCount(geometry);
    bool is_line = !strcmp(kind, "LINESTRING");
    if (is_line && !is_closed(drawing, geometry)) {
        if (gdal->OGR_G_GetPointCount(geometry) < 2) return;
        gdal->OGR_G_AddGeometryDirectly(is_obstacle ? drawing->fences : drawing->open_lines,
                                        drove_scaled_line(gdal, geometry, WKB_LINE, drawing->unit));
        LayerName name;
        snprintf(name.text, sizeof name.text, "%s", layer);
        drawing->is_out_of_memory |=
            !is_obstacle && !buffer_append(&drawing->layers_of_lines, &name, sizeof name);
    } else if (is_line || !strcmp(kind, "POLYGON")) {
        void *polygon = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
        for (int r = 0; r < (is_line ? 1 : parts); r++) {
            void *ring = is_line ? geometry : gdal->OGR_G_GetGeometryRef(geometry, r);
            gdal->OGR_G_AddGeometryDirectly(polygon,
                                            drove_scaled_line(gdal, ring, WKB_RING, drawing->unit));
        }
        gdal->OGR_G_CloseRings(polygon);
        add_loop(drawing, polygon, layer, is_obstacle);
        drove_destroy_geometry(gdal, polygon);
    } else {
        for (int p = 0; p < parts; p++)
            drove_add_entity(drawing, gdal->OGR_G_GetGeometryRef(geometry, p), layer, is_obstacle);
    }
}

/* An outline may be drawn as separate lines and arcs, and so may a whole set of rooms. */
static void close_open_lines(Drawing *drawing, void *lines, bool are_obstacles) {
    const Gdal *gdal = drawing->geometries.gdal;
    /* Their ends seldom meet exactly, so each is given a little width. */
    void *strokes = gdal->OGR_G_Buffer(lines, CRACK / 2, 1);
    void *parts = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drove_gather_polygons(gdal, parts, strokes);
    for (int p = 0; p < gdal->OGR_G_GetGeometryCount(parts); p++) {
        void *stroke = gdal->OGR_G_GetGeometryRef(parts, p);
        if (gdal->OGR_G_GetGeometryCount(stroke) < 2) continue; /* it encloses nothing */
        void *filled = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
        gdal->OGR_G_AddGeometry(filled, gdal->OGR_G_GetGeometryRef(stroke, 0));
        void *enclosed = gdal->OGR_G_Buffer(filled, -CRACK, 1);
        /* The outer wall may be on a layer of obstacles too. */
        if (enclosed && (!are_obstacles || gdal->OGR_G_Area(enclosed) < drawing->largest / 2))
            add_loop(drawing, enclosed, "", are_obstacles);
        drove_destroy_geometry(gdal, filled);
        drove_destroy_geometry(gdal, enclosed);
    }
    drove_destroy_geometry(gdal, strokes);
    drove_destroy_geometry(gdal, parts);
}

static Loop *loops_of(const Drawing *drawing) { return (void *)drawing->loops.bytes; }
static size_t loop_count(const Drawing *drawing) { return drawing->loops.length / sizeof(Loop); }

static void compare_loops(void *context, size_t a, size_t b) {
    const double same_size = 0.999; /* as a hatch and its outline are */
    const Drawing *drawing = context;
    const TerrainOptions *options = &drawing->geometries.terrain->options;
    Loop *loops = loops_of(drawing);
    Loop *small = &loops[loops[a].area < loops[b].area ? a : b];
    const Loop *large = &loops[loops[a].area < loops[b].area ? b : a];
    if (small->is_hole || small->area > same_size * large->area ||
        drove_overlap_of(drawing->geometries.gdal, small->polygons, large->polygons).area <=
            small->area / 2)
        return;
    small->is_inside = true;
    /* Once layers are named, the others may hold anything. */
    small->is_hole = (!options->layers.count && !options->obstacles.count) || !*small->layer ||
                     !*large->layer || !strcmp(small->layer, large->layer);
}

/* The outermost outlines, less the obstacles and the holes under `largest_hole` m^2. */
static void *floors_less_holes(const Drawing *drawing, double largest_hole) {
    const Gdal *gdal = drawing->geometries.gdal;
    bool are_named = drawing->geometries.terrain->options.layers.count > 0;
    void *floors = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    void *holes = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    for (int p = 0; p < gdal->OGR_G_GetGeometryCount(drawing->obstacles); p++)
        gdal->OGR_G_AddGeometry(holes, gdal->OGR_G_GetGeometryRef(drawing->obstacles, p));
    for (size_t n = 0; n < loop_count(drawing); n++) {
        const Loop *loop = loops_of(drawing) + n;
        if (loop->is_hole && loop->area < largest_hole)
            drove_gather_polygons(gdal, holes, loop->polygons);
        else if (!loop->is_inside || are_named)
            drove_gather_polygons(gdal, floors, loop->polygons);
    }
    return drove_difference_of(gdal, drove_union_of(gdal, floors, 2 * CRACK),
                               drove_union_of(gdal, holes, 0));
}

/* NULL after a failure. */
static void *walkable_part(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    size_t count = loop_count(drawing);
    Extent *boxes = malloc(count * sizeof *boxes);
    for (size_t n = 0; boxes && n < count; n++)
        boxes[n] = drove_extent_of_geometry(gdal, loops_of(drawing)[n].polygons);
    drawing->is_out_of_memory |=
        !boxes || !drove_visit_near_pairs(boxes, count, compare_loops, drawing);
    free(boxes);
    void *ground = floors_less_holes(drawing, INFINITY);
    if (!ground || gdal->OGR_G_Area(ground) > drawing->largest / 1000) return ground;
    /* Outlines that fill the one round them are its rooms, or a hatch over its floor. */
    drove_destroy_geometry(gdal, ground);
    return floors_less_holes(drawing, drawing->largest / 10);
}

static void add_fences(Drawing *drawing, void *lines) {
    const Gdal *gdal = drawing->geometries.gdal;
    Shapes *shapes = drawing->geometries.terrain->shapes;
    for (int part = 0; part < gdal->OGR_G_GetGeometryCount(lines); part++)
        add_fences(drawing, gdal->OGR_G_GetGeometryRef(lines, part));
    if (strcmp(gdal->OGR_G_GetGeometryName(lines), "LINESTRING") != 0 ||
        !(longer_side(drove_extent_of_geometry(gdal, lines)) > 20 * CRACK))
        return;
    for (int p = 0; p < gdal->OGR_G_GetPointCount(lines); p++) {
        Point point = {gdal->OGR_G_GetX(lines, p), gdal->OGR_G_GetY(lines, p)};
        drawing->is_out_of_memory |= !buffer_append(&shapes->points, &point, sizeof point);
    }
    drove_error name;
    drove_source_describe(&(Source){.name = drawing->geometries.source->name, .error = &name}, 0,
                          "a line");
    drawing->is_out_of_memory |= !drove_shapes_close(shapes, DROVE_FENCE, name.message);
}

static bool is_layer_of_ground(const Drawing *drawing, const char *layer) {
    if (drawing->geometries.terrain->options.layers.count) return true;
    for (const Loop *loop = loops_of(drawing); loop < loops_of(drawing) + loop_count(drawing);
         loop++)
        if (!loop->is_inside && (!*loop->layer || !strcmp(loop->layer, layer))) return true;
    return false;
}

/* Where lines on the ground's own layers cross it, they are partitions. */
static void add_partitions(Drawing *drawing, void *ground) {
    const double stray_length = 0.1; /* m */
    const Gdal *gdal = drawing->geometries.gdal;
    const LayerName *layers = (const void *)drawing->layers_of_lines.bytes;
    size_t count = drawing->layers_of_lines.length / sizeof *layers;
    if (!count) return;
    void *sorted[] = {gdal->OGR_G_CreateGeometry(WKB_LINES), gdal->OGR_G_CreateGeometry(WKB_LINES)};
    for (size_t n = 0; n < count; n++)
        gdal->OGR_G_AddGeometry(sorted[is_layer_of_ground(drawing, layers[n].text)],
                                gdal->OGR_G_GetGeometryRef(drawing->open_lines, (int)n));
    void *inside = gdal->OGR_G_Buffer(ground, -3 * CRACK, 1);
    void *others = inside ? gdal->OGR_G_Intersection(sorted[0], inside) : NULL;
    void *partitions = inside ? gdal->OGR_G_Intersection(sorted[1], inside) : NULL;
    if (partitions) add_fences(drawing, partitions);
    if (others && gdal->OGR_G_Length(others) > stray_length)
        drove_source_warn(
            drawing->geometries.source, drawing->geometries.terrain->warnings, 0,
            "%.1f m of open lines are on other layers than the ground's, and are left "
            "out; if they are walls, name their layers under 'obstacles': %s",
            gdal->OGR_G_Length(others), drawing->layers);
    void *made[] = {sorted[0], sorted[1], inside, others, partitions};
    for (size_t m = 0; m < sizeof made / sizeof made[0]; m++) drove_destroy_geometry(gdal, made[m]);
}

drove_status drove_make_drawn_fields(Drawing *drawing, bool unit_is_doubtful) {
    const double smallest_plan = 1; /* m */
    const double largest_plan = 2500;
    const Gdal *gdal = drawing->geometries.gdal;
    const Source *source = drawing->geometries.source;
    close_open_lines(drawing, drawing->open_lines, false);
    close_open_lines(drawing, drawing->fences, true);
    if (!loop_count(drawing))
        return source_reject(source, 0, "it has no closed outline to use as the ground");
    void *ground = walkable_part(drawing);
    double size = longer_side(drove_extent_of_geometry(gdal, ground));
    add_fences(drawing, drawing->fences);
    if (size > 0) add_partitions(drawing, ground);
    drove_status status = drawing->is_out_of_memory ? source_out_of_memory(source) : DROVE_OK;
    if (status == DROVE_OK && !(size > 0))
        status = source_reject(source, 0, "its obstacles leave no ground, or it is damaged");
    if (status == DROVE_OK && unit_is_doubtful && (size < smallest_plan || size > largest_plan))
        status = source_reject(source, 0,
                               "going by its $INSUNITS it is %.6g m across; if it is drawn in "
                               "metres give 'units: metres', and otherwise a 'scale', such as "
                               "0.001 for millimetres",
                               size);
    if (status == DROVE_OK) status = drove_add_polygons(&drawing->geometries, ground);
    drove_destroy_geometry(gdal, ground);
    return status;
}

void drove_free_drawing(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    for (size_t n = 0; n < loop_count(drawing); n++)
        drove_destroy_geometry(gdal, loops_of(drawing)[n].polygons);
    free(drawing->loops.bytes);
    free(drawing->layers_of_lines.bytes);
    drove_destroy_geometry(gdal, drawing->obstacles);
    drove_destroy_geometry(gdal, drawing->fences);
    drove_destroy_geometry(gdal, drawing->open_lines);
}
