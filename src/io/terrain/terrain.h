/* Files that describe ground. Each format is one reader, listed in formats.c. */
#ifndef DROVE_IO_TERRAIN_TERRAIN_H
#define DROVE_IO_TERRAIN_TERRAIN_H

#include "io/terrain/shapes.h"
#include "io/text/source.h"

typedef enum Units { GUESS_UNITS, METRES, DEGREES } Units;

typedef struct TerrainOptions {
    double scale;        /* m for each unit of the file, or each cell or pixel */
    double height_scale; /* heights are multiplied by this as well */
    double white;        /* m: the height of a picture's white */
    double max_slope;    /* degrees */
    double max_step;     /* m */
    double water;        /* m: nothing below it is walkable */
    bool z_up;
    Units units;
    double feature; /* the only one to take, or -1 */
} TerrainOptions;

typedef struct TerrainVertex {
    double x, y;
    float height;
} TerrainVertex;

typedef struct Terrain {
    TerrainOptions options;
    Shapes *shapes;   /* for outlines */
    Buffer corners;   /* TerrainVertex */
    Buffer triangles; /* uint32_t, in threes */
    drove_error warning;
} Terrain;

typedef struct TerrainFormat {
    const char *extension;
    bool binary;
    drove_status (*read)(const Source *source, Terrain *terrain);
    const char *keys[10]; /* the options that apply */
} TerrainFormat;

/* By the path's extension; NULL if there is none. */
const TerrainFormat *drove_terrain_format(const char *path);

/* Writes ".asc, .geojson or .map", and so on. */
void drove_list_terrain_extensions(char *text, size_t capacity);

drove_status drove_read_asc(const Source *source, Terrain *terrain);
drove_status drove_read_geojson(const Source *source, Terrain *terrain);
drove_status drove_read_map(const Source *source, Terrain *terrain);
drove_status drove_read_obj(const Source *source, Terrain *terrain);
drove_status drove_read_png(const Source *source, Terrain *terrain);

/* Samples on a square grid, the northmost row first. */
enum { MAX_SAMPLES = DROVE_MAX_TRIANGLES / 2 };
typedef struct Heights {
    float *metres; /* NaN where there is no data */
    size_t columns, rows;
    Point south_west, spacing; /* m: of the samples themselves */
} Heights;

/* Keeps the triangles that are dry and not too steep. */
drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain);

/* The square of the steepest walkable gradient. */
static inline double max_gradient_squared(const TerrainOptions *options) {
    double rise = sine(options->max_slope);
    double run = sine(90 - options->max_slope);
    return rise * rise / (run * run + 1e-30);
}

#endif
