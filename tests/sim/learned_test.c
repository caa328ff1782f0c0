/* The learned policy, demonstrations, and what a viewer asks of the simulation. */
#include "farm.h"
#include "train/fit.h"

static Farm farm_with_a_dog(const char *policy) {
    Farm farm = farm_of(NULL, 0, 1);
    add_sheep_at(&farm, 99, 50, 0, 0, DROVE_EATING);
    add_sheep_at(&farm, 101, 50, 0, 0, DROVE_EATING);
    succeeds(drove_sim_set_waypoints(farm.sim, POSITIONS(100, 90), &last_error));
    add_dog_at(&farm, 70, 10, policy);
    return farm;
}

static Position first_target(Farm *farm) {
    drove_sim_step(farm->sim);
    return (Position){dog_of(farm, 0).target_x, dog_of(farm, 0).target_y};
}

TEST(a_demonstration_is_relative_to_the_centre_and_changes_nothing) {
    Farm farm = farm_with_a_dog("player");
    succeeds(drove_sim_send_dog(farm.sim, 0, 103, 44, &last_error));
    uint64_t hash = drove_sim_hash(farm.sim);
    drove_demonstration shown;
    drove_demonstration wanted = {-30, -40, 0, 1, 3, -6};
    double centre[2];
    assert_true(drove_sim_demonstration(farm.sim, 0, &shown, centre));
    assert_memory_equal(&shown, &wanted, sizeof shown);
    assert_true(centre[0] == 100 && centre[1] == 50 && drove_sim_hash(farm.sim) == hash);
    assert_false(drove_sim_demonstration(farm.sim, 1, &shown, centre));
    close_farm(&farm);
}

TEST(the_network_of_two_inputs_stands_where_its_teacher_does) {
    Farm farm = farm_with_a_dog("learned");
    drove_network network;
    drove_network_init(&network, sizeof network);
    succeeds(drove_sim_teach_dog(farm.sim, 0, &network, &last_error));
    assert_below(distance_between(first_target(&farm), (Position){100, 43}), 0.1);
    close_farm(&farm);
}

/* Two sheep 2 m apart, a wall 3 m behind them, and three more that are nearer the waypoint. */
TEST(a_lesson_shows_the_strays_and_the_room_behind_them_and_changes_nothing) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 90, 47, 110, 47)), 1);
    for (int s = -1; s <= 1; s++) {
        if (s) add_sheep_at(&farm, 100 + s, 50, 0, 0, DROVE_EATING);
        add_sheep_at(&farm, 100 + s, 80, 0, 0, DROVE_EATING);
    }
    succeeds(drove_sim_set_waypoints(farm.sim, POSITIONS(100, 120), &last_error));
    add_dog_at(&farm, 70, 60, "standoff");
    uint64_t hash = drove_sim_hash(farm.sim);
    drove_lesson lesson;
    double centre[2];
    assert_true(drove_sim_lesson(farm.sim, 0, &lesson, centre));
    assert_true(drove_sim_hash(farm.sim) == hash && centre[1] == 68);
    const float got[] = {lesson.rear_x,  lesson.rear_y,     lesson.rear_way_y, lesson.group_y,
                         lesson.spread,  lesson.share,      lesson.room[0],    lesson.room[1],
                         lesson.room[3], lesson.whole.dog_y};
    const double wanted[] = {0, -18, 1, -18, 1, 0.4, 8, 6, 3, -8};
    for (size_t n = 0; n < sizeof got / sizeof *got; n++) assert_near(got[n], wanted[n], 0.07);
    close_farm(&farm);
}

TEST(the_default_network_goes_behind_the_strays_and_lasts_through_a_save) {
    Farm farm = farm_with_a_dog("learned");
    for (int s = 0; s < 6; s++) add_sheep_at(&farm, 97 + s, 80, 0, 0, DROVE_EATING);
    drove_network network = *drove_default_network();
    network.inputs = 3;
    fails(drove_sim_teach_dog(farm.sim, 0, &network, &last_error), DROVE_BAD_INPUT,
          "2 inputs or 19");
    succeeds(drove_sim_teach_dog(farm.sim, 0, drove_default_network(), &last_error));
    static char bytes[100000];
    size_t length = drove_sim_save(farm.sim, bytes, sizeof bytes);
    drove_sim_destroy(farm.sim);
    drove_sim_options options = options_on(farm.ground, 1);
    succeeds(drove_sim_load(&options, bytes, length, &farm.sim, &last_error));
    assert_below(distance_between(first_target(&farm), (Position){100, 46.5}), 1.5);
    close_farm(&farm);
}

