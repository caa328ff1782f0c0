/* Files that describe ground. Each format is one reader, listed in formats.c. */
#ifndef DROVE_IO_TERRAIN_TERRAIN_H
#define DROVE_IO_TERRAIN_TERRAIN_H

#include "height_samples.h"
#include "io/geo/georeference.h"
#include "io/terrain/shapes.h"
#include "io/text/letters.h"
#include "io/text/source.h"

#include <drove/io.h>

/* m */
#define HEADROOM_FOR_PEOPLE 1.8
#define HEADROOM_FOR_SHEEP 1.0
#define MAX_HEADROOM 20.0

enum { MAX_NAMES = 64 };

typedef struct Names {
    const char *list[MAX_NAMES];
    size_t count;
} Names;

/* Its place in the list, in any letter case; the count if it is not there. */
static inline size_t place_in(const Names *names, const char *name) {
    size_t n = 0;
    while (n < names->count && !equals_ignore_case(names->list[n], name)) n++;
    return n;
}

static inline bool is_among(const Names *names, const char *name) {
    return place_in(names, name) < names->count;
}

typedef struct TerrainOptions {
    double scale;        /* m for each unit of the file, or each cell or pixel */
    double height_scale; /* heights are multiplied by this as well */
    double white;        /* m: the height of a picture's white */
    double max_slope;    /* degrees */
    double max_step;     /* m */
    double water;        /* m: nothing below it is walkable */
    double headroom;     /* m */
    bool z_up, up_is_given;
    bool is_baked; /* a level is already a navmesh */
    drove_units units;
    const char *crs; /* EPSG:N, in place of the file's own; or NULL */
    Names layers;    /* the only ones to take, if there are any */
    Names obstacles; /* a drawing's layers */
    Names ignored;   /* patterns for a level's objects */
    double feature;  /* the only one to take, or -1 */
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
    drove_height_map map;     /* in place of those; its arrays are from malloc */
    const char *advice;       /* for a ground that is refused; or NULL */
    uint64_t source_digest;   /* as in drove_ground_plan */
    bool has_merged_outlines;
    Georeference *reference;
    bool y_runs_down; /* in the programs that usually show such a file */
    Buffer *warnings; /* drove_error */
    Buffer *files;    /* char *, from malloc: those that were read besides its own */
    drove_progress progress;
    void *progress_context;
} Terrain;

static inline bool has_mesh(const Terrain *terrain) {
    return terrain->triangles.length || terrain->map.heights;
}

/* Points the plan at the terrain's triangles, or its height map. */
void drove_plan_terrain(const Terrain *terrain, drove_ground_plan *plan);
void drove_free_terrain(Terrain *terrain);

/* What a reader's source holds. */
typedef enum Content { AS_TEXT, AS_BYTES, NAME_ONLY } Content;

typedef struct TerrainFormat {
    const char *extension;
    Content content;
    drove_status (*read)(const Source *source, Terrain *terrain);
    const char *keys[12]; /* the options that apply */
} TerrainFormat;

/* By the path's extension; NULL if there is none. */
const TerrainFormat *drove_terrain_format(const char *path);

/* Writes ".asc, .geojson or .map", and so on. */
void drove_list_terrain_extensions(char *text, size_t capacity);

drove_status drove_read_asc(const Source *source, Terrain *terrain);
drove_status drove_read_dxf(const Source *source, Terrain *terrain);
drove_status drove_read_fbx(const Source *source, Terrain *terrain);
drove_status drove_read_geojson(const Source *source, Terrain *terrain);
drove_status drove_read_geopackage(const Source *source, Terrain *terrain);
drove_status drove_read_geotiff(const Source *source, Terrain *terrain);
drove_status drove_read_gltf(const Source *source, Terrain *terrain);
drove_status drove_read_kml(const Source *source, Terrain *terrain);
drove_status drove_read_map(const Source *source, Terrain *terrain);
drove_status drove_read_obj(const Source *source, Terrain *terrain);
drove_status drove_read_osm(const Source *source, Terrain *terrain);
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

/* Converts a file's points to the scene's metres. `*unit` is as for drove_convert_ground. */
drove_status drove_place_points(const Source *source, Terrain *terrain, Coordinates coordinates,
                                PointRun points, double *unit);

/* The same for the polygons from point `first` on, which it then checks. With no `crs`, it judges
 * from their sizes whether they are in degrees. */
typedef struct Outlines {
    size_t first, rings, skipped; /* the last are points and lines */
    double widest;                /* the longest side of any ring's box */
    bool are_merged;              /* already */
    bool lack_features;           /* they are bare geometries, as in WKT */
} Outlines;
drove_status drove_place_outlines(const Source *source, Terrain *terrain, Coordinates coordinates,
                                  const Outlines *outlines);

/* In merging.c. It needs GDAL if the boxes of two polygons meet. */
drove_status drove_merge_outlines(const Source *source, Terrain *terrain, const Outlines *outlines);

/* Makes a field, or for a ring after the first a hole, of the points from `first` on. */
drove_status drove_close_ring(const Source *source, Terrain *terrain, Outlines *outlines,
                              size_t first, size_t ring, size_t feature);

/* For a file that does not give its unit. */
void drove_warn_if_vast(const Source *source, Terrain *terrain, Extent extent, double usual_most);

/* ---- heights.c ---- */

/* Samples on a grid, in the file's own coordinates. */
enum { MAX_SAMPLES = DROVE_MAX_TRIANGLES / 2 };
typedef struct Heights {
    float *metres; /* row by row, and as yet in `unit`; NaN where there is no data */
    size_t columns, rows;
    Point last_row;      /* where its first sample is */
    Point along, upward; /* to the next sample in a row, and to the row before */
    Coordinates coordinates;
    bool may_be_degrees;
    double unit;  /* m in one of the file's heights; 0 if that is the unit of x and y */
    double level; /* m: they were rounded to multiples of this; 0 if not */
} Heights;

drove_status drove_check_grid_size(const Source *source, double columns, double rows,
                                   const char *cells);

/* Makes them the terrain's height map. */
drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain);

/* The same, after settling its units by a .prj file beside it or by its size. In raster_units.c. */
drove_status drove_mesh_raster(const Source *source, Heights heights, Terrain *terrain);

#endif
