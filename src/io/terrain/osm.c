/* OpenStreetMap's XML, through GDAL: the map's bounds, less its buildings and water. */
#include "io/geo/overlay.h"
#include "io/terrain/dataset.h"
#include "io/terrain/geometries.h"
#include "io/terrain/osm_elements.h"
#include "io/text/decimal.h"

#include <stdio.h>

static const DatasetKind osm = {"OpenStreetMap XML", {"OSM"}, .flags = GDAL_VECTOR};

typedef struct Map {
    Geometries geometries;
    Extent bounds, contents;
    void *buildings, *water, *bridges;
} Map;

/* A tag that has no field of its own is in a list of "key"=>"value". NULL if it is not there. */
static const char *listed_value(const Gdal *gdal, const void *feature, const char *key) {
    char start[40];
    snprintf(start, sizeof start, "\"%s\"=>\"", key);
    const char *at = strstr(drove_field_of(gdal, (void *)feature, "other_tags"), start);
    return at ? at + strlen(start) : NULL;
}

static bool has_tag(const Gdal *gdal, const void *feature, const char *key, const char *value) {
    const char *own = drove_field_of(gdal, (void *)feature, key);
    if (*own) return !value || !strcmp(own, value);
    own = listed_value(gdal, feature, key);
    return own && (!value || (!strncmp(own, value, strlen(value)) && own[strlen(value)] == '"'));
}

/* In m. */
static double width_of(const Gdal *gdal, const void *feature) {
    const double usual = 5;
    const double widest = 1000;
    const char *text = listed_value(gdal, feature, "width");
    char number[16];
    Decimal width;
    return text && sscanf(text, "%15[0-9.]", number) == 1 && drove_parse_decimal(number, &width) &&
                   width.value > 0 && width.value < widest
               ? width.value
               : usual;
}

/* A box round each side of the line. They reach past its corners, so as to meet. */
static void add_strip(const Gdal *gdal, void *polygons, void *line, double width) {
    const double metres_in_a_degree = 111200;
    for (int p = 1; p < gdal->OGR_G_GetPointCount(line); p++) {
        Point from = {gdal->OGR_G_GetX(line, p - 1), gdal->OGR_G_GetY(line, p - 1)};
        Point to = {gdal->OGR_G_GetX(line, p), gdal->OGR_G_GetY(line, p)};
        double narrowing = sine(90 - fmin(fabs(from.y), 89));
        Point way = {(to.x - from.x) * narrowing, to.y - from.y};
        double half = width / 2 / metres_in_a_degree / sqrt(way.x * way.x + way.y * way.y);
        if (!isfinite(half)) continue;
        Point on = {way.x * half / narrowing, way.y * half};
        Point left = {-way.y * half / narrowing, way.x * half};
        Point corners[] = {{from.x - on.x - left.x, from.y - on.y - left.y},
                           {to.x + on.x - left.x, to.y + on.y - left.y},
                           {to.x + on.x + left.x, to.y + on.y + left.y},
                           {from.x - on.x + left.x, from.y - on.y + left.y}};
        void *box = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
        drove_add_ring(gdal, box, corners, 4);
        gdal->OGR_G_AddGeometryDirectly(polygons, box);
    }
}

/* GDAL gives some closed ways, such as a riverbank, as lines. */
static void add_area(const Gdal *gdal, void *polygons, void *geometry) {
    if (strcmp(gdal->OGR_G_GetGeometryName(geometry), "LINESTRING") != 0) {
        drove_gather_polygons(gdal, polygons, geometry);
        return;
    }
    void *polygon = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
    gdal->OGR_G_AddGeometryDirectly(polygon, drove_scaled_line(gdal, geometry, WKB_RING, 1));
    gdal->OGR_G_CloseRings(polygon);
    drove_gather_polygons(gdal, polygons, polygon);
    drove_destroy_geometry(gdal, polygon);
}

static bool is_set(const Gdal *gdal, const void *feature, const char *key) {
    return has_tag(gdal, feature, key, NULL) && !has_tag(gdal, feature, key, "no");
}

