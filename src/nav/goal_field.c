#include "nav/goal_field.h"

static void choose_bounds(drove_goal *goal) {
    const float margin = 12; /* m: room to go round the outermost wall */
    const drove_ground *ground = goal->navigator->barriers.ground;
    Bounds own = bounds_of(goal->outline);
    Bounds wanted = is_enclosed(ground)
                        ? drove_enclosures_round(ground, own)
                        : widened(ground->wall_count ? merged(own, ground->bounds) : own, margin);
    Vec middle = middle_of(own);
    Bounds most = widened((Bounds){middle, middle}, DROVE_GOAL_REACH);
    goal->covers_all = is_enclosed(ground) && within(most, wanted.low) && within(most, wanted.high);
    goal->bounds = (Bounds){nearest_in(most, wanted.low), nearest_in(most, wanted.high)};
}

drove_goal *drove_new_goal(Navigator *navigator, Outline outline, float width) {
    drove_goal *goal =
        drove_heap_allocate(navigator->heap, sizeof *goal + outline.count * sizeof(Vec));
    if (!goal) return NULL;
    *goal = (drove_goal){
        .navigator = navigator, .outline = {(Vec *)(goal + 1), outline.count}, .width = width};
    memcpy(goal->outline.corners, outline.corners, outline.count * sizeof(Vec));
    choose_bounds(goal);
    HexPatch patch = drove_patch_over(goal->bounds);
    void *block = drove_heap_allocate(navigator->heap, drove_march_bytes(size_of_patch(&patch)));
    if (block) goal->march = drove_march_in(block, size_of_patch(&patch));
    goal->march.patch = patch;
    if (block && drove_areas_fill(&goal->area, navigator->heap, &outline, outline.count > 1) &&
        drove_reserve_link_cache(navigator))
        return goal;
    drove_goal_destroy(goal);
    return NULL;
}

void drove_goal_destroy(drove_goal *goal) {
    if (!goal) return;
    Heap *heap = goal->navigator->heap;
    drove_heap_free(heap, goal->march.value);
    drove_areas_free(&goal->area, heap);
    drove_heap_free(heap, goal);
}

/* Starts from the hexes round a point at their true distances, which keeps the first rings round.
 */
static void seed_point(drove_goal *goal, Barriers barriers, Vec point) {
    enum { RINGS = 3 };
    Hex middle;
    if (!drove_hex_beside(barriers, point, &middle)) return;
    float room = drove_nearest_wall(barriers, point).distance;
    for (int r = -RINGS; r <= RINGS; r++) {
        for (int q = -RINGS; q <= RINGS; q++) {
            Hex hex = hex_plus(middle, (Hex){q, r});
            uint32_t index = index_in(&goal->march.patch, hex);
            float gap = distance(centre_of_hex(hex), point);
            if (index != OFF_PATCH && (gap < room || same_hex(hex, middle)))
                drove_march_relax(&goal->march, index, gap);
        }
    }
}

/* From the polygon's outline, or 1 if that does not matter. Below 0 for a hex that is no part of
 * it. */
static float depth_of(const drove_goal *goal, Barriers barriers, Hex hex) {
    if (!drove_areas_contain(&goal->area, centre_of_hex(hex))) return -1;
    /* A hex on the line of a fence round the area may belong to the outside. */
    Vec at = drove_anchor_of(barriers, hex);
    if (!drove_areas_contain(&goal->area, at) || !drove_is_walkable(barriers.ground, at)) return -1;
    Outline outline = goal->outline;
    float depth = goal->only_interior ? INFINITY : 1;
    for (uint32_t i = 0; goal->only_interior && i < outline.count; i++)
        depth = least(
            depth, distance(at, nearest_on_segment(outline.corners[i],
                                                   outline.corners[(i + 1) % outline.count], at)));
    return depth;
}

/* Among the hexes that the march has not reached. Returns false if none is deeper than `depth`. */
static bool seed_area(drove_goal *goal, Barriers barriers, float depth) {
    const float interior_share = 0.7f; /* of the greatest depth */
    March *march = &goal->march;
    uint32_t size = size_of_patch(&march->patch);
    float deepest = 0;
    for (uint32_t i = 0; i < size && goal->only_interior; i++)
        if (march->value[i] == INFINITY)
            deepest = greatest(deepest, depth_of(goal, barriers, hex_in(&march->patch, i)));
    for (uint32_t i = 0; i < size && deepest >= depth; i++)
        if (march->value[i] == INFINITY &&
            depth_of(goal, barriers, hex_in(&march->patch, i)) >= interior_share * deepest)
            drove_march_relax(march, i, 0);
    return march->queued > 0;
}

static float cost_of_narrows(const void *goal, uint32_t index, Hex hex, HexLinks links_here) {
    const float dearest = 9; /* the cost of a step where there is no room at all */
    (void)index;
    (void)hex;
    float squeeze = greatest(1 - 2 * links_here.room / ((const drove_goal *)goal)->width, 0);
    return 1 + (dearest - 1) * squeeze * squeeze;
}

void drove_update_goal(drove_goal *goal) {
    if (goal->version == goal->navigator->version) return;
    goal->version = goal->navigator->version;
    LinkFinder finder = drove_link_finder(goal->navigator);
    drove_march_begin(&goal->march, goal->march.patch, 0);
    Vec middle = middle_of(bounds_of(goal->outline));
    bool seeded = has_areas(&goal->area) && seed_area(goal, finder.barriers, 0);
    if (!seeded && drove_is_walkable(goal->navigator->barriers.ground, middle))
        seed_point(goal, finder.barriers, middle); /* or it is smaller than a hex */
    MarchOptions options = {.finder = &finder,
                            .cost = goal->width > 0 ? cost_of_narrows : NULL,
                            .context = goal,
                            .limit = INFINITY,
                            .goal = OFF_PATCH};
    drove_march(&goal->march, &options);
    if (!goal->only_interior) return;
    /* Walls may divide the area, and then each part has an interior of its own. Each round takes
     * every part that is nearly as deep as the deepest left, so there are at most about 20. */
    while (seeded && seed_area(goal, finder.barriers, 1)) drove_march(&goal->march, &options);
    drove_label_regions(&goal->march);
}

uint32_t drove_region_at(const drove_goal *goal, Vec at) {
    Hex hex;
    if (!within(goal->bounds, at) || !drove_hex_beside(goal->navigator->barriers, at, &hex))
        return NO_REGION;
    uint32_t index = index_in(&goal->march.patch, hex);
    return index == OFF_PATCH ? NO_REGION : goal->march.next[index];
}

#define LAST_METRES 2.0f /* the grid is too coarse to lead to a point this near */

static Route route_within(const drove_goal *goal, Vec at) {
    const March *march = &goal->march;
    Barriers barriers = goal->navigator->barriers;
    Vec last_stretch = minus(goal->outline.corners[0], at);
    if (goal->outline.count == 1 && norm(last_stretch) < LAST_METRES &&
        drove_has_straight_path(barriers, at, goal->outline.corners[0]))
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
        sum.way = along(sum.way, drove_downhill(march, index), corners.weight[c]);
        sum.distance += march->value[index] * corners.weight[c];
        total += corners.weight[c];
    }
    return (Route){unit(sum.way), total > 0 ? sum.distance / total : INFINITY};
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
static Vec way_past_walls(const drove_goal *goal, Vec at) {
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
    return best.way;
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
        drove_has_straight_path(barriers, at, goal->outline.corners[0]))
        return route;
    Vec way = way_past_walls(goal, at);
    if (!same_point(way, (Vec){0, 0})) route.way = way;
    return route;
}
