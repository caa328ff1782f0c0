/* Every function of <drove/site.h>. */
#include "calls.h"

void change_a_site(World *world, drove_router *router) {
    Position corners[4];
    drove_feature feature;
    drove_feature_init(&feature, sizeof feature);
    feature.kind = (drove_feature_kind)below(world, 3);
    feature.corners = any_area(world, corners);
    feature.corner_count = feature.kind == DROVE_FEATURE_LINK ? 2 : 4;
    if (feature.kind == DROVE_FEATURE_LINK) corners[1] = any_spot(world);
    if (feature.kind == DROVE_FEATURE_LINK) feature.seconds = between(world, -0.1, 1);
    if (feature.kind == DROVE_FEATURE_LINK) feature.one_way = below(world, 2);
    if (feature.kind == DROVE_FEATURE_ZONE) feature.speed = between(world, 0, 1.1);
    if (!below(world, 3)) feature.until_seconds = between(world, 0, 8);
    if (!below(world, 3)) feature.from_seconds = between(world, 0, 4);
    note_status(world, drove_router_add(router, &feature, NULL, &last_error));
    if (drove_router_feature(router, below(world, 6), &feature, sizeof feature))
        note_status(world, drove_router_remove(router, feature.id + !below(world, 9), &last_error));
    const double way = (double)below(world, 3) - 1;
    if (!below(world, 3))
        note_status(world, drove_router_set_one_way(router, 0, way, way / 2, &last_error));
    if (!below(world, 3))
        note_status(world, drove_router_expect_gate(router, 0, between(world, -1, 9), &last_error));
}

static void change_the_simulations(World *world) {
    change_a_site(world, drove_sim_router(world->sim));
}

static void set_a_goal_of_several_places(World *world) {
    Position corners[2][4];
    drove_shape places[2];
    for (int n = 0; n < 2; n++) {
        places[n] = (drove_shape){.corners = any_area(world, corners[n])};
        places[n].count = below(world, 2) ? 4 : 1;
    }
    const uint32_t goal = below(world, 2);
    note_status(world, drove_router_set_goal_to_any(drove_sim_router(world->sim), goal, places,
                                                    below(world, 3), &last_error));
}

static void ask_the_way(World *world) {
    enum { CAPACITY = 6 };
    drove_router *router = drove_sim_router(world->sim);
    Position points[CAPACITY] = {{0}};
    uint32_t links[CAPACITY] = {0};
    drove_path path;
    drove_path_init(&path, sizeof path);
    memcpy(path.from, (Position[]){any_spot(world)}, sizeof(Position));
    memcpy(path.to, (Position[]){any_spot(world)}, sizeof(Position));
    if (below(world, 2)) path.goal = below(world, drove_router_count_goals(router) + 1);
    path.or_nearest = below(world, 2);
    path.radius = below(world, 2) ? 0.2 : 2;
    path.capacity = below(world, CAPACITY + 1);
    path.points = view_of_pairs(&points->x);
    path.links = drove_strided(links, 0);
    if (note_status(world, drove_router_find_path(router, &path, &last_error)))
        note(world, path.length + path.end);
    note_bytes(world, points, sizeof points);
    note_bytes(world, links, sizeof links);
    if (drove_router_nearest(router, between(world, -0.1, 3), path.from)) note(world, *path.from);
    if (drove_router_feature_corner(router, below(world, 9), 1, path.to)) note(world, *path.to);
    if (drove_sim_place_corner(world->sim, 0, below(world, 2), 0, path.to)) note(world, *path.to);
}

const Call site_calls[] = {{change_the_simulations, false},
                           {set_a_goal_of_several_places, false},
                           {ask_the_way, true},
                           {0}};
