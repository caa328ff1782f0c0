/* OpenStreetMap's XML, through GDAL: the map's bounds, less its buildings and water. */
#include "io/geo/overlay.h"
#include "io/terrain/dataset.h"
#include "io/terrain/geometries.h"
#include "io/text/decimal.h"

#include <stdio.h>

static const DatasetKind osm = {"OpenStreetMap XML", {"OSM"}, .flags = GDAL_VECTOR};

typedef struct Map {
    Geometries geometries;
    Extent bounds, contents;
    void *barred;
} Map;

/* With no value, any will do. */
typedef bool (*HasTag)(const Gdal *gdal, const void *thing, const char *key, const char *value);

static bool is_barred(const Gdal *gdal, HasTag has_tag, const void *thing) {
    static const char *const passable[][2] = {
        {"building", "no"}, {"building", "roof"}, {"location", "underground"}};
    static const char *const water[][2] = {{"natural", "water"}, {"landuse", "reservoir"},
                                           {"landuse", "basin"}, {"waterway", "riverbank"},
                                           {"waterway", "dock"}, {"leisure", "swimming_pool"}};
    bool bars = has_tag(gdal, thing, "building", NULL);
    for (size_t p = 0; p < sizeof passable / sizeof passable[0]; p++)
        bars = bars && !has_tag(gdal, thing, passable[p][0], passable[p][1]);
    for (size_t w = 0; w < sizeof water / sizeof water[0]; w++)
        bars = bars || has_tag(gdal, thing, water[w][0], water[w][1]);
    return bars;
}

static bool element_has_tag(const Gdal *gdal, const void *element, const char *key,
                            const char *value) {
    for (const XmlNode *tag = ((const XmlNode *)element)->child; tag; tag = tag->next)
        if (is_element(tag, "tag") && !strcmp(gdal->CPLGetXMLValue(tag, "k", ""), key))
            return !value || !strcmp(gdal->CPLGetXMLValue(tag, "v", ""), value);
    return false;
}

static bool is_ignored(const Map *map, const XmlNode *element) {
    const Gdal *gdal = map->geometries.gdal;
    const Names *ignored = &map->geometries.terrain->options.ignored;
    return !is_element(element, "node") &&
           (is_among(ignored, gdal->CPLGetXMLValue(element, "id", "")) ||
            (is_among(ignored, "coastline") &&
             element_has_tag(gdal, element, "natural", "coastline")));
}

