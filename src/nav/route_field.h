/* The distance from every node of a roadmap to one destination, and the way to go. */
#ifndef DROVE_NAV_ROUTE_FIELD_H
#define DROVE_NAV_ROUTE_FIELD_H

#include "nav/destination.h"
#include "nav/roadmap.h"
#include "nav/route.h"

/* Ways are numbered round a diamond, which takes no trigonometry. The numbers past those stand for
 * a brick that has no one way. */
enum { WAYS = 1024, WAY_NEEDS_SEARCH = WAYS, WAY_NONE };

typedef struct RouteField {
    const Roadmap *roadmap;  /* NULL for a slot that is free */
    Destination destination; /* an area is borrowed */
    float *distance;         /* by node */
    uint16_t *way;           /* by hex; in the same block */
    uint8_t *gates;          /* those that it is, or is to be, filled for; in the same block */
    bool is_filled, is_used;
    uint32_t staying; /* people who make for this very destination, and will not leave there */
} RouteField;

/* Whether the brick is too near a wall to have a way of its own. It may borrow one. */
static inline bool is_beside_wall(const Roadmap *roadmap, uint32_t index) {
    return clearance_of(roadmap->map, index) < BRICK_RADIUS + roadmap->radius ||
           (roadmap->links[index] & ALL_LINKS) != ALL_LINKS;
}

/* The open brick that it can borrow from, straight out from the wall; or OFF_PATCH in a corridor.
 */
static inline uint32_t brick_out_from_wall(const RouteField *field, uint32_t index) {
    const float out = 1.7f; /* m past the body: so far that any brick there is clear of the wall */
    const Roadmap *roadmap = field->roadmap;
    NearestLine line = roadmap->map->lines[index];
    if (line.others < UINT8_MAX) return OFF_PATCH;
    float gap = height_over(line, (Vec){0, 0});
    uint32_t open = brick_at(roadmap->map, along(centre_of_brick(roadmap->map, index),
                                                 normal_of(line), roadmap->radius + out - gap));
    return open != OFF_PATCH && !is_beside_wall(roadmap, open) && field->way[open] < WAYS
               ? open
               : OFF_PATCH;
}

/* Whether a brick's way holds at this point in it: it has one, and the point is not behind its
 * wall. The goal is then at least NODE_RANGE away. */
static inline bool way_holds(const ClearanceMap *map, uint16_t way, InBrick brick) {
    return way < WAYS && is_before(map, map->lines[brick.index], brick);
}

/* Nobody scrapes along a wall, so very near one a brick's way veers off it. */
static inline Vec veered(Vec way, NearestLine line, InBrick brick, float radius) {
    const float elbow_room = 0.25f; /* m */
    const float most = 0.3f;        /* a tangent */
    float nearness = 1 - (height_over(line, brick.offset) - radius) * (1 / elbow_room);
    return nearness > 0 ? unit(along(way, normal_of(line), most * least(nearness, 1))) : way;
}

/* The unit vector for each number. */
void drove_list_ways(Vec ways[WAYS]);

uint16_t drove_number_of_way(Vec way);

/* For a brick beside a plain wall, once the open ground has its ways. Returns the work. */
uint32_t drove_add_way_along_wall(const RouteField *field, const Vec ways[WAYS], uint32_t index);

typedef enum FillStage {
    FILL_IDLE,
    FILL_CLEARING,
    FILL_SEEDING,
    FILL_FROM_RIM,
    FILL_MARCHING,
    FILL_WAYS,
    FILL_WALL_WAYS
} FillStage;

/* The filling of a field, which can stop and go on later. */
typedef struct FieldFill {
    RouteField field; /* the one being made. Its distances are the march's. */
    March *march;
    FillStage stage;
    uint32_t cursor;
    float rim_distance; /* m: the least of those on the rim that are not yet seeded */
    Work work;
} FieldFill;

/* The march must have room for the roadmap's nodes, and `way` for its hexes. */
void drove_begin_field(FieldFill *fill, const Roadmap *roadmap, Destination destination,
                       March *march, uint16_t *way);

/* Does about that much more work. Returns true once fill->field is whole. */
bool drove_fill_field(FieldFill *fill, const Vec ways[WAYS], uint64_t work);

/* To the best node that a body can reach in a straight line. It reads only the distances. */
Route drove_search_near(const RouteField *field, Vec at);

/* For any point, though a brick with a way of its own needs only the table. */
Route drove_route_in_field(const RouteField *field, const Vec ways[WAYS], Vec at);

#endif
