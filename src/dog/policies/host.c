/* A policy that the host supplies. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "dog/dog.h"

/* Not saved: a pointer means nothing to another process. */
typedef struct Callback {
    drove_policy function;
    void *context;
} Callback;

static Order decide(drove_sim *sim, Dog *dog) {
    Callback callback = *(const Callback *)dog->state;
    if (!callback.function) return (Order){.to = dog->body.at}; /* as after a load */
    drove_dog itself;
    drove_sim_dog(sim, (uint32_t)(dog - sim->pack->dogs), &itself, sizeof itself);
    SheepColumns columns = drove_sheep_columns(sim);
    Point origin = sim->ground->origin;
    columns.kernel.origin_x = origin.x;
    columns.kernel.origin_y = origin.y;
    drove_observation observation = {
        sizeof observation, sim, &itself, &columns.kernel, (double)sim->steps * sim->step_seconds,
        sim->sheep.flock};
    drove_order order = {.size = sizeof order,
                         .x = itself.x,
                         .y = itself.y,
                         .speed = INFINITY,
                         .z = itself.surface.height};
    callback.function(callback.context, &observation, &order);

    Point to = {order.x, order.y};
    Point berth = {order.berth_x, order.berth_y};
    if (!in_range(origin, to) || !(order.speed > 0)) return (Order){.to = dog->body.at};
    if (isnan(order.z)) order.z = itself.surface.height;
    Order own = {.to = on_floor(sim->ground, to, order.z), .speed = order.speed};
    /* This berth covers all the ground that there can be, and unlike INFINITY it keeps sums finite.
     */
    const float everywhere = 4 * (float)DROVE_MAX_RANGE;
    if (in_range(origin, berth) && order.berth > 0)
        own.berth = (Berth){on_floor(sim->ground, berth, order.z), least(order.berth, everywhere)};
    return own;
}

const Policy drove_host_policy = {"host", .decide = decide, .state_bytes = sizeof(Callback),
                                  .is_serial = true};

drove_status drove_sim_guide_dog(drove_sim *sim, uint32_t id, drove_policy policy, void *context,
                                 drove_error *error) {
    if (!policy) return drove_fail_null(error, "policy");
    Dog *dog;
    drove_status status = drove_find_dog(sim, id, &dog, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = drove_give_policy(sim, dog, &drove_host_policy, error);
    drove_float_mode_leave(mode);
    if (status == DROVE_OK) *(Callback *)dog->state = (Callback){policy, context};
    return status;
}
