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

/* Where pushing out of one wall leads into another, as in a sharp corner, the body stays put. */
static Vec hop(Barriers barriers, Vec from, Vec to) {
    enum { MOST_PUSHES = 4 };
    const float enough = 0.96f * DROVE_BODY_RADIUS, easing = 0.02f;
    Nearest wall = drove_nearest_wall(barriers, to);
    if (wall.distance >= DROVE_BODY_RADIUS) return to;
    float had = drove_nearest_wall(barriers, from).distance;
    float wanted = least(had + easing, DROVE_BODY_RADIUS), needed = least(had, enough);
    for (int push = 0; push < MOST_PUSHES && wall.distance < wanted - 1e-3f; push++) {
        to = along(to, wall.away, wanted - wall.distance);
        wall = drove_nearest_wall(barriers, to);
    }
    bool sound = wall.distance >= needed && distance(from, to) < 2 * LONGEST_HOP;
    return sound ? to : from;
}

Vec drove_slide(Barriers barriers, Vec from, Vec to) {
    if (!barriers.ground->wall_count) return to;
    Vec span = minus(to, from), at = from, unhindered = from;
    uint32_t hops = 1 + (uint32_t)(norm(span) / LONGEST_HOP);
    for (uint32_t h = 1; h <= hops; h++) {
        Vec next = h == hops ? to : along(from, span, (float)h / hops);
        Vec aim = same_point(at, unhindered) ? next : plus(at, minus(next, unhindered));
        Vec reached = hop(barriers, at, aim);
        /* The step as a whole must not cut a corner either, for those who see only its ends. */
        List near = list_at(&barriers.ground->near, at);
        if (crosses_any(barriers, near, at, reached)) break;
        if (h > 1 && !same_point(reached, next) && !drove_in_clear_view(barriers, from, reached))
            break;
        at = reached, unhindered = next;
    }
    return at;
}
