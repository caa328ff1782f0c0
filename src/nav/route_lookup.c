/* Reads a route field: by one load in most places, and by a search near corners. */
#include "nav/route_field.h"

static Route route_from_cell(const RouteField *field, const Vec directions[DIRECTIONS], InCell cell,
                             Vec at) {
    uint32_t index = cell.index;
    Vec direction = veered(directions[field->direction[index]], field->roadmap->map->lines[index],
                           cell, field->roadmap->radius);
    if (is_beside_wall(field->roadmap, index)) index = cell_out_from_wall(field, index);
    if (index == OFF_PATCH) {
        Route found = drove_search_near(field, at);
        return found.distance < INFINITY ? (Route){direction, found.distance} : found;
    }
    Vec offset = minus(at, centre_of_map_cell(field->roadmap->map, index));
    return (Route){direction, field->distance[index] - inner(direction, offset)};
}

/* The way to a node counts for less than its length, so that a body that nears one always finds a
 * better one. */
Route drove_search_near(const RouteField *field, Vec at) {
    const float discount = 0.8f; /* under the cosine of 30 degrees, the worst that a link does */
    const Roadmap *roadmap = field->roadmap;
    NearNode near[MAX_NEAR_NODES];
    float cost[MAX_NEAR_NODES];
    uint32_t count = drove_nodes_near(roadmap, at, near);
    for (uint32_t n = 0; n < count; n++)
        cost[n] = field->distance[near[n].node] + discount * near[n].distance;
    while (count) {
        uint32_t best = 0;
        for (uint32_t n = 1; n < count; n++) best = cost[n] < cost[best] ? n : best;
        if (cost[best] == INFINITY) break;
        if (drove_can_pass(roadmap->barriers, roadmap->radius, at, near[best].at))
            return (Route){unit(minus(near[best].at, at)),
                           field->distance[near[best].node] + near[best].distance};
        cost[best] = INFINITY;
    }
    return NO_ROUTE;
}

/* It heads for the destination until the field takes over. */
static Route route_from_outside(const RouteField *field, Vec at) {
    const Roadmap *roadmap = field->roadmap;
    const ClearanceMap *map = roadmap->map;
    Bounds rim = {centre_of_map_cell(map, 0), centre_of_map_cell(map, roadmap->hex_count - 1)};
    Vec entrance = nearest_in(widened(rim, -1), at);
    float onward = field->distance[map_cell_at(map, entrance)];
    if (onward == INFINITY) return NO_ROUTE;
    Vec aim = drove_nearest_in_destination(field->destination, at);
    return (Route){unit(minus(aim, at)), distance(at, entrance) + onward};
}

Route drove_route_in_field(const RouteField *field, const Vec directions[DIRECTIONS], Vec at) {
    const Roadmap *roadmap = field->roadmap;
    const drove_ground *ground = roadmap->barriers.ground;
    InCell cell = find_map_cell(roadmap->map, at);
    uint32_t index = cell.index;
    if (index != OFF_PATCH && direction_holds(roadmap->map, field->direction[index], cell))
        return route_from_cell(field, directions, cell, at);
    if (index != OFF_PATCH && field->direction[index] == DIRECTION_NONE) return NO_ROUTE;

    Vec aim = drove_nearest_in_destination(field->destination, at);
    if (!is_enclosed(ground) && drove_misses_every_wall(ground, at, aim))
        return straight_route(at, aim);
    if (index == OFF_PATCH) return is_enclosed(ground) ? NO_ROUTE : route_from_outside(field, at);
    if (distance(at, aim) < 2 * NODE_RANGE && drove_is_walkable(ground, at) &&
        drove_can_pass(roadmap->barriers, roadmap->radius, at, aim))
        return straight_route(at, aim);
    return drove_search_near(field, at);
}
