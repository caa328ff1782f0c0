/* How steep the ground is, on a grid, and how much that slows those who cross it. */
#ifndef DROVE_GROUND_SLOPES_H
#define DROVE_GROUND_SLOPES_H

#include "ground/mesh.h"

#define RISE_UNIT (1.0f / 64)
#define MAX_EFFORT 8.0f

typedef struct PackedRise {
    int8_t x, y; /* in RISE_UNITs */
} PackedRise;

#define NOT_DIVIDED UINT32_MAX

typedef struct SlopeMap {
    PackedRise *cells; /* NULL on level ground */
    Vec corner;
    float cells_per_metre;
    int32_t columns, rows;
    /* Cells on or beside stairs are divided, so that a stair begins where it is drawn. */
    uint32_t *first_part; /* by cell: in `parts`, or NOT_DIVIDED; NULL if none is */
    PackedRise *parts;
    int32_t parts_across;
} SlopeMap;

/* False if there is no memory. */
bool drove_map_slopes(SlopeMap *map, Heap *heap, const Mesh *mesh);
void drove_free_slopes(SlopeMap *map, Heap *heap);

/* Metres up for each metre along x and along y. Off the map it is that of the nearest edge. */
static inline Vec rise_at(const SlopeMap *map, Vec at) {
    if (!map->cells) return (Vec){0, 0};
    Vec in_cells = times(minus(at, map->corner), map->cells_per_metre);
    ptrdiff_t column = (int32_t)clamped(in_cells.x, 0, (float)(map->columns - 1));
    ptrdiff_t row = (int32_t)clamped(in_cells.y, 0, (float)(map->rows - 1));
    PackedRise rise = map->cells[row * map->columns + column];
    if (map->first_part && map->first_part[row * map->columns + column] != NOT_DIVIDED) {
        const float across = (float)map->parts_across;
        Vec part = times(minus(in_cells, (Vec){(float)column, (float)row}), across);
        rise = map->parts[map->first_part[row * map->columns + column] +
                          (uint32_t)((int32_t)clamped(part.y, 0, across - 1) * map->parts_across +
                                     (int32_t)clamped(part.x, 0, across - 1))];
    }
    return times((Vec){rise.x, rise.y}, RISE_UNIT);
}

/* Effort is how many times as long a metre of the map takes as on the level. It is fitted to
 * people's speed up stairs of 30 degrees: 0.61 m/s, against 1.34. */
#define EFFORT_PER_RISE 0.5f
#define EFFORT_PER_SQUARED_RISE 2.7f

static inline float effort_of_rise(float rise) {
    return clamped(1 + rise * (EFFORT_PER_RISE + EFFORT_PER_SQUARED_RISE * rise), 1, MAX_EFFORT);
}

/* People also take care on a steep way down, and make 0.7 m/s on those stairs. */
static inline float walking_effort(float rise) {
    const float steep = 0.4f;
    const float care = 10;
    const float excess = greatest(-rise - steep, 0);
    return least(effort_of_rise(rise) + care * excess * excess, MAX_EFFORT);
}

/* `direction` is a unit vector. */
static inline float effort_along(const SlopeMap *map, Vec at, Vec direction) {
    return effort_of_rise(inner(rise_at(map, at), direction));
}

/* The mean of straight up and straight down, for fields whose cost is the same in every direction.
 */
static inline float mean_effort_at(const SlopeMap *map, Vec at) {
    Vec rise = rise_at(map, at);
    return least(1 + EFFORT_PER_SQUARED_RISE * inner(rise, rise), MAX_EFFORT);
}

#endif
