#include "nav/goal_field.h"

#include "nav/directions.h"

enum { MEMO_SIDE_BITS = 8, MEMO_BYTES = (1 << 2 * MEMO_SIDE_BITS) * (int)sizeof(uint64_t) };

GoalField *drove_new_goal(drove_router *router, Outline outline, float width, bool only_interior) {
    Heap *heap = &router->heap;
    GoalField *goal = drove_heap_allocate(heap, sizeof *goal + MEMO_BYTES);
    if (!goal) return NULL;
    *goal = (GoalField){.router = router, .memo = (uint64_t *)(goal + 1)};
    Outline *copy = drove_heap_allocate(heap, sizeof *copy);
    Vec *corners = copy ? drove_heap_allocate(heap, outline.count * sizeof(Vec)) : NULL;
    if (corners)
        *copy =
            (Outline){memcpy(corners, outline.corners, outline.count * sizeof(Vec)), outline.count};
    if (!corners) drove_heap_free(heap, copy);
    Roadmap *roadmap =
        corners && drove_destination_from(heap, router->site.base, copy, 1, &goal->whole)
            ? drove_roadmap_for(router, DROVE_BODY_RADIUS, width)
            : NULL;
    goal->field = roadmap ? drove_new_field(router, roadmap, NO_TARGET) : NULL;
    goal->sought = goal->whole;
    if (only_interior && goal->whole.places) goal->sought.places = &goal->interior;
    if (goal->field) return goal;
    drove_free_goal(goal);
    return NULL;
}

void drove_free_goal(GoalField *goal) {
    if (!goal) return;
    drove_free_field(goal->router, goal->field);
    drove_free_destination(&goal->router->heap, goal->whole);
    drove_heap_free(&goal->router->heap, goal);
}

/* ---- The interior ---- */

/* From the polygon's outline; below 0 for a point that is no part of it. */
static float depth_of(const GoalField *goal, Vec at) {
    const Outline outline = goal->whole.places->outlines[0];
    if (!drove_areas_contain(&goal->whole.places->inside, at)) return -1;
    float depth = INFINITY;
    for (uint32_t i = 0; i < outline.count; i++)
        depth = least(
            depth, distance(at, nearest_on_segment(outline.corners[i],
                                                   outline.corners[(i + 1) % outline.count], at)));
    return depth;
}

enum { ACROSS = 25, ON_THE_GRID = ACROSS * ACROSS, SAMPLES = ON_THE_GRID + 64 };

typedef struct Samples {
    Vec at[SAMPLES];
    float depth[SAMPLES];
    uint32_t region[SAMPLES];
} Samples;

/* Those past the grid stand inside each entrance, for the lanes that it misses. */
static Vec sample_at(const GoalField *goal, uint32_t n) {
    const float inside = 10; /* m at most */
    const Bounds box = goal->whole.places->bounds;
    const uint32_t row = n / ACROSS;
    if (n >= ON_THE_GRID && n - ON_THE_GRID < entrance_count(goal->whole)) {
        const Edge edge = entrance_of(goal->whole, n - ON_THE_GRID);
        const Vec middle = times(plus(edge.from, edge.to), 0.5f);
        const Vec inwards = left_of(unit(minus(edge.to, edge.from)));
        return along(middle, inwards,
                     drove_raycast(barriers_at(&goal->router->site), middle, inwards, inside) / 2);
    }
    const Vec size = times(minus(box.high, box.low), 1.0f / ACROSS);
    return plus(box.low,
                (Vec){size.x * ((float)(n % ACROSS) + 0.5f), size.y * ((float)row + 0.5f)});
}

static void take_samples(const GoalField *goal, Samples *samples) {
    const Site *site = &goal->router->site;
    for (uint32_t n = 0; n < SAMPLES; n++) {
        Vec at = samples->at[n] = sample_at(goal, n);
        samples->depth[n] = depth_of(goal, at);
        if (samples->depth[n] >= 0 && (!drove_is_walkable(&site->ground, at) ||
                                       drove_nearest_wall(barriers_at(site), at).distance < JOINED))
            samples->depth[n] = -1;
        bool is_like_the_last = n % ACROSS && samples->depth[n - 1] >= 0 &&
                                drove_line_of_sight(barriers_at(site), samples->at[n - 1], at);
        if (samples->depth[n] >= 0)
            samples->region[n] = is_like_the_last ? samples->region[n - 1]
                                                  : drove_region_at(goal->field->roadmap, at);
    }
}

