/* Reads a goal field. */
#include "nav/goal_field.h"

Whereabouts drove_whereabouts(const drove_goal *goal, Vec at) {
    Hex hex;
    uint32_t index =
        within(goal->bounds, at) && drove_hex_beside(goal->navigator->barriers, at, &hex)
            ? index_in(&goal->march.patch, hex)
            : OFF_PATCH;
    if (index == OFF_PATCH || goal->march.value[index] == INFINITY)
        return (Whereabouts){drove_route_from(goal, at).distance, NO_REGION};
    return (Whereabouts){goal->march.value[index], goal->march.next[index]};
}

#define LAST_METRES 2.0f /* the grid is too coarse to lead to a point this near */

static Route route_within(const drove_goal *goal, Vec at) {
    const March *march = &goal->march;
    Barriers barriers = goal->navigator->barriers;
    Vec point = beside(barriers.ground, at, goal->outline.corners[0]);
    Vec last_stretch = minus(point, at);
    if (goal->outline.count == 1 && norm(last_stretch) < LAST_METRES &&
        drove_has_straight_path(barriers, at, point))
        return (Route){unit(last_stretch), norm(last_stretch)};
    HexWeights corners = drove_hex_weights_in_view(barriers, at);
    if (corners.weight[0] + corners.weight[1] + corners.weight[2] == 0 &&
        drove_hex_beside(barriers, at, &corners.hex[0]))
        corners.weight[0] = 1;
    Route sum = {{0, 0}, 0};
    float total = 0;
    for (int c = 0; c < 3; c++) {
        uint32_t index = index_in(&march->patch, corners.hex[c]);
        if (index == OFF_PATCH || march->value[index] == INFINITY) continue;
        sum.direction = along(sum.direction, drove_downhill(march, index), corners.weight[c]);
        sum.distance += march->value[index] * corners.weight[c];
        total += corners.weight[c];
    }
    return (Route){unit(sum.direction), total > 0 ? sum.distance / total : INFINITY};
}

static void try_entrance(const drove_goal *goal, Vec at, Vec entrance, Route *best) {
    float length = distance(at, entrance) + route_within(goal, entrance).distance;
    if (length < best->distance) *best = (Route){unit(minus(entrance, at)), length};
}

/* Straight to the best of some points on the sides of the field that face this way. */
static Route route_from_outside(const drove_goal *goal, Vec at) {
    enum { PER_SIDE = 32 };
    Vec nearest = nearest_in(goal->bounds, at);
    Vec size = minus(goal->bounds.high, goal->bounds.low);
    Route best = {{0, 0}, INFINITY};
    try_entrance(goal, at, nearest, &best);
    for (int n = 0; n <= PER_SIDE; n++) {
        Vec diagonal = along(goal->bounds.low, size, (float)n / PER_SIDE);
        if (nearest.x != at.x) try_entrance(goal, at, (Vec){nearest.x, diagonal.y}, &best);
        if (nearest.y != at.y) try_entrance(goal, at, (Vec){diagonal.x, nearest.y}, &best);
    }
    return best;
}

Route drove_route_from(const drove_goal *goal, Vec at) {
    if (within(goal->bounds, at)) return route_within(goal, at);
    return goal->covers_all ? (Route){{0, 0}, INFINITY} : route_from_outside(goal, at);
}

/* To the best hex nearby that a body can reach in a straight line, or 0 if there is none. The way
 * there counts for less than its length, so that a body that nears a hex finds a better one. */
static Vec direction_past_walls(const drove_goal *goal, Vec at) {
    enum { RINGS = 2 };
    const float discount = 0.8f;
    Barriers barriers = goal->navigator->barriers;
    Hex middle = drove_hex_weights_at(at).hex[0];
    Route best = NO_ROUTE;
    for (int r = -RINGS; r <= RINGS; r++) {
        for (int q = -RINGS; q <= RINGS; q++) {
            Hex hex = hex_plus(middle, (Hex){q, r});
            uint32_t index = index_in(&goal->march.patch, hex);
            if (index == OFF_PATCH || goal->march.value[index] >= best.distance) continue;
            Vec anchor = drove_anchor_of(barriers, hex);
            Route route = straight_route(at, anchor);
            route.distance = goal->march.value[index] + discount * route.distance;
            if (route.distance < best.distance &&
                (drove_can_pass(barriers, DROVE_BODY_RADIUS, at, anchor) ||
                 drove_can_walk(barriers, at, anchor)))
                best = route;
        }
    }
    return best.direction;
}

/* Along a plain wall the slope is a sure guide. */
static bool is_near_end_of_wall(Barriers barriers, Vec at) {
    List list = list_at(&barriers.ground->near, at);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        if (least(distance(at, wall->from), distance(at, wall->to)) < NEAR_REACH) return true;
    }
    return false;
}

Route drove_route_for_body(const drove_goal *goal, Vec at) {
    Barriers barriers = goal->navigator->barriers;
    if (!drove_is_walkable(barriers.ground, at)) return NO_ROUTE;
    Route route = drove_route_from(goal, at);
    if (route.distance == 0 || route.distance == INFINITY || !is_near_end_of_wall(barriers, at))
        return route;
    if (goal->outline.count == 1 && route.distance < LAST_METRES &&
        drove_has_straight_path(barriers, at,
                                beside(barriers.ground, at, goal->outline.corners[0])))
        return route;
    Vec direction = direction_past_walls(goal, at);
    if (!same_point(direction, (Vec){0, 0})) route.direction = direction;
    return route;
}
