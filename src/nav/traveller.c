#include "nav/traveller.h"

#include "nav/detour.h"

/* In decisions: */
enum {
    BETWEEN_LOOKS = 10,
    BETWEEN_LOOKS_IN_A_CROWD = 6,
    TO_ROUND_A_CORNER = 3,
    BETWEEN_PLOTS = 40,
    BETWEEN_PLOTS_IN_A_CROWD = 18
};

static uint32_t luck_of(const Journey *journey) {
    return (uint32_t)splitmix64(journey->router->steps << 32 ^ journey->id);
}

/* From two thirds of it to four thirds, so that a crowd never acts all at once. */
static uint8_t about(const Journey *journey, uint32_t decisions) {
    return (uint8_t)((2 * decisions + (luck_of(journey) >> 8) % (2 * decisions + 1)) / 3);
}

static const drove_ground *ground_of(const Journey *journey) {
    return &journey->router->site.ground;
}

static Quest quest_of(const Journey *journey) {
    const Target *target = journey->target;
    return (Quest){
        outlook_towards(journey->router, target), destination_of_target(journey->router, target),
        target->field ? target->field->labels : NULL, &journey->desk->search, journey->or_nearest};
}

/* What a route would now be plotted for. */
static struct Edition edition_for(const Journey *journey) {
    const drove_router *router = journey->router;
    const Target *target = journey->target;
    return target->field
               ? target->field->served
               : (struct Edition){router->world, mark_of_goal(router, target->goal), 0, 0};
}

static void ask(Traveller *traveller, Request request) {
    traveller->request = (uint8_t)max_u32(traveller->request, request);
}

/* ---- Plotting ---- */

static void aim_at_first_point(Traveller *traveller) {
    traveller->aim = traveller->points[0];
    traveller->is_detouring = false;
}

/* Whether a field that has no route for them may only be behind the times. */
static bool is_too_soon_to_tell(const Journey *journey, const Quest *quest, Vec at, Work *work) {
    const struct Edition edition = edition_for(journey);
    return (edition.world != journey->router->world ||
            edition.goal_mark != mark_of_goal(journey->router, journey->target->goal)) &&
           drove_may_have_route(quest, at, work);
}

/* One who had a route, and has only walked since, still has one. A crowd may have pressed them into
 * a nook from which no waypoint is in sight, and their old points lead out of it. */
static bool is_in_a_nook(const Journey *journey, const Traveller *traveller) {
    const drove_router *router = journey->router;
    return router->owner && traveller->count && traveller->ending != AT_THE_NEAREST &&
           traveller->world == router->world && !router->site.conditional_gates &&
           traveller->goal_mark == mark_of_goal(router, journey->target->goal);
}

void drove_plot_journey(const Journey *journey, Traveller *traveller, Vec at, Work *work) {
    enum { FROM_A_FIELD = 3 };     /* points: more can soon be had */
    const float longest_leg = 150; /* m: it is tried again at every look */
    const struct Edition edition = edition_for(journey);
    Quest quest = quest_of(journey);
    if (!edition.world) return;
    Vec points[MAX_POINTS_KEPT];
    Plot plot = {points, NULL, quest.labels ? FROM_A_FIELD : MAX_POINTS_KEPT,
                 .longest_leg = longest_leg};
    drove_plot_route(&quest, at, &plot, work);
    if (plot.ending == NO_ROUTE_FOUND && is_in_a_nook(journey, traveller)) return;
    quest.or_nearest = false;
    traveller->world = edition.world;
    traveller->goal_mark = edition.goal_mark;
    if (plot.ending >= AT_THE_NEAREST && plot.ending != AT_A_LINK &&
        is_too_soon_to_tell(journey, &quest, at, work)) {
        if (!traveller->count) traveller->ending = GOES_ON;
        traveller->request = URGENT;
        return;
    }
    const bool keeps_detour = traveller->is_detouring && traveller->count && plot.count &&
                              distance(traveller->points[0], points[0]) < 1;
    memcpy(traveller->points, points, plot.count * sizeof *points);
    traveller->count = (uint8_t)plot.count;
    traveller->ending = (uint8_t)plot.ending;
    traveller->link = plot.ending == AT_A_LINK ? plot.link : 0;
    traveller->beyond = plot.beyond;
    traveller->request = NO_REQUEST;
    traveller->until_plot = about(journey, BETWEEN_PLOTS);
    traveller->until_look = is_even(&quest.outlook) ? about(journey, BETWEEN_LOOKS) : 0;
    traveller->expects_gate = false;
    if (plot.count && !keeps_detour) aim_at_first_point(traveller);
}

