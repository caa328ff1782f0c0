/* From a grid of heights to walkable triangles. */
#include "io/terrain/terrain.h"

/* `corner` is at the right angle, with one neighbour along x and one along y. NaN fails each test.
 */
static bool is_walkable(const Heights *heights, const Terrain *terrain, double max_squared,
                        const uint32_t triangle[3]) {
    double corner = heights->metres[triangle[0]];
    double beside = heights->metres[triangle[1]];
    double above = heights->metres[triangle[2]];
    double east = (beside - corner) / heights->spacing.x;
    double north = (above - corner) / heights->spacing.y;
    double water = terrain->options.water;
    return east * east + north * north <= max_squared && corner >= water && beside >= water &&
           above >= water;
}

/* The two triangles to the north-west of corner `i`. */
static void add_cell(const Heights *heights, Terrain *terrain, double max_squared, uint32_t i) {
    uint32_t up = i - (uint32_t)heights->columns;
    uint32_t halves[2][3] = {{i, i - 1, up}, {up - 1, up, i - 1}};
    for (int h = 0; h < 2; h++)
        if (is_walkable(heights, terrain, max_squared, halves[h]))
            buffer_append(&terrain->triangles, halves[h], sizeof halves[h]);
}

drove_status drove_mesh_heights(const Source *source, const Heights *heights, Terrain *terrain) {
    size_t columns = heights->columns;
    size_t count = columns * heights->rows;
    if (columns < 2 || heights->rows < 2)
        return source_reject(source, 0, "a height map needs at least 2 rows and 2 columns");
    if (!buffer_reserve(&terrain->corners, count * sizeof(TerrainVertex)) ||
        !buffer_reserve(&terrain->triangles, 6 * count * sizeof(uint32_t)))
        return source_out_of_memory(source);
    double lowest = INFINITY;
    double highest = -INFINITY;
    double max_squared = max_gradient_squared(&terrain->options);
    for (uint32_t row = 0, i = 0; row < heights->rows; row++) {
        for (uint32_t column = 0; column < columns; column++, i++) {
            float height = heights->metres[i];
            TerrainVertex corner = {heights->south_west.x + column * heights->spacing.x,
                                    heights->south_west.y +
                                        (double)(heights->rows - 1 - row) * heights->spacing.y,
                                    isnan(height) ? 0 : height};
            buffer_append(&terrain->corners, &corner, sizeof corner);
            lowest = height < lowest ? height : lowest;
            highest = height > highest ? height : highest;
            if (row > 0 && column > 0) add_cell(heights, terrain, max_squared, i);
        }
    }
    if (terrain->triangles.length) return DROVE_OK;
    if (lowest > highest) return source_reject(source, 0, "no cell has data");
    return source_reject(source, 0,
                         "nothing is walkable: with heights from %g to %g m, all of it is under "
                         "water, without data, or steeper than %g degrees",
                         lowest, highest, terrain->options.max_slope);
}
