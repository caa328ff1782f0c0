/* Routes and the swept wall test for a batch of the host's agents. */
#include "api/router.h"
#include "base/compiler.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/views.h"
#include "body/portals.h"

drove_status drove_walkers_init(drove_walkers *walkers, size_t size) {
    return drove_export_sized(walkers, size, &(drove_walkers){.size = size}, sizeof *walkers);
}

#define NONE_BAD UINT32_MAX

typedef struct Batch {
    const drove_router *router;
    drove_walkers walkers;
    uint32_t first_bad; /* or ALL_WELL */
} Batch;

static drove_status open_batch(Batch *batch, const drove_router *router, const drove_walkers *hosts,
                               drove_error *error) {
    if (!router || !hosts) return drove_fail_null(error, router ? "walkers" : "router");
    *batch = (Batch){.router = router, .first_bad = NONE_BAD};
    drove_walkers *own = &batch->walkers;
    ViewCheck check = {
        .error = error,
        .status = drove_import_sized(own, SIZED(drove_walkers), hosts, hosts->size, error)};
    check.count = own->count;
    drove_check_vectors3(&check, "position", &own->position);
    drove_check_vectors(&check, "wanted", &own->wanted);
    drove_check_vectors3(&check, "previous", &own->previous);
    drove_check_vectors(&check, "velocity", &own->velocity);
    drove_check_values(&check, "goal", &own->goal, sizeof(uint32_t));
    drove_check_values(&check, "speed", &own->speed, sizeof(float));
    drove_check_values(&check, "distance", &own->distance, sizeof(float));
    drove_check_values(&check, "radius", &own->radius, sizeof(float));
    if (check.status != DROVE_OK) return check.status;
    if (own->count > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                          own->count, DROVE_MAX_AGENTS);
    if (own->count && !own->position.x)
        return drove_fail(error, DROVE_BAD_INPUT, "the agents need a position");
    return DROVE_OK;
}

static void note_bad(Batch *batch, uint32_t agent) {
    uint32_t before;
    do {
        before = load_relaxed(&batch->first_bad);
    } while (agent < before && !compare_and_swap(&batch->first_bad, before, agent));
}

static void run_batch(drove_flock *flock, drove_task task, Batch *batch) {
    uint32_t count = (uint32_t)batch->walkers.count;
    if (flock)
        drove_flock_parallel_for(flock, count, 0, task, batch);
    else
        task(batch, 0, count, 0);
}

static drove_status explain_point(const Batch *batch, const drove_vectors *view,
                                  drove_error *error) {
    Vec unused;
    return drove_take_point(batch->router->routes.barriers.ground->origin,
                            read_vector(view, batch->first_bad), "agent", batch->first_bad, &unused,
                            error);
}

/* ---- Routes ---- */

enum { PIECE = 128 };

typedef struct Lookups {
    Vec at[PIECE];
    uint32_t goal[PIECE]; /* ALL_WELL for an agent that is wrong */
    InCell cell[PIECE];
    const uint16_t *entry[PIECE];
    uint16_t direction[PIECE];
    NearestLine line[PIECE];
} Lookups;

static void begin_lookups(Batch *batch, Range agents, Lookups *lookups) {
    const drove_router *router = batch->router;
    const drove_walkers walkers = batch->walkers;
    const ClearanceMap map = router->routes.map;
    const drove_ground *ground = router->routes.barriers.ground;
    const Point origin = ground->origin;
    for (uint32_t n = 0, agent = agents.begin; agent < agents.end; n++, agent++) {
        Point point = read_vector(&walkers.position, agent);
        uint32_t goal = word_at(&walkers.goal, agent, 0);
        bool is_wrong = !in_range(origin, point) || goal >= router->goal_count;
        if (UNLIKELY(is_wrong)) note_bad(batch, agent);
        lookups->goal[n] = is_wrong ? NONE_BAD : goal;
        lookups->at[n] = is_wrong
                             ? (Vec){0, 0}
                             : on_floor(ground, point, z_at(&walkers.position, agent, MAIN_FLOOR));
        lookups->cell[n] = find_map_cell(&map, lookups->at[n]);
        lookups->entry[n] = direction_entry(
            &router->routes, is_wrong ? NO_FIELD : router->goals[goal].own_field, lookups->cell[n]);
    }
}

/* Agents come in any order, so each read misses the cache. In a loop this short, the processor
 * waits for many at once. */
static void read_entries(const ClearanceMap *map, uint32_t count, Lookups *lookups) {
    for (uint32_t n = 0; n < count; n++) {
        uint32_t index = lookups->cell[n].index;
        lookups->direction[n] = *lookups->entry[n];
        lookups->line[n] = index == OFF_PATCH ? (NearestLine){0} : map->lines[index];
    }
}

static void finish_lookups(const Batch *batch, Range agents, const Lookups *lookups) {
    const drove_router *router = batch->router;
    const drove_walkers walkers = batch->walkers;
    const float radius = radius_of_class(drove_radius_class(router->radius));
    for (uint32_t n = 0, agent = agents.begin; agent < agents.end; n++, agent++) {
        Route route = NO_ROUTE;
        if (!walkers.distance.data && lookups->direction[n] < DIRECTIONS &&
            is_before(&router->routes.map, lookups->line[n], lookups->cell[n])) {
            route.direction = veered(router->routes.directions[lookups->direction[n]],
                                     lookups->line[n], lookups->cell[n], radius);
        } else if (lookups->goal[n] != NONE_BAD) {
            const RouterGoal *goal = &router->goals[lookups->goal[n]];
            route =
                drove_find_route(&router->routes, goal->destination, goal->field, lookups->at[n]);
        }
        Vec wanted = times(route.direction, float_at(&walkers.speed, agent, 1));
        if (walkers.wanted.x) write_vector(&walkers.wanted, agent, (Point){wanted.x, wanted.y});
        give_word(&walkers.distance, agent, &route.distance);
    }
}

