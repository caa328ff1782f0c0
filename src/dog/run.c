/* One step of the dogs: each policy gives an order, and each dog runs by it. */
#include "base/dithering.h"
#include "dog/dog.h"

#define DOG_ACCELERATION 12.0f  /* m/s^2 */
#define DOG_TURN_DEGREES 540.0f /* per second */

static float top_speed_of(const drove_sim *sim, const Dog *dog) {
    float on_the_level = dog->top_speed > 0 ? least(dog->top_speed, sim->constants.dog_speed)
                                            : sim->constants.dog_speed;
    return on_the_level * share_on_slope(sim, dog->body.at, dog->body.heading);
}

static bool is_in_use(const drove_sim *sim, const Policy *policy) {
    for (uint32_t d = 0; d < sim->dogs.count; d++)
        if (sim->pack->dogs[d].policy == policy) return true;
    return false;
}

static void coordinate(drove_sim *sim) {
    for (uint32_t p = 0; drove_policy_number(p); p++) {
        const Policy *policy = drove_policy_number(p);
        if (policy->coordinate && is_in_use(sim, policy)) policy->coordinate(sim);
    }
}

static void think(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    drove_sim *sim = context;
    for (Dog *dog = sim->pack->dogs + begin; dog < sim->pack->dogs + end; dog++) {
        if (!dog->policy->is_serial) dog->order = dog->policy->decide(sim, dog);
        dog->target = dog->order.to;
        dog->order.to = beside(sim->ground, dog->body.at, dog->order.to);
        dog->order.berth.centre = beside(sim->ground, dog->body.at, dog->order.berth.centre);
        drove_plan_dog(sim, dog, worker);
    }
}

static void cross_portal(const drove_ground *ground, Dog *dog) {
    Copies home;
    if (!copies_of(ground, dog->body.at, 0, &home)) return;
    dog->body.at.x += home.shift[0];
    dog->body.was_at.x += home.shift[0];
    dog->path.planned_for = beside(ground, dog->body.at, dog->path.planned_for);
    for (uint32_t p = 0; p < dog->path.count; p++) dog->path.points[p].x += home.shift[0];
}

/* In order, since each keeps clear of those before it. */
static void move(drove_sim *sim) {
    Vec widest_turn = at_angle(least(DOG_TURN_DEGREES * sim->dt, 180));
    for (Dog *dog = sim->pack->dogs; dog < sim->pack->dogs + sim->dogs.count; dog++) {
        Order order = drove_follow_path(barriers_of(sim), &dog->path, dog->body.at, dog->order);
        if (sim->people.count) order = drove_mind_people(sim, dog, order);
        RunLimits limits = {top_speed_of(sim, dog), DOG_ACCELERATION, widest_turn,
                            dither_for(sim->steps, sim->dt)};
        drove_run_body(barriers_of(sim), &dog->body, order, limits, sim->dt);
        drove_keep_dog_clear(sim, dog);
        cross_portal(sim->ground, dog);
    }
}

void drove_run_dogs(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!sim->dogs.count) return;
    pack->summary.known = false;
    if (pack->goal) drove_update_goal(pack->goal);
    coordinate(sim);
    for (Dog *dog = pack->dogs; dog < pack->dogs + sim->dogs.count; dog++)
        if (dog->policy->is_serial) dog->order = dog->policy->decide(sim, dog);
    drove_flock_parallel_for(sim->sheep.flock, sim->dogs.count, 1, think, sim);
    move(sim);
}
