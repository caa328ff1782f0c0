#include "io/terrain/osm_elements.h"

#include "io/text/decimal.h"

bool drove_is_building(const Gdal *gdal, HasTag has_tag, const void *thing) {
    return has_tag(gdal, thing, "building", NULL) && !has_tag(gdal, thing, "building", "no") &&
           !has_tag(gdal, thing, "building", "roof") &&
           !has_tag(gdal, thing, "location", "underground");
}

bool drove_is_water(const Gdal *gdal, HasTag has_tag, const void *thing) {
    static const char *const tags[][2] = {{"natural", "water"}, {"landuse", "reservoir"},
                                          {"landuse", "basin"}, {"waterway", "riverbank"},
                                          {"waterway", "dock"}, {"leisure", "swimming_pool"}};
    for (size_t t = 0; t < sizeof tags / sizeof tags[0]; t++)
        if (has_tag(gdal, thing, tags[t][0], tags[t][1])) return true;
    return false;
}

static bool has_tag(const Gdal *gdal, const void *element, const char *key, const char *value) {
    for (const XmlNode *tag = ((const XmlNode *)element)->child; tag; tag = tag->next)
        if (is_element(tag, "tag") && !strcmp(gdal->CPLGetXMLValue(tag, "k", ""), key))
            return !value || !strcmp(gdal->CPLGetXMLValue(tag, "v", ""), value);
    return false;
}

static bool is_barred(const Gdal *gdal, const XmlNode *element) {
    return drove_is_building(gdal, has_tag, element) || drove_is_water(gdal, has_tag, element);
}

static double degrees_in(const Gdal *gdal, const XmlNode *node, const char *key) {
    Decimal decimal;
    return drove_parse_decimal(gdal->CPLGetXMLValue(node, key, ""), &decimal) ? decimal.value : NAN;
}

static void include_bounds(const Gdal *gdal, const XmlNode *node, Extent *bounds) {
    include_point(bounds,
                  (Point){degrees_in(gdal, node, "minlon"), degrees_in(gdal, node, "minlat")});
    include_point(bounds,
                  (Point){degrees_in(gdal, node, "maxlon"), degrees_in(gdal, node, "maxlat")});
}

static size_t count_tags(const XmlNode *element) {
    size_t count = 0;
    for (const XmlNode *tag = element->child; tag; tag = tag->next) count += is_element(tag, "tag");
    return count;
}

/* GDAL would keep what an editor has marked as deleted, and lose a building that is also the
 * outline of a school or the like. A relation with no tag but its type takes its outline's. */
static bool is_dropped(const Gdal *gdal, const XmlNode *node, const Names *ignored) {
    if (!strcmp(gdal->CPLGetXMLValue(node, "action", ""), "delete") ||
        !strcmp(gdal->CPLGetXMLValue(node, "visible", ""), "false"))
        return true;
    if (is_element(node, "relation") && count_tags(node) > 1 && !is_barred(gdal, node) &&
        !has_tag(gdal, node, "man_made", "bridge"))
        return true;
    return !is_element(node, "node") &&
           (is_among(ignored, gdal->CPLGetXMLValue(node, "id", "")) ||
            (is_among(ignored, "coastline") && has_tag(gdal, node, "natural", "coastline")));
}

/* GDAL needs nodes before ways, which Overpass may not give. */
static void sort_elements(const Gdal *gdal, XmlNode *root, const Names *ignored, Extent *bounds) {
    enum { REST, WAYS, RELATIONS, DROPPED, KINDS };
    XmlNode *firsts[KINDS] = {0};
    XmlNode **ends[KINDS] = {firsts, firsts + WAYS, firsts + RELATIONS, firsts + DROPPED};
    for (XmlNode *node = root->child; node; node = node->next) {
        if (is_element(node, "bounds")) include_bounds(gdal, node, bounds);
        int kind = is_dropped(gdal, node, ignored) ? DROPPED
                   : is_element(node, "way")       ? WAYS
                   : is_element(node, "relation")  ? RELATIONS
                                                   : REST;
        *ends[kind] = node;
        ends[kind] = &node->next;
    }
    *ends[DROPPED] = *ends[RELATIONS] = NULL;
    *ends[WAYS] = firsts[RELATIONS];
    *ends[REST] = firsts[WAYS];
    root->child = firsts[REST];
    gdal->CPLDestroyXMLNode(firsts[DROPPED]);
}

