/* The goal field that dogs drive by. */
#include "dog/dog.h"

bool drove_new_pen_field(drove_sim *sim, Outline pen, Outline waypoints, GoalField **goal) {
    const float flock_width = 10; /* m: routes avoid gaps that are narrower, where they can */
    *goal = NULL;
    if (pen.count + waypoints.count == 0) return true;
    *goal = drove_new_goal(&sim->router,
                           pen.count ? pen : (Outline){waypoints.corners + waypoints.count - 1, 1},
                           flock_width, true);
    return *goal != NULL;
}

void drove_drop_goal(Pack *pack) {
    drove_free_goal(pack->goal);
    drove_free_goal(pack->lesson_goal);
    pack->goal = pack->lesson_goal = NULL;
}

bool drove_give_goal(drove_sim *sim, Outline pen, Outline waypoints) {
    GoalField *goal;
    if (!drove_new_pen_field(sim, pen, waypoints, &goal)) return false;
    drove_drop_goal(sim->pack);
    sim->pack->goal = goal;
    if (goal) drove_update_goal(goal);
    return true;
}

bool drove_renew_goal(drove_sim *sim, Outline pen, Outline waypoints) {
    for (const Dog *dog = sim->pack->dogs; dog && dog < sim->pack->dogs + sim->dogs.count; dog++)
        if (dog->policy && dog->policy->needs_goal) return drove_give_goal(sim, pen, waypoints);
    drove_drop_goal(sim->pack);
    return true;
}
