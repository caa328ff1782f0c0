/* Files that describe ground. Each format is one reader, listed in formats.c. */
#ifndef DROVE_IO_TERRAIN_TERRAIN_H
#define DROVE_IO_TERRAIN_TERRAIN_H

#include "io/geo/georeference.h"
#include "io/terrain/shapes.h"
#include "io/text/source.h"

#include <drove/io.h>

typedef struct TerrainOptions {
    double scale;        /* m for each unit of the file, or each cell or pixel */
    double height_scale; /* heights are multiplied by this as well */
    double white;        /* m: the height of a picture's white */
    double max_slope;    /* degrees */
    double max_step;     /* m */
    double water;        /* m: nothing below it is walkable */
    bool z_up, up_is_given;
    bool is_baked; /* a level is already a navmesh */
    drove_units units;
    const char *crs;   /* EPSG:N, in place of the file's own; or NULL */
    const char *layer; /* the only one to take, or NULL */
    double feature;    /* the only one to take, or -1 */
} TerrainOptions;

typedef struct TerrainVertex {
    double x, y;
    float height;
} TerrainVertex;

typedef struct Terrain {
    TerrainOptions options;
    Shapes *shapes;           /* for outlines */
    Buffer corners;           /* TerrainVertex */
    Buffer triangles;         /* uint32_t, in threes */
    size_t cut_off_triangles; /* the last ones */
    Georeference *reference;
    bool y_runs_down; /* in the programs that usually show such a file */
    Buffer *warnings; /* drove_error */
    Buffer *files;    /* char *, from malloc: those that were read besides its own */
    drove_progress progress;
    void *progress_context;
} Terrain;

/* Points the plan's navmesh at the terrain's triangles. */
void drove_plan_terrain(const Terrain *terrain, drove_ground_plan *plan);

/* What a reader's source holds. */
typedef enum Content { AS_TEXT, AS_BYTES, NAME_ONLY } Content;

typedef struct TerrainFormat {
    const char *extension;
    Content content;
    drove_status (*read)(const Source *source, Terrain *terrain);
    const char *keys[10]; /* the options that apply */
} TerrainFormat;

/* By the path's extension; NULL if there is none. */
const TerrainFormat *drove_terrain_format(const char *path);

/* Writes ".asc, .geojson or .map", and so on. */
void drove_list_terrain_extensions(char *text, size_t capacity);

drove_status drove_read_asc(const Source *source, Terrain *terrain);
drove_status drove_read_assimp(const Source *source, Terrain *terrain);
drove_status drove_read_geojson(const Source *source, Terrain *terrain);
drove_status drove_read_geopackage(const Source *source, Terrain *terrain);
drove_status drove_read_geotiff(const Source *source, Terrain *terrain);
drove_status drove_read_kml(const Source *source, Terrain *terrain);
drove_status drove_read_map(const Source *source, Terrain *terrain);
drove_status drove_read_obj(const Source *source, Terrain *terrain);
drove_status drove_read_png(const Source *source, Terrain *terrain);
drove_status drove_read_shapefile(const Source *source, Terrain *terrain);
drove_status drove_read_wkt(const Source *source, Terrain *terrain);
drove_status drove_read_zip(const Source *source, Terrain *terrain);

/* ---- placing.c ---- */

/* What a file says of its coordinates. The scene's `crs` and `units` overrule it. */
typedef struct Coordinates {
    const char *crs; /* EPSG:N or WKT; NULL if it has none */
    bool in_degrees; /* without one */
} Coordinates;

/* Converts a file's points to the scene's metres. `*unit` is as for drove_convert_crs. */
drove_status drove_place_points(const Source *source, Terrain *terrain, Coordinates coordinates,
                                PointRun points, double *unit);

/* The same for the polygons from point `first` on, which it then checks. With no `crs`, it judges
 * from their sizes whether they are in degrees. */
typedef struct Outlines {
    size_t first, rings, skipped; /* the last are points and lines */
    double tallest;               /* of the rings */
} Outlines;
drove_status drove_place_outlines(const Source *source, Terrain *terrain, Coordinates coordinates,
                                  const Outlines *outlines);

/* Makes a field, or for a ring after the first a hole, of the points from `first` on. */
drove_status drove_close_ring(const Source *source, Terrain *terrain, Outlines *outlines,
                              size_t first, size_t ring, size_t feature);

/* For a file that does not give its unit. */
void drove_warn_if_vast(const Source *source, Terrain *terrain, Extent extent, double usual_most);

/* ---- heights.c ---- */

/* Samples on a grid, in the file's own coordinates. */
enum { MAX_SAMPLES = DROVE_MAX_TRIANGLES / 2 };
typedef struct Heights {
    float *metres; /* row by row; NaN where there is no data */
    size_t columns, rows;
    Point last_row;      /* where its first sample is */
    Point along, upward; /* to the next sample in a row, and to the row before */
    Coordinates coordinates;
    bool may_be_degrees;
    bool shares_unit; /* the heights are still in the unit of x and y */
    double level;     /* m: they were rounded to multiples of this; 0 if not */
} Heights;

drove_status drove_check_grid_size(const Source *source, double columns, double rows,
                                   const char *cells);

/* Keeps the triangles that are dry and not too steep. */
drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain);

/* The same, after settling its units by a .prj file beside it or by its size. In raster_units.c. */
drove_status drove_mesh_raster(const Source *source, Heights heights, Terrain *terrain);

/* The square of the steepest walkable gradient. */
static inline double max_gradient_squared(const TerrainOptions *options) {
    double rise = sine(options->max_slope);
    double run = sine(90 - options->max_slope);
    return rise * rise / (run * run + 1e-30);
}

#endif
