/* Bodies and lines of sight against the walls. */
#ifndef DROVE_GROUND_WALLS_H
#define DROVE_GROUND_WALLS_H

#include "ground/floors/floors.h"

/* m: a body this far from a wall is clear of it. Sliding leaves one a little under its radius. */
#define CLEAR_SHARE 0.96f
#define CLEAR_OF_WALL (CLEAR_SHARE * DROVE_BODY_RADIUS)

enum { GATE_SHUT, GATE_OPEN, GATE_ONE_WAY };

/* A ground, and which of its gates are open. */
typedef struct Barriers {
    const drove_ground *ground;
    const uint8_t *open; /* by gate_slot; NULL if every gate is shut */
} Barriers;

/* Whether a point is on the side from which a one-way gate lets bodies through. */
static inline bool is_before_gate(const drove_ground *ground, const Wall *wall, Vec at) {
    float leftwards = cross(minus(wall->to, wall->from), ground->gate_ways[wall->gate_slot]);
    return (side_of(wall->from, wall->to, at) < 0) == (leftwards > 0);
}

/* For one who is at this point. */
static inline bool is_open(Barriers barriers, const Wall *wall, Vec at) {
    if (!wall->gate_slot || !barriers.open) return false;
    uint8_t state = barriers.open[wall->gate_slot];
    return state == GATE_ONE_WAY ? is_before_gate(barriers.ground, wall, at) : state;
}

/* It has every wall within `reach` of the point, which is at most FAR_REACH. */
static inline List walls_near(const drove_ground *ground, Vec at, float reach) {
    return list_at(reach <= NEAR_REACH ? &ground->near : &ground->far, at);
}

/* Across a paddock, it is quicker to try every wall than to look along a line for some. */
static inline bool has_fewer_walls_than(const drove_ground *ground, uint32_t lookups) {
    return ground->wall_count < lookups && ground->few_walls;
}

static inline List every_wall(const drove_ground *ground) {
    return (List){ground->few_walls, ground->few_walls + ground->wall_count};
}

/* A point on the wall's line counts as on its left. A move through its very end counts as crossing,
 * so nothing slips between two walls that join. */
static inline bool crosses(const Wall *wall, Vec from, Vec to) {
    if ((side_of(wall->from, wall->to, from) < 0) == (side_of(wall->from, wall->to, to) < 0))
        return false;
    return side_of(from, to, wall->from) * side_of(from, to, wall->to) <= 0;
}

/* From the wall's nearest point to `at`. */
static inline Vec offset_from(const Wall *wall, Vec at) {
    Vec span = minus(wall->to, wall->from);
    Vec offset = minus(at, wall->from);
    float share = inner(offset, span) * wall->inverse_length_squared;
    return share >= 1 ? minus(at, wall->to) : along(offset, span, -greatest(share, 0));
}

typedef struct Nearest {
    float distance; /* at most the reach */
    Vec away;       /* a unit vector, or 0 if no wall is in reach */
} Nearest;

/* Of those that are shut to one who is at `viewpoint`. The reach is at least NEAR_REACH. */
Nearest drove_nearest_wall_within(Barriers barriers, Vec at, float reach, Vec viewpoint);

static inline Nearest drove_nearest_wall(Barriers barriers, Vec at) {
    return drove_nearest_wall_within(barriers, at, NEAR_REACH, at);
}

/* m, up to the larger of NEAR_REACH and the radius. */
static inline float room_for(Barriers barriers, float radius, Vec at) {
    return drove_nearest_wall_within(barriers, at, greatest(radius, NEAR_REACH), at).distance;
}

/* Whether the line crosses a shut wall of the list. */
bool drove_crosses_any(Barriers barriers, List list, Vec from, Vec to);

/* Whether the straight line between two points meets no wall. */
bool drove_line_of_sight(Barriers barriers, Vec from, Vec to);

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

#endif
