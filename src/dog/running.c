/* From where a dog wants to be to the move that it makes. */
#include "sim.h"

#define DOG_ACCELERATION 12.0f  /* m/s^2 */
#define DOG_TURN_DEGREES 540.0f /* per second */

static Vec turn_towards(Vec heading, Vec wanted, Vec widest) {
    if (inner(heading, wanted) >= widest.x) return wanted;
    return unit(
        turned(heading, (Vec){widest.x, cross(heading, wanted) < 0 ? -widest.y : widest.y}));
}

static float top_speed_of(const drove_sim *sim, const Dog *dog) {
    return dog->top_speed > 0 ? least(dog->top_speed, sim->habits.dog_speed)
                              : sim->habits.dog_speed;
}

static void run(const drove_sim *sim, Dog *dog, Order order, Vec widest_turn) {
    float gap = distance(order.to, dog->at), dt = sim->dt;
    dog->was_at = dog->at;
    if (gap < 1e-3f || order.speed <= 0) {
        dog->velocity = (Vec){0, 0};
        return;
    }
    Vec wanted = times(minus(order.to, dog->at), 1 / gap);
    dog->heading = turn_towards(dog->heading, wanted, widest_turn);
    float speed = least(least(order.speed, top_speed_of(sim, dog)), gap / dt);
    if (!order.passing) speed = least(speed, sqrtf(DOG_ACCELERATION * gap));
    /* It slows for a turn, so that it does not swing wide or circle its mark. */
    speed *= greatest(inner(dog->heading, wanted), 0);
    speed = least(speed, norm(dog->velocity) + DOG_ACCELERATION * dt);
    const Bounds in_range = widened((Bounds){0}, (float)DROVE_MAX_RANGE);
    Vec ahead = nearest_in(in_range, along(dog->at, dog->heading, speed * dt));
    dog->at = drove_slide(barriers_of(sim), dog->at, ahead);
    /* Not from the move itself unless a wall cut it, since a first short one may round to nothing.
     */
    dog->velocity = same_point(dog->at, ahead)
                        ? times(dog->heading, speed)
                        : no_longer_than(times(minus(dog->at, dog->was_at), 1 / dt), speed);
}

static void confer(drove_sim *sim) {
    for (uint32_t p = 0; drove_policy_name(p); p++) {
        const Policy *policy = drove_policy_number(p);
        uint32_t d = 0;
        while (policy->confer && d < sim->pack.count && sim->pack.dogs[d].policy != policy) d++;
        if (policy->confer && d < sim->pack.count) policy->confer(sim);
    }
}

void drove_run_dogs(drove_sim *sim) {
    Pack *pack = &sim->pack;
    if (!pack->count) return;
    pack->overview.known = false;
    if (pack->goal) drove_update_goal(pack->goal);
    confer(sim);
    Vec widest_turn = at_angle(least(DOG_TURN_DEGREES * sim->dt, 180));
    for (Dog *dog = pack->dogs; dog < pack->dogs + pack->count; dog++) {
        Order order = dog->policy->decide(sim, dog);
        dog->target = order.to;
        run(sim, dog, drove_find_way(sim, dog, order), widest_turn);
    }
}
