/* Adding and removing people. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/views.h"
#include "people/batch.h"
#include "people/journeys.h"
#include "people/measure/measures.h"
#include "people/spacing.h"
#include "state/placing.h"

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

static drove_status check_entrants(const drove_sim *sim, const drove_people *people,
                                   const Entrants *entrants, float *max_radius,
                                   drove_error *error) {
    for (size_t n = 0; n < people->count; n++) {
        float radius = entrants->radii[n] = float_at(&people->radius, n, DROVE_WALKER_RADIUS);
        *max_radius = greatest(*max_radius, radius);
        entrants->trips[n] = NEW_TRIP;
        drove_status status =
            blame(check_body(people, n, radius, error), error, DROVE_FAULT_AGENT, n);
        if (status == DROVE_OK)
            status = drove_read_trip(sim, people, n, &entrants->trips[n], error);
        if (status != DROVE_OK) return status;
    }
    return DROVE_OK;
}

drove_status drove_make_entrants(drove_sim *sim, Entrants *entrants, drove_error *error) {
    drove_status status = drove_check_newcomers(&sim->people, entrants->count, error);
    if (status != DROVE_OK) return status;
    entrants->trips =
        drove_heap_allocate(&sim->heap, entrants->count * (uint64_t)(sizeof(Trip) + sizeof(float)));
    if (!entrants->trips)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", entrants->count);
    entrants->radii = (float *)(entrants->trips + entrants->count);
    return DROVE_OK;
}

/* The way that they are going, or else towards their goal. */
static Vec first_facing(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Trip *trip = &walker->person->trip;
    const Vec at = where_is(walker);
    Vec facing = unit(velocity_of_walker(walker));
    if (is_zero(facing)) facing = unit(wanted_by(walker));
    if (is_zero(facing)) facing = trip->stance;
    if (is_zero(facing))
        facing = unit(
            offset_in_plan(sim->ground, at,
                           drove_nearest_entrance(sim->ground, destination_of(sim, trip), at).at));
    return is_zero(facing) ? (Vec){1, 0} : facing;
}

/* Turns each trip into the first part of it. `progress` is NULL unless there are journeys. */
static void plan_trips(const drove_sim *sim, const Entrants *entrants, Progress *progress) {
    for (uint32_t n = 0; n < entrants->count; n++) {
        Trip *trip = &entrants->trips[n];
        if (progress)
            progress[n] = drove_plan_for_newcomer(sim, sim->people.next_id + n,
                                                  word_at(&entrants->journeys, n, 0), trip);
        if (trip->is_idle) trip->own_goal = entrants->positions[n];
    }
}

static drove_status admit(drove_sim *sim, const Entrants *entrants, const drove_people *given,
                          const Progress *progress, drove_error *error) {
    const NewBodies bodies = {(uint32_t)entrants->count, entrants->positions, entrants->radii,
                              masses_of(entrants->trips, entrants->count)};
    Newcomers added;
    drove_status status =
        drove_route_trips(sim, entrants->trips, entrants->radii, entrants->count, error);
    if (status != DROVE_OK) return status;
    status = drove_add_members(&sim->heap, &sim->people, bodies, &added, error);
    if (status != DROVE_OK) {
        drove_unroute_trips(sim, entrants->trips, entrants->count);
        return status;
    }
    Work work = drove_work_for_orders(sim);
    for (uint32_t n = 0, i = added.places.begin; i < added.places.end; n++, i++) {
        Point velocity = given->velocity.x ? read_vector(&given->velocity, n) : (Point){0, 0};
        added.arrays.vx[i] = (float)velocity.x;
        added.arrays.vy[i] = (float)velocity.y;
        Walker walker = walker_at(sim, &added.arrays, i, 0);
        walker.person->trip = entrants->trips[n];
        walker.person->radius = entrants->radii[n];
        drove_count_person(sim, walker.person, 1);
        if (progress) drove_keep_progress(sim, walker.person, progress[n]);
        if (sim->measures) drove_measure_entrance(sim, walker.person);
        if (entrants->events) note_events(&walker, entrants->events);
        drove_set_off(sim, &walker, true, &work);
        walker.person->faced = walker.person->facing = first_facing(&walker);
        give_word(&given->id, n, &walker.person->id);
    }
    drove_count_activities(sim);
    return DROVE_OK;
}

