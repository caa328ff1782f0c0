/* Where a tile's waypoints stand. */
#include "nav/roadmap.h"

#include <stdlib.h>

static Waypoint *drafts_of(const Roadmap *roadmap) { return roadmap->drafts.items; }

static bool is_inside(Bounds box, Vec at) {
    return at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y;
}

static uint64_t bits_of_vec(Vec a) {
    return (uint64_t)bits_of_float(a.x) << 32 | bits_of_float(a.y);
}

/* Drafts with one `identity` become one waypoint. */
static void add_draft(Roadmap *roadmap, Waypoint draft, uint64_t identity) {
    draft.tag = (uint32_t)splitmix64(identity);
    append(roadmap->heap, &roadmap->drafts, &draft, sizeof draft);
}

static void add_plain_draft(Roadmap *roadmap, Vec at, float reach) {
    if (drove_is_walkable(&roadmap->site->ground, at))
        add_draft(roadmap, (Waypoint){.at = at, .reach = reach, .joins = NOT_JOINED},
                  bits_of_vec(at));
}

/* ---- Corners ---- */

/* The directions from a wall's end in which a disc cannot go round it. */
typedef struct Wedge {
    Vec first, last; /* anticlockwise */
    bool is_begun, is_too_wide;
} Wedge;

static void widen_wedge(Wedge *wedge, Vec direction) {
    const float straight = 1e-3f; /* a sine: a wall that bends less has no corner */
    if (!wedge->is_begun) *wedge = (Wedge){direction, direction, true, false};
    const Vec middle = plus(wedge->first, wedge->last);
    const bool is_left = cross(middle, direction) >= 0;
    Vec *near = is_left ? &wedge->last : &wedge->first;
    if (inner(middle, direction) >= inner(middle, *near)) return;
    *near = direction;
    wedge->is_too_wide |=
        cross(wedge->first, wedge->last) < straight && inner(wedge->first, wedge->last) < 0;
    wedge->is_too_wide |= cross(wedge->first, wedge->last) < -straight;
}

/* Walls count, and so do gaps that are too narrow. */
static Wedge wedge_at(const Roadmap *roadmap, Barriers barriers, Vec end) {
    const float width = 2 * roadmap->radius - JOINED;
    Wedge wedge = {0};
    List list;
    for (NearWalls near = drove_walls_along(barriers.ground, end, end, width);
         drove_next_walls(&near, &list);) {
        for (const uint32_t *number = list.begin; number < list.end && !wedge.is_too_wide;
             number++) {
            const Wall *wall = &barriers.ground->walls[*number];
            Vec offset = offset_from(wall, end);
            bool is_absent = barriers.open[wall->gate_slot] == GATE_OPEN;
            if (is_absent || inner(offset, offset) >= width * width) continue;
            if (norm(offset) > JOINED) {
                widen_wedge(&wedge, times(unit(offset), -1));
                continue;
            }
            if (distance(wall->from, end) > 2 * JOINED)
                widen_wedge(&wedge, unit(minus(wall->from, end)));
            if (distance(wall->to, end) > 2 * JOINED)
                widen_wedge(&wedge, unit(minus(wall->to, end)));
        }
    }
    return wedge;
}

/* A finely curved wall has far more corners than are needed, so those that stand close together and
 * face one way are the same waypoint. */
static uint64_t identity_of_corner(const Roadmap *roadmap, Vec at, Vec normal) {
    Vec cell = times(at, 1 / roadmap->radius);
    uint32_t facing = (uint32_t)(3 * normal.x + 3.5f) * 8 + (uint32_t)(3 * normal.y + 3.5f);
    return splitmix64((uint64_t)(uint32_t)round_down(cell.x) << 32 | (uint32_t)round_down(cell.y)) +
           facing;
}

