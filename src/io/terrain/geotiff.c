/* GeoTIFF heights, through GDAL. */
#include "io/terrain/dataset.h"
#include "io/text/letters.h"

#include <stdio.h>
#include <unistd.h>

static const DatasetKind geotiff = {"a GeoTIFF",
                                    {"GTiff"},
                                    GDAL_RASTER,
                                    (const char *const[]){".tfw", ".TFW", ".tifw", ".TIFW",
                                                          ".tiffw", ".wld", ".WLD", "+.aux.xml",
                                                          "+.AUX.XML", NULL}};

enum { AS_FLOAT = 6, PALETTE = 2, RED = 3, ALPHA = 6, READ = 0 };

static drove_status check_raster(const Gdal *gdal, const Source *source, void *dataset) {
    const double max_block = 2.0 * MAX_SAMPLES; /* samples, in all the bands */
    int bands = gdal->GDALGetRasterCount(dataset);
    if (bands == 0) return source_reject(source, 0, "it has no band of heights");
    /* That is opened with any driver, wherever it is. */
    if (gdal->GDALGetMetadataItem(dataset, "OVERVIEW_FILE", "OVERVIEWS"))
        return source_reject(
            source, 0,
            "it names an OVERVIEW_FILE, which is not followed; rewrite it with gdal_translate");
    void *band = gdal->GDALGetRasterBand(dataset, 1);
    int colour = gdal->GDALGetRasterColorInterpretation(band);
    if (colour == RED || colour == PALETTE)
        return source_reject(source, 0, "it is a coloured picture, and not a grid of heights");
    int block[2];
    gdal->GDALGetBlockSize(band, block, block + 1);
    drove_status status = drove_check_grid_size(source, gdal->GDALGetRasterXSize(dataset),
                                                gdal->GDALGetRasterYSize(dataset), "cells");
    if (status == DROVE_OK && (double)block[0] * block[1] * bands > max_block)
        return source_reject(source, 0,
                             "its tiles are %d by %d cells in %d bands; the limit is %.0f in all",
                             block[0], block[1], bands, max_block);
    return status;
}

/* In m; 0 if it gives none, and NaN if it is no length that is known here. */
static double unit_of_heights(const char *name) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"", 0},
                 {"m", 1},
                 {"metre", 1},
                 {"meter", 1},
                 {"metres", 1},
                 {"meters", 1},
                 {"cm", 0.01},
                 {"centimetre", 0.01},
                 {"mm", 0.001},
                 {"millimetre", 0.001},
                 {"ft", 0.3048},
                 {"foot", 0.3048},
                 {"feet", 0.3048},
                 {"US survey foot", 1200.0 / 3937},
                 {"ftUS", 1200.0 / 3937},
                 {"us-ft", 1200.0 / 3937}};
    for (size_t u = 0; u < sizeof units / sizeof units[0]; u++)
        if (equals_ignore_case(name, units[u].name)) return units[u].metres;
    return NAN;
}

static void scale_heights(const Gdal *gdal, const Source *source, void *band, Terrain *terrain,
                          Heights *heights) {
    const double unmarked_no_data = -9999; /* and anything lower */
    double unit = unit_of_heights(gdal->GDALGetRasterUnitType(band));
    if (isnan(unit))
        drove_source_warn(
            source, terrain->warnings, 0,
            "its heights are in '%.40s', which is taken as metres; height_scale can change that",
            gdal->GDALGetRasterUnitType(band));
    heights->unit = isnan(unit) ? 1 : unit;
    int has_no_data = 0;
    double no_data = gdal->GDALGetRasterNoDataValue(band, &has_no_data);
    double factor = terrain->options.scale * terrain->options.height_scale;
    double scale = gdal->GDALGetRasterScale(band, NULL);
    double offset = gdal->GDALGetRasterOffset(band, NULL);
    if (gdal->GDALDataTypeIsInteger(gdal->GDALGetRasterDataType(band)))
        heights->level = fabs(scale * factor);
    size_t sunk = 0;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        bool is_valid =
            isfinite(heights->metres[i]) && !(has_no_data && heights->metres[i] == no_data);
        double height = is_valid ? heights->metres[i] * scale + offset : NAN;
        bool is_absurd = height <= unmarked_no_data && (heights->metres[i] == unmarked_no_data ||
                                                        heights->metres[i] < INT16_MIN + 2);
        is_absurd |= fabs(height * factor) > DROVE_MAX_MAGNITUDE;
        sunk += is_absurd;
        heights->metres[i] = is_absurd ? NAN : (float)(height * factor);
    }
    if (sunk)
        drove_source_warn(source, terrain->warnings, 0,
                          "%zu cells hold -9999 or the like, which it does not declare as no data; "
                          "they are barred",
                          sunk);
}

static void place_grid(const Gdal *gdal, const Source *source, void *dataset, Terrain *terrain,
                       Heights *heights) {
    double to_map[6];
    double rows = (double)heights->rows;
    if (gdal->GDALGetGeoTransform(dataset, to_map) != 0) {
        memcpy(to_map, (double[]){0, 1, 0, rows, 0, -1}, sizeof to_map);
        drove_source_warn(source, terrain->warnings, 0,
                          "it does not say where it is, so its lower left corner is at (0, 0) and "
                          "a cell is %g m wide",
                          terrain->options.scale);
    }
    heights->along = (Point){to_map[1], to_map[4]};
    heights->upward = (Point){-to_map[2], -to_map[5]};
    heights->last_row = (Point){to_map[0] + to_map[1] / 2 + to_map[2] * (rows - 0.5),
                                to_map[3] + to_map[4] / 2 + to_map[5] * (rows - 0.5)};
    const double least_cell = 0.01; /* m: smaller ones are degrees */
    heights->coordinates = (Coordinates){drove_crs_text(gdal, gdal->GDALGetSpatialRef(dataset)),
                                         fabs(to_map[1]) + fabs(to_map[4]) < least_cell &&
                                             terrain->options.scale == 1};
}

