/* What is particular to three dimensions. worlds_test.c has the comparisons with all pairs. */
#include "testing.h"

#define volume_of(array)                                                                           \
    ((Scene){.agents = (array), .count = sizeof(array) / sizeof(array)[0], .is_volume = true})

/* The other agent is 3 m off, and 1 m above is within the space: 1/1.0001 - 1/2.2501 = 0.5554753.
 */
TEST(three_agents_on_paper) {
    Agent agents[] = {{.vx = 1}, {.z = 1, .vz = 1}, {.x = 2, .y = 2, .z = -1, .vy = 1}};
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&volume_of(agents), standard_profile(), isa, 1);
        const float cohesion[] = {1, 1, 0};
        const float alignment[] = {-1, 0.5f, 0.5f};
        const float separation[] = {0, 0, -0.5554753f};
        assert_int_equal(got->seen, 2);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(got->cohesion[axis], cohesion[axis], 1e-6);
            assert_near(got->alignment[axis], alignment[axis], 1e-6);
            assert_near(got->separation[axis], separation[axis], 1e-6);
        }
        assert_near(got->acceleration[2], 0.5 - 3 * 0.5554753, 1e-6);
        free(got);
    }
}

TEST(the_view_is_a_cone_and_sight_a_ball) {
    const struct {
        Agent self, other;
        float view;
        uint32_t seen;
    } cases[] = {
        {{.vz = 1}, {.z = -1}, 270, 0}, /* straight below a climber */
        {{.vz = 1}, {.x = 1, .z = -0.9f}, 270, 1},
        {{.vx = 1}, {.x = 1, .y = 0.8f}, 90, 1},
        {{.vx = 1}, {.x = 1, .z = 0.8f}, 90, 1},
        {{.vx = 1}, {.x = 1, .y = 0.8f, .z = 0.8f}, 90, 0}, /* in the corner of a pyramid */
        {{.vx = 1}, {.x = 3, .z = 4}, 360, 0},              /* exactly at sight */
        {{.vx = 1}, {.x = 2.9f, .y = 2.9f, .z = 2.8f}, 360, 1},
        {{.vx = 1}, {.x = 2.9f, .y = 2.9f, .z = 2.9f}, 360, 0},
    };
    for_each_isa(isa) {
        for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
            Agent pair[] = {cases[c].self, cases[c].other};
            drove_profile profile = standard_profile();
            profile.view_degrees = cases[c].view;
            SteeringResult *got = steer_scene(&volume_of(pair), profile, isa, 1);
            if (got->seen != cases[c].seen) fail_msg("case %zu sees %u", c, got->seen);
            free(got);
        }
    }
}

TEST(pairs_beyond_the_last_row_and_slab_still_meet) {
    Agent agents[] = {{.x = 0},
                      {.x = 1},
                      {.x = 2},
                      {.x = 3},
                      {.x = 4},
                      {.z = 9e5f},
                      {.z = 900001},
                      {.y = -4e5f, .z = -7e5f},
                      {.y = -400001, .z = -700001}};
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&volume_of(agents), standard_profile(), isa, 1);
        for (int i = 0; i < 9; i++) assert_int_equal(got[i].seen, i < 5 ? 4 : 1);
        free(got);
    }
}

TEST(the_floor_and_the_ceiling_are_walls) {
    Agent agents[] = {{.x = 9, .y = 9, .z = 0.01f, .vz = -1}, {.x = 1, .z = 19.99f, .vz = 1}};
    Scene scene = volume_of(agents);
    scene.side = 20;
    for_each_isa(isa) {
        drove_flock *flock = flock_of(&scene, isa, 1);
        take_steps(flock, 1);
        AgentSnapshot *got = read_all(flock);
        assert_true(got[0].at[2] == 0 && got[0].velocity[2] == 1);
        assert_true(got[1].at[2] == 20 && got[1].velocity[2] == -1);
        free(got);
        drove_flock_destroy(flock);
    }
}

/* At this height a float is half a metre coarse. */
TEST(the_origin_follows_a_flock_that_climbs) {
    double at[] = {0, 0, 5000000.125};
    float velocity[] = {0, 0, 1000};
    drove_agents agents = batch_of(1);
    agents.position = drove_doubles(at, at + 1, 0);
    agents.position.z = drove_strided(at + 2, 0);
    agents.velocity = drove_floats(velocity, velocity + 1, 0);
    agents.velocity.z = drove_strided(velocity + 2, 0);
    drove_flock *flock = empty_flock_like(&(Scene){.is_volume = true}, DROVE_ISA_BEST, 1);
    drove_profile fast = standard_profile();
    fast.max_speed = INFINITY;
    use_profile(flock, fast);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    for (int step = 0; step < 4000; step++) succeeds(drove_flock_step(flock, 0.125f, &last_error));
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    assert_near(at[2], 5500000.125, 0);
    assert_near(arrays_of(flock).origin_z, 5500000, 20000);
    drove_flock_destroy(flock);
}

