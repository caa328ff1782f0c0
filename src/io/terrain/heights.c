/* From a grid of heights to walkable triangles. */
#include "io/terrain/terrain.h"

drove_status drove_check_grid_size(const Source *source, double columns, double rows,
                                   const char *cells) {
    if (columns * rows <= MAX_SAMPLES) return DROVE_OK;
    return source_reject(source, 0, "it has %.0f by %.0f %s; the limit is %d in all", columns, rows,
                         cells, MAX_SAMPLES);
}

static double squared_run(const TerrainVertex *a, const TerrainVertex *b) {
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

/* The first corner is at the right angle. NaN fails each test. */
static bool is_walkable(const Heights *heights, const Terrain *terrain, double max_squared,
                        const uint32_t triangle[3]) {
    const TerrainVertex *corners = (const void *)terrain->corners.bytes;
    double squared_gradient = 0;
    bool is_dry = heights->metres[triangle[0]] >= terrain->options.water;
    for (int c = 1; c < 3; c++) {
        double rise = (double)heights->metres[triangle[c]] - heights->metres[triangle[0]];
        squared_gradient += rise * rise / squared_run(corners + triangle[c], corners + triangle[0]);
        is_dry &= heights->metres[triangle[c]] >= terrain->options.water;
    }
    return is_dry && squared_gradient <= max_squared;
}

/* The two triangles between corner `i`, the one before it, and those in the row before. */
static void add_cell(const Heights *heights, Terrain *terrain, double max_squared, uint32_t i) {
    uint32_t up = i - (uint32_t)heights->columns;
    uint32_t halves[2][3] = {{i, i - 1, up}, {up - 1, up, i - 1}};
    for (int h = 0; h < 2; h++)
        if (is_walkable(heights, terrain, max_squared, halves[h]))
            buffer_append(&terrain->triangles, halves[h], sizeof halves[h]);
}

/* Each height moves towards its neighbours', but stays within half a level of the file's. */
static void smooth_once(const Heights *heights, const TerrainVertex *given, double level) {
    size_t columns = heights->columns;
    float *metres = heights->metres;
    for (size_t row = 0, i = 0; row < heights->rows; row++) {
        for (size_t column = 0; column < columns; column++, i++) {
            size_t around[] = {i - (column > 0), i + (column + 1 < columns),
                               i - (row > 0) * columns, i + (row + 1 < heights->rows) * columns};
            float sum = 0;
            for (int n = 0; n < 4; n++)
                sum += isnan(metres[around[n]]) ? metres[i] : metres[around[n]];
            float half = (float)level / 2;
            if (!isnan(sum))
                metres[i] = fminf(fmaxf(sum / 4, given[i].height - half), given[i].height + half);
        }
    }
}

/* Rounding makes a gentle slope into terraces, whose risers may be too steep to walk. */
static void smooth_terraces(const Source *source, const Heights *heights, Terrain *terrain,
                            double level) {
    const double max_passes = 64;
    const TerrainVertex *corners = (const void *)terrain->corners.bytes;
    double cell = sqrt(
        fmin(squared_run(corners, corners + 1), squared_run(corners, corners + heights->columns)));
    /* How many cells a riser must be spread over, if it runs across the diagonal. */
    double cells = level * sqrt(2 / (max_gradient_squared(&terrain->options) + 1e-30)) / cell;
    size_t risers = 0;
    for (size_t i = 0; cells > 1 && i + heights->columns < heights->columns * heights->rows; i++) {
        double rise = fmaxf(fabsf(heights->metres[i + 1] - heights->metres[i]),
                            fabsf(heights->metres[i + heights->columns] - heights->metres[i]));
        risers += rise > level / 2 && rise < 1.5 * level;
    }
    if (!risers) return;
    for (int pass = 0; pass < fmin(4 * cells * cells, max_passes); pass++)
        smooth_once(heights, corners, level);
    drove_source_warn(
        source, terrain->warnings, 0,
        "its heights are in whole steps of %.3g m, as 8 bits or whole numbers give, and one step "
        "across a cell of %.3g m is too steep to walk; they were smoothed within half a step%s",
        level, cell,
        4 * cells * cells > max_passes ? ", but it may still fall into strips, so use finer heights"
                                       : "");
}

static drove_status place_corners(const Source *source, const Heights *heights, Terrain *terrain,
                                  double *unit) {
    for (size_t row = 0; row < heights->rows; row++) {
        double up = (double)(heights->rows - 1 - row);
        for (size_t column = 0; column < heights->columns; column++) {
            TerrainVertex corner = {
                heights->last_row.x + (double)column * heights->along.x + up * heights->upward.x,
                heights->last_row.y + (double)column * heights->along.y + up * heights->upward.y,
                0};
            buffer_append(&terrain->corners, &corner, sizeof corner);
        }
    }
    PointRun points = {terrain->corners.bytes, heights->columns * heights->rows,
                       sizeof(TerrainVertex)};
    return drove_place_points(source, terrain, heights->coordinates, points, unit);
}

static void copy_heights(const Heights *heights, Terrain *terrain) {
    TerrainVertex *corners = (void *)terrain->corners.bytes;
    for (size_t i = 0; i < heights->columns * heights->rows; i++)
        corners[i].height = isnan(heights->metres[i]) ? 0 : heights->metres[i];
}

static drove_status reject_all(const Source *source, const Heights *heights,
                               const Terrain *terrain) {
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        lowest = fmin(lowest, heights->metres[i]);
        highest = fmax(highest, heights->metres[i]);
    }
    if (lowest > highest) return source_reject(source, 0, "no cell has data");
    return source_reject(
        source, 0,
        "nothing is walkable: with heights from %g to %g m, all of it is under "
        "water, without data, or steeper than %g degrees%s",
        lowest, highest, terrain->options.max_slope,
        heights->may_be_degrees ? "; if its cells are in degrees, give 'units: degrees'" : "");
}

drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain) {
    const size_t columns = heights->columns;
    size_t count = columns * heights->rows;
    if (columns < 2 || heights->rows < 2)
        return source_reject(source, 0, "a height map needs at least 2 rows and 2 columns");
    if (!buffer_reserve(&terrain->corners, count * sizeof(TerrainVertex)) ||
        !buffer_reserve(&terrain->triangles, 6 * count * sizeof(uint32_t)))
        return source_out_of_memory(source);
    double unit;
    drove_status status = place_corners(source, heights, terrain, &unit);
    if (status != DROVE_OK) return status;
    double across = unit > 0 ? unit : 1;
    unit = heights->unit > 0 ? heights->unit : across;
    if (terrain->options.scale != 1) unit /= across; /* the scale is in place of that unit */
    if (unit != 1 && heights->unit == 0)
        drove_source_warn(source, terrain->warnings, 0,
                          "its heights have no unit, so they are taken to be in that of x and y, "
                          "which is %.4f m; height_scale can undo that",
                          unit);
    for (size_t i = 0; unit != 1 && i < count; i++) heights->metres[i] *= (float)unit;
    copy_heights(heights, terrain);
    smooth_terraces(source, heights, terrain, heights->level * unit);
    copy_heights(heights, terrain);
    double max_squared = max_gradient_squared(&terrain->options);
    for (uint32_t i = (uint32_t)columns; i < count; i++)
        if (i % columns) add_cell(heights, terrain, max_squared, i);
    return terrain->triangles.length ? DROVE_OK : reject_all(source, heights, terrain);
}
