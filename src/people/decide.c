/* Where a person wants to go, and when they have arrived. */
#include "people/giants.h"
#include "people/measure/measures.h"
#include "people/pace.h"
#include "people/posts.h"
#include "people/queues.h"
#include "people/turns.h"
#include "state/random.h"

/* m: their body touches an area, or they would be past a thin one by their next decision. */
static float reach_of(const Walker *walker, float stride) {
    return greatest(radius_of(walker) + 2 * CRACK, stride / 2) + 2 * CRACK;
}

static bool is_at_an_area(const Walker *walker, Destination goal, float stride) {
    const drove_ground *ground = walker->sim->ground;
    const float reach = reach_of(walker, stride);
    Vec at = where_is(walker);
    if (!goal.places || !may_be_within(ground, goal.places, at, reach)) return false;
    NearestEntrance nearest = drove_nearest_entrance(ground, goal, at);
    return is_in_destination(ground, goal, at) ||
           (nearest.distance <= reach && !nearest.is_a_point &&
            bring_together(ground, &at, &nearest.at) &&
            drove_line_of_sight(barriers_of(walker->sim), at, nearest.at));
}

/* m to the point at which their route ends, once that is straight ahead; else INFINITY. */
static float gap_to_the_end(const Walker *walker, Destination goal) {
    const drove_ground *ground = walker->sim->ground;
    const Traveller *way = &walker->person->way;
    if (!is_on_last_leg(way)) return INFINITY;
    Vec at = where_is(walker);
    Vec end = way->points[0];
    const float gap = norm(offset_in_plan(ground, at, end));
    if (gap > 2 + radius_of(walker) + walker->person->trip.speed) return gap;
    bool is_a_point =
        way->ending != AT_THE_GOAL || drove_nearest_entrance(ground, goal, end).is_a_point;
    return is_a_point && bring_together(ground, &at, &end) &&
                   drove_line_of_sight(barriers_of(walker->sim), at, end)
               ? gap
               : INFINITY;
}

static void take_link(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    const Feature *link = feature_with_id(sim->ground, person->way.link);
    const Vec entry = person->way.points[0];
    person->way = NEW_TRAVELLER;
    if (!link || link->kind != LINK || !link->is_present) return;
    stop(walker, CROSSING);
    person->spot = link->ends[same_point(entry, link->ends[0])];
    person->crossing_steps = (uint32_t)(link->seconds / sim->dt + 0.5f);
    person->thrown = (Vec){0, 0};
    walker->arrays->radius[walker->place] = 0;
}

void drove_leave_link(const Walker *walker) {
    if (walker->person->activity != CROSSING) return;
    walker->arrays->radius[walker->place] = walker->person->radius;
    walker->person->crossing_steps = 0;
    set_activity(walker, WALKING);
}

/* Returns whether they have come off it. */
static bool cross_link(const Walker *walker, uint32_t steps) {
    const drove_sim *sim = walker->sim;
    const drove_arrays *a = walker->arrays;
    Person *person = walker->person;
    person->crossing_steps -= min_u32(person->crossing_steps, steps);
    if (person->crossing_steps > sim->router.period / 2) return false;
    const Vec to = drove_step_out(&sim->router.site, person->radius, person->spot);
    a->x[walker->place] = to.x;
    a->y[walker->place] = to.y;
    drove_leave_link(walker);
    const Journey journey = journey_of(walker);
    drove_plot_journey(&journey, &person->way, to, &(Work){0});
    return true;
}

/* One who has long come no nearer, and is in no queue, now and then tries another direction. That
 * frees those who are wedged in a door, or whom avoidance keeps turning into a wall. */
static Vec with_a_whim(const Walker *walker, Vec direction) {
    enum { DECISIONS = 3, ONE_IN = 4 };
    const float patience = 5; /* s */
    const drove_sim *sim = walker->sim;
    if (!has_idled_for(sim, walker->person, patience) || walker->person->is_queueing)
        return direction;
    const uint64_t bits =
        random_draw(splitmix64(sim->seed + sim->steps / sim->router.period / DECISIONS),
                    walker->person->id, FOR_WHIM);
    if ((bits >> 48) % ONE_IN) return direction;
    return unit(along(times(direction, 1.5f * fraction_of(bits) - 0.75f), left_of(direction),
                      2 * fraction_of(bits >> 24) - 1));
}

/* The share of their speed that they want. One who has overshot a corner slows so as to land on it.
 */
static float eagerness_of(const Walker *walker) {
    const float slowest = 0.25f;
    const drove_sim *sim = walker->sim;
    const Person *person = walker->person;
    if (person->stalls || !person->idle || person->way.count < 2) return 1;
    const float stride = person->trip.speed * seconds_between_decisions(sim);
    return clamped(distance(where_is(walker), person->way.aim) / stride, slowest, 1);
}

