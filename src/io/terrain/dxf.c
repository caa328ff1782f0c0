/* DXF floor plans, through GDAL. */
#include "io/geo/overlay.h"
#include "io/terrain/dataset.h"
#include "io/terrain/geometries.h"
#include "io/terrain/tokenizer.h"

#include <stdio.h>

static const DatasetKind dxf = {"DXF", {"DXF"}, .flags = GDAL_VECTOR};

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

typedef struct Drawing {
    Geometries geometries;
    double unit;  /* m */
    Buffer loops; /* Loop */
    void *obstacles, *fences, *open_lines;
    Buffer layers_of_lines;                 /* LayerName, of each open line */
    uint64_t found_layers, found_obstacles; /* a bit for each that is named */
    char layers[200];                       /* for an error */
    bool is_out_of_memory;
} Drawing;

/* In m; 0 if it gives none, and NaN if it is none that a plan is drawn in. */
static double stated_unit(const Source *source) {
    static const double metres[] = {
        [1] = 0.0254, [2] = 0.3048,  [4] = 0.001, [5] = 0.01,          [6] = 1,
        [7] = 1000,   [10] = 0.9144, [14] = 0.1,  [21] = 1200.0 / 3937};
    Tokenizer tokens = drove_tokenizer_of(source);
    while (drove_next_token_anywhere(&tokens) && strcmp(tokens.token, "$INSUNITS") != 0)
        if (!strcmp(tokens.token, "ENDSEC")) return 0;
    drove_next_token_anywhere(&tokens); /* the group's code */
    drove_next_token_anywhere(&tokens);
    unsigned long code = strtoul(tokens.token, NULL, 10);
    if (code == 0) return 0;
    return code < sizeof metres / sizeof metres[0] && metres[code] > 0 ? metres[code] : NAN;
}

static void add_loop(Drawing *drawing, void *polygon, const char *layer, bool is_obstacle) {
    const Gdal *gdal = drawing->geometries.gdal;
    if (is_obstacle) {
        drove_gather_polygons(gdal, drawing->obstacles, polygon);
        return;
    }
    Loop loop = {.polygons = gdal->OGR_G_CreateGeometry(WKB_POLYGONS)};
    drove_gather_polygons(gdal, loop.polygons, polygon);
    loop.area = gdal->OGR_G_Area(loop.polygons);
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
                            SEAM / drawing->unit;
}

static void add_entity(Drawing *drawing, void *geometry, const char *layer, bool is_obstacle) {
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
            add_entity(drawing, gdal->OGR_G_GetGeometryRef(geometry, p), layer, is_obstacle);
    }
}

static bool note_if_among(const Names *names, const char *layer, uint64_t *found) {
    if (is_among(names, layer)) *found |= (uint64_t)1 << place_in(names, layer);
    return is_among(names, layer);
}

/* Text, dimensions and the sheet's frame are no part of the plan. */
static bool is_annotation(const Gdal *gdal, void *feature) {
    const char *classes = drove_field_of(gdal, feature, "SubClasses");
    return strstr(classes, "Dimension") || strstr(classes, "Leader") ||
           *drove_field_of(gdal, feature, "PaperSpace") == '1';
}

static void add_feature(Drawing *drawing, void *feature) {
    const Gdal *gdal = drawing->geometries.gdal;
    const TerrainOptions *options = &drawing->geometries.terrain->options;
    void *geometry = gdal->OGR_F_GetGeometryRef(feature);
    if (!geometry || is_annotation(gdal, feature)) return;
    const char *layer = drove_field_of(gdal, feature, "Layer");
    size_t used = strlen(drawing->layers);
    if (!strstr(drawing->layers, layer))
        snprintf(drawing->layers + used, sizeof drawing->layers - used, "%s%s", used ? ", " : "",
                 layer);
    bool is_obstacle = note_if_among(&options->obstacles, layer, &drawing->found_obstacles);
    bool is_ground = note_if_among(&options->layers, layer, &drawing->found_layers);
    if (is_obstacle || is_ground || !options->layers.count)
        add_entity(drawing, geometry, layer, is_obstacle);
}

static drove_status check_layers(const Drawing *drawing, const Names *names, uint64_t found) {
    for (size_t n = 0; n < names->count; n++)
        if (!(found >> place_in(names, names->list[n]) & 1))
            return source_reject(drawing->geometries.source, 0,
                                 "nothing is drawn on a layer '%.60s'; the choices are %s",
                                 names->list[n], drawing->layers);
    return DROVE_OK;
}

static drove_status read_entities(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    const Source *source = drawing->geometries.source;
    const TerrainOptions *options = &drawing->geometries.terrain->options;
    void *dataset =
        drove_open_text(gdal, source, "plan.dxf", source->text.bytes, source->text.length, &dxf);
    if (!dataset) return DROVE_BAD_INPUT;
    void *entities = gdal->GDALDatasetGetLayer(dataset, 0);
    char failure[300] = "";
    for (void *feature = entities; feature && !*failure;) {
        feature = gdal->OGR_L_GetNextFeature(entities);
        const char *cause = drove_gdal_failure();
        if (cause) snprintf(failure, sizeof failure, "%s", cause);
        if (feature) add_feature(drawing, feature);
        if (feature) gdal->OGR_F_Destroy(feature);
        drove_gdal_failure(); /* an outline with no area is simply left out */
    }
    gdal->GDALClose(dataset);
    if (*failure) return drove_reject_dataset(source, &dxf, failure);
    drove_status status = check_layers(drawing, &options->layers, drawing->found_layers);
    if (status != DROVE_OK) return status;
    return check_layers(drawing, &options->obstacles, drawing->found_obstacles);
}

