/* The host's view of the grid and its fields. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "dog/dog.h"
#include "sheep/senses.h"

drove_hex drove_hex_at(const drove_ground *ground, double x, double y) {
    FloatMode mode = drove_float_mode_enter();
    Point point = {x, y};
    Hex hex = in_range(ground->origin, point)
                  ? drove_hex_weights_at(to_local(ground->origin, point)).hex[0]
                  : (Hex){INT32_MIN, INT32_MIN};
    drove_float_mode_leave(mode);
    return hex;
}

void drove_hex_centre(const drove_ground *ground, drove_hex hex, double *x, double *y) {
    *x = ground->origin.x + hex.q + 0.5 * hex.r;
    *y = ground->origin.y + (double)ROW_HEIGHT * hex.r;
}

uint32_t drove_sim_hex_links(drove_sim *sim, drove_hex hex) {
    Point centre;
    drove_hex_centre(sim->ground, hex, &centre.x, &centre.y);
    if (!in_range(sim->ground->origin, centre)) return 0;
    FloatMode mode = drove_float_mode_enter();
    hex.q += (int32_t)shift_at(sim->ground, on_floor(sim->ground, centre, MAIN_FLOOR));
    LinkFinder finder = link_finder_of(sim);
    uint32_t links = drove_is_walkable(sim->ground, drove_anchor_of(finder.barriers, hex))
                         ? drove_links_at(&finder, hex).links
                         : 0;
    drove_float_mode_leave(mode);
    return links;
}

void drove_sim_flight(drove_sim *sim, double x, double y, double z, float flight[2]) {
    Point point = {x, y};
    flight[0] = flight[1] = 0;
    if (!in_range(sim->ground->origin, point)) return;
    FloatMode mode = drove_float_mode_enter();
    drove_show_threats(sim);
    SheepStep step = {.sim = sim};
    Sheep sheep = {
        .step = &step, .at = on_floor(sim->ground, point, named_floor(z)), .heading = {1, 0}};
    Vec direction = drove_fright(&sheep, &(NearDogs){.count = MAX_NEAR_DOGS + 1}).flight;
    flight[0] = direction.x;
    flight[1] = direction.y;
    drove_float_mode_leave(mode);
}

drove_status drove_goal_create(drove_sim *sim, drove_vectors corners, size_t count, float width,
                               drove_goal **goal, drove_error *error) {
    if (!sim || !goal) return drove_fail_null(error, sim ? "goal" : "sim");
    *goal = NULL;
    if (!(width >= 0 && width <= DROVE_MAX_ROUTE_WIDTH))
        return drove_fail(error, DROVE_BAD_INPUT, "width is %g; it must be from 0 to %g", width,
                          DROVE_MAX_ROUTE_WIDTH);
    FloatMode mode = drove_float_mode_enter();
    drove_shape shape = {DROVE_FIELD, count, corners, "the goal"};
    Outline outline;
    drove_status status = drove_take_place(sim->ground, &sim->heap, &shape, &outline, error);
    if (status == DROVE_OK) *goal = drove_new_goal(&sim->router, outline, width, false);
    if (status == DROVE_OK && !*goal)
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the goal field");
    if (*goal) drove_update_goal(*goal);
    drove_heap_free(&sim->heap, outline.corners);
    drove_float_mode_leave(mode);
    return status;
}

int drove_goal_route(drove_goal *goal, double x, double y, double z, drove_route *route) {
    const drove_ground *ground = &goal->router->site.ground;
    Point point = {x, y};
    FloatMode mode = drove_float_mode_enter();
    drove_update_goal(goal);
    Route found = {{0, 0}, INFINITY};
    if (in_range(ground->origin, point))
        found = drove_route_for_body(goal, on_floor(ground, point, named_floor(z)));
    *route = (drove_route){found.direction.x, found.direction.y, found.distance};
    drove_float_mode_leave(mode);
    return found.distance < INFINITY;
}

double drove_sim_free_run(const drove_sim *sim, double x, double y, double z, double to_x,
                          double to_y) {
    Point origin = sim->ground->origin;
    Point from = {x, y};
    Point to = {to_x, to_y};
    if (!in_range(origin, from) || !in_range(origin, to)) return 0;
    FloatMode mode = drove_float_mode_enter();
    Vec start = on_floor(sim->ground, from, named_floor(z));
    Vec span = minus(to_local(origin, to), to_local(origin, from));
    float run = drove_raycast_over_floors(barriers_of(sim), start, unit(span), norm(span));
    drove_float_mode_leave(mode);
    return run;
}
