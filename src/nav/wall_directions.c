/* The ways along plain walls, where a search would be slow and would draw a crowd into a line. */
#include "nav/route_field.h"

#define FAR_FROM_GOAL (3 * NODE_RANGE)

/* Whether no end of a wall, and no gate, is within `range`. The list must reach that far. */
static bool is_plain(const drove_ground *ground, List list, Vec at, float range) {
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &ground->walls[*number];
        if (least(distance(at, wall->from), distance(at, wall->to)) < range ||
            (wall->gate_slot && norm(offset_from(wall, at)) < range))
            return false;
    }
    return true;
}

typedef struct Wayside {
    Vec centre, away; /* `away` is the wall's normal */
    float gap;        /* m from the wall to the centre */
    Vec by_the_wall;  /* where a body touches it */
} Wayside;

/* That of the open ground next to it, less any part that heads into the wall. */
static uint16_t borrowed_direction(const RouteField *field, const Vec directions[DIRECTIONS],
                                   Wayside here, uint32_t open) {
    const float steepest = -0.7f; /* the cosine of a way that heads too much into the wall */
    const Roadmap *roadmap = field->roadmap;
    Vec direction = directions[field->direction[open]];
    float outwards = inner(direction, here.away);
    if (field->distance[open] < FAR_FROM_GOAL || outwards <= steepest ||
        !drove_can_pass(roadmap->barriers, roadmap->radius, here.by_the_wall,
                        centre_of_map_cell(roadmap->map, open)))
        return DIRECTION_NEEDS_SEARCH;
    return drove_number_of_direction(along(direction, here.away, greatest(-outwards, 0)));
}

/* Straight along it, if that leads as surely to the goal as the best way does. */
static uint16_t way_in_corridor(const RouteField *field, Wayside here) {
    const float ahead = 2;         /* m */
    const float least_gain = 0.8f; /* of that, nearer to the goal */
    const Roadmap *roadmap = field->roadmap;
    const drove_ground *ground = roadmap->barriers.ground;
    if (!is_plain(ground, list_at(&ground->far, here.centre), here.centre, ahead + 1))
        return DIRECTION_NEEDS_SEARCH;
    Vec from = here.gap > roadmap->radius ? here.centre : here.by_the_wall;
    Route route = drove_search_near(field, from);
    if (!(route.distance >= FAR_FROM_GOAL && route.distance < INFINITY))
        return DIRECTION_NEEDS_SEARCH;
    Vec direction =
        times(left_of(here.away), inner(route.direction, left_of(here.away)) < 0 ? -1 : 1);
    Vec to = along(from, direction, ahead);
    return drove_can_pass(roadmap->barriers, roadmap->radius, from, to) &&
                   drove_search_near(field, to).distance < route.distance - least_gain * ahead
               ? drove_number_of_direction(direction)
               : DIRECTION_NEEDS_SEARCH;
}

uint32_t drove_add_direction_along_wall(const RouteField *field, const Vec directions[DIRECTIONS],
                                        uint32_t index) {
    const Roadmap *roadmap = field->roadmap;
    const drove_ground *ground = roadmap->barriers.ground;
    NearestLine line = roadmap->map->lines[index];
    if (!is_beside_wall(roadmap, index) || (float)line.others * CLEARANCE_UNIT < CELL_RADIUS ||
        line.offset == INT8_MAX)
        return 2 * WORK_TO_CLEAR;
    Wayside here = {centre_of_map_cell(roadmap->map, index),
                    unit(normal_of(line)),
                    height_over(line, (Vec){0, 0}),
                    {0, 0}};
    if (here.gap < -CELL_RADIUS ||
        !is_plain(ground, list_at(&ground->near, here.centre), here.centre, NEAR_REACH))
        return WORK_TO_SETTLE;
    here.by_the_wall = along(here.centre, here.away, roadmap->radius - here.gap);
    uint32_t open = cell_out_from_wall(field, index);
    field->direction[index] = open == OFF_PATCH ? way_in_corridor(field, here)
                                                : borrowed_direction(field, directions, here, open);
    return open == OFF_PATCH ? WORK_BY_A_WALL : 3 * WORK_TO_SETTLE;
}
