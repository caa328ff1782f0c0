/* A policy that the host supplies. */
#include "sim.h"

static Order ask_host(drove_sim *sim, Dog *dog) {
    if (!dog->host_policy) return (Order){.to = dog->at}; /* as after a load */
    drove_dog itself;
    drove_sim_dog(sim, (uint32_t)(dog - sim->pack.dogs), &itself, sizeof itself);
    Herd herd = drove_herd_of(sim);
    Point origin = sim->ground->origin;
    herd.kernel.origin_x = origin.x, herd.kernel.origin_y = origin.y;
    drove_observation observation = {
        sizeof observation, sim, &itself, &herd.kernel, (double)sim->steps * sim->step_seconds,
        sim->flock};
    drove_order order = {.size = sizeof order, .x = itself.x, .y = itself.y, .speed = INFINITY};
    dog->host_policy(dog->host_context, &observation, &order);

    Point to = {order.x, order.y}, shunned = {order.berth_x, order.berth_y};
    if (!in_range(origin, to) || !(order.speed > 0)) return (Order){.to = dog->at};
    Order own = {.to = to_local(origin, to), .speed = order.speed};
    /* This berth covers all the ground that there can be, and unlike INFINITY it keeps sums finite.
     */
    const float everywhere = 4 * (float)DROVE_MAX_RANGE;
    if (in_range(origin, shunned) && order.berth > 0)
        own.berth = (Berth){to_local(origin, shunned), least(order.berth, everywhere)};
    return own;
}

const Policy drove_host_policy = {"host", .decide = ask_host};
