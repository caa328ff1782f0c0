/* Shows the sheep to the host, in order of id. */
#include "base/errors.h"
#include "base/views.h"
#include "ground/floors/laid_outlines.h"
#include "sheep/add.h"
#include "sheep/kernels.h"
#include "state/scratch.h"

typedef struct Reading {
    const drove_sim *sim;
    SheepColumns columns;
    drove_sheep sheep;
} Reading;

static void read_motion(const Reading *reading, uint32_t begin, uint32_t end) {
    const SheepColumns *columns = &reading->columns;
    const drove_sheep *sheep = &reading->sheep;
    const drove_ground *ground = reading->sim->ground;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t n = columns->kernel.index[i];
        Vec velocity = velocity_of(columns, i);
        give_point(&sheep->position, n, ground, position_of(columns, i));
        if (sheep->shown.x)
            give_point(&sheep->shown, n, ground,
                       drove_shown_position(reading->sim, &columns->kernel, i));
        if (sheep->heading.x)
            write_vector(&sheep->heading, n, to_world((Point){0, 0}, unit(velocity)));
        if (inner(velocity, velocity) < SLOWEST_MOTION * SLOWEST_MOTION) velocity = (Vec){0, 0};
        if (sheep->velocity.x) write_vector(&sheep->velocity, n, (Point){velocity.x, velocity.y});
        give_word(&sheep->state, n, &columns->state[i]);
        give_word(&sheep->alarm, n, &columns->alarm[i]);
        give_word(&sheep->id, n, &columns->id[i]);
    }
}

static void read_ground(const Reading *reading, uint32_t first, uint32_t count) {
    const SheepColumns *columns = &reading->columns;
    const drove_values heights = reading->sheep.height;
    const drove_values normals = reading->sheep.normal;
    const uint32_t *index = columns->kernel.index + first;
    SurfaceQueries queries;
    enum { PIECE = 16 }; /* the columns are padded to this, and a short copy is quicker to start */
    for (uint32_t n = 0; n < count; n += PIECE) {
        memcpy(queries.x + n, columns->kernel.x + first + n, PIECE * sizeof(float));
        memcpy(queries.y + n, columns->kernel.y + first + n, PIECE * sizeof(float));
    }
    for (uint32_t n = 0; reading->sheep.shown.x && n < count; n++) {
        Vec at = drove_shown_position(reading->sim, &columns->kernel, first + n);
        queries.x[n] = at.x;
        queries.y[n] = at.y;
    }
    /* The host's order is as good as random. */
    for (uint32_t n = 0; heights.data && n < count; n++)
        PREFETCH_NEAR(value_at(&heights, index[n]));
    reading->sim->kernels->find_surfaces(&reading->sim->ground->mesh, &queries,
                                         columns->triangle + first, count);
    for (uint32_t n = 0; heights.data && n < count; n++)
        give_word(&heights, index[n], &queries.height[n]);
    for (uint32_t n = 0; normals.data && n < count; n++) {
        drove_surface surface =
            surface_of(queries.height[n], (Vec){queries.rise_x[n], queries.rise_y[n]});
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
         first += MAX_SURFACE_QUERIES)
        read_ground(context, first, min_u32(end - first, MAX_SURFACE_QUERIES));
}

drove_status drove_sim_read(drove_sim *sim, const drove_sheep *sheep, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    Reading reading = {.sim = sim, .columns = drove_sheep_columns(sim)};
    drove_status status = drove_take_sheep(&reading.sheep, sheep, error);
    if (status != DROVE_OK) return status;
    if (reading.sheep.count != sim->count)
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu, but there are %u sheep",
                          reading.sheep.count, sim->count);
    drove_flock_parallel_for(sim->flock, sim->count, 0, read_range, &reading);
    return DROVE_OK;
}

size_t drove_sim_changes(drove_sim *sim, uint64_t steps, drove_change *changes, size_t capacity) {
    SheepColumns columns = drove_sheep_columns(sim);
    const uint32_t *places = places_scratch(sim, &columns);
    size_t count = 0;
    for (uint32_t n = 0; n < columns.count; n++) {
        uint32_t change = columns.change[places[n]];
        uint32_t from = change % DROVE_MAX_STATES;
        uint64_t step = sim->steps - ((change_of(sim->steps, from) - change) >> STATE_BITS);
        if (!change || step <= steps) continue;
        if (count < capacity)
            changes[count] = (drove_change){step, sim->ids[n], from, columns.state[places[n]]};
        count++;
    }
    return count;
}
