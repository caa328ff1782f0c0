/* Where a disc of any size can go among the walls. */
#ifndef DROVE_GROUND_PASSING_H
#define DROVE_GROUND_PASSING_H

#include "ground/walls.h"

#define JOINED 1e-3f /* m: walls this near meet */

/* Lists that between them have every wall near a line or a point. A wall may be in several. */
typedef struct NearWalls {
    const drove_ground *ground;
    Vec from, direction;
    float margin;       /* m, up to 11 */
    float done, length; /* m along the line */
    uint32_t quarter;   /* where one list cannot cover the margin, four do */
} NearWalls;

NearWalls drove_walls_along(const drove_ground *ground, Vec from, Vec to, float margin);
bool drove_next_walls(NearWalls *near, List *list);

/* Whether a disc that keeps making for `to`, and slides along what it meets, gets there. The line
 * crosses no wall and no gap that is too narrow, and at most grazes a corner. */
bool drove_can_pass(Barriers barriers, float radius, Vec from, Vec to);

/* The stretches of a line on which a disc's centre is clear of the walls. Start `end` at 0. */
typedef struct FreeStretch {
    float begin, end; /* m along it */
} FreeStretch;

bool drove_next_free_stretch(Barriers barriers, float radius, Vec from, Vec to,
                             FreeStretch *stretch);

typedef struct SpotSearch {
    Barriers barriers;
    float radius;
    Vec near;
    bool (*accepts)(const void *context, Vec spot); /* or NULL */
    const void *context;
    float range; /* m; it may be INFINITY */
} SpotSearch;

/* The nearest walkable spot where the disc fits, in the same layer. False if there is none. */
bool drove_find_spot(const SpotSearch *search, Vec *spot);

#endif
