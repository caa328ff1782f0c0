/* Brings a ground's coordinates to the scene's metres. */
#include "io/terrain/terrain.h"

drove_status drove_place_points(const Source *source, Terrain *terrain, Coordinates coordinates,
                                PointRun points, double *unit) {
    const TerrainOptions *options = &terrain->options;
    const char *crs = options->crs                          ? options->crs
                      : options->units == DROVE_GUESS_UNITS ? coordinates.crs
                                                            : NULL;
    bool in_degrees = options->units == DROVE_GUESS_UNITS ? coordinates.in_degrees
                                                          : options->units == DROVE_DEGREES;
    *unit = !in_degrees;
    terrain->reference->scale = options->scale;
    if (crs)
        return drove_convert_ground(source, crs, terrain->reference, points, terrain->warnings,
                                    unit);
    if (in_degrees)
        return drove_convert_degrees(source, terrain->reference, points, terrain->warnings);
    scale_run(points, options->scale);
    if (terrain->reference->has_origin) terrain->reference->scale = 1;
    return DROVE_OK;
}

drove_status drove_close_ring(const Source *source, Terrain *terrain, Outlines *outlines,
                              size_t first, size_t ring, size_t feature) {
    const Buffer *points = &terrain->shapes->points;
    Extent extent = NO_EXTENT;
    extend(&extent, view_of_points(points, first), point_count(points) - first);
    if (extent.high.x <= 180 && extent.low.x >= -180 && extent.high.x - extent.low.x > 359.5)
        extent.low.x += 360; /* it may be in degrees, across the date line */
    outlines->widest = fmax(outlines->widest, longer_side(extent));
    outlines->rings++;
    drove_error name;
    drove_source_describe(&(Source){.name = source->name, .error = &name}, 0,
                          "ring %zu of feature %zu", ring, feature);
    Shapes *shapes = terrain->shapes;
    if (!drove_shapes_close(shapes, ring ? DROVE_HOLE : DROVE_FIELD, name.message))
        return source_out_of_memory(source);
    entries_of(shapes)[shape_count(shapes) - 1].feature = feature;
    return DROVE_OK;
}

void drove_warn_if_vast(const Source *source, Terrain *terrain, Extent extent, double usual_most) {
    const TerrainOptions *options = &terrain->options;
    if (longer_side(extent) > usual_most && options->scale == 1 &&
        options->units == DROVE_GUESS_UNITS)
        drove_source_warn(source, terrain->warnings, 0,
                          "as read it is %.0f by %.0f m; if it is in centimetres give 'scale: "
                          "0.01', or in millimetres 'scale: 0.001'",
                          extent.high.x - extent.low.x, extent.high.y - extent.low.y);
}

/* For a file that names no system. Half a degree would be a county, and half a metre no room. */
static drove_status guess_units(const Source *source, const Terrain *terrain, Extent extent,
                                const Outlines *outlines, bool *in_degrees) {
    const double widest_in_degrees = 0.5;
    const double surely_metres = 2; /* as degrees, a ring would be over 200 km across */
    const double open_sea = 4;      /* degrees round (0, 0), where plans are drawn */
    if (!fits_the_globe(extent) || extent.high.x > 180 || outlines->widest >= surely_metres)
        return DROVE_OK;
    *in_degrees = outlines->widest < widest_in_degrees && terrain->options.scale <= 1;
    if (*in_degrees || fmax(fabs(extent.low.x), fabs(extent.low.y)) <= open_sea) return DROVE_OK;
    return source_reject(source, 0,
                         "it names no coordinate system and spans %.3g by %.3g, which could be "
                         "either; give 'units: metres' or 'units: degrees'",
                         extent.high.x - extent.low.x, extent.high.y - extent.low.y);
}

drove_status drove_place_outlines(const Source *source, Terrain *terrain, Coordinates coordinates,
                                  const Outlines *outlines) {
    if (!outlines->rings)
        return source_reject(source, 0, "it has no Polygon or MultiPolygon to use as a field");
    PointRun points = run_of_points(&terrain->shapes->points, outlines->first);
    drove_status status = DROVE_OK;
    if (!coordinates.crs && !coordinates.in_degrees && !terrain->options.crs &&
        terrain->options.units == DROVE_GUESS_UNITS)
        status =
            guess_units(source, terrain, extent_of_run(points), outlines, &coordinates.in_degrees);
    double unit;
    if (status == DROVE_OK)
        status = drove_place_points(source, terrain, coordinates, points, &unit);
    if (status != DROVE_OK) return status;
    if (outlines->skipped)
        drove_source_warn(source, terrain->warnings, 0,
                          outlines->skipped > 1 ? "%zu points or lines are left out"
                                                : "%zu point or line is left out",
                          outlines->skipped);
    const char *stray = drove_find_stray_hole(terrain->shapes);
    if (!stray)
        return outlines->are_merged ? DROVE_OK : drove_merge_outlines(source, terrain, outlines);
    const char *place = strstr(stray, ": ring ");
    return source_reject(
        source, 0,
        "%s is a hole that lies outside its polygon; separate fields belong in a MultiPolygon",
        place ? place + 2 : stray);
}
