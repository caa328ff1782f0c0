#include "api/changes.h"

#include "base/errors.h"
#include "dog/dog.h"
#include "people/people.h"

static drove_status make_ready(void *context, drove_error *error) {
    drove_sim *sim = context;
    for (uint32_t d = 0; d < sim->dogs.count; d++)
        if (!sim->pack->dogs[d].flee && !drove_make_flee_field(sim, &sim->pack->dogs[d]))
            return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the dogs' fields");
    return DROVE_OK;
}

/* Returns whether any was moved. */
static bool push_out(drove_sim *sim, Population *population, Bounds box) {
    const drove_arrays arrays = drove_arrays_of_population(population);
    const Bounds around = widened(box, DROVE_MAX_WALKER_RADIUS);
    bool has_moved_any = false;
    for (uint32_t i = 0; i < arrays.count; i++) {
        const Vec at = {arrays.x[i], arrays.y[i]};
        if (gap_to_box(around, at) > 0 || gap_to_box(box, at) > arrays.radius[i]) continue;
        Vec to = drove_step_out(&sim->router.site,
                                greatest(arrays.radius[i], DROVE_MIN_WALKER_RADIUS), at);
        if (same_point(to, at)) continue;
        const drove_agents one = {
            .size = sizeof one, .count = 1, .position = drove_floats(&to.x, &to.y, sizeof to)};
        drove_flock_write(population->flock, &drove_find_member(population, arrays.id[i])->handle,
                          &one, NULL);
        has_moved_any = true;
    }
    population->needs_images |= has_moved_any;
    return has_moved_any;
}

static void push_out_sheep(drove_sim *sim, Bounds box) {
    const SheepColumns sheep = drove_sheep_columns(sim);
    for (uint32_t i = 0; i < sheep.count; i++)
        if (gap_to_box(box, position_of(&sheep, i)) < 2 * FAR_REACH) sheep.room[i] = 0;
    if (push_out(sim, &sim->sheep, box)) sim->keeps_order = false;
}

static void note_change(void *context, Bounds box, const Feature *obstacle) {
    drove_sim *sim = context;
    for (Dog *dog = sim->pack->dogs; dog && dog < sim->pack->dogs + sim->dogs.count; dog++) {
        retry_blocked_path(&dog->path);
        if (dog->flee &&
            gap_to_box(box, centre_of_hex(dog->flee->centre)) < FLEE_RADIUS + 2 * FAR_REACH)
            dog->flee->gain = 0;
        if (!obstacle || gap_to_box(box, dog->body.at) > DROVE_BODY_RADIUS) continue;
        dog->body.at = dog->body.was_at =
            drove_step_out(&sim->router.site, DROVE_BODY_RADIUS, dog->body.at);
        dog->path = (Path){.age = AGE_WITHOUT_A_PLAN};
    }
    if (obstacle && sim->sheep.count) push_out_sheep(sim, box);
    if (obstacle && sim->people.count) push_out(sim, &sim->people, box);
}

static drove_status note_goal(void *context, uint32_t goal, drove_error *error) {
    drove_sim *sim = context;
    drove_status status = drove_start_crowd(sim, error);
    if (status == DROVE_OK && goal < sim->router.goal_count) drove_recall_people(sim, goal);
    return status;
}

const RouterOwner drove_simulation_as_owner = {make_ready, note_change, note_goal};
