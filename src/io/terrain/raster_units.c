/* What a grid's numbers are in, when the grid itself does not say. */
#include "io/terrain/terrain.h"
#include "io/text/decimal.h"
#include "io/text/letters.h"

#include <stdio.h>

#define US_FOOT (1200.0 / 3937) /* m */

/* NULL if there is none. */
static char *read_prj(const Source *source, Terrain *terrain) {
    char *path = malloc(strlen(source->name) + sizeof ".prj");
    if (!path) return NULL;
    const char *extension = strrchr(source->name, '.');
    sprintf(path, "%.*s%s", (int)(extension - source->name), source->name,
            ascii_lower(extension[1]) != extension[1] ? ".PRJ" : ".prj");
    Source prj;
    char *text = NULL;
    if (drove_source_open(&prj, path, NULL) == DROVE_OK && prj.text.length)
        text = strndup(prj.text.bytes, prj.text.length);
    drove_source_close(&prj);
    if (!text || !buffer_append(terrain->files, (const void *)&path, sizeof path)) free(path);
    return text;
}

/* In m, from a line of ArcInfo's old form, such as "Units FEET"; 0 if there is none. */
static double unit_in_line(const char *text, const char *key) {
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        char name[16];
        char value[16];
        if (sscanf(line, "%15s %15s", name, value) != 2 || !equals_ignore_case(name, key)) continue;
        return equals_ignore_case(value, "feet") ? US_FOOT : equals_ignore_case(value, "meters");
    }
    return 0;
}

/* In m, from well-known text; 0 if it has no vertical system. */
static double vertical_unit(const char *text) {
    const char *system = strstr(text, "VERT");
    const char *unit = system ? strstr(system, "UNIT[") : NULL;
    char size[32];
    Decimal metres;
    return unit && sscanf(unit, "%*[^,],%31[ 0-9.]", size) == 1 &&
                   drove_parse_decimal(size + strspn(size, " "), &metres)
               ? metres.value
               : 0;
}

/* As UTM and most national grids are. Such a grid needs no GDAL. */
static bool is_in_true_metres(const char *text) {
    return (strstr(text, "\"Transverse_Mercator\"") || strstr(text, "\"Transverse Mercator\"")) &&
           (strstr(text, "UNIT[\"Meter\",1") || strstr(text, "UNIT[\"metre\",1")) &&
           !strstr(text, "oot") && !strstr(text, "Scale_Factor\",-");
}

static void apply_prj(const char *text, const Terrain *terrain, Heights *heights) {
    const TerrainOptions *options = &terrain->options;
    bool is_projected = strstr(text, "PROJC") != NULL;
    heights->coordinates.in_degrees =
        !is_projected && (strstr(text, "GEOGC") || strstr(text, "GEOGRAPHIC"));
    if (strchr(text, '[')) {
        if (!heights->coordinates.in_degrees &&
            (is_settled(terrain->reference) || !is_in_true_metres(text)))
            heights->coordinates.crs = text;
        if (heights->unit == 0) heights->unit = vertical_unit(text);
        return;
    }
    double unit =
        options->units != DROVE_GUESS_UNITS || options->crs ? 0 : unit_in_line(text, "units");
    if (heights->unit == 0) heights->unit = unit_in_line(text, "zunits");
    if (unit == 0) return;
    if (heights->unit == 0) heights->unit = unit;
    if (options->scale != 1) { /* it is in place of the file's unit */
        heights->unit /= unit;
        return;
    }
    PointRun axes[] = {
        {&heights->last_row, 1, 0}, {&heights->along, 1, 0}, {&heights->upward, 1, 0}};
    for (size_t a = 0; a < 3; a++) scale_run(axes[a], unit);
}

/* Sets `may_be_degrees`, and refuses cells that surely are. */
static drove_status check_cells(const Source *source, Terrain *terrain, Heights *heights,
                                bool has_prj) {
    const double min_cell_size = 0.01;       /* m: a grid with smaller cells is surely in degrees */
    const double likely_cell_size = 0.05;    /* with these it is likely to be */
    const double suspicious_cell_size = 0.5; /* and with these it may be */
    const TerrainOptions *options = &terrain->options;
    if (options->units != DROVE_GUESS_UNITS || options->crs || heights->coordinates.crs ||
        heights->coordinates.in_degrees)
        return DROVE_OK;
    double cell = (fabs(heights->along.x) + fabs(heights->along.y)) * options->scale;
    if (cell < min_cell_size)
        return source_reject(source, 0,
                             "its cells are %g m wide; if that is in degrees, give 'units: "
                             "degrees', and otherwise 'units: metres'",
                             cell);
    Extent extent = {heights->last_row,
                     {heights->last_row.x + (double)(heights->columns - 1) * heights->along.x,
                      heights->last_row.y + (double)(heights->rows - 1) * heights->upward.y}};
    bool starts_at_zero = fabs(extent.low.x) <= cell && fabs(extent.low.y) <= cell;
    heights->may_be_degrees =
        cell < suspicious_cell_size && fits_the_globe(extent) && !starts_at_zero && !has_prj;
    if (heights->may_be_degrees && cell < likely_cell_size)
        return source_reject(source, 0,
                             "its cells are %g wide, and its corner could be a longitude and "
                             "latitude; give 'units: degrees' or 'units: metres'",
                             cell);
    if (heights->may_be_degrees)
        drove_source_warn(
            source, terrain->warnings, 0,
            "as read it is only %.3g by %.3g m, and its corner could be a longitude and latitude; "
            "if it is in degrees give 'units: degrees', and otherwise 'units: metres'",
            (double)heights->columns * cell,
            (double)heights->rows * heights->upward.y * options->scale);
    return DROVE_OK;
}

drove_status drove_mesh_raster(const Source *source, Heights heights, Terrain *terrain) {
    char *prj = heights.coordinates.crs ? NULL : read_prj(source, terrain);
    if (prj) apply_prj(prj, terrain, &heights);
    drove_status status = check_cells(source, terrain, &heights, prj != NULL);
    if (status == DROVE_OK) status = drove_mesh_heights(source, &heights, terrain);
    if (status == DROVE_OK && !is_settled(terrain->reference) && prj && strstr(prj, "PROJC"))
        terrain->reference->crs = prj;
    else
        free(prj);
    return status;
}
