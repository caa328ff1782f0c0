/* Where a shepherd stands to move its group. */
#include "dog/shepherd/group.h"

/* In order while the next is in view. Where it is not, the goal field knows better. */
static Vec way_by_waypoints(const drove_sim *sim, Dog *dog, const Group *group) {
    const Outline *waypoints = &sim->waypoints;
    for (uint32_t leg = dog->leg; leg < waypoints->count; leg++) {
        Vec offset = minus(waypoints->corners[leg], group->rear);
        if (!drove_has_way(barriers_of(sim), group->rear, waypoints->corners[leg])) continue;
        dog->leg = leg + (norm(offset) < 2 + 0.5f * group->radius);
        if (dog->leg == leg) return unit(offset);
    }
    return group->way;
}

/* Dogs on one group spread along an arc behind it, in the order in which they already stand. */
static Vec place_in_arc(const drove_sim *sim, const Dog *dog, const Group *group, Vec back) {
    const float between = 45, widest = 130;
    int crew = 1, rank = 0;
    float own = cross(back, unit(minus(dog->at, group->rear)));
    for (const Dog *other = sim->pack.dogs; other < sim->pack.dogs + sim->pack.count; other++) {
        if (other == dog || !is_shepherd(other) || !other->work.busy ||
            distance(other->work.mark, group->rear) > 5)
            continue;
        if (distance(other->at, group->rear) > group->radius + 15) continue;
        float its = cross(back, unit(minus(other->at, group->rear)));
        crew++, rank += its < own || (its == own && other < dog);
    }
    return crew == 1 ? back
                     : turned(back, at_angle(((float)rank - (float)(crew - 1) / 2) *
                                             least(between, widest / (float)(crew - 1))));
}

static float extent_towards(const Group *group, Vec way) {
    float extent = 0;
    for (const Member *member = group->members; member < group->members + group->count; member++) {
        Vec offset = minus(member->at, group->rear);
        if (fabsf(cross(way, offset)) < 4) extent = greatest(extent, inner(offset, way));
    }
    return extent;
}

/* As near straight behind as the walls leave room for. */
static Vec spot_behind(const drove_sim *sim, const Dog *dog, const Group *group, Vec back,
                       float gap) {
    static const Vec notch = {0.9659258f, 0.258819f}; /* 15 degrees */
    Vec best = dog->at, present = unit(minus(dog->at, group->rear)), ways[2] = {back, back};
    float best_worth = -INFINITY;
    for (int turn = 0; turn < 10 && best_worth < inner(ways[0], back) + 0.25f; turn++) {
        for (int side = 0; side < (turn ? 2 : 1); side++) {
            float extent = extent_towards(group, ways[side]);
            Vec spot = drove_spot_beyond(sim, group->rear, ways[side], extent + gap);
            float cramped =
                greatest(1 - (distance(spot, group->rear) - extent) / least(gap, 2.5f), 0);
            if (turn == 0 && cramped == 0) return spot;
            float worth =
                inner(ways[side], back) - 1.5f * cramped + 0.25f * inner(ways[side], present);
            if (worth > best_worth) best_worth = worth, best = spot;
        }
        ways[0] = turned(ways[0], notch), ways[1] = turned(ways[1], (Vec){notch.x, -notch.y});
    }
    return best;
}

/* Whether the group is in or just before a gap that is much narrower than itself. */
static bool is_at_a_gate(const drove_sim *sim, const Group *group) {
    float narrow = least(group->radius, 4);
    Vec at = group->rear;
    for (int stride = 0; sim->ground->wall_count && stride < 3 + (int)group->radius; stride++) {
        at = plus(at, drove_route_from(sim->pack.goal, at).way);
        Nearest wall = drove_nearest_wall(barriers_of(sim), at);
        if (wall.distance < NEAR_REACH &&
            drove_nearest_wall(barriers_of(sim), along(at, wall.away, narrow - wall.distance))
                    .distance < 0.5f * narrow - 0.3f &&
            stride > 1)
            return true;
    }
    return false;
}

/* It eases off while sheep file through a gate, and presses when they stop getting anywhere. */
static float working_gap(const Work *work) {
    const float usual = 3.3f, at_a_gate = 5.5f, closest = 1.8f, patience = 3;
    return greatest((work->held ? at_a_gate : usual) - 0.5f * greatest(work->stalled - patience, 0),
                    closest);
}

static void note_progress(Dog *dog, const Group *group, bool in_place, float seconds) {
    Work *work = &dog->work;
    const float start_afresh = 20;
    work->stalled += in_place ? seconds : 0;
    if (group->to_go < work->best - 0.5f || work->stalled > start_afresh)
        work->best = group->to_go, work->stalled = 0;

    const float fair_trial = 60, least_gain = 2;
    work->shun_seconds = greatest(work->shun_seconds - seconds, 0);
    work->tried += in_place || is_at_a_dead_end(dog) ? seconds : 0;
    if (work->tried < fair_trial) return;
    if (group->to_go > work->to_go_then - least_gain)
        work->shunned = group->rear, work->shun_seconds = 3 * fair_trial;
    work->tried = 0, work->to_go_then = group->to_go;
}

static void plan(drove_sim *sim, Dog *dog) {
    const float wide_berth = 7, correction = 0.85f;
    Work *work = &dog->work;
    Group group;
    if (!drove_find_group(sim, work->mark, &group)) {
        work->busy = 0;
        return;
    }
    float seconds = (float)sim->habits.calm_period * sim->dt;
    work->mark = along(group.rear, group.velocity, seconds);
    work->drift = group.velocity;
    work->held = is_at_a_gate(sim, &group);
    note_progress(dog, &group, distance(dog->at, group.rear) < group.radius + wide_berth, seconds);

    Vec way = way_by_waypoints(sim, dog, &group);
    /* A flock that is sliding off the line is met further round on that side. */
    Vec sideways = times(left_of(way), cross(way, group.velocity));
    float behind = greatest(inner(unit(minus(group.rear, dog->at)), way), 0);
    Vec back =
        unit(minus(times(no_longer_than(sideways, 1), least(2 * behind, 1) * correction), way));
    float gap = working_gap(work), berth = group.radius + wide_berth;
    work->spot = spot_behind(sim, dog, &group, place_in_arc(sim, dog, &group, back), gap);
    bool leaving_another = distance(dog->at, work->berth.centre) < work->berth.radius &&
                           distance(dog->at, group.centre) > group.radius + 2 * wide_berth;
    if (!leaving_another) work->berth = (Berth){group.centre, berth};
}

Order drove_shepherd(drove_sim *sim, Dog *dog) {
    Work *work = &dog->work;
    if (!sim->pack.goal) *work = (Work){0}; /* the pen or the waypoints were taken away */
    if (work->busy && (sim->steps + dog->id) % sim->habits.calm_period == 0) plan(sim, dog);
    if (!work->busy || work->berth.radius == 0) return (Order){.to = dog->at};
    Vec drifted = along(work->spot, work->drift, sim->dt);
    if (drove_in_clear_view(barriers_of(sim), work->spot,
                            along(drifted, unit(work->drift), DROVE_BODY_RADIUS)))
        work->spot = drifted;
    const float hurry = 4; /* m/s for each metre out of place */
    return (Order){work->spot, norm(work->drift) + hurry * distance(dog->at, work->spot), false,
                   work->berth};
}
