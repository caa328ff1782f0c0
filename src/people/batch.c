#include "people/batch.h"

#include "base/errors.h"
#include "base/sized.h"
#include "base/views.h"
#include "people/journeys.h"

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
    drove_check_values(&check, "or_nearest", &people->or_nearest, sizeof(uint32_t));
    drove_check_values(&check, "id", &people->id, sizeof(uint32_t));
    drove_check_values(&check, "state", &people->state, sizeof(uint32_t));
    drove_check_values(&check, "idle_seconds", &people->idle_seconds, sizeof(float));
    drove_check_values(&check, "height", &people->height, sizeof(float));
    drove_check_values(&check, "walked", &people->walked, sizeof(float));
    drove_check_values(&check, "mass", &people->mass, sizeof(float));
    drove_check_values(&check, "priority", &people->priority, sizeof(uint32_t));
    drove_check_values(&check, "turn_degrees", &people->turn_degrees, sizeof(float));
    drove_check_values(&check, "group", &people->group, sizeof(uint32_t));
    drove_check_vectors(&check, "facing", &people->facing);
    drove_check_values(&check, "stair_speed_up", &people->stair_speed_up, sizeof(float));
    drove_check_values(&check, "stair_speed_down", &people->stair_speed_down, sizeof(float));
    drove_check_values(&check, "journey", &people->journey, sizeof(uint32_t));
    if (check.status == DROVE_OK && people->count > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "a simulation holds at most %u people",
                          DROVE_MAX_AGENTS);
    return check.status;
}

drove_status drove_set_traits(Trip *trip, Traits traits, const char *whose, size_t n,
                              drove_error *error) {
    const float least_mass = 1e-6f;
    if (!(traits.mass >= least_mass && traits.mass <= DROVE_MAX_MAGNITUDE))
        return drove_refuse_item(error, whose, n, ": mass is %g; it must be from %g to %g",
                                 traits.mass, least_mass, DROVE_MAX_MAGNITUDE);
    if (!(traits.turn_degrees >= 0 && traits.turn_degrees <= DROVE_MAX_MAGNITUDE))
        return drove_refuse_item(error, whose, n, ": turn_degrees is %g; it must be from 0 to %g",
                                 traits.turn_degrees, DROVE_MAX_MAGNITUDE);
    if (traits.priority > DROVE_MAX_PRIORITY)
        return drove_refuse_item(error, whose, n, ": priority is %u; it must be at most %u",
                                 traits.priority, DROVE_MAX_PRIORITY);
    if (traits.group > DROVE_MAX_PEOPLE_GROUP)
        return drove_refuse_item(error, whose, n, ": group is %u; it must be at most %u",
                                 traits.group, DROVE_MAX_PEOPLE_GROUP);
    trip->mass = traits.mass;
    trip->turn_degrees = traits.turn_degrees;
    trip->priority = (uint8_t)traits.priority;
    trip->group = (uint16_t)traits.group;
    return DROVE_OK;
}

drove_status drove_take_direction(Point given, const char *whose, size_t n, const char *what,
                                  Vec *direction, drove_error *error) {
    if (!isfinite(given.x) || !isfinite(given.y))
        return drove_refuse_item(error, whose, n, ": %s is (%g, %g); each part must be a number",
                                 what, given.x, given.y);
    const double size = fmax(fabs(given.x), fabs(given.y));
    *direction =
        size > 0 ? unit((Vec){(float)(given.x / size), (float)(given.y / size)}) : (Vec){0, 0};
    return DROVE_OK;
}

/* A speed that is set never rounds to none. */
static uint16_t in_stair_units(float speed) {
    return (uint16_t)max_u32((uint32_t)(speed * 1000 + 0.5f), speed > 0);
}

drove_status drove_set_stair_speeds(Trip *trip, float up, float down, size_t n,
                                    drove_error *error) {
    if (!(up >= 0 && up <= DROVE_MAX_WALKING_SPEED && down >= 0 && down <= DROVE_MAX_WALKING_SPEED))
        return drove_refuse_item(error, "person", n,
                                 ": the stair speeds are %g and %g; each must be from 0 to %g", up,
                                 down, DROVE_MAX_WALKING_SPEED);
    trip->stairs_up = in_stair_units(up);
    trip->stairs_down = in_stair_units(down);
    return DROVE_OK;
}

