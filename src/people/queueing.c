/* What a person does about a gate that has a capacity. */
#include "ground/passing.h"
#include "people/pace.h"
#include "people/queues.h"

#define JOINING 6.0f /* m behind the tail */

Vec drove_hold_at_gates(const Walker *walker, float radius, Vec from, Vec to) {
    const drove_sim *sim = walker->sim;
    const uint8_t *has_capacity = sim->router.site.has_capacity;
    const List near = walls_near(sim->ground, from, least(distance(from, to), FAR_REACH));
    Queue *own = NULL;
    bool is_through = false;
    Vec end = to;
    for (const uint32_t *number = near.begin; number < near.end; number++) {
        const Wall *wall = &sim->ground->walls[*number];
        if (!has_capacity[wall->gate_slot]) continue;
        Queue *queue = &sim->crowd->queues->gates[wall->gate_slot - 1];
        if (queue->admitted == walker->arrays->id[walker->place]) own = queue;
        if (!crosses(wall, from, to)) continue;
        is_through |= queue == own;
        if (queue == own) continue;
        Queuer *queuer = queuer_of(sim, walker->person);
        if (queuer->queue == wall->gate_slot - 1u) queuer->gap = 0;
        /* They slide along it, but never towards it. */
        const Vec across = unit(minus(wall->to, wall->from));
        const Vec back = times(left_of(across), side_of(wall->from, wall->to, from) < 0 ? -1 : 1);
        end = drove_slide_disc(
            barriers_of(sim), radius, from,
            along(along(from, back, 1e-3f), across, inner(minus(to, from), across)));
    }
    for (const uint32_t *number = near.begin; !same_point(end, to) && number < near.end; number++)
        if (has_capacity[sim->ground->walls[*number].gate_slot] &&
            crosses(&sim->ground->walls[*number], from, end))
            end = from;
    if (own) own->is_crossed = is_through && same_point(end, to);
    return end;
}

/* ---- Joining and leaving ---- */

void drove_approach_gate(const drove_sim *sim, Queuer *queuer, Approach approach) {
    const float short_of_wall = 0.5f; /* m */
    const Vec out = times(way_through(sim, approach), -1);
    const Vec from = along(middle_of_wall(wall_of(sim, approach)), out, 0.05f);
    const Barriers all_shut = {sim->ground, NULL};
    queuer->approach = approach;
    queuer->file = greatest(
        drove_raycast(all_shut, from, out, LONGEST_FILE + short_of_wall) - short_of_wall, 0);
}

typedef struct Sighting {
    Approach approach;
    float distance; /* m along their route; INFINITY if there is no such gate */
} Sighting;

static Sighting first_gate_on(const drove_sim *sim, Vec from, Vec to) {
    Sighting first = {.distance = INFINITY};
    List list;
    if (!may_meet_condition(&sim->router.site, from, to)) return first;
    for (NearWalls near = drove_walls_along(sim->ground, from, to, 0);
         drove_next_walls(&near, &list);)
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &sim->ground->walls[*number];
            if (!sim->router.site.has_capacity[wall->gate_slot] ||
                !sim->router.site.routable[wall->gate_slot] || !crosses(wall, from, to))
                continue;
            const double before = side_of(wall->from, wall->to, from);
            const double after = side_of(wall->from, wall->to, to);
            const float gap = distance(from, to) * (float)(before / (before - after));
            if (gap < first.distance) first = (Sighting){{*number, before < 0 ? 1 : -1}, gap};
        }
    return first;
}

/* An exit that is drawn over its gate is reached by going through that. `end` is where they would
 * get to the exit, and `from` a point on their side. */
static Sighting gate_in_exit(const Walker *walker, Vec from, Vec end) {
    const drove_sim *sim = walker->sim;
    const Destination goal = destination_of(sim, &walker->person->trip);
    const List near = walls_near(sim->ground, end, NEAR_REACH);
    Sighting nearest = {.distance = INFINITY};
    if (!means_to_leave(walker->person) || walker->person->trip.goes_on) return nearest;
    for (const uint32_t *number = near.begin; number < near.end; number++) {
        const Wall *wall = &sim->ground->walls[*number];
        if (!sim->router.site.has_capacity[wall->gate_slot] ||
            !sim->router.site.routable[wall->gate_slot])
            continue;
        const Vec on_line = minus(end, offset_from(wall, end));
        const float gap = distance(on_line, end);
        const NearestEntrance entrance = drove_nearest_entrance(sim->ground, goal, on_line);
        const Vec own = in_layer_of(sim->ground, end, from);
        if (gap < least(nearest.distance, NEAR_REACH) && is_open(barriers_of(sim), wall, own) &&
            (is_in_destination(sim->ground, goal, middle_of_wall(wall)) ||
             (entrance.is_a_point && entrance.distance < AT_THE_LINE)))
            nearest = (Sighting){{*number, side_of(wall->from, wall->to, own) < 0 ? 1 : -1}, gap};
    }
    return nearest;
}