/* Those of one region that are nearly as deep as its deepest, thinned out. The region is then used
 * up. */
static void take_interior_of(GoalField *goal, Samples *samples, uint32_t deepest) {
    const uint32_t most = goal->interior.entrances.count < MAX_INTERIOR_POINTS / 2 ? 12 : 1;
    const float interior_share = 0.7f;
    const uint32_t region = samples->region[deepest];
    const float depth = interior_share * samples->depth[deepest];
    DynamicArray *points = &goal->interior.entrances;
    uint32_t count = 0;
    for (uint32_t n = 0; n < SAMPLES; n++)
        count += samples->depth[n] >= depth && samples->region[n] == region;
    if (!points->count) goal->interior_depth = depth;
    for (uint32_t n = 0, seen = 0; n < SAMPLES; n++) {
        if (samples->depth[n] < 0 || samples->region[n] != region) continue;
        bool is_taken = samples->depth[n] >= depth && (seen++ * most + count / 2) % count < most;
        if (is_taken && points->count < MAX_INTERIOR_POINTS)
            goal->interior_points[points->count++] = (Edge){samples->at[n], samples->at[n]};
        samples->depth[n] = -1;
    }
}

/* Walls may divide the area, and then each part has an interior of its own. */
static void find_interior(GoalField *goal) {
    const float least_later_depth = 1; /* m: a shallower part is only a sliver beyond a fence */
    Samples samples = {0};
    take_samples(goal, &samples);
    goal->interior =
        (Places){.bounds = goal->whole.places->bounds, .entrances.items = goal->interior_points};
    goal->interior_depth = INFINITY;
    while (goal->interior.entrances.count < MAX_INTERIOR_POINTS) {
        uint32_t deepest = 0;
        for (uint32_t n = 1; n < SAMPLES; n++)
            deepest = samples.depth[n] > samples.depth[deepest] ? n : deepest;
        if (samples.depth[deepest] < (goal->interior.entrances.count ? least_later_depth : 0))
            break;
        take_interior_of(goal, &samples, deepest);
    }
}

void drove_update_goal(GoalField *goal) {
    if (goal->field->served.world == goal->router->world) return;
    if (goal->sought.places == &goal->interior) find_interior(goal);
    drove_fill_field(goal->router, goal->field, goal->sought);
    memset(goal->memo, 0, MEMO_BYTES);
}

/* ---- Reading ---- */

/* It heads for the point that is `ahead` metres along the route, or else for its first. */
static Route exact_route(const GoalField *goal, Vec at, float ahead) {
    enum { MOST = 3 };
    const drove_ground *ground = &goal->router->site.ground;
    if (goal->sought.places == &goal->interior && depth_of(goal, at) >= goal->interior_depth)
        return (Route){{0, 0}, 0};
    const Quest quest = {animals_outlook(goal->field->roadmap), goal->sought, goal->field->labels,
                         NULL, false};
    Vec points[MOST];
    Plot plot = {points, NULL, 1, .longest_leg = INFINITY};
    drove_plot_route(&quest, at, &plot, &(Work){0});
    if (plot.count && norm(offset_in_plan(ground, at, points[0])) < ahead) {
        plot.capacity = MOST;
        drove_plot_route(&quest, at, &plot, &(Work){0});
    }
    if (!plot.count) return NO_ROUTE;
    Vec aim = in_layer_of(ground, at, points[0]);
    ahead -= distance(at, aim);
    for (uint32_t p = 1; p < plot.count && ahead > 0; p++) {
        Vec leg = offset_in_plan(ground, aim, points[p]);
        aim = plus(aim, no_longer_than(leg, ahead));
        ahead -= norm(leg);
    }
    return (Route){unit(minus(aim, at)), plot.cost.effort};
}

