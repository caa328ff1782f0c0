#include "ground/passing.h"

#include "base/compiler.h"

/* m: a square this wide lies within FAR_REACH of its middle. */
#define FAR_SQUARE 11.2f

/* To the part of the line that is within the box. */
static void clip_to(NearWalls *near, Bounds box) {
    const float starts[] = {near->from.x, near->from.y};
    const float runs[] = {near->direction.x, near->direction.y};
    const float lows[] = {box.low.x, box.low.y};
    const float highs[] = {box.high.x, box.high.y};
    for (int axis = 0; axis < 2; axis++) {
        if (runs[axis] == 0) continue;
        float low = (lows[axis] - starts[axis]) / runs[axis];
        float high = (highs[axis] - starts[axis]) / runs[axis];
        near->done = greatest(near->done, least(low, high));
        near->length = least(near->length, greatest(low, high));
    }
}

NearWalls drove_walls_along(const drove_ground *ground, Vec from, Vec to, float margin) {
    const float long_line = 100; /* m */
    float length = distance(from, to);
    Vec direction = length > 0 ? times(minus(to, from), 1 / length) : (Vec){1, 0};
    NearWalls near = {ground, from, direction, margin, 0, ground->wall_count ? length : -1, 0};
    if (length > long_line) clip_to(&near, widened(ground->bounds, margin + 1));
    return near;
}

/* Far lists cover more of the line each, unless the walls are so dense that they are long. */
ALWAYS_INLINE bool next_walls(NearWalls *near, List *list) {
    enum { LONG_LIST = 20 };
    const float least_stride = 0.4f; /* m */
    const drove_ground *ground = near->ground;
    if (near->done > near->length) return false;
    float left = (near->length - near->done) / 2 + JOINED;
    float half = least(NEAR_REACH - near->margin, left);
    if (half < left) {
        if (has_fewer_walls_than(ground, (uint32_t)(left / FAR_REACH))) {
            *list = every_wall(ground);
            near->done = INFINITY;
            return true;
        }
        bool takes_four = near->margin > FAR_REACH - 1;
        float far_half = least((takes_four ? FAR_SQUARE : FAR_REACH) - near->margin, left);
        Vec middle = along(near->from, near->direction, near->done + far_half);
        if (takes_four) {
            Vec corner = {(float)(near->quarter % 2) - 0.5f, near->quarter < 2 ? -0.5f : 0.5f};
            middle = along(middle, corner, FAR_SQUARE);
            near->quarter = (near->quarter + 1) % 4;
        }
        *list = list_at(&ground->far, middle);
        if (list->end - list->begin <= LONG_LIST || half <= least_stride) {
            if (!near->quarter)
                near->done = far_half == left ? INFINITY : near->done + 2 * far_half;
            return true;
        }
    }
    *list = list_at(&ground->near, along(near->from, near->direction, near->done + half));
    near->done = half == left ? INFINITY : near->done + 2 * half;
    return true;
}

bool drove_next_walls(NearWalls *near, List *list) { return next_walls(near, list); }

/* Every gap has the end of a wall on one side. */
static bool crosses_narrow_gap(Barriers barriers, Vec end, float width, Vec from, Vec to) {
    List list;
    for (NearWalls near = {barriers.ground, end, {1, 0}, width, 0, 0, 0};
         next_walls(&near, &list);) {
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *other = &barriers.ground->walls[*number];
            if (same_point(other->from, end) || same_point(other->to, end)) continue;
            Vec across = offset_from(other, end);
            float squared = inner(across, across);
            if (squared < width * width && squared > JOINED * JOINED &&
                !is_open(barriers, other, from) &&
                crosses(&(Wall){.from = end, .to = minus(end, across)}, from, to))
                return true;
        }
    }
    return false;
}

typedef struct Line {
    Vec from, to, direction;
    float length, radius;
    Vec last_end; /* that was found not to stop it; most are the end of two walls */
} Line;

/* `aside` is its distance from the endless line. */
static inline bool is_stopped_by_end(Barriers barriers, Line *line, Vec end, float aside) {
    const float graze = 0.5f; /* radii: any nearer, and sliding round the corner is slow */
    const float width = 2 * line->radius;
    const float ahead = inner(line->direction, minus(end, line->from));
    if (fabsf(aside) >= width || ahead <= -width || ahead >= line->length + width ||
        same_point(end, line->last_end))
        return false;
    line->last_end = end;
    return (ahead > 0 && ahead < line->length && fabsf(aside) < graze * line->radius) ||
           crosses_narrow_gap(barriers, end, width - JOINED, line->from, line->to);
}

bool drove_can_pass(Barriers barriers, float radius, Vec from, Vec to) {
    /* The ends that matter are within a diameter of the line. */
    const float margin = 2 * radius + 0.01f;
    NearWalls near = drove_walls_along(barriers.ground, from, to, margin);
    const Vec direction = near.direction;
    Line line = {from, to, direction, inner(direction, minus(to, from)), radius, {INFINITY, 0}};
    for (List list; next_walls(&near, &list);) {
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            float first = cross(direction, minus(wall->from, from));
            float second = cross(direction, minus(wall->to, from));
            if (greatest(least(first, second), -greatest(first, second)) > margin ||
                is_open(barriers, wall, from))
                continue;
            if (crosses(wall, from, to) || is_stopped_by_end(barriers, &line, wall->from, first) ||
                is_stopped_by_end(barriers, &line, wall->to, second))
                return false;
        }
    }
    return true;
}

