/* Orders to people who are there already. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/batch.h"
#include "people/journeys.h"
#include "people/pace.h"

/* What one person is to do, besides their trip. */
typedef struct Instruction {
    Progress progress;
    bool sets_off;
} Instruction;

/* One block, with an item in each array for every person who is sent or placed. */
typedef struct Sending {
    size_t count;
    const drove_people *given; /* a host's batch; or an empty one, and then: */
    Instruct instruct;
    const void *context;
    bool is_placing, has_new_route;
    drove_handle *handles;
    Instruction *instructions;
    Trip *trips;
    Vec *positions;
    float *radii;
    uint32_t *places;
    drove_arrays arrays;
} Sending;

static drove_status locate(const drove_sim *sim, Sending *sending, drove_error *error) {
    return drove_flock_locate(sim->people.flock, sending->handles, sending->count, sending->places,
                              &sending->arrays, sizeof sending->arrays, error);
}

/* What the batch leaves out is as they were last told. */
static drove_status read_order(const drove_sim *sim, const Person *person, Sending *sending,
                               size_t n, drove_error *error) {
    const drove_people *given = sending->given;
    Trip *trip = &sending->trips[n];
    Instruction *next = &sending->instructions[n];
    const bool names_goal = given->goal.data || given->own_goal.x;
    const bool is_order = names_goal || given->leaves.data || given->journey.data;
    const Trip before = *trip;
    if (is_order) head_for(trip, last_order(trip, &next->progress));
    drove_status status = drove_read_trip(sim, given, n, trip, error);
    next->sets_off = sending->is_placing || given->or_nearest.data;
    if (status != DROVE_OK || !is_order) return status;
    const Errand order = order_in(trip, word_at(&given->journey, n, DROVE_NO_JOURNEY));
    const bool changes_course = names_goal || order.journey != DROVE_NO_JOURNEY || before.goes_on ||
                                is_delayed(&next->progress);
    head_for(trip, order_in(&before, DROVE_NO_JOURNEY));
    trip->goes_on = before.goes_on;
    if (drove_take_order(sim, person->id, order, trip, &next->progress) && changes_course) {
        next->sets_off = true;
        if (trip->is_idle) trip->own_goal = sending->positions[n];
    }
    return DROVE_OK;
}

static drove_status plan_trip(const drove_sim *sim, Sending *sending, size_t n,
                              drove_error *error) {
    const Walker walker = walker_at(sim, &sending->arrays, sending->places[n], 0);
    const Person *person = walker.person;
    const drove_vectors *places = &sending->given->position;
    Trip *trip = &sending->trips[n];
    Instruction *next = &sending->instructions[n];
    *trip = person->trip;
    *next = (Instruction){progress_of(sim, person), false};
    sending->radii[n] = person->radius;
    sending->positions[n] = person->activity == CROSSING ? person->spot : where_is(&walker);
    drove_status status = DROVE_OK;
    if (sending->instruct)
        next->sets_off = sending->instruct(sim, sending->context, person, trip, &next->progress);
    else
        status = read_order(sim, person, sending, n, error);
    if (status == DROVE_OK && sending->is_placing)
        status = blame(drove_take_walkable_point(sim->ground, read_vector(places, n),
                                                 z_at(places, n, MAIN_FLOOR), "person", n,
                                                 &sending->positions[n], error),
                       error, DROVE_FAULT_AGENT, n);
    if (trip->is_idle && next->sets_off && (sending->instruct || sending->is_placing))
        trip->own_goal = sending->positions[n];
    sending->has_new_route |= next->sets_off;
    return status;
}

static drove_status write_bodies(drove_sim *sim, Sending *sending, drove_error *error) {
    const drove_people *given = sending->given;
    drove_agents bodies = {.size = sizeof bodies, .count = sending->count};
    if (!given->mass.data && !sending->is_placing) return DROVE_OK;
    if (given->mass.data) bodies.mass = drove_strided(&sending->trips->mass, sizeof(Trip));
    if (sending->is_placing)
        bodies.position = drove_floats(&sending->positions->x, &sending->positions->y, sizeof(Vec));
    sim->people.needs_images |= sending->is_placing;
    drove_status status = drove_flock_write(sim->people.flock, sending->handles, &bodies, error);
    return status == DROVE_OK ? locate(sim, sending, error) : status;
}

static void put_down(const Walker *walker) {
    Person *person = walker->person;
    drove_leave_link(walker);
    person->thrown = (Vec){0, 0};
    walker->arrays->vx[walker->place] = person->facing.x * DROVE_REST_SPEED;
    walker->arrays->vy[walker->place] = person->facing.y * DROVE_REST_SPEED;
}

