#include "people/batch.h"

#include "base/errors.h"
#include "base/sized.h"
#include "base/views.h"

drove_status drove_people_init(drove_people *people, size_t size) {
    return drove_export_sized(people, size, &(drove_people){.size = size}, sizeof *people);
}

drove_status drove_take_people(drove_people *people, const drove_people *hosts,
                               drove_error *error) {
    if (!hosts) return drove_fail_null(error, "people");
    drove_people_init(people, sizeof *people);
    ViewCheck check = {
        .error = error,
        .status = drove_import_sized(people, SIZED(drove_people), hosts, hosts->size, error)};
    check.count = people->count;
    drove_check_vectors3(&check, "position", &people->position);
    drove_check_vectors(&check, "velocity", &people->velocity);
    drove_check_vectors3(&check, "own_goal", &people->own_goal);
    drove_check_vectors(&check, "heading", &people->heading);
    drove_check_vectors3(&check, "shown", &people->shown);
    drove_check_values(&check, "goal", &people->goal, sizeof(uint32_t));
    drove_check_values(&check, "speed", &people->speed, sizeof(float));
    drove_check_values(&check, "radius", &people->radius, sizeof(float));
    drove_check_values(&check, "leaves", &people->leaves, sizeof(uint32_t));
    drove_check_values(&check, "id", &people->id, sizeof(uint32_t));
    drove_check_values(&check, "state", &people->state, sizeof(uint32_t));
    drove_check_values(&check, "height", &people->height, sizeof(float));
    if (check.status == DROVE_OK && people->count > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "a simulation holds at most %u people",
                          DROVE_MAX_AGENTS);
    return check.status;
}

static drove_status read_errand(const drove_sim *sim, const drove_people *people, size_t n,
                                Errand *errand, drove_error *error) {
    uint32_t goals = drove_sim_count_goals(sim);
    uint32_t leaves = word_at(&people->leaves, n, errand->leaves);
    errand->aim.goal =
        word_at(&people->goal, n, people->own_goal.x ? DROVE_OWN_GOAL : errand->aim.goal);
    errand->speed = float_at(&people->speed, n, errand->speed);
    errand->leaves = leaves != 0;
    if (leaves > 1)
        return drove_refuse_item(error, "person", n,
                                 ": leaves is %u; it must be a uint32_t of 0 or 1", leaves);
    if (!(errand->speed >= 0 && errand->speed <= DROVE_MAX_WALKING_SPEED))
        return drove_refuse_item(error, "person", n, ": speed is %g; it must be from 0 to %g",
                                 errand->speed, DROVE_MAX_WALKING_SPEED);
    if (errand->aim.goal != DROVE_OWN_GOAL && errand->aim.goal >= goals)
        return drove_refuse_item(error, "person", n, " has goal %u, but there are only %u",
                                 errand->aim.goal, goals);
    if (errand->aim.goal == DROVE_OWN_GOAL && people->goal.data && !people->own_goal.x)
        return drove_refuse_item(error, "person", n, " has DROVE_OWN_GOAL, but own_goal is absent");
    return DROVE_OK;
}

drove_status drove_read_errand(const drove_sim *sim, const drove_people *people, size_t n,
                               Errand *errand, drove_error *error) {
    drove_status status =
        blame(read_errand(sim, people, n, errand, error), error, DROVE_FAULT_AGENT, n);
    if (status != DROVE_OK || errand->aim.goal != DROVE_OWN_GOAL || !people->own_goal.x)
        return status;
    status = drove_take_walkable_point(sim->ground, read_vector(&people->own_goal, n),
                                       z_at(&people->own_goal, n, MAIN_FLOOR), "the goal of person",
                                       n, &errand->aim.point, error);
    return blame(status, error, DROVE_FAULT_OWN_GOAL, n);
}

drove_status drove_route_errands(drove_sim *sim, Errand *errands, const float *radii, size_t count,
                                 drove_error *error) {
    People *people = sim->people;
    for (size_t n = 0; n < count; n++) {
        Errand *errand = &errands[n];
        if (drove_field_for(&people->router, destination_of(people, errand->aim), radii[n],
                            &errand->field))
            continue;
        drove_tidy_fields(people);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes of person %zu", n);
    }
    return DROVE_OK;
}

Errand drove_errand_of(const PeopleColumns *columns, uint32_t i) {
    return (Errand){*aim_of(columns, i), columns->field[i], columns->speed[i],
                    (columns->status[i] & LEAVES) != 0};
}

void drove_give_errand(People *people, const PeopleColumns *columns, uint32_t i, Errand errand) {
    drove_uncount_stayer(people, columns, i);
    *aim_of(columns, i) = errand.aim;
    columns->field[i] = errand.field;
    columns->speed[i] = errand.speed;
    columns->status[i] = (columns->status[i] & ~(uint32_t)LEAVES) | (errand.leaves ? LEAVES : 0);
}

void drove_tidy_fields(People *people) {
    PeopleColumns columns = drove_people_columns(people);
    for (uint32_t i = 0; i < columns.count; i++) mark_field_used(&people->router, columns.field[i]);
    drove_drop_unused_fields(&people->router);
}

static drove_status look_up(const People *people, const uint32_t *ids, size_t count,
                            uint32_t *places, uint32_t *place_by_index, drove_error *error) {
    uint32_t present = people ? people->count : 0;
    PeopleColumns columns = people ? drove_people_columns(people) : (PeopleColumns){0};
    for (uint32_t i = 0; i < present; i++) place_by_index[columns.kernel.index[i]] = i;
    for (size_t n = 0; n < count; n++) {
        uint32_t index = present ? index_of_id(people->ids, present, ids[n]) : 0;
        if (index == present)
            return drove_fail(error, DROVE_STALE_HANDLE,
                              "there is no person %u: they have left, or were never added", ids[n]);
        if (place_by_index[index] == UINT32_MAX)
            return drove_fail(error, DROVE_STALE_HANDLE, "person %u is listed twice", ids[n]);
        places[n] = place_by_index[index];
        place_by_index[index] = UINT32_MAX;
    }
    return DROVE_OK;
}

drove_status drove_find_people(drove_sim *sim, const uint32_t *ids, size_t count, uint32_t **places,
                               drove_error *error) {
    size_t present = drove_sim_count_people(sim);
    *places = NULL;
    if (count && !ids) return drove_fail_null(error, "ids");
    /* No more than are present can be found before an id fails. */
    *places = drove_heap_allocate(&sim->heap, 2 * (uint64_t)present * sizeof **places);
    if (!*places)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to find %zu people", count);
    return look_up(sim->people, ids, count, *places, *places + present, error);
}