drove_status drove_admit(drove_sim *sim, const Entrants *entrants, const drove_people *given,
                         drove_error *error) {
    if (!drove_make_room_for_people(sim, (uint32_t)entrants->count))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", entrants->count);
    Progress *progress = NULL;
    if (has_plans(sim) && entrants->journeys.data &&
        !(progress = drove_heap_allocate(&sim->heap, entrants->count * sizeof *progress)))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", entrants->count);
    plan_trips(sim, entrants, progress);
    drove_status status = admit(sim, entrants, given, progress, error);
    drove_heap_free(&sim->heap, progress);
    return status;
}

/* Packed as tightly as discs go, they need so much ground. The squares that they were scattered on
 * measure what there is, and err on the large side. */
static drove_status check_fit(drove_sim *sim, const Entrants *entrants, float widest,
                              drove_error *error) {
    const double area_each = 3.4641; /* radii^2 */
    const float side = 4 * widest;
    double squares = 0;
    for (size_t n = 0; n < entrants->count; n++)
        squares += area_each * entrants->radii[n] * entrants->radii[n] / (side * side);
    if (squares <= 1) return DROVE_OK;
    Spacing taken;
    if (!drove_make_spacing(&taken, &sim->heap, (uint64_t)squares + 1, side))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu people", entrants->count);
    uint32_t found = 0;
    for (size_t n = 0; n < entrants->count && found < squares; n++) {
        if (drove_is_square_taken(&taken, entrants->positions[n])) continue;
        drove_add_disc(&taken, (Disc){entrants->positions[n], widest});
        found++;
    }
    drove_heap_free(&sim->heap, taken.slots);
    if (found >= squares) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT,
                      "%zu people do not fit in their area, which holds at most about %.0f; make "
                      "it larger, or let them enter over time",
                      entrants->count, floor((double)entrants->count * found / squares));
}

static drove_status add_people(drove_sim *sim, const drove_people *people, Placing placing,
                               drove_error *error) {
    Entrants entrants = {.count = people->count, .journeys = people->journey};
    drove_status status = drove_make_entrants(sim, &entrants, error);
    if (status != DROVE_OK) return status;
    status = check_entrants(sim, people, &entrants, &placing.radius, error);
    if (status == DROVE_OK)
        status = drove_place_newcomers(sim, &sim->people, &placing, &entrants.positions, error);
    if (status == DROVE_OK && placing.is_scattered)
        status = check_fit(sim, &entrants, placing.radius, error);
    if (status == DROVE_OK) status = drove_start_crowd(sim, error);
    if (status == DROVE_OK) status = drove_admit(sim, &entrants, people, error);
    drove_heap_free(&sim->heap, entrants.trips);
    drove_heap_free(&sim->heap, entrants.positions);
    return status;
}

static drove_status add_batch(drove_sim *sim, const drove_people *people, Placing placing,
                              drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK || own.count == 0) return status;
    if (placing.is_scattered && own.position.x)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "scattered people are placed by their area, so position must be absent");
    placing.count = own.count;
    if (!placing.is_scattered) placing.points = own.position;
    FloatMode mode = drove_float_mode_enter();
    status = add_people(sim, &own, placing, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_sim_add_people(drove_sim *sim, const drove_people *people, drove_error *error) {
    return add_batch(sim, people, (Placing){0}, error);
}

drove_status drove_sim_scatter_people(drove_sim *sim, const drove_people *people,
                                      drove_vectors corners, size_t corner_count,
                                      drove_error *error) {
    return add_batch(sim, people, (Placing){0, true, corners, corner_count, 0, FOR_PERSON_PLACE},
                     error);
}

drove_status drove_sim_check_area(drove_sim *sim, drove_vectors corners, size_t count, float radius,
                                  drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (!is_walker_radius(radius))
        return drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be from %g to %g", radius,
                          DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    Placing one = {1, true, corners, count, radius, FOR_PERSON_PLACE};
    Vec *place = NULL;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_place_newcomers(sim, &sim->people, &one, &place, error);
    drove_float_mode_leave(mode);
    drove_heap_free(&sim->heap, place);
    return status;
}

drove_status drove_sim_remove_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                     drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    return drove_remove_members(sim, &sim->people, ids, count, error);
}
