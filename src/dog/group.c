#include "dog/group.h"

Member drove_member_at(const drove_sim *sim, const SheepColumns *columns, uint32_t place) {
    Vec at = position_of(columns, place);
    return (Member){at, velocity_of(columns, place), drove_route_from(sim->pack->goal, at),
                    is_penned(sim, at)};
}

enum { MAX_ROWS = 256 };

typedef struct Vicinity {
    Vec mark;
    size_t row_count;
    drove_span rows[MAX_ROWS];
} Vicinity;

/* Counts the sheep there that are in the pen, or out of it. With a stride, it also takes them. */
static uint32_t take_members(const drove_sim *sim, const Vicinity *near, bool penned,
                             uint32_t stride, Group *group) {
    SheepColumns columns = drove_sheep_columns(sim);
    uint32_t found = 0;
    for (size_t r = 0; r < near->row_count; r++) {
        for (uint32_t i = near->rows[r].begin; i < near->rows[r].end; i++) {
            Vec at = beside(sim->ground, near->mark, position_of(&columns, i));
            if (distance(at, near->mark) > GROUP_REACH || is_penned(sim, at) != penned) continue;
            if (stride && found % stride == 0) {
                group->members[group->count] = drove_member_at(sim, &columns, i);
                group->members[group->count++].at = at;
            }
            found++;
        }
    }
    return found;
}

static void add_rows_round(const drove_sim *sim, Vec at, Vicinity *near) {
    size_t room = MAX_ROWS - near->row_count;
    size_t count =
        drove_flock_spans(sim->flock, at.x - GROUP_REACH, at.y - GROUP_REACH, at.x + GROUP_REACH,
                          at.y + GROUP_REACH, near->rows + near->row_count, room);
    near->row_count += count < room ? count : room;
}

/* Those outside the pen come first, so that the last few are not lost among the rest. */
static void sample_near(const drove_sim *sim, Vec mark, Group *group) {
    Vicinity near;
    near.mark = mark;
    near.row_count = 0;
    add_rows_round(sim, mark, &near);
    Copies copies;
    for (uint32_t c = 0, count = copies_of(sim->ground, mark, GROUP_REACH, &copies); c < count; c++)
        add_rows_round(sim, shifted(mark, copies.shift[c]), &near);
    group->count = 0;
    for (int penned = 0; penned < 2 && group->count < MAX_MEMBERS; penned++) {
        uint32_t found = take_members(sim, &near, penned, 0, group);
        if (found)
            take_members(sim, &near, penned, divide_up(found, MAX_MEMBERS - group->count), group);
    }
}

static void swap_members(Group *group, uint32_t a, uint32_t b) {
    Member was = group->members[a];
    group->members[a] = group->members[b];
    group->members[b] = was;
}

/* Keeps those that are linked to the first by short gaps with no fence across them. */
static void keep_connected(const drove_sim *sim, Group *group) {
    const float link = 3.5f; /* m: a sheep farther off than this does not follow the rest */
    uint32_t kept = 1;
    for (uint32_t k = 0; k < kept; k++) {
        for (uint32_t other = kept; other < group->count; other++) {
            Vec a = group->members[k].at;
            Vec offset = minus(group->members[other].at, a);
            if (inner(offset, offset) < link * link &&
                drove_line_of_sight(barriers_of(sim), a, group->members[other].at))
                swap_members(group, kept++, other);
        }
    }
    group->count = kept;
}

static void sum_up(Group *group) {
    float share = 1 / (float)group->count;
    group->centre = group->velocity = (Vec){0, 0};
    group->radius = 0;
    for (const Member *member = group->members; member < group->members + group->count; member++) {
        group->centre = along(group->centre, member->at, share);
        group->velocity = along(group->velocity, member->velocity, share);
    }
    for (const Member *member = group->members; member < group->members + group->count; member++)
        group->radius = greatest(group->radius, distance(member->at, group->centre));
}

static void find_rear(const drove_sim *sim, Group *group) {
    const float depth = 8; /* m: how far ahead of the last sheep the others still count */
    const Member *last = group->members;
    const Member *end = last + group->count;
    for (const Member *member = last; member < end; member++)
        if (needs_driving(member) && member->route.distance > last->route.distance) last = member;
    Vec offset = {0, 0};
    Vec way = {0, 0};
    float total = 0;
    for (const Member *member = group->members; member < end; member++) {
        float weight = greatest(1 - distance(member->at, last->at) / (2 * depth), 0) *
                       (needs_driving(member) ? 1 : 0.25f);
        if (member->route.distance == INFINITY ||
            !drove_line_of_sight(barriers_of(sim), last->at, member->at))
            continue;
        offset = along(offset, minus(member->at, last->at), weight);
        way = along(way, member->route.way, weight);
        total += weight;
    }
    group->rear = along(last->at, offset, 1 / total);
    if (!drove_line_of_sight(barriers_of(sim), last->at, group->rear)) group->rear = last->at;
    group->way = unit(way);
    group->to_go = last->route.distance;
}

bool drove_find_group(const drove_sim *sim, Vec mark, Group *group) {
    sample_near(sim, mark, group);
    uint32_t nearest = UINT32_MAX;
    float gap = INFINITY;
    for (uint32_t m = 0; m < group->count; m++) {
        float its = distance(group->members[m].at, mark);
        if (its >= gap || !needs_driving(&group->members[m])) continue;
        if (!drove_line_of_sight(barriers_of(sim), mark, group->members[m].at)) its += GROUP_REACH;
        if (its < gap) {
            gap = its;
            nearest = m;
        }
    }
    if (nearest == UINT32_MAX) return false;
    swap_members(group, 0, nearest);
    keep_connected(sim, group);
    sum_up(group);
    find_rear(sim, group);
    return true;
}

Vec drove_way_by_waypoints(const drove_sim *sim, Dog *dog, const Group *group) {
    const float reached = 2 + 0.5f * group->radius; /* m: a big group never stands on a point */
    const Outline *waypoints = &sim->waypoints;
    for (uint32_t leg = dog->leg; leg < waypoints->count; leg++) {
        Vec waypoint = beside(sim->ground, group->rear, waypoints->corners[leg]);
        Vec offset = minus(waypoint, group->rear);
        if (!drove_has_straight_path(barriers_of(sim), group->rear, waypoint)) continue;
        dog->leg = leg + (norm(offset) < reached);
        if (dog->leg == leg) return unit(offset);
    }
    return group->way;
}

float drove_extent_towards(const Group *group, Vec way) {
    const float half_width = 4; /* m: sheep farther to the side are not in the way */
    float extent = 0;
    for (const Member *member = group->members; member < group->members + group->count; member++) {
        Vec offset = minus(member->at, group->rear);
        if (fabsf(cross(way, offset)) < half_width) extent = greatest(extent, inner(offset, way));
    }
    return extent;
}

bool drove_is_at_a_gate(const drove_sim *sim, const Group *group) {
    const float widest_gate = 4; /* m: a flock flows through a wider gap */
    const float slack = 0.3f;    /* m, so that one wall is not taken for both sides */
    float narrow = least(group->radius, widest_gate);
    Vec at = group->rear;
    for (int stride = 0; sim->ground->wall_count && stride < 3 + (int)group->radius; stride++) {
        at = plus(at, drove_route_from(sim->pack->goal, at).way);
        Nearest wall = drove_nearest_wall(barriers_of(sim), at);
        if (wall.distance < NEAR_REACH &&
            drove_nearest_wall(barriers_of(sim), along(at, wall.away, narrow - wall.distance))
                    .distance < 0.5f * narrow - slack &&
            stride > 1)
            return true;
    }
    return false;
}