/* A route ends at the edge of an area, which may be a gate's very line. */
static Sighting first_gate_ahead(const Walker *walker, float range) {
    const float overshoot = 0.03f; /* m */
    const Traveller *way = &walker->person->way;
    Vec from = where_is(walker);
    float walked = 0;
    for (uint32_t n = 0; n < way->count && walked < range; from = way->points[n++]) {
        Vec to = way->points[n];
        if (!bring_together(walker->sim->ground, &from, &to))
            to = in_layer_of(walker->sim->ground, from, to);
        const float length = distance(from, to) + (n + 1 == way->count ? overshoot : 0);
        Sighting found = first_gate_on(
            walker->sim, from, along(from, unit(minus(to, from)), least(length, range - walked)));
        if (found.distance == INFINITY && n + 1 == way->count && way->ending == AT_THE_GOAL &&
            walked + length < range) {
            found = gate_in_exit(walker, from, way->points[n]);
            found.distance += length;
        }
        found.distance += walked;
        if (found.distance < INFINITY) return found;
        walked += length;
    }
    return (Sighting){.distance = INFINITY};
}

static const Queue *queue_at(const drove_sim *sim, Approach approach) {
    return &sim->crowd->queues->gates[gate_of(sim, approach)];
}

static void note_position(const Walker *walker, Queuer *queuer) {
    queuer->at = where_is(walker);
    measure_gap(walker->sim, queuer);
}

static void note_delay(const drove_sim *sim, Queuer *queuer) {
    queuer->held_since = fmin(queuer->held_since, simulated_seconds(sim) + sim->step_seconds);
}

static void join(const Walker *walker, Approach approach, bool may_choose) {
    Queuer *queuer = queuer_of(walker->sim, walker->person);
    drove_approach_gate(walker->sim, queuer, approach);
    queuer->held_since = INFINITY;
    queuer->hold = queue_at(walker->sim, approach)->tail;
    note_position(walker, queuer);
    queuer->is_new = true;
    queuer->is_last = queuer->faces_others = walker->person->is_due = false;
    queuer->may_choose = may_choose;
    walker->person->is_in_line = true;
    note_events(walker, 0);
}

static void mind_gates_when_driven(const Walker *walker) {
    Queuer *queuer = queuer_of(walker->sim, walker->person);
    const Vec at = where_is(walker);
    const Vec velocity = walker->person->sidestep;
    const Sighting ahead = first_gate_on(walker->sim, at, plus(at, plus(velocity, unit(velocity))));
    if (ahead.distance == INFINITY)
        leave_line(walker);
    else if (!walker->person->is_in_line || queuer->approach.wall != ahead.approach.wall)
        join(walker, ahead.approach, false);
    if (!walker->person->is_in_line) return;
    note_position(walker, queuer);
    if (queuer->gap < AT_THE_LINE) note_delay(walker->sim, queuer);
}

static void plot_again(const Walker *walker) {
    const Journey journey = journey_of(walker);
    drove_plot_journey(&journey, &walker->person->way, where_is(walker), &(Work){0});
}

/* Routes allow for the whole wait, so only the last may weigh it against another way. */
static bool has_second_thoughts(const Walker *walker, const Queuer *queuer) {
    const float patience = 10; /* s */
    const drove_sim *sim = walker->sim;
    const Person *person = walker->person;
    const bool is_shut = !sim->router.site.routable[gate_of(sim, queuer->approach) + 1];
    const bool is_sent_anew = person->nearest == INFINITY || !person->way.count;
    if (!is_shut && !is_sent_anew && !(queuer->is_last && queuer->hold > 0) &&
        !has_idled_for(sim, person, patience) &&
        person->way.goal_mark == mark_of_goal(&sim->router, person->trip.goal))
        return false;
    plot_again(walker);
    if (!person->way.count && person->way.request) return is_shut; /* their field is not ready */
    const Sighting ahead = first_gate_ahead(walker, 2 * queuer->gap + 4 * JOINING);
    if (is_shut || ahead.distance == INFINITY || has_idled_for(sim, person, patience)) return true;
    const uint32_t gate = gate_of(sim, ahead.approach);
    const uint32_t row = queue_at(sim, queuer->approach)->row;
    return (gate != gate_of(sim, queuer->approach) && queue_at(sim, ahead.approach)->row != row) ||
           inner(way_through(sim, ahead.approach), way_through(sim, queuer->approach)) < 0;
}

