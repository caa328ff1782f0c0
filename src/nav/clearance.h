/* How far each hex is from the nearest wall, over the whole of a ground's walls. Most of a crowd is
 * far from any, and one byte then answers for it. */
#ifndef DROVE_NAV_CLEARANCE_H
#define DROVE_NAV_CLEARANCE_H

#include "nav/hex.h"

#include <drove/crowd.h>

/* A point is looked up by its brick, the rectangle round a hex's centre that tiles the plane. */
#define BRICK_RADIUS 0.67f /* m: from the centre to a corner, and a little more */
#define CLEARANCE_UNIT (NEAR_REACH / 255)

typedef struct ClearanceMap {
    HexPatch patch; /* empty on ground without walls */
    Vec corner;     /* of the first brick */
    uint8_t
        *units; /* from the centre, with every gate shut; rounded down, and at most NEAR_REACH */
} ClearanceMap;

drove_status drove_map_clearance(ClearanceMap *map, Heap *heap, const drove_ground *ground,
                                 drove_error *error);

static inline uint32_t brick_at(const ClearanceMap *map, Vec at) {
    float row = (at.y - map->corner.y) * (1 / ROW_HEIGHT);
    if (!(row >= 0 && row < (float)map->patch.rows)) return OFF_PATCH;
    float column = at.x - map->corner.x - 0.5f * (float)((uint32_t)row & 1);
    if (!(column >= 0 && column < (float)map->patch.columns)) return OFF_PATCH;
    return (uint32_t)row * map->patch.columns + (uint32_t)column;
}

static inline Vec centre_of_brick(const ClearanceMap *map, uint32_t index) {
    return centre_of_hex(hex_in(&map->patch, index));
}

static inline float clearance_of(const ClearanceMap *map, uint32_t index) {
    return (float)map->units[index] * CLEARANCE_UNIT;
}

/* No wall is nearer than this, which may be below 0. */
static inline float room_round(const ClearanceMap *map, Vec at) {
    uint32_t index = brick_at(map, at);
    return (index == OFF_PATCH ? NEAR_REACH : clearance_of(map, index)) - BRICK_RADIUS;
}

/* As drove_slide_disc, but quick far from walls. */
static inline Vec sweep_disc(const ClearanceMap *map, Barriers barriers, float radius, Vec from,
                             Vec to) {
    float move = fabsf(to.x - from.x) + fabsf(to.y - from.y);
    if (move + radius < room_round(map, from) || move == 0) return to;
    return drove_slide_disc(barriers, radius, from, to);
}

#endif
