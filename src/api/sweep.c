/* The swept wall test for a batch of the host's agents. */
#include "api/walkers.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "body/portals.h"

static void slide_agent(Batch *batch, uint32_t agent, float radius, Point from, Point to) {
    const drove_walkers *walkers = &batch->walkers;
    Barriers barriers = barriers_at(&batch->router->site);
    Point origin = barriers.ground->origin;
    if (!in_range(origin, from) || !in_range(origin, to) || !is_walker_radius(radius)) {
        drove_note_bad(batch, agent);
        return;
    }
    const drove_ground *ground = barriers.ground;
    const drove_vectors *position = &walkers->position;
    double z = z_at(&walkers->previous, agent, z_at(position, agent, MAIN_FLOOR));
    const Vec start = on_floor(ground, from, z);
    Vec end = is_built_on(ground, start) ? drove_step_out(&batch->router->site, radius, start)
                                         : drove_slide_towards(barriers, radius, start, to);
    Vec held_back = plan_offset(plan_of_point(ground, to), in_plan(ground, end));
    if (has_floors(ground)) {
        const float rounding = 1e-3f; /* m */
        if (position->z.data) write_z(position, agent, surface_at(&ground->mesh, end).height);
        if (norm(held_back) < rounding) return;
    }
    if (same_point(held_back, (Vec){0, 0})) return;
    write_vector(position, agent, in_world(ground, end));
    if (!walkers->velocity.x) return;
    Vec velocity = without_part_against(
        to_local((Point){0, 0}, read_vector(&walkers->velocity, agent)), held_back);
    write_vector(&walkers->velocity, agent, (Point){velocity.x, velocity.y});
}

typedef struct MoveColumns {
    float from_x[MOVES_AT_ONCE], from_y[MOVES_AT_ONCE], to_x[MOVES_AT_ONCE], to_y[MOVES_AT_ONCE];
    float radius[MOVES_AT_ONCE];
} MoveColumns;

/* Nothing is checked here: a NaN or a point out of range is never found to be clear. */
static void copy_points(const drove_vectors *view, Range agents, Point origin, float *x, float *y) {
    const drove_vectors own = *view;
    for (uint32_t n = 0; n < length_of(agents); n++) {
        Point point = read_vector(&own, agents.begin + n);
        x[n] = (float)(point.x - origin.x);
        y[n] = (float)(point.y - origin.y);
    }
}

static void sweep_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    Batch *batch = context;
    const drove_router *router = batch->router;
    const drove_walkers *walkers = &batch->walkers;
    const Point origin = router->site.base->origin;
    MoveColumns copy = {0};
    const Moves moves = {copy.from_x, copy.from_y, copy.to_x, copy.to_y, copy.radius};
    uint32_t listed[MOVES_LISTED];
    for (uint32_t n = 0; n < MOVES_AT_ONCE; n++) copy.radius[n] = router->hosted->radius;
    for (uint32_t first = begin; first < end; first += MOVES_AT_ONCE) {
        Range piece = {first, min_u32(first + MOVES_AT_ONCE, end)};
        copy_points(&walkers->previous, piece, origin, copy.from_x, copy.from_y);
        copy_points(&walkers->position, piece, origin, copy.to_x, copy.to_y);
        for (uint32_t n = 0; walkers->radius.data && n < length_of(piece); n++) {
            copy.radius[n] = float_at(&walkers->radius, first + n, 0);
            if (!is_walker_radius(copy.radius[n])) drove_note_bad(batch, first + n);
        }
        uint32_t count = router->hosted->list_moves_near_walls(
            &router->map, &moves, (Range){0, length_of(piece)}, listed);
        for (const uint32_t *n = listed; n < listed + count; n++)
            slide_agent(batch, first + *n, copy.radius[*n],
                        read_vector(&walkers->previous, first + *n),
                        read_vector(&walkers->position, first + *n));
    }
}

static void sweep_range_on_floors(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    Batch *batch = context;
    const drove_walkers *walkers = &batch->walkers;
    for (uint32_t agent = begin; agent < end; agent++)
        slide_agent(batch, agent, float_at(&walkers->radius, agent, batch->router->hosted->radius),
                    read_vector(&walkers->previous, agent), read_vector(&walkers->position, agent));
}

static void give_heights(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Batch *batch = context;
    for (uint32_t agent = begin; agent < end; agent++) {
        Point at = read_vector(&batch->walkers.position, agent);
        drove_surface surface = drove_ground_surface(batch->router->site.base, at.x, at.y);
        write_z(&batch->walkers.position, agent, surface.height);
    }
}

drove_status drove_router_sweep(drove_router *router, drove_flock *flock,
                                const drove_walkers *walkers, drove_error *error) {
    Batch batch;
    drove_status status = drove_open_batch(&batch, router, walkers, error);
    if (status != DROVE_OK) return status;
    if (batch.walkers.count && !batch.walkers.previous.x)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a sweep needs `previous`, where each move began");
    FloatMode mode = drove_float_mode_enter();
    bool is_stacked = has_floors(router->site.base);
    drove_run_batch(flock, is_stacked ? sweep_range_on_floors : sweep_range, &batch);
    if (!is_stacked && batch.walkers.position.z.data) drove_run_batch(flock, give_heights, &batch);
    if (batch.first_bad != NONE_BAD) {
        status = drove_explain_point(&batch, &batch.walkers.position, error);
        if (status == DROVE_OK)
            status = drove_explain_point(&batch, &batch.walkers.previous, error);
        if (status == DROVE_OK)
            status = drove_refuse_item(error, "agent", batch.first_bad,
                                       ": radius is %g; it must be from %g to %g",
                                       float_at(&batch.walkers.radius, batch.first_bad, 0),
                                       DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    }
    drove_float_mode_leave(mode);
    return blame(status, error, DROVE_FAULT_AGENT, batch.first_bad);
}
