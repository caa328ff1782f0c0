/* Where the samples of a host's height map are. */
#ifndef DROVE_HEIGHT_SAMPLES_H
#define DROVE_HEIGHT_SAMPLES_H

#include "base/views.h"

#include <drove/ground.h>
#include <stdbool.h>

static inline Point sample_at(const drove_height_map *map, size_t column, size_t row) {
    if (!map->points) return (Point){map->x[column], map->y[row]};
    const double *point = map->points + 2 * (row * map->columns + column);
    return (Point){point[0], point[1]};
}

/* The first and last rows, and then the first and last columns. */
static inline size_t rim_length(const drove_height_map *map) {
    return 2 * (map->columns + map->rows);
}

static inline void locate_on_rim(const drove_height_map *map, size_t n, size_t *column,
                                 size_t *row) {
    const bool is_in_a_row = n < 2 * map->columns;
    *column = is_in_a_row ? n / 2 : n % 2 * (map->columns - 1);
    *row = is_in_a_row ? n % 2 * (map->rows - 1) : n / 2 - map->columns;
}

static inline Point point_on_rim(const drove_height_map *map, size_t n) {
    size_t column;
    size_t row;
    locate_on_rim(map, n, &column, &row);
    return sample_at(map, column, row);
}

#endif
