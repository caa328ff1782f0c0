/* Setting and reading goals. */
#include "base/errors.h"
#include "people/people.h"

drove_status drove_sim_set_goal(drove_sim *sim, uint32_t goal, drove_vectors corners, size_t count,
                                drove_error *error) {
    return sim ? drove_router_set_goal(&sim->router, goal, corners, count, error)
               : drove_fail_null(error, "sim");
}

uint32_t drove_sim_count_goals(const drove_sim *sim) { return sim->router.goal_count; }

int drove_sim_place_corner(const drove_sim *sim, uint32_t goal, size_t place, size_t index,
                           double point[3]) {
    if (goal >= sim->router.goal_count || place >= place_count(sim->router.goals[goal].destination))
        return 0;
    return drove_give_corner(sim->ground,
                             outline_of(&sim->router.goals[goal].destination, (uint32_t)place),
                             index, point, point + 1, point + 2);
}

int drove_sim_goal_corner(const drove_sim *sim, uint32_t goal, size_t index, double *x, double *y,
                          double *z) {
    if (goal >= sim->router.goal_count) return 0;
    return drove_give_corner(sim->ground, outline_of(&sim->router.goals[goal].destination, 0),
                             index, x, y, z);
}
