/* KML, shapefiles and GeoPackages, zipped or not, through GDAL. */
#include "io/terrain/dataset.h"
#include "io/terrain/geometries.h"
#include "io/text/letters.h"

#include <stdio.h>

static const DatasetKind kml = {"KML", {"LIBKML", "KML"}, .flags = GDAL_VECTOR};
static const DatasetKind shapefile = {"a shapefile", {"ESRI Shapefile"}, .flags = GDAL_VECTOR};
static const DatasetKind geopackage = {"a GeoPackage", {"GPKG"}, .flags = GDAL_VECTOR};

typedef struct Layers {
    Geometries geometries;
    size_t taken;    /* with polygons; a KML file counts once, as its layers are only folders */
    char names[200]; /* of those that may have polygons */
} Layers;

static bool may_have_polygons(const Gdal *gdal, void *layer) {
    enum {
        POINT = 1,
        LINE = 2,
        POINTS = 4,
        LINES = 5,
        ARC = 8,
        CURVE = 9,
        CURVES = 11,
        NONE = 100
    };
    int type = gdal->OGR_GT_Flatten(gdal->OGR_L_GetGeomType(layer));
    return type != POINT && type != LINE && type != POINTS && type != LINES && type != ARC &&
           type != CURVE && type != CURVES && type != NONE;
}

static drove_status read_features(Layers *layers, void *layer, const DatasetKind *kind) {
    Geometries *geometries = &layers->geometries;
    const Gdal *gdal = geometries->gdal;
    size_t rings = geometries->outlines.rings;
    drove_status status = DROVE_OK;
    for (void *feature; status == DROVE_OK && (feature = gdal->OGR_L_GetNextFeature(layer));) {
        status = drove_add_geometry(geometries, gdal->OGR_F_GetGeometryRef(feature));
        gdal->OGR_F_Destroy(feature);
        if (geometries->features >
            10 * (size_t)DROVE_MAX_WALLS) /* a GeoPackage's view may never end */
            status = source_reject(geometries->source, 0, "it has over %zu features",
                                   geometries->features - 1);
    }
    const char *failure = drove_gdal_failure();
    if (status == DROVE_OK && failure)
        return drove_reject_dataset(geometries->source, kind, failure);
    if (geometries->outlines.rings == rings) return status;
    layers->taken += kind != &kml;
    if (!geometries->crs) geometries->crs = drove_crs_text(gdal, gdal->OGR_L_GetSpatialRef(layer));
    return status;
}

/* `member` is its name in an archive, or "". A layer there can be named with its folder. */
static drove_status read_dataset(Layers *layers, const char *path, const char *member,
                                 const DatasetKind *kind) {
    Geometries *geometries = &layers->geometries;
    const Gdal *gdal = geometries->gdal;
    const char *only = geometries->terrain->options.layer;
    void *dataset = drove_open_dataset(gdal, geometries->source, path, kind);
    if (!dataset) return DROVE_BAD_INPUT;
    int folder = strrchr(member, '/') ? (int)(strrchr(member, '/') + 1 - member) : 0;
    size_t rings = geometries->outlines.rings;
    drove_status status = DROVE_OK;
    for (int l = 0; status == DROVE_OK && l < gdal->GDALDatasetGetLayerCount(dataset); l++) {
        void *layer = gdal->GDALDatasetGetLayer(dataset, l);
        if (!layer || !may_have_polygons(gdal, layer)) continue;
        char name[sizeof layers->names];
        snprintf(name, sizeof name, "%.*s%s", folder, member, gdal->OGR_L_GetName(layer));
        size_t used = strlen(layers->names);
        snprintf(layers->names + used, sizeof layers->names - used, "%s%s", used ? ", " : "", name);
        if (!only || equals_ignore_case(only, name) ||
            equals_ignore_case(only, gdal->OGR_L_GetName(layer)))
            status = read_features(layers, layer, kind);
    }
    layers->taken += kind == &kml && geometries->outlines.rings > rings;
    drove_close_dataset(gdal, dataset, geometries->terrain);
    return status;
}

