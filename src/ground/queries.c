/* Answers questions about a ground. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "ground/features.h"
#include "ground/floors/laid_outlines.h"
#include "ground/height_map.h"
#include "ground/walls.h"

bool drove_is_walkable(const drove_ground *ground, Vec at) {
    if (has_areas(&ground->fields) && !drove_areas_contain(&ground->fields, at)) return false;
    if (is_in_areas(ground, &ground->obstacles, at) || is_built_on(ground, at)) return false;
    if (!ground->mesh.count) return true;
    MeshLocation location = drove_mesh_locate(&ground->mesh, at);
    if (location.in_a_crack)
        return drove_nearest_wall((Barriers){ground, NULL}, at).distance > 4 * CRACK;
    return location.triangle != NO_TRIANGLE;
}

Bounds drove_enclosures_round(const drove_ground *ground, Bounds box) {
    Bounds sum = NO_BOUNDS;
    for (uint32_t e = 0; e < ground->enclosure_count; e++)
        if (overlap(ground->enclosures[e], box)) sum = merged(sum, ground->enclosures[e]);
    return sum.low.x <= sum.high.x ? sum : box;
}

bool drove_find_walkable_point(const drove_ground *ground, Vec *at) {
    const float on_the_wall = 0.002f; /* m: rounding could put it on either side */
    const float nudge = 0.02f;        /* m: well clear of that, and too little to see */
    Barriers all_shut = {ground, NULL};
    float room = drove_nearest_wall(all_shut, *at).distance;
    if (room >= on_the_wall) return drove_is_walkable(ground, *at);
    Vec from = *at;
    room = 0;
    for (int degrees = -180; degrees < 180; degrees += 15) {
        Vec near = along(from, at_angle(degrees), nudge);
        float its = drove_nearest_wall(all_shut, near).distance;
        if (its > room && drove_is_walkable(ground, near)) {
            room = its;
            *at = near;
        }
    }
    return room > 0;
}

drove_status drove_take_walkable_point(const drove_ground *ground, Point point, double z,
                                       const char *what, size_t number, Vec *at,
                                       drove_error *error) {
    drove_status status = drove_check_point(ground, point, z, what, number, error);
    if (status != DROVE_OK) return status;
    *at = on_floor(ground, point, z);
    if (drove_find_walkable_point(ground, at)) return DROVE_OK;
    const char *where = "off the walkable ground";
    if (has_areas(&ground->fields) && !drove_areas_contain(&ground->fields, *at))
        where = "outside the field";
    if (is_in_areas(ground, &ground->obstacles, *at) || is_built_on(ground, *at))
        where = "inside an obstacle";
    return drove_refuse_item(error, what, number, " is at (%.10g, %.10g), %s", point.x, point.y,
                             where);
}

static bool is_walkable_on_any_floor(const drove_ground *ground, PlanPoint plan) {
    for (uint32_t n = 0; n < ground->floors.layer_count; n++) {
        const Layer *layer = &ground->floors.layers[n];
        Vec at = in_layer(layer, plan);
        if (at.x >= layer->low_x && at.x < layer->high_x && drove_is_walkable(ground, at))
            return true;
    }
    return false;
}

int drove_ground_walkable(const drove_ground *ground, double x, double y, double z) {
    Point point = {x, y};
    FloatMode mode = drove_float_mode_enter();
    bool walkable = in_range(ground->origin, point);
    if (walkable && isnan(named_floor(z)) && has_floors(ground))
        walkable = is_walkable_on_any_floor(ground, plan_of_point(ground, point));
    else if (walkable)
        walkable = drove_is_walkable(ground, on_floor(ground, point, named_floor(z)));
    drove_float_mode_leave(mode);
    return walkable;
}

double drove_ground_clearance(const drove_ground *ground, double x, double y, double z) {
    FloatMode mode = drove_float_mode_enter();
    Point point = {x, y};
    float squared = FAR_REACH * FAR_REACH;
    if (in_range(ground->origin, point)) {
        Vec at = on_floor(ground, point, named_floor(z));
        List list = list_at(&ground->far, at);
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            Vec offset = offset_from(&ground->walls[*number], at);
            if (!ground->walls[*number].gate_slot) squared = least(squared, inner(offset, offset));
        }
    }
    double clearance = sqrtf(squared);
    drove_float_mode_leave(mode);
    return clearance;
}

static const Mesh *whole_mesh(const drove_ground *ground) {
    return has_floors(ground) ? &ground->floors.whole : &ground->mesh;
}

static uint32_t drawn_wall_count(const drove_ground *ground) {
    return has_floors(ground) ? ground->floors.wall_count : ground->wall_count;
}

void drove_ground_summarise(const drove_ground *ground, drove_ground_summary *summary,
                            size_t size) {
    Bounds bounds = has_floors(ground) ? ground->floors.bounds : ground->bounds;
    Point low = to_world(ground->origin, bounds.low);
    Point high = to_world(ground->origin, bounds.high);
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
        .walls = drawn_wall_count(ground),
        .triangles = drove_count_triangles(whole_mesh(ground)),
        .bytes = ground->heap.bytes_held,
        .layers = ground->floors.layer_count,
        .cut_off_triangles = whole_mesh(ground)->cut_off_count,
    };
    drove_export_sized(summary, size, &own, sizeof own);
}

int drove_ground_wall(const drove_ground *ground, size_t index, drove_wall *wall, double *z) {
    if (index >= drawn_wall_count(ground)) return 0;
    const Wall *own =
        has_floors(ground) ? &ground->floors.walls[index].wall : &ground->walls[index];
    Point from = to_world(ground->origin, own->from);
    Point to = to_world(ground->origin, own->to);
    *wall = (drove_wall){from.x, from.y,    to.x,
                         to.y,   own->kind, own->gate_slot ? own->gate_slot - 1u : DROVE_NO_GATE};
    if (z && has_floors(ground))
        *z = ground->floors.walls[index].height;
    else if (z)
        *z = surface_at(&ground->mesh, times(plus(own->from, own->to), 0.5f)).height;
    return 1;
}

drove_surface drove_ground_surface(const drove_ground *ground, double x, double y, double z) {
    Point point = {x, y};
    if (!in_range(ground->origin, point)) return (drove_surface){0, {0, 0, 1}};
    return surface_at(&ground->mesh, on_floor(ground, point, named_floor(z)));
}

void drove_ground_locate(const drove_ground *ground, float x, float y, double point[3]) {
    Vec at = {x, y};
    Point world = in_world(ground, at);
    point[0] = world.x;
    point[1] = world.y;
    point[2] = surface_at(&ground->mesh, at).height;
}

int drove_ground_triangle(const drove_ground *ground, size_t index, double corners[3][3]) {
    const Mesh *mesh = whole_mesh(ground);
    if (index >= drove_count_triangles(mesh)) return 0;
    const uint32_t triangle = drove_nth_triangle(mesh, (uint32_t)index);
    for (int c = 0; c < 3; c++) {
        Vertex vertex = corner_of(mesh, triangle, c);
        Point point = to_world(ground->origin, vertex.at);
        corners[c][0] = point.x;
        corners[c][1] = point.y;
        corners[c][2] = vertex.height;
    }
    return 1;
}
