#include "dog/mob.h"

#include "ground/passing.h"

MobSheep drove_member_at(const drove_sim *sim, const SheepColumns *columns, uint32_t place) {
    Vec at = position_of(columns, place);
    return (MobSheep){at, velocity_of(columns, place), drove_route_from(sim->pack->goal, at),
                      is_penned(sim, at)};
}

enum { MAX_ROWS = 256 };

typedef struct Rows {
    Vec mark;
    Route route; /* from the mark, if the mob is far out */
    size_t row_count;
    drove_span rows[MAX_ROWS];
} Rows;

static bool has_wall_in_reach(const drove_ground *ground, Vec mark) {
    List list;
    for (NearWalls near = drove_walls_along(ground, mark, mark, MOB_REACH);
         drove_next_walls(&near, &list);)
        if (list.begin != list.end) return true;
    return false;
}

/* A route takes longer to find the longer it is, and differs less from its neighbours. */
static bool find_route_for_all(const drove_sim *sim, Vec mark, Route *route) {
    const float far_out = 150; /* m from home */
    if (has_floors(sim->ground) || has_wall_in_reach(sim->ground, mark)) return false;
    *route = drove_route_for_body(sim->pack->goal, mark);
    return route->distance > far_out && route->distance < INFINITY;
}

static MobSheep member_far_out(const Rows *near, Vec at, Vec velocity, bool penned) {
    Route route = near->route;
    route.distance -= inner(route.direction, minus(at, near->mark));
    return (MobSheep){at, velocity, route, penned};
}

/* Counts the sheep there that are in the pen, or out of it. With a stride, it also takes them. */
static uint32_t take_members(const drove_sim *sim, const Rows *near, bool penned, uint32_t stride,
                             Mob *mob) {
    SheepColumns columns = drove_sheep_columns(sim);
    uint32_t found = 0;
    for (size_t r = 0; r < near->row_count; r++) {
        for (uint32_t i = near->rows[r].begin; i < near->rows[r].end; i++) {
            Vec at = beside(sim->ground, near->mark, position_of(&columns, i));
            if (distance(at, near->mark) > MOB_REACH || is_penned(sim, at) != penned) continue;
            if (stride && found % stride == 0) {
                mob->members[mob->count] =
                    mob->is_far_out ? member_far_out(near, at, velocity_of(&columns, i), penned)
                                    : drove_member_at(sim, &columns, i);
                mob->members[mob->count++].at = at;
            }
            found++;
        }
    }
    return found;
}

static void add_rows_round(const drove_sim *sim, Vec at, Rows *near) {
    size_t room = MAX_ROWS - near->row_count;
    size_t count =
        drove_flock_spans(sim->sheep.flock, at.x - MOB_REACH, at.y - MOB_REACH, at.x + MOB_REACH,
                          at.y + MOB_REACH, near->rows + near->row_count, room);
    near->row_count += count < room ? count : room;
}

/* Those outside the pen come first, so that the last few are not lost among the rest. */
static void sample_near(const drove_sim *sim, Vec mark, Mob *mob) {
    Rows near;
    near.mark = mark;
    near.row_count = 0;
    mob->is_far_out = find_route_for_all(sim, mark, &near.route);
    add_rows_round(sim, mark, &near);
    Copies copies;
    for (uint32_t c = 0, count = copies_of(sim->ground, mark, MOB_REACH, &copies); c < count; c++)
        add_rows_round(sim, shifted(mark, copies.shift[c]), &near);
    mob->count = 0;
    for (int penned = 0; penned < 2 && mob->count < MAX_MEMBERS; penned++) {
        uint32_t found = take_members(sim, &near, penned, 0, mob);
        if (!penned) mob->size = (float)divide_up(found, MAX_MEMBERS);
        if (found)
            take_members(sim, &near, penned, divide_up(found, MAX_MEMBERS - mob->count), mob);
    }
}

static void swap_members(Mob *mob, uint32_t a, uint32_t b) {
    MobSheep was = mob->members[a];
    mob->members[a] = mob->members[b];
    mob->members[b] = was;
}

static bool is_in_sight(const drove_sim *sim, const Mob *mob, Vec from, Vec to) {
    return mob->is_far_out || drove_line_of_sight(barriers_of(sim), from, to);
}

/* Keeps those that are linked to the first by short gaps with no fence across them. */
static void keep_connected(const drove_sim *sim, Mob *mob) {
    const float link = 3.5f; /* m: a sheep farther off than this does not follow the rest */
    uint32_t kept = 1;
    for (uint32_t k = 0; k < kept; k++) {
        for (uint32_t other = kept; other < mob->count; other++) {
            Vec a = mob->members[k].at;
            Vec offset = minus(mob->members[other].at, a);
            if (inner(offset, offset) < link * link &&
                is_in_sight(sim, mob, a, mob->members[other].at))
                swap_members(mob, kept++, other);
        }
    }
    mob->count = kept;
}

