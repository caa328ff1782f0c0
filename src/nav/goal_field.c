/* Makes and fills a goal field. goal_lookup.c reads it. */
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
    /* The layers of stacked floors lie far apart, so it is their area that counts. */
    if (has_floors(ground) && area_of(wanted) <= area_of(most)) most = wanted;
    goal->covers_all = is_enclosed(ground) && within(most, wanted.low) && within(most, wanted.high);
    goal->bounds = (Bounds){nearest_in(most, wanted.low), nearest_in(most, wanted.high)};
}

drove_goal *drove_new_goal(Navigator *navigator, Outline outline, float width) {
    size_t corner_bytes = outline.count * sizeof(Vec);
    drove_goal *goal = drove_heap_allocate(
        navigator->heap, sizeof *goal + corner_bytes + gate_bytes(navigator->barriers.ground));
    if (!goal) return NULL;
    *goal = (drove_goal){.navigator = navigator,
                         .outline = {(Vec *)(goal + 1), outline.count},
                         .width = width,
                         .gates = (uint8_t *)(goal + 1) + corner_bytes};
    memcpy(goal->outline.corners, outline.corners, corner_bytes);
    choose_bounds(goal);
    HexPatch patch = drove_patch_over(goal->bounds);
    bool has_march = drove_allocate_march(&goal->march, navigator->heap, size_of_patch(&patch));
    goal->march.patch = patch;
    if (has_march && drove_areas_fill(&goal->area, navigator->heap, &outline, outline.count > 1) &&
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

static void enter_stage(GoalFill *fill, GoalStage stage) {
    fill->stage = stage;
    fill->cursor = 0;
}

/* Passes over the area's hexes that the march has not reached. It measures the deepest, or seeds
 * those that are nearly as deep. Returns whether it got to the end. */
static bool scan_area(drove_goal *goal, Barriers barriers) {
    const float interior_share = 0.7f; /* of the greatest depth */
    GoalFill *fill = &goal->fill;
    Bounds own = bounds_of(goal->outline);
    HexPatch patch = drove_patch_over(
        (Bounds){nearest_in(goal->bounds, own.low), nearest_in(goal->bounds, own.high)});
    for (; fill->cursor < size_of_patch(&patch); fill->cursor++) {
        if (!may_work(&fill->work)) return false;
        Hex hex = hex_in(&patch, fill->cursor);
        uint32_t index = index_in(&goal->march.patch, hex);
        fill->work.done += WORK_TO_SCAN;
        if (index == OFF_PATCH || goal->march.value[index] < INFINITY) continue;
        fill->work.done += WORK_TO_SETTLE + (uint64_t)goal->outline.count * WORK_TO_SCAN / 2;
        float depth = depth_of(goal, barriers, hex);
        if (fill->stage == GOAL_MEASURING)
            fill->deepest = greatest(fill->deepest, depth);
        else if (depth >= interior_share * fill->deepest)
            drove_march_relax(&goal->march, index, 0);
    }
    return true;
}

static float cost_of_step(const void *context, uint32_t index, Hex hex, HexLinks links_here) {
    const float dearest = 9; /* the cost of a step where there is no room at all */
    const drove_goal *goal = context;
    (void)index;
    float squeeze = goal->width > 0 ? greatest(1 - 2 * links_here.room / goal->width, 0) : 0;
    return (1 + (dearest - 1) * squeeze * squeeze) *
           mean_effort_at(&goal->navigator->barriers.ground->slopes, centre_of_hex(hex));
}

/* Walls may divide the area, and then each part has an interior of its own. Each round takes every
 * part that is nearly as deep as the deepest left, so there are at most about 20. */
static void begin_round(drove_goal *goal) {
    goal->fill.deepest = 0;
    enter_stage(&goal->fill, goal->only_interior ? GOAL_MEASURING : GOAL_SEEDING);
}

static void end_seeding(drove_goal *goal, Barriers barriers) {
    GoalFill *fill = &goal->fill;
    Vec middle = middle_of(bounds_of(goal->outline));
    fill->seeded_area = goal->march.queued > 0;
    if (!fill->seeded_area && !fill->rounds && drove_is_walkable(barriers.ground, middle))
        seed_point(goal, barriers, middle); /* or it is smaller than a hex */
    fill->rounds++;
    enter_stage(fill, GOAL_MARCHING);
}

static void end_marching(drove_goal *goal) {
    if (goal->only_interior && goal->fill.seeded_area)
        begin_round(goal);
    else
        enter_stage(&goal->fill, goal->only_interior ? GOAL_LABELLING : GOAL_FILLED);
}

/* Returns whether it finished the stage that it was in. */
static bool finish_stage(drove_goal *goal, const LinkFinder *finder) {
    const float least_later_depth = 1; /* m: a shallower part is only a sliver beyond a fence */
    GoalFill *fill = &goal->fill;
    bool has_area = has_areas(&goal->area);
    switch (fill->stage) {
    case GOAL_CLEARING:
        if (!drove_march_clear(&goal->march, &fill->work)) return false;
        begin_round(goal);
        return true;
    case GOAL_MEASURING:
        if (has_area && !scan_area(goal, finder->barriers)) return false;
        enter_stage(fill, fill->rounds && fill->deepest < least_later_depth ? GOAL_LABELLING
                                                                            : GOAL_SEEDING);
        return true;
    case GOAL_SEEDING:
        if (has_area && !scan_area(goal, finder->barriers)) return false;
        end_seeding(goal, finder->barriers);
        return true;
    case GOAL_MARCHING:
        if (!drove_march(&goal->march, &(MarchOptions){.finder = finder,
                                                       .cost = cost_of_step,
                                                       .context = goal,
                                                       .limit = INFINITY,
                                                       .goal = OFF_PATCH,
                                                       .work = &fill->work}))
            return false;
        end_marching(goal);
        return true;
    default:
        if (!drove_label_regions(&goal->march, &fill->work)) return false;
        enter_stage(fill, GOAL_FILLED);
        return true;
    }
}

void drove_begin_goal(drove_goal *goal, const uint8_t *gates) {
    memmove(goal->gates, gates, gate_bytes(goal->navigator->barriers.ground));
    goal->fill = (GoalFill){.stage = GOAL_CLEARING};
    drove_march_reset(&goal->march, goal->march.patch, 0, goal->navigator->barriers.ground);
}

bool drove_fill_goal(drove_goal *goal, uint64_t work) {
    LinkFinder finder = drove_link_finder(goal->navigator, goal->gates);
    allow_work(&goal->fill.work, work);
    while (is_filling(goal))
        if (!finish_stage(goal, &finder)) return false;
    return true;
}

void drove_update_goal(drove_goal *goal) {
    if (goal->version == goal->navigator->version) return;
    goal->version = goal->navigator->version;
    drove_begin_goal(goal, goal->navigator->barriers.open);
    drove_fill_goal(goal, NO_WORK_LIMIT);
}
