/* Routes and walls for a host's own agents. */
#include "farm.h"

typedef struct Walker {
    Position at, was, wanted;
    float distance;
    uint32_t goal;
} Walker;

static drove_walkers view_of(Walker *first, size_t count) {
    drove_walkers walkers;
    drove_walkers_init(&walkers, sizeof walkers);
    walkers.count = count;
    walkers.position = drove_doubles(&first->at.x, &first->at.y, sizeof *first);
    walkers.previous = drove_doubles(&first->was.x, &first->was.y, sizeof *first);
    walkers.wanted = drove_doubles(&first->wanted.x, &first->wanted.y, sizeof *first);
    walkers.distance = drove_strided(&first->distance, sizeof *first);
    walkers.goal = drove_strided(&first->goal, sizeof *first);
    return walkers;
}

static drove_router *router_on(const Farm *farm, double radius) {
    drove_router_options options;
    drove_router_options_init(&options, sizeof options);
    options.ground = farm->ground;
    options.radius = radius;
    drove_router *router;
    succeeds(drove_router_create(&options, &router, &last_error));
    return router;
}

static float distance_from(drove_router *router, Position at, uint32_t goal) {
    Walker walker = {at, .goal = goal};
    drove_walkers walkers = view_of(&walker, 1);
    succeeds(drove_router_route(router, NULL, &walkers, &last_error));
    return walker.distance;
}

#define STRIDE 0.05 /* m */

/* Returns how far it went. It must arrive if it had a route, and not much later than it was told.
 */
static double follow(drove_router *router, Position from, uint32_t goal) {
    Walker walker = {from, .goal = goal};
    drove_walkers walkers = view_of(&walker, 1);
    double told = distance_from(router, from, goal);
    for (int step = 0; told < INFINITY; step++) {
        succeeds(drove_router_route(router, NULL, &walkers, &last_error));
        if (walker.distance < 0.3) return step * STRIDE;
        if (step * STRIDE > 1.5 * told + 3)
            fail_msg("from (%g, %g) it is stuck at (%g, %g)", from.x, from.y, walker.at.x,
                     walker.at.y);
        walker.was = walker.at;
        walker.at.x += STRIDE * walker.wanted.x;
        walker.at.y += STRIDE * walker.wanted.y;
        succeeds(drove_router_sweep(router, NULL, &walkers, &last_error));
    }
    return INFINITY;
}

/* The same by the single calls, with a dog as the body. */
static void follow_singly(Farm *farm, Position from, Position to) {
    drove_goal *goal;
    drove_route route;
    succeeds(drove_goal_create(farm->sim, view_of_pairs(&to.x), 1, 0, &goal, &last_error));
    uint32_t id = add_dog_at(farm, from.x, from.y, "still");
    drove_goal_route(goal, from.x, from.y, &route);
    double told = route.distance;
    for (int step = 0; route.distance >= 1 && told < INFINITY; step++) {
        drove_dog dog = dog_of(farm, 0);
        assert_true(drove_goal_route(goal, dog.x, dog.y, &route));
        if (step * STRIDE > 1.5 * told + 3) fail_msg("the dog is stuck at (%g, %g)", dog.x, dog.y);
        succeeds(drove_sim_move_dog(farm->sim, id, dog.x + STRIDE * route.x,
                                    dog.y + STRIDE * route.y, &last_error));
    }
    succeeds(drove_sim_remove_dog(farm->sim, id, &last_error));
    drove_goal_destroy(goal);
}

TEST(f6a_nobody_sticks_on_a_fence_post) {
    for (int layout = 0; layout < 100; layout += getenv("DROVE_TEST_BRIEF") ? 17 : 1) {
        int tenths = layout / 10;
        double x = 20 + 0.1 * (layout % 10);
        double end = 25 + 0.1 * tenths;
        Farm farm = farm_of(
            SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 40, 40)), SHAPE(DROVE_FENCE, x, 0, x, end)), 1);
        drove_router *router = router_on(&farm, 0.2);
        succeeds(drove_router_set_goal(router, 0, POSITIONS(35, 5), &last_error));
        double shortest = hypot(x - 5, end - 5) + hypot(35 - x, end - 5);
        assert_near(follow(router, (Position){5, 5}, 0), shortest, 0.05 * shortest);
        follow_singly(&farm, (Position){5, 5}, (Position){35, 5});
        drove_router_destroy(router);
        close_farm(&farm);
    }
}