TEST(a_network_worked_out_on_paper_steers_the_dog_and_lasts_through_a_save) {
    /* The inputs are (-2, 1.5), so the hidden unit gives 3 / 4, and the output is (-0.5, 0.6). */
    float weights[] = {1, -1, 0, 0.25f, -1, 0, 0.8f};
    drove_network network = {sizeof network, 2, {1, 2}, weights};
    Farm farm = farm_with_a_dog("learned");
    succeeds(drove_sim_teach_dog(farm.sim, 0, &network, &last_error));
    weights[6] = NAN;
    fails(drove_sim_teach_dog(farm.sim, 0, &network, &last_error), DROVE_BAD_INPUT, "weight 6");
    network.widths[1] = 3;
    fails(drove_sim_teach_dog(farm.sim, 0, &network, &last_error), DROVE_BAD_INPUT,
          "2 in the last");
    static char bytes[10000];
    size_t length = drove_sim_save(farm.sim, bytes, sizeof bytes);
    drove_sim_destroy(farm.sim);
    drove_sim_options options = options_on(farm.ground, 1);
    succeeds(drove_sim_load(&options, bytes, length, &farm.sim, &last_error));
    assert_below(distance_between(first_target(&farm), (Position){94, 45}), 1e-3);
    close_farm(&farm);
}

TEST(the_gradient_matches_finite_differences) {
    const double nudge = 1e-6;
    uint64_t random = 1;
    for (int round = 0; round < 4; round++) {
        Weights weights = zero_weights();
        Weights gradient = {0};
        for (uint32_t w = 0; w < weights.count; w++)
            weights.value[w] = 2 * next_random(&random) - 1;
        Example example = {{round - 1.5f, 1 - 0.3f * round, [DROVE_LESSON_INPUTS - 1] = 1},
                           {0.2f * round, -0.7f}};
        loss_of(&weights, &example, &gradient);
        for (uint32_t w = 0; w < weights.count; w++) {
            Weights up = weights;
            Weights down = weights;
            up.value[w] += nudge;
            down.value[w] -= nudge;
            assert_near(gradient.value[w],
                        (loss_of(&up, &example, NULL) - loss_of(&down, &example, NULL)) /
                            (2 * nudge),
                        1e-5);
        }
    }
}

/* This teacher goes round on the side where it already is, which no constant could copy. */
TEST(training_copies_a_teacher_that_minds_where_the_dog_is) {
    enum { ROWS = 3000 };
    static drove_lesson rows[ROWS];
    uint64_t random = 1;
    for (int r = 0; r < ROWS; r++) {
        float x = (float)(100 * next_random(&random) - 50);
        float y = (float)(100 * next_random(&random) - 50);
        rows[r] =
            (drove_lesson){{x, y, -2, 0, 6, 10 * y / hypotf(x, y)}, .rear_way_x = -2, .share = 1};
    }
    Fit fit = fit_network(rows, ROWS, 1, 3000);
    assert_true(fit.held_rows == 600 && fit.trained_rows == 2400);
    assert_below(fit.held_loss, 0.02);
}

TEST(an_explanation_gives_rays_and_urges_and_changes_nothing) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 3, -50, 3, 50)), 1);
    set_trait(&farm, flee_gain, 0);
    set_trait(&farm, boldness, 0);
    add_sheep_at(&farm, 0, 0, 1, 0, DROVE_STRESSED);
    add_dog_at(&farm, -7, 0, "still");
    uint64_t hash = drove_sim_hash(farm.sim);
    drove_explanation why;
    assert_true(drove_sim_explain(farm.sim, 0, &why, sizeof why));
    for (uint32_t r = 0; r < DROVE_FAN_RAYS; r++)
        assert_near(fminf(3 - why.ahead[r][0], 6 - hypotf(why.ahead[r][0], why.ahead[r][1])), 0,
                    1e-4);
    assert_near(why.flight[0], 7.2 / 2, 1e-3);
    assert_below(why.clearing[0], -0.05);
    assert_true(drove_sim_hash(farm.sim) == hash &&
                !drove_sim_explain(farm.sim, 1, &why, sizeof why));
    close_farm(&farm);
}

RUN_TESTS(T(a_demonstration_is_relative_to_the_centre_and_changes_nothing),
          T(the_network_of_two_inputs_stands_where_its_teacher_does),
          T(a_lesson_shows_the_strays_and_the_room_behind_them_and_changes_nothing),
          T(the_default_network_goes_behind_the_strays_and_lasts_through_a_save),
          T(a_network_worked_out_on_paper_steers_the_dog_and_lasts_through_a_save),
          T(the_gradient_matches_finite_differences),
          T(training_copies_a_teacher_that_minds_where_the_dog_is),
          T(an_explanation_gives_rays_and_urges_and_changes_nothing))
