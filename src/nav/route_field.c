/* Fills a route field. route_lookup.c reads it. */
#include "nav/route_field.h"

void drove_list_ways(Vec ways[WAYS]) {
    enum { QUARTER = WAYS / 4 };
    for (uint32_t n = 0; n < WAYS; n++) {
        float share = (float)(n % QUARTER) / QUARTER;
        ways[n] = n < QUARTER ? unit((Vec){1 - share, share}) : left_of(ways[n - QUARTER]);
    }
}

uint16_t drove_number_of_way(Vec way) {
    float rise = way.y / (fabsf(way.x) + fabsf(way.y));
    float quarters = way.x < 0 ? 2 - rise : 4 + rise;
    return (uint16_t)((uint32_t)(quarters * (WAYS / 4.0f) + 0.5f) % WAYS);
}

/* Between a passage and any node in range. Hexes reach one another by their links. */
static void cross_passages(const void *context, March *march, uint32_t from) {
    const Roadmap *roadmap = context;
    Vec at = position_of_node(roadmap, from);
    NearNode near[MAX_NEAR_NODES];
    uint32_t count = drove_nodes_near(roadmap, at, near);
    for (const NearNode *to = near; to < near + count; to++) {
        bool is_hex = to->node < roadmap->hex_count;
        float value = march->value[from] + to->distance;
        if ((is_hex && from < roadmap->hex_count) || march->links[to->node] & SETTLED ||
            value >= march->value[to->node] || (is_hex && !drove_fits_at(roadmap, to->node)))
            continue;
        if (drove_can_pass(roadmap->barriers, roadmap->radius, to->at, at))
            drove_march_relax(march, to->node, value);
    }
}

static void seed_if_near(const RouteField *field, March *march, Bounds near, uint32_t node) {
    const Roadmap *roadmap = field->roadmap;
    Vec at = position_of_node(roadmap, node);
    if (!within(near, at) || (node < roadmap->hex_count && !drove_fits_at(roadmap, node))) return;
    Vec nearest = drove_nearest_in_destination(field->destination, at);
    if (distance(at, nearest) <= NODE_RANGE && drove_is_walkable(roadmap->barriers.ground, at) &&
        drove_can_pass(roadmap->barriers, roadmap->radius, at, nearest))
        drove_march_relax(march, node, distance(at, nearest));
}

/* For a destination beyond the map: the straight distance from a hex on its rim, or INFINITY. */
static float distance_from_rim(const RouteField *field, uint32_t index) {
    const drove_ground *ground = field->roadmap->barriers.ground;
    Vec at = centre_of_brick(field->roadmap->map, index);
    Vec nearest = drove_nearest_in_destination(field->destination, at);
    return brick_at(field->roadmap->map, nearest) == OFF_PATCH &&
                   drove_misses_every_wall(ground, at, nearest)
               ? distance(at, nearest)
               : INFINITY;
}

/* Seeds the rim's hexes from `low` up to `high`. Returns the least distance that is left. */
static float seed_rim(const RouteField *field, March *march, float low, float high) {
    const HexPatch *patch = &field->roadmap->map->patch;
    float left = INFINITY;
    for (uint32_t row = 0; row < patch->rows; row++) {
        uint32_t stride = row == 0 || row + 1 == patch->rows ? 1 : patch->columns - 1;
        for (uint32_t column = 0; column < patch->columns; column += stride) {
            uint32_t index = row * patch->columns + column;
            float its = distance_from_rim(field, index);
            if (its >= high) left = least(left, its);
            if (its >= low && its < high && !(march->links[index] & SETTLED))
                drove_march_relax(march, index, its);
        }
    }
    return left;
}

/* The queue holds only a short range of distances, so the rim is fed in a band at a time. */
static void march_from_rim(const RouteField *field, March *march, MarchOptions options) {
    const float band = 100; /* m */
    for (float low = seed_rim(field, march, 0, 0); low < INFINITY;) {
        options.limit = low;
        drove_march(march, &options);
        if (!march->queued) {
            march->floor = low;
            march->bucket = 0;
        }
        low = seed_rim(field, march, low, low + band);
    }
}

/* A brick has one way only if no body in it can touch a wall, and the goal is not close by. */
static uint16_t way_at(const Roadmap *roadmap, const March *march, uint32_t index) {
    if (is_beside_wall(roadmap, index) || march->value[index] < NODE_RANGE) return WAY_NEEDS_SEARCH;
    if (march->value[index] == INFINITY) return WAY_NONE;
    Vec way = drove_downhill(march, index);
    return same_point(way, (Vec){0, 0}) ? WAY_NEEDS_SEARCH : drove_number_of_way(way);
}

void drove_fill_route_field(RouteField *field, const Vec ways[WAYS], March *march) {
    const Roadmap *roadmap = field->roadmap;
    uint32_t nodes = roadmap->hex_count + roadmap->passage_count;
    Bounds near = widened(bounds_of(outline_of(&field->destination)), NODE_RANGE);
    drove_march_begin(march, roadmap->nodes, 0);
    for (uint32_t node = 0; node < nodes; node++) seed_if_near(field, march, near, node);
    MarchOptions options = {.context = roadmap,
                            .limit = INFINITY,
                            .goal = OFF_PATCH,
                            .links = roadmap->links,
                            .leave_grid = cross_passages};
    if (!is_enclosed(roadmap->barriers.ground)) march_from_rim(field, march, options);
    drove_march(march, &options);
    memcpy(field->distance, march->value, nodes * sizeof *field->distance);
    for (uint32_t index = 0; index < roadmap->hex_count; index++)
        field->way[index] = way_at(roadmap, march, index);
    drove_add_ways_along_walls(field, ways);
    field->is_current = true;
}
