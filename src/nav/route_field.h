/* The distance from every node of a roadmap to one destination, and the way to go. */
#ifndef DROVE_NAV_ROUTE_FIELD_H
#define DROVE_NAV_ROUTE_FIELD_H

#include "nav/destination.h"
#include "nav/roadmap.h"
#include "nav/route.h"

/* Ways are numbered round a diamond, which takes no trigonometry. The numbers past those stand for
 * a cell that has no one way. */
enum { DIRECTIONS = 1024, DIRECTION_NEEDS_SEARCH = DIRECTIONS, DIRECTION_NONE };

typedef struct RouteField {
    const Roadmap *roadmap;  /* NULL for a slot that is free */
    Destination destination; /* an area is borrowed */
    float *distance;         /* by node */
    uint16_t *direction;     /* by hex; in the same block */
    uint8_t *gates;          /* those that it is, or is to be, filled for; in the same block */
    bool is_filled, is_used;
    uint32_t staying; /* people who make for this very destination, and will not leave there */
} RouteField;

/* Whether the cell is too near a wall to have a way of its own. It may borrow one. */
static inline bool is_beside_wall(const Roadmap *roadmap, uint32_t index) {
    return clearance_of(roadmap->map, index) < CELL_RADIUS + roadmap->radius ||
           (roadmap->links[index] & ALL_LINKS) != ALL_LINKS;
}

/* The open cell that it can borrow from, straight out from the wall; or OFF_PATCH in a corridor.
 */
static inline uint32_t cell_out_from_wall(const RouteField *field, uint32_t index) {
    const float out = 1.7f; /* m past the body: so far that any cell there is clear of the wall */
    const Roadmap *roadmap = field->roadmap;
    NearestLine line = roadmap->map->lines[index];
    if (line.others < UINT8_MAX) return OFF_PATCH;
    float gap = height_over(line, (Vec){0, 0});
    uint32_t open = map_cell_at(roadmap->map, along(centre_of_map_cell(roadmap->map, index),
                                                    normal_of(line), roadmap->radius + out - gap));
    return open != OFF_PATCH && !is_beside_wall(roadmap, open) &&
                   field->direction[open] < DIRECTIONS
               ? open
               : OFF_PATCH;
}

/* Whether a cell's way holds at this point in it: it has one, and the point is not behind its
 * wall. The goal is then at least NODE_RANGE away. */
static inline bool direction_holds(const ClearanceMap *map, uint16_t direction, InCell cell) {
    return direction < DIRECTIONS && is_before(map, map->lines[cell.index], cell);
}

/* Nobody scrapes along a wall, so very near one a cell's way veers off it. */
static inline Vec veered(Vec direction, NearestLine line, InCell cell, float radius) {
    const float elbow_room = 0.25f; /* m */
    const float most = 0.3f;        /* a tangent */
    float nearness = 1 - (height_over(line, cell.offset) - radius) * (1 / elbow_room);
    return nearness > 0 ? unit(along(direction, normal_of(line), most * least(nearness, 1)))
                        : direction;
}

/* The unit vector for each number. */
void drove_list_directions(Vec directions[DIRECTIONS]);

uint16_t drove_number_of_direction(Vec direction);

/* For a cell beside a plain wall, once the open ground has its ways. Returns the work. */
uint32_t drove_add_direction_along_wall(const RouteField *field, const Vec directions[DIRECTIONS],
                                        uint32_t index);

typedef enum FillStage {
    FILL_IDLE,
    FILL_CLEARING,
    FILL_SEEDING,
    FILL_FROM_RIM,
    FILL_MARCHING,
    FILL_DIRECTIONS,
    FILL_WALL_DIRECTIONS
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

/* The march must have room for the roadmap's nodes, and `direction` for its hexes. */
void drove_begin_field(FieldFill *fill, const Roadmap *roadmap, Destination destination,
                       March *march, uint16_t *direction);

/* Does about that much more work. Returns true once fill->field is whole. */
bool drove_fill_field(FieldFill *fill, const Vec directions[DIRECTIONS], uint64_t work);

/* To the best node that a body can reach in a straight line. It reads only the distances. */
Route drove_search_near(const RouteField *field, Vec at);

/* For any point, though a cell with a way of its own needs only the table. */
Route drove_route_in_field(const RouteField *field, const Vec directions[DIRECTIONS], Vec at);

#endif
