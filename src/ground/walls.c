#include "ground/walls.h"

Nearest drove_nearest_wall(Barriers barriers, Vec at) {
    const drove_ground *ground = barriers.ground;
    const Wall *nearest = NULL;
    float least_squared = NEAR_REACH * NEAR_REACH;
    List list = list_at(&ground->near, at);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &ground->walls[*number];
        Vec offset = offset_from(wall, at);
        float squared = inner(offset, offset);
        if (squared < least_squared && !is_open(barriers, wall))
            least_squared = squared, nearest = wall;
    }
    if (!nearest) return (Nearest){NEAR_REACH, {0, 0}};
    float gap = sqrtf(least_squared);
    if (gap > 1e-3f) return (Nearest){gap, times(offset_from(nearest, at), 1 / gap)};
    /* So close, rounding could point through the wall. */
    Vec left = unit(left_of(minus(nearest->to, nearest->from)));
    return (Nearest){gap, times(left, side_of(nearest->from, nearest->to, at) < 0 ? -1 : 1)};
}

/* A point on the wall's line counts as on its left. A move through its very end counts as crossing,
 * so nothing slips between two walls that join. */
static bool crosses(const Wall *wall, Vec from, Vec to) {
    if ((side_of(wall->from, wall->to, from) < 0) == (side_of(wall->from, wall->to, to) < 0))
        return false;
    return side_of(from, to, wall->from) * side_of(from, to, wall->to) <= 0;
}

static bool crosses_any(Barriers barriers, List list, Vec from, Vec to) {
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        if (crosses(wall, from, to) && !is_open(barriers, wall)) return true;
    }
    return false;
}

bool drove_in_clear_view(Barriers barriers, Vec from, Vec to) {
    const drove_ground *ground = barriers.ground;
    if (!ground->wall_count) return true;
    /* Every point of the line is within reach of one of these samples. */
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * NEAR_REACH));
    for (uint32_t s = 0; s < samples; s++) {
        Vec at = along(from, span, (s + 0.5f) / samples);
        if (crosses_any(barriers, list_at(&ground->near, at), from, to)) return false;
    }
    return true;
}

/* Short enough that a body cannot hop through a gap much narrower than itself. */
#define LONGEST_HOP (0.8f * DROVE_BODY_RADIUS)

/* In a sharp corner, pushing out of one wall leads into the other. It takes the roomiest place that
 * it passed through, or stays put if that is worse than where it was. */
static Vec hop(Barriers barriers, Vec from, Vec to) {
    enum { MOST_PUSHES = 4 };
    const float enough = 0.96f * DROVE_BODY_RADIUS, easing = 0.02f;
    Nearest wall = drove_nearest_wall(barriers, to);
    if (wall.distance >= DROVE_BODY_RADIUS) return to;
    float had = drove_nearest_wall(barriers, from).distance;
    float wanted = least(had + easing, DROVE_BODY_RADIUS), needed = least(had, enough);
    Vec best = from, last_away = {0, 0};
    for (int push = 0;; push++) {
        if (wall.distance >= needed && distance(from, to) < 2 * LONGEST_HOP &&
            !crosses_any(barriers, list_at(&barriers.ground->near, from), from, to))
            best = to, needed = wall.distance;
        if (push == MOST_PUSHES || wall.distance >= wanted - 1e-3f) return best;
        /* Between walls that face each other, it goes halfway across and towards the opening. */
        Vec way = inner(wall.away, last_away) < -0.5f
                      ? times(plus(wall.away, unit(plus(wall.away, last_away))), 0.5f)
                      : wall.away;
        to = along(to, way, wanted - wall.distance), last_away = wall.away;
        wall = drove_nearest_wall(barriers, to);
    }
}

Vec drove_slide(Barriers barriers, Vec from, Vec to) {
    if (!barriers.ground->wall_count) return to;
    Vec span = minus(to, from), at = from, unhindered = from;
    uint32_t hops = 1 + (uint32_t)(norm(span) / LONGEST_HOP);
    for (uint32_t h = 1; h <= hops; h++) {
        Vec next = h == hops ? to : along(from, span, (float)h / hops);
        Vec aim = same_point(at, unhindered) ? next : plus(at, minus(next, unhindered));
        Vec reached = hop(barriers, at, aim);
        if (!same_point(reached, aim) && distance(reached, at) < 1e-4f) break;
        /* Only rounding, far from the origin, could carry a hop clean across. */
        if (crosses_any(barriers, list_at(&barriers.ground->near, at), at, reached)) break;
        /* The step as a whole must not cut a corner either, for those who see only its ends. */
        if (h > 1 && !same_point(reached, next) && !drove_in_clear_view(barriers, from, reached))
            break;
        at = reached, unhindered = next;
    }
    return at;
}

static float gap_to_line(const Wall *wall, Vec from, Vec to) {
    return least(distance(wall->from, nearest_on_segment(from, to, wall->from)),
                 distance(wall->to, nearest_on_segment(from, to, wall->to)));
}

float drove_free_run(Barriers barriers, Vec from, Vec way, float most) {
    const float stride = 2 * NEAR_REACH - 4 * DROVE_BODY_RADIUS;
    float run = most;
    for (uint32_t s = 0; barriers.ground->wall_count && s * stride < run; s++) {
        List list = list_at(&barriers.ground->near, along(from, way, (s + 0.5f) * stride));
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            Vec span = minus(wall->to, wall->from);
            if (is_open(barriers, wall) || !crosses(wall, from, along(from, way, run))) continue;
            run = clamped(cross(minus(wall->from, from), span) / cross(way, span), 0, run);
        }
    }
    return run;
}

bool drove_clears(Barriers barriers, Vec from, Vec to, float graze) {
    if (!barriers.ground->wall_count) return true;
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * (NEAR_REACH - graze)));
    for (uint32_t s = 0; s < samples; s++) {
        List list = list_at(&barriers.ground->near, along(from, span, (s + 0.5f) / samples));
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            if (!is_open(barriers, wall) &&
                (crosses(wall, from, to) || gap_to_line(wall, from, to) < graze))
                return false;
        }
    }
    return true;
}

/* Either end may be against a wall already, so a graze is allowed. Sliding deals with that. */
bool drove_has_way(Barriers barriers, Vec from, Vec to) {
    return drove_clears(barriers, from, to, 0.8f * DROVE_BODY_RADIUS);
}
