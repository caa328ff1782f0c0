/* Setting goals, and sending people to them. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/batch.h"

drove_status drove_sim_set_goal(drove_sim *sim, uint32_t goal, drove_vectors corners, size_t count,
                                drove_error *error) {
    return sim ? drove_router_set_goal(&sim->router, goal, corners, count, error)
               : drove_fail_null(error, "sim");
}

uint32_t drove_sim_count_goals(const drove_sim *sim) { return sim->router.goal_count; }

int drove_sim_place_corner(const drove_sim *sim, uint32_t goal, size_t place, size_t index,
                           double point[3]) {
    if (goal >= sim->router.goal_count || place >= place_count(sim->router.goals[goal].destination))
        return 0;
    return drove_give_corner(sim->ground,
                             outline_of(&sim->router.goals[goal].destination, (uint32_t)place),
                             index, point, point + 1, point + 2);
}

int drove_sim_goal_corner(const drove_sim *sim, uint32_t goal, size_t index, double *x, double *y,
                          double *z) {
    if (goal >= sim->router.goal_count) return 0;
    return drove_give_corner(sim->ground, outline_of(&sim->router.goals[goal].destination, 0),
                             index, x, y, z);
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
    Work work = has_goal ? drove_work_for_orders(sim) : (Work){0};
    for (size_t n = 0; n < count; n++) {
        Walker walker = walker_at(sim, arrays, sending->places[n], 0);
        Person *person = walker.person;
        const Activity activity = activity_of(sim, person);
        drove_count_needs(sim, person, -1);
        if (has_goal && activity != CROSSING) set_activity(&walker, WALKING);
        if (has_goal) drove_leave_target(&sim->router, person->trip.target);
        person->trip = sending->trips[n];
        if (has_goal)
            drove_set_off(sim, &walker, may_work(&work), &work);
        else if (person->trip.leaves && (activity == RESTING || activity == SETTLING))
            set_activity(&walker, LEAVING);
        else if (person->trip.leaves && activity == WAITING)
            set_activity(&walker, WALKING);
        drove_count_needs(sim, person, 1);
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
        sending.radii[n] = person_at(sim, &arrays, sending.places[n])->radius;
        status = drove_read_trip(sim, given, n, &sending.trips[n], error);
    }
    bool has_goal = given->goal.data || given->own_goal.x || given->or_nearest.data;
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
