#include "people/people.h"

#include "base/errors.h"

static drove_status make_flock(const drove_sim *sim, drove_flock **flock, drove_error *error) {
    drove_options options = sim->kernel_options;
    drove_add_image_columns(&options, sim->ground, PERSON_COLUMNS);
    options.skin = 0;
    options.contact_passes = 8; /* people seldom press hard */
    options.capacity = 1; /* so that it has a table of handles, and leaving allocates nothing */
    drove_profile walker;
    drove_profile_init(&walker, sizeof walker);
    walker.sight = 3;
    walker.space = 0;
    walker.view_degrees = 360;
    walker.cohesion = 0;
    walker.alignment = 0;
    walker.separation = 0;
    walker.max_speed = DROVE_MAX_WALKING_SPEED;
    drove_status status = drove_flock_create(&options, flock, error);
    if (status == DROVE_OK) status = drove_flock_set_profiles(*flock, &walker, 1, error);
    if (status != DROVE_OK) return status;
    drove_flock_time_phases(*flock, sim->timing);
    drove_flock_confine(*flock, drove_confine_people, drove_confine_pushed_person);
    return DROVE_OK;
}

drove_status drove_start_people(drove_sim *sim, drove_error *error) {
    const float between_decisions = 0.27f; /* s at most, if steps are short enough */
    if (sim->people) return DROVE_OK;
    size_t bytes = sim->threads * sizeof(ActivityChanges) + sizeof(People);
    ActivityChanges *block = drove_heap_allocate(&sim->heap, bytes);
    if (!block) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for people");
    memset(block, 0, bytes);
    People *people = sim->people = (People *)(block + sim->threads);
    people->changes = block;
    people->decision_period =
        min_u32(1u << bit_width((uint32_t)(between_decisions / sim->dt) / 2), MAX_TURN + 1);
    drove_status status = drove_start_router(&people->router, &sim->heap, barriers_of(sim), error);
    if (status == DROVE_OK) status = make_flock(sim, &people->flock, error);
    if (status != DROVE_OK) drove_free_people(sim);
    return status;
}

void drove_free_people(drove_sim *sim) {
    People *people = sim->people;
    if (!people) return;
    drove_stop_router(&people->router);
    drove_flock_destroy(people->flock);
    for (uint32_t g = 0; g < people->goal_count; g++)
        drove_free_destination(&sim->heap, people->goals[g]);
    drove_heap_free(&sim->heap, people->goals);
    drove_heap_free(&sim->heap, people->ids);
    drove_heap_free(&sim->heap, people->aims);
    drove_heap_free(&sim->heap, people->handles);
    drove_heap_free(&sim->heap, people->changes);
    sim->people = NULL;
}

PeopleColumns drove_people_columns_in(const People *people, const drove_arrays *arrays) {
    void *const *extra = arrays->extra;
    return (PeopleColumns){*arrays,
                           (uint32_t)arrays->count,
                           extra[PERSON_STATUS],
                           extra[PERSON_FIELD],
                           extra[PERSON_SPEED],
                           people->ids,
                           people->aims};
}

PeopleColumns drove_people_columns(const People *people) {
    drove_arrays arrays;
    drove_flock_arrays(people->flock, &arrays, sizeof arrays);
    return drove_people_columns_in(people, &arrays);
}

void drove_count_activities(drove_sim *sim) {
    People *people = sim->people;
    for (ActivityChanges *changes = people->changes; changes < people->changes + sim->threads;
         changes++) {
        for (uint32_t activity = 0; activity < ACTIVITIES; activity++)
            people->doing[activity] += changes->by[activity];
        *changes = (ActivityChanges){0};
    }
}

size_t drove_sim_count_people(const drove_sim *sim) { return sim->people ? sim->people->count : 0; }

drove_flock *drove_sim_people_flock(drove_sim *sim) {
    return sim->people ? sim->people->flock : NULL;
}
