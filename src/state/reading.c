#include "state/reading.h"

#include "base/compiler.h"
#include "base/errors.h"
#include "base/float_mode.h"

Vec drove_shown_position(const Reading *reading, uint32_t i) {
    const drove_sim *sim = reading->sim;
    const drove_arrays *a = &reading->arrays;
    Vec at = {a->x[i], a->y[i]};
    float back = 1 - reading->share;
    if (a->previous_x && !reading->population->took_substeps)
        return along(at, offset_in_plan(sim->ground, at, (Vec){a->previous_x[i], a->previous_y[i]}),
                     back);
    /* After an add, a remove, a query or a load, the kernel no longer has the step before. */
    Vec velocity =
        no_longer_than((Vec){a->vx[i], a->vy[i]}, a->max_speed ? a->max_speed[i] : INFINITY);
    if (reading->thrown) velocity = plus(velocity, reading->thrown(reading, i));
    const Vec guess = along(at, velocity, sim->steps ? -sim->dt * back : 0);
    const ClearanceMap *map = &sim->router.map;
    const bool is_in_the_open =
        map->lines && leeway_at(map, find_map_cell(map, at)) > distance(at, guess);
    return is_in_the_open || drove_line_of_sight(barriers_of(sim), at, guess) ? guess : at;
}

static void read_motion(const Reading *reading, Range places) {
    const drove_arrays *a = &reading->arrays;
    const drove_ground *ground = reading->sim->ground;
    for (uint32_t i = places.begin; i < places.end; i++) {
        uint32_t n = row_of(reading, i);
        Vec velocity = {a->vx[i], a->vy[i]};
        give_point(&reading->position, n, ground, (Vec){a->x[i], a->y[i]});
        if (reading->shown.x)
            give_point(&reading->shown, n, ground, drove_shown_position(reading, i));
        if (reading->heading.x)
            write_vector(&reading->heading, n, to_world((Point){0, 0}, unit(velocity)));
        if (reading->thrown && reading->velocity.x)
            velocity = plus(velocity, reading->thrown(reading, i));
        if (inner(velocity, velocity) < SLOWEST_MOTION * SLOWEST_MOTION) velocity = (Vec){0, 0};
        if (reading->velocity.x)
            write_vector(&reading->velocity, n, (Point){velocity.x, velocity.y});
        give_word(&reading->id, n, &a->id[i]);
    }
}

static void read_ground(const Reading *reading, uint32_t first, uint32_t count) {
    const drove_arrays *a = &reading->arrays;
    const Mesh *mesh = &reading->sim->ground->mesh;
    const drove_values heights = reading->height;
    const drove_values normals = reading->normal;
    const uint32_t *index = a->index + first;
    SurfaceQueries queries;
    enum { PIECE = 16 }; /* the columns are padded to this, and a short copy is quicker to start */
    for (uint32_t n = 0; n < count; n += PIECE) {
        memcpy(queries.x + n, a->x + first + n, PIECE * sizeof(float));
        memcpy(queries.y + n, a->y + first + n, PIECE * sizeof(float));
    }
    for (uint32_t n = 0; reading->is_between && n < count; n++) {
        Vec at = drove_shown_position(reading, first + n);
        queries.x[n] = at.x;
        queries.y[n] = at.y;
    }
    /* The host's order is as good as random. */
    for (uint32_t n = 0; heights.data && n < count; n++)
        PREFETCH_NEAR(value_at(&heights, index[n]));
    /* With no navmesh any numbers serve as hints, and are left as they are. */
    uint32_t *hints = mesh->count ? a->extra[reading->population->kind->columns] : a->seen;
    reading->sim->find_surfaces(mesh, &queries, hints + first, count);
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
    const Reading *reading = context;
    for (uint32_t first = begin; first < end; first += MAX_SURFACE_QUERIES) {
        Range piece = {first, min_u32(first + MAX_SURFACE_QUERIES, end)};
        if (reading->position.x || reading->shown.x || reading->heading.x || reading->velocity.x ||
            reading->id.data)
            read_motion(reading, piece);
        reading->read_rest(reading, piece);
        if (reading->height.data || reading->normal.data)
            read_ground(reading, first, length_of(piece));
    }
}

drove_status drove_read_population(const drove_sim *sim, const Population *population,
                                   Reading *reading, drove_error *error) {
    if (reading->count != population->count)
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu, but there are %u %s",
                          reading->count, population->count, population->kind->plural);
    if (reading->count == 0) return DROVE_OK;
    reading->sim = sim;
    reading->population = population;
    reading->arrays = drove_arrays_of_population(population);
    drove_flock_parallel_for(population->flock, population->count, 0, read_range, reading);
    return DROVE_OK;
}

drove_status drove_read_members(const drove_sim *sim, const Population *population,
                                const uint32_t *ids, Reading *reading, drove_error *error) {
    drove_status status = drove_check_ids(population, ids, reading->count, error);
    reading->sim = sim;
    reading->population = population;
    FloatMode mode = drove_float_mode_enter();
    for (uint32_t n = 0; status == DROVE_OK && n < reading->count; n++) {
        const uint32_t i = drove_place_of_member(population, ids[n], &reading->arrays);
        reading->chosen = &n;
        read_motion(reading, (Range){i, i + 1});
        reading->read_rest(reading, (Range){i, i + 1});
        reading->chosen = NULL;
        if (!reading->height.data) continue;
        const Vec at = reading->is_between ? drove_shown_position(reading, i)
                                           : (Vec){reading->arrays.x[i], reading->arrays.y[i]};
        give_word(&reading->height, n, &(float){surface_at(&sim->ground->mesh, at).height});
    }
    drove_float_mode_leave(mode);
    return status;
}
