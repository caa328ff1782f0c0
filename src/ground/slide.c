/* Casts a disc against the walls, and slides it along those that it meets. */
#include "ground/walls.h"

/* In radii: short enough that a body cannot hop through a gap much narrower than itself. */
#define LONGEST_HOP 0.8f

/* In a sharp corner, pushing out of one wall leads into the other. It takes the roomiest place that
 * it passed through, or stays put if that is worse than where it was. */
static Vec hop(Barriers barriers, float radius, Vec from, Vec to) {
    enum { MAX_PUSHES = 4 };
    const float easing = 0.02f;    /* m per hop, out of a wall that it started too near */
    const float tolerance = 1e-3f; /* m: near enough to the wanted distance */
    const float facing = -0.5f;    /* the cosine of 120 degrees, between two walls' normals */
    const float reach = greatest(radius, NEAR_REACH);
    Nearest wall = drove_nearest_wall_within(barriers, to, reach, from);
    if (wall.distance >= radius) return to;
    float had = room_for(barriers, radius, from);
    float wanted = least(had + easing, radius);
    float needed = least(had, CLEAR_SHARE * radius);
    const float longest = 2 * LONGEST_HOP * radius;
    Vec best = from;
    Vec last_away = {0, 0};
    for (int push = 0;; push++) {
        if (wall.distance >= needed && distance(from, to) < longest &&
            !drove_crosses_any(barriers, walls_near(barriers.ground, from, longest), from, to)) {
            best = to;
            needed = wall.distance;
        }
        if (push == MAX_PUSHES || wall.distance >= wanted - tolerance) return best;
        /* Between walls that face each other, it goes halfway across and towards the opening. */
        Vec direction = inner(wall.away, last_away) < facing
                            ? times(plus(wall.away, unit(plus(wall.away, last_away))), 0.5f)
                            : wall.away;
        to = along(to, direction, wanted - wall.distance);
        last_away = wall.away;
        wall = drove_nearest_wall_within(barriers, to, reach, from);
    }
}

Vec drove_slide_disc(Barriers barriers, float radius, Vec from, Vec to) {
    const float stuck = 1e-4f; /* m: a hop that gains less is against a wall */
    if (!barriers.ground->wall_count) return to;
    Vec span = minus(to, from);
    Vec at = from;
    Vec unhindered = from;
    uint32_t hops = 1 + (uint32_t)(norm(span) / (LONGEST_HOP * radius));
    for (uint32_t h = 1; h <= hops; h++) {
        Vec next = h == hops ? to : along(from, span, (float)h / hops);
        Vec aim = same_point(at, unhindered) ? next : plus(at, minus(next, unhindered));
        Vec reached = hop(barriers, radius, at, aim);
        if (!same_point(reached, aim) && distance(reached, at) < stuck) break;
        /* Only rounding, far from the origin, could carry a hop clean across. */
        List near = walls_near(barriers.ground, at, 2 * LONGEST_HOP * radius);
        if (drove_crosses_any(barriers, near, at, reached)) break;
        /* The step as a whole must not cut a corner either, for those who see only its ends. */
        if (h > 1 && !same_point(reached, next) && !drove_line_of_sight(barriers, from, reached))
            break;
        at = reached;
        unhindered = next;
    }
    return at;
}