static Position any_place(uint64_t *random) {
    double x = 1 + 22 * next_random(random);
    return (Position){x, 1 + 22 * next_random(random)};
}

/* One where a body of any size here fits. */
static Position roomy_place(const Farm *farm, uint64_t *random) {
    for (;;) {
        Position at = any_place(random);
        bool is_roomy = drove_ground_walkable(farm->ground, at.x, at.y);
        for (int ray = 0; ray < 64; ray++)
            is_roomy &= drove_sim_free_run(farm->sim, at.x, at.y, at.x + cos(ray / 10.0),
                                           at.y + sin(ray / 10.0)) > 0.6;
        if (is_roomy) return at;
    }
}

TEST(nobody_sticks_among_fences_and_rocks_at_any_angle) {
    skip_if_brief();
    enum { SHAPE_COUNT = 12 };
    const char *asked = getenv("DROVE_RANDOM_SEEDS");
    int layouts = asked ? (int)strtol(asked, NULL, 10) : 30;
    int arrived = 0;
    for (int layout = 1; layout <= layouts; layout++) {
        uint64_t random = (uint64_t)layout * 0x9e3779b97f4a7c15u;
        Position corners[SHAPE_COUNT][3];
        drove_shape shapes[SHAPE_COUNT] = {SHAPE(DROVE_FIELD, BOX(0, 0, 24, 24))};
        for (int s = 1; s < SHAPE_COUNT; s++) {
            corners[s][0] = any_place(&random);
            for (int c = 1; c < 3; c++) {
                Position other = any_place(&random);
                corners[s][c] = (Position){corners[s][0].x + (other.x - 12) / 2,
                                           corners[s][0].y + (other.y - 12) / 2};
            }
            shapes[s] = (drove_shape){s % 3 ? DROVE_FENCE : DROVE_OBSTACLE, 3,
                                      view_of_pairs(&corners[s][0].x)};
        }
        Farm farm = farm_of(shapes, SHAPE_COUNT, 1);
        drove_router *router = router_on(&farm, 0.1 * (1 + layout % 4));
        Position goal = roomy_place(&farm, &random);
        succeeds(drove_router_set_goal(router, 0, view_of_pairs(&goal.x), 1, &last_error));
        for (int n = 0; n < 10; n++)
            arrived += follow(router, roomy_place(&farm, &random), 0) < INFINITY;
        follow_singly(&farm, roomy_place(&farm, &random), goal);
        drove_router_destroy(router);
        close_farm(&farm);
    }
    assert_below(6 * layouts, arrived);
}

TEST(a_gap_is_a_way_just_if_the_body_fits) {
    for (int n = 0; n < 40; n++) {
        double width = n % 2 ? 0.43 : 0.36;
        double low = 4 + 0.037 * n;
        double x = 5 + 0.029 * n;
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 12, 10)),
                                   SHAPE(DROVE_OBSTACLE, BOX(x, 0, x + 1.3, low)),
                                   SHAPE(DROVE_OBSTACLE, BOX(x, low + width, x + 1.3, 10))),
                            1);
        drove_router *router = router_on(&farm, 0.2);
        succeeds(drove_router_set_goal(router, 0, POSITIONS(11, 1), &last_error));
        assert_int_equal(follow(router, (Position){1, 9}, 0) < INFINITY, width > 0.4);
        drove_router_destroy(router);
        close_farm(&farm);
    }
}

TEST(f6b_a_point_off_the_ground_has_no_route) {
    Farm farm = farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 1600, 40)), SHAPE(DROVE_OBSTACLE, BOX(30, 10, 50, 30))),
        1);
    drove_router *router = router_on(&farm, 0.2);
    drove_goal *goal;
    drove_route route;
    succeeds(drove_router_set_goal(router, 0, POSITIONS(10, 20), &last_error));
    succeeds(drove_goal_create(farm.sim, POSITIONS(10, 20), 0, &goal, &last_error));
    const Position off[] = {{800, 100}, {800, 40.1}, {-0.1, 20}, {1700, 20}, {40, 20}, {30.1, 20}};
    for (size_t n = 0; n < sizeof off / sizeof off[0]; n++) {
        assert_true(distance_from(router, off[n], 0) == INFINITY);
        assert_false(drove_goal_route(goal, off[n].x, off[n].y, &route));
    }
    assert_near(distance_from(router, (Position){1590, 20}, 0), 1583, 20);
    drove_goal_destroy(goal);
    drove_router_destroy(router);
    close_farm(&farm);
}