static void begin_trip(drove_sim *sim, const Sending *sending, size_t n, Work *work) {
    const Walker walker = walker_at(sim, &sending->arrays, sending->places[n], 0);
    Person *person = walker.person;
    if (sending->is_placing) put_down(&walker);
    const Activity activity = activity_of(sim, person);
    const Instruction *next = &sending->instructions[n];
    const bool sets_off = next->sets_off && !(sending->is_placing && activity == DRIVEN);
    if (sets_off && activity != CROSSING) set_activity(&walker, WALKING);
    if (sending->has_new_route) drove_leave_target(&sim->router, person->trip.target);
    drove_count_person(sim, person, -1);
    person->trip = sending->trips[n];
    drove_count_person(sim, person, 1);
    drove_keep_progress(sim, person, next->progress);
    if (sets_off)
        drove_set_off(sim, &walker, may_work(work), work);
    else if (means_to_leave(person) && (activity == RESTING || activity == SETTLING))
        set_activity(&walker, LEAVING);
    else if (means_to_leave(person) && activity == WAITING)
        set_activity(&walker, WALKING);
    add_alerts(&walker);
}

static drove_status carry_out(drove_sim *sim, Sending *sending, drove_error *error) {
    const size_t count = sending->count;
    drove_status status = locate(sim, sending, error);
    for (size_t n = 0; status == DROVE_OK && n < count; n++)
        status = plan_trip(sim, sending, n, error);
    if (status == DROVE_OK && sending->has_new_route)
        status = drove_route_trips(sim, sending->trips, sending->radii, count, error);
    if (status != DROVE_OK) return status;
    status = write_bodies(sim, sending, error);
    if (status != DROVE_OK) {
        if (sending->has_new_route) drove_unroute_trips(sim, sending->trips, count);
        return status;
    }
    Work work = sending->has_new_route ? drove_work_for_orders(sim) : (Work){0};
    for (size_t n = 0; n < count; n++) begin_trip(sim, sending, n, &work);
    drove_count_activities(sim);
    return DROVE_OK;
}

static drove_status send(drove_sim *sim, const uint32_t *ids, Sending sending, drove_error *error) {
    const size_t count = sending.count;
    const uint64_t each = sizeof(drove_handle) + sizeof(Instruction) + sizeof(Trip) + sizeof(Vec) +
                          sizeof(float) + sizeof(uint32_t);
    sending.handles = drove_heap_allocate(&sim->heap, count * each);
    if (!sending.handles)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to send %zu people", count);
    sending.instructions = (Instruction *)(sending.handles + count);
    sending.trips = (Trip *)(sending.instructions + count);
    sending.positions = (Vec *)(sending.trips + count);
    sending.radii = (float *)(sending.positions + count);
    sending.places = (uint32_t *)(sending.radii + count);
    for (size_t n = 0; n < count; n++)
        sending.handles[n] = drove_find_member(&sim->people, ids[n])->handle;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = carry_out(sim, &sending, error);
    drove_float_mode_leave(mode);
    drove_heap_free(&sim->heap, sending.handles);
    return status;
}

drove_status drove_instruct_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                   Instruct instruct, const void *context, drove_error *error) {
    return send(sim, ids, (Sending){count, &(drove_people){0}, instruct, .context = context},
                error);
}

static drove_status send_batch(drove_sim *sim, const uint32_t *ids, const drove_people *people,
                               bool is_placing, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK || own.count == 0) return status;
    if (is_placing && !own.position.x) return drove_fail_null(error, "positions");
    if (!is_placing && (own.position.x || own.velocity.x))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "sending people cannot change their %s; leave it absent, and %s them",
                          own.position.x ? "position" : "velocity",
                          own.position.x ? "place" : "push or drive");
    if (own.radius.data)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "sending people cannot change their radius; leave it absent, or remove "
                          "them and add them again");
    status = drove_check_ids(&sim->people, ids, own.count, error);
    if (status != DROVE_OK) return status;
    return send(sim, ids, (Sending){own.count, &own, .is_placing = is_placing}, error);
}

drove_status drove_sim_send_people(drove_sim *sim, const uint32_t *ids, const drove_people *people,
                                   drove_error *error) {
    return send_batch(sim, ids, people, false, error);
}

drove_status drove_sim_place_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                    drove_vectors positions, drove_error *error) {
    const drove_people people = {sizeof people, count, .position = positions};
    return send_batch(sim, ids, &people, true, error);
}