/* `half_turn` is the unit vector at half of the angle by which a way turns there. */
static void add_corner(Roadmap *roadmap, Bounds tile, Vec end, Vec normal, Vec half_turn) {
    const float slack = 0.2f; /* of a sine, for the corners that it stands in for */
    const Barriers barriers = barriers_to_routes(roadmap->site);
    const float out = roadmap->radius / half_turn.x;
    Vec at = along(end, normal, out);
    if (is_inside(tile, at) && drove_is_walkable(barriers.ground, at))
        add_draft(
            roadmap,
            (Waypoint){
                .at = at, .normal = normal, .spread = half_turn.y + slack, .joins = NOT_JOINED},
            identity_of_corner(roadmap, at, normal));
    if (roadmap->width == 0 || !drove_is_walkable(barriers.ground, at)) return;
    float room = (out + drove_raycast(barriers, at, normal, roadmap->width - out)) / 2;
    at = along(end, normal, room);
    if (room > 2 * out && is_inside(tile, at))
        add_draft(roadmap, (Waypoint){.at = at, .joins = NOT_JOINED},
                  identity_of_corner(roadmap, times(at, 0.2f), (Vec){0, 0}));
}

/* A way turns by up to a right angle at one waypoint, and takes two for any more. */
static void add_corners_at(Roadmap *roadmap, Bounds tile, Vec end, Barriers barriers) {
    const float most_for_one = 0.74f; /* the sine of half the turn */
    Wedge wedge = wedge_at(roadmap, barriers, end);
    if (!wedge.is_begun || wedge.is_too_wide) return;
    Vec normal = unit(plus(minus(left_of(wedge.last), left_of(wedge.first)),
                           times(plus(wedge.first, wedge.last), -1)));
    float sine_of_half = clamped(-inner(normal, wedge.first), 0, 1);
    Vec half_turn = {sqrtf(1 - sine_of_half * sine_of_half), sine_of_half};
    if (sine_of_half <= most_for_one) {
        add_corner(roadmap, tile, end, normal, half_turn);
        return;
    }
    Vec quarter = unit(plus(half_turn, (Vec){1, 0}));
    add_corner(roadmap, tile, end, turned(normal, quarter), quarter);
    add_corner(roadmap, tile, end, turned(normal, (Vec){quarter.x, -quarter.y}), quarter);
}

