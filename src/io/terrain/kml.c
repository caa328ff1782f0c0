#include "io/terrain/kml.h"

/* It moves all from the second ring on to a new boundary, which comes next. */
static void split_boundary(const Gdal *gdal, XmlNode *boundary) {
    XmlNode *ring = boundary->child;
    while (ring && !is_element(ring, "LinearRing")) ring = ring->next;
    if (!ring || !ring->next) return;
    XmlNode *another = gdal->CPLCreateXMLNode(NULL, XML_ELEMENT, boundary->value);
    another->child = ring->next;
    another->next = boundary->next;
    boundary->next = another;
    ring->next = NULL;
}

static uint64_t bit_of_folder(const XmlNode *node, const Names *folders) {
    if (!is_element(node, "Folder") && !is_element(node, "Document")) return 0;
    const XmlNode *name = node->child;
    while (name && !is_element(name, "name")) name = name->next;
    size_t place = name && name->child ? place_in(folders, name->child->value) : folders->count;
    return place < folders->count ? (uint64_t)1 << place : 0;
}

/* Returns the bits of the folders that are there. */
static uint64_t split_boundaries(const Gdal *gdal, XmlNode *node, const Names *folders) {
    uint64_t found = 0;
    for (; node; node = node->next) {
        if (is_element(node, "innerBoundaryIs")) split_boundary(gdal, node);
        found |= bit_of_folder(node, folders) | split_boundaries(gdal, node->child, folders);
    }
    return found;
}

static void drop_other_placemarks(const Gdal *gdal, XmlNode **link, const Names *folders) {
    for (XmlNode *node; (node = *link);) {
        if (is_element(node, "Placemark")) {
            *link = node->next;
            node->next = NULL;
            gdal->CPLDestroyXMLNode(node);
            continue;
        }
        if (!bit_of_folder(node, folders)) drop_other_placemarks(gdal, &node->child, folders);
        link = &node->next;
    }
}

static XmlNode *parse(const Gdal *gdal, const char *path) {
    char *bytes = NULL;
    uint64_t length = 0;
    Source source = {.name = path};
    bool has_text = gdal->VSIIngestFile(NULL, path, &bytes, &length, (int64_t)MAX_FILE_BYTES) &&
                    drove_source_from_bytes(&source, bytes, (size_t)length) == DROVE_OK &&
                    buffer_append(&source.text, "", 1);
    XmlNode *root = has_text ? gdal->CPLParseXMLString(source.text.bytes) : NULL;
    gdal->VSIFree(bytes);
    drove_source_close(&source);
    return root;
}

MendedKml drove_mend_kml(const Gdal *gdal, const char *path, const Names *folders) {
    XmlNode *root = parse(gdal, path);
    drove_gdal_failure(); /* the driver will say what is wrong */
    if (!root) return (MendedKml){0};
    MendedKml mended = {.found = split_boundaries(gdal, root, folders)};
    for (XmlNode *top = root; mended.found && top; top = top->next)
        drop_other_placemarks(gdal, &top->child, folders);
    const char *encoding = gdal->CPLGetXMLValue(root, "encoding", "");
    bool was_wide = strstr(encoding, "16") || strstr(encoding, "32");
    mended.text = gdal->CPLSerializeXMLTree(was_wide && root->next ? root->next : root);
    gdal->CPLDestroyXMLNode(root);
    return mended;
}
