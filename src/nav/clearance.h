/* How far each hex is from the nearest wall, over the whole of a ground's walls. Most of a crowd is
 * far from any, or beside just one, and four bytes then answer for it. */
#ifndef DROVE_NAV_CLEARANCE_H
#define DROVE_NAV_CLEARANCE_H

#include "nav/hex.h"

#include <drove/crowd.h>

/* A point is looked up by its cell, the rectangle round a hex's centre that tiles the plane. */
#define CELL_RADIUS 0.67f /* m: from the centre to a corner, and a little more */
#define CLEARANCE_UNIT (NEAR_REACH / 255)

#define LINE_UNIT (NEAR_REACH / 127)
#define LINE_ERROR 0.016f /* m: the most that rounding moves a line, within NEAR_REACH */

/* The wall nearest to a cell's centre, as an endless line. With none, the normal is 0. */
typedef struct NearestLine {
    int8_t normal_x, normal_y; /* in 127ths, towards the centre unless that is off the ground */
    int8_t offset;             /* of the centre along the normal, in LINE_UNITs */
    uint8_t others;            /* the clearance from every other wall */
} NearestLine;

typedef struct ClearanceMap {
    HexPatch patch;     /* empty on ground without walls */
    Vec corner;         /* of the first cell */
    float rounding;     /* m: how far floats may misplace a point in its cell */
    NearestLine *lines; /* by cell, with every gate shut */
} ClearanceMap;

drove_status drove_map_clearance(ClearanceMap *map, Heap *heap, const drove_ground *ground,
                                 drove_error *error);

/* For when the walls in this box have changed. */
void drove_remeasure_clearance(const ClearanceMap *map, const drove_ground *ground, Bounds box);

/* A point, as the map has it. */
typedef struct InCell {
    uint32_t index; /* or OFF_PATCH */
    Vec offset;     /* from the centre */
} InCell;

static inline InCell find_map_cell(const ClearanceMap *map, Vec at) {
    float rows = (at.y - map->corner.y) * (1 / ROW_HEIGHT);
    if (!(rows >= 0 && rows < (float)(int32_t)map->patch.rows)) return (InCell){OFF_PATCH, {0, 0}};
    int32_t row = (int32_t)rows;
    float columns = at.x - map->corner.x - 0.5f * (float)(row & 1);
    if (!(columns >= 0 && columns < (float)(int32_t)map->patch.columns))
        return (InCell){OFF_PATCH, {0, 0}};
    int32_t column = (int32_t)columns;
    return (InCell){(uint32_t)row * map->patch.columns + (uint32_t)column,
                    {columns - (float)column - 0.5f, (rows - (float)row - 0.5f) * ROW_HEIGHT}};
}

static inline Vec normal_of(NearestLine line) {
    return times((Vec){line.normal_x, line.normal_y}, 1.0f / 127);
}

/* m from the line to a point at this offset from the centre; below 0 behind it. */
static inline float height_over(NearestLine line, Vec offset) {
    return (float)line.offset * LINE_UNIT + inner(normal_of(line), offset);
}

/* m that a point can surely move without crossing a wall. */
static inline float leeway_at(const ClearanceMap *map, InCell cell) {
    if (cell.index == OFF_PATCH) return NEAR_REACH;
    const NearestLine line = map->lines[cell.index];
    return least(fabsf(height_over(line, cell.offset)) - LINE_ERROR,
                 (float)line.others * CLEARANCE_UNIT - norm(cell.offset)) -
           map->rounding;
}

/* Moves of discs, in arrays that can be read in whole vectors. */
typedef struct Moves {
    const float *from_x, *from_y, *to_x, *to_y, *radius;
} Moves;

/* A list is written in whole vectors too. */
enum { MOVES_AT_ONCE = 256, MOVES_LISTED = MOVES_AT_ONCE + 16 };

/* Of up to MOVES_AT_ONCE, lists those that may touch a wall or go out of range, and returns how
 * many. The rest surely do not. See near_walls.h. */
typedef uint32_t (*ListMovesNearWalls)(const ClearanceMap *map, const Moves *moves, Range range,
                                       uint32_t listed[MOVES_LISTED]);

#endif
