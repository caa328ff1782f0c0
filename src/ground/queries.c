/* Answers questions about a ground. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "ground/walls.h"

bool drove_is_walkable(const drove_ground *ground, Vec at) {
    if (has_areas(&ground->fields) && !drove_areas_contain(&ground->fields, at)) return false;
    return !drove_areas_contain(&ground->obstacles, at);
}

bool drove_find_footing(const drove_ground *ground, Vec *at) {
    const float on_the_wall = 0.002f, nudge = 0.02f;
    Barriers all_shut = {ground, NULL};
    float room = drove_nearest_wall(all_shut, *at).distance;
    if (room >= on_the_wall) return drove_is_walkable(ground, *at);
    Vec from = *at;
    room = 0;
    for (int degrees = -180; degrees < 180; degrees += 15) {
        Vec near = along(from, at_angle(degrees), nudge);
        float its = drove_nearest_wall(all_shut, near).distance;
        if (its > room && drove_is_walkable(ground, near)) room = its, *at = near;
    }
    return room > 0;
}

drove_status drove_take_footing(const drove_ground *ground, Point point, const char *what,
                                size_t number, Vec *at, drove_error *error) {
    drove_status status = drove_take_point(ground->origin, point, what, number, at, error);
    if (status != DROVE_OK || drove_find_footing(ground, at)) return status;
    const char *where =
        drove_areas_contain(&ground->obstacles, *at) ? "inside an obstacle" : "outside the field";
    return drove_fail(error, DROVE_BAD_INPUT, "%s %zu is at (%.10g, %.10g), %s", what, number,
                      point.x, point.y, where);
}

int drove_ground_walkable(const drove_ground *ground, double x, double y) {
    FloatMode mode = drove_float_mode_enter();
    Point point = {x, y};
    bool walkable = in_range(ground->origin, point) &&
                    drove_is_walkable(ground, to_local(ground->origin, point));
    drove_float_mode_leave(mode);
    return walkable;
}

void drove_ground_summarise(const drove_ground *ground, drove_ground_summary *summary,
                            size_t size) {
    Point low = to_world(ground->origin, ground->bounds.low),
          high = to_world(ground->origin, ground->bounds.high);
    drove_ground_summary own = {
        .size = size,
        .origin_x = ground->origin.x,
        .origin_y = ground->origin.y,
        .min_x = low.x,
        .min_y = low.y,
        .max_x = high.x,
        .max_y = high.y,
        .enclosed = is_enclosed(ground),
        .gates = ground->gate_count,
        .walls = ground->wall_count,
        .bytes = ground->heap.bytes_held,
    };
    drove_give_sized(summary, size, &own, sizeof own);
}

int drove_ground_wall(const drove_ground *ground, size_t index, drove_wall *wall) {
    if (index >= ground->wall_count) return 0;
    const Wall *own = &ground->walls[index];
    Point from = to_world(ground->origin, own->from), to = to_world(ground->origin, own->to);
    *wall = (drove_wall){from.x, from.y,    to.x,
                         to.y,   own->kind, own->latch ? own->latch - 1u : DROVE_NO_GATE};
    return 1;
}
