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
        if (squared < least_squared && !is_open(barriers, wall)) {
            least_squared = squared;
            nearest = wall;
        }
    }
    if (!nearest) return (Nearest){NEAR_REACH, {0, 0}};
    float gap = sqrtf(least_squared);
    const float on_the_wall = 1e-3f; /* m */
    if (gap > on_the_wall) return (Nearest){gap, times(offset_from(nearest, at), 1 / gap)};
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

bool drove_crosses_any(Barriers barriers, List list, Vec from, Vec to) {
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        if (crosses(wall, from, to) && !is_open(barriers, wall)) return true;
    }
    return false;
}

bool drove_line_of_sight(Barriers barriers, Vec from, Vec to) {
    const drove_ground *ground = barriers.ground;
    if (!ground->wall_count) return true;
    /* Every point of the line is within reach of one of these samples. */
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * NEAR_REACH));
    for (uint32_t s = 0; s < samples; s++) {
        Vec at = along(from, span, (s + 0.5f) / samples);
        if (drove_crosses_any(barriers, list_at(&ground->near, at), from, to)) return false;
    }
    return true;
}

bool drove_misses_every_wall(const drove_ground *ground, Vec from, Vec to) {
    Bounds box = widened(ground->bounds, 1);
    if (!overlap(box, including((Bounds){from, from}, to))) return true;
    const Vec corners[] = {box.low, {box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}};
    int on_the_left = 0;
    for (int c = 0; c < 4; c++) on_the_left += side_of(from, to, corners[c]) > 0;
    return !same_point(from, to) && on_the_left % 4 == 0;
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
            if (is_open(barriers, wall) || !crosses(wall, from, along(from, direction, run)))
                continue;
            run = clamped(cross(minus(wall->from, from), span) / cross(direction, span), 0, run);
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
bool drove_has_straight_path(Barriers barriers, Vec from, Vec to) {
    return drove_clears(barriers, from, to, 0.8f * DROVE_BODY_RADIUS);
}

/* Every gap has the end of a wall on one side. */
static bool crosses_narrow_gap(Barriers barriers, Vec end, float min_width, Vec from, Vec to) {
    const float joined = 1e-3f; /* m: walls this near meet */
    List list = list_at(&barriers.ground->near, end);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *other = &barriers.ground->walls[*number];
        Vec across = offset_from(other, end);
        float squared = inner(across, across);
        if (squared < min_width * min_width && squared > joined * joined &&
            !is_open(barriers, other) &&
            crosses(&(Wall){.from = end, .to = minus(end, across)}, from, to))
            return true;
    }
    return false;
}

static bool is_stopped_by_end(Barriers barriers, float radius, Vec end, Vec from, Vec to) {
    const float graze = 0.5f; /* radii: any nearer, and sliding round the corner is slow */
    Vec nearest = nearest_on_segment(from, to, end);
    float squared = inner(minus(end, nearest), minus(end, nearest));
    if (squared >= 4 * radius * radius) return false;
    bool is_abreast =
        inner(minus(end, from), minus(to, from)) > 0 && inner(minus(end, to), minus(from, to)) > 0;
    return (is_abreast && squared < graze * graze * radius * radius) ||
           crosses_narrow_gap(barriers, end, 2 * radius, from, to);
}

bool drove_can_pass(Barriers barriers, float radius, Vec from, Vec to) {
    if (!barriers.ground->wall_count) return true;
    /* The ends that matter are within a diameter of the line. */
    Vec span = minus(to, from);
    uint32_t samples = 1 + (uint32_t)(norm(span) / (2 * (NEAR_REACH - 2 * radius)));
    const Bounds around = widened(including((Bounds){from, from}, to), 2.1f * radius);
    for (uint32_t s = 0; s < samples; s++) {
        List list = list_at(&barriers.ground->near, along(from, span, (s + 0.5f) / samples));
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            if (overlap(around, including((Bounds){wall->from, wall->from}, wall->to)) &&
                !is_open(barriers, wall) &&
                (crosses(wall, from, to) ||
                 is_stopped_by_end(barriers, radius, wall->from, from, to) ||
                 is_stopped_by_end(barriers, radius, wall->to, from, to)))
                return false;
        }
    }
    return true;
}
