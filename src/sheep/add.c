#include "sheep/add.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/views.h"
#include "state/random.h"
#include "state/scratch.h"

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

size_t drove_sim_count(const drove_sim *sim) { return sim->count; }

bool drove_reserve_sheep(drove_sim *sim, uint32_t count) {
    enum { PADDING = 16, WORDS = 5 };
    if (sim->handles && count <= sim->capacity) return true;
    uint32_t capacity =
        divide_up(max_u32(count, sim->capacity + sim->capacity / 2), PADDING) * PADDING;
    drove_handle *handles = drove_heap_allocate(
        &sim->heap, capacity * (uint64_t)(sizeof *handles + WORDS * sizeof(uint32_t)));
    if (!handles) return false;
    uint32_t *ids = (uint32_t *)(handles + capacity);
    if (sim->handles) {
        memcpy(handles, sim->handles, sim->count * sizeof *handles);
        memcpy(ids, sim->ids, sim->count * sizeof *ids);
    }
    drove_heap_free(&sim->heap, sim->handles);
    sim->handles = handles;
    sim->ids = ids;
    sim->scratch = ids + capacity;
    sim->beside_dog_at = ids + (size_t)2 * capacity;
    float *sorted_at = (float *)(sim->beside_dog_at + capacity);
    sim->order = (SheepOrder){false, sorted_at, sorted_at + capacity};
    sim->capacity = capacity;
    memset(sim->scratch, 0, (size_t)capacity * (WORDS - 1) * sizeof(uint32_t));
    return true;
}

drove_status drove_check_sheep_count(const drove_sim *sim, size_t count, drove_error *error) {
    if (count > DROVE_MAX_AGENTS - sim->count)
        return drove_fail(error, DROVE_BAD_INPUT, "a simulation holds at most %u sheep",
                          DROVE_MAX_AGENTS);
    if (count > UINT32_MAX - sim->next_id)
        return drove_fail(error, DROVE_BAD_INPUT, "this simulation has used up its %u ids",
                          UINT32_MAX);
    return DROVE_OK;
}

static void set_velocity(const SheepColumns *columns, uint32_t i, Vec velocity) {
    columns->kernel.vx[i] = velocity.x;
    columns->kernel.vy[i] = velocity.y;
}

drove_status drove_append_sheep(drove_sim *sim, const Vec *positions, uint32_t count,
                                drove_error *error) {
    if (count == 0) return DROVE_OK;
    if (!drove_reserve_sheep(sim, sim->count + count))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u sheep", sim->count + count);
    void *zeros = zeroed_scratch(sim, count);
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_floats(&positions->x, &positions->y, sizeof *positions);
    agents.force = drove_floats(zeros, zeros, 0);
    agents.profile = agents.max_speed = drove_strided(zeros, 0);
    agents.handle = drove_strided(sim->handles + sim->count, 0);
    float *radii = sim->order.x;
    sim->order.is_kept = false;
    sim->needs_images = true;
    for (uint32_t n = 0; n < count; n++) radii[n] = DROVE_BODY_RADIUS;
    agents.radius = drove_strided(radii, 0);
    drove_status status = drove_flock_add(sim->flock, &agents, error);
    if (status != DROVE_OK) return status;

    SheepColumns columns = drove_sheep_columns(sim);
    for (uint32_t i = sim->count; i < columns.count; i++) {
        uint32_t id = sim->ids[i] = columns.id[i] = sim->next_id++;
        Point heading = random_direction(random_draw(splitmix64(sim->seed), id, FOR_HEADING));
        set_velocity(&columns, i,
                     times((Vec){(float)heading.x, (float)heading.y}, DROVE_REST_SPEED));
        columns.kernel.max_speed[i] = sim->breed.states[0].max_speed;
    }
    sim->count = columns.count;
    return DROVE_OK;
}

/* ---- The host's own sheep ---- */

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

static void set_initial_state(const drove_sim *sim, const SheepColumns *columns, uint32_t i,
                              NewSheep one) {
    Vec velocity = {(float)one.velocity.x, (float)one.velocity.y};
    Vec heading = unit((Vec){(float)one.heading.x, (float)one.heading.y});
    if (norm(velocity) >= SLOWEST_MOTION)
        set_velocity(columns, i, velocity);
    else if (norm(heading) > 0)
        set_velocity(columns, i, times(heading, DROVE_REST_SPEED));
    columns->state[i] = one.state;
    columns->alarm[i] = one.alarm;
    columns->kernel.max_speed[i] = sim->breed.states[one.state].max_speed;
}

static drove_status add_sheep(drove_sim *sim, const drove_sheep *sheep, Vec *positions,
                              drove_error *error) {
    drove_status status = DROVE_OK;
    for (size_t n = 0; status == DROVE_OK && n < sheep->count; n++) {
        status = drove_take_walkable_point(sim->ground, read_vector(&sheep->position, n),
                                           z_at(&sheep->position, n, MAIN_FLOOR), "sheep", n,
                                           &positions[n], error);
        if (status == DROVE_OK) status = check_new_sheep(sim, new_sheep_in(sheep, n), n, error);
        blame(status, error, DROVE_FAULT_AGENT, n);
    }
    uint32_t first = sim->count;
    if (status == DROVE_OK)
        status = drove_append_sheep(sim, positions, (uint32_t)sheep->count, error);
    if (status != DROVE_OK) return status;
    SheepColumns columns = drove_sheep_columns(sim);
    for (uint32_t n = 0; n < sheep->count; n++) {
        set_initial_state(sim, &columns, first + n, new_sheep_in(sheep, n));
        if (sheep->id.data) memcpy(value_at(&sheep->id, n), &sim->ids[first + n], sizeof(uint32_t));
    }
    return DROVE_OK;
}

drove_status drove_sim_add(drove_sim *sim, const drove_sheep *sheep, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_sheep own;
    drove_status status = drove_take_sheep(&own, sheep, error);
    if (status == DROVE_OK) status = drove_check_sheep_count(sim, own.count, error);
    if (status != DROVE_OK || own.count == 0) return status;
    if (!own.position.x) return drove_fail(error, DROVE_BAD_INPUT, "new sheep need a position");
    Vec *positions = drove_heap_allocate(&sim->heap, own.count * (uint64_t)sizeof *positions);
    if (!positions)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu sheep", own.count);
    FloatMode mode = drove_float_mode_enter();
    status = add_sheep(sim, &own, positions, error);
    drove_float_mode_leave(mode);
    drove_heap_free(&sim->heap, positions);
    return status;
}
