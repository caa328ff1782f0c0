/* Makes a host's router, and sets any router's goals. */
#include "api/router.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "isa/kernels.h"

drove_status drove_router_options_init(drove_router_options *options, size_t size) {
    drove_router_options defaults = {.size = size, .radius = DROVE_WALKER_RADIUS};
    return drove_export_sized(options, size, &defaults, sizeof defaults);
}

drove_status drove_take_router_options(drove_router_options *own, const drove_router_options *hosts,
                                       drove_error *error) {
    drove_router_options_init(own, sizeof *own);
    drove_status status =
        drove_import_sized(own, SIZED(drove_router_options), hosts, hosts->size, error);
    if (status != DROVE_OK) return status;
    if (own->step_seconds == 0) own->step_seconds = 1.0 / 30;
    if (!own->ground) return drove_fail_null(error, "ground");
    if (!own->allocate != !own->release)
        return drove_fail(error, DROVE_BAD_INPUT, "give both allocate and release, or neither");
    if (!is_walker_radius((float)own->radius))
        return drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be from %g to %g",
                          own->radius, DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    if (!(own->step_seconds >= 0.001 && own->step_seconds <= 10))
        return drove_fail(error, DROVE_BAD_INPUT, "step_seconds is %g; it must be from 0.001 to 10",
                          own->step_seconds);
    if (own->capacity > DROVE_MAX_AGENTS || own->ignores_crowd > 1 || own->is_never_behind > 1)
        return drove_fail(
            error, DROVE_BAD_INPUT,
            "capacity must be at most %u, and ignores_crowd and is_never_behind 0 or 1",
            DROVE_MAX_AGENTS);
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

drove_status drove_check_is_hosts(const drove_router *router, drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    return router->hosted
               ? DROVE_OK
               : drove_fail(
                     error, DROVE_BAD_INPUT,
                     "a simulation's router guides only its own people; make one of your own");
}

bool drove_reserve_slots(drove_router *router, uint32_t count) {
    Hosted *hosted = router->hosted;
    uint32_t capacity = hosted->capacity;
    if (!drove_heap_reserve(&router->heap, (void **)&hosted->headings, &capacity, count,
                            sizeof(Heading)) ||
        !drove_heap_reserve(&router->heap, (void **)&hosted->travellers, &hosted->capacity, count,
                            sizeof(Traveller)))
        return false;
    for (; hosted->count < count; hosted->count++) hosted->headings[hosted->count] = NO_HEADING;
    return true;
}

static drove_status create(const drove_router_options *options, drove_router **router,
                           drove_error *error) {
    Heap heap = {options->allocate, options->release, options->allocator_context, 0, NULL};
    drove_router *made = drove_heap_allocate(&heap, sizeof *made + sizeof(Hosted));
    if (!made) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a router");
    bool has_room = drove_start_router(made, heap, options->ground, options->step_seconds);
    made->heap = heap;
    made->ignores_crowd = options->ignores_crowd;
    made->hosted = (Hosted *)(made + 1);
    *made->hosted =
        (Hosted){(float)options->radius, options->is_never_behind, .world = made->world,
                 .list_moves_near_walls = drove_sim_kernels_for(best_isa())->list_moves_near_walls};
    drove_status status = has_room ? drove_take_walkers(made, error) : DROVE_OK;
    if (status == DROVE_OK && !(has_room && drove_reserve_desks(made, 1) &&
                                drove_reserve_slots(made, (uint32_t)options->capacity)))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a router");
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
    drove_status status = drove_take_router_options(&own, options, error);
    if (status == DROVE_OK) status = create(&own, router, error);
    drove_float_mode_leave(mode);
    return status;
}

void drove_router_destroy(drove_router *router) {
    if (!router || !router->hosted) return;
    drove_stop_router(router);
    Heap heap = router->heap;
    drove_heap_free(&heap, router->hosted->headings);
    drove_heap_free(&heap, router->hosted->travellers);
    drove_heap_free(&heap, router);
}

/* The first few get their fields now, so that a host with few goals never allocates in a frame. */
static uint32_t new_target(drove_router *router, uint32_t goal) {
    enum { FIRST_FEW = 32 };
    uint32_t number = drove_join_target(router, goal, (Vec){0, 0}, router->hosted->radius);
    if (number == NO_TARGET || goal >= FIRST_FEW) return number;
    Target *target = &router->targets.all[number];
    target->field = drove_new_field(router, target->roadmap, number);
    if (target->field) return number;
    drove_leave_target(router, number);
    return NO_TARGET;
}

static drove_status set_goal(drove_router *router, uint32_t number, Destination destination,
                             drove_error *error) {
    const bool is_new = number == router->goal_count;
    bool has_room = drove_heap_reserve(&router->heap, (void **)&router->goals,
                                       &router->goal_capacity, number + 1, sizeof(Goal));
    uint32_t target = has_room && is_new && router->hosted ? new_target(router, number) : 0;
    if (!has_room || target == NO_TARGET)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes to goal %u",
                          number);
    drove_status status =
        router->owner ? router->owner->note_goal(router->sim, number, error) : DROVE_OK;
    if (status != DROVE_OK) return status;
    drove_put_goal(router, number, destination);
    if (router->hosted && is_new) router->goals[number].target = target;
    if (router->hosted) router->hosted->has_news = 1;
    return DROVE_OK;
}

drove_status drove_router_set_by_nearest(drove_router *router, uint32_t goal, int by_nearest,
                                         drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    if (goal >= router->goal_count)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no goal %u; there are only %u", goal,
                          router->goal_count);
    router->goals[goal].is_by_nearest = by_nearest != 0;
    return DROVE_OK;
}

drove_status drove_router_set_goal_to_any(drove_router *router, uint32_t goal,
                                          const drove_shape *places, size_t count,
                                          drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    if (goal > router->goal_count || goal >= DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no goal %u, and the next new one is %u",
                          goal, router->goal_count);
    FloatMode mode = drove_float_mode_enter();
    Destination destination = {0};
    drove_status status = drove_take_destination(&router->heap, router->site.base, places, count,
                                                 goal, &destination, error);
    if (status == DROVE_OK) status = set_goal(router, goal, destination, error);
    if (status != DROVE_OK) drove_free_destination(&router->heap, destination);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_router_set_goal(drove_router *router, uint32_t goal, drove_vectors corners,
                                   size_t count, drove_error *error) {
    return drove_router_set_goal_to_any(
        router, goal, &(drove_shape){.count = count, .corners = corners}, 1, error);
}
