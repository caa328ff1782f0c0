#include "io/terrain/terrain.h"
#include "io/text/letters.h"

#include <stdio.h>

#define HEIGHT_KEYS "scale", "height_scale", "max_slope", "water"
#define LEVEL_KEYS HEIGHT_KEYS, "max_step", "up", "baked", "headroom", "ignore"
#define OUTLINE_KEYS "scale", "units", "crs", "feature"

static const TerrainFormat formats[] = {
    {".asc", AS_TEXT, drove_read_asc, {HEIGHT_KEYS, "units", "crs"}},
    {".dxf", AS_BYTES, drove_read_dxf, {"scale", "units", "crs", "layer", "obstacles"}},
    {".fbx", AS_BYTES, drove_read_fbx, {LEVEL_KEYS}},
    {".geojson", AS_TEXT, drove_read_geojson, {OUTLINE_KEYS}},
    {".glb", AS_BYTES, drove_read_gltf, {LEVEL_KEYS}},
    {".gltf", AS_BYTES, drove_read_gltf, {LEVEL_KEYS}},
    {".gpkg", NAME_ONLY, drove_read_geopackage, {OUTLINE_KEYS, "layer"}},
    {".json", AS_TEXT, drove_read_geojson, {OUTLINE_KEYS}},
    {".kml", NAME_ONLY, drove_read_kml, {OUTLINE_KEYS, "layer"}},
    {".kmz", NAME_ONLY, drove_read_zip, {OUTLINE_KEYS, "layer"}},
    {".map", AS_TEXT, drove_read_map, {"scale"}},
    {".obj", AS_TEXT, drove_read_obj, {LEVEL_KEYS}},
    {".osm", AS_TEXT, drove_read_osm, {"scale", "ignore"}},
    {".png", AS_BYTES, drove_read_png, {HEIGHT_KEYS, "height"}},
    {".shp", NAME_ONLY, drove_read_shapefile, {OUTLINE_KEYS}},
    {".tif", NAME_ONLY, drove_read_geotiff, {HEIGHT_KEYS, "units", "crs"}},
    {".tiff", NAME_ONLY, drove_read_geotiff, {HEIGHT_KEYS, "units", "crs"}},
    {".wkt", AS_TEXT, drove_read_wkt, {OUTLINE_KEYS}},
    {".zip", NAME_ONLY, drove_read_zip, {OUTLINE_KEYS, "layer"}},
};
enum { FORMAT_COUNT = sizeof formats / sizeof formats[0] };

const TerrainFormat *drove_terrain_format(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t f = 0; extension && f < FORMAT_COUNT; f++)
        if (equals_ignore_case(extension, formats[f].extension)) return &formats[f];
    return NULL;
}

void drove_list_terrain_extensions(char *text, size_t capacity) {
    snprintf(text, capacity, "%s", formats[0].extension);
    for (size_t f = 1; f < FORMAT_COUNT; f++) {
        size_t used = strlen(text);
        snprintf(text + used, capacity - used, "%s%s", f + 1 < FORMAT_COUNT ? ", " : " or ",
                 formats[f].extension);
    }
}