static int compare_ids(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t id_in(const Gdal *gdal, const XmlNode *node, const char *key) {
    return strtoll(gdal->CPLGetXMLValue(node, key, ""), NULL, 10);
}

/* `parts` has the sorted ids of the nodes for a way, and of the whole ways for a relation. */
static bool is_whole(const Gdal *gdal, const XmlNode *element, const Buffer *parts) {
    for (const XmlNode *part = element->child; part; part = part->next) {
        if (!is_element(part, "nd") && strcmp(gdal->CPLGetXMLValue(part, "type", ""), "way") != 0)
            continue;
        int64_t id = id_in(gdal, part, "ref");
        if (!bsearch(&id, parts->bytes, parts->length / sizeof id, sizeof id, compare_ids))
            return false;
    }
    return true;
}

/* Of the elements of a kind that are whole. False if there is no memory. */
static bool list_ids(const Gdal *gdal, const XmlNode *root, const char *kind, const Buffer *parts,
                     Buffer *ids) {
    if (!buffer_reserve(ids, 1)) return false;
    for (const XmlNode *node = root->child; node; node = node->next)
        if (is_element(node, kind) && (!parts || is_whole(gdal, node, parts)) &&
            !buffer_append(ids, &(int64_t){id_in(gdal, node, "id")}, sizeof(int64_t)))
            return false;
    qsort(ids->bytes, ids->length / sizeof(int64_t), sizeof(int64_t), compare_ids);
    return true;
}

/* GDAL would leave out or misshape an area that the extract has cut. The sea has no outline. */
static drove_status check_outlines(const Gdal *gdal, const Source *source, const XmlNode *root,
                                   bool may_be_cut) {
    Buffer nodes = {0};
    Buffer ways = {0};
    drove_status status =
        list_ids(gdal, root, "node", NULL, &nodes) && list_ids(gdal, root, "way", &nodes, &ways)
            ? DROVE_OK
            : source_out_of_memory(source);
    for (const XmlNode *node = root->child; node && status == DROVE_OK; node = node->next) {
        bool is_way = is_element(node, "way");
        if (is_way && has_tag(gdal, node, "natural", "coastline"))
            status = source_reject(source, 0,
                                   "it has a coastline, and the sea would be walked over; give "
                                   "'ignore: [coastline]', and draw the sea under 'obstacles'");
        else if (!may_be_cut && (is_way || has_tag(gdal, node, "type", "multipolygon")) &&
                 is_barred(gdal, node) && !is_whole(gdal, node, is_way ? &nodes : &ways))
            status = source_reject(source, 0,
                                   "%.20s %.20s is a building or water, but part of its outline is "
                                   "not in the file; extract the map with whole ways and "
                                   "relations, or give 'ignore: [incomplete]' and draw it under "
                                   "'obstacles'",
                                   node->value, gdal->CPLGetXMLValue(node, "id", "?"));
    }
    free(nodes.bytes);
    free(ways.bytes);
    return status;
}

char *drove_tidy_osm(const Gdal *gdal, const Source *source, const Names *ignored, Extent *bounds) {
    char *given = strndup(source->text.bytes, source->text.length);
    XmlNode *first = given ? gdal->CPLParseXMLString(given) : NULL;
    free(given);
    XmlNode *root = first;
    while (root && !is_element(root, "osm")) root = root->next;
    char *text = NULL;
    if (root) {
        sort_elements(gdal, root, ignored, bounds);
        if (check_outlines(gdal, source, root, is_among(ignored, "incomplete")) == DROVE_OK)
            text = gdal->CPLSerializeXMLTree(root);
    } else {
        const char *failure = drove_gdal_failure();
        drove_source_describe(source, 0, "cannot read it as OpenStreetMap XML: %s",
                              failure ? failure : "it has no <osm>");
    }
    gdal->CPLDestroyXMLNode(first);
    return text;
}
