/* GeoTIFF heights, through GDAL. */
#include "io/terrain/dataset.h"
#include "io/text/letters.h"

static const DatasetKind geotiff = {
    "a GeoTIFF",
    {"GTiff"},
    GDAL_RASTER,
    (const char *const[]){".tfw", ".TFW", ".tifw", ".wld", ".tif.aux.xml", ".tiff.aux.xml", NULL}};

enum { AS_BYTE = 1, AS_FLOAT = 6, PALETTE = 2, RED = 3, READ = 0 };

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

static void to_metres(const Gdal *gdal, const Source *source, void *band, const uint8_t *valid,
                      Terrain *terrain, Heights *heights) {
    const double unmarked_no_data = -9999; /* and anything lower */
    double unit = unit_of_heights(gdal->GDALGetRasterUnitType(band));
    if (isnan(unit))
        drove_source_warn(
            source, terrain->warnings, 0,
            "its heights are in '%.40s', which is taken as metres; height_scale can change that",
            gdal->GDALGetRasterUnitType(band));
    heights->shares_unit = unit == 0;
    double factor = (unit > 0 ? unit : 1) * terrain->options.scale * terrain->options.height_scale;
    double scale = gdal->GDALGetRasterScale(band, NULL);
    double offset = gdal->GDALGetRasterOffset(band, NULL);
    if (gdal->GDALDataTypeIsInteger(gdal->GDALGetRasterDataType(band)))
        heights->level = fabs(scale * factor);
    size_t sunk = 0;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        double height =
            valid[i] && isfinite(heights->metres[i]) ? heights->metres[i] * scale + offset : NAN;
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

static drove_status read_raster(const Gdal *gdal, const Source *source, void *dataset,
                                Terrain *terrain, Heights *heights) {
    drove_status status = check_raster(gdal, source, dataset);
    if (status != DROVE_OK) return status;
    int columns = gdal->GDALGetRasterXSize(dataset);
    int rows = gdal->GDALGetRasterYSize(dataset);
    *heights = (Heights){malloc((size_t)columns * (size_t)rows * sizeof(float)),
                         .columns = (size_t)columns, .rows = (size_t)rows};
    uint8_t *valid = calloc((size_t)columns, (size_t)rows);
    void *band = gdal->GDALGetRasterBand(dataset, 1);
    if (!heights->metres || !valid)
        status = source_out_of_memory(source);
    else if (gdal->GDALRasterIO(band, READ, 0, 0, columns, rows, heights->metres, columns, rows,
                                AS_FLOAT, 0, 0) ||
             gdal->GDALRasterIO(gdal->GDALGetMaskBand(band), READ, 0, 0, columns, rows, valid,
                                columns, rows, AS_BYTE, 0, 0))
        status = drove_reject_dataset(source, &geotiff, drove_gdal_failure());
    if (status == DROVE_OK) to_metres(gdal, source, band, valid, terrain, heights);
    if (status == DROVE_OK) place_grid(gdal, source, dataset, terrain, heights);
    free(valid);
    return status;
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
