#include "sheep/add.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/views.h"
#include "state/placing.h"

const Kind drove_sheep_kind = {
    .singular = "sheep",
    .plural = "sheep",
    .most = DROVE_MAX_AGENTS,
    .columns = COLUMN_COUNT,
    .work_arrays = SHEEP_WORK_ARRAYS,
    .steers_by_force = true,
};

drove_status drove_sheep_init(drove_sheep *sheep, size_t size) {
    drove_sheep absent = {.size = size};
    return drove_export_sized(sheep, size, &absent, sizeof absent);
}

drove_status drove_take_sheep(drove_sheep *sheep, const drove_sheep *hosts, drove_error *error) {
    if (!hosts) return drove_fail_null(error, "sheep");
    drove_sheep_init(sheep, sizeof *sheep);
    ViewCheck check = {
        .error = error,
        .status = drove_import_sized(sheep, SIZED(drove_sheep), hosts, hosts->size, error)};
    check.count = sheep->count;
    drove_check_vectors3(&check, "position", &sheep->position);
    drove_check_vectors(&check, "velocity", &sheep->velocity);
    drove_check_vectors(&check, "heading", &sheep->heading);
    drove_check_vectors3(&check, "shown", &sheep->shown);
    drove_check_values(&check, "state", &sheep->state, sizeof(uint32_t));
    drove_check_values(&check, "alarm", &sheep->alarm, sizeof(float));
    drove_check_values(&check, "id", &sheep->id, sizeof(uint32_t));
    drove_check_values(&check, "height", &sheep->height, sizeof(float));
    drove_check_values(&check, "normal", &sheep->normal, 3 * sizeof(float));
    return check.status;
}

size_t drove_sim_count(const drove_sim *sim) { return sim->sheep.count; }

typedef struct NewSheep {
    Point velocity, heading;
    uint32_t state;
    float alarm;
} NewSheep;

static NewSheep new_sheep_in(const drove_sheep *sheep, size_t n) {
    NewSheep one = {0};
    if (sheep->velocity.x) one.velocity = read_vector(&sheep->velocity, n);
    if (sheep->heading.x) one.heading = read_vector(&sheep->heading, n);
    if (sheep->state.data) memcpy(&one.state, value_at(&sheep->state, n), sizeof one.state);
    if (sheep->alarm.data) memcpy(&one.alarm, value_at(&sheep->alarm, n), sizeof one.alarm);
    return one;
}

static bool is_within_limit(Point a) {
    return fabs(a.x) <= DROVE_MAX_MAGNITUDE && fabs(a.y) <= DROVE_MAX_MAGNITUDE;
}

static drove_status check_new_sheep(const drove_sim *sim, NewSheep one, size_t n,
                                    drove_error *error) {
    if (!is_within_limit(one.velocity) || !is_within_limit(one.heading))
        return drove_refuse_item(
            error, "sheep", n,
            ": each part of a velocity or heading must be a number from %g to %g",
            -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
    if (one.state >= sim->breed.state_count)
        return drove_refuse_item(error, "sheep", n, " is in state %u, but there are only %u",
                                 one.state, sim->breed.state_count);
    if (!(one.alarm >= 0 && one.alarm <= 1))
        return drove_refuse_item(error, "sheep", n, " has alarm %g; it must be from 0 to 1",
                                 one.alarm);
    return DROVE_OK;
}

static Vec first_velocity(const drove_sim *sim, NewSheep one, uint32_t id) {
    Vec velocity = {(float)one.velocity.x, (float)one.velocity.y};
    Vec heading = unit((Vec){(float)one.heading.x, (float)one.heading.y});
    if (norm(velocity) >= SLOWEST_MOTION) return velocity;
    if (norm(heading) > 0) return times(heading, DROVE_REST_SPEED);
    Point any = random_direction(random_draw(splitmix64(sim->seed), id, FOR_HEADING));
    return times((Vec){(float)any.x, (float)any.y}, DROVE_REST_SPEED);
}

static void start_sheep(drove_sim *sim, const drove_sheep *sheep, const Newcomers *added) {
    const SheepColumns columns = drove_sheep_columns_in(&added->arrays);
    for (uint32_t n = 0, i = added->places.begin; i < added->places.end; n++, i++) {
        NewSheep one = new_sheep_in(sheep, n);
        Vec velocity = first_velocity(sim, one, columns.id[i]);
        columns.kernel.vx[i] = velocity.x;
        columns.kernel.vy[i] = velocity.y;
        columns.state[i] = one.state;
        columns.alarm[i] = one.alarm;
        columns.kernel.max_speed[i] = sim->breed.states[one.state].max_speed;
        give_word(&sheep->id, n, &columns.id[i]);
        sim->keeps_order = false;
    }
}

static drove_status add_sheep(drove_sim *sim, const drove_sheep *sheep, const Placing *placing,
                              drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_check_newcomers(&sim->sheep, sheep->count, error);
    for (size_t n = 0; status == DROVE_OK && !placing->is_scattered && n < sheep->count; n++)
        status = blame(check_new_sheep(sim, new_sheep_in(sheep, n), n, error), error,
                       DROVE_FAULT_AGENT, n);
    Vec *positions = NULL;
    Newcomers added;
    if (status == DROVE_OK)
        status = drove_place_newcomers(sim, &sim->sheep, placing, &positions, error);
    if (status == DROVE_OK)
        status = drove_add_members(&sim->heap, &sim->sheep,
                                   (NewBodies){(uint32_t)sheep->count, .positions = positions},
                                   &added, error);
    if (status == DROVE_OK) start_sheep(sim, sheep, &added);
    drove_heap_free(&sim->heap, positions);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_sim_add(drove_sim *sim, const drove_sheep *sheep, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_sheep own;
    drove_status status = drove_take_sheep(&own, sheep, error);
    if (status != DROVE_OK || own.count == 0) return status;
    return add_sheep(sim, &own, &(Placing){own.count, .points = own.position}, error);
}

drove_status drove_sim_scatter(drove_sim *sim, size_t count, drove_vectors corners,
                               size_t corner_count, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    Placing placing = {count, true, corners, corner_count, DROVE_BODY_RADIUS, FOR_PLACE};
    return add_sheep(sim, &(drove_sheep){.count = count}, &placing, error);
}

drove_status drove_sim_remove(drove_sim *sim, const uint32_t *ids, size_t count,
                              drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_remove_members(sim, &sim->sheep, ids, count, error);
    if (status == DROVE_OK && count) sim->keeps_order = false;
    return status;
}