static drove_status read_traits(const drove_people *people, size_t n, Trip *trip,
                                drove_error *error) {
    const Traits traits = {float_at(&people->mass, n, trip->mass),
                           float_at(&people->turn_degrees, n, trip->turn_degrees),
                           word_at(&people->priority, n, trip->priority),
                           word_at(&people->group, n, trip->group)};
    drove_status status = drove_set_traits(trip, traits, "person", n, error);
    if (status == DROVE_OK)
        status = drove_set_stair_speeds(
            trip, float_at(&people->stair_speed_up, n, stair_speed(trip->stairs_up)),
            float_at(&people->stair_speed_down, n, stair_speed(trip->stairs_down)), n, error);
    if (status != DROVE_OK || !people->facing.x) return status;
    return drove_take_direction(read_vector(&people->facing, n), "person", n, "facing",
                                &trip->stance, error);
}

static drove_status read_trip(const drove_sim *sim, const drove_people *people, size_t n,
                              Trip *trip, drove_error *error) {
    uint32_t goals = drove_sim_count_goals(sim);
    uint32_t leaves = word_at(&people->leaves, n, trip->leaves);
    const uint32_t goal =
        word_at(&people->goal, n, people->own_goal.x ? DROVE_OWN_GOAL : goal_for_host(trip));
    set_goal(trip, goal);
    trip->speed = float_at(&people->speed, n, trip->speed);
    uint32_t or_nearest = word_at(&people->or_nearest, n, trip->or_nearest);
    trip->leaves = leaves != 0;
    trip->or_nearest = or_nearest != 0;
    if (leaves > 1 || or_nearest > 1)
        return drove_refuse_item(error, "person", n, ": %s is %u; it must be a uint32_t of 0 or 1",
                                 leaves > 1 ? "leaves" : "or_nearest",
                                 leaves > 1 ? leaves : or_nearest);
    if (!(trip->speed >= 0 && trip->speed <= DROVE_MAX_WALKING_SPEED))
        return drove_refuse_item(error, "person", n, ": speed is %g; it must be from 0 to %g",
                                 trip->speed, DROVE_MAX_WALKING_SPEED);
    if (trip->goal != DROVE_OWN_GOAL && trip->goal >= goals)
        return drove_refuse_item(error, "person", n, " has goal %u, but there are only %u",
                                 trip->goal, goals);
    if (goal == DROVE_OWN_GOAL && people->goal.data && !people->own_goal.x)
        return drove_refuse_item(error, "person", n, " has DROVE_OWN_GOAL, but own_goal is absent");
    drove_status status = drove_check_journey(sim, word_at(&people->journey, n, DROVE_NO_JOURNEY),
                                              "person", n, error);
    return status == DROVE_OK ? read_traits(people, n, trip, error) : status;
}

drove_status drove_read_trip(const drove_sim *sim, const drove_people *people, size_t n, Trip *trip,
                             drove_error *error) {
    drove_status status =
        blame(read_trip(sim, people, n, trip, error), error, DROVE_FAULT_AGENT, n);
    if (status != DROVE_OK || goal_for_host(trip) != DROVE_OWN_GOAL || !people->own_goal.x)
        return status;
    const drove_ground *base = sim->router.site.base;
    const Point point = read_vector(&people->own_goal, n);
    const double z = z_at(&people->own_goal, n, MAIN_FLOOR);
    status =
        drove_take_walkable_point(base, point, z, "the goal of person", n, &trip->own_goal, error);
    if (status != DROVE_OK && trip->or_nearest) { /* it then need not be walkable */
        status = drove_check_point(base, point, z, "the goal of person", n, error);
        if (status == DROVE_OK) trip->own_goal = on_floor(base, point, z);
    }
    return blame(status, error, DROVE_FAULT_OWN_GOAL, n);
}

drove_status drove_route_trips(drove_sim *sim, Trip *trips, const float *radii, size_t count,
                               drove_error *error) {
    size_t joined = 0;
    for (; joined < count; joined++) {
        Trip *trip = &trips[joined];
        trip->target = drove_join_target(&sim->router, trip->goal, trip->own_goal, radii[joined]);
        if (trip->target == NO_TARGET) break;
    }
    bool has_room = joined == count;
    for (size_t n = 0; has_room && n < count; n++)
        has_room = drove_share_target(&sim->router, trips[n].target);
    if (has_room) return DROVE_OK;
    drove_unroute_trips(sim, trips, joined);
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes of %zu people", count);
}

void drove_unroute_trips(drove_sim *sim, const Trip *trips, size_t count) {
    for (size_t n = 0; n < count; n++) drove_leave_target(&sim->router, trips[n].target);
}
