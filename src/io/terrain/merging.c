/* Makes one field of a file's polygons that overlap, and of one feature's that share an edge.
 * Features that only border on one another, as a farm's parcels do, keep their fences. */
#include "io/geo/overlay.h"
#include "io/terrain/geometries.h"

typedef struct Polygon {
    size_t first_shape, end_shape; /* its outline and its holes */
    size_t parent;                 /* an earlier one that it is merged with, or itself */
    void *geometry;                /* once it is needed */
    void *group;                   /* of all that are merged with it, if it is the first */
} Polygon;

typedef struct Merger {
    const Source *source;
    const Shapes *shapes;
    Polygon *polygons;
    size_t count;
    bool is_on_a_map, lacks_features;
    const Gdal *gdal; /* once it is needed */
    bool lacks_gdal, has_merged;
} Merger;

static size_t root_of(Polygon *polygons, size_t p) {
    while (polygons[p].parent != p) p = polygons[p].parent = polygons[polygons[p].parent].parent;
    return p;
}

static const Point *points_of(const Shapes *shapes, size_t shape, size_t *count) {
    *count = entries_of(shapes)[shape].points_end - first_point_of(shapes, shape);
    return (const Point *)(const void *)shapes->points.bytes + first_point_of(shapes, shape);
}

static size_t feature_of(const Merger *merger, size_t p) {
    return entries_of(merger->shapes)[merger->polygons[p].first_shape].feature;
}

static void *geometry_of(const Merger *merger, size_t p) {
    const Gdal *gdal = merger->gdal;
    Polygon *polygon = &merger->polygons[p];
    if (polygon->geometry) return polygon->geometry;
    void *given = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
    for (size_t s = polygon->first_shape, count; s < polygon->end_shape; s++) {
        const Point *points = points_of(merger->shapes, s, &count);
        drove_add_ring(gdal, given, points, count);
    }
    polygon->geometry = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drove_gather_polygons(gdal, polygon->geometry, given);
    /* One that crosses itself is left alone, for the ground to refuse. */
    double area = gdal->OGR_G_Area(given);
    if (fabs(gdal->OGR_G_Area(polygon->geometry) - area) > CRACK * (1 + sqrt(fabs(area)))) {
        drove_destroy_geometry(gdal, polygon->geometry);
        polygon->geometry = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    }
    drove_destroy_geometry(gdal, given);
    return polygon->geometry;
}

static bool belong_together(const Merger *merger, size_t a, size_t b) {
    const double sliver = 1;          /* m: surveyed parcels may overlap by this much... */
    const double sliver_share = 0.01; /* ...and by this share of the smaller */
    const Gdal *gdal = merger->gdal;
    void *one = geometry_of(merger, a);
    void *other = geometry_of(merger, b);
    if (gdal->OGR_G_IsEmpty(one) || gdal->OGR_G_IsEmpty(other)) return false;
    bool is_one_plan = merger->lacks_features && !merger->is_on_a_map;
    if (is_one_plan || feature_of(merger, a) == feature_of(merger, b))
        return fabs(gdal->OGR_G_Distance(one, other)) <= CRACK;
    Overlap overlap = drove_overlap_of(gdal, one, other);
    if (!merger->is_on_a_map) return overlap.thickness > 2 * CRACK;
    double smaller = fmin(gdal->OGR_G_Area(one), gdal->OGR_G_Area(other));
    double larger = fmax(gdal->OGR_G_Area(one), gdal->OGR_G_Area(other));
    /* A paddock in a field adds no ground, so it is there for its fence. */
    bool is_paddock = overlap.area > (1 - sliver_share) * smaller && smaller < 0.9 * larger;
    return !is_paddock && (overlap.thickness >= sliver || overlap.area >= sliver_share * smaller);
}

static void try_pair(void *context, size_t a, size_t b) {
    Merger *merger = context;
    if (!merger->gdal && !merger->lacks_gdal) merger->gdal = drove_gdal_begin(merger->source);
    merger->lacks_gdal = !merger->gdal;
    size_t one = root_of(merger->polygons, a);
    size_t other = root_of(merger->polygons, b);
    if (merger->lacks_gdal || one == other || !belong_together(merger, a, b)) return;
    merger->polygons[one > other ? one : other].parent = one > other ? other : one;
    merger->has_merged = true;
}

