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
        return drove_convert_crs(source, crs, terrain->reference, points, terrain->warnings, unit);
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
    outlines->tallest = fmax(outlines->tallest, extent.high.y - extent.low.y);
    outlines->rings++;
    drove_error name;
    drove_source_describe(&(Source){.name = source->name, .error = &name}, 0,
                          "ring %zu of feature %zu", ring, feature);
    return drove_shapes_close(terrain->shapes, ring ? DROVE_HOLE : DROVE_FIELD, name.message)
               ? DROVE_OK
               : source_out_of_memory(source);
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

/* A few degrees would be a county, and a few metres a yard. */
static bool look_like_degrees(Extent extent, const Outlines *outlines) {
    const double max_ring_height = 0.5;
    const double max_extent = 4;
    return fits_the_globe(extent) && extent.high.x <= 180 &&
           (outlines->tallest < max_ring_height || longer_side(extent) < max_extent);
}

drove_status drove_place_outlines(const Source *source, Terrain *terrain, Coordinates coordinates,
                                  const Outlines *outlines) {
    if (!outlines->rings)
        return source_reject(source, 0, "it has no Polygon or MultiPolygon to use as a field");
    PointRun points = run_of_points(&terrain->shapes->points, outlines->first);
    Extent extent = extent_of_run(points);
    bool is_a_guess = !coordinates.crs && !coordinates.in_degrees && !terrain->options.crs &&
                      terrain->options.units == DROVE_GUESS_UNITS;
    coordinates.in_degrees |= look_like_degrees(extent, outlines);
    if (is_a_guess && coordinates.in_degrees && longer_side(extent) >= 1)
        drove_source_warn(source, terrain->warnings, 0,
                          "it spans %.3g by %.3g, and as degrees that is over 100 km; if it is a "
                          "small room, give 'units: metres'",
                          extent.high.x - extent.low.x, extent.high.y - extent.low.y);
    double unit;
    drove_status status = drove_place_points(source, terrain, coordinates, points, &unit);
    if (status != DROVE_OK) return status;
    if (outlines->skipped)
        drove_source_warn(source, terrain->warnings, 0,
                          outlines->skipped > 1 ? "%zu points or lines are left out"
                                                : "%zu point or line is left out",
                          outlines->skipped);
    const char *stray = drove_find_stray_hole(terrain->shapes);
    if (!stray) return DROVE_OK;
    const char *place = strstr(stray, ": ring ");
    return source_reject(
        source, 0,
        "%s is a hole that lies outside its polygon; separate fields belong in a MultiPolygon",
        place ? place + 2 : stray);
}
