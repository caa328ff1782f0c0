/* Courses that change under a dog, or are larger or more divided than usual. */
#include "farm.h"

static Position spot_of(drove_dog dog) { return (Position){dog.x, dog.y}; }

typedef drove_status (*SetPoints)(drove_sim *, drove_vectors, size_t, drove_error *);

static void assert_stops_without(SetPoints set_goal, const char *policy) {
    Farm farm = farm_of(NULL, 0, 1);
    scatter(&farm, 10, POSITIONS(BOX(0, 0, 5, 5)));
    succeeds(set_goal(farm.sim, POSITIONS(BOX(200, 0, 210, 10)), &last_error));
    add_dog_at(&farm, -10, 0, policy);
    run_for(&farm, 20);
    Position driving = spot_of(dog_of(&farm, 0));
    assert_below(5, driving.x);

    succeeds(set_goal(farm.sim, (drove_vectors){0}, 0, &last_error));
    run_for(&farm, 20);
    assert_below(distance_between(spot_of(dog_of(&farm, 0)), driving), 0.01);

    succeeds(set_goal(farm.sim, POSITIONS(BOX(200, 0, 210, 10)), &last_error));
    run_for(&farm, 30);
    assert_below(5, distance_between(spot_of(dog_of(&farm, 0)), driving));
    close_farm(&farm);
}

TEST(a_dog_with_no_goal_stops_until_it_has_one_again) {
    static const char *const policies[] = {"shepherd", "standoff", "collect-drive", "learned"};
    for (int p = 0; p < 4; p++) {
        assert_stops_without(drove_sim_set_pen, policies[p]);
        assert_stops_without(drove_sim_set_waypoints, policies[p]);
    }
}

/* Each lane holds a part of the pen that is much shallower than the next. */
TEST(every_part_of_a_divided_pen_has_a_way_to_it) {
    enum { FENCES = 9 };
    static const double fence_x[FENCES] = {3, 5.5, 9, 14, 22, 34, 52, 80, 120};
    Position ends[FENCES][2];
    drove_shape shapes[1 + FENCES] = {SHAPE(DROVE_FIELD, BOX(0, -30, 380, 380))};
    for (int f = 0; f < FENCES; f++) {
        ends[f][0] = (Position){fence_x[f], -30};
        ends[f][1] = (Position){fence_x[f], 380};
        shapes[1 + f] = (drove_shape){DROVE_FENCE, 2, view_of_pairs(&ends[f]->x), NULL};
    }
    Farm farm = farm_of(shapes, 1 + FENCES, 1);
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(0, 0, 380, 380)), &last_error));
    add_sheep_at(&farm, 1.5, -10, 0, 0, DROVE_GRAZING);
    add_dog_at(&farm, 1.5, -28, "shepherd");
    run_for(&farm, 40);
    assert_int_equal(drove_sim_penned(farm.sim), 1);
    close_farm(&farm);
}

static void cross_a_wide_berth(void *radius, const drove_observation *seen, drove_order *order) {
    (void)seen;
    order->x = 980;
    order->y = 10;
    order->berth = *(const float *)radius;
    order->berth_x = 490;
    order->berth_y = -900;
}

/* The straight line passes 910 m from the berth's centre, and its ends lie 1,030 m from it. */
static bool plans_a_detour(float radius) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(-5, 0, 985, 60))), 1);
    uint32_t dog = add_dog_at(&farm, 0, 10, "still");
    succeeds(drove_sim_guide_dog(farm.sim, dog, cross_a_wide_berth, &radius, &last_error));
    Position point;
    bool has_route = false;
    for (int step = 0; step < 300 && !has_route; step++) { /* a long search takes many steps */
        drove_sim_step(farm.sim);
        has_route = drove_sim_dog_route(farm.sim, 0, 0, &point.x, &point.y);
    }
    assert_true(isfinite(dog_of(&farm, 0).x));
    close_farm(&farm);
    return has_route;
}

TEST(a_berth_of_any_size_is_heeded) {
    assert_false(plans_a_detour(1000));
    assert_true(plans_a_detour(1500));
    assert_true(plans_a_detour(INFINITY));
}

/* With a sight of 0.5 m, the far sheep fill 800 rows of the grid. */
TEST(a_short_sighted_stray_finds_a_herd_at_the_edge_of_its_range) {
    Farm farm = farm_of(NULL, 0, 1);
    set_weight(&farm, sight, 0.5f);
    set_weight(&farm, space, 0.3f);
    set_trait(&farm, herd_range, 900);
    add_sheep_at(&farm, 0, 0, 0, 0, DROVE_GRAZING);
    for (int row = 0; row < 800; row++)
        add_sheep_at(&farm, 600, 0.5 * row - 200, 0, 0, DROVE_GRAZING);
    drove_sim_step(farm.sim);
    drove_explanation why;
    assert_true(drove_sim_explain(farm.sim, 0, &why, sizeof why));
    assert_below(10 * fabsf(why.herding[1]), why.herding[0]);
    close_farm(&farm);
}

TEST(learned_dogs_do_not_pin_a_sheep_in_a_corner) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 40))), seed);
        succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(40, 20, 60, 40)), &last_error));
        add_sheep_at(&farm, 0.25, 0.25, 0, 0, DROVE_GRAZING);
        add_dog_at(&farm, 0.6, 0.8, "learned");
        if (seed % 2) add_dog_at(&farm, 0.9, 0.25, "learned");
        for (int second = 0; second < 120 && !drove_sim_penned(farm.sim); second++)
            run_for(&farm, 1);
        assert_int_equal(drove_sim_penned(farm.sim), 1);
        close_farm(&farm);
    }
}

RUN_TESTS(T(learned_dogs_do_not_pin_a_sheep_in_a_corner),
          T(a_dog_with_no_goal_stops_until_it_has_one_again),
          T(every_part_of_a_divided_pen_has_a_way_to_it), T(a_berth_of_any_size_is_heeded),
          T(a_short_sighted_stray_finds_a_herd_at_the_edge_of_its_range))
