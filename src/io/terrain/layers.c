/* KML, shapefiles and GeoPackages, zipped or not, through GDAL. */
#include "io/terrain/dataset.h"
#include "io/terrain/geometries.h"
#include "io/terrain/kml.h"

#include <stdio.h>

static const DatasetKind kml = {"KML", {"LIBKML", "KML"}, .flags = GDAL_VECTOR};
static const DatasetKind shapefile = {"a shapefile", {"ESRI Shapefile"}, .flags = GDAL_VECTOR};
static const DatasetKind geopackage = {"a GeoPackage", {"GPKG"}, .flags = GDAL_VECTOR};

typedef struct Layers {
    Geometries geometries;
    size_t taken;    /* with polygons; a KML file counts once, as its layers are only folders */
    uint64_t found;  /* a bit for each that is wanted */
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
    char *crs = drove_crs_text(gdal, gdal->OGR_L_GetSpatialRef(layer));
    if (!rings) {
        geometries->crs = crs;
        return status;
    }
    bool differs = strcmp(crs ? crs : "", geometries->crs ? geometries->crs : "") != 0;
    free(crs);
    if (status == DROVE_OK && differs && geometries->terrain->options.layers.count > 1)
        return source_reject(geometries->source, 0, "its layers are in different systems");
    return status;
}

/* Notes that it was found. */
static bool is_wanted(Layers *layers, const char *name) {
    const Names *wanted = &layers->geometries.terrain->options.layers;
    if (is_among(wanted, name)) layers->found |= (uint64_t)1 << place_in(wanted, name);
    return !wanted->count || is_among(wanted, name);
}

/* `member` is its name in an archive, or "". A layer there can be named with its folder. */
static drove_status read_wanted_layers(Layers *layers, void *dataset, const char *member,
                                       const DatasetKind *kind, bool wants_all) {
    const Gdal *gdal = layers->geometries.gdal;
    int folder = strrchr(member, '/') ? (int)(strrchr(member, '/') + 1 - member) : 0;
    drove_status status = DROVE_OK;
    for (int l = 0; status == DROVE_OK && l < gdal->GDALDatasetGetLayerCount(dataset); l++) {
        void *layer = gdal->GDALDatasetGetLayer(dataset, l);
        if (!layer || !may_have_polygons(gdal, layer)) continue;
        char name[sizeof layers->names];
        snprintf(name, sizeof name, "%.*s%s", folder, member, gdal->OGR_L_GetName(layer));
        size_t used = strlen(layers->names);
        snprintf(layers->names + used, sizeof layers->names - used, "%s%s", used ? ", " : "", name);
        if (wants_all || is_wanted(layers, name) || is_wanted(layers, gdal->OGR_L_GetName(layer)))
            status = read_features(layers, layer, kind);
    }
    return status;
}

static drove_status read_dataset(Layers *layers, const char *path, const char *member,
                                 const DatasetKind *kind) {
    Geometries *geometries = &layers->geometries;
    const Gdal *gdal = geometries->gdal;
    MendedKml mended = {0};
    if (kind == &kml) mended = drove_mend_kml(gdal, path, &geometries->terrain->options.layers);
    layers->found |= mended.found;
    void *dataset = mended.text ? drove_open_text(gdal, geometries->source, path, mended.text,
                                                  strlen(mended.text), kind)
                                : drove_open_dataset(gdal, geometries->source, path, kind);
    size_t rings = geometries->outlines.rings;
    drove_status status = dataset
                              ? read_wanted_layers(layers, dataset, member, kind, mended.found != 0)
                              : DROVE_BAD_INPUT;
    layers->taken += kind == &kml && geometries->outlines.rings > rings;
    if (dataset) drove_close_dataset(gdal, dataset, geometries->terrain);
    gdal->VSIFree(mended.text);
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
    const Names *wanted = &terrain->options.layers;
    if (status == DROVE_OK && layers.taken > 1 && layers.taken > wanted->count)
        status = source_reject(
            source, 0, "several layers have polygons; choose one with 'layer': %s", layers.names);
    for (size_t w = 0; status == DROVE_OK && w < wanted->count; w++)
        if (!(layers.found >> w & 1) || !layers.geometries.features)
            status = source_reject(source, 0,
                                   "it has no layer '%.40s' with polygons; the choices are %s",
                                   wanted->list[w], layers.names);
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
