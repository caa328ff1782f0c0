/* Fills a route field. route_lookup.c reads it. */
#include "nav/route_field.h"

void drove_list_directions(Vec directions[DIRECTIONS]) {
    enum { QUARTER = DIRECTIONS / 4 };
    for (uint32_t n = 0; n < DIRECTIONS; n++) {
        float share = (float)(n % QUARTER) / QUARTER;
        directions[n] =
            n < QUARTER ? unit((Vec){1 - share, share}) : left_of(directions[n - QUARTER]);
    }
}

uint16_t drove_number_of_direction(Vec direction) {
    float rise = direction.y / (fabsf(direction.x) + fabsf(direction.y));
    float quarters = direction.x < 0 ? 2 - rise : 4 + rise;
    return (uint16_t)((uint32_t)(quarters * (DIRECTIONS / 4.0f) + 0.5f) % DIRECTIONS);
}

/* Between a passage and any node in range. Hexes reach one another by their links. */
static void cross_passages_at(const Roadmap *roadmap, March *march, uint32_t from, Vec at) {
    float effort = mean_effort_at(&roadmap->barriers.ground->slopes, at);
    NearNode near[MAX_NEAR_NODES];
    uint32_t count = drove_nodes_near(roadmap, at, near);
    for (const NearNode *to = near; to < near + count; to++) {
        bool is_hex = to->node < roadmap->hex_count;
        float value = march->value[from] + effort * to->distance;
        if ((is_hex && from < roadmap->hex_count) || march->links[to->node] & SETTLED ||
            value >= march->value[to->node] || (is_hex && !drove_fits_at(roadmap, to->node)))
            continue;
        if (drove_can_pass(roadmap->barriers, roadmap->radius, to->at, at))
            drove_march_relax(march, to->node, value);
    }
}

/* The march itself passes values between the copies of a hex. */
static void cross_passages(const void *context, March *march, uint32_t from) {
    const Roadmap *roadmap = context;
    Vec at = position_of_node(roadmap, from);
    cross_passages_at(roadmap, march, from, at);
    Copies copies;
    if (from < roadmap->hex_count || !copies_of(roadmap->barriers.ground, at, INFINITY, &copies))
        return;
    for (uint32_t c = 0; c < copies.count; c++)
        cross_passages_at(roadmap, march, from, shifted(at, copies.shift[c]));
}

/* Returns the work. */
static uint32_t seed_if_near(const RouteField *field, March *march, Bounds near, uint32_t node) {
    const Roadmap *roadmap = field->roadmap;
    Vec at = position_of_node(roadmap, node);
    if (!within(near, at) || (node < roadmap->hex_count && !drove_fits_at(roadmap, node)))
        return WORK_TO_SCAN / 2;
    Vec nearest = drove_nearest_in_destination(field->destination, at);
    if (distance(at, nearest) <= NODE_RANGE && drove_is_walkable(roadmap->barriers.ground, at) &&
        drove_can_pass(roadmap->barriers, roadmap->radius, at, nearest))
        drove_march_relax(march, node, distance(at, nearest));
    return 3 * WORK_TO_SETTLE;
}

