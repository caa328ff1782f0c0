#include "nav/congestion.h"

#include <string.h>

bool drove_map_congestion(Congestion *map, Heap *heap, Bounds bounds) {
    bounds = widened(bounds, 2 * CROWD_CELL);
    Vec cells = times(minus(bounds.high, bounds.low), 1 / CROWD_CELL);
    *map = (Congestion){bounds.low, divide_up(1 + (uint32_t)cells.x, STRIP) * STRIP,
                        1 + (uint32_t)cells.y, .version = 1};
    const size_t size = (size_t)map->columns * map->rows;
    const size_t bytes = size * (sizeof(uint32_t) + 2) + strip_count(map) * sizeof(uint32_t);
    map->tallies = drove_heap_allocate(heap, bytes);
    if (!map->tallies) return false;
    memset(map->tallies, 0, bytes);
    map->is_busy = map->tallies + size;
    map->delays = (uint8_t *)(map->is_busy + strip_count(map));
    map->next_delays = map->delays + size;
    return true;
}

/* The larger of what those there are suffering, and what their density leads one to expect. The
 * first sees a queue in a passage, and the second sees a crush before it has stopped. */
static uint32_t delay_of(uint32_t tally) {
    const float few = 1.5f;        /* people: they are no queue */
    const float free_flow = 0.75f; /* people to a m^2 */
    const float per_squared_excess = 0.8f;
    const float least_delay = 0.25f;
    const uint32_t count = tally / ONE_WALKER;
    const float people = (float)count / TALLIES_PER_MAP;
    if (people <= few) return 0;
    const float paces = (float)(tally % ONE_WALKER) / (TALLIES_PER_MAP * PACE_UNITS);
    const float excess = greatest(people / (CROWD_CELL * CROWD_CELL) - free_flow, 0);
    float delay = greatest((people + 1) / (paces + 1) - 1, per_squared_excess * excess * excess);
    return delay < least_delay ? 0 : (uint32_t)least(delay / DELAY_UNIT, UINT8_MAX);
}

static void blend_strip(Congestion *map, uint32_t strip) {
    uint32_t either = 0;
    for (uint32_t cell = strip * STRIP; cell < (strip + 1) * STRIP; cell++) {
        map->next_delays[cell] = (uint8_t)((map->delays[cell] + delay_of(map->tallies[cell])) / 2);
        map->tallies[cell] = 0;
        map->next_has_delays |= map->next_delays[cell] > 0;
        either |= map->delays[cell] | map->next_delays[cell];
    }
    map->is_busy[strip] = either > 0;
}

void drove_blend_congestion(Congestion *map, uint32_t step, uint32_t steps) {
    const uint64_t strips = strip_count(map);
    for (uint64_t strip = strips * step / steps; strip < strips * (step + 1) / steps; strip++)
        if (map->is_busy[strip]) blend_strip(map, (uint32_t)strip);
    if (step + 1 < steps) return;
    uint8_t *old = map->delays;
    map->delays = map->next_delays;
    map->next_delays = old;
    map->has_delays = map->next_has_delays;
    map->next_has_delays = false;
    map->version++;
}
