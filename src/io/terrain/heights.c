/* From a file's grid of heights to a height map in the scene's metres. */
#include "io/terrain/terrain.h"

drove_status drove_check_grid_size(const Source *source, double columns, double rows,
                                   const char *cells) {
    if (columns * rows <= MAX_SAMPLES) return DROVE_OK;
    return source_reject(source, 0, "it has %.0f by %.0f %s; the limit is %d in all", columns, rows,
                         cells, MAX_SAMPLES);
}

static Point in_the_file(const Heights *heights, size_t column, size_t row) {
    const double up = (double)(heights->rows - 1 - row);
    return (Point){heights->last_row.x + (double)column * heights->along.x + up * heights->upward.x,
                   heights->last_row.y + (double)column * heights->along.y +
                       up * heights->upward.y};
}

/* Whether the rim is straight and along the axes. If so it gives each column's x, and then each
 * row's y. */
static bool find_lines(const drove_height_map *map, const Point *rim, double *lines) {
    bool is_straight = true;
    for (size_t n = 0; n < map->columns + map->rows; n++)
        lines[n] = n < map->columns ? rim[2 * n].x : rim[2 * n].y;
    for (size_t n = 0; n < rim_length(map); n++) {
        size_t column;
        size_t row;
        locate_on_rim(map, n, &column, &row);
        is_straight &= rim[n].x == lines[column] && rim[n].y == lines[map->columns + row];
    }
    return is_straight;
}

/* Most grids are only scaled, and need no place for each sample. For any other, this leaves the
 * terrain as it was. */
static drove_status place_lines(const Source *source, const Heights *heights, Terrain *terrain,
                                double *unit) {
    drove_height_map *map = &terrain->map;
    const Georeference before = *terrain->reference;
    const size_t warned = terrain->warnings->length;
    Point *rim = calloc(rim_length(map), sizeof *rim);
    double *lines = calloc(map->columns + map->rows, sizeof *lines);
    drove_status status = DROVE_OK;
    for (size_t n = 0; rim && n < rim_length(map); n++) {
        size_t column;
        size_t row;
        locate_on_rim(map, n, &column, &row);
        rim[n] = in_the_file(heights, column, row);
    }
    if (rim && lines)
        status = drove_place_points(source, terrain, heights->coordinates,
                                    (PointRun){rim, rim_length(map), sizeof *rim}, unit);
    if (status == DROVE_OK && rim && lines && find_lines(map, rim, lines)) {
        map->x = lines;
        map->y = lines + map->columns;
    } else {
        if (terrain->reference->crs != before.crs) free(terrain->reference->crs);
        *terrain->reference = before;
        terrain->warnings->length = warned;
        free(lines);
    }
    free(rim);
    return status;
}

static drove_status place_samples(const Source *source, const Heights *heights, Terrain *terrain,
                                  double *unit) {
    const drove_status status = place_lines(source, heights, terrain, unit);
    if (status != DROVE_OK || terrain->map.x) return status;
    const size_t count = heights->columns * heights->rows;
    Point *points = malloc(count * sizeof *points);
    if (!points) return source_out_of_memory(source);
    terrain->map.points = &points->x;
    for (size_t row = 0; row < heights->rows; row++)
        for (size_t column = 0; column < heights->columns; column++)
            points[row * heights->columns + column] = in_the_file(heights, column, row);
    return drove_place_points(source, terrain, heights->coordinates,
                              (PointRun){points, count, sizeof *points}, unit);
}

/* Each height moves towards its neighbours', but stays within half a level of the file's. */
static void smooth_once(const Heights *given, float *metres, double level) {
    const size_t columns = given->columns;
    const float half = (float)level / 2;
    for (size_t row = 0, i = 0; row < given->rows; row++) {
        for (size_t column = 0; column < columns; column++, i++) {
            size_t around[] = {i - (column > 0), i + (column + 1 < columns),
                               i - (row > 0) * columns, i + (row + 1 < given->rows) * columns};
            float sum = 0;
            for (int n = 0; n < 4; n++)
                sum += isnan(metres[around[n]]) ? metres[i] : metres[around[n]];
            if (!isnan(sum))
                metres[i] = fminf(fmaxf(sum / 4, given->metres[i] - half), given->metres[i] + half);
        }
    }
}

static double squared_run(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Rounding makes a gentle slope into terraces, whose risers may be too steep to walk. */
static void smooth_terraces(const Source *source, const Heights *given, Terrain *terrain,
                            float *metres, double level) {
    const double max_passes = 64;
    const drove_height_map *map = &terrain->map;
    const Point first = sample_at(map, 0, 0);
    double cell = sqrt(
        fmin(squared_run(first, sample_at(map, 1, 0)), squared_run(first, sample_at(map, 0, 1))));
    /* How many cells a riser must be spread over, if it runs across the diagonal. */
    double cells = level * sqrt(2 / (squared_gradient_at(map->max_slope) + 1e-30)) / cell;
    size_t risers = 0;
    for (size_t i = 0; cells > 1 && !risers && i + map->columns < map->columns * map->rows; i++) {
        double rise =
            fmaxf(fabsf(metres[i + 1] - metres[i]), fabsf(metres[i + map->columns] - metres[i]));
        risers += rise > level / 2 && rise < 1.5 * level;
    }
    if (!risers) return;
    for (int pass = 0; pass < fmin(4 * cells * cells, max_passes); pass++)
        smooth_once(given, metres, level);
    drove_source_warn(
        source, terrain->warnings, 0,
        "its heights are in whole steps of %.3g m, as 8 bits or whole numbers give, and one step "
        "across a cell of %.3g m is too steep to walk; they were smoothed within half a step%s",
        level, cell,
        4 * cells * cells > max_passes ? ", but it may still fall into strips, so use finer heights"
                                       : "");
}

drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain) {
    const size_t count = heights->columns * heights->rows;
    if (heights->columns < 2 || heights->rows < 2)
        return source_reject(source, 0, "a height map needs at least 2 rows and 2 columns");
    Buffer copy = {0};
    if (!buffer_expect(&copy, count * sizeof(float))) return source_out_of_memory(source);
    float *metres = (void *)copy.bytes;
    terrain->map = (drove_height_map){.columns = heights->columns,
                                      .rows = heights->rows,
                                      .heights = metres,
                                      .max_slope = terrain->options.max_slope,
                                      .water = terrain->options.water};
    if (heights->may_be_degrees)
        terrain->advice = "; if its cells are in degrees, give 'units: degrees'";
    double unit = 1;
    drove_status status = place_samples(source, heights, terrain, &unit);
    if (status != DROVE_OK) return status;
    double across = unit > 0 ? unit : 1;
    unit = heights->unit > 0 ? heights->unit : across;
    if (terrain->options.scale != 1) unit /= across; /* the scale is in place of that unit */
    if (unit != 1 && heights->unit == 0)
        drove_source_warn(source, terrain->warnings, 0,
                          "its heights have no unit, so they are taken to be in that of x and y, "
                          "which is %.4f m; height_scale can undo that",
                          unit);
    for (size_t i = 0; i < count; i++) metres[i] = heights->metres[i] *= (float)unit;
    smooth_terraces(source, heights, terrain, metres, heights->level * unit);
    return DROVE_OK;
}
