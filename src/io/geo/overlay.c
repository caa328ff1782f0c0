#include "io/geo/overlay.h"

void drove_destroy_geometry(const Gdal *gdal, void *geometry) {
    if (geometry) gdal->OGR_G_DestroyGeometry(geometry);
}

Extent drove_extent_of_geometry(const Gdal *gdal, void *geometry) {
    if (!geometry || gdal->OGR_G_IsEmpty(geometry)) return NO_EXTENT;
    double box[4];
    gdal->OGR_G_GetEnvelope(geometry, box);
    return (Extent){{box[0], box[2]}, {box[1], box[3]}};
}

void drove_add_ring(const Gdal *gdal, void *polygon, const Point *points, size_t count) {
    void *ring = gdal->OGR_G_CreateGeometry(WKB_RING);
    for (size_t p = 0; p < count; p++) gdal->OGR_G_AddPoint_2D(ring, points[p].x, points[p].y);
    gdal->OGR_G_AddGeometryDirectly(polygon, ring);
    gdal->OGR_G_CloseRings(polygon);
}

void *drove_scaled_line(const Gdal *gdal, void *line, int type, double scale) {
    void *scaled = gdal->OGR_G_CreateGeometry(type);
    for (int p = 0; p < gdal->OGR_G_GetPointCount(line); p++)
        gdal->OGR_G_AddPoint_2D(scaled, scale * gdal->OGR_G_GetX(line, p),
                                scale * gdal->OGR_G_GetY(line, p));
    return scaled;
}

static void add_polygons(const Gdal *gdal, void *polygons, void *geometry) {
    if (!geometry || gdal->OGR_G_IsEmpty(geometry)) return;
    if (!strcmp(gdal->OGR_G_GetGeometryName(geometry), "POLYGON")) {
        gdal->OGR_G_AddGeometry(polygons, geometry);
        return;
    }
    for (int p = 0; p < gdal->OGR_G_GetGeometryCount(geometry); p++)
        add_polygons(gdal, polygons, gdal->OGR_G_GetGeometryRef(geometry, p));
}

void drove_gather_polygons(const Gdal *gdal, void *polygons, void *geometry) {
    void *valid = geometry ? gdal->OGR_G_MakeValid(geometry) : NULL;
    add_polygons(gdal, polygons, valid);
    drove_destroy_geometry(gdal, valid);
}

static double perimeter_of(const Gdal *gdal, void *geometry) {
    void *boundary = geometry ? gdal->OGR_G_Boundary(geometry) : NULL;
    double length = boundary ? gdal->OGR_G_Length(boundary) : 0;
    drove_destroy_geometry(gdal, boundary);
    return length;
}

static void *with_gaps_closed(const Gdal *gdal, void *geometry, double crack) {
    void *grown = gdal->OGR_G_Buffer(geometry, crack, 1);
    void *shrunk = grown ? gdal->OGR_G_Buffer(grown, -crack, 1) : NULL;
    void *plain = shrunk ? gdal->OGR_G_SimplifyPreserveTopology(shrunk, crack) : NULL;
    drove_destroy_geometry(gdal, grown);
    drove_destroy_geometry(gdal, shrunk);
    return plain;
}

void *drove_union_of(const Gdal *gdal, void *polygons, double crack) {
    const double shortest_gap = 200; /* cracks */
    if (!polygons || gdal->OGR_G_GetGeometryCount(polygons) < 2) return polygons;
    void *exact = gdal->OGR_G_UnionCascaded(polygons);
    drove_destroy_geometry(gdal, polygons);
    void *closed = exact && crack > 0 ? with_gaps_closed(gdal, exact, crack) : NULL;
    /* Closing moves corners a little, so it is kept only where there was a gap. */
    bool had_gaps =
        closed && perimeter_of(gdal, closed) < perimeter_of(gdal, exact) - shortest_gap * crack;
    drove_destroy_geometry(gdal, had_gaps ? exact : closed);
    return had_gaps ? closed : exact;
}

void *drove_difference_of(const Gdal *gdal, void *whole, void *cut) {
    void *rest = whole && cut ? gdal->OGR_G_Difference(whole, cut) : NULL;
    drove_destroy_geometry(gdal, whole);
    drove_destroy_geometry(gdal, cut);
    return rest;
}

Overlap drove_overlap_of(const Gdal *gdal, void *one, void *other) {
    void *shared = gdal->OGR_G_Intersection(one, other);
    void *polygons = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    add_polygons(gdal, polygons, shared);
    Overlap overlap = {gdal->OGR_G_Area(polygons), 0};
    if (overlap.area > 0) overlap.thickness = 2 * overlap.area / perimeter_of(gdal, polygons);
    drove_destroy_geometry(gdal, shared);
    drove_destroy_geometry(gdal, polygons);
    return overlap;
}

typedef struct Numbered {
    Extent box;
    size_t number;
} Numbered;

static int leftmost_first(const void *left, const void *right) {
    const Numbered *a = left;
    const Numbered *b = right;
    if (a->box.low.x != b->box.low.x) return a->box.low.x < b->box.low.x ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bool drove_visit_near_pairs(const Extent *boxes, size_t count,
                            void (*visit)(void *context, size_t a, size_t b), void *context) {
    Numbered *sorted = malloc((count + 1) * sizeof *sorted);
    if (!sorted) return false;
    for (size_t n = 0; n < count; n++) sorted[n] = (Numbered){boxes[n], n};
    qsort(sorted, count, sizeof *sorted, leftmost_first);
    for (const Numbered *a = sorted, *end = sorted + count; a < end; a++)
        for (const Numbered *b = a + 1; b < end && b->box.low.x <= a->box.high.x + CRACK; b++)
            if (b->box.low.y <= a->box.high.y + CRACK && a->box.low.y <= b->box.high.y + CRACK)
                visit(context, a->number, b->number);
    free(sorted);
    return true;
}