static void walk_on(const Walker *walker, const Journey *journey) {
    Person *person = walker->person;
    const Vec at = where_is(walker);
    set_activity(walker, WALKING);
    note_progress(walker);
    person->is_shut_out = is_held_up(walker->sim, person) && may_wait(walker->sim, person) &&
                          drove_is_shut_out(walker);
    person->bearing = drove_direction_of(journey, &person->way, at);
    if (drove_take_turns(walker)) return;
    const Vec direction =
        with_a_whim(walker, drove_mind_walls(journey, &person->way, at, person->bearing));
    want(walker, times(direction, eagerness_of(walker)));
}

/* Returns whether one that has a capacity has settled what they do. */
static bool see_to_gates(const Walker *walker) {
    const GateNews news = walker->sim->crowd->queues ? drove_mind_gates(walker) : NO_GATE_NEAR;
    if (news == THROUGH_TO_GOAL) drove_arrive(walker);
    if (news != IN_LINE && news != WALKING_CLEAR) return news == THROUGH_TO_GOAL;
    set_activity(walker, WALKING);
    count_stalling(walker, INFINITY);
    const Vec direction = news == IN_LINE ? drove_move_up(walker) : walker->person->bearing;
    if (!drove_take_turns(walker)) want(walker, direction);
    return true;
}

/* They step aside for those who have to pass. */
static void stand(const Walker *walker) {
    if (walker->person->activity == RESTING && has_post(walker->sim, walker->person))
        drove_keep_post(walker);
    else if (!drove_take_turns(walker))
        want(walker, (Vec){0, 0});
}

static void follow_route(const Walker *walker, const Journey *journey, float stride) {
    const float patience = 2; /* s */
    const float near_enough =
        1.3f + radius_of(walker); /* m from the end of a route that is no goal */
    Person *person = walker->person;
    if (see_to_gates(walker)) return;
    const Ending ending = person->way.ending;
    const Destination goal = destination_of(walker->sim, &person->trip);
    const float to_go = gap_to_the_end(walker, goal);
    count_stalling(walker, to_go);
    const bool is_held = has_stalled_for(walker->sim, person, patience);
    /* Avoidance would turn them away from a post that is between others. */
    const bool lands = to_go < at_a_point(walker) + 2 * stride && ending == AT_THE_GOAL &&
                       has_post(walker->sim, person) && drove_is_near_post(walker);
    const Vec last_move = lands ? drove_way_to_post(walker) : (Vec){0, 0};
    const bool is_at_the_end =
        (lands ? norm(last_move) < 3 * ON_THE_POST : to_go <= stopping_distance(walker)) ||
        (to_go < at_a_point(walker) && is_held);
    const bool gives_up = person->trip.is_idle && has_idled_for(walker->sim, person, 5 * patience);
    const bool is_there =
        (is_at_the_end && ending == AT_THE_GOAL) || gives_up || is_at_an_area(walker, goal, stride);
    const bool can_get_no_nearer =
        ending == AT_THE_NEAREST && to_go < INFINITY &&
        (is_at_the_end || is_held || (person->activity == STRANDED && to_go < near_enough));
    if (is_there) {
        drove_arrive(walker);
    } else if (ending == NO_ROUTE_FOUND || can_get_no_nearer) {
        if (person->activity != STRANDED) stop(walker, STRANDED);
        stand(walker);
    } else if (ending == AT_A_LINK && (is_at_the_end || to_go < at_a_point(walker))) {
        take_link(walker);
    } else if (person->finds_goal_full) {
        stop(walker, WAITING);
        person->finds_goal_full = true;
    } else {
        walk_on(walker, journey);
        if (lands && !is_giving_way(person)) want_move(walker, last_move);
    }
}

/* Of the speed that they want. To those who pass, one at rest is like one who is slow. */
static float pace_of(const Walker *walker) {
    const float at_rest = 0.5f;
    const Vec wanted = wanted_by(walker);
    const float squared = inner(wanted, wanted);
    if (is_giving_way(walker->person)) return 0;
    return squared > 0 ? inner(velocity_of_walker(walker), wanted) / squared : at_rest;
}

/* They have been pushed off their goal or onto it, or there is room at it again, or it has moved.
 */
static bool must_set_off_again(const Walker *walker) {
    const float nudge = 0.05f; /* m */
    Person *person = walker->person;
    if (activity_of(walker->sim, person) != person->activity) return true;
    if (person->activity == SETTLING)
        return !drove_is_still_there(walker, reach_of(walker, stride_of(walker)) + nudge);
    if (person->activity == WAITING && !person->finds_goal_full && !is_giving_way(person))
        return true;
    if (person->activity == STRANDED || distance(where_is(walker), person->spot) < nudge)
        return false;
    person->spot = where_is(walker);
    const Destination goal = destination_of(walker->sim, &person->trip);
    if (person->activity == RESTING && has_post(walker->sim, person)) {
        person->stalls = 0;
        return !drove_is_near_post(walker);
    }
    if (person->activity == RESTING)
        return !drove_is_still_there(walker, reach_of(walker, 0) + nudge);
    return goal.places ? is_in_destination(walker->sim->ground, goal, person->spot)
                       : distance(goal.point, person->spot) < NEAR_POINT;
}