/* A search for one covers a lens between the two ends. */
static uint64_t work_to_plot(const Journey *journey, const Traveller *traveller, Vec at) {
    enum { TO_BEGIN = 4 * WORK_TO_PLOT, EACH = 150, FOR_THE_NEAREST = 40 * WORK_TO_PLOT };
    const float lens = 0.15f; /* of the square on their distance */
    const Roadmap *roadmap = journey->target->roadmap;
    if (traveller->ending == AT_THE_NEAREST) return FOR_THE_NEAREST;
    if (journey->target->field || !roadmap->live_count) return WORK_TO_PLOT;
    Bounds goal = bounds_of_destination(destination_of_target(journey->router, journey->target));
    float tiles = distance(at, nearest_in(goal, at)) / roadmap->side;
    float share = least(lens * tiles * tiles / (float)tile_count(roadmap), 1);
    return TO_BEGIN + (uint64_t)(EACH * share * (float)roadmap->live_count);
}

void drove_begin_journey(drove_router *router, const Journey *journey, Traveller *traveller, Vec at,
                         bool checks, Work *work) {
    *traveller = NEW_TRAVELLER;
    if (may_work(work)) drove_plot_journey(journey, traveller, at, work);
    if (!traveller->request) return;
    const Quest quest = quest_of(journey);
    if (checks && !drove_may_have_route(&quest, at, &(Work){0})) {
        *traveller = (Traveller){.world = edition_for(journey).world,
                                 .goal_mark = edition_for(journey).goal_mark,
                                 .ending = NO_ROUTE_FOUND};
        return;
    }
    router->demand[turn_of(journey->id, router->period)][URGENT] +=
        work_to_plot(journey, traveller, at);
}

/* Asks for a new route if the old one may no longer be the best. */
static void review(const Journey *journey, Traveller *traveller, Vec at) {
    const float drift_metres = 0.5f; /* that a goal may move, and then a share of the way there */
    const float drift_share = 0.1f;
    const float far_off = 30; /* m: from there, it is urgent only at the next share */
    const float far_share = 0.4f;
    const float last_metres = 8; /* of the points that they have */
    const struct Edition edition = edition_for(journey);
    const bool is_led = traveller->count && traveller->ending != AT_THE_NEAREST;
    if (traveller->world != edition.world) ask(traveller, is_led ? ROUTINE : URGENT);
    if (traveller->goal_mark != edition.goal_mark) {
        float to_go = is_led ? traveller->beyond +
                                   norm(offset_in_plan(ground_of(journey), at, traveller->aim))
                             : 0;
        const float drift = (float)(edition.goal_mark - traveller->goal_mark) / 100;
        if (drift > (traveller->count ? drift_metres : 0) + drift_share * to_go)
            ask(traveller, to_go > far_off && drift < far_share * to_go ? ROUTINE : URGENT);
    }
    if (traveller->count == 1 && traveller->ending == GOES_ON)
        ask(traveller, norm(offset_in_plan(ground_of(journey), at, traveller->aim)) < last_metres
                           ? URGENT
                           : ROUTINE);
    if (!traveller->until_plot && is_led && edition.saw_delays) ask(traveller, ROUTINE);
}

void drove_catch_up(const Journey *journey, Traveller *traveller, Vec at) {
    review(journey, traveller, at);
    if (traveller->request) drove_plot_journey(journey, traveller, at, &(Work){0});
}

/* ---- Following ---- */

static bool is_goal_next(const Traveller *traveller, uint32_t point) {
    return traveller->ending == AT_THE_GOAL && point + 1 == traveller->count;
}

