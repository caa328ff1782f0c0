/* GeoJSON field boundaries. */
#include "io/terrain/terrain.h"
#include "io/text/json.h"
#include "io/text/letters.h"
#include "io/text/spelling.h"

#include <stdio.h>

typedef struct GeoJsonReader {
    const Source *source;
    Terrain *terrain;
    size_t feature;
    Outlines outlines;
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
    for (size_t r = 0; r < json_array_size(rings); r++) {
        const json_t *ring = json_array_get(rings, r);
        if (!json_is_array(ring))
            return reject(reader, "a ring must be a list of [x, y] positions");
        size_t first = point_count(&shapes->points);
        for (size_t p = 0; p < json_array_size(ring); p++) {
            const json_t *x = json_array_get(json_array_get(ring, p), 0);
            const json_t *y = json_array_get(json_array_get(ring, p), 1);
            if (!json_is_number(x) || !json_is_number(y))
                return reject(reader, "a ring must be a list of [x, y] positions");
            Point point = {json_number_value(x), json_number_value(y)};
            if (!buffer_append(&shapes->points, &point, sizeof point))
                return source_out_of_memory(reader->source);
        }
        drove_status status = drove_close_ring(reader->source, reader->terrain, &reader->outlines,
                                               first, r, reader->feature);
        if (status != DROVE_OK) return status;
    }
    return DROVE_OK;
}

static drove_status check_type(const GeoJsonReader *reader, const char *type) {
    static const char *const types[] = {
        "Polygon",         "MultiPolygon",       "Point",   "MultiPoint",        "LineString",
        "MultiLineString", "GeometryCollection", "Feature", "FeatureCollection", NULL};
    const char *nearest = drove_nearest_word(type, types);
    if (nearest && equals_ignore_case(type, nearest)) return DROVE_OK;
    return source_reject(reader->source, 0,
                         "feature %zu: the type '%.40s' is none of GeoJSON's%s%s%s",
                         reader->feature, type, nearest ? "; did you mean '" : "",
                         nearest ? nearest : "", nearest ? "'?" : "");
}

static drove_status read_object(GeoJsonReader *reader, const json_t *object) {
    if (json_is_null(object)) return DROVE_OK;
    if (!json_is_string(member(object, "type")))
        return reject(reader, "expected a GeoJSON object, with a 'type'");
    if (check_type(reader, json_string_value(member(object, "type"))) != DROVE_OK)
        return DROVE_BAD_INPUT;
    if (is_type(object, "Feature")) return read_object(reader, member(object, "geometry"));
    const json_t *parts =
        member(object, is_type(object, "GeometryCollection") ? "geometries" : "coordinates");
    if (is_type(object, "Polygon")) return read_polygon(reader, parts);
    if (!json_is_array(parts)) return reject(reader, "its geometry has no list of coordinates");
    bool several = is_type(object, "MultiPolygon");
    bool mixed = is_type(object, "GeometryCollection");
    reader->outlines.skipped += !several && !mixed;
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
    return DROVE_OK;
}

static drove_status place(const GeoJsonReader *reader, const json_t *root) {
    const TerrainOptions *options = &reader->terrain->options;
    const json_t *properties = member(member(root, "crs"), "properties");
    const char *crs = json_string_value(member(properties, "name"));
    Epsg epsg;
    if (json_is_number(member(properties, "code"))) { /* the form of 2008 */
        snprintf(epsg.text, sizeof epsg.text, "EPSG:%.7g",
                 json_number_value(member(properties, "code")));
        crs = epsg.text;
    }
    Coordinates coordinates = {.in_degrees = crs && (strstr(crs, "CRS84") || strstr(crs, ":4326"))};
    Epsg code;
    if (crs && !coordinates.in_degrees && drove_parse_epsg(crs, &code)) coordinates.crs = code.text;
    if (properties && !coordinates.in_degrees && !coordinates.crs && !options->crs &&
        options->units == DROVE_GUESS_UNITS)
        return source_reject(reader->source, 0,
                             "its crs, '%.60s', names no EPSG code; give 'crs' or 'units'",
                             crs ? crs : "");
    drove_status status =
        drove_place_outlines(reader->source, reader->terrain, coordinates, &reader->outlines);
    /* Agent files in degrees still need to know where its metres are. */
    Georeference *reference = reader->terrain->reference;
    if (coordinates.crs && !is_settled(reference)) reference->crs = strdup(coordinates.crs);
    return status;
}

drove_status drove_read_geojson(const Source *source, Terrain *terrain) {
    json_t *root;
    if (parse_json(source, &root) != DROVE_OK) return DROVE_BAD_INPUT;
    GeoJsonReader reader = {source, terrain,
                            .outlines.first = point_count(&terrain->shapes->points)};
    drove_status status = read_features(&reader, root);
    if (status == DROVE_OK) status = place(&reader, root);
    json_decref(root);
    return status;
}
