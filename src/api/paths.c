/* The host's questions about one route, or one spot. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "nav/router.h"

uint32_t drove_router_count_goals(const drove_router *router) { return router->goal_count; }

int drove_router_nearest(const drove_router *router, double radius, double point[3]) {
    const drove_ground *ground = &router->site.ground;
    const Point given = {point[0], point[1]};
    FloatMode mode = drove_float_mode_enter();
    Vec spot;
    bool is_found =
        in_range(ground->origin, given) && radius >= 0 && radius <= DROVE_MAX_WALKER_RADIUS &&
        drove_find_spot(&(SpotSearch){barriers_at(&router->site), greatest((float)radius, CRACK),
                                      on_floor(ground, given, named_floor(point[2])),
                                      .range = INFINITY},
                        &spot);
    if (is_found) {
        const bool has_moved = !same_point(spot, on_floor(ground, given, named_floor(point[2])));
        const Point world = has_moved ? in_world(ground, spot) : given;
        point[0] = world.x;
        point[1] = world.y;
        point[2] = surface_at(&ground->mesh, spot).height;
    }
    drove_float_mode_leave(mode);
    return is_found;
}

drove_status drove_path_init(drove_path *path, size_t size) {
    drove_path defaults = {.size = size,
                           .from = {0, 0, NAN},
                           .to = {0, 0, NAN},
                           .goal = DROVE_OWN_GOAL,
                           .radius = DROVE_WALKER_RADIUS};
    return drove_export_sized(path, size, &defaults, sizeof defaults);
}

static drove_status check_path(const drove_router *router, drove_path *path, drove_error *error) {
    const drove_ground *ground = &router->site.ground;
    ViewCheck check = {path->capacity, error, DROVE_OK};
    drove_check_vectors3(&check, "points", &path->points);
    drove_check_values(&check, "links", &path->links, sizeof(uint32_t));
    if (check.status != DROVE_OK) return check.status;
    if (!is_walker_radius((float)path->radius))
        return drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be from %g to %g",
                          path->radius, DROVE_MIN_WALKER_RADIUS, DROVE_MAX_WALKER_RADIUS);
    if (path->capacity > DROVE_MAX_PATH || path->or_nearest > 1)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "capacity must be at most %u, and or_nearest 0 or 1", DROVE_MAX_PATH);
    if (path->goal != DROVE_OWN_GOAL && path->goal >= router->goal_count)
        return drove_fail(error, DROVE_BAD_INPUT, "the path has goal %u, but there are only %u",
                          path->goal, router->goal_count);
    drove_status status = drove_check_point(ground, (Point){path->from[0], path->from[1]},
                                            path->from[2], "the path's start", SIZE_MAX, error);
    if (status != DROVE_OK || path->goal != DROVE_OWN_GOAL) return status;
    return drove_check_point(ground, (Point){path->to[0], path->to[1]}, path->to[2],
                             "the path's end", SIZE_MAX, error);
}

static Vec laid_point(const drove_ground *ground, const double point[3]) {
    Vec at = on_floor(ground, (Point){point[0], point[1]}, point[2]);
    drove_find_walkable_point(ground, &at);
    return at;
}

static void give_path(const drove_ground *ground, Vec from, const Plot *plot, drove_path *path) {
    path->count =
        plot->count ? (plot->count < path->capacity ? plot->count + 1 : path->capacity) : 0;
    for (uint32_t n = 0; n < path->count; n++) {
        give_point(&path->points, n, ground, n ? plot->points[n - 1] : from);
        give_word(&path->links, n, n ? &plot->links[n - 1] : &(uint32_t){DROVE_NO_LINK});
    }
    path->length = plot->cost.effort;
    path->end = !plot->count                                            ? DROVE_PATH_NONE
                : plot->ending == GOES_ON || path->count <= plot->count ? DROVE_PATH_CUT_SHORT
                : plot->ending == AT_THE_GOAL                           ? DROVE_PATH_WHOLE
                                                                        : DROVE_PATH_NEAREST;
}

static drove_status find_path(drove_router *router, drove_path *path, drove_error *error) {
    enum { FEW = 256 };
    const drove_ground *ground = &router->site.ground;
    struct {
        Vec points[FEW];
        uint32_t links[FEW];
    } few;
    const uint32_t capacity = max_u32((uint32_t)path->capacity, 1);
    Vec *many = capacity > FEW ? drove_heap_allocate(&router->heap,
                                                     capacity * (sizeof(Vec) + sizeof(uint32_t)))
                               : NULL;
    const Roadmap *roadmap = drove_roadmap_for(router, (float)path->radius, 0);
    const bool has_room = roadmap && (many || capacity <= FEW) && drove_reserve_desks(router, 1);
    if (has_room) {
        const Vec from = laid_point(ground, path->from);
        const Destination destination = path->goal == DROVE_OWN_GOAL
                                            ? (Destination){laid_point(ground, path->to), NULL}
                                            : router->goals[path->goal].destination;
        const Quest quest = {outlook_on(router, roadmap), destination, NULL, &router->desks->search,
                             path->or_nearest};
        Plot plot = {many ? many : few.points, many ? (uint32_t *)(many + capacity) : few.links,
                     capacity, .longest_leg = INFINITY};
        drove_plot_route(&quest, from, &plot, &(Work){0});
        give_path(ground, from, &plot, path);
    }
    drove_heap_free(&router->heap, many);
    return has_room ? DROVE_OK : drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the path");
}

drove_status drove_router_find_path(drove_router *router, drove_path *path, drove_error *error) {
    if (!router || !path) return drove_fail_null(error, router ? "path" : "router");
    drove_path own = {0};
    drove_status status = drove_import_sized(&own, SIZED(drove_path), path, path->size, error);
    FloatMode mode = drove_float_mode_enter();
    if (status == DROVE_OK) status = check_path(router, &own, error);
    if (status == DROVE_OK) status = find_path(router, &own, error);
    drove_float_mode_leave(mode);
    if (status != DROVE_OK) return status;
    path->count = own.count;
    path->length = own.length;
    path->end = own.end;
    return DROVE_OK;
}
