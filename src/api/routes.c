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
