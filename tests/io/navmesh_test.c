/* Baking a level from a host's memory. */
#include "farm.h"

/* A floor of 20 by 10 m, and a wall across its middle with a door of 1 m. */
static const double vertices[][2] = {{0, 0},  {20, 0},   {20, 10},  {0, 10},  {10, 0},   {10, 4.5},
                                     {10, 0}, {10, 4.5}, {10, 5.5}, {10, 10}, {10, 5.5}, {10, 10}};
static const float heights[] = {2, 2, 2, 2, 2, 2, 5, 5, 2, 2, 5, 5};
static const uint32_t triangles[][3] = {{0, 1, 2}, {0, 2, 3},  {4, 5, 7},
                                        {4, 7, 6}, {8, 9, 11}, {8, 11, 10}};

static drove_level rooms(void) {
    drove_level level;
    drove_level_init(&level, sizeof level);
    level.vertex_count = sizeof vertices / sizeof *vertices;
    level.triangle_count = sizeof triangles / sizeof *triangles;
    level.vertices = drove_doubles(vertices[0], vertices[0] + 1, sizeof *vertices);
    level.heights = drove_strided(heights, 0);
    level.triangles = triangles[0];
    return level;
}

TEST(a_baked_level_makes_a_ground_that_outlives_it) {
    drove_level level = rooms();
    drove_navmesh *navmesh;
    succeeds(drove_navmesh_bake(&level, &navmesh, &last_error));
    assert_null(drove_navmesh_warning(navmesh, 0));
    drove_ground_plan plan = plan_of(NULL, 0);
    drove_navmesh_plan(navmesh, &plan);
    Farm farm = farm_on(&plan, 1);
    drove_navmesh_destroy(navmesh);
    assert_near(drove_ground_surface(farm.ground, 5, 5).height, 2, 0.04);
    assert_near(drove_ground_clearance(farm.ground, 9, 2), 1, 0.2);
    drove_goal *goal;
    drove_route route;
    succeeds(drove_goal_create(farm.sim, POSITIONS(14, 2), 0, &goal, &last_error));
    assert_true(drove_goal_route(goal, 6, 2, &route));
    assert_near(route.distance, 10, 1);
    drove_goal_destroy(goal);
    close_farm(&farm);
}

static int stop_at_the_second_tile(void *context, size_t done, size_t total) {
    *(size_t *)context = done;
    return done == 2 && total > 2;
}

TEST(a_bake_can_be_stopped) {
    size_t done = 0;
    drove_level level = rooms();
    level.progress = stop_at_the_second_tile;
    level.progress_context = &done;
    drove_navmesh *navmesh;
    fails(drove_navmesh_bake(&level, &navmesh, &last_error), DROVE_BAD_INPUT, "stopped");
    assert_int_equal(done, 2);
    assert_null(navmesh);
}

TEST(a_bad_level_is_refused) {
    drove_navmesh *navmesh;
    fails(drove_navmesh_bake(NULL, &navmesh, &last_error), DROVE_BAD_INPUT, "level");
    drove_level level = rooms();
    level.vertex_count--;
    fails(drove_navmesh_bake(&level, &navmesh, &last_error), DROVE_BAD_INPUT, "uses vertex 11");
}

RUN_TESTS(T(a_baked_level_makes_a_ground_that_outlives_it), T(a_bake_can_be_stopped),
          T(a_bad_level_is_refused))
