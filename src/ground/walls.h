/* Bodies and lines of sight against the walls. */
#ifndef DROVE_GROUND_WALLS_H
#define DROVE_GROUND_WALLS_H

#include "ground/floors/floors.h"

/* m: a body this far from a wall is clear of it. Sliding leaves one a little under its radius. */
#define CLEAR_SHARE 0.96f
#define CLEAR_OF_WALL (CLEAR_SHARE * DROVE_BODY_RADIUS)

/* A ground, and which of its gates are open. */
typedef struct Barriers {
    const drove_ground *ground;
    const uint8_t *open; /* by gate_slot; NULL if every gate is shut */
} Barriers;

static inline bool is_open(Barriers barriers, const Wall *wall) {
    return wall->gate_slot && barriers.open && barriers.open[wall->gate_slot];
}

/* The size of `open`, and of a copy that keeps the gates as they once were. */
static inline size_t gate_bytes(const drove_ground *ground) {
    return (size_t)ground->gate_count + 1;
}

static inline bool has_gates_as(Barriers barriers, const uint8_t *open) {
    return !memcmp(barriers.open, open, gate_bytes(barriers.ground));
}

/* From the wall's nearest point to `at`. */
static inline Vec offset_from(const Wall *wall, Vec at) {
    Vec span = minus(wall->to, wall->from);
    Vec offset = minus(at, wall->from);
    float share = inner(offset, span) * wall->inverse_length_squared;
    return share >= 1 ? minus(at, wall->to) : along(offset, span, -greatest(share, 0));
}

typedef struct Nearest {
    float distance; /* at most NEAR_REACH */
    Vec away;       /* a unit vector, or 0 if no wall is in reach */
} Nearest;

Nearest drove_nearest_wall(Barriers barriers, Vec at);

/* Whether the line crosses a shut wall of the list. */
bool drove_crosses_any(Barriers barriers, List list, Vec from, Vec to);

/* Whether the straight line between two points meets no wall. */
bool drove_line_of_sight(Barriers barriers, Vec from, Vec to);

/* Whether the line stays a metre clear of the box round all the walls. */
bool drove_misses_every_wall(const drove_ground *ground, Vec from, Vec to);

/* Whether a body can go straight from one to the other. */
bool drove_has_straight_path(Barriers barriers, Vec from, Vec to);

/* Whether the line crosses no wall and passes no end of one nearer than `graze`. */
bool drove_clears(Barriers barriers, Vec from, Vec to, float graze);

/* How far a ray goes along the unit vector `direction`, up to `most`. */
float drove_raycast(Barriers barriers, Vec from, Vec direction, float most);

/* Moves a body towards `to`, sliding along what it meets, and returns where it ends. That is `to`
 * itself if nothing was touched. It never crosses a wall, and one that starts too near a wall
 * comes no nearer. */
Vec drove_slide_disc(Barriers barriers, float radius, Vec from, Vec to);

/* For a sheep or a dog. */
static inline Vec drove_slide(Barriers barriers, Vec from, Vec to) {
    return drove_slide_disc(barriers, DROVE_BODY_RADIUS, from, to);
}

/* Whether a disc that keeps making for `to`, and slides along what it meets, gets there. The line
 * crosses no wall and no gap that is too narrow, and at most grazes a corner. */
bool drove_can_pass(Barriers barriers, float radius, Vec from, Vec to);

#endif
