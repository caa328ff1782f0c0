/* What a ground holds. */
#ifndef DROVE_GROUND_GROUND_H
#define DROVE_GROUND_GROUND_H

#include "ground/areas.h"
#include "ground/slopes.h"

/* m: the lists in `near` and `far` hold every wall that is this close. */
#define NEAR_REACH 1.5f
#define FAR_REACH 8.0f

/* Where only one side is walkable, that is the left. */
typedef struct Wall {
    Vec from, to;
    float inverse_length_squared;
    uint32_t gate_slot : 28; /* its gate's number plus 1, or 0 if it never opens */
    uint32_t kind : 4;
} Wall;

struct drove_ground {
    Heap heap;
    Point origin;
    Bounds bounds;
    Wall *walls;
    uint32_t wall_count, gate_count;
    Bounds *gate_bounds; /* by gate_slot */
    Buckets near, far;
    Areas fields, obstacles, grass;
    Mesh mesh;
    SlopeMap slopes;
    /* Boxes that hold all the walkable ground, if it is enclosed. Fields may be far apart. */
    Bounds *enclosures;
    uint32_t enclosure_count;
    double enclosed_area; /* the sum of theirs */
    uint64_t fingerprint; /* of the shapes, to tell whether a save belongs here */
};

static inline bool is_enclosed(const drove_ground *ground) { return ground->enclosure_count > 0; }

/* Round the enclosures that meet `box`; `box` itself if none does. */
Bounds drove_enclosures_round(const drove_ground *ground, Bounds box);

bool drove_is_walkable(const drove_ground *ground, Vec at);

/* A point on a wall belongs to neither side, so this moves it a little. False if it is not
 * walkable.
 */
bool drove_find_walkable_point(const drove_ground *ground, Vec *at);

/* Takes a host's point where something is to stand. Names it as drove_take_point does. */
drove_status drove_take_walkable_point(const drove_ground *ground, Point point, const char *what,
                                       size_t number, Vec *at, drove_error *error);

#endif