static void look_for_gate(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Sighting ahead = first_gate_ahead(walker, JOINING + sim->crowd->queues->longest);
    if (ahead.distance < INFINITY && ahead.distance < JOINING + queue_at(sim, ahead.approach)->tail)
        join(walker, ahead.approach,
             ahead.distance > LONGEST_FILE || !walker->person->turn.is_confined);
}

/* The decisions in which they walk half the way from where they would join. */
static uint8_t decisions_between_looks(const Walker *walker) {
    const float stride = walker->person->trip.speed * seconds_between_decisions(walker->sim);
    return (uint8_t)(JOINING / 2 / greatest(stride, JOINING / 16));
}

/* From the very line, a route might lead back over it. */
static GateNews walk_clear(const Walker *walker) {
    Person *person = walker->person;
    const drove_sim *sim = walker->sim;
    const Vec at = where_is(walker);
    const Destination goal = destination_of(sim, &person->trip);
    if (gate_in_exit(walker, along(at, person->bearing, -NEAR_REACH), at).distance < INFINITY)
        return THROUGH_TO_GOAL;
    if (person->until_gate-- > CLEAR_OF_GATE &&
        drove_nearest_entrance(sim->ground, goal, at).distance > 1)
        return WALKING_CLEAR;
    person->until_gate = 0;
    person->nearest = INFINITY;
    person->way.is_detouring = false;
    plot_again(walker);
    return NO_GATE_NEAR;
}

GateNews drove_mind_gates(const Walker *walker) {
    Person *person = walker->person;
    if (person->activity == DRIVEN) {
        mind_gates_when_driven(walker);
    } else if (person->until_gate >= CLEAR_OF_GATE) {
        return walk_clear(walker);
    } else if (person->until_gate) {
        person->until_gate--;
    } else {
        if (person->is_in_line && has_second_thoughts(walker, queuer_of(walker->sim, person)))
            leave_line(walker);
        if (!person->is_in_line) look_for_gate(walker);
        person->until_gate = person->way.count ? decisions_between_looks(walker) : 0;
    }
    return person->is_in_line ? IN_LINE : NO_GATE_NEAR;
}

/* ---- Moving up ---- */

/* Where they would cross it. */
static Vec spot_on_line(const Wall *wall, float radius, Vec at) {
    const Vec span = minus(wall->to, wall->from);
    const Vec margin = no_longer_than(times(span, 0.5f), 1.25f * radius);
    return nearest_on_segment(plus(wall->from, margin), minus(wall->to, margin), at);
}

/* In the file; or at its end, for one who is to wait farther back. */
static float depth_of_place(const Queuer *queuer) { return least(queuer->hold, queuer->file); }

static Vec move_to_file(const drove_sim *sim, const Queuer *queuer, float radius, float depth) {
    const Wall *wall = wall_of(sim, queuer->approach);
    const Vec at = in_layer_of(sim->ground, wall->from, queuer->at);
    return minus(along(spot_on_line(wall, radius, at), way_through(sim, queuer->approach), -depth),
                 at);
}

/* m that they may go on. They step back only out of the gate's mouth. */
static Vec move_to_place(const drove_sim *sim, const Queuer *queuer, float radius) {
    const Vec way = way_through(sim, queuer->approach);
    const Vec move = move_to_file(sim, queuer, radius, depth_of_place(queuer));
    if (queuer->hold > queuer->file)
        return times(unit(norm(move) < 1 ? way : move), greatest(queuer->gap - queuer->hold, 0));
    if (queuer->hold > 0 && queuer->gap < 2 * radius) return move;
    if (queuer->hold > 0) return without_part_against(move, way);
    /* The first go right up to the line, which holds them. */
    return times(unit(along(move, way, norm(move) < 2 * radius ? radius : 0)), JOINING);
}

