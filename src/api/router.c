/* Makes a host's router, and sets its goals and gates. */
#include "api/router.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "isa/kernels.h"

drove_status drove_router_options_init(drove_router_options *options, size_t size) {
    drove_router_options defaults = {.size = size, .radius = DROVE_WALKER_RADIUS};
    return drove_export_sized(options, size, &defaults, sizeof defaults);
}

static drove_status take_options(drove_router_options *own, const drove_router_options *hosts,
                                 drove_error *error) {
    drove_router_options_init(own, sizeof *own);
    drove_status status =
        drove_import_sized(own, SIZED(drove_router_options), hosts, hosts->size, error);
    if (status != DROVE_OK) return status;
    if (!own->ground) return drove_fail_null(error, "ground");
    if (!own->allocate != !own->release)
        return drove_fail(error, DROVE_BAD_INPUT, "give both allocate and release, or neither");
    if (!is_walker_radius((float)own->radius))
        return drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be from %g to %g",
                          own->radius, DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    return DROVE_OK;
}

/* They all give the same results. */
static drove_isa best_isa(void) {
    static const drove_isa widest_first[] = {DROVE_ISA_AVX512, DROVE_ISA_AVX2, DROVE_ISA_NEON,
                                             DROVE_ISA_SSE4};
    for (size_t n = 0; n < sizeof widest_first / sizeof widest_first[0]; n++)
        if (drove_isa_available(widest_first[n])) return widest_first[n];
    return DROVE_ISA_SCALAR;
}

static drove_status create(const drove_router_options *options, drove_router **router,
                           drove_error *error) {
    Heap heap = {options->allocate, options->release, options->allocator_context, 0};
    size_t gate_slots = (size_t)options->ground->gate_count + 1;
    drove_router *made = drove_heap_allocate(&heap, sizeof *made + gate_slots);
    if (!made) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a router");
    memset(made, 0, sizeof *made + gate_slots);
    made->heap = heap;
    made->gate_open = (uint8_t *)(made + 1);
    made->radius = (float)options->radius;
    drove_status status = drove_start_router(&made->routes, &made->heap,
                                             (Barriers){options->ground, made->gate_open}, error);
    made->list_moves_near_walls = drove_sim_kernels_for(best_isa())->list_moves_near_walls;
    if (status == DROVE_OK)
        *router = made;
    else
        drove_router_destroy(made);
    return status;
}

drove_status drove_router_create(const drove_router_options *options, drove_router **router,
                                 drove_error *error) {
    if (!options || !router) return drove_fail_null(error, options ? "router" : "options");
    *router = NULL;
    drove_router_options own;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = take_options(&own, options, error);
    if (status == DROVE_OK) status = create(&own, router, error);
    drove_float_mode_leave(mode);
    return status;
}

void drove_router_destroy(drove_router *router) {
    if (!router) return;
    drove_stop_router(&router->routes);
    Heap heap = router->heap;
    for (uint32_t g = 0; g < router->goal_count; g++)
        drove_free_destination(&heap, router->goals[g].destination);
    drove_heap_free(&heap, router->goals);
    drove_heap_free(&heap, router);
}

static drove_status set_goal(drove_router *router, uint32_t number, Destination destination,
                             drove_error *error) {
    RouterGoal goal = {.destination = destination};
    if (!drove_heap_reserve(&router->heap, (void **)&router->goals, &router->goal_capacity,
                            number + 1, sizeof goal) ||
        !drove_field_for(&router->routes, destination, router->radius, &goal.field)) {
        drove_free_destination(&router->heap, destination);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes to goal %u",
                          number);
    }
    bool shares =
        goal.field != NO_FIELD && is_shared(&router->routes.fields[goal.field], destination);
    goal.own_field = shares ? NO_FIELD : goal.field;
    if (number == router->goal_count) {
        router->goals[router->goal_count++] = goal;
        return DROVE_OK;
    }
    drove_free_destination(&router->heap, router->goals[number].destination);
    router->goals[number] = goal;
    for (uint32_t g = 0; g < router->goal_count; g++)
        mark_field_used(&router->routes, router->goals[g].field);
    drove_drop_unused_fields(&router->routes);
    return DROVE_OK;
}

drove_status drove_router_set_goal(drove_router *router, uint32_t goal, drove_vectors corners,
                                   size_t count, drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    FloatMode mode = drove_float_mode_enter();
    Destination destination;
    drove_status status =
        drove_take_destination(&router->heap, router->routes.barriers.ground, goal,
                               router->goal_count, corners, count, &destination, error);
    if (status == DROVE_OK) status = set_goal(router, goal, destination, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_router_set_gate(drove_router *router, uint32_t gate, int open,
                                   drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    uint32_t gates = router->routes.barriers.ground->gate_count;
    if (gate >= gates)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no gate %u: the ground has %u", gate,
                          gates);
    if (router->gate_open[gate + 1] == (open != 0)) return DROVE_OK;
    router->gate_open[gate + 1] = open != 0;
    drove_outdate_routes(&router->routes, gate + 1);
    return DROVE_OK;
}
