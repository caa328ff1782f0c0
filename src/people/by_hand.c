/* A host pushes people, or drives them. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "people/journeys.h"
#include "people/pace.h"

static void push(drove_sim *sim, const Walker *walker, Vec impulse) {
    (void)sim;
    Person *person = walker->person;
    if (person->activity == CROSSING) return;
    person->thrown = no_longer_than(along(person->thrown, impulse, 1 / person->trip.mass),
                                    DROVE_MAX_WALKING_SPEED);
    person->is_thrown = true;
}

static void drive(drove_sim *sim, const Walker *walker, Vec velocity) {
    drove_end_journey(sim, walker->person);
    drove_leave_link(walker);
    stop(walker, DRIVEN);
    walker->person->way = NEW_TRAVELLER;
    walker->person->sidestep = velocity;
    drove_obey_driver(walker);
}

typedef struct Handling {
    const char *name;
    double most; /* of each vector's length */
    void (*apply)(drove_sim *sim, const Walker *walker, Vec vector);
} Handling;

static drove_status handle(drove_sim *sim, const uint32_t *ids, size_t count, drove_vectors vectors,
                           Handling how, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (!count) return DROVE_OK;
    if (!vectors.x) return drove_fail_null(error, how.name);
    ViewCheck check = {count, error, drove_check_ids(&sim->people, ids, count, error)};
    drove_check_vectors(&check, how.name, &vectors);
    FloatMode mode = drove_float_mode_enter();
    for (size_t n = 0; check.status == DROVE_OK && n < count; n++) {
        const Point one = read_vector(&vectors, n);
        if (!(one.x * one.x + one.y * one.y <= 1.0001 * how.most * how.most))
            check.status =
                blame(drove_refuse_item(error, "person", n,
                                        ": %s is (%g, %g); its length must be at most %g", how.name,
                                        one.x, one.y, how.most),
                      error, DROVE_FAULT_AGENT, n);
    }
    for (size_t n = 0; check.status == DROVE_OK && n < count; n++) {
        drove_arrays arrays;
        const uint32_t place = drove_place_of_member(&sim->people, ids[n], &arrays);
        const Walker walker = walker_at(sim, &arrays, place, 0);
        const Point one = read_vector(&vectors, n);
        how.apply(sim, &walker, (Vec){(float)one.x, (float)one.y});
        add_alerts(&walker);
    }
    if (check.status == DROVE_OK) drove_count_activities(sim);
    drove_float_mode_leave(mode);
    return check.status;
}

drove_status drove_sim_push_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                   drove_vectors impulses, drove_error *error) {
    return handle(sim, ids, count, impulses, (Handling){"impulse", 1e12, push}, error);
}

drove_status drove_sim_drive_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                    drove_vectors velocities, drove_error *error) {
    return handle(sim, ids, count, velocities,
                  (Handling){"velocity", DROVE_MAX_WALKING_SPEED, drive}, error);
}
