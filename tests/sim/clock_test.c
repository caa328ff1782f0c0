/* Frames, steps and what is shown between them. */
#include "farm.h"

static Farm busy_farm(void) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 30, 30))), 1);
    scatter(&farm, 50, (drove_vectors){0}, 0);
    add_patrol_dog(&farm, 2, POSITIONS(1, 1, 29, 29));
    return farm;
}

TEST(s1_frames_of_any_rate_give_one_hash) {
    Farm stepped = busy_farm();
    run_for(&stepped, 20);
    static const int rates[] = {30, 60, 144, 10};
    for (int r = 0; r < 4; r++) {
        Farm farm = busy_farm();
        for (int frame = 0; frame < 20 * rates[r]; frame++) {
            succeeds(drove_sim_advance(farm.sim, 1.0f / rates[r], &last_error));
            snapshot_sheep(&farm);
        }
        assert_int_equal(sim_stats(&farm).steps, 600);
        assert_true(drove_sim_hash(farm.sim) == drove_sim_hash(stepped.sim));
        close_farm(&farm);
    }
    close_farm(&stepped);
}

static Farm farm_stepping_by(double step_seconds) {
    Farm farm = {0};
    drove_sim_options options = options_on(NULL, 1);
    options.step_seconds = step_seconds;
    succeeds(drove_sim_create(&options, &farm.sim, &last_error));
    for (int row = 0; row < 30; row++)
        for (int column = 0; column < 30; column++)
            add_sheep_at(&farm, 30 * column, 30 * row, 0, 0, DROVE_GRAZING);
    set_weight(&farm, herding, 0);
    set_weight(&farm, grass, 0);
    return farm;
}

TEST(s1_chances_and_noise_are_per_second) {
    skip_if_brief();
    static const double steps[] = {1.0 / 10, 1.0 / 30, 1.0 / 144};
    double strayed[3] = {0};
    for (int s = 0; s < 3; s++) {
        Farm farm = farm_stepping_by(steps[s]);
        drove_transition rare;
        drove_transition_init(&rare, sizeof rare);
        rare.to = DROVE_STRESSED;
        rare.per_second = 0.05f;
        set_weight(&farm, wander, 0.5f);
        set_trait(&farm, turn_degrees, 1e6f);
        succeeds(drove_sim_set_transitions(farm.sim, &rare, 1, &last_error));
        run_for(&farm, 10);
        double changed = 0;
        for (size_t n = 0; n < farm.count; n++) {
            changed += farm.sheep[n].state == DROVE_STRESSED;
            strayed[s] +=
                hypot(remainder(farm.sheep[n].at.x, 30), remainder(farm.sheep[n].at.y, 30));
        }
        assert_near(changed / 900, 1 - exp(-0.5), 0.05);
        assert_near(strayed[s] / strayed[0], 1, 0.1);
        close_farm(&farm);
    }
}

TEST(s2_a_long_frame_is_cut_short_and_nobody_crosses) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 0.5, -50, 0.5, 50)), 1);
    add_sheep_at(&farm, 0, 0, 3, 0, DROVE_STRESSED);
    add_dog_at(&farm, -1, 0, "still");
    succeeds(drove_sim_advance(farm.sim, 5, &last_error));
    assert_int_equal(sim_stats(&farm).steps, 8);
    assert_near(sim_stats(&farm).dropped_seconds, 5 - 8.0 / 30, 1e-9);
    assert_below(snapshot_sheep(&farm)->at.x, 0.27);
    fails(drove_sim_advance(farm.sim, NAN, &last_error), DROVE_BAD_INPUT, "the frame is nan s");
    fails(drove_sim_advance(farm.sim, -1, &last_error), DROVE_BAD_INPUT, "the frame is -1 s");
    succeeds(drove_sim_advance(farm.sim, 0, &last_error));
    assert_int_equal(sim_stats(&farm).steps, 8);
    close_farm(&farm);
}

TEST(what_is_shown_lies_between_the_last_two_steps) {
    Farm farm = busy_farm();
    run_for(&farm, 5);
    SheepSnapshot before[50];
    memcpy(before, farm.sheep, sizeof before);
    drove_dog dog_before = dog_of(&farm, 0);
    succeeds(drove_sim_advance(farm.sim, 1.25 / 30, &last_error));
    snapshot_sheep(&farm);
    double moved = 0;
    for (int s = 0; s < 50; s++) {
        const SheepSnapshot *now = &farm.sheep[s];
        moved += distance_between(now->at, before[s].at);
        assert_near(now->shown.x, 0.75 * before[s].at.x + 0.25 * now->at.x, 1e-5);
        assert_near(now->shown.y, 0.75 * before[s].at.y + 0.25 * now->at.y, 1e-5);
    }
    assert_below(0.3, moved);
    assert_near(dog_of(&farm, 0).shown_x, 0.75 * dog_before.x + 0.25 * dog_of(&farm, 0).x, 1e-5);
    close_farm(&farm);
}

RUN_TESTS(T(s1_frames_of_any_rate_give_one_hash), T(s1_chances_and_noise_are_per_second),
          T(s2_a_long_frame_is_cut_short_and_nobody_crosses),
          T(what_is_shown_lies_between_the_last_two_steps))
