#include "io/terrain/terrain.h"
#include "io/text/letters.h"

#include <stdio.h>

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