/* An area is entered where that is nearest, and a goal may have moved. */
static Cost try_point(const Quest *quest, Traveller *traveller, uint32_t point, Vec from) {
    if (!is_goal_next(traveller, point))
        return try_line(&quest->outlook, from, traveller->points[point]);
    LastLeg last = drove_best_last_leg(&quest->outlook, quest->destination, from, INFINITY);
    if (last.cost.time < INFINITY) traveller->points[point] = last.to;
    return last.cost;
}

static Cost cost_across(const Outlook *outlook, Vec from, Vec to) {
    bring_together(ground_in(outlook), &from, &to);
    return cost_of_line(outlook, from, in_layer_of(ground_in(outlook), from, to));
}

static void pass_first_point(const Outlook *outlook, Traveller *traveller) {
    Vec *points = traveller->points;
    Outlook alone = *outlook;
    alone.crowd = NULL;
    traveller->count--;
    traveller->beyond =
        is_goal_next(traveller, 0)
            ? 0
            : greatest(traveller->beyond - cost_across(&alone, points[0], points[1]).effort, 0);
    memmove(points, points + 1, traveller->count * sizeof *points);
    aim_at_first_point(traveller);
}

/* They pass a point as soon as it is no quicker to go by it. */
static bool cut_corner(const Quest *quest, Traveller *traveller, Vec at, Cost *cost) {
    const Outlook *outlook = &quest->outlook;
    if (traveller->count < 2 || traveller->is_detouring) return false;
    Cost straight = try_point(quest, traveller, 1, at);
    if (straight.time == INFINITY) return false;
    if (!is_even(outlook)) {
        const Vec on = traveller->points[1];
        const Cost round = sum_of_costs(cost_across(outlook, at, traveller->aim),
                                        cost_across(outlook, traveller->aim, on));
        if (straight.time > 1.01f * round.time + 0.05f &&
            (straight.effort > round.effort || may_meet_condition(outlook->roadmap->site, at, on) ||
             !is_in_one_opening(outlook, at, traveller->aim, on)))
            return false;
    }
    pass_first_point(outlook, traveller);
    *cost = straight;
    return true;
}

/* `by` is the point of a detour that they may keep to, or NULL. */
static void mind_the_crowd(const Journey *journey, const Quest *quest, Traveller *traveller, Vec at,
                           const Vec *by) {
    const drove_ground *ground = ground_of(journey);
    const Vec corner = in_layer_of(ground, at, traveller->points[0]);
    const bool may_change_place =
        is_goal_next(traveller, traveller->count > 1) && !quest->outlook.ignores_queues;
    const Outlook outlook = outlook_on(journey->router, quest->outlook.roadmap);
    const Passing passing = {at,
                             corner,
                             in_layer_of(ground, at, traveller->points[traveller->count > 1]),
                             may_change_place ? &quest->destination : NULL,
                             by,
                             luck_of(journey)};
    const Detour detour = drove_find_detour(&outlook, &passing);
    if (detour.is_crowded) {
        traveller->until_look = about(journey, BETWEEN_LOOKS_IN_A_CROWD);
        traveller->until_plot =
            (uint8_t)min_u32(traveller->until_plot, about(journey, BETWEEN_PLOTS_IN_A_CROWD));
        if (!traveller->until_plot) ask(traveller, ROUTINE);
    }
    traveller->is_detouring = detour.is_quicker;
    if (detour.is_quicker) traveller->aim = detour.by;
}

/* Most looks are only at the crowd. A line that was clear stays so, near enough, until the ground
 * changes or a wall shows otherwise. */
static bool is_way_clear(const Journey *journey, const Quest *quest, Traveller *traveller, Vec at) {
    const float ahead = 30; /* m */
    const Roadmap *roadmap = quest->outlook.roadmap;
    if (traveller->is_hindered || is_goal_next(traveller, 0) ||
        !is_plain_between(roadmap, at, traveller->points[0]) || has_floors(ground_of(journey))) {
        Cost cost = NO_WAY;
        while (cut_corner(quest, traveller, at, &cost)) continue;
        return cost.time < INFINITY || try_point(quest, traveller, 0, at).time < INFINITY;
    }
    return traveller->world == journey->router->world ||
           drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, at,
                          plus(at, no_longer_than(minus(traveller->points[0], at), ahead)));
}

