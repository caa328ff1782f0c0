#include "io/terrain/terrain.h"
#include "io/text/letters.h"

static const TerrainFormat formats[] = {
    {".asc", false, drove_read_asc, {"scale", "height_scale", "max_slope", "water"}},
    {".geojson", false, drove_read_geojson, {"scale", "units", "feature"}},
    {".json", false, drove_read_geojson, {"scale", "units", "feature"}},
    {".map", false, drove_read_map, {"scale"}},
    {".obj",
     false,
     drove_read_obj,
     {"scale", "height_scale", "max_slope", "water", "max_step", "up"}},
    {".png", true, drove_read_png, {"scale", "height_scale", "max_slope", "water", "height"}},
};

const TerrainFormat *drove_terrain_format(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t f = 0; extension && f < sizeof formats / sizeof formats[0]; f++)
        if (equals_ignore_case(extension, formats[f].extension)) return &formats[f];
    return NULL;
}
