/* Shows the sheep: to the simulation in grid order, and to the host in order of id. */
#include "base/errors.h"
#include "base/views.h"
#include "isa/kernels.h"
#include "sheep/members.h"

Herd drove_herd_of(const drove_sim *sim) {
    drove_arrays arrays;
    drove_flock_arrays(sim->flock, &arrays, sizeof arrays);
    return drove_herd_in(&arrays);
}

Herd drove_herd_in(const drove_arrays *arrays) {
    Herd herd;
    herd.kernel = *arrays;
    void *const *extra = herd.kernel.extra;
    herd.count = (uint32_t)herd.kernel.count;
    herd.state = herd.kernel.profile;
    herd.id = extra[COLUMN_ID], herd.alarm = extra[COLUMN_ALARM],
    herd.change = extra[COLUMN_CHANGE];
    herd.to_herd = extra[COLUMN_TO_HERD];
    herd.room = extra[COLUMN_ROOM], herd.triangle = extra[COLUMN_TRIANGLE];
    return herd;
}

const uint32_t *drove_places_of(const drove_sim *sim, const Herd *herd) {
    uint32_t *places = sim->scratch;
    for (uint32_t i = 0; i < herd->count; i++) places[herd->kernel.index[i]] = i;
    return places;
}

typedef struct Reading {
    const drove_sim *sim;
    Herd herd;
    drove_sheep sheep;
} Reading;

/* After an add, a remove, a query or a load, the kernel no longer has the step before. */
static Vec shown_position(const drove_sim *sim, const Herd *herd, uint32_t i) {
    Vec at = position_of(herd, i);
    float back = 1 - frame_share(sim);
    if (herd->kernel.previous_x)
        return along(at, minus((Vec){herd->kernel.previous_x[i], herd->kernel.previous_y[i]}, at),
                     back);
    Vec guess = along(at, no_longer_than(velocity_of(herd, i), herd->kernel.max_speed[i]),
                      sim->steps ? -sim->dt * back : 0);
    return drove_in_clear_view(barriers_of(sim), at, guess) ? guess : at;
}

static void give_value(const drove_values *view, uint32_t n, const void *value) {
    if (view->data) memcpy(value_at(view, n), value, sizeof(uint32_t));
}

static void read_motion(const Reading *reading, uint32_t begin, uint32_t end) {
    const Herd *herd = &reading->herd;
    const drove_sheep *sheep = &reading->sheep;
    Point origin = reading->sim->ground->origin;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t n = herd->kernel.index[i];
        Vec velocity = velocity_of(herd, i);
        if (sheep->position.x)
            write_vector(&sheep->position, n, to_world(origin, position_of(herd, i)));
        if (sheep->shown.x)
            write_vector(&sheep->shown, n, to_world(origin, shown_position(reading->sim, herd, i)));
        if (sheep->heading.x)
            write_vector(&sheep->heading, n, to_world((Point){0, 0}, unit(velocity)));
        if (inner(velocity, velocity) < SLOWEST_MOTION * SLOWEST_MOTION) velocity = (Vec){0, 0};
        if (sheep->velocity.x) write_vector(&sheep->velocity, n, (Point){velocity.x, velocity.y});
        give_value(&sheep->state, n, &herd->state[i]);
        give_value(&sheep->alarm, n, &herd->alarm[i]);
        give_value(&sheep->id, n, &herd->id[i]);
    }
}

static void read_ground(const Reading *reading, uint32_t first, uint32_t count) {
    const Herd *herd = &reading->herd;
    const drove_values heights = reading->sheep.height, normals = reading->sheep.normal;
    const uint32_t *index = herd->kernel.index + first;
    Footprints feet;
    memcpy(feet.x, herd->kernel.x + first, count * sizeof(float));
    memcpy(feet.y, herd->kernel.y + first, count * sizeof(float));
    for (uint32_t n = 0; reading->sheep.shown.x && n < count; n++) {
        Vec at = shown_position(reading->sim, herd, first + n);
        feet.x[n] = at.x, feet.y[n] = at.y;
    }
    reading->sim->kernels->find_surfaces(&reading->sim->ground->mesh, &feet, herd->triangle + first,
                                         count);
    for (uint32_t n = 0; heights.data && n < count; n++)
        give_value(&heights, index[n], &feet.height[n]);
    for (uint32_t n = 0; normals.data && n < count; n++) {
        drove_surface surface = surface_of(feet.height[n], (Vec){feet.rise_x[n], feet.rise_y[n]});
        memcpy(value_at(&normals, index[n]), surface.normal, sizeof surface.normal);
    }
}

static void read_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const drove_sheep *sheep = &((const Reading *)context)->sheep;
    if (sheep->position.x || sheep->shown.x || sheep->heading.x || sheep->velocity.x ||
        sheep->state.data || sheep->alarm.data || sheep->id.data)
        read_motion(context, begin, end);
    for (uint32_t first = begin; first < end && (sheep->height.data || sheep->normal.data);
         first += MOST_FOOTPRINTS)
        read_ground(context, first, min_u32(end - first, MOST_FOOTPRINTS));
}

drove_status drove_sim_read(drove_sim *sim, const drove_sheep *sheep, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    Reading reading = {.sim = sim, .herd = drove_herd_of(sim)};
    drove_status status = drove_take_sheep(&reading.sheep, sheep, error);
    if (status != DROVE_OK) return status;
    if (reading.sheep.count != sim->count)
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu, but there are %u sheep",
                          reading.sheep.count, sim->count);
    drove_flock_parallel_for(sim->flock, sim->count, 0, read_range, &reading);
    return DROVE_OK;
}

size_t drove_sim_changes(drove_sim *sim, uint64_t steps, drove_change *changes, size_t capacity) {
    Herd herd = drove_herd_of(sim);
    const uint32_t *places = drove_places_of(sim, &herd);
    size_t count = 0;
    for (uint32_t n = 0; n < herd.count; n++) {
        uint32_t change = herd.change[places[n]], from = change % DROVE_MAX_STATES;
        uint64_t step = sim->steps - ((change_of(sim->steps, from) - change) >> STATE_BITS);
        if (!change || step <= steps) continue;
        if (count < capacity)
            changes[count] = (drove_change){step, sim->ids[n], from, herd.state[places[n]]};
        count++;
    }
    return count;
}
