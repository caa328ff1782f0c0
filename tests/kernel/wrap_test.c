/* What is particular to wrapped worlds. worlds_test.c has the comparisons with all pairs. */
#include "testing.h"

static Scene torus_of(Agent *agents, uint32_t count, float side) {
    return (Scene){.agents = agents, .count = count, .period = {side, side}};
}

TEST(a_neighbour_across_a_corner_counts_once) {
    Agent pair[] = {{0.25f, 0.25f}, {99.75f, 99.5f}};
    Scene scene = torus_of(pair, 2, 100);
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 1);
        assert_true(got[0].seen == 1 && got[1].seen == 1);
        assert_true(got[0].cohesion[0] == -0.5f && got[0].cohesion[1] == -0.75f);
        assert_below(0, got[0].separation[0]);
        for (int axis = 0; axis < 2; axis++)
            assert_near(got[1].acceleration[axis], -got[0].acceleration[axis], 0);
        free(got);
    }
}

TEST(at_half_the_world_a_neighbour_is_just_out_of_sight) {
    Agent agents[] = {{1, 1}, {6, 1}, {1, 6.001f}};
    Scene scene = torus_of(agents, 3, 10);
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 1);
        assert_int_equal(got->seen, 1);
        assert_near(got->cohesion[1], -4.999, 1e-5);
        free(got);
    }
}

TEST(positions_on_the_far_edge_or_just_under_0_are_brought_inside) {
    const double side = 105.3; /* which no float holds */
    const double given[] = {side, -1e-9, -1e-300, 0, -0.0, side - 1e-9, 7 * side, -3 * side, 1e-40};
    enum { COUNT = sizeof given / sizeof *given };
    drove_options options = options_for(&(Scene){0}, DROVE_ISA_BEST, 1);
    options.wrap_x = options.wrap_y = side;
    for_each_isa(isa) {
        drove_flock *flock;
        options.isa = isa;
        succeeds(drove_flock_create(&options, &flock, &last_error));
        for (int i = 0; i < COUNT; i++) add_one(flock, given[i], given[COUNT - 1 - i], 0, 0);
        for (int step = 0; step < 3; step++) {
            AgentSnapshot *got = read_all(flock);
            for (int i = 0; i < COUNT; i++) {
                for (int axis = 0; axis < 2; axis++) {
                    assert_true(got[i].at[axis] >= 0 && got[i].at[axis] < side);
                    assert_near(remainder(got[i].at[axis], side), 0, 0.2 * step + 1e-5);
                }
                if (step == 1) assert_int_equal(got[i].seen, COUNT - 1);
            }
            free(got);
            take_steps(flock, 1);
        }
        drove_flock_destroy(flock);
    }
}