bool drove_find_way_to_place(const drove_sim *sim, const Queuer *queuer, float radius, Vec *move) {
    const float stride = 0.75f; /* m */
    const Wall *wall = wall_of(sim, queuer->approach);
    const Vec at = beside(sim->ground, wall->from, queuer->at);
    if (shift_at(sim->ground, at) != shift_at(sim->ground, wall->from) ||
        inner(minus(at, wall->from), way_through(sim, queuer->approach)) > 2 * radius)
        return false;
    for (uint32_t n = 0; depth_of_place(queuer) + (float)n * stride <= queuer->file; n++) {
        const Vec straight =
            move_to_file(sim, queuer, radius, depth_of_place(queuer) + (float)n * stride);
        if (!drove_can_pass(barriers_to_routes(&sim->router.site), radius, at, plus(at, straight)))
            continue;
        if (n) *move = straight;
        return true;
    }
    return false;
}

/* They follow their route, which leads to some gate of the row. If that brings them right up to
 * another than their own, they take that one. */
static Vec along_route(const Walker *walker) {
    const float near = 1.5f; /* m */
    const drove_sim *sim = walker->sim;
    const Journey journey = journey_of(walker);
    Traveller *way = &walker->person->way;
    const Vec at = where_is(walker);
    drove_guide(&journey, way, at, stride_of(walker));
    const Sighting ahead = first_gate_ahead(walker, near);
    if (ahead.distance < INFINITY &&
        ahead.approach.wall != queuer_of(sim, walker->person)->approach.wall)
        join(walker, ahead.approach, false);
    return drove_mind_walls(&journey, way, at, drove_direction_of(&journey, way, at));
}

/* One who has strayed into the lane of another gate of their row takes that, and does not block it.
 */
static void take_nearer_lane(const Walker *walker, const Queuer *queuer) {
    const drove_sim *sim = walker->sim;
    const Vec at = where_is(walker);
    const Vec way = way_through(sim, queuer->approach);
    if (!walker->person->turn.is_confined) return;
    const Sighting ahead = first_gate_on(sim, at, along(at, way, NEAR_REACH));
    if (ahead.distance < INFINITY &&
        gate_of(sim, ahead.approach) != gate_of(sim, queuer->approach) &&
        queue_at(sim, ahead.approach)->row == queue_at(sim, queuer->approach)->row &&
        drove_line_of_sight(barriers_of(sim), at, along(at, way, ahead.distance + AT_THE_LINE)))
        join(walker, ahead.approach, false);
}

Vec drove_move_up(const Walker *walker) {
    const float near_enough = 0.1f; /* m */
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    Queuer *queuer = queuer_of(sim, person);
    take_nearer_lane(walker, queuer);
    note_position(walker, queuer);
    const float stride = greatest(person->trip.speed * seconds_between_decisions(sim), 1e-3f);
    Vec move = move_to_place(sim, queuer, radius_of(walker));
    /* In a narrow place they would be in the way of those who come first. */
    const bool is_in_place =
        norm(move) < near_enough || (queuer->faces_others && person->turn.is_confined);
    const Queue *queue = queue_at(sim, queuer->approach);
    const bool is_first = queuer->hold == 0 &&
                          sim->router.site.gates[gate_of(sim, queuer->approach) + 1] != GATE_SHUT;
    person->is_due =
        is_first && (queuer->gap >= AT_THE_LINE || has_come(sim, time_to_cross(queue, queuer)));
    /* They are told to wait, so they are neither held up nor stuck. */
    const bool is_waiting = !person->is_due;
    const bool is_nearer = queuer->gap < person->nearest - near_enough / 2;
    if (queuer->gap < queuer->hold + near_enough + AT_THE_LINE || person->stalls > 1)
        note_delay(sim, queuer);
    if (is_waiting) person->stalls = 0;
    if (is_waiting || is_nearer) person->nearest = queuer->gap;
    set_idle(walker, is_waiting || is_nearer ? 0 : person->idle + 1u);
    person->to_go = queuer->gap;
    if (is_in_place) {
        person->bearing = way_through(sim, queuer->approach);
        return (Vec){0, 0};
    }
    person->bearing = drove_find_way_to_place(sim, queuer, radius_of(walker), &move)
                          ? unit(move)
                          : along_route(walker);
    return times(person->bearing, least(norm(move) / stride, 1));
}
