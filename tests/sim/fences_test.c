/* Walls as a hard constraint, and the shapes that they come from. */
#include "farm.h"

static void switch_off_avoidance(Farm *farm) {
    set_weight(farm, avoidance, 0);
    set_weight(farm, clearing, 0);
    set_weight(farm, wall_push, 0);
}

TEST(s3_nobody_crosses_when_2000_sheep_are_pressed_into_a_corner) {
    skip_if_brief();
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 90, -24.1, 0, 0, 90, 24.1)), 1);
    switch_off_avoidance(&farm);
    set_trait(&farm, dog_range, 100);
    set_weight(&farm, flight, 30);
    scatter(&farm, 2000, POSITIONS(0, 0, 60, -16, 60, 16));
    add_patrol_dog(&farm, 1, POSITIONS(70, 0, 25, 0));
    run_checking_walls(&farm, 60);
    assert_below(20, sim_stats(&farm).touched_walls);
    close_farm(&farm);
}

/* Speeds and steps far beyond any sheep's, in a tangle of thin fences far from the origin. */
TEST(nothing_crosses_a_tangle_of_fences_at_any_speed) {
    skip_if_brief();
    enum { FENCES = 40 };
    for (uint64_t seed = 1; seed <= 6; seed++) {
        uint64_t random = seed;
        double ends[FENCES][4];
        drove_shape shapes[FENCES + 1] = {SHAPE(DROVE_FIELD, BOX(0, 0, 30, 30))};
        for (int f = 0; f < FENCES; f++) {
            for (int n = 0; n < 4; n++)
                ends[f][n] = n < 2 ? 30 * next_random(&random)
                                   : ends[f][n - 2] + 12 * next_random(&random) - 6;
            shapes[f + 1] = (drove_shape){DROVE_FENCE, 2, view_of_pairs(ends[f]), NULL};
        }
        drove_ground_plan plan = plan_of(shapes, FENCES + 1);
        plan.origin_x = plan.origin_y = seed % 2 ? 0 : 90000;
        Farm farm = {0};
        succeeds(drove_ground_create(&plan, &farm.ground, &last_error));
        drove_sim_options options = options_on(farm.ground, seed);
        options.step_seconds = seed > 3 ? 0.25 : 1.0 / 30;
        succeeds(drove_sim_create(&options, &farm.sim, &last_error));
        switch_off_avoidance(&farm);
        set_weight(&farm, max_speed, 40);
        set_weight(&farm, wander, 100);
        set_trait(&farm, dog_speed, 40);
        scatter(&farm, 100, (drove_vectors){0}, 0);
        add_patrol_dog(&farm, 0, POSITIONS(0.5, 0.5, 29, 29, 40, -10));
        run_checking_walls(&farm, 150 * options.step_seconds);
        close_farm(&farm);
    }
}

static double passed_gap(double width) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, 0, -3, 10, -3, 10, 3, 0, 3),
                               SHAPE(DROVE_FENCE, 3, -3, 6, -width / 2),
                               SHAPE(DROVE_FENCE, 3, 3, 6, width / 2)),
                        1);
    switch_off_avoidance(&farm);
    set_weight(&farm, flight, 40);
    scatter(&farm, 20, POSITIONS(BOX(1, -2, 3, 2)));
    add_dog_at(&farm, 0.3, 0, "still");
    run_checking_walls(&farm, 20);
    double passed = 0;
    for (size_t s = 0; s < farm.count; s++) passed += farm.sheep[s].at.x > 6.3;
    close_farm(&farm);
    return passed;
}

TEST(a_gap_narrower_than_a_sheep_holds) {
    assert_true(passed_gap(0.4) == 0);
    assert_below(5, passed_gap(0.8));
}

static uint64_t hash_with(drove_shape field, drove_shape rock) {
    Farm farm = farm_of(SHAPES(field, rock), 1);
    scatter(&farm, 40, field.corners, field.count);
    add_patrol_dog(&farm, 2, POSITIONS(1, 1, 19, 1, 19, 19));
    run_for(&farm, 15);
    uint64_t hash = drove_sim_hash(farm.sim);
    close_farm(&farm);
    return hash;
}

TEST(s7_the_way_that_a_square_is_written_changes_nothing) {
    uint64_t plain =
        hash_with(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 20)), SHAPE(DROVE_OBSTACLE, BOX(8, 8, 12, 12)));
    assert_true(plain == hash_with(SHAPE(DROVE_FIELD, 0, 0, 0, 20, 20, 20, 20, 0),
                                   SHAPE(DROVE_OBSTACLE, 12, 12, 12, 8, 8, 8, 8, 12)));
    assert_true(plain == hash_with(SHAPE(DROVE_FIELD, 20, 0, 20, 20, 20, 20, 0, 20, 0, 0),
                                   SHAPE(DROVE_OBSTACLE, BOX(8, 8, 12, 12), 8, 8)));
    assert_true(plain != hash_with(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 20)),
                                   SHAPE(DROVE_OBSTACLE, BOX(8, 8, 12, 13))));
}

static void refuse(drove_shape shape, const char *words) {
    drove_ground_plan plan = plan_of(&shape, 1);
    drove_ground *ground;
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT, words);
    assert_null(ground);
}