static bool read_band(const Gdal *gdal, void *band, const Heights *heights, float *values) {
    int columns = (int)heights->columns;
    int rows = (int)heights->rows;
    return !gdal->GDALRasterIO(band, READ, 0, 0, columns, rows, values, columns, rows, AS_FLOAT, 0,
                               0);
}

/* Cells where the band is 0 have no data. */
static drove_status apply_mask(const Gdal *gdal, const Source *source, void *band,
                               const Heights *heights) {
    size_t count = heights->columns * heights->rows;
    float *mask = malloc(count * sizeof *mask);
    if (!mask) return source_out_of_memory(source);
    bool has_read = read_band(gdal, band, heights, mask);
    for (size_t i = 0; has_read && i < count; i++)
        if (!(mask[i] > 0)) heights->metres[i] = NAN;
    free(mask);
    return has_read ? DROVE_OK : drove_reject_dataset(source, &geotiff, drove_gdal_failure());
}

/* It is opened here, since GDAL would open it with any driver, and follow what it names. */
static drove_status apply_mask_file(const Gdal *gdal, const Source *source, const char *ending,
                                    Terrain *terrain, const Heights *heights) {
    char name[8192];
    snprintf(name, sizeof name, "%s%s", source->name, ending);
    if (access(name, F_OK) != 0) return DROVE_OK;
    Source file = {.name = name, .error = source->error};
    char *path = drove_local_path(&file);
    void *dataset = path ? drove_open_dataset(gdal, &file, path, &geotiff) : NULL;
    drove_status status = dataset ? check_raster(gdal, &file, dataset) : DROVE_BAD_INPUT;
    if (status == DROVE_OK && ((size_t)gdal->GDALGetRasterXSize(dataset) != heights->columns ||
                               (size_t)gdal->GDALGetRasterYSize(dataset) != heights->rows))
        status = source_reject(&file, 0, "this mask is not of the size of its grid");
    if (status == DROVE_OK)
        status = apply_mask(gdal, &file, gdal->GDALGetRasterBand(dataset, 1), heights);
    if (dataset) gdal->GDALClose(dataset);
    if (status != DROVE_OK || !buffer_append(terrain->files, (const void *)&path, sizeof path))
        free(path);
    return status;
}

static drove_status apply_masks(const Gdal *gdal, const Source *source, void *dataset,
                                Terrain *terrain, const Heights *heights) {
    void *own = gdal->GDALGetMaskBand(gdal->GDALGetRasterBand(dataset, 1));
    drove_status status = apply_mask(gdal, source, own, heights);
    /* That takes in an alpha band only if it is of 8 or 16 bits. */
    for (int b = 2; status == DROVE_OK && b <= gdal->GDALGetRasterCount(dataset); b++) {
        void *band = gdal->GDALGetRasterBand(dataset, b);
        if (gdal->GDALGetRasterColorInterpretation(band) == ALPHA)
            status = apply_mask(gdal, source, band, heights);
    }
    if (status == DROVE_OK) status = apply_mask_file(gdal, source, ".msk", terrain, heights);
    return status == DROVE_OK ? apply_mask_file(gdal, source, ".MSK", terrain, heights) : status;
}

static drove_status read_raster(const Gdal *gdal, const Source *source, void *dataset,
                                Terrain *terrain, Heights *heights) {
    drove_status status = check_raster(gdal, source, dataset);
    if (status != DROVE_OK) return status;
    size_t columns = (size_t)gdal->GDALGetRasterXSize(dataset);
    size_t rows = (size_t)gdal->GDALGetRasterYSize(dataset);
    *heights = (Heights){malloc(columns * rows * sizeof(float)), .columns = columns, .rows = rows};
    void *band = gdal->GDALGetRasterBand(dataset, 1);
    if (!heights->metres) return source_out_of_memory(source);
    if (!read_band(gdal, band, heights, heights->metres))
        return drove_reject_dataset(source, &geotiff, drove_gdal_failure());
    status = apply_masks(gdal, source, dataset, terrain, heights);
    if (status != DROVE_OK) return status;
    scale_heights(gdal, source, band, terrain, heights);
    place_grid(gdal, source, dataset, terrain, heights);
    return DROVE_OK;
}

drove_status drove_read_geotiff(const Source *source, Terrain *terrain) {
    char *path = drove_local_path(source);
    const Gdal *gdal = path ? drove_gdal_begin(source) : NULL;
    void *dataset = gdal ? drove_open_dataset(gdal, source, path, &geotiff) : NULL;
    Heights heights = {0};
    drove_status status =
        dataset ? read_raster(gdal, source, dataset, terrain, &heights) : DROVE_BAD_INPUT;
    if (status == DROVE_OK)
        drove_close_dataset(gdal, dataset, terrain);
    else if (dataset) /* listing its files would open its overview */
        gdal->GDALClose(dataset);
    if (gdal) drove_gdal_end();
    if (status == DROVE_OK) status = drove_mesh_raster(source, heights, terrain);
    free((void *)heights.coordinates.crs);
    free(heights.metres);
    free(path);
    return status;
}