static void add_feature(Map *map, void *feature) {
    const Gdal *gdal = map->geometries.gdal;
    void *geometry = gdal->OGR_F_GetGeometryRef(feature);
    Extent extent = drove_extent_of_geometry(gdal, geometry);
    if (extent.low.x > extent.high.x) return;
    include_point(&map->contents, extent.low);
    include_point(&map->contents, extent.high);
    bool is_line = !strcmp(gdal->OGR_G_GetGeometryName(geometry), "LINESTRING");
    bool is_river =
        has_tag(gdal, feature, "waterway", "river") || has_tag(gdal, feature, "waterway", "canal");
    if (drove_is_building(gdal, has_tag, feature))
        add_area(gdal, map->buildings, geometry);
    else if (drove_is_water(gdal, has_tag, feature))
        add_area(gdal, map->water, geometry);
    else if (has_tag(gdal, feature, "man_made", "bridge"))
        add_area(gdal, map->bridges, geometry);
    else if (is_line && is_river && !is_set(gdal, feature, "tunnel"))
        add_strip(gdal, map->water, geometry, width_of(gdal, feature));
    else if (is_line && is_set(gdal, feature, "bridge") && is_set(gdal, feature, "highway"))
        add_strip(gdal, map->bridges, geometry, width_of(gdal, feature));
}

static drove_status read_features(Map *map) {
    const Gdal *gdal = map->geometries.gdal;
    const Source *source = map->geometries.source;
    char *text =
        drove_tidy_osm(gdal, source, &map->geometries.terrain->options.ignored, &map->bounds);
    void *dataset =
        text ? drove_open_text(gdal, source, "map.osm", text, strlen(text), &osm) : NULL;
    drove_status status = dataset ? DROVE_OK : DROVE_BAD_INPUT;
    for (void *feature = dataset; feature && status == DROVE_OK;) {
        feature = gdal->GDALDatasetGetNextFeature(dataset, NULL, NULL, NULL, NULL);
        const char *failure = drove_gdal_failure();
        if (failure) status = drove_reject_dataset(source, &osm, failure);
        if (feature) add_feature(map, feature);
        if (feature) gdal->OGR_F_Destroy(feature);
        drove_gdal_failure(); /* an outline with no area is simply left out */
    }
    if (dataset) gdal->GDALClose(dataset);
    gdal->VSIFree(text);
    return status;
}

static drove_status make_fields(Map *map) {
    const Gdal *gdal = map->geometries.gdal;
    const Source *source = map->geometries.source;
    Extent box = map->bounds.low.x < map->bounds.high.x ? map->bounds : map->contents;
    if (!(box.low.x < box.high.x && box.low.y < box.high.y))
        return source_reject(source, 0, "it has no bounds, and nothing that covers an area");
    void *whole = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
    drove_add_ring(gdal, whole,
                   (Point[]){box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}},
                   4);
    void *open_water = drove_difference_of(gdal, drove_union_of(gdal, map->water, 0),
                                           drove_union_of(gdal, map->bridges, 0));
    void *ground = drove_difference_of(gdal, drove_difference_of(gdal, whole, open_water),
                                       drove_union_of(gdal, map->buildings, 0));
    map->buildings = map->water = map->bridges = NULL;
    drove_status status =
        ground && !gdal->OGR_G_IsEmpty(ground)
            ? drove_add_polygons(&map->geometries, ground)
            : source_reject(source, 0, "its buildings and water leave no ground, or it is damaged");
    drove_destroy_geometry(gdal, ground);
    return status;
}

drove_status drove_read_osm(const Source *source, Terrain *terrain) {
    Map map = {.bounds = NO_EXTENT, .contents = NO_EXTENT};
    if (!drove_begin_geometries(&map.geometries, source, terrain)) return DROVE_BAD_INPUT;
    const Gdal *gdal = map.geometries.gdal;
    map.buildings = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    map.water = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    map.bridges = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drove_status status = read_features(&map);
    if (status == DROVE_OK) status = make_fields(&map);
    drove_destroy_geometry(gdal, map.buildings);
    drove_destroy_geometry(gdal, map.water);
    drove_destroy_geometry(gdal, map.bridges);
    map.geometries.in_degrees = true;
    map.geometries.outlines.are_merged = terrain->has_merged_outlines = true;
    return drove_end_geometries(&map.geometries, status);
}
