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
    dog->at = drove_slide(barriers_of(sim), dog->at, along(dog->at, dog->heading, speed * dt));
    dog->velocity = no_longer_than(times(minus(dog->at, dog->was_at), 1 / dt), speed);
}

void drove_run_dogs(drove_sim *sim) {
    if (!sim->pack.count) return;
    Vec widest_turn = at_angle(least(DOG_TURN_DEGREES * sim->dt, 180));
    for (Dog *dog = sim->pack.dogs; dog < sim->pack.dogs + sim->pack.count; dog++) {
        Order order = dog->policy->decide(sim, dog);
        dog->target = order.to;
        run(sim, dog, order, widest_turn);
    }
}