void drove_look_ahead(const Journey *journey, Traveller *traveller, Vec at) {
    const Quest quest = quest_of(journey);
    const bool is_clear = is_way_clear(journey, &quest, traveller, at);
    const Vec by = traveller->aim;
    const bool may_keep = traveller->is_detouring && is_clear;
    aim_at_first_point(traveller);
    traveller->is_hindered = !is_clear;
    if (!is_clear) {
        ask(traveller, URGENT);
        if (quest.labels && !journey->or_nearest)
            drove_plot_journey(journey, traveller, at, &(Work){0});
    }
    traveller->until_look = about(journey, is_clear ? BETWEEN_LOOKS : TO_ROUND_A_CORNER);
    if (!traveller->count || traveller->request == URGENT) return;
    Vec from = at;
    Vec to = traveller->aim;
    const Site *site = &journey->router->site;
    const uint32_t gate_slot =
        site->conditional_gates && bring_together(&site->ground, &from, &to)
            ? drove_leg_between(quest.outlook.roadmap, from, to).via & ~AND_A_QUEUE
            : 0;
    traveller->expects_gate = gate_slot && site->gates[gate_slot] == GATE_SHUT;
    if (outlook_on(journey->router, quest.outlook.roadmap).crowd)
        mind_the_crowd(journey, &quest, traveller, at, may_keep ? &by : NULL);
}

static bool has_changed_sides(const drove_ground *ground, Traveller *traveller, Vec at) {
    const bool was_left = traveller->is_left;
    const Vec *points = traveller->points;
    traveller->is_left = traveller->count > 1 && cross(offset_in_plan(ground, points[0], points[1]),
                                                       offset_in_plan(ground, points[0], at)) > 0;
    return traveller->count > 1 && traveller->is_left != was_left;
}

/* Past the line from the corner out through the detour's point. */
static bool is_past_detour(const drove_ground *ground, const Traveller *traveller, Vec at) {
    const Vec *points = traveller->points;
    const Vec out = offset_in_plan(ground, points[0], traveller->aim);
    if (traveller->count < 2) return inner(out, offset_in_plan(ground, traveller->aim, at)) < 0;
    const Vec on = offset_in_plan(ground, points[0], points[1]);
    return cross(out, offset_in_plan(ground, points[0], at)) * cross(out, on) > 0;
}

void drove_keep_up(const Journey *journey, Traveller *traveller, Vec at, float stride) {
    if (!traveller->count) return;
    const float radius = journey->target->roadmap->radius;
    const float gap = norm(offset_in_plan(ground_of(journey), at, traveller->aim));
    const bool may_see_on = has_changed_sides(ground_of(journey), traveller, at);
    if (traveller->is_detouring &&
        (gap < radius + 2 * stride + 0.5f || is_past_detour(ground_of(journey), traveller, at))) {
        traveller->is_detouring = false;
        traveller->is_hindered = true;
        drove_look_ahead(journey, traveller, at);
        return;
    }
    if (is_goal_next(traveller, 0) && journey->target->goal != DROVE_OWN_GOAL &&
        !traveller->is_detouring) {
        Destination goal = destination_of_target(journey->router, journey->target);
        if (!goal.places) traveller->aim = traveller->points[0] = goal.point;
    }
    const bool is_near = !traveller->is_detouring && gap <= 2 * radius + stride;
    if (traveller->count < 2 || !(is_near || may_see_on)) return;
    const Quest quest = quest_of(journey);
    if (!cut_corner(&quest, traveller, at, &(Cost){0, 0})) {
        if (!is_near || gap > radius / 2) return;
        pass_first_point(&quest.outlook, traveller);
        traveller->until_look = TO_ROUND_A_CORNER;
        traveller->is_hindered = true;
    }
    has_changed_sides(ground_of(journey), traveller, at);
    if (may_meet_condition(&journey->router->site, at, traveller->aim))
        traveller->until_look = 0;
    else if (quest.outlook.crowd)
        traveller->until_look = (uint8_t)min_u32(traveller->until_look, TO_ROUND_A_CORNER - 1);
}