static void sum_up(Mob *mob) {
    float share = 1 / (float)mob->count;
    mob->centre = mob->velocity = (Vec){0, 0};
    mob->radius = 0;
    for (const MobSheep *member = mob->members; member < mob->members + mob->count; member++) {
        mob->centre = along(mob->centre, member->at, share);
        mob->velocity = along(mob->velocity, member->velocity, share);
    }
    for (const MobSheep *member = mob->members; member < mob->members + mob->count; member++)
        mob->radius = greatest(mob->radius, distance(member->at, mob->centre));
}

static void find_rear(const drove_sim *sim, Mob *mob) {
    const float depth = 8; /* m: how far ahead of the last sheep the others still count */
    const MobSheep *last = mob->members;
    const MobSheep *end = last + mob->count;
    for (const MobSheep *member = last; member < end; member++)
        if (needs_driving(member) && member->route.distance > last->route.distance) last = member;
    Vec offset = {0, 0};
    Vec direction = {0, 0};
    float total = 0;
    for (const MobSheep *member = mob->members; member < end; member++) {
        float weight = greatest(1 - distance(member->at, last->at) / (2 * depth), 0) *
                       (needs_driving(member) ? 1 : 0.25f);
        if (member->route.distance == INFINITY || !is_in_sight(sim, mob, last->at, member->at))
            continue;
        offset = along(offset, minus(member->at, last->at), weight);
        direction = along(direction, member->route.direction, weight);
        total += weight;
    }
    mob->rear = along(last->at, offset, 1 / total);
    if (!is_in_sight(sim, mob, last->at, mob->rear)) mob->rear = last->at;
    mob->direction = unit(direction);
    mob->to_go = last->route.distance;
}

bool drove_find_mob(const drove_sim *sim, Vec mark, Mob *mob) {
    sample_near(sim, mark, mob);
    uint32_t nearest = UINT32_MAX;
    float gap = INFINITY;
    for (uint32_t m = 0; m < mob->count; m++) {
        float its = distance(mob->members[m].at, mark);
        if (its >= gap || !needs_driving(&mob->members[m])) continue;
        if (!is_in_sight(sim, mob, mark, mob->members[m].at)) its += MOB_REACH;
        if (its < gap) {
            gap = its;
            nearest = m;
        }
    }
    if (nearest == UINT32_MAX) return false;
    swap_members(mob, 0, nearest);
    keep_connected(sim, mob);
    mob->size *= (float)mob->count;
    sum_up(mob);
    find_rear(sim, mob);
    return true;
}

Vec drove_direction_by_waypoints(const drove_sim *sim, Dog *dog, const Mob *mob) {
    const float reached = 2 + 0.5f * mob->radius; /* m: a big mob never stands on a point */
    const Outline *waypoints = &sim->waypoints;
    for (uint32_t leg = dog->leg; leg < waypoints->count; leg++) {
        Vec waypoint = beside(sim->ground, mob->rear, waypoints->corners[leg]);
        Vec offset = minus(waypoint, mob->rear);
        if (!drove_has_straight_path(barriers_of(sim), mob->rear, waypoint)) continue;
        dog->leg = leg + (norm(offset) < reached);
        if (dog->leg == leg) return unit(offset);
    }
    return mob->direction;
}

float drove_extent_towards(const Mob *mob, Vec direction) {
    const float half_width = 4; /* m: sheep farther to the side are not in the way */
    float extent = 0;
    for (const MobSheep *member = mob->members; member < mob->members + mob->count; member++) {
        Vec offset = minus(member->at, mob->rear);
        if (fabsf(cross(direction, offset)) < half_width)
            extent = greatest(extent, inner(offset, direction));
    }
    return extent;
}

bool drove_is_at_a_gate(const drove_sim *sim, const Mob *mob) {
    const float widest_gate = 4; /* m: a flock flows through a wider gap */
    const float slack = 0.3f;    /* m, so that one wall is not taken for both sides */
    float narrow = least(mob->radius, widest_gate);
    Vec at = mob->rear;
    if (mob->is_far_out) return false;
    for (int stride = 0; sim->ground->wall_count && stride < 3 + (int)mob->radius; stride++) {
        at = plus(at, drove_route_from(sim->pack->goal, at).direction);
        Nearest wall = drove_nearest_wall(barriers_of(sim), at);
        if (wall.distance < NEAR_REACH &&
            drove_nearest_wall(barriers_of(sim), along(at, wall.away, narrow - wall.distance))
                    .distance < 0.5f * narrow - slack &&
            stride > 1)
            return true;
    }
    return false;
}
