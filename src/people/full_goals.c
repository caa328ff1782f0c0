/* A goal is full for one who is held up behind those who have arrived there, or behind others who
 * wait for it. */
#include "people/neighbours.h"

#define HALF_A_DOOR 1.25f /* m */

/* Whether their goal is a point with room all round it. */
static bool is_in_the_open(const drove_sim *sim, const Person *person) {
    const Destination goal = destination_of(sim, &person->trip);
    return !goal.places && drove_nearest_wall(barriers_of(sim), goal.point).distance >= HALF_A_DOOR;
}

bool drove_is_shut_out(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Vec goal = drove_nearest_entrance(sim->ground, destination_of(sim, &walker->person->trip),
                                            where_is(walker))
                         .at;
    if (!destination_of(sim, &walker->person->trip).places &&
        !is_in_the_open(sim, walker->person) &&
        drove_nearest_wall(barriers_of(sim), where_is(walker)).distance < HALF_A_DOOR)
        return true;
    return !drove_can_pass(barriers_of(sim), HALF_A_DOOR + radius_of(walker),
                           beside(sim->ground, goal, where_is(walker)), goal);
}

bool drove_may_be_cleared(const drove_sim *sim, const Person *person) {
    const double area_each = 12; /* radii^2 */
    const Places *places = destination_of(sim, &person->trip).places;
    if (!places) return !person->is_shut_out;
    const uint32_t *stopped = sim->router.goals[person->trip.goal].stopped;
    return (stopped[0] + stopped[RESTING - SETTLING]) * area_each * person->radius *
               person->radius <
           places->area;
}

/* Those who wait lean only on those who are nearer, so that all set off when the first can. Nobody
 * waits in or behind a door until they have long tried to get through it. */
static bool holds_up(const drove_sim *sim, const Person *own, const Person *other) {
    /* s, in which those who are there may make room */
    const float patience =
        drove_may_be_cleared(sim, own) ? (own->has_waited ? 6 : 20) : (own->has_waited ? 0 : 6);
    const float at_a_door = 20;
    const float behind_one_there = is_in_the_open(sim, own) ? 5 : 0;
    const bool is_waiting = own->activity == WAITING;
    if (!shares_goal(own, other) || activity_of(sim, other) != other->activity) return false;
    if (other->activity == RESTING)
        return is_waiting ||
               has_idled_for(sim, own, own->is_shut_out && !own->has_waited ? at_a_door : patience);
    return other->activity == WAITING && other->to_go < own->to_go &&
           (is_waiting || !own->is_shut_out ||
            has_idled_for(sim, own, other->is_shut_out ? behind_one_there : at_a_door));
}

bool drove_finds_goal_full(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Person *person = walker->person;
    const bool is_waiting = person->activity == WAITING;
    Neighbours near;
    begin_neighbours(&near, walker, (is_waiting ? 7 : 4) * radius_of(walker));
    while (drove_next_neighbour(&near)) {
        const Person *other = person_at(sim, walker->arrays, near.place);
        if ((is_waiting || inner(near.offset, person->bearing) > 0) &&
            holds_up(sim, person, other) && is_neighbour_in_sight(&near))
            return true;
    }
    return false;
}