static int compare_ids(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t id_in(const Gdal *gdal, const XmlNode *node, const char *key) {
    return strtoll(gdal->CPLGetXMLValue(node, key, ""), NULL, 10);
}

static bool lacks_a_way(const Gdal *gdal, const XmlNode *relation, const Buffer *ways) {
    for (const XmlNode *member = relation->child; member; member = member->next) {
        int64_t id = id_in(gdal, member, "ref");
        if (is_element(member, "member") &&
            !strcmp(gdal->CPLGetXMLValue(member, "type", ""), "way") &&
            !bsearch(&id, ways->bytes, ways->length / sizeof id, sizeof id, compare_ids))
            return true;
    }
    return false;
}

/* GDAL would leave out an area that the extract has cut, and the sea never has an outline. */
static drove_status check_outlines(const Map *map, const XmlNode *root) {
    const Gdal *gdal = map->geometries.gdal;
    const Source *source = map->geometries.source;
    Buffer ways = {0};
    bool has_room = buffer_reserve(&ways, 1);
    for (const XmlNode *node = root->child; node && has_room; node = node->next)
        if (is_element(node, "way"))
            has_room = buffer_append(&ways, &(int64_t){id_in(gdal, node, "id")}, sizeof(int64_t));
    if (has_room) qsort(ways.bytes, ways.length / sizeof(int64_t), sizeof(int64_t), compare_ids);
    char cut[200] = "";
    for (const XmlNode *node = root->child; node && has_room; node = node->next) {
        const char *name = NULL;
        if (is_element(node, "way") && element_has_tag(gdal, node, "natural", "coastline"))
            name = "coastline";
        if (is_element(node, "relation") && element_has_tag(gdal, node, "type", "multipolygon") &&
            is_barred(gdal, element_has_tag, node) && lacks_a_way(gdal, node, &ways))
            name = gdal->CPLGetXMLValue(node, "id", "?");
        if (name && !strstr(cut, name))
            snprintf(cut + strlen(cut), sizeof cut - strlen(cut), "%s%s", *cut ? ", " : "", name);
    }
    free(ways.bytes);
    if (!has_room) return source_out_of_memory(source);
    if (!*cut) return DROVE_OK;
    return source_reject(source, 0,
                         "some water or building has no whole outline in it, and would be walked "
                         "over; download its relation whole, or give 'ignore: [%s]' and draw it "
                         "under the scene's 'obstacles'",
                         cut);
}

static double degrees_in(const Gdal *gdal, const XmlNode *node, const char *key) {
    Decimal decimal;
    return drove_parse_decimal(gdal->CPLGetXMLValue(node, key, ""), &decimal) ? decimal.value : NAN;
}

static void include_bounds(Map *map, const XmlNode *node) {
    const Gdal *gdal = map->geometries.gdal;
    include_point(&map->bounds,
                  (Point){degrees_in(gdal, node, "minlon"), degrees_in(gdal, node, "minlat")});
    include_point(&map->bounds,
                  (Point){degrees_in(gdal, node, "maxlon"), degrees_in(gdal, node, "maxlat")});
}

/* GDAL needs nodes before ways, which Overpass may not give, and would keep what an editor has
 * marked as deleted. */
static void tidy_elements(Map *map, XmlNode *root) {
    enum { REST, WAYS, RELATIONS, DELETED, KINDS };
    const Gdal *gdal = map->geometries.gdal;
    XmlNode *firsts[KINDS] = {0};
    XmlNode **ends[KINDS] = {firsts, firsts + WAYS, firsts + RELATIONS, firsts + DELETED};
    for (XmlNode *node = root->child; node; node = node->next) {
        if (is_element(node, "bounds")) include_bounds(map, node);
        bool is_deleted = !strcmp(gdal->CPLGetXMLValue(node, "action", ""), "delete") ||
                          !strcmp(gdal->CPLGetXMLValue(node, "visible", ""), "false") ||
                          is_ignored(map, node);
        int kind = is_deleted                     ? DELETED
                   : is_element(node, "way")      ? WAYS
                   : is_element(node, "relation") ? RELATIONS
                                                  : REST;
        *ends[kind] = node;
        ends[kind] = &node->next;
    }
    *ends[DELETED] = *ends[RELATIONS] = NULL;
    *ends[WAYS] = firsts[RELATIONS];
    *ends[REST] = firsts[WAYS];
    root->child = firsts[REST];
    gdal->CPLDestroyXMLNode(firsts[DELETED]);
}

/* For VSIFree. NULL after an error. */
static char *tidied_text(Map *map) {
    const Gdal *gdal = map->geometries.gdal;
    const Source *source = map->geometries.source;
    char *given = strndup(source->text.bytes, source->text.length);
    XmlNode *first = given ? gdal->CPLParseXMLString(given) : NULL;
    free(given);
    XmlNode *root = first;
    while (root && !is_element(root, "osm")) root = root->next;
    if (root) tidy_elements(map, root);
    bool is_refused = root && check_outlines(map, root) != DROVE_OK;
    char *text = root && !is_refused ? gdal->CPLSerializeXMLTree(root) : NULL;
    gdal->CPLDestroyXMLNode(first);
    if (!text && !is_refused) drove_reject_dataset(source, &osm, drove_gdal_failure());
    return text;
}

static bool feature_has_tag(const Gdal *gdal, const void *feature, const char *key,
                            const char *value) {
    char pair[80];
    snprintf(pair, sizeof pair, "\"%s\"=>\"%s\"", key, value ? value : "");
    const char *own = drove_field_of(gdal, (void *)feature, key);
    if (!value) return *own;
    return !strcmp(own, value) || strstr(drove_field_of(gdal, (void *)feature, "other_tags"), pair);
}

static void add_feature(Map *map, void *feature) {
    const Gdal *gdal = map->geometries.gdal;
    void *geometry = gdal->OGR_F_GetGeometryRef(feature);
    Extent extent = drove_extent_of_geometry(gdal, geometry);
    if (extent.low.x > extent.high.x) return;
    include_point(&map->contents, extent.low);
    include_point(&map->contents, extent.high);
    if (!is_barred(gdal, feature_has_tag, feature)) return;
    if (strcmp(gdal->OGR_G_GetGeometryName(geometry), "LINESTRING") != 0) {
        drove_gather_polygons(gdal, map->barred, geometry);
        return;
    }
    /* GDAL gives a riverbank as a line. */
    void *polygon = gdal->OGR_G_CreateGeometry(WKB_POLYGON);
    gdal->OGR_G_AddGeometryDirectly(polygon, drove_scaled_line(gdal, geometry, WKB_RING, 1));
    gdal->OGR_G_CloseRings(polygon);
    drove_gather_polygons(gdal, map->barred, polygon);
    drove_destroy_geometry(gdal, polygon);
}

static drove_status read_features(Map *map) {
    const Gdal *gdal = map->geometries.gdal;
    const Source *source = map->geometries.source;
    char *text = tidied_text(map);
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
    void *ground = drove_difference_of(gdal, whole, drove_union_of(gdal, map->barred, 0));
    map->barred = NULL;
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
    map.barred = map.geometries.gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drove_status status = read_features(&map);
    if (status == DROVE_OK) status = make_fields(&map);
    drove_destroy_geometry(map.geometries.gdal, map.barred);
    map.geometries.in_degrees = true;
    map.geometries.outlines.are_merged = terrain->has_merged_outlines = true;
    return drove_end_geometries(&map.geometries, status);
}
