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
    bool is_current, is_used;
} RouteField;

/* Whether the brick is too near a wall to have a way of its own. It may borrow one. */
static inline bool is_beside_wall(const Roadmap *roadmap, uint32_t index) {
    return clearance_of(roadmap->map, index) < BRICK_RADIUS + roadmap->radius ||
           (roadmap->links[index] & ALL_LINKS) != ALL_LINKS;
}

/* The open brick that it would borrow from, straight out from the wall; or OFF_PATCH. */
static inline uint32_t brick_out_from_wall(const Roadmap *roadmap, uint32_t index) {
    const float out = 1.7f; /* m past the body: so far that any brick there is clear of the wall */
    NearestLine line = roadmap->map->lines[index];
    float gap = height_over(line, (Vec){0, 0});
    return brick_at(roadmap->map, along(centre_of_brick(roadmap->map, index), normal_of(line),
                                        roadmap->radius + out - gap));
}

/* Whether a brick's way holds at this point in it: it has one, and the point is not behind its
 * wall. The goal is then at least NODE_RANGE away. */
static inline bool way_holds(const ClearanceMap *map, uint16_t way, InBrick brick) {
    return way < WAYS && is_before(map, map->lines[brick.index], brick);
}

/* The unit vector for each number. */
void drove_list_ways(Vec ways[WAYS]);

/* The march must have room for the roadmap's nodes. */
void drove_fill_route_field(RouteField *field, const Vec ways[WAYS], March *march);

/* For any point, though a brick with a way of its own needs only the table. */
Route drove_route_in_field(const RouteField *field, const Vec ways[WAYS], Vec at);

#endif
