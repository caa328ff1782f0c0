/* Setting goals, and sending people to them. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/batch.h"

/* Makes the fields first, so that nobody has been changed if there is no memory for one. */
static bool redirect(drove_sim *sim, uint32_t goal, Destination destination) {
    People *people = sim->people;
    PeopleColumns columns = drove_people_columns(people);
    uint32_t fields[RADIUS_CLASSES];
    bool is_needed[RADIUS_CLASSES] = {0};
    for (uint32_t i = 0; i < columns.count; i++)
        is_needed[drove_radius_class(columns.kernel.radius[i])] |=
            aim_of(&columns, i)->goal == goal;
    for (uint32_t c = 0; c < RADIUS_CLASSES; c++)
        if (is_needed[c] &&
            !drove_field_for(&people->router, destination, radius_of_class(c), &fields[c]))
            return false;
    for (uint32_t i = 0; i < columns.count; i++) {
        if (aim_of(&columns, i)->goal != goal) continue;
        drove_uncount_stayer(people, &columns, i);
        columns.field[i] = fields[drove_radius_class(columns.kernel.radius[i])];
    }
    drove_tidy_fields(people);
    drove_free_destination(&sim->heap, people->goals[goal]);
    people->goals[goal] = destination;
    drove_fill_new_routes(&people->router);
    for (uint32_t i = 0; i < columns.count; i++)
        if (aim_of(&columns, i)->goal == goal)
            drove_set_off(&(Person){sim, &columns, i, people->changes});
    drove_count_activities(sim);
    return true;
}

static bool add_goal(drove_sim *sim, Destination destination) {
    People *people = sim->people;
    if (!drove_heap_reserve(&sim->heap, (void **)&people->goals, &people->goal_capacity,
                            people->goal_count + 1, sizeof destination))
        return false;
    people->goals[people->goal_count++] = destination;
    return true;
}

static drove_status set_goal(drove_sim *sim, uint32_t goal, Destination destination,
                             drove_error *error) {
    drove_status status = drove_start_people(sim, error);
    if (status != DROVE_OK) return status;
    if (goal == sim->people->goal_count ? add_goal(sim, destination)
                                        : redirect(sim, goal, destination))
        return DROVE_OK;
    drove_tidy_fields(sim->people);
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes to goal %u", goal);
}

drove_status drove_sim_set_goal(drove_sim *sim, uint32_t goal, drove_vectors corners, size_t count,
                                drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    FloatMode mode = drove_float_mode_enter();
    Destination destination = {0};
    drove_status status =
        drove_take_destination(&sim->heap, sim->ground, goal, drove_sim_count_goals(sim), corners,
                               count, &destination, error);
    if (status == DROVE_OK) status = set_goal(sim, goal, destination, error);
    if (status != DROVE_OK) drove_free_destination(&sim->heap, destination);
    drove_float_mode_leave(mode);
    return status;
}

uint32_t drove_sim_count_goals(const drove_sim *sim) {
    return sim->people ? sim->people->goal_count : 0;
}

int drove_sim_goal_corner(const drove_sim *sim, uint32_t goal, size_t index, double *x, double *y,
                          double *z) {
    if (goal >= drove_sim_count_goals(sim)) return 0;
    return drove_give_corner(sim->ground, outline_of(&sim->people->goals[goal]), index, x, y, z);
}

static drove_status send(drove_sim *sim, const drove_people *given, const uint32_t *places,
                         Errand *errands, drove_error *error) {
    People *people = sim->people;
    PeopleColumns columns = drove_people_columns(people);
    float *radii = (float *)(errands + given->count);
    bool has_goal = given->goal.data || given->own_goal.x;
    drove_status status = DROVE_OK;
    for (size_t n = 0; status == DROVE_OK && n < given->count; n++) {
        errands[n] = drove_errand_of(&columns, places[n]);
        radii[n] = columns.kernel.radius[places[n]];
        status = drove_read_errand(sim, given, n, &errands[n], error);
    }
    if (status == DROVE_OK && has_goal)
        status = drove_route_errands(sim, errands, radii, given->count, error);
    if (status != DROVE_OK) return status;
    for (size_t n = 0; n < given->count; n++)
        drove_give_errand(people, &columns, places[n], errands[n]);
    if (has_goal) drove_tidy_fields(people);
    drove_fill_new_routes(&people->router);
    for (size_t n = 0; n < given->count; n++) {
        Activity activity = activity_of(&columns, places[n]);
        if (errands[n].leaves && !has_goal && (activity == RESTING || activity == SETTLING))
            set_activity(&columns, places[n], LEAVING, people->changes);
        if (!has_goal) drove_count_stayer(people, &columns, places[n]);
        if (has_goal) drove_set_off(&(Person){sim, &columns, places[n], people->changes});
    }
    drove_count_activities(sim);
    return DROVE_OK;
}

drove_status drove_sim_send_people(drove_sim *sim, const uint32_t *ids, const drove_people *people,
                                   drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK || own.count == 0) return status;
    const char *unused = own.position.x    ? "position"
                         : own.velocity.x  ? "velocity"
                         : own.radius.data ? "radius"
                                           : NULL;
    if (unused)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "sending people cannot change their %s; leave it absent, or remove them "
                          "and add them again",
                          unused);
    uint32_t *places;
    Errand *errands = NULL;
    FloatMode mode = drove_float_mode_enter();
    status = drove_find_people(sim, ids, own.count, &places, error);
    if (status == DROVE_OK) {
        errands = drove_heap_allocate(&sim->heap,
                                      own.count * (uint64_t)(sizeof *errands + sizeof(float)));
        status = errands ? send(sim, &own, places, errands, error)
                         : drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to send %zu people",
                                      own.count);
    }
    drove_heap_free(&sim->heap, errands);
    drove_heap_free(&sim->heap, places);
    drove_float_mode_leave(mode);
    return status;
}