static int compare(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int by_bits(const void *a, const void *b) {
    return compare(bits_of_vec(*(const Vec *)a), bits_of_vec(*(const Vec *)b));
}

static void list_ends(Roadmap *roadmap, Bounds box) {
    const float spacing = 11; /* m: a square this wide lies within FAR_REACH of its middle */
    const drove_ground *ground = &roadmap->site->ground;
    roadmap->ends.count = 0;
    for (int32_t row = 0; box.low.y + (float)row * spacing < box.high.y; row++) {
        for (int32_t column = 0; box.low.x + (float)column * spacing < box.high.x; column++) {
            Bounds square = {along(box.low, (Vec){(float)column, (float)row}, spacing),
                             along(box.low, (Vec){(float)column + 1, (float)row + 1}, spacing)};
            List list = list_at(&ground->far, middle_of(square));
            for (const uint32_t *number = list.begin; number < list.end; number++) {
                const Wall *wall = &ground->walls[*number];
                if (is_inside(square, wall->from))
                    append(roadmap->heap, &roadmap->ends, &wall->from, sizeof(Vec));
                if (is_inside(square, wall->to))
                    append(roadmap->heap, &roadmap->ends, &wall->to, sizeof(Vec));
            }
        }
    }
    if (roadmap->ends.count) qsort(roadmap->ends.items, roadmap->ends.count, sizeof(Vec), by_bits);
}

/* A gate that is only sometimes passable needs the corners of both its states. */
static void add_corners(Roadmap *roadmap, Bounds tile) {
    const Site *site = roadmap->site;
    list_ends(roadmap, widened(tile, widest_berth(roadmap)));
    const Vec *ends = roadmap->ends.items;
    for (uint32_t e = 0; e < roadmap->ends.count; e++) {
        if (e && same_point(ends[e], ends[e - 1])) continue;
        add_corners_at(roadmap, tile, ends[e], barriers_to_routes(site));
        if (site->conditional_gates) add_corners_at(roadmap, tile, ends[e], barriers_at(site));
    }
}

/* ---- Features and portals ---- */

static void add_joined_draft(Roadmap *roadmap, Vec at, Vec other, uint32_t joins) {
    add_draft(roadmap, (Waypoint){.at = at, .joins = joins, .other_end = other},
              splitmix64(splitmix64(bits_of_vec(at)) + bits_of_vec(other)) + joins);
}

/* A way bends where it enters a zone, and goes round its corners. */
static void add_rim_of_zone(Roadmap *roadmap, Bounds tile, Outline zone) {
    const float spacing = greatest(roadmap->side / 8, 4 * roadmap->radius);
    const float outside = 0.05f; /* m */
    for (uint32_t c = 0; c < zone.count; c++) {
        Vec from = zone.corners[c];
        Vec to = zone.corners[(c + 1) % zone.count];
        Vec out = times(left_of(unit(minus(from, to))), outside);
        if (!overlap(widened(tile, 1), including((Bounds){from, from}, to))) continue;
        uint32_t parts = 1 + (uint32_t)(distance(from, to) / spacing);
        for (uint32_t p = 0; p < parts; p++) {
            Vec at = plus(along(from, minus(to, from), (float)p / (float)parts), out);
            if (!p) at = along(at, unit(minus(from, to)), outside);
            if (is_inside(tile, at) &&
                room_for(barriers_to_routes(roadmap->site), roadmap->radius, at) >= roadmap->radius)
                add_plain_draft(roadmap, at, 0);
        }
    }
}

static void add_features(Roadmap *roadmap, Bounds tile) {
    const drove_ground *ground = &roadmap->site->ground;
    if (!roadmap->site->present[ZONE] && !roadmap->site->present[LINK]) return;
    for (const Feature *it = ground->features; it < ground->features + ground->feature_count;
         it++) {
        for (int end = 0; it->is_present && it->kind == LINK && end < 2; end++)
            if (is_inside(tile, it->ends[end]))
                add_joined_draft(roadmap, it->ends[end], it->ends[!end], it->id);
        if (!it->is_present || it->kind != ZONE || !overlap(widened(tile, 1), it->inside.bounds))
            continue;
        for (uint32_t n = 0; n < it->outlines.count; n++)
            add_rim_of_zone(roadmap, tile, ((const Outline *)it->outlines.items)[n]);
    }
}

static void add_portals(Roadmap *roadmap, uint32_t tile) {
    const PortalEnd *portals = roadmap->portals.items;
    Range range = {0, roadmap->portals.count};
    while (range.begin < range.end) {
        uint32_t middle = range.begin + length_of(range) / 2;
        range = portals[middle].tile < tile ? (Range){middle + 1, range.end}
                                            : (Range){range.begin, middle};
    }
    for (uint32_t p = range.begin; p < roadmap->portals.count && portals[p].tile == tile; p++)
        add_joined_draft(roadmap, portals[p].at, portals[p].other, PORTAL);
}

/* ---- Squares ---- */

static void add_border(Roadmap *roadmap, Vec from, Vec to) {
    const float length = distance(from, to);
    FreeStretch part = {0, 0};
    while (drove_next_free_stretch(barriers_to_routes(roadmap->site), CLEAR_SHARE * roadmap->radius,
                                   from, to, &part))
        add_plain_draft(roadmap,
                        along(from, minus(to, from), (part.begin + part.end) / (2 * length)),
                        reach_in(roadmap, length));
}

/* Whether the effort varies so much that a way should be able to bend there. */
static bool is_uneven(const Roadmap *roadmap, Bounds square) {
    enum { ACROSS = 5 };
    const float much = 0.25f;
    const drove_ground *ground = &roadmap->site->ground;
    const float spacing = (square.high.x - square.low.x) / (ACROSS - 1);
    float lowest = INFINITY;
    float highest = 0;
    for (int n = 0; (ground->slopes.cells || roadmap->width > 0) && n < ACROSS * ACROSS; n++) {
        int row = n / ACROSS;
        Vec at = along(square.low, (Vec){(float)(n % ACROSS), (float)row}, spacing);
        if (roadmap->width > 0 && room_for(barriers_to_routes(roadmap->site), roadmap->width / 2,
                                           at) < roadmap->width / 2)
            return true;
        lowest = least(lowest, mean_effort_at(&ground->slopes, at));
        highest = greatest(highest, mean_effort_at(&ground->slopes, at));
    }
    return highest > lowest + much;
}

/* Puts first those that are in the box, and returns their end. */
static uint32_t gather(Waypoint *drafts, Range range, Bounds box) {
    for (uint32_t n = range.begin; n < range.end; n++) {
        if (!is_inside(box, drafts[n].at)) continue;
        Waypoint inside = drafts[n];
        drafts[n] = drafts[range.begin];
        drafts[range.begin++] = inside;
    }
    return range.begin;
}

/* A square with many waypoints is quartered, so that each has few others within its reach. */
static void divide(Roadmap *roadmap, Bounds square, Range own) {
    enum { MOST_IN_A_SQUARE = 16 };
    const float side = square.high.x - square.low.x;
    const float half = side / 2;
    bool is_crowded = length_of(own) > MOST_IN_A_SQUARE && half >= greatest(2, 4 * roadmap->radius);
    if (!is_crowded &&
        !(half >= greatest(roadmap->side / 4, 4 * roadmap->radius) && is_uneven(roadmap, square))) {
        for (uint32_t n = own.begin; n < own.end; n++)
            drafts_of(roadmap)[n].reach = reach_in(roadmap, side);
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec low = along(square.low, (Vec){(float)(quarter % 2), quarter < 2 ? 0 : 1}, half);
        Bounds part = {low, plus(low, (Vec){half, half})};
        add_border(roadmap, low, (Vec){part.high.x, low.y});
        add_border(roadmap, low, (Vec){low.x, part.high.y});
        if (quarter % 2) add_border(roadmap, (Vec){part.high.x, low.y}, part.high);
        if (quarter >= 2) add_border(roadmap, (Vec){low.x, part.high.y}, part.high);
        Range inside = {own.begin, gather(drafts_of(roadmap), own, part)};
        divide(roadmap, part, inside);
        own.begin = inside.end;
    }
}

static int by_tag(const void *left, const void *right) {
    const Waypoint *a = left;
    const Waypoint *b = right;
    if (a->tag != b->tag) return compare(a->tag, b->tag);
    if (a->reach != b->reach) return a->reach > b->reach ? -1 : 1;
    if (a->spread != b->spread) return a->spread > b->spread ? -1 : 1;
    return same_point(a->at, b->at) ? by_bits(&a->normal, &b->normal) : by_bits(&a->at, &b->at);
}

static void drop_repeats(Roadmap *roadmap) {
    Waypoint *drafts = drafts_of(roadmap);
    uint32_t kept = 0;
    if (roadmap->drafts.count) qsort(drafts, roadmap->drafts.count, sizeof *drafts, by_tag);
    for (uint32_t n = 0; n < roadmap->drafts.count; n++)
        if (!kept || drafts[n].tag != drafts[kept - 1].tag) drafts[kept++] = drafts[n];
    roadmap->drafts.count = kept;
}

static bool meets_the_ground(const drove_ground *ground, Bounds tile) {
    for (uint32_t e = 0; e < ground->enclosure_count; e++)
        if (overlap(ground->enclosures[e], tile)) return true;
    return !is_enclosed(ground);
}

void drove_draft_waypoints(Roadmap *roadmap, int32_t column, int32_t row) {
    const uint32_t number = (uint32_t)(row * roadmap->columns + column);
    const Bounds tile = box_of_tile(roadmap, column, row);
    roadmap->drafts.count = 0;
    if (!meets_the_ground(&roadmap->site->ground, tile)) return;
    add_corners(roadmap, tile);
    add_features(roadmap, tile);
    add_portals(roadmap, number);
    drop_repeats(roadmap);
    divide(roadmap, tile, (Range){0, roadmap->drafts.count});
    add_border(roadmap, tile.low, (Vec){tile.high.x, tile.low.y});
    add_border(roadmap, tile.low, (Vec){tile.low.x, tile.high.y});
    for (uint32_t n = 0; n < roadmap->drafts.count; n++)
        drafts_of(roadmap)[n].tag ^= (uint32_t)splitmix64(number); /* two tiles may share a spot */
    drop_repeats(roadmap);
}
