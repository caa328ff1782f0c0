/* The host's changes to gates, obstacles, zones and links. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "nav/router.h"

static drove_status check_gate(const drove_router *router, uint32_t gate, drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    uint32_t gates = router->site.ground.gate_count;
    return gate < gates ? DROVE_OK
                        : drove_fail(error, DROVE_BAD_INPUT,
                                     "there is no gate %u: the ground has %u", gate, gates);
}

static drove_status change_gate(drove_router *router, uint32_t gate, GateSetting setting,
                                drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_change_gate(router, gate, setting, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_router_set_gate(drove_router *router, uint32_t gate, int open,
                                   drove_error *error) {
    drove_status status = check_gate(router, gate, error);
    if (status != DROVE_OK) return status;
    GateSetting setting = setting_of_gate(router, gate);
    if (open && !setting.is_open && !router->owner) setting.opens_at = INFINITY; /* it has come */
    setting.is_open = open != 0;
    return change_gate(router, gate, setting, error);
}

/* The first of its walls that this way does not lead across; NULL if it leads across all. */
static const Wall *wall_along(const drove_ground *ground, uint32_t gate_slot, Vec way) {
    const float least_sine = 0.01f;
    for (const Wall *wall = ground->walls; wall < ground->walls + ground->wall_count; wall++)
        if (wall->gate_slot == gate_slot &&
            fabsf(cross(unit(minus(wall->to, wall->from)), way)) < least_sine)
            return wall;
    return NULL;
}

drove_status drove_router_set_one_way(drove_router *router, uint32_t gate, double x, double y,
                                      drove_error *error) {
    drove_status status = check_gate(router, gate, error);
    if (status != DROVE_OK) return status;
    if (!(fabs(x) <= DROVE_MAX_MAGNITUDE && fabs(y) <= DROVE_MAX_MAGNITUDE))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the way is (%g, %g); each part must be within %g of 0", x, y,
                          DROVE_MAX_MAGNITUDE);
    FloatMode mode = drove_float_mode_enter();
    GateSetting setting = setting_of_gate(router, gate);
    setting.way = unit((Vec){(float)x, (float)y});
    if ((x != 0 || y != 0) && wall_along(router->site.base, gate + 1, setting.way))
        status =
            drove_fail(error, DROVE_BAD_INPUT,
                       "the way (%g, %g) runs along gate %u; it must lead across it", x, y, gate);
    else
        status = drove_change_gate(router, gate, setting, error);
    drove_float_mode_leave(mode);
    return status;
}

#define LATEST 1e9 /* s */

