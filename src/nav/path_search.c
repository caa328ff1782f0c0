#include "nav/path_search.h"

typedef struct Rounding {
    const drove_ground *ground;
    Berth berth;
} Rounding;

static float cost_of_going(const void *context, uint32_t index, Hex hex, HexLinks links_here) {
    const float dearest = 24;     /* added to the cost of a step at the centre of the berth */
    const float by_a_wall = 1.5f; /* the cost of a step that scrapes along one */
    const Rounding *rounding = context;
    const Vec at = centre_of_hex(hex);
    (void)index;
    float depth = greatest(1 - distance(rounding->berth.centre, at) / rounding->berth.radius, 0);
    return (links_here.room == 0 ? by_a_wall : 1) * mean_effort_at(&rounding->ground->slopes, at) +
           dearest * depth * depth;
}

static bool is_settled(const March *march, uint32_t index) {
    return index != OFF_PATCH && march->links[index] & SETTLED;
}

/* Back from the end. False if the way is too long or leaves the patch. */
static bool march_round(PathPlanner *planner, Hex start, Hex end, Berth berth) {
    const float margin = 12; /* m round the two ends and the berth */
    const float short_route =
        40; /* m: it must be the best one. A longer need only be found soon. */
    const float eager = 1.2f;
    March *march = &planner->march;
    const Vec from = centre_of_hex(start);
    HexPatch patch = drove_patch_over(
        widened(including((Bounds){from, from}, centre_of_hex(end)), margin + berth.radius));
    if ((uint64_t)patch.columns * patch.rows > BERTH_HEXES) return false;
    const float gap = distance(from, centre_of_hex(end));
    const float weight = gap < short_route ? 1 : eager;
    drove_march_begin(march, patch, weight * gap);
    march->heuristic_weight = weight;
    march->target = from;
    drove_march_relax(march, index_in(&patch, end), 0);
    const drove_ground *ground = planner->finder.barriers.ground;
    drove_march(march,
                &(MarchOptions){ground->wall_count ? &planner->finder : NULL, cost_of_going,
                                &(Rounding){ground, berth}, INFINITY, index_in(&patch, start)});
    return is_settled(march, index_in(&patch, start));
}

/* Clear of the berth, a straight stretch needs only its ends. */
static bool is_one_stretch(Barriers barriers, Vec from, Vec to, Berth berth) {
    const float longest_stretch = 12; /* m: longer ones cost more to test than they save */
    return distance(from, to) < longest_stretch &&
           distance(nearest_on_segment(from, to, berth.centre), berth.centre) >= berth.radius &&
           drove_clears(barriers, from, to, 2 * DROVE_BODY_RADIUS);
}

/* Itself if none is lower. */
static Hex lowest_neighbour(const March *march, Hex here) {
    uint32_t index = index_in(&march->patch, here);
    float lowest = march->value[index];
    Hex best = here;
    for (int direction = 0; direction < HEX_NEIGHBOURS; direction++) {
        Hex next = hex_plus(here, hex_steps[direction]);
        uint32_t its = index_in(&march->patch, next);
        if (!(march->links[index] >> direction & 1) || !is_settled(march, its) ||
            march->value[its] >= lowest)
            continue;
        lowest = march->value[its];
        best = next;
    }
    return best;
}

/* Returns whether the path got to the bottom. */
static bool follow_downhill(const PathPlanner *planner, Hex hex, Berth berth, Path *path) {
    const Barriers barriers = planner->finder.barriers;
    for (path->count = 0; path->count < MAX_PATH_POINTS;
         hex = lowest_neighbour(&planner->march, hex)) {
        Vec point = drove_anchor_of(barriers, hex);
        path->count -= path->count >= 2 &&
                       is_one_stretch(barriers, path->points[path->count - 2], point, berth);
        path->points[path->count++] = point;
        if (same_hex(lowest_neighbour(&planner->march, hex), hex)) return true;
    }
    return false;
}

/* Replaces the part of the path that is near, if that meets the berth. */
static void round_the_berth(PathPlanner *planner, Vec at, Berth berth, Path *path) {
    const float beyond = 25; /* m past the berth, or from the body */
    const Barriers barriers = planner->finder.barriers;
    const float range = 2 * berth.radius + beyond;
    bool meets_berth = false;
    Vec end = at;
    uint32_t kept = 0; /* the first point that is not replaced */
    for (; kept < path->count; kept++) {
        Vec from = end;
        bool is_far = distance(path->points[kept], at) > range;
        end = is_far ? plus(from, no_longer_than(minus(path->points[kept], from),
                                                 greatest(range - distance(from, at), 1)))
                     : path->points[kept];
        meets_berth |=
            distance(nearest_on_segment(from, end, berth.centre), berth.centre) < berth.radius;
        if (is_far) break;
    }
    Hex start;
    Hex last;
    if (!meets_berth || !drove_is_walkable(barriers.ground, end) ||
        !drove_hex_beside(barriers, at, &start) || !drove_hex_beside(barriers, end, &last) ||
        !march_round(planner, start, last, berth))
        return;
    const Path whole = *path;
    bool is_whole = follow_downhill(planner, start, berth, path);
    for (; is_whole && kept < whole.count && path->count < MAX_PATH_POINTS; kept++)
        path->points[path->count++] = whole.points[kept];
    if (!is_whole || kept < whole.count)
        path->outcome = PATH_COMPLETE; /* it is planned again when it runs out */
}

void drove_plan_path(PathPlanner *planner, Vec at, const Order *order, Path *path) {
    const drove_ground *ground = planner->finder.barriers.ground;
    const Quest quest = {
        animals_outlook(planner->roadmap), {order->to, NULL}, NULL, planner->search, true};
    Plot plot = {path->points, NULL, MAX_PATH_POINTS, .longest_leg = INFINITY};
    drove_plot_route(&quest, at, &plot, &(Work){0});
    path->planned_for = order->to;
    path->age = path->next = 0;
    path->count = plot.count;
    path->outcome = plot.ending == AT_THE_NEAREST ? PATH_PARTIAL : PATH_COMPLETE;
    for (uint32_t p = 0; p < path->count; p++)
        path->points[p] = in_layer_of(ground, at, path->points[p]);
    Berth berth = {in_layer_of(ground, at, order->berth.centre), order->berth.radius};
    if (berth.radius > 0) round_the_berth(planner, at, berth, path);
    if (is_at_a_dead_end(path, at)) path->outcome = PATH_BLOCKED;
}