static bool find_groups(Merger *merger, size_t first_shape) {
    const Shapes *shapes = merger->shapes;
    size_t most = shape_count(shapes) - first_shape;
    Extent *boxes = malloc(most * sizeof *boxes);
    merger->polygons = calloc(most, sizeof *merger->polygons);
    bool has_room = boxes && merger->polygons;
    for (size_t s = first_shape, count; has_room && s < shape_count(shapes); s++) {
        const Point *points = points_of(shapes, s, &count);
        if (entries_of(shapes)[s].kind == DROVE_FIELD) {
            boxes[merger->count] = extent_of_run((PointRun){(void *)points, count, sizeof *points});
            merger->polygons[merger->count] = (Polygon){s, .parent = merger->count};
            merger->count++;
        }
        merger->polygons[merger->count - 1].end_shape = s + 1;
    }
    has_room = has_room && drove_visit_near_pairs(boxes, merger->count, try_pair, merger);
    free(boxes);
    return has_room;
}

static void gather_groups(const Merger *merger) {
    const Gdal *gdal = merger->gdal;
    for (size_t p = 0; p < merger->count; p++) {
        Polygon *first = &merger->polygons[root_of(merger->polygons, p)];
        if (first == &merger->polygons[p]) continue;
        if (!first->group) {
            first->group = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
            drove_gather_polygons(gdal, first->group, first->geometry);
        }
        drove_gather_polygons(gdal, first->group, merger->polygons[p].geometry);
    }
}

static bool copy_shapes(Shapes *to, const Shapes *from, size_t first, size_t end) {
    for (size_t s = first, count; s < end; s++) {
        const Point *points = points_of(from, s, &count);
        const ShapeEntry *entry = &entries_of(from)[s];
        if (!buffer_append(&to->points, points, count * sizeof *points) ||
            !drove_shapes_close(to, entry->kind, from->names.bytes + entry->name_at))
            return false;
    }
    return true;
}

static drove_status add_union(const Merger *merger, size_t p, Terrain *terrain) {
    void *whole = drove_union_of(merger->gdal, merger->polygons[p].group, CRACK);
    merger->polygons[p].group = whole;
    if (!whole)
        return source_reject(merger->source, 0,
                             "feature %zu cannot be joined to those that it meets",
                             feature_of(merger, p));
    Geometries geometries = {merger->gdal, merger->source, terrain,
                             .features = feature_of(merger, p)};
    return drove_add_polygons(&geometries, whole);
}

static drove_status replace_shapes(const Merger *merger, Terrain *terrain) {
    Shapes *shapes = terrain->shapes;
    Shapes merged = {0};
    terrain->shapes = &merged;
    gather_groups(merger);
    bool has_room = copy_shapes(&merged, shapes, 0, merger->polygons->first_shape);
    drove_status status = DROVE_OK;
    for (size_t p = 0; has_room && status == DROVE_OK && p < merger->count; p++) {
        const Polygon *polygon = &merger->polygons[p];
        if (polygon->group)
            status = add_union(merger, p, terrain);
        else if (polygon->parent == p)
            has_room = copy_shapes(&merged, shapes, polygon->first_shape, polygon->end_shape);
    }
    merged.heights = shapes->heights;
    shapes->heights = (Buffer){0};
    drove_shapes_free(shapes);
    *shapes = merged;
    terrain->shapes = shapes;
    terrain->has_merged_outlines = true;
    return has_room ? status : source_out_of_memory(merger->source);
}

drove_status drove_merge_outlines(const Source *source, Terrain *terrain,
                                  const Outlines *outlines) {
    const double far = 1e4; /* m from (0, 0), where no floor plan is drawn */
    Extent extent = extent_of_run(run_of_points(&terrain->shapes->points, outlines->first));
    Merger merger = {source, terrain->shapes, .lacks_features = outlines->lack_features,
                     .is_on_a_map = is_settled(terrain->reference) ||
                                    fmax(fabs(extent.high.x), fabs(extent.high.y)) > far};
    drove_status status = find_groups(&merger, shape_count(terrain->shapes) - outlines->rings)
                              ? DROVE_OK
                              : source_out_of_memory(source);
    if (merger.lacks_gdal) status = DROVE_BAD_INPUT;
    if (status == DROVE_OK && merger.has_merged) status = replace_shapes(&merger, terrain);
    for (size_t p = 0; merger.gdal && p < merger.count; p++) {
        drove_destroy_geometry(merger.gdal, merger.polygons[p].geometry);
        drove_destroy_geometry(merger.gdal, merger.polygons[p].group);
    }
    if (merger.gdal) drove_gdal_end();
    free(merger.polygons);
    return status;
}