/* An outline may be drawn as separate lines and arcs, and so may a whole set of rooms. */
static void close_open_lines(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    /* Their ends seldom meet exactly, so each is given a little width. */
    void *strokes = gdal->OGR_G_Buffer(drawing->open_lines, SEAM / 2, 1);
    void *parts = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drove_gather_polygons(gdal, parts, strokes);
    for (int p = 0; p < gdal->OGR_G_GetGeometryCount(parts); p++) {
        void *stroke = gdal->OGR_G_GetGeometryRef(parts, p);
        if (gdal->OGR_G_GetGeometryCount(stroke) < 2) continue; /* it encloses nothing */
        void *filled = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
        gdal->OGR_G_AddGeometry(filled, gdal->OGR_G_GetGeometryRef(stroke, 0));
        void *enclosed = gdal->OGR_G_Buffer(filled, -SEAM, 1);
        add_loop(drawing, enclosed, "", false);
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

/* The outermost outlines, less the obstacles. NULL after a failure. */
static void *walkable_part(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    Loop *loops = loops_of(drawing);
    size_t count = loop_count(drawing);
    Extent *boxes = malloc(count * sizeof *boxes);
    for (size_t n = 0; boxes && n < count; n++)
        boxes[n] = drove_extent_of_geometry(gdal, loops[n].polygons);
    drawing->is_out_of_memory |=
        !boxes || !drove_visit_near_pairs(boxes, count, compare_loops, drawing);
    free(boxes);
    bool are_named = drawing->geometries.terrain->options.layers.count > 0;
    void *floors = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    for (const Loop *loop = loops; loop < loops + count; loop++)
        if (loop->is_hole || !loop->is_inside || are_named)
            drove_gather_polygons(gdal, loop->is_hole ? drawing->obstacles : floors,
                                  loop->polygons);
    void *obstacles = drove_union_of(gdal, drawing->obstacles, 0);
    drawing->obstacles = NULL;
    return drove_difference_of(gdal, drove_union_of(gdal, floors, 2 * SEAM), obstacles);
}

static void add_fences(Drawing *drawing, void *lines) {
    const Gdal *gdal = drawing->geometries.gdal;
    Shapes *shapes = drawing->geometries.terrain->shapes;
    for (int part = 0; part < gdal->OGR_G_GetGeometryCount(lines); part++)
        add_fences(drawing, gdal->OGR_G_GetGeometryRef(lines, part));
    if (strcmp(gdal->OGR_G_GetGeometryName(lines), "LINESTRING") != 0 ||
        !(longer_side(drove_extent_of_geometry(gdal, lines)) > 20 * SEAM))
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
    void *inside = gdal->OGR_G_Buffer(ground, -3 * SEAM, 1);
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

static drove_status make_fields(Drawing *drawing, bool unit_is_stated) {
    const double smallest_plan = 1; /* m */
    const Gdal *gdal = drawing->geometries.gdal;
    const Source *source = drawing->geometries.source;
    close_open_lines(drawing);
    if (!loop_count(drawing))
        return source_reject(source, 0, "it has no closed outline to use as the ground");
    void *ground = walkable_part(drawing);
    double size = longer_side(drove_extent_of_geometry(gdal, ground));
    add_fences(drawing, drawing->fences);
    if (size > 0) add_partitions(drawing, ground);
    drove_status status = drawing->is_out_of_memory ? source_out_of_memory(source) : DROVE_OK;
    if (status == DROVE_OK && !(size > 0))
        status = source_reject(source, 0, "its obstacles leave no ground, or it is damaged");
    if (status == DROVE_OK && unit_is_stated && size < smallest_plan)
        status = source_reject(source, 0,
                               "by its $INSUNITS it is only %.3g m across; if it is drawn in "
                               "metres give 'units: metres', and otherwise a 'scale'",
                               size);
    if (status == DROVE_OK) status = drove_add_polygons(&drawing->geometries, ground);
    drove_destroy_geometry(gdal, ground);
    return status;
}

static void free_drawing(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    for (size_t n = 0; n < loop_count(drawing); n++)
        drove_destroy_geometry(gdal, loops_of(drawing)[n].polygons);
    free(drawing->loops.bytes);
    free(drawing->layers_of_lines.bytes);
    drove_destroy_geometry(gdal, drawing->obstacles);
    drove_destroy_geometry(gdal, drawing->fences);
    drove_destroy_geometry(gdal, drawing->open_lines);
}

drove_status drove_read_dxf(const Source *source, Terrain *terrain) {
    TerrainOptions *options = &terrain->options;
    bool is_overruled = options->scale != 1 || options->units != DROVE_GUESS_UNITS || options->crs;
    double unit = is_overruled ? 0 : stated_unit(source);
    if (isnan(unit))
        return source_reject(source, 0, "its $INSUNITS is no usual unit; give a 'scale'");
    Drawing drawing = {.unit = unit > 0 ? unit : options->crs ? 1 : options->scale};
    if (!drove_begin_geometries(&drawing.geometries, source, terrain)) return DROVE_BAD_INPUT;
    const Gdal *gdal = drawing.geometries.gdal;
    drawing.obstacles = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drawing.fences = gdal->OGR_G_CreateGeometry(WKB_LINES);
    drawing.open_lines = gdal->OGR_G_CreateGeometry(WKB_LINES);
    drove_status status = read_entities(&drawing);
    if (status == DROVE_OK) status = make_fields(&drawing, unit > 0);
    free_drawing(&drawing);
    if (!options->crs) options->scale = 1; /* it is in metres by now */
    if (unit > 0 || is_overruled) options->units = DROVE_METRES;
    drawing.geometries.outlines.are_merged = terrain->has_merged_outlines = true;
    return drove_end_geometries(&drawing.geometries, status);
}
