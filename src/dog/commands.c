/* What a host tells a dog to do. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "dog/dog.h"
#include "dog/network.h"

drove_status drove_sim_set_policy(drove_sim *sim, uint32_t id, const char *policy,
                                  drove_error *error) {
    Dog *dog;
    drove_status status =
        policy ? drove_find_dog(sim, id, &dog, error) : drove_fail_null(error, "policy");
    if (status != DROVE_OK) return status;
    const Policy *own = drove_find_policy(policy);
    if (!own) return drove_fail_policy(policy, error);
    if (own->needs_path && !dog->patrol_path.count)
        return drove_fail(error, DROVE_BAD_INPUT, "dog %u has no path to patrol", id);
    FloatMode mode = drove_float_mode_enter();
    status = drove_give_policy(sim, dog, own, error);
    drove_float_mode_leave(mode);
    return status;
}

static void slide_dog(const drove_sim *sim, Dog *dog, Point to) {
    const drove_ground *ground = sim->ground;
    Vec from = dog->body.at;
    Vec reached = drove_slide_towards(barriers_of(sim), DROVE_BODY_RADIUS, from, to);
    Vec moved = offset_in_plan(ground, from, reached);
    if (norm(moved) > 1e-6f) dog->body.heading = unit(moved);
    dog->body.at = dog->body.was_at = dog->target = reached;
}

static drove_status direct_dog(drove_sim *sim, uint32_t id, Point point, double z, bool at_once,
                               drove_error *error) {
    Dog *dog;
    drove_status status = drove_find_dog(sim, id, &dog, error);
    if (status != DROVE_OK) return status;
    if (!at_once && !dog->policy->can_be_sent)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "dog %u follows the policy %s; only a still or player dog can be sent",
                          id, dog->policy->name);
    FloatMode mode = drove_float_mode_enter();
    status = drove_check_point(sim->ground, point, z, "the target of dog", id, error);
    if (status == DROVE_OK && at_once) slide_dog(sim, dog, point);
    if (status == DROVE_OK && !at_once)
        dog->target = on_floor(sim->ground, point, isnan(z) ? height_of_dog(sim, dog) : z);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_sim_send_dog(drove_sim *sim, uint32_t id, double x, double y, double z,
                                drove_error *error) {
    return direct_dog(sim, id, (Point){x, y}, named_floor(z), false, error);
}

drove_status drove_sim_move_dog(drove_sim *sim, uint32_t id, double x, double y,
                                drove_error *error) {
    return direct_dog(sim, id, (Point){x, y}, NAN, true, error);
}

drove_status drove_sim_teach_dog(drove_sim *sim, uint32_t id, const drove_network *network,
                                 drove_error *error) {
    Dog *dog;
    drove_network own = drove_standoff_network;
    drove_status status =
        network ? drove_find_dog(sim, id, &dog, error) : drove_fail_null(error, "network");
    if (status == DROVE_OK)
        status = drove_import_sized(&own, SIZED(drove_network), network, network->size, error);
    if (status == DROVE_OK) status = drove_check_network(&own, error);
    if (status != DROVE_OK) return status;
    drove_network *copy = drove_new_network(&sim->heap, &own);
    if (!copy) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the network");
    memcpy(weights_after(copy), own.weights, drove_weight_count(copy) * sizeof(float));
    drove_heap_free(&sim->heap, dog->network);
    dog->network = copy;
    return DROVE_OK;
}