TEST(a_force_a_heading_and_a_removal_have_a_third_part) {
    float xyz[2][3] = {{0, 0, 0}, {0, 0, -3}};
    float up[2][3] = {{0, 0, 2}, {0, 0, 2}};
    drove_handle handles[2];
    drove_agents agents = batch_of(2);
    agents.position = drove_floats(&xyz[0][0], &xyz[0][1], sizeof *xyz);
    agents.position.z = drove_strided(&xyz[0][2], sizeof *xyz);
    agents.heading = drove_floats(&up[0][0], &up[0][1], sizeof *up);
    agents.heading.z = drove_strided(&up[0][2], sizeof *up);
    agents.handle = drove_strided(handles, 0);
    drove_flock *flock = empty_flock_like(&(Scene){.is_volume = true}, DROVE_ISA_BEST, 1);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    take_steps(flock, 1);
    AgentSnapshot above = read_one(flock, handles[0]);
    assert_true(above.seen == 0 && above.heading[2] == 1 && above.velocity[2] == 0);
    assert_int_equal(read_one(flock, handles[1]).seen, 1);

    succeeds(drove_flock_remove(flock, &handles[0], 1, &last_error));
    AgentSnapshot before = read_one(flock, handles[1]);
    drove_agents push = batch_of(1);
    push.force = agents.heading;
    push.force.z = agents.heading.z;
    succeeds(drove_flock_write(flock, &handles[1], &push, &last_error));
    take_steps(flock, 1);
    AgentSnapshot after = read_one(flock, handles[1]);
    assert_near(after.velocity[2] - before.velocity[2], 2 * STEP_SECONDS, 1e-6);
    assert_near(after.at[2], -3, 0.01);
    drove_flock_destroy(flock);
}

TEST(a_heap_on_one_point_spreads_along_every_axis_within_the_budget) {
    enum { COUNT = 2000 };
    Scene scene = box_scene((Box){{0, 0, 0}}, COUNT, 1);
    memset(scene.agents, 0, COUNT * sizeof *scene.agents);
    scene.budget = 64;
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
    take_steps(flock, 1);
    assert_int_equal(stats_of(flock).cut_short, COUNT);
    assert_true(stats_of(flock).pairs_evaluated <= (uint64_t)COUNT * scene.budget);
    take_steps(flock, 60);
    AgentSnapshot *got = read_all(flock);
    double spread[3] = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        for (int axis = 0; axis < 3; axis++) spread[axis] += pow(got[i].at[axis], 2) / COUNT;
    for (int axis = 0; axis < 3; axis++) {
        assert_below(1, spread[axis]);
        assert_near(spread[axis] / spread[(axis + 1) % 3], 1, 0.2);
    }
    free(got);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(a_large_volume_matches_all_pairs) {
    skip_if_brief();
    Scene scene = volume_scene(70000, 20, 5);
    check_against_reference(&scene, standard_profile(), 700, scene.side * 1.2e-7);
    free_scene(&scene);
}

TEST(wrong_use_is_named) {
    drove_options options = options_for(&(Scene){0}, DROVE_ISA_BEST, 1);
    drove_flock *flock;
    options.dimensions = 4;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, "dimensions is 4");
    options.dimensions = 3;
    options.max_z = NAN;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, "along z");

    Agent pair[] = {{.z = 1}, {.z = NAN}};
    drove_agents agents = agents_of(&volume_of(pair));
    flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "has 2 dimensions");
    drove_flock_destroy(flock);
    flock = empty_flock_like(&volume_of(pair), DROVE_ISA_BEST, 1);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT,
          "agent 1: position is (0, 0, nan)");
    agents.velocity.z.stride = 0;
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "needs their stride");
    agents.velocity.z.data = NULL;
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "velocity has no z");
    size_t found;
    fails(drove_flock_query(flock, 0, 0, 1, NULL, NULL, 0, &found, &last_error), DROVE_BAD_INPUT,
          "give a z");
    drove_flock_destroy(flock);
}

RUN_TESTS(T(three_agents_on_paper), T(the_view_is_a_cone_and_sight_a_ball),
          T(pairs_beyond_the_last_row_and_slab_still_meet), T(the_floor_and_the_ceiling_are_walls),
          T(the_origin_follows_a_flock_that_climbs),
          T(a_force_a_heading_and_a_removal_have_a_third_part),
          T(a_heap_on_one_point_spreads_along_every_axis_within_the_budget),
          T(a_large_volume_matches_all_pairs), T(wrong_use_is_named))