/* For a destination beyond the map: the straight distance from a hex on its rim, or INFINITY. */
static float distance_from_rim(const RouteField *field, uint32_t index) {
    const drove_ground *ground = field->roadmap->barriers.ground;
    Vec at = centre_of_map_cell(field->roadmap->map, index);
    Vec nearest = drove_nearest_in_destination(field->destination, at);
    return map_cell_at(field->roadmap->map, nearest) == OFF_PATCH &&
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

static float cost_of_slope(const void *context, uint32_t index, Hex hex, HexLinks links_here) {
    const Roadmap *roadmap = context;
    (void)hex;
    (void)links_here;
    return mean_effort_at(&roadmap->barriers.ground->slopes, position_of_node(roadmap, index));
}

static bool march_up_to(FieldFill *fill, float limit) {
    const Roadmap *roadmap = fill->field.roadmap;
    return drove_march(
        fill->march,
        &(MarchOptions){.cost = roadmap->barriers.ground->slopes.cells ? cost_of_slope : NULL,
                        .context = roadmap,
                        .limit = limit,
                        .goal = OFF_PATCH,
                        .links = roadmap->links,
                        .leave_grid = cross_passages,
                        .work = &fill->work});
}

/* The queue holds only a short range of distances, so the rim is fed in a band at a time. */
static bool march_from_rim(FieldFill *fill) {
    const float band = 100; /* m */
    March *march = fill->march;
    if (!fill->cursor++) fill->rim_distance = seed_rim(&fill->field, march, 0, 0);
    while (fill->rim_distance < INFINITY) {
        float low = fill->rim_distance;
        if (!march_up_to(fill, low) || !may_work(&fill->work)) return false;
        if (!march->queued) {
            march->floor = low;
            march->bucket = 0;
        }
        fill->rim_distance = seed_rim(&fill->field, march, low, low + band);
        fill->work.done += (uint64_t)(march->patch.columns + march->patch.rows) * WORK_TO_SETTLE;
    }
    return true;
}

/* A cell has one way only if no body in it can touch a wall, and the goal is not close by. */
static uint16_t direction_at(const Roadmap *roadmap, const March *march, uint32_t index) {
    if (is_beside_wall(roadmap, index) || march->value[index] < NODE_RANGE)
        return DIRECTION_NEEDS_SEARCH;
    if (march->value[index] == INFINITY) return DIRECTION_NONE;
    Vec direction = drove_downhill(march, index);
    return same_point(direction, (Vec){0, 0}) ? DIRECTION_NEEDS_SEARCH
                                              : drove_number_of_direction(direction);
}

/* A stage that visits each node or hex in turn. Returns whether it got to the end. */
static bool visit_nodes(FieldFill *fill, const Vec directions[DIRECTIONS]) {
    const RouteField *field = &fill->field;
    const Roadmap *roadmap = field->roadmap;
    Bounds near = widened(bounds_of(outline_of(&fill->field.destination)), NODE_RANGE);
    uint32_t end = roadmap->hex_count + (fill->stage == FILL_SEEDING ? roadmap->passage_count : 0);
    for (; fill->cursor < end && may_work(&fill->work); fill->cursor++) {
        if (fill->stage == FILL_SEEDING) {
            fill->work.done += seed_if_near(field, fill->march, near, fill->cursor);
        } else if (fill->stage == FILL_DIRECTIONS) {
            field->direction[fill->cursor] = direction_at(roadmap, fill->march, fill->cursor);
            fill->work.done += WORK_TO_SCAN;
        } else {
            fill->work.done += drove_add_direction_along_wall(field, directions, fill->cursor);
        }
    }
    return fill->cursor == end;
}

static bool finish_stage(FieldFill *fill, const Vec directions[DIRECTIONS]) {
    switch (fill->stage) {
    case FILL_CLEARING:
        return drove_march_clear(fill->march, &fill->work);
    case FILL_FROM_RIM:
        return is_enclosed(fill->field.roadmap->barriers.ground) || march_from_rim(fill);
    case FILL_MARCHING:
        return march_up_to(fill, INFINITY);
    default:
        return visit_nodes(fill, directions);
    }
}

void drove_begin_field(FieldFill *fill, const Roadmap *roadmap, Destination destination,
                       March *march, uint16_t *direction) {
    *fill = (FieldFill){.field = {roadmap, destination, .distance = march->value},
                        .march = march,
                        .stage = FILL_CLEARING};
    fill->field.direction = direction;
    drove_march_reset(march, roadmap->nodes, 0, roadmap->barriers.ground);
}

bool drove_fill_field(FieldFill *fill, const Vec directions[DIRECTIONS], uint64_t work) {
    allow_work(&fill->work, work);
    while (fill->stage != FILL_IDLE) {
        if (!finish_stage(fill, directions)) return false;
        fill->stage =
            fill->stage == FILL_WALL_DIRECTIONS ? FILL_IDLE : (FillStage)(fill->stage + 1);
        fill->cursor = 0;
    }
    return true;
}