/* A new route would cut across those who are nearer to the corner. */
static bool is_rounding_corner(const drove_ground *ground, const Traveller *traveller) {
    const Vec *points = traveller->points;
    return traveller->is_detouring && traveller->count > 1 &&
           traveller->is_left == (cross(offset_in_plan(ground, points[0], points[1]),
                                        offset_in_plan(ground, points[0], traveller->aim)) > 0);
}

void drove_guide(const Journey *journey, Traveller *traveller, Vec at, float stride) {
    if (traveller->request &&
        (float)(luck_of(journey) >> 8) * 0x1p-24f < journey->router->admitted[traveller->request] &&
        (traveller->request == URGENT || traveller->world != journey->router->world ||
         !is_rounding_corner(ground_of(journey), traveller)))
        drove_plot_journey(journey, traveller, at, &(Work){0});
    drove_keep_up(journey, traveller, at, stride);
    if (traveller->count && !traveller->until_look--) drove_look_ahead(journey, traveller, at);
    traveller->until_plot -= traveller->until_plot > 0;
    review(journey, traveller, at);
    if (traveller->request)
        journey->desk->demand[traveller->request] += work_to_plot(journey, traveller, at);
}

Vec drove_direction_of(const Journey *journey, const Traveller *traveller, Vec at) {
    const float waiting_gap = 0.3f; /* m from a gate */
    const drove_ground *ground = ground_of(journey);
    if (has_no_route(traveller)) return (Vec){0, 0};
    if (!traveller->count) {
        Vec goal = drove_nearest_entrance(
                       ground, destination_of_target(journey->router, journey->target), at)
                       .at;
        return shift_at(ground, goal) == shift_at(ground, at) ? unit(minus(goal, at)) : (Vec){0, 0};
    }
    const Vec direction = unit(offset_in_plan(ground, at, traveller->aim));
    const float near = journey->target->roadmap->radius + waiting_gap;
    bool waits =
        traveller->expects_gate &&
        drove_raycast(barriers_at(&journey->router->site), at, direction, near) < near &&
        drove_raycast(barriers_to_routes(&journey->router->site), at, direction, near) == near;
    return waits ? (Vec){0, 0} : direction;
}

Vec drove_mind_walls(const Journey *journey, Traveller *traveller, Vec at, Vec direction) {
    const float elbow_room = 0.2f;    /* m */
    const float most = 0.2f;          /* the tangent of the turn */
    const float into_the_wall = 0.3f; /* a sine */
    const ClearanceMap *map = &journey->router->map;
    const InCell cell = find_map_cell(map, at);
    const float radius = journey->target->roadmap->radius;
    if (same_point(direction, (Vec){0, 0}) || leeway_at(map, cell) > radius + elbow_room)
        return direction;
    const NearestLine line = cell.index == OFF_PATCH ? (NearestLine){0} : map->lines[cell.index];
    const float height = height_over(line, cell.offset);
    const bool is_one_wall = height > 0 && line.others == UINT8_MAX && radius < NEAR_REACH;
    if (!traveller->is_hindered &&
        (!is_one_wall || inner(normal_of(line), direction) < -into_the_wall)) {
        traveller->is_hindered = true;
        traveller->until_look = (uint8_t)min_u32(traveller->until_look, TO_ROUND_A_CORNER);
    }
    const Nearest wall = is_one_wall ? (Nearest){height, normal_of(line)}
                                     : drove_nearest_wall(barriers_at(&journey->router->site), at);
    const float nearness = clamped(1 - (wall.distance - radius) * (1 / elbow_room), 0, 1);
    return unit(along(direction, wall.away, most * nearness));
}

float drove_effort_left(const Journey *journey, const Traveller *traveller, Vec at) {
    const Outlook alone = {.roadmap = journey->target->roadmap};
    if (traveller->count) {
        float effort = cost_across(&alone, at, traveller->points[0]).effort;
        return traveller->beyond +
               (effort < INFINITY
                    ? effort
                    : norm(offset_in_plan(ground_of(journey), at, traveller->points[0])));
    }
    return has_no_route(traveller)
               ? INFINITY
               : drove_nearest_entrance(ground_of(journey),
                                        destination_of_target(journey->router, journey->target), at)
                     .distance;
}
