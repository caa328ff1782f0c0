/* GeoJSON field boundaries. */
#include "io/terrain/projection.h"
#include "io/terrain/terrain.h"
#include "io/text/json.h"
#include "io/text/letters.h"

#include <stdio.h>

typedef struct GeoJsonReader {
    const Source *source;
    Terrain *terrain;
    size_t feature, rings, skipped;
    double tallest; /* of the rings */
} GeoJsonReader;

/* In any letter case, if the exact key is not there. */
static const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    for (void *at = json_object_iter((json_t *)object); at && !value;
         at = json_object_iter_next((json_t *)object, at))
        if (equals_ignore_case(json_object_iter_key(at), key)) value = json_object_iter_value(at);
    return value;
}

static bool is_type(const json_t *object, const char *type) {
    const char *own = json_string_value(member(object, "type"));
    return own && equals_ignore_case(own, type);
}

/* The parser keeps no lines, so errors in sound JSON name the feature. */
static drove_status reject(const GeoJsonReader *reader, const char *cause) {
    return source_reject(reader->source, 0, "feature %zu: %s", reader->feature, cause);
}

static drove_status read_polygon(GeoJsonReader *reader, const json_t *rings) {
    Shapes *shapes = reader->terrain->shapes;
    if (!json_is_array(rings))
        return reject(reader, "a polygon's coordinates must be a list of rings");
    for (size_t r = 0; r < json_array_size(rings); r++, reader->rings++) {
        const json_t *ring = json_array_get(rings, r);
        if (!json_is_array(ring))
            return reject(reader, "a ring must be a list of [x, y] positions");
        double south = INFINITY;
        double north = -INFINITY;
        for (size_t p = 0; p < json_array_size(ring); p++) {
            const json_t *x = json_array_get(json_array_get(ring, p), 0);
            const json_t *y = json_array_get(json_array_get(ring, p), 1);
            if (!json_is_number(x) || !json_is_number(y))
                return reject(reader, "a ring must be a list of [x, y] positions");
            Point point = {json_number_value(x), json_number_value(y)};
            south = fmin(south, point.y);
            north = fmax(north, point.y);
            if (!buffer_append(&shapes->points, &point, sizeof point))
                return source_out_of_memory(reader->source);
        }
        reader->tallest = fmax(reader->tallest, north - south);
        drove_error name;
        drove_source_describe(&(Source){.name = reader->source->name, .error = &name}, 0,
                              "ring %zu of feature %zu", r, reader->feature);
        if (!drove_shapes_close(shapes, r ? DROVE_HOLE : DROVE_FIELD, name.message))
            return source_out_of_memory(reader->source);
    }
    return DROVE_OK;
}

static drove_status read_object(GeoJsonReader *reader, const json_t *object) {
    if (json_is_null(object)) return DROVE_OK;
    if (!json_is_string(member(object, "type")))
        return reject(reader, "expected a GeoJSON object, with a 'type'");
    if (is_type(object, "Feature")) return read_object(reader, member(object, "geometry"));
    const json_t *parts =
        member(object, is_type(object, "GeometryCollection") ? "geometries" : "coordinates");
    if (is_type(object, "Polygon")) return read_polygon(reader, parts);
    if (!json_is_array(parts)) return reject(reader, "its geometry has no list of coordinates");
    bool several = is_type(object, "MultiPolygon");
    bool mixed = is_type(object, "GeometryCollection");
    bool has_no_area = is_type(object, "Point") || is_type(object, "MultiPoint") ||
                       is_type(object, "LineString") || is_type(object, "MultiLineString");
    if (!several && !mixed && !has_no_area)
        return reject(reader, "its 'type' is none of GeoJSON's, such as Polygon");
    reader->skipped += has_no_area;
    drove_status status = DROVE_OK;
    for (size_t p = 0; (several || mixed) && status == DROVE_OK && p < json_array_size(parts); p++)
        status = (several ? read_polygon : read_object)(reader, json_array_get(parts, p));
    return status;
}

