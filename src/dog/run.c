/* One step of the dogs: each policy gives an order, and each dog runs by it. */
#include "dog/dog.h"

#define DOG_ACCELERATION 12.0f  /* m/s^2 */
#define DOG_TURN_DEGREES 540.0f /* per second */

static float top_speed_of(const drove_sim *sim, const Dog *dog) {
    return dog->top_speed > 0 ? least(dog->top_speed, sim->constants.dog_speed)
                              : sim->constants.dog_speed;
}

static bool is_in_use(const Pack *pack, const Policy *policy) {
    for (uint32_t d = 0; d < pack->count; d++)
        if (pack->dogs[d].policy == policy) return true;
    return false;
}

static void coordinate(drove_sim *sim) {
    for (uint32_t p = 0; drove_policy_number(p); p++) {
        const Policy *policy = drove_policy_number(p);
        if (policy->coordinate && is_in_use(sim->pack, policy)) policy->coordinate(sim);
    }
}

void drove_run_dogs(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!pack->count) return;
    pack->summary.known = false;
    if (pack->goal) drove_update_goal(pack->goal);
    coordinate(sim);
    Vec widest_turn = at_angle(least(DOG_TURN_DEGREES * sim->dt, 180));
    for (Dog *dog = pack->dogs; dog < pack->dogs + pack->count; dog++) {
        Order order = dog->policy->decide(sim, dog);
        dog->target = order.to;
        order = drove_follow_path(&sim->navigator, &dog->path, dog->body.at, order, sim->dt);
        RunLimits limits = {top_speed_of(sim, dog), DOG_ACCELERATION, widest_turn};
        drove_run_body(barriers_of(sim), &dog->body, order, limits, sim->dt);
    }
}
