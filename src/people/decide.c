/* Where a person wants to go, and when they have arrived. */
#include "people/pace.h"
#include "state/random.h"

/* One who has long been stuck steps back now and then, which frees those wedged in a door. */
static void walk(const Walker *walker, Vec direction) {
    const float patience = 3;      /* s */
    const float chance = 0.25f;    /* at each decision */
    const float backwards = -0.6f; /* of their speed */
    Person *person = walker->person;
    person->gives_way =
        has_stalled_for(walker->sim, person, patience) && !person->way.expects_gate &&
        fraction_of(random_draw(seed_of_step(walker->sim), person->id, FOR_GIVING_WAY)) < chance;
    want(walker, person->gives_way ? times(direction, backwards) : direction);
}

/* m between two decisions. */
static float stride_of(const Walker *walker) {
    return norm(velocity_of_walker(walker)) * seconds_between_decisions(walker->sim);
}

/* Their body touches it, or they would be past a thin one by their next decision. */
static bool is_at_an_area(const Walker *walker, Destination goal, float stride) {
    const drove_ground *ground = walker->sim->ground;
    const float reach = greatest(radius_of(walker) + 2 * CRACK, stride / 2) + 2 * CRACK;
    Vec at = where_is(walker);
    if (!goal.places || (!has_floors(ground) && gap_to_box(goal.places->bounds, at) > reach))
        return false;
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
    walker->arrays->radius[walker->place] = 0;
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
    a->radius[walker->place] = person->radius;
    person->crossing_steps = 0;
    set_activity(walker, WALKING);
    const Journey journey = journey_of(walker);
    drove_plot_journey(&journey, &person->way, to, &(Work){0});
    return true;
}

static void follow_route(const Walker *walker, const Journey *journey, float stride) {
    const float near_enough =
        1.3f + radius_of(walker); /* m from a point, for one who can get no nearer */
    Person *person = walker->person;
    const Ending ending = person->way.ending;
    const Destination goal = destination_of(walker->sim, &person->trip);
    const float to_go = gap_to_the_end(walker, goal);
    count_stalling(walker, to_go);
    const bool is_held = has_stalled_for(walker->sim, person, PATIENCE_NEAR_GOAL);
    const bool is_at_the_end =
        to_go <= stopping_distance(walker) || (to_go < near_enough && is_held);
    const bool is_there =
        (is_at_the_end && ending == AT_THE_GOAL) || is_at_an_area(walker, goal, stride);
    const bool can_get_no_nearer =
        ending == AT_THE_NEAREST && to_go < INFINITY &&
        (is_at_the_end || is_held || (person->activity == STRANDED && to_go < near_enough));
    if (is_there || person->eases_goal) {
        drove_arrive(walker, is_there);
    } else if (ending == NO_ROUTE_FOUND || can_get_no_nearer) {
        stop(walker, STRANDED);
    } else if (ending == AT_A_LINK && (is_at_the_end || to_go < NEAR_POINT + radius_of(walker))) {
        take_link(walker);
    } else {
        set_activity(walker, WALKING);
        const Vec direction = drove_direction_of(journey, &person->way, where_is(walker));
        walk(walker, drove_mind_walls(journey, &person->way, where_is(walker), direction));
    }
}

/* Of the speed that they want. To those who pass, one at rest is like one who is slow. */
static float pace_of(const Walker *walker) {
    const float at_rest = 0.5f;
    const Vec wanted = wanted_by(walker);
    const float squared = inner(wanted, wanted);
    if (walker->person->gives_way) return 0;
    return squared > 0 ? inner(velocity_of_walker(walker), wanted) / squared : at_rest;
}

void drove_decide_person(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    if (person->activity == CROSSING && !cross_link(walker, sim->router.period)) return;
    if (!sim->router.ignores_crowd)
        tally_walker(&sim->router.crowd, where_is(walker), pace_of(walker));
    if (activity_of(sim, person) != person->activity) {
        stop(walker, WALKING);
        person->way.until_look = 0;
    }
    if (person->activity == WALKING || person->activity == STRANDED) {
        const Journey journey = journey_of(walker);
        const float stride = stride_of(walker);
        drove_guide(&journey, &person->way, where_is(walker), stride);
        follow_route(walker, &journey, stride);
    } else if (person->activity == RESTING && person->eases_goal) {
        stop(walker, SETTLING);
        drove_settle(walker);
    } else if (person->activity == SETTLING) {
        drove_settle(walker);
    }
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
    drove_count_staying(sim, person);
    if (person->activity == CROSSING) return;
    stop(walker, WALKING);
    drove_begin_journey(&sim->router, &journey, &person->way, where_is(walker), is_new, work);
    follow_route(walker, &journey, stride_of(walker));
}