TEST(s7_a_bow_tie_and_other_bad_shapes_are_refused) {
    refuse(SHAPE(DROVE_FIELD, 0, 0, 20, 20, 20, 0, 0, 20), "shape 0 crosses or touches itself");
    refuse(SHAPE(DROVE_OBSTACLE, 0, 0, 5, 5, 9, 9, 9, 1, 5, 5, 0, 10), "crosses or touches itself");
    refuse(SHAPE(DROVE_OBSTACLE, 0, 0, 1, 1, 2, 2), "has no area");
    refuse(SHAPE(DROVE_OBSTACLE, 0, 0, 1, 1, 1, 1), "has no area");
    refuse(SHAPE(DROVE_FENCE, 1, 1, 1, 1), "has no length");
    refuse(SHAPE(DROVE_FENCE, 0, 0, NAN, 1), "shape 0: point 1 is at (nan, 1)");
    refuse(SHAPE(DROVE_FENCE, 0, 0, 6e5, 1), "over 250 km from the ground's origin");
    refuse(SHAPE((drove_shape_kind)99, 0, 0, 1, 1), "no known kind");
}

TEST(s8_a_gate_shut_on_a_sheep_leaves_it_on_one_side) {
    for (int offset = -2; offset <= 2; offset++) {
        Farm farm = farm_of(
            SHAPES(SHAPE(DROVE_FIELD, BOX(-8, -2, 30, 2)), SHAPE(DROVE_GATE, 0, -2, 0, 2)), 1);
        succeeds(drove_sim_set_gate(farm.sim, 0, 1, &last_error));
        run_for(&farm, 100.0 / 30);
        add_sheep_at(&farm, offset * 0.05, 0, 1, 0, DROVE_STRESSED);
        add_sheep_at(&farm, -2, 0, 1, 0, DROVE_STRESSED);
        add_dog_at(&farm, -7, 0, "still");
        double start = snapshot_sheep(&farm)->at.x;
        succeeds(drove_sim_set_gate(farm.sim, 0, 0, &last_error));
        run_checking_walls(&farm, 10);
        assert_below(0.24, farm.sheep[0].at.x * copysign(1, start));
        assert_below(farm.sheep[1].at.x, -0.24);
        succeeds(drove_sim_set_gate(farm.sim, 0, 1, &last_error));
        run_checking_walls(&farm, 10);
        assert_below(1, fmin(farm.sheep[0].at.x, farm.sheep[1].at.x));
        fails(drove_sim_set_gate(farm.sim, 1, 1, &last_error), DROVE_BAD_INPUT,
              "there is no gate 1");
        close_farm(&farm);
    }
}

TEST(sheep_placed_on_the_edge_of_a_field_start_inside_it) {
    Farm farm = farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 10, 10)), SHAPE(DROVE_OBSTACLE, BOX(4, 4, 6, 6))), 1);
    static const Position positions[] = {{0, 0}, {10, 10}, {10, 3}, {3, 0}, {4, 5}, {6, 6}};
    for (int s = 0; s < 6; s++)
        add_sheep_at(&farm, positions[s].x, positions[s].y, -1, 1, DROVE_STRESSED);
    add_dog_at(&farm, 0, 10, "still");
    run_checking_walls(&farm, 5);
    close_farm(&farm);
}

TEST(nothing_stays_wedged_in_a_sharp_corner) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, 0, 0, 40, 0, 40, 12)), seed);
        add_sheep_at(&farm, 0.3, 0.05, 0, 0, DROVE_GRAZING);
        add_sheep_at(&farm, 0.6, 0.1, 0, 0, DROVE_GRAZING);
        run_checking_walls(&farm, 60);
        assert_below(3, fmin(farm.sheep[0].at.x, farm.sheep[1].at.x));
        add_patrol_dog(&farm, 0, POSITIONS(0, 0, 30, 5));
        run_checking_walls(&farm, 20);
        assert_near(dog_of(&farm, 0).x, 30, 0.01);
        close_farm(&farm);
    }
}

TEST(a_dog_that_the_host_moves_or_sends_stops_at_a_fence) {
    Farm farm = farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 40, 40)), SHAPE(DROVE_FENCE, 20, 0, 20, 40)), 1);
    uint32_t dog = add_dog_at(&farm, 5, 5, "still");
    succeeds(drove_sim_move_dog(farm.sim, dog, 15, 30, &last_error));
    assert_true(dog_of(&farm, 0).x == 15 && dog_of(&farm, 0).y == 30);
    succeeds(drove_sim_move_dog(farm.sim, dog, 35, 30, &last_error));
    assert_near(dog_of(&farm, 0).x, 19.75, 0.02);
    succeeds(drove_sim_send_dog(farm.sim, dog, 10, 10, &last_error));
    run_checking_walls(&farm, 8);
    assert_near(dog_of(&farm, 0).x, 10, 0.01);
    succeeds(drove_sim_send_dog(farm.sim, dog, 30, 10, &last_error));
    run_checking_walls(&farm, 8);
    assert_below(dog_of(&farm, 0).x, 19.77);
    close_farm(&farm);
}

RUN_TESTS(T(s3_nobody_crosses_when_2000_sheep_are_pressed_into_a_corner),
          T(nothing_crosses_a_tangle_of_fences_at_any_speed), T(a_gap_narrower_than_a_sheep_holds),
          T(s7_the_way_that_a_square_is_written_changes_nothing),
          T(s7_a_bow_tie_and_other_bad_shapes_are_refused),
          T(s8_a_gate_shut_on_a_sheep_leaves_it_on_one_side),
          T(sheep_placed_on_the_edge_of_a_field_start_inside_it),
          T(nothing_stays_wedged_in_a_sharp_corner),
          T(a_dog_that_the_host_moves_or_sends_stops_at_a_fence))