TEST(an_agent_crosses_the_seam_without_a_bounce) {
    Agent agents[] = {{19.5f, 0.25f, 1, -1}};
    Scene scene = torus_of(agents, 1, 20);
    for_each_isa(isa) {
        drove_flock *flock = flock_of(&scene, isa, 1);
        succeeds(drove_flock_step(flock, 1, &last_error));
        AgentSnapshot *got = read_all(flock);
        assert_true(got->at[0] == 0.5 && got->at[1] == 19.25);
        assert_true(got->velocity[0] == 1 && got->velocity[1] == -1);
        free(got);
        succeeds(drove_flock_step(flock, 61, &last_error)); /* three times round */
        got = read_all(flock);
        assert_true(got->at[0] == 1.5 && got->at[1] == 18.25);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(one_axis_may_wrap_while_the_other_has_walls_or_lies_far_off) {
    drove_options options = options_for(&(Scene){.period = {20}}, DROVE_ISA_BEST, 1);
    options.max_y = 5000000.25;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    drove_handle agent = add_one(flock, 19.5, 5000000.125, 1, 1);
    succeeds(drove_flock_step(flock, 1, &last_error));
    AgentSnapshot got = read_one(flock, agent);
    assert_true(got.at[0] == 0.5 && got.at[1] == 5000000.25 && got.velocity[1] == -1);
    drove_flock_destroy(flock);
}

/* Separation alone is equal and opposite, so the flock's momentum stays at 0 unless the seam or the
 * grid favours a side. And nobody should gather at the seam, or shun it. */
TEST(a_flock_neither_drifts_nor_marks_the_seam) {
    skip_if_brief();
    enum { COUNT = 3000, STEPS = 300 };
    const float side = 43.7f;
    Scene scene = box_scene((Box){{side, side, PLANE}, 3}, COUNT, 8);
    for (uint32_t i = 0; i < COUNT; i++) scene.agents[i].vx = scene.agents[i].vy = 0;
    drove_profile profile = standard_profile();
    profile.cohesion = profile.alignment = 0;
    profile.separation = 0.3f;
    profile.max_speed = INFINITY;
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
    use_profile(flock, profile);
    double momentum[2];
    double near_seam[2] = {0};
    for (int step = 0; step < STEPS; step++) {
        take_steps(flock, 1);
        AgentSnapshot *got = read_all(flock);
        for (int axis = 0; axis < 2; axis++) {
            momentum[axis] = 0;
            for (uint32_t i = 0; i < COUNT; i++) {
                momentum[axis] += got[i].velocity[axis];
                near_seam[axis] += fabs(remainder(got[i].at[axis], side)) < 0.5;
            }
        }
        free(got);
    }
    for (int axis = 0; axis < 2; axis++) {
        assert_near(momentum[axis] / COUNT, 0, 1e-6);
        assert_near(near_seam[axis] / STEPS / (COUNT / side), 1, 0.05);
    }
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(a_pile_on_the_seam_repels_across_it) {
    enum { COUNT = 600 };
    const float side = 30;
    Scene scene = box_scene((Box){{0.02f, 0.02f, PLANE}}, COUNT, 2);
    scene.period[0] = scene.period[1] = side;
    scene.agents[0] = (Agent){side - 0.5f, side - 0.5f};
    scene.budget = 64;
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 1);
        assert_in_range(got->seen, 32, 64);
        assert_near(got->cohesion[0], 0.51, 0.01);
        assert_below(got->separation[0], -10);
        assert_below(got->separation[1], -10);
        free(got);
    }
    free_scene(&scene);
}

/* A float is 6 cm coarse at the far edge, yet the offset across the seam is exact. */
TEST(a_huge_world_wraps_too) {
    Agent pair[] = {{0.5f, 3}, {999999, 3}};
    Scene scene = torus_of(pair, 2, 1e6f);
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 1);
        assert_true(got[0].cohesion[0] == -1.5f && got[1].cohesion[0] == 1.5f);
        free(got);
    }
    scene.is_volume = true;
    scene.period[2] = 1e6f;
    pair[1] = (Agent){.x = 0.5f, .y = 999999.5f, .z = 999999};
    check_against_reference(&scene, standard_profile(), 1, 0);
}

TEST(a_range_of_over_half_the_world_is_refused_with_the_cause) {
    drove_flock *flock = empty_flock_like(&(Scene){.period = {100, 8}}, DROVE_ISA_BEST, 1);
    drove_agents agents = agents_of(&scene_of((Agent[1]){{0}}));
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT,
          "sight is 5 m, over half of the world, which wraps after 8 m along y");
    drove_profile profile = standard_profile();
    profile.sight = 4;
    profile.space = 4.01f;
    fails(drove_flock_set_profiles(flock, &profile, 1, &last_error), DROVE_BAD_INPUT,
          "space is 4.01 m, over half");
    profile.space = 4;
    use_profile(flock, profile);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    drove_flock_destroy(flock);
}

TEST(wrong_worlds_are_named) {
    const struct {
        Scene scene;
        const char *words;
    } cases[] = {
        {{.period = {-1}}, "wrap_x is -1"},
        {{.period = {10, NAN}}, "wrap_y is nan"},
        {{.period = {INFINITY}}, "wrap_x is inf"},
        {{.period = {10, 10, 10}}, "has 2 dimensions"},
        {{.period = {0, 10}, .side = 10}, "wraps along y, so it can have no wall"},
    };
    for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
        drove_options options = options_for(&cases[c].scene, DROVE_ISA_BEST, 1);
        drove_flock *flock;
        fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, cases[c].words);
    }
}

RUN_TESTS(T(a_neighbour_across_a_corner_counts_once),
          T(at_half_the_world_a_neighbour_is_just_out_of_sight),
          T(positions_on_the_far_edge_or_just_under_0_are_brought_inside),
          T(an_agent_crosses_the_seam_without_a_bounce),
          T(one_axis_may_wrap_while_the_other_has_walls_or_lies_far_off),
          T(a_flock_neither_drifts_nor_marks_the_seam), T(a_pile_on_the_seam_repels_across_it),
          T(a_huge_world_wraps_too), T(a_range_of_over_half_the_world_is_refused_with_the_cause),
          T(wrong_worlds_are_named))
