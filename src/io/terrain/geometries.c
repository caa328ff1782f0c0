#include "io/terrain/geometries.h"

bool drove_begin_geometries(Geometries *geometries, const Source *source, Terrain *terrain) {
    *geometries = (Geometries){drove_gdal_begin(source), source, terrain,
                               .outlines.first = point_count(&terrain->shapes->points)};
    return geometries->gdal != NULL;
}

static drove_status add_ring(Geometries *geometries, void *ring, size_t number) {
    const Gdal *gdal = geometries->gdal;
    Buffer *points = &geometries->terrain->shapes->points;
    size_t first = point_count(points);
    int count = gdal->OGR_G_GetPointCount(ring);
    if (first + (size_t)count > 2 * (size_t)DROVE_MAX_WALLS)
        return source_reject(
            geometries->source, 0,
            "it has too many points; the limit is %u walls, so choose a 'feature' or a 'layer'",
            DROVE_MAX_WALLS);
    for (int p = 0; p < count; p++) {
        Point point = {gdal->OGR_G_GetX(ring, p), gdal->OGR_G_GetY(ring, p)};
        if (!isfinite(point.x) || !isfinite(point.y))
            return source_reject(geometries->source, 0,
                                 "feature %zu has a point that is not a number",
                                 geometries->features);
        if (!buffer_append(points, &point, sizeof point))
            return source_out_of_memory(geometries->source);
    }
    return drove_close_ring(geometries->source, geometries->terrain, &geometries->outlines, first,
                            number, geometries->features);
}

drove_status drove_add_polygons(Geometries *geometries, void *geometry) {
    const Gdal *gdal = geometries->gdal;
    const char *kind = gdal->OGR_G_GetGeometryName(geometry);
    bool is_polygon = !strcmp(kind, "POLYGON") || !strcmp(kind, "TRIANGLE");
    bool has_no_area = strstr(kind, "POINT") || strstr(kind, "LINE");
    geometries->outlines.skipped += has_no_area;
    drove_status status = DROVE_OK;
    for (int p = 0;
         !has_no_area && status == DROVE_OK && p < gdal->OGR_G_GetGeometryCount(geometry); p++) {
        void *part = gdal->OGR_G_GetGeometryRef(geometry, p);
        status = is_polygon ? add_ring(geometries, part, (size_t)p)
                            : drove_add_polygons(geometries, part);
    }
    return status;
}

drove_status drove_add_geometry(Geometries *geometries, void *geometry) {
    const Gdal *gdal = geometries->gdal;
    double only = geometries->terrain->options.feature;
    drove_status status = DROVE_OK;
    if (geometry && (only < 0 || only == (double)geometries->features)) {
        void *straight = gdal->OGR_G_HasCurveGeometry(geometry, 0)
                             ? gdal->OGR_G_GetLinearGeometry(geometry, 0, NULL)
                             : NULL;
        status = drove_add_polygons(geometries, straight ? straight : geometry);
        if (straight) gdal->OGR_G_DestroyGeometry(straight);
    }
    geometries->features++;
    return status;
}

drove_status drove_end_geometries(Geometries *geometries, drove_status status) {
    const double usual_size = 5000; /* m, of a plan that is on no map */
    const Source *source = geometries->source;
    Terrain *terrain = geometries->terrain;
    drove_gdal_end();
    if (status == DROVE_OK && terrain->options.feature >= (double)geometries->features)
        status = source_reject(source, 0, "there is no feature %.0f: it has %zu, counted from 0",
                               terrain->options.feature, geometries->features);
    if (status == DROVE_OK)
        status = drove_place_outlines(source, terrain,
                                      (Coordinates){geometries->crs, geometries->in_degrees},
                                      &geometries->outlines);
    if (status == DROVE_OK && !is_settled(terrain->reference) &&
        geometries->outlines.widest > usual_size)
        drove_warn_if_vast(
            source, terrain,
            extent_of_run(run_of_points(&terrain->shapes->points, geometries->outlines.first)),
            usual_size);
    free(geometries->crs);
    return status;
}