static void route_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    Batch *batch = context;
    Lookups lookups;
    for (uint32_t first = begin; first < end; first += PIECE) {
        Range piece = {first, min_u32(first + PIECE, end)};
        begin_lookups(batch, piece, &lookups);
        read_entries(&batch->router->routes.map, length_of(piece), &lookups);
        finish_lookups(batch, piece, &lookups);
    }
}

drove_status drove_router_route(drove_router *router, drove_flock *flock,
                                const drove_walkers *walkers, drove_error *error) {
    Batch batch;
    drove_status status = open_batch(&batch, router, walkers, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    drove_update_routes(&router->routes);
    run_batch(flock, route_range, &batch);
    if (batch.first_bad != NONE_BAD) status = explain_point(&batch, &batch.walkers.position, error);
    if (batch.first_bad != NONE_BAD && status == DROVE_OK)
        status = drove_refuse_item(
            error, "agent", batch.first_bad, " has goal %u, but there are only %u",
            word_at(&batch.walkers.goal, batch.first_bad, 0), router->goal_count);
    drove_float_mode_leave(mode);
    return blame(status, error, DROVE_FAULT_AGENT, batch.first_bad);
}

/* ---- Walls ---- */

static void slide_agent(Batch *batch, uint32_t agent, float radius, Point from, Point to) {
    const drove_walkers *walkers = &batch->walkers;
    Barriers barriers = batch->router->routes.barriers;
    Point origin = barriers.ground->origin;
    if (!in_range(origin, from) || !in_range(origin, to) || !is_walker_radius(radius)) {
        note_bad(batch, agent);
        return;
    }
    const drove_ground *ground = barriers.ground;
    const drove_vectors *position = &walkers->position;
    double z = z_at(&walkers->previous, agent, z_at(position, agent, MAIN_FLOOR));
    Vec end = drove_slide_towards(barriers, radius, on_floor(ground, from, z), to);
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
    const Point origin = router->routes.barriers.ground->origin;
    MoveColumns copy = {0};
    const Moves moves = {copy.from_x, copy.from_y, copy.to_x, copy.to_y, copy.radius};
    uint32_t listed[MOVES_LISTED];
    for (uint32_t n = 0; n < MOVES_AT_ONCE; n++) copy.radius[n] = router->radius;
    for (uint32_t first = begin; first < end; first += MOVES_AT_ONCE) {
        Range piece = {first, min_u32(first + MOVES_AT_ONCE, end)};
        copy_points(&walkers->previous, piece, origin, copy.from_x, copy.from_y);
        copy_points(&walkers->position, piece, origin, copy.to_x, copy.to_y);
        for (uint32_t n = 0; walkers->radius.data && n < length_of(piece); n++) {
            copy.radius[n] = float_at(&walkers->radius, first + n, 0);
            if (!is_walker_radius(copy.radius[n])) note_bad(batch, first + n);
        }
        uint32_t count = router->list_moves_near_walls(&router->routes.map, &moves,
                                                       (Range){0, length_of(piece)}, listed);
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
        slide_agent(batch, agent, float_at(&walkers->radius, agent, batch->router->radius),
                    read_vector(&walkers->previous, agent), read_vector(&walkers->position, agent));
}

static void give_heights(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Batch *batch = context;
    for (uint32_t agent = begin; agent < end; agent++) {
        Point at = read_vector(&batch->walkers.position, agent);
        drove_surface surface =
            drove_ground_surface(batch->router->routes.barriers.ground, at.x, at.y);
        write_z(&batch->walkers.position, agent, surface.height);
    }
}

drove_status drove_router_sweep(drove_router *router, drove_flock *flock,
                                const drove_walkers *walkers, drove_error *error) {
    Batch batch;
    drove_status status = open_batch(&batch, router, walkers, error);
    if (status != DROVE_OK) return status;
    if (batch.walkers.count && !batch.walkers.previous.x)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a sweep needs `previous`, where each move began");
    FloatMode mode = drove_float_mode_enter();
    bool is_stacked = has_floors(router->routes.barriers.ground);
    run_batch(flock, is_stacked ? sweep_range_on_floors : sweep_range, &batch);
    if (!is_stacked && batch.walkers.position.z.data) run_batch(flock, give_heights, &batch);
    if (batch.first_bad != NONE_BAD) {
        status = explain_point(&batch, &batch.walkers.position, error);
        if (status == DROVE_OK) status = explain_point(&batch, &batch.walkers.previous, error);
        if (status == DROVE_OK)
            status = drove_refuse_item(error, "agent", batch.first_bad,
                                       ": radius is %g; it must be from %g to %g",
                                       float_at(&batch.walkers.radius, batch.first_bad, 0),
                                       DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    }
    drove_float_mode_leave(mode);
    return blame(status, error, DROVE_FAULT_AGENT, batch.first_bad);
}