static const DatasetKind *kind_of_member(const char *name) {
    const char *extension = strrchr(name, '.');
    if (!extension || strstr(name, "__MACOSX")) return NULL;
    if (equals_ignore_case(extension, ".shp")) return &shapefile;
    if (equals_ignore_case(extension, ".gpkg")) return &geopackage;
    return equals_ignore_case(extension, ".kml") ? &kml : NULL;
}

/* By the archive's directory, so nothing is unpacked. */
static uint64_t size_of_member(const Gdal *gdal, const char *path) {
    void *file = gdal->VSIFOpenL(path, "rb");
    if (!file) return 0;
    gdal->VSIFSeekL(file, 0, SEEK_END);
    uint64_t size = gdal->VSIFTellL(file);
    gdal->VSIFCloseL(file);
    return size;
}

static drove_status read_archive(Layers *layers, const char *archive) {
    const Gdal *gdal = layers->geometries.gdal;
    const Source *source = layers->geometries.source;
    char path[8192];
    size_t root = (size_t)snprintf(path, sizeof path, "/vsizip/%.4096s", archive);
    char **members = gdal->VSIReadDirRecursive(path);
    drove_status status =
        members ? DROVE_OK
                : source_reject(source, 0, "it is no zip archive, or is cut off or empty");
    size_t read = 0;
    for (int pass = 0; pass < 2; pass++) {
        uint64_t bytes = 0;
        for (char **member = members; status == DROVE_OK && *member; member++) {
            snprintf(path + root, sizeof path - root, "/%s", *member);
            if (pass == 0) bytes += size_of_member(gdal, path);
            drove_gdal_failure();
            if (bytes > MAX_FILE_BYTES)
                status = source_reject(source, 0, "unpacked, it is over the limit of %zu GiB",
                                       MAX_FILE_BYTES >> 30);
            if (pass == 0 || !kind_of_member(*member)) continue;
            status = read_dataset(layers, path, *member, kind_of_member(*member));
            read++;
        }
    }
    gdal->CSLDestroy(members);
    return status != DROVE_OK || read
               ? status
               : source_reject(source, 0, "it holds no .shp, .gpkg or .kml file");
}

/* Without a kind, it is an archive. */
static drove_status read_layers(const Source *source, Terrain *terrain, const DatasetKind *kind) {
    Layers layers = {0};
    char *path = drove_local_path(source);
    if (!path || !drove_begin_geometries(&layers.geometries, source, terrain)) {
        free(path);
        return DROVE_BAD_INPUT;
    }
    drove_status status =
        kind ? read_dataset(&layers, path, "", kind) : read_archive(&layers, path);
    const char *only = terrain->options.layer;
    if (status == DROVE_OK && layers.taken > 1)
        status = source_reject(
            source, 0, "several layers have polygons; choose one with 'layer': %s", layers.names);
    if (status == DROVE_OK && only && !layers.geometries.features)
        status =
            source_reject(source, 0, "it has no layer '%.40s' with polygons; the choices are %s",
                          only, layers.names);
    if (status == DROVE_OK && layers.taken && !layers.geometries.crs && !terrain->options.crs &&
        terrain->options.units == DROVE_GUESS_UNITS)
        drove_source_warn(source, terrain->warnings, 0,
                          "it has no coordinate system, as when a .prj file is missing; give its "
                          "'crs' or its 'units'");
    free(path);
    return drove_end_geometries(&layers.geometries, status);
}

drove_status drove_read_kml(const Source *source, Terrain *terrain) {
    return read_layers(source, terrain, &kml);
}
drove_status drove_read_shapefile(const Source *source, Terrain *terrain) {
    return read_layers(source, terrain, &shapefile);
}
drove_status drove_read_geopackage(const Source *source, Terrain *terrain) {
    return read_layers(source, terrain, &geopackage);
}
drove_status drove_read_zip(const Source *source, Terrain *terrain) {
    return read_layers(source, terrain, NULL);
}