TEST(routes_follow_gates_and_goals_that_change) {
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 30, 10)), SHAPE(DROVE_GATE, 15, 0, 15, 10)), 1);
    drove_router *router = router_on(&farm, 0.2);
    const Position start = {5, 5};
    succeeds(drove_router_set_goal(router, 0, POSITIONS(BOX(25, 0, 30, 10)), &last_error));
    assert_true(distance_from(router, start, 0) == INFINITY);
    succeeds(drove_router_set_gate(router, 0, 1, &last_error));
    assert_near(follow(router, start, 0), 20, 0.6);
    succeeds(drove_router_set_goal(router, 0, POSITIONS(1, 2), &last_error));
    assert_near(follow(router, start, 0), 5, 0.5);
    fails(drove_router_set_gate(router, 1, 1, &last_error), DROVE_BAD_INPUT, "no gate 1");
    fails(drove_router_set_goal(router, 2, POSITIONS(1, 2), &last_error), DROVE_BAD_INPUT,
          "goal 2");
    fails(drove_router_set_goal(router, 0, POSITIONS(1, 20), &last_error), DROVE_BAD_INPUT,
          "(1, 20)");
    assert_near(distance_from(router, start, 0), 5, 0.3);
    drove_router_destroy(router);
    close_farm(&farm);
}

TEST(each_of_many_goals_is_reached_on_open_ground_and_beyond_the_walls) {
    enum { GOALS = 200 };
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FENCE, 10, -5, 10, 15), SHAPE(DROVE_FENCE, -8, 3, 4, 20)), 1);
    drove_router *router = router_on(&farm, 0.2);
    for (uint32_t goal = 0; goal < GOALS; goal++) {
        double out = 1 + 0.3 * goal;
        succeeds(drove_router_set_goal(router, goal, POSITIONS(out * cos(goal), out * sin(goal)),
                                       &last_error));
    }
    for (uint32_t goal = 0; goal < GOALS; goal += 7)
        assert_below(follow(router, (Position){50 * cos(2 * goal), 50 * sin(2 * goal)}, goal), 130);
    drove_router_destroy(router);
    close_farm(&farm);
}

TEST(workers_change_nothing_and_a_wrong_agent_is_named) {
    enum { COUNT = 5000 };
    Farm farm = farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 24, 24)), SHAPE(DROVE_FENCE, 12, 0, 12, 24)), 1);
    drove_router *router = router_on(&farm, 0.2);
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 2, 0);
    succeeds(drove_router_set_goal(router, 0, POSITIONS(3, 3), &last_error));
    static Walker results[2][COUNT];
    for (int threaded = 0; threaded < 2; threaded++) {
        uint64_t random = 0x9e3779b97f4a7c15u;
        Walker *all = results[threaded];
        for (Walker *one = all; one < all + COUNT; one++) {
            one->was = any_place(&random);
            one->at = (Position){24 - one->was.x, one->was.y + 30};
        }
        all[4321].goal = 1;
        drove_walkers walkers = view_of(all, COUNT);
        succeeds(drove_router_sweep(router, threaded ? flock : NULL, &walkers, &last_error));
        fails(drove_router_route(router, threaded ? flock : NULL, &walkers, &last_error),
              DROVE_BAD_INPUT, "agent 4321 has goal 1");
        for (const Walker *one = all; one < all + COUNT; one++) {
            assert_int_equal(one->at.x < 12, one->was.x < 12);
            assert_below(one->at.y, 23.81);
            if (!one->goal) assert_int_equal(one->distance < INFINITY, one->was.x < 12);
        }
    }
    assert_memory_equal(results[0], results[1], sizeof results[0]);
    drove_flock_destroy(flock);
    drove_router_destroy(router);
    close_farm(&farm);
}

RUN_TESTS(T(f6a_nobody_sticks_on_a_fence_post),
          T(nobody_sticks_among_fences_and_rocks_at_any_angle),
          T(a_gap_is_a_way_just_if_the_body_fits), T(f6b_a_point_off_the_ground_has_no_route),
          T(routes_follow_gates_and_goals_that_change),
          T(each_of_many_goals_is_reached_on_open_ground_and_beyond_the_walls),
          T(workers_change_nothing_and_a_wrong_agent_is_named))
