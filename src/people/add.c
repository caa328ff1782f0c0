/* Adding people. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/views.h"
#include "people/batch.h"
#include "state/scatter.h"

drove_status drove_append_people(drove_sim *sim, const Vec *positions, const float *radii,
                                 uint32_t count, drove_error *error) {
    People *people = sim->people;
    uint32_t total = people->count + count;
    if (count == 0) return DROVE_OK;
    if (!drove_heap_reserve(&sim->heap, (void **)&people->ids, &people->id_capacity, total,
                            sizeof *people->ids) ||
        !drove_heap_reserve(&sim->heap, (void **)&people->aims, &people->aim_capacity, total,
                            sizeof *people->aims) ||
        !drove_heap_reserve(&sim->heap, (void **)&people->handles, &people->handle_capacity, total,
                            sizeof *people->handles))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u people", total);
    /* Until their ids are written there, it serves as an array of zeros. */
    const void *zeros = memset(people->ids + people->count, 0, count * sizeof *people->ids);
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_floats(&positions->x, &positions->y, sizeof *positions);
    agents.wanted = drove_floats(zeros, zeros, 0);
    agents.radius = drove_strided(radii, 0);
    agents.handle = drove_strided(people->handles + people->count, 0);
    drove_status status = drove_flock_add(people->flock, &agents, error);
    if (status != DROVE_OK) return status;
    PeopleColumns columns = drove_people_columns(people);
    for (uint32_t i = people->count; i < total; i++) {
        people->ids[i] = people->next_id++;
        people->aims[i] = (Aim){0};
        columns.status[i] = (people->ids[i] & MAX_TURN) << TURN_SHIFT;
    }
    people->count = total;
    people->needs_images = true;
    people->doing[WALKING] += count;
    return DROVE_OK;
}

/* Checked, and in the simulation's own terms. */
typedef struct Newcomers {
    Errand *errands;
    float *radii;
    Vec *positions;
    float max_radius;
} Newcomers;

