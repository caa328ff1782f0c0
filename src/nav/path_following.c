/* Leads a body along its path, and decides when to plan again. */
#include "nav/path.h"

/* Whether the line cuts deeper into the berth than its ends already are. */
static bool cuts_into_berth(Vec from, Vec to, Berth berth) {
    /* Both shares leave slack, so that a body that runs along the rim needs no path. */
    const float share_of_radius = 0.8f;
    const float share_of_ends = 0.9f;
    float nearer_end = least(distance(from, berth.centre), distance(to, berth.centre));
    float allowed = least(share_of_radius * berth.radius, share_of_ends * nearer_end);
    return distance(nearest_on_segment(from, to, berth.centre), berth.centre) < allowed;
}

static float length_left(const Path *path, Vec at) {
    float length = distance(at, path->points[path->next]);
    for (uint32_t p = path->next + 1; p < path->count; p++)
        length += distance(path->points[p - 1], path->points[p]);
    return length + distance(path->points[path->count - 1], path->planned_for);
}

/* The berth moves with the sheep, so a path that passes close to it soon goes out of date. */
static bool is_rounding_berth(Vec at, Berth berth, float left, float seconds) {
    const float margin = 5;        /* m */
    const float circumference = 6; /* in radii: a longer path is only passing by */
    const float passing_wait = 4;  /* s */
    return berth.radius > 0 && distance(at, berth.centre) < berth.radius + margin &&
           (left < circumference * berth.radius || seconds > passing_wait);
}

static bool is_stale(Barriers barriers, const Path *path, Vec at, const Order *order, float dt) {
    /* The least times between searches, in seconds. One that fails floods much ground,
     * so it is not repeated for nothing. */
    const float if_target_moved = 0.25f;
    const float if_way_changed = 0.5f;
    const float if_none_was_made = 1;
    const float at_a_dead_end = 3;
    /* How far the target may drift: little for a near one, and more for a far one. */
    const float drift_metres = 1.5f;
    const float drift_share = 0.15f;

    float seconds = (float)path->age * dt;
    float moved = distance(path->planned_for, order->to);
    bool complete = path->outcome == PATH_COMPLETE;
    if (path->count == 0) return complete && (seconds > if_none_was_made || moved > 0);
    float left = length_left(path, at);
    if (moved > drift_metres + drift_share * left) return seconds > if_target_moved;
    if (is_at_a_dead_end(path, at))
        return seconds > at_a_dead_end && (path->outcome != PATH_BLOCKED || moved > 0);
    bool used_up = complete && path->next + 1 == path->count;
    return seconds > if_way_changed &&
           (is_rounding_berth(at, order->berth, left, seconds) || used_up ||
            !drove_line_of_sight(barriers, at, path->points[path->next]));
}

static bool needs_a_path(Barriers barriers, Vec at, const Order *order) {
    const float berth_notice = 10; /* m: farther off, the berth will have moved by then */
    /* In a crevice no hex leads anywhere, but sliding works a body loose. */
    const float wedged = 0.9f * DROVE_BODY_RADIUS; /* m from a wall */
    if (order->speed <= 0 || same_point(order->to, at)) return false;
    if (drove_nearest_wall(barriers, at).distance < wedged) return false;
    bool minds_berth = distance(at, order->berth.centre) < order->berth.radius + berth_notice &&
                       cuts_into_berth(at, order->to, order->berth);
    return minds_berth || !drove_has_straight_path(barriers, at, order->to);
}

static void skip_passed_points(Barriers barriers, Path *path, Vec at) {
    const float look_ahead = 3; /* m: from here on it may cut the corner */
    const float reached = 0.3f; /* m */
    for (; path->next + 1 < path->count; path->next++) {
        float gap = distance(at, path->points[path->next]);
        if (gap >= look_ahead) return;
        if (gap >= reached && !drove_has_straight_path(barriers, at, path->points[path->next + 1]))
            return;
    }
}

/* The last stretch, from a hex to a spot hard by a wall, is left to sliding. */
static bool is_on_last_stretch(const Path *path, Vec at, Vec to) {
    const float from_last_point = 1.5f; /* m: the next hex but one */
    const float from_body = 2;          /* m */
    return path->outcome == PATH_COMPLETE && path->next + 1 == path->count &&
           distance(path->points[path->next], to) < from_last_point && distance(at, to) < from_body;
}

bool drove_needs_planning(Barriers barriers, Path *path, Vec at, const Order *order, float dt) {
    if (needs_a_path(barriers, at, order)) {
        path->age++;
        return is_stale(barriers, path, at, order, dt);
    }
    path->count = path->next = 0;
    path->outcome = PATH_COMPLETE;
    path->age = AGE_WITHOUT_A_PLAN;
    return false;
}

Order drove_follow_path(Barriers barriers, Path *path, Vec at, Order order) {
    /* No straight line leads to another floor. */
    if (!path->count && shift_at(barriers.ground, at) != shift_at(barriers.ground, order.to))
        return (Order){.to = at};
    if (!path->count) return order;
    skip_passed_points(barriers, path, at);
    if (is_on_last_stretch(path, at, order.to)) return order;
    order.passing = path->next + 1 < path->count;
    order.to = path->points[path->next];
    return order;
}