static void set_off_again(const Walker *walker) {
    Person *person = walker->person;
    if (person->activity != SETTLING)
        person->has_waited = activity_of(walker->sim, person) == person->activity;
    if (person->activity == SETTLING) person->way = NEW_TRAVELLER;
    stop(walker, WALKING);
    person->way.until_look = 0;
}

/* Towards where they are going, by at most about 200 degrees a second. Those who shuffle round
 * their post do not turn, and those with a limit of their own turn in every step. */
static void turn_head(const Walker *walker) {
    const float slowest = 0.1f;                                       /* m/s */
    const float most = 5.5f * seconds_between_decisions(walker->sim); /* a tangent */
    Person *person = walker->person;
    const bool holds_stance = person->activity != WALKING && person->activity != SETTLING &&
                              !is_zero(person->trip.stance);
    const Vec going = holds_stance ? person->trip.stance
                                   : along(velocity_of_walker(walker), wanted_by(walker), 0.5f);
    person->faced = person->facing;
    if (inner(going, going) < slowest * slowest || person->trip.turn_degrees > 0 ||
        (person->activity == RESTING && person->goes_straight && !holds_stance))
        return;
    const float ahead = inner(person->facing, going);
    const float aside = cross(person->facing, going);
    person->facing =
        unit(fabsf(aside) <= most * ahead
                 ? going
                 : along(person->facing, left_of(person->facing), copysignf(most, aside)));
}

void drove_obey_driver(const Walker *walker) {
    const Vec velocity = walker->person->sidestep;
    walker->person->goes_straight = true;
    walker->person->turn.heard = 0;
    set_wanted(walker,
               no_longer_than(times(velocity, ease_of(walker, velocity)), DROVE_MAX_WALKING_SPEED));
}

void drove_decide_person(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    if (person->activity == CROSSING && !cross_link(walker, sim->router.period)) return;
    person->goes_straight = person->is_watchful = false;
    if (person->is_thrown) person->is_thrown = !is_zero(person->thrown);
    if (!sim->router.ignores_crowd)
        tally_walker(&sim->router.crowd, where_is(walker), pace_of(walker));
    if (is_stopped(person->activity) && must_set_off_again(walker)) set_off_again(walker);
    if (person->activity == WALKING || person->activity == STRANDED) {
        const Journey journey = journey_of(walker);
        const float stride = stride_of(walker);
        if (!person->is_in_line) drove_guide(&journey, &person->way, where_is(walker), stride);
        follow_route(walker, &journey, stride);
    } else if (person->activity == SETTLING) {
        if (!drove_take_turns(walker)) drove_settle(walker);
    } else if (person->activity == DRIVEN) {
        if (sim->crowd->queues) drove_mind_gates(walker);
        drove_obey_driver(walker);
    } else if (person->activity != LEAVING) {
        stand(walker);
    }
    if (person->looming || person->is_near_giant) drove_heed_giants(walker);
    person->is_queue_moving = false;
    turn_head(walker);
}

/* Before the first step there is no frame to keep short. */
Work drove_work_for_orders(drove_sim *sim) {
    const uint64_t at_the_start = 4000000000;
    const uint64_t share = drove_budget_for(&sim->router, sim->people.count).work[URGENT];
    drove_renew_fields(&sim->router, sim->people.flock, sim->steps ? share : NO_WORK_LIMIT);
    return (Work){0, sim->steps ? share : at_the_start};
}

void drove_set_off(drove_sim *sim, const Walker *walker, bool is_new, Work *work) {
    Person *person = walker->person;
    const Journey journey = journey_of(walker);
    if (person->activity == CROSSING) return;
    if (sim->crowd->queues) drove_find_rows(sim);
    const Vec at = where_is(walker);
    const bool is_on_post = person->trip.is_idle && same_point(at, person->trip.own_goal);
    stop(walker, is_on_post ? RESTING : WALKING);
    person->has_waited = false;
    if (sim->measures && !person->trip.is_idle) drove_measure_start(sim, person);
    if (is_on_post) {
        person->way = NEW_TRAVELLER;
        person->spot = at;
    } else {
        drove_begin_journey(&sim->router, &journey, &person->way, at, is_new, work);
        follow_route(walker, &journey, stride_of(walker));
    }
    add_alerts(walker);
}
