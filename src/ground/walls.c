#include "ground/walls.h"

Nearest drove_nearest_wall_within(Barriers barriers, Vec at, float reach, Vec viewpoint) {
    const drove_ground *ground = barriers.ground;
    const Wall *nearest = NULL;
    float least_squared = reach * reach;
    List list = walls_near(ground, at, reach);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &ground->walls[*number];
        Vec offset = offset_from(wall, at);
        float squared = inner(offset, offset);
        if (squared < least_squared && !is_open(barriers, wall, viewpoint)) {
            least_squared = squared;
            nearest = wall;
        }
    }
    if (!nearest) return (Nearest){reach, {0, 0}};
    float gap = sqrtf(least_squared);
    const float on_the_wall = 1e-3f; /* m */
    if (gap > on_the_wall) return (Nearest){gap, times(offset_from(nearest, at), 1 / gap)};
    /* So close, rounding could point through the wall. */
    Vec left = unit(left_of(minus(nearest->to, nearest->from)));
    return (Nearest){gap, times(left, side_of(nearest->from, nearest->to, at) < 0 ? -1 : 1)};
}

bool drove_crosses_any(Barriers barriers, List list, Vec from, Vec to) {
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        if (crosses(wall, from, to) && !is_open(barriers, wall, from)) return true;
    }
    return false;
}

bool drove_line_of_sight(Barriers barriers, Vec from, Vec to) {
    const drove_ground *ground = barriers.ground;
    if (!ground->wall_count) return true;
    /* Every point of the line is within reach of one of these samples. */
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * NEAR_REACH));
    if (has_fewer_walls_than(ground, samples))
        return !drove_crosses_any(barriers, every_wall(ground), from, to);
    for (uint32_t s = 0; s < samples; s++) {
        Vec at = along(from, span, (s + 0.5f) / samples);
        if (drove_crosses_any(barriers, list_at(&ground->near, at), from, to)) return false;
    }
    return true;
}

static float gap_to_line(const Wall *wall, Vec from, Vec to) {
    return least(distance(wall->from, nearest_on_segment(from, to, wall->from)),
                 distance(wall->to, nearest_on_segment(from, to, wall->to)));
}

float drove_raycast(Barriers barriers, Vec from, Vec direction, float most) {
    const float stride = 2 * NEAR_REACH - 4 * DROVE_BODY_RADIUS;
    float run = most;
    for (uint32_t s = 0; barriers.ground->wall_count && s * stride < run; s++) {
        List list = list_at(&barriers.ground->near, along(from, direction, (s + 0.5f) * stride));
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            Vec span = minus(wall->to, wall->from);
            if (is_open(barriers, wall, from) || !crosses(wall, from, along(from, direction, run)))
                continue;
            run = clamped(cross(minus(wall->from, from), span) / cross(direction, span), 0, run);
        }
    }
    return run;
}

static inline bool clears_all(Barriers barriers, List list, Vec from, Vec to, float graze) {
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        if (!is_open(barriers, wall, from) &&
            (crosses(wall, from, to) || gap_to_line(wall, from, to) < graze))
            return false;
    }
    return true;
}

bool drove_clears(Barriers barriers, Vec from, Vec to, float graze) {
    if (!barriers.ground->wall_count) return true;
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * (NEAR_REACH - graze)));
    if (has_fewer_walls_than(barriers.ground, samples))
        return clears_all(barriers, every_wall(barriers.ground), from, to, graze);
    for (uint32_t s = 0; s < samples; s++) {
        List list = list_at(&barriers.ground->near, along(from, span, (s + 0.5f) / samples));
        if (!clears_all(barriers, list, from, to, graze)) return false;
    }
    return true;
}

/* Either end may be against a wall already, so a graze is allowed. Sliding deals with that. */
bool drove_has_straight_path(Barriers barriers, Vec from, Vec to) {
    return drove_clears(barriers, from, to, 0.8f * DROVE_BODY_RADIUS);
}
