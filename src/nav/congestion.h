/* How much the crowd slows those who pass, on a grid. Walkers are tallied as they decide. A little
 * in each step, the tallies are blended into the next map, which takes over about once a second. */
#ifndef DROVE_NAV_CONGESTION_H
#define DROVE_NAV_CONGESTION_H

#include "base/compiler.h"
#include "base/memory.h"
#include "vec.h"

#define CROWD_CELL 2.0f        /* m */
#define DELAY_UNIT (1.0f / 16) /* of the time that a metre takes with nobody there */
enum { STRIP = 16 };           /* cells in a row that are passed over together while empty */
enum { TALLIES_PER_MAP = 4 };  /* of each walker */
enum { PACE_UNITS = 16, ONE_WALKER = 1 << 18 };

typedef struct Congestion {
    Vec corner;
    uint32_t columns, rows; /* whole strips; 0 without a map */
    uint32_t *tallies;      /* ONE_WALKER for each, plus their pace; the start of the block */
    uint32_t *is_busy;      /* by strip: any of its values may be above 0 */
    uint8_t *delays, *next_delays;
    uint32_t version;
    bool has_delays, next_has_delays;
} Congestion;

/* False if there is no memory. */
bool drove_map_congestion(Congestion *map, Heap *heap, Bounds bounds);

static inline uint32_t strip_count(const Congestion *map) {
    return map->columns / STRIP * map->rows;
}

/* A point off the map has the nearest cell. */
static inline uint32_t crowd_cell_at(const Congestion *map, Vec at) {
    Vec cells = times(minus(at, map->corner), 1 / CROWD_CELL);
    return (uint32_t)(int32_t)clamped(cells.y, 0, (float)(int32_t)map->rows - 1) * map->columns +
           (uint32_t)(int32_t)clamped(cells.x, 0, (float)(int32_t)map->columns - 1);
}

/* `pace` is the share of their wanted speed that they are making. Safe from many threads. */
static inline void tally_walker(const Congestion *map, Vec at, float pace) {
    if (!map->rows) return;
    uint32_t cell = crowd_cell_at(map, at);
    if (!fetch_and_add(&map->tallies[cell],
                       ONE_WALKER + (uint32_t)(clamped(pace, 0, 1) * PACE_UNITS + 0.5f)))
        store_relaxed(&map->is_busy[cell / STRIP], 1);
}

/* One of the `steps` that make a map. */
void drove_blend_congestion(Congestion *map, uint32_t step, uint32_t steps);

/* m of effort that the crowd adds to a line. It steps along in fixed point. */
static inline float delay_along(const Congestion *map, Vec from, Vec to) {
    enum { FRACTION = 14 };
    const float farthest = 64; /* m: beyond that, the crowd will have moved on */
    const Bounds all = {{0, 0},
                        {(float)(int32_t)map->columns - 0.1f, (float)(int32_t)map->rows - 0.1f}};
    const Vec first = nearest_in(all, times(minus(from, map->corner), 1 / CROWD_CELL));
    const Vec last = nearest_in(all, times(minus(to, map->corner), 1 / CROWD_CELL));
    Vec span = minus(last, first);
    float cells = norm(span);
    if (cells > farthest / CROWD_CELL) {
        span = times(span, farthest / CROWD_CELL / cells);
        cells = farthest / CROWD_CELL;
    }
    const int32_t samples = 1 + (int32_t)cells;
    const float share = 1 / (float)samples;
    const int64_t step_x = (int64_t)(span.x * share * (1 << FRACTION));
    const int64_t step_y = (int64_t)(span.y * share * (1 << FRACTION));
    int64_t x = (int64_t)(first.x * (1 << FRACTION)) + step_x / 2;
    int64_t y = (int64_t)(first.y * (1 << FRACTION)) + step_y / 2;
    uint32_t sum = 0;
    for (int32_t s = 0; s < samples; s++, x += step_x, y += step_y)
        sum += map->delays[(y >> FRACTION) * map->columns + (x >> FRACTION)];
    return (float)sum * (DELAY_UNIT * CROWD_CELL) * cells * share;
}

#endif