drove_status drove_router_expect_gate(drove_router *router, uint32_t gate, double seconds,
                                      drove_error *error) {
    drove_status status = check_gate(router, gate, error);
    if (status != DROVE_OK) return status;
    if (!(seconds >= 0 && (seconds <= LATEST || seconds == INFINITY)))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "seconds is %g; it must be from 0 to %g, or INFINITY", seconds, LATEST);
    FloatMode mode = drove_float_mode_enter();
    GateSetting setting = setting_of_gate(router, gate);
    setting.opens_at = seconds_in(router) + seconds;
    status = drove_change_gate(router, gate, setting, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_feature_init(drove_feature *feature, size_t size) {
    drove_feature defaults = {.size = size, .until_seconds = INFINITY, .speed = 1, .cost = 1};
    return drove_export_sized(feature, size, &defaults, sizeof defaults);
}

static const char *const feature_names[FEATURE_KINDS] = {"the obstacle", "the zone", "the link"};

static drove_status take_link_ends(const drove_router *router, const drove_feature *given,
                                   Feature *link, drove_error *error) {
    const drove_ground *base = router->site.base;
    ViewCheck check = {given->corner_count, error, DROVE_OK};
    drove_vectors corners = given->corners;
    drove_check_vectors3(&check, "corners", &corners);
    if (check.status == DROVE_OK && (given->corner_count != 2 || !given->corners.x))
        return drove_fail(error, DROVE_BAD_INPUT, "a link needs its 2 ends in corners, and not %zu",
                          given->corner_count);
    Vec laid[2] = {{0, 0}, {0, 0}};
    for (size_t end = 0; check.status == DROVE_OK && end < 2; end++) {
        const Point point = read_vector(&corners, end);
        const double z = z_at(&corners, end, MAIN_FLOOR);
        check.status =
            drove_take_walkable_point(base, point, z, "the link's end", end, &laid[end], error);
        if (check.status != DROVE_OK) break;
        link->plan.corners[end] = to_local(base->origin, point);
        link->z[end] = (float)z;
    }
    if (check.status == DROVE_OK && same_point(laid[0], laid[1]))
        return drove_fail(error, DROVE_BAD_INPUT, "the link's two ends are the same point");
    return check.status;
}

static drove_status add_feature(drove_router *router, const drove_feature *given, uint32_t *id,
                                drove_error *error) {
    if ((unsigned)given->kind >= FEATURE_KINDS)
        return drove_fail(error, DROVE_BAD_INPUT, "the feature is of no known kind");
    Feature own = {.kind = given->kind,
                   .from = given->from_seconds,
                   .until = given->until_seconds,
                   .speed = (float)given->speed,
                   .cost = (float)given->cost,
                   .seconds = (float)given->seconds,
                   .one_way = given->one_way};
    const char *name = feature_names[own.kind];
    drove_status status = drove_check_feature(&own, name, error);
    if (status != DROVE_OK) return status;
    Vec ends[2];
    if (own.kind == LINK) {
        own.plan = (Outline){ends, 2};
        status = take_link_ends(router, given, &own, error);
    } else {
        const drove_shape shape = {DROVE_OBSTACLE, given->corner_count, given->corners, name};
        status =
            drove_take_plan_of_area(router->site.base, &router->heap, &shape, &own.plan, error);
        if (status == DROVE_OK) own.z[0] = (float)floor_of_shape(&shape);
    }
    if (status == DROVE_OK) status = drove_place_feature(router, &own, error);
    if (status == DROVE_OK && id) *id = own.id;
    if (own.kind != LINK) drove_heap_free(&router->heap, own.plan.corners);
    return status;
}

drove_status drove_router_add(drove_router *router, const drove_feature *feature, uint32_t *id,
                              drove_error *error) {
    if (!router || !feature) return drove_fail_null(error, router ? "feature" : "router");
    drove_feature own = {0};
    drove_status status =
        drove_import_sized(&own, SIZED(drove_feature), feature, feature->size, error);
    FloatMode mode = drove_float_mode_enter();
    if (status == DROVE_OK) status = add_feature(router, &own, id, error);
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_router_remove(drove_router *router, uint32_t id, drove_error *error) {
    if (!router) return drove_fail_null(error, "router");
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_remove_feature(router, id, error);
    drove_float_mode_leave(mode);
    return status;
}

int drove_router_feature(const drove_router *router, size_t index, drove_feature *feature,
                         size_t size) {
    if (index >= router->site.ground.feature_count) return 0;
    const Feature *own = &router->site.ground.features[index];
    const drove_feature shown = {.size = size,
                                 .kind = own->kind,
                                 .id = own->id,
                                 .corner_count = own->plan.count,
                                 .from_seconds = own->from,
                                 .until_seconds = own->until,
                                 .speed = own->speed,
                                 .cost = own->cost,
                                 .seconds = own->seconds,
                                 .one_way = own->one_way,
                                 .is_present = own->is_present};
    drove_export_sized(feature, size, &shown, sizeof shown);
    return 1;
}

int drove_router_feature_corner(const drove_router *router, uint32_t id, size_t index,
                                double point[3]) {
    const drove_ground *ground = &router->site.ground;
    const Feature *own = feature_with_id(ground, id);
    if (!own || index >= own->plan.count) return 0;
    const Point world = to_world(ground->origin, own->plan.corners[index]);
    point[0] = world.x;
    point[1] = world.y;
    point[2] = own->kind == LINK ? surface_at(&ground->mesh, own->ends[index]).height
               : own->outlines.count
                   ? drove_height_under(ground, *(const Outline *)own->outlines.items)
                   : NAN;
    return 1;
}