/* Where the x axis is within `radius` of a segment; begin > end if it never is. */
static FreeStretch stretch_beside(Vec from, Vec to, float radius) {
    FreeStretch part = {INFINITY, -INFINITY};
    Vec aside = times(left_of(unit(minus(to, from))), radius);
    for (int n = 0; n < 2; n++) {
        Vec end = n ? from : to;
        float half = fabsf(end.y) < radius ? sqrtf(radius * radius - end.y * end.y) : -INFINITY;
        part = (FreeStretch){least(part.begin, end.x - half), greatest(part.end, end.x + half)};
        Vec a = along(from, aside, n ? 1 : -1);
        Vec b = along(to, aside, n ? 1 : -1);
        if ((a.y < 0) == (b.y < 0)) continue;
        float x = a.x + (b.x - a.x) * a.y / (a.y - b.y);
        part = (FreeStretch){least(part.begin, x), greatest(part.end, x)};
    }
    return part;
}

bool drove_next_free_stretch(Barriers barriers, float radius, Vec from, Vec to,
                             FreeStretch *stretch) {
    const float length = distance(from, to);
    const Vec direction = unit(minus(to, from));
    const Vec back = {direction.x, -direction.y};
    const float nudge = greatest(JOINED, length * 1e-6f);
    stretch->begin = INFINITY;
    for (float at = stretch->end; at < length;) {
        float covered_to = at;
        float clear_to = least(at + FAR_REACH - radius, length);
        List list = list_at(&barriers.ground->far, along(from, direction, at));
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            if (is_open(barriers, wall, from)) continue;
            FreeStretch part = stretch_beside(turned(minus(wall->from, from), back),
                                              turned(minus(wall->to, from), back), radius);
            if (part.begin <= at)
                covered_to = greatest(covered_to, part.end);
            else
                clear_to = least(clear_to, part.begin);
        }
        if (covered_to > at && stretch->begin < INFINITY) break;
        if (covered_to == at) stretch->begin = least(stretch->begin, at);
        at = stretch->end = covered_to > at ? covered_to + nudge : clear_to;
    }
    return stretch->begin < INFINITY;
}

/* Out of any corner. False if the disc does not fit there. */
static bool push_clear(Barriers barriers, float radius, Vec *at) {
    enum { MAX_PUSHES = 24 };
    for (int push = 0; push < MAX_PUSHES; push++) {
        Nearest wall = drove_nearest_wall_within(barriers, *at, greatest(radius, NEAR_REACH), *at);
        if (wall.distance >= radius) return true;
        *at = along(*at, wall.away, radius + 2 * JOINED - wall.distance);
    }
    return room_for(barriers, radius, *at) >= CLEAR_SHARE * radius;
}

typedef struct BestSpot {
    Vec at;
    float distance;
} BestSpot;

static void try_spot(const SpotSearch *search, Vec at, BestSpot *best) {
    const drove_ground *ground = search->barriers.ground;
    if (distance(at, search->near) >= best->distance ||
        !push_clear(search->barriers, search->radius, &at))
        return;
    float gap = distance(at, search->near);
    if (gap < best->distance && shift_at(ground, at) == shift_at(ground, search->near) &&
        drove_is_walkable(ground, at) && (!search->accepts || search->accepts(search->context, at)))
        *best = (BestSpot){at, gap};
}

/* On either side of its nearest point, and beside its ends in case another wall covers that. */
static void try_spots_by(const SpotSearch *search, const Wall *wall, BestSpot *best) {
    const float out = search->radius + 2 * JOINED;
    const Vec offset = offset_from(wall, search->near);
    if (norm(offset) - out >= best->distance || is_open(search->barriers, wall, search->near))
        return;
    const Vec run = unit(minus(wall->to, wall->from));
    const Vec feet[] = {minus(search->near, offset), along(wall->from, run, out),
                        along(wall->to, run, -out)};
    try_spot(search, along(feet[0], unit(offset), out), best);
    for (int n = 0; n < 6; n++)
        try_spot(search, along(feet[n / 2], left_of(run), n % 2 ? out : -out), best);
}

/* In rings of squares, outwards from the nearest part of the ground. */
bool drove_find_spot(const SpotSearch *search, Vec *spot) {
    const drove_ground *ground = search->barriers.ground;
    const Vec centre = nearest_in(ground->bounds, search->near);
    const float off = distance(centre, search->near);
    const Bounds all = widened(ground->bounds, FAR_SQUARE);
    BestSpot best = {search->near, search->range};
    try_spot(search, search->near, &best);
    bool is_on_the_ground = ground->wall_count && best.distance > 0;
    for (int32_t ring = 0; is_on_the_ground; ring++) {
        float inside = greatest(((float)ring - 0.5f) * FAR_SQUARE, 0);
        if (norm((Vec){off, inside}) - search->radius > best.distance) break;
        is_on_the_ground = false;
        for (int32_t row = -ring; row <= ring; row++) {
            int32_t stride = row == -ring || row == ring ? 1 : 2 * ring;
            for (int32_t column = -ring; column <= ring; column += stride) {
                Vec middle = along(centre, (Vec){(float)column, (float)row}, FAR_SQUARE);
                if (!within(all, middle)) continue;
                is_on_the_ground = true;
                List list = list_at(&ground->far, middle);
                for (const uint32_t *number = list.begin; number < list.end; number++)
                    try_spots_by(search, &ground->walls[*number], &best);
            }
        }
    }
    *spot = best.at;
    return best.distance < search->range;
}