static drove_status check_body(const drove_people *people, size_t n, float radius,
                               drove_error *error) {
    Point velocity = people->velocity.x ? read_vector(&people->velocity, n) : (Point){0, 0};
    if (!is_walker_radius(radius))
        return drove_refuse_item(error, "person", n, ": radius is %g; it must be from %g to %g",
                                 radius, DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    if (!(fabs(velocity.x) <= DROVE_MAX_WALKING_SPEED &&
          fabs(velocity.y) <= DROVE_MAX_WALKING_SPEED))
        return drove_refuse_item(error, "person", n,
                                 ": velocity is (%g, %g); each part must be within %g of 0",
                                 velocity.x, velocity.y, DROVE_MAX_WALKING_SPEED);
    return DROVE_OK;
}

static drove_status check_newcomers(const drove_sim *sim, const drove_people *people,
                                    Newcomers *newcomers, drove_error *error) {
    if (!people->goal.data && !people->own_goal.x)
        return drove_fail(error, DROVE_BAD_INPUT, "new people need a goal or an own_goal");
    for (size_t n = 0; n < people->count; n++) {
        float radius = newcomers->radii[n] = float_at(&people->radius, n, DROVE_WALKER_RADIUS);
        newcomers->max_radius = greatest(newcomers->max_radius, radius);
        newcomers->errands[n] = (Errand){.speed = DROVE_WALKING_SPEED};
        drove_status status =
            blame(check_body(people, n, radius, error), error, DROVE_FAULT_AGENT, n);
        if (status == DROVE_OK)
            status = drove_read_errand(sim, people, n, &newcomers->errands[n], error);
        if (status != DROVE_OK) return status;
    }
    return DROVE_OK;
}

static drove_status take_positions(drove_sim *sim, const drove_people *people, Vec **positions,
                                   drove_error *error) {
    if (!people->position.x)
        return drove_fail(error, DROVE_BAD_INPUT, "new people need a position");
    *positions = drove_heap_allocate(&sim->heap, people->count * (uint64_t)sizeof **positions);
    if (!*positions)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", people->count);
    drove_status status = DROVE_OK;
    for (size_t n = 0; status == DROVE_OK && n < people->count; n++) {
        status = drove_take_walkable_point(sim->ground, read_vector(&people->position, n),
                                           z_at(&people->position, n, MAIN_FLOOR), "person", n,
                                           *positions + n, error);
        blame(status, error, DROVE_FAULT_AGENT, n);
    }
    return status;
}

static drove_status admit(drove_sim *sim, const drove_people *given, const Newcomers *newcomers,
                          drove_error *error) {
    People *people = sim->people;
    uint32_t first = people->count;
    drove_status status =
        drove_route_errands(sim, newcomers->errands, newcomers->radii, given->count, error);
    if (status == DROVE_OK)
        status = drove_append_people(sim, newcomers->positions, newcomers->radii,
                                     (uint32_t)given->count, error);
    if (status != DROVE_OK) {
        drove_tidy_fields(people);
        return status;
    }
    drove_fill_new_routes(&people->router);
    PeopleColumns columns = drove_people_columns(people);
    for (uint32_t n = 0, i = first; i < columns.count; n++, i++) {
        Point velocity = given->velocity.x ? read_vector(&given->velocity, n) : (Point){0, 0};
        columns.kernel.vx[i] = (float)velocity.x;
        columns.kernel.vy[i] = (float)velocity.y;
        drove_give_errand(people, &columns, i, newcomers->errands[n]);
        drove_set_off(&(Person){sim, &columns, i, people->changes});
        give_word(&given->id, n, &people->ids[i]);
    }
    drove_count_activities(sim);
    return DROVE_OK;
}

/* `area` is NULL to put them where the batch says. */
static drove_status add_people(drove_sim *sim, const drove_people *people, Scattering *area,
                               drove_error *error) {
    uint32_t next_id = sim->people ? sim->people->next_id : 0;
    if (people->count > DROVE_MAX_AGENTS - drove_sim_count_people(sim) ||
        people->count > UINT32_MAX - next_id)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a simulation holds at most %u people at once, and %u in all",
                          DROVE_MAX_AGENTS, UINT32_MAX);
    Newcomers newcomers = {
        drove_heap_allocate(&sim->heap, people->count * (uint64_t)(sizeof(Errand) + sizeof(float))),
        NULL, NULL, 0};
    if (!newcomers.errands)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", people->count);
    newcomers.radii = (float *)(newcomers.errands + people->count);
    drove_status status = check_newcomers(sim, people, &newcomers, error);
    if (status == DROVE_OK && area) {
        area->first_id = next_id;
        area->count = (uint32_t)people->count;
        area->radius = newcomers.max_radius;
        status = drove_scatter_positions(sim, area, &newcomers.positions, error);
    } else if (status == DROVE_OK) {
        status = take_positions(sim, people, &newcomers.positions, error);
    }
    if (status == DROVE_OK) status = drove_start_people(sim, error);
    if (status == DROVE_OK) status = admit(sim, people, &newcomers, error);
    drove_heap_free(&sim->heap, newcomers.errands);
    drove_heap_free(&sim->heap, newcomers.positions);
    return status;
}

static drove_status add_batch(drove_sim *sim, const drove_people *people, Scattering *area,
                              drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK || own.count == 0) return status;
    if (area && own.position.x)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "scattered people are placed by their area, so position must be absent");
    FloatMode mode = drove_float_mode_enter();
    status = add_people(sim, &own, area, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_sim_add_people(drove_sim *sim, const drove_people *people, drove_error *error) {
    return add_batch(sim, people, NULL, error);
}

drove_status drove_sim_scatter_people(drove_sim *sim, const drove_people *people,
                                      drove_vectors corners, size_t corner_count,
                                      drove_error *error) {
    Scattering area = {"person", .purpose = FOR_PERSON_PLACE, .corners = corners,
                       .corner_count = corner_count};
    return add_batch(sim, people, &area, error);
}

drove_status drove_sim_check_area(drove_sim *sim, drove_vectors corners, size_t count, float radius,
                                  drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (!(radius >= DROVE_MIN_WALKER_RADIUS && radius <= DROVE_MAX_WALKER_RADIUS))
        return drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be from %g to %g", radius,
                          DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    Scattering one = {"person",         .count = 1,         .purpose = FOR_PERSON_PLACE,
                      .radius = radius, .corners = corners, .corner_count = count};
    Vec *place = NULL;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_scatter_positions(sim, &one, &place, error);
    drove_float_mode_leave(mode);
    drove_heap_free(&sim->heap, place);
    return status;
}