/* A word holds the distance, the high bits of the hex, and the direction's number. */
enum { TAG_BITS = 11 };

static Route route_at_hex(const GoalField *goal, Hex hex) {
    const float smoothing = 2; /* m */
    const uint32_t bias = 1u << (MEMO_SIDE_BITS + TAG_BITS - 1);
    const uint32_t low = (1u << MEMO_SIDE_BITS) - 1;
    const uint32_t q = (uint32_t)hex.q + bias;
    const uint32_t r = (uint32_t)hex.r + bias;
    const uint32_t tag = (q >> MEMO_SIDE_BITS << TAG_BITS ^ r >> MEMO_SIDE_BITS) << DIRECTION_BITS;
    uint64_t *slot = goal->memo + ((r & low) << MEMO_SIDE_BITS | (q & low));
    uint64_t word = load_relaxed_long(slot);
    if (!word || ((uint32_t)word ^ tag) >> DIRECTION_BITS) {
        Route route =
            exact_route(goal, drove_anchor_of(barriers_at(&goal->router->site), hex), smoothing);
        word = (uint64_t)bits_of_float(route.distance) << 32 | tag |
               number_of_direction(route.direction);
        store_relaxed_long(slot, word);
    }
    Route route = {direction_numbered((uint32_t)word ^ tag), 0};
    memcpy(&route.distance, &(uint32_t){(uint32_t)(word >> 32)}, sizeof route.distance);
    return route;
}

#define LAST_METRES 2.0f /* the hexes are too coarse to lead to a goal this near */

Route drove_route_from(const GoalField *goal, Vec at) {
    const HexWeights corners = drove_hex_weights_in_view(barriers_at(&goal->router->site), at);
    Route sum = {{0, 0}, 0};
    float total = 0;
    for (int c = 0; c < 3; c++) {
        Route route = corners.weight[c] > 0 ? route_at_hex(goal, corners.hex[c]) : NO_ROUTE;
        if (route.distance == INFINITY) continue;
        sum.direction = along(sum.direction, route.direction, corners.weight[c]);
        sum.distance += route.distance * corners.weight[c];
        total += corners.weight[c];
    }
    if (total == 0 || sum.distance < LAST_METRES * total) return exact_route(goal, at, 0);
    return (Route){unit(sum.direction), sum.distance / total};
}

Route drove_route_for_body(const GoalField *goal, Vec at) {
    if (drove_nearest_wall(barriers_at(&goal->router->site), at).distance < NEAR_REACH)
        return exact_route(goal, at, 0);
    Route route = route_at_hex(goal, drove_hex_weights_at(at).hex[0]);
    if (route.distance < 4 * LAST_METRES) return exact_route(goal, at, 0);
    route.distance -=
        inner(route.direction, minus(at, centre_of_hex(drove_hex_weights_at(at).hex[0])));
    return route;
}

Whereabouts drove_whereabouts(const GoalField *goal, Vec at) {
    const Roadmap *roadmap = goal->field->roadmap;
    const float far_off = 3 * roadmap->reach; /* m: from there, the first leg is a small part */
    if (drove_nearest_entrance(&goal->router->site.ground, goal->whole, at).distance > far_off &&
        !is_in_destination(&goal->router->site.ground, goal->whole, at)) {
        const FirstLeg first = drove_rough_first_leg(roadmap, goal->field->labels, at);
        if (first.waypoint != NO_WAYPOINT)
            return (Whereabouts){first.total, roadmap->waypoints[first.waypoint].region};
        if (is_enclosed(&goal->router->site.ground)) return (Whereabouts){INFINITY, NO_REGION};
    }
    Hex hex;
    bool has_hex = drove_hex_beside(barriers_at(&goal->router->site), at, &hex);
    float to_go = has_hex ? route_at_hex(goal, hex).distance : INFINITY;
    return (Whereabouts){to_go < INFINITY ? to_go : exact_route(goal, at, 0).distance,
                         drove_region_at(roadmap, at)};
}
