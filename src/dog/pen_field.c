/* The goal field that dogs drive by. When a gate moves they keep the old one until a new one has
 * been filled, a little in each step. */
#include "dog/dog.h"

bool drove_new_pen_field(drove_sim *sim, Outline pen, Outline waypoints, drove_goal **goal) {
    const float flock_width = 10; /* m: routes avoid gaps that are narrower, where they can */
    *goal = NULL;
    if (pen.count + waypoints.count == 0) return true;
    *goal = drove_new_goal(&sim->navigator,
                           pen.count ? pen : (Outline){waypoints.corners + waypoints.count - 1, 1},
                           flock_width);
    if (*goal) (*goal)->only_interior = true;
    return *goal != NULL;
}

void drove_drop_goal(Pack *pack) {
    drove_goal_destroy(pack->goal);
    drove_goal_destroy(pack->next_goal);
    drove_goal_destroy(pack->lesson_goal);
    pack->goal = pack->next_goal = pack->lesson_goal = NULL;
}

bool drove_give_goal(drove_sim *sim, Outline pen, Outline waypoints, const uint8_t *gates) {
    drove_goal *goal;
    drove_goal *next = NULL;
    if (!drove_new_pen_field(sim, pen, waypoints, &goal) ||
        (sim->ground->gate_count && !drove_new_pen_field(sim, pen, waypoints, &next))) {
        drove_goal_destroy(goal);
        return false;
    }
    drove_drop_goal(sim->pack);
    sim->pack->goal = goal;
    sim->pack->next_goal = next;
    if (!goal) return true;
    drove_begin_goal(goal, gates);
    return drove_fill_goal(goal, NO_WORK_LIMIT);
}

bool drove_renew_goal(drove_sim *sim, Outline pen, Outline waypoints) {
    for (const Dog *dog = sim->pack->dogs; dog && dog < sim->pack->dogs + sim->dogs.count; dog++)
        if (dog->policy && dog->policy->needs_goal)
            return drove_give_goal(sim, pen, waypoints, sim->gate_open);
    drove_drop_goal(sim->pack);
    return true;
}

void drove_refill_goal(drove_sim *sim) {
    const double longest_wait = 20; /* s */
    Pack *pack = sim->pack;
    drove_goal *next = pack->next_goal;
    if (!next) return;
    if (!is_filling(next)) {
        if (has_gates_as(barriers_of(sim), pack->goal->gates)) return;
        drove_begin_goal(next, sim->gate_open);
    }
    if (!drove_fill_goal(next,
                         work_to_finish(sim, size_of_patch(&next->march.patch), longest_wait)))
        return;
    pack->next_goal = pack->goal;
    pack->goal = next;
}
