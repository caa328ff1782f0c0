/* Adding and removing dogs. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "dog/dog.h"

const Kind drove_dog_kind = {.singular = "dog", .plural = "dogs", .most = DROVE_MAX_DOGS};

drove_status drove_dog_options_init(drove_dog_options *options, size_t size) {
    drove_dog_options defaults = {.size = size, .policy = "still", .z = MAIN_FLOOR};
    return drove_export_sized(options, size, &defaults, sizeof defaults);
}

/* The threats share the dogs' block. */
static bool grow_pack(drove_sim *sim) {
    Pack *pack = sim->pack;
    uint32_t capacity = 2 * pack->capacity + 1;
    Dog *dogs = drove_heap_allocate(
        &sim->heap, capacity * (sizeof(Dog) + (1 + IMAGE_COLUMNS) * sizeof(Threat)));
    if (!dogs) return false;
    if (sim->dogs.count) memcpy(dogs, pack->dogs, sim->dogs.count * sizeof *dogs);
    drove_heap_free(&sim->heap, pack->dogs);
    pack->dogs = dogs;
    pack->capacity = capacity;
    sim->threats = (Threat *)(dogs + capacity);
    sim->threat_count = 0;
    return true;
}

Dog *drove_new_dog(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!drove_reserve_members(&sim->heap, &sim->dogs, 1)) return NULL;
    if (sim->dogs.count == pack->capacity && !grow_pack(sim)) return NULL;
    Dog *dog = &pack->dogs[sim->dogs.count];
    *dog = (Dog){.id = sim->dogs.next_id, .path.age = AGE_WITHOUT_A_PLAN};
    if (!pack->team_workspace)
        pack->team_workspace = as_scratch(drove_heap_allocate(&sim->heap, TEAM_BYTES));
    if (!pack->team_workspace || !drove_reserve_searches(sim) || !drove_make_flee_field(sim, dog))
        return NULL;
    return dog;
}

static void free_dog(Dog *dog, Heap *heap) {
    drove_heap_free(heap, dog->state);
    drove_heap_free(heap, dog->patrol_path.corners);
    drove_heap_free(heap, dog->flee);
    drove_heap_free(heap, dog->network);
}

void drove_free_pack(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!pack) return;
    for (uint32_t d = 0; d < sim->dogs.count; d++) free_dog(&pack->dogs[d], &sim->heap);
    drove_drop_goal(pack);
    drove_heap_free(&sim->heap, pack->marches);
    drove_heap_free(&sim->heap, pack->team_workspace);
    drove_heap_free(&sim->heap, pack->dogs);
    drove_heap_free(&sim->heap, pack->open_ground);
    drove_heap_free(&sim->heap, pack->flee_workspaces);
    drove_heap_free(&sim->heap, pack);
}

bool drove_attach_policy(Heap *heap, Dog *dog, const Policy *policy) {
    void *state = NULL;
    if (policy->state_bytes) {
        state = drove_heap_allocate(heap, policy->state_bytes);
        if (!state) return false;
        memset(state, 0, policy->state_bytes);
    }
    drove_heap_free(heap, dog->state);
    dog->state = state;
    dog->policy = policy;
    return true;
}

drove_status drove_give_policy(drove_sim *sim, Dog *dog, const Policy *policy, drove_error *error) {
    if (policy->needs_goal && !sim->pack->goal &&
        !drove_give_goal(sim, sim->pen_outline, sim->waypoints))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the way to the pen");
    if (dog->policy == policy) return DROVE_OK;
    if (!drove_attach_policy(&sim->heap, dog, policy))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the policy %s", policy->name);
    dog->target = dog->body.at;
    dog->leg = 0;
    return DROVE_OK;
}

static drove_status add_dog(drove_sim *sim, const drove_dog_options *options, drove_error *error) {
    drove_status status = drove_check_newcomers(&sim->dogs, 1, error);
    if (status != DROVE_OK) return status;
    if (!options->policy) return drove_fail_null(error, "policy");
    const Policy *policy = drove_find_policy(options->policy);
    if (!policy) return drove_fail_policy(options->policy, error);
    if (policy->needs_path && options->path_count == 0)
        return drove_fail(error, DROVE_BAD_INPUT, "a %s needs a path", policy->name);
    if (!(options->speed >= 0))
        return drove_fail(error, DROVE_BAD_INPUT, "speed is %g; it must be 0 or more",
                          options->speed);
    Dog *dog = drove_new_dog(sim);
    if (!dog) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a dog");
    drove_shape patrol_path = {DROVE_FENCE, options->path_count, options->path, "the path"};
    status = drove_take_walkable_point(sim->ground, (Point){options->x, options->y}, options->z,
                                       "dog", dog->id, &dog->body.at, error);
    if (status == DROVE_OK)
        status = drove_take_points(sim->ground, &sim->heap, &patrol_path, &dog->patrol_path, error);
    if (status == DROVE_OK) status = drove_give_policy(sim, dog, policy, error);
    if (status != DROVE_OK) {
        free_dog(dog, &sim->heap);
        return status;
    }
    drove_enrol(&sim->dogs, 1);
    dog->body.was_at = dog->body.at;
    dog->body.heading =
        dog->patrol_path.count
            ? unit(offset_in_plan(sim->ground, dog->body.at, dog->patrol_path.corners[0]))
            : (Vec){0, 0};
    if (norm(dog->body.heading) == 0) dog->body.heading = (Vec){1, 0};
    dog->top_speed = least(options->speed, (float)DROVE_MAX_MAGNITUDE);
    dog->loops = options->loop != 0;
    return DROVE_OK;
}

drove_status drove_sim_add_dog(drove_sim *sim, const drove_dog_options *options, uint32_t *id,
                               drove_error *error) {
    if (!sim || !options) return drove_fail_null(error, sim ? "options" : "sim");
    drove_dog_options own;
    drove_dog_options_init(&own, sizeof own);
    drove_status status =
        drove_import_sized(&own, SIZED(drove_dog_options), options, options->size, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = add_dog(sim, &own, error);
    drove_float_mode_leave(mode);
    if (status == DROVE_OK && id) *id = sim->dogs.next_id - 1;
    return status;
}

drove_status drove_find_dog(drove_sim *sim, uint32_t id, Dog **dog, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_check_ids(&sim->dogs, &id, 1, error);
    if (status == DROVE_OK)
        *dog = sim->pack->dogs + (drove_find_member(&sim->dogs, id) - sim->dogs.members);
    return status;
}

drove_status drove_sim_remove_dog(drove_sim *sim, uint32_t id, drove_error *error) {
    Dog *dog;
    drove_status status = drove_find_dog(sim, id, &dog, error);
    if (status != DROVE_OK) return status;
    free_dog(dog, &sim->heap);
    drove_remove_members(sim, &sim->dogs, &id, 1, NULL);
    drove_close_up_members(&sim->dogs);
    memmove(dog, dog + 1, (size_t)(sim->pack->dogs + sim->dogs.count - dog) * sizeof *dog);
    return DROVE_OK;
}
