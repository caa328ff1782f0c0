/* Setting goals, and sending people to them. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/batch.h"

/* Makes the route fields first, so that nobody has been changed if there is no memory for one. */
static bool redirect(drove_sim *sim, uint32_t goal, Destination destination) {
    Crowd *crowd = sim->crowd;
    const drove_arrays arrays = drove_arrays_of_population(&sim->people);
    uint32_t *places = sim->people.scratch; /* of those who have that goal */
    uint32_t count = 0;
    uint32_t fields[RADIUS_CLASSES];
    bool is_needed[RADIUS_CLASSES] = {0};
    for (uint32_t i = 0; i < arrays.count; i++) {
        if (person_at(sim, &arrays, i)->trip.goal != goal) continue;
        places[count++] = i;
        is_needed[drove_radius_class(arrays.radius[i])] = true;
    }
    for (uint32_t c = 0; c < RADIUS_CLASSES; c++)
        if (is_needed[c] &&
            !drove_field_for(&crowd->router, destination, radius_of_class(c), &fields[c]))
            return false;
    for (uint32_t n = 0; n < count; n++) {
        Person *person = person_at(sim, &arrays, places[n]);
        drove_uncount_staying(crowd, person);
        person->trip.route_field = fields[drove_radius_class(arrays.radius[places[n]])];
    }
    drove_tidy_fields(sim);
    drove_free_destination(&sim->heap, crowd->goals[goal]);
    crowd->goals[goal] = destination;
    drove_fill_new_routes(&crowd->router);
    for (uint32_t n = 0; n < count; n++) {
        Walker walker = walker_at(sim, &arrays, places[n], 0);
        drove_set_off(&walker);
    }
    drove_count_activities(sim);
    return true;
}

static bool add_goal(drove_sim *sim, Destination destination) {
    Crowd *crowd = sim->crowd;
    if (!drove_heap_reserve(&sim->heap, (void **)&crowd->goals, &crowd->goal_capacity,
                            crowd->goal_count + 1, sizeof destination))
        return false;
    crowd->goals[crowd->goal_count++] = destination;
    return true;
}

static drove_status set_goal(drove_sim *sim, uint32_t goal, Destination destination,
                             drove_error *error) {
    drove_status status = drove_start_crowd(sim, error);
    if (status != DROVE_OK) return status;
    if (goal == sim->crowd->goal_count ? add_goal(sim, destination)
                                       : redirect(sim, goal, destination))
        return DROVE_OK;
    drove_tidy_fields(sim);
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
    return sim->crowd ? sim->crowd->goal_count : 0;
}

int drove_sim_goal_corner(const drove_sim *sim, uint32_t goal, size_t index, double *x, double *y,
                          double *z) {
    if (goal >= drove_sim_count_goals(sim)) return 0;
    return drove_give_corner(sim->ground, outline_of(&sim->crowd->goals[goal]), index, x, y, z);
}

/* One block, with an item in each array for every person who is sent. */
typedef struct Sending {
    drove_handle *handles;
    Trip *trips;
    float *radii;
    uint32_t *places;
} Sending;

static void begin_trips(drove_sim *sim, const drove_arrays *arrays, const Sending *sending,
                        size_t count, bool has_goal) {
    for (size_t n = 0; n < count; n++) {
        Person *person = person_at(sim, arrays, sending->places[n]);
        drove_uncount_staying(sim->crowd, person);
        person->trip = sending->trips[n];
    }
    if (has_goal) drove_tidy_fields(sim);
    drove_fill_new_routes(&sim->crowd->router);
    for (size_t n = 0; n < count; n++) {
        Walker walker = walker_at(sim, arrays, sending->places[n], 0);
        Person *person = walker.person;
        if (has_goal)
            drove_set_off(&walker);
        else if (person->trip.leaves &&
                 (person->activity == RESTING || person->activity == SETTLING))
            set_activity(&walker, LEAVING);
        drove_count_staying(sim->crowd, person);
    }
    drove_count_activities(sim);
}

static drove_status send(drove_sim *sim, const uint32_t *ids, const drove_people *given,
                         void *block, drove_error *error) {
    size_t count = given->count;
    Sending sending = {.handles = block};
    sending.trips = (Trip *)(sending.handles + count);
    sending.radii = (float *)(sending.trips + count);
    sending.places = (uint32_t *)(sending.radii + count);
    for (size_t n = 0; n < count; n++)
        sending.handles[n] = drove_find_member(&sim->people, ids[n])->handle;
    drove_arrays arrays;
    drove_status status = drove_flock_locate(sim->people.flock, sending.handles, count,
                                             sending.places, &arrays, sizeof arrays, error);
    for (size_t n = 0; status == DROVE_OK && n < count; n++) {
        sending.trips[n] = person_at(sim, &arrays, sending.places[n])->trip;
        sending.radii[n] = arrays.radius[sending.places[n]];
        status = drove_read_trip(sim, given, n, &sending.trips[n], error);
    }
    bool has_goal = given->goal.data || given->own_goal.x;
    if (status == DROVE_OK && has_goal)
        status = drove_route_trips(sim, sending.trips, sending.radii, count, error);
    if (status == DROVE_OK) begin_trips(sim, &arrays, &sending, count, has_goal);
    return status;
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
    status = drove_check_ids(&sim->people, ids, own.count, error);
    if (status != DROVE_OK) return status;
    const uint64_t each = sizeof(drove_handle) + sizeof(Trip) + sizeof(float) + sizeof(uint32_t);
    void *block = drove_heap_allocate(&sim->heap, own.count * each);
    if (!block)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to send %zu people", own.count);
    FloatMode mode = drove_float_mode_enter();
    status = send(sim, ids, &own, block, error);
    drove_heap_free(&sim->heap, block);
    drove_float_mode_leave(mode);
    return status;
}