static drove_status read_features(GeoJsonReader *reader, const json_t *root) {
    const json_t *features = is_type(root, "FeatureCollection") ? member(root, "features") : NULL;
    size_t count = is_type(root, "FeatureCollection") ? json_array_size(features) : 1;
    double only = reader->terrain->options.feature;
    if (only >= (double)count)
        return source_reject(reader->source, 0,
                             "there is no feature %.0f: it has %zu, counted from 0", only, count);
    for (; reader->feature < count; reader->feature++) {
        if (only >= 0 && only != (double)reader->feature) continue;
        drove_status status =
            read_object(reader, features ? json_array_get(features, reader->feature) : root);
        if (status != DROVE_OK) return status;
    }
    return reader->rings ? DROVE_OK
                         : source_reject(reader->source, 0,
                                         "it has no Polygon or MultiPolygon to use as a field");
}

static bool fits_lon_lat_range(Extent extent) {
    return extent.low.x >= -180 && extent.high.x <= 180 && extent.low.y >= -90 &&
           extent.high.y <= 90;
}

static const char *crs_name(const json_t *root) {
    return json_string_value(member(member(member(root, "crs"), "properties"), "name"));
}

/* Degrees are the standard, but a few of them would be a county, and a few metres a yard. */
static bool is_in_degrees(const GeoJsonReader *reader, const json_t *root, Extent extent) {
    const double max_ring_height = 0.5; /* degrees */
    const double max_extent = 4;        /* degrees */
    const Terrain *terrain = reader->terrain;
    if (terrain->options.units != GUESS_UNITS) return terrain->options.units == DEGREES;
    const char *crs = crs_name(root);
    if (crs && (strstr(crs, "CRS84") || strstr(crs, ":4326"))) return true;
    return fits_lon_lat_range(extent) &&
           (reader->tallest < max_ring_height ||
            fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y) < max_extent);
}

static drove_status to_metres(const GeoJsonReader *reader, const json_t *root, size_t first) {
    Terrain *terrain = reader->terrain;
    Buffer *buffer = &terrain->shapes->points;
    Extent extent = NO_EXTENT;
    extend(&extent, view_of_points(buffer, first), point_count(buffer) - first);
    bool degrees = is_in_degrees(reader, root, extent);
    if (degrees && !fits_lon_lat_range(extent))
        return source_reject(reader->source, 0,
                             "its coordinates are too large for longitude and latitude; if they "
                             "are metres, give 'units: metres'");
    Point *points = (void *)buffer->bytes;
    if (degrees && extent.high.x - extent.low.x > 180) { /* it lies across the date line */
        for (size_t p = first; p < point_count(buffer); p++)
            points[p].x += points[p].x < 0 ? 360 : 0;
        extent = NO_EXTENT;
        extend(&extent, view_of_points(buffer, first), point_count(buffer) - first);
    }
    for (size_t p = first; p < point_count(buffer); p++) {
        if (degrees) points[p] = drove_project(extent.low, points[p]);
        points[p] =
            (Point){points[p].x * terrain->options.scale, points[p].y * terrain->options.scale};
    }
    char origin[240] = "";
    char skipped[80] = "";
    if (degrees)
        snprintf(origin, sizeof origin,
                 "read as degrees, so the scene is in metres east and north of longitude %.7f, "
                 "latitude %.7f",
                 extent.low.x, extent.low.y);
    else if (crs_name(root) && terrain->options.units == GUESS_UNITS && terrain->options.scale == 1)
        snprintf(origin, sizeof origin,
                 "its crs, %.60s, is taken to be in metres; confirm that with 'units: metres', or "
                 "give a 'scale' for feet or Web Mercator",
                 crs_name(root));
    if (reader->skipped)
        snprintf(skipped, sizeof skipped, "%s%zu points or lines are left out", *origin ? "; " : "",
                 reader->skipped);
    if (*origin || *skipped)
        drove_source_describe(&(Source){.name = reader->source->name, .error = &terrain->warning},
                              0, "%s%s", origin, skipped);
    return DROVE_OK;
}

drove_status drove_read_geojson(const Source *source, Terrain *terrain) {
    json_t *root;
    if (parse_json(source, &root) != DROVE_OK) return DROVE_BAD_INPUT;
    GeoJsonReader reader = {.source = source, .terrain = terrain};
    size_t first = point_count(&terrain->shapes->points);
    drove_status status = read_features(&reader, root);
    if (status == DROVE_OK) status = to_metres(&reader, root, first);
    json_decref(root);
    return status;
}
