/* The three rules, on paper and against the all-pairs reference, on every instruction set. */
#include "testing.h"

static Agent three[] = {{0, 0, 1, 0}, {1, 0, 0, 1}, {0, 2, 0, -1}};

/* Agent 0 sees both others. Only agent 1 is within its space: 1/1.0001 - 1/2.2501 = 0.5554753. */
TEST(three_agents_on_paper) {
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene_of(three), standard_profile(), isa, 1);
        assert_int_equal(got[0].seen, 2);
        assert_near(got[0].cohesion[0], 0.5, 1e-6);
        assert_near(got[0].cohesion[1], 1, 1e-6);
        assert_near(got[0].alignment[0], -1, 1e-6);
        assert_near(got[0].alignment[1], 0, 1e-6);
        assert_near(got[0].separation[0], -0.5554753, 1e-6);
        assert_near(got[0].separation[1], 0, 0);
        assert_near(got[0].acceleration[0], 0.4 * 0.5 - 1 - 3 * 0.5554753, 1e-6);
        assert_near(got[1].separation[0], 0.5554753, 1e-6);
        assert_near(got[2].separation[1], 0, 0);
        free(got);
    }
}

TEST(a_step_with_one_rule_at_a_time) {
    const struct {
        float cohesion, alignment, separation, vx, vy;
    } rules[] = {{2, 0, 0, 1.1f, 0.2f}, {0, 2, 0, 0.8f, 0}, {0, 0, 2, 1 - 0.2f * 0.5554753f, 0}};
    for_each_isa(isa) {
        for (int r = 0; r < 3; r++) {
            drove_flock *flock = flock_of(&scene_of(three), isa, 1);
            drove_profile profile = standard_profile();
            profile.cohesion = rules[r].cohesion;
            profile.alignment = rules[r].alignment;
            profile.separation = rules[r].separation;
            use_profile(flock, profile);
            succeeds(drove_flock_step(flock, 0.1f, &last_error));
            AgentSnapshot *got = read_all(flock);
            assert_near(got->velocity[0], rules[r].vx, 1e-6);
            assert_near(got->velocity[1], rules[r].vy, 1e-6);
            assert_near(got->at[0], 0.1 * rules[r].vx, 1e-6);
            assert_near(got->at[1], 0.1 * rules[r].vy, 1e-6);
            free(got);
            drove_flock_destroy(flock);
        }
    }
}

TEST(edges_of_sight_and_view) {
    const struct {
        Agent self, other;
        float view;
        uint32_t seen;
    } cases[] = {
        {{0, 0, 1, 0}, {3, 4, 0, 0}, 270, 0}, /* exactly at sight */
        {{0, 0, 1, 0}, {4.999f, 0, 0, 0}, 270, 1},
        {{0, 0, 1, 0}, {-1, 0, 0, 0}, 270, 0}, /* dead astern */
        {{0, 0, 1, 0}, {-1, 1, 0, 0}, 270, 1}, /* exactly on the edge of view */
        {{0, 0, 1, 0}, {-1, 0.99f, 0, 0}, 270, 0},
        {{0, 0, 1, 0}, {0, 1, 0, 0}, 180, 1},
        {{0, 0, 1, 0}, {-0.01f, 1, 0, 0}, 180, 0},
        {{0, 0, 1, 1}, {0, 2, 0, 0}, 90, 1},
        {{0, 0, 0.3f, 0.7f}, {-0.9f, -2.1f, 0, 0}, 360, 1},
        {{0, 0, 0, 0}, {-1, 0, 0, 0}, 10, 1},  /* no heading */
        {{2, 2, -1, -1}, {2, 2, 0, 0}, 10, 1}, /* the very same point */
    };
    for_each_isa(isa) {
        for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
            Agent pair[] = {cases[c].self, cases[c].other};
            drove_profile profile = standard_profile();
            profile.view_degrees = cases[c].view;
            SteeringResult *got = steer_scene(&scene_of(pair), profile, isa, 1);
            if (got->seen != cases[c].seen) fail_msg("case %zu sees %u", c, got->seen);
            free(got);
        }
    }
}

/* Neighbours within a few last bits of the edge of sight or view, where a path that cuts a corner
 * in its arithmetic would decide otherwise. */
TEST(every_path_decides_an_edge_alike) {
    enum { COUNT = 200 };
    const float views[] = {360, 270, 181, 180, 60};
    uint64_t random = 3;
    for (int trial = 0; trial < 40; trial++) {
        drove_profile profile = standard_profile();
        profile.view_degrees = views[trial % 5];
        double heading = 7 * next_random(&random);
        double half_view = profile.view_degrees * 3.14159265358979323846 / 360;
        Agent agents[COUNT] = {{0, 0, (float)cos(heading), (float)sin(heading)}};
        for (int i = 1; i < COUNT; i++) {
            double distance = i % 2 ? profile.sight : profile.sight * next_random(&random);
            double angle = heading + half_view * (i % 2 ? next_random(&random) : 1);
            agents[i] =
                (Agent){(float)(distance * cos(angle)), (float)(distance * sin(angle)), 1, 0};
        }
        SteeringResult *best = steer_scene(&scene_of(agents), profile, DROVE_ISA_BEST, 1);
        assert_in_range(best->seen, 1, COUNT - 2);
        for_each_isa(isa) {
            SteeringResult *got = steer_scene(&scene_of(agents), profile, isa, 1);
            assert_memory_equal(got, best, COUNT * sizeof *got);
            free(got);
        }
        free(best);
    }
}

/* The second call takes a quicker way through the host's floats, in pieces where nobody rests. */
TEST(a_second_steering_of_floats_gives_the_same_bits) {
    Scene scene = uniform_scene(1000, 20, 4);
    for (Agent *a = scene.agents; a < scene.agents + scene.count; a++) {
        a->x += 70000;
        if (a->y > scene.side * 0.8f) *a = (Agent){a->x, a->y, 1e-11f, a->vy * 1e-11f};
    }
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_agents agents = agents_of(&scene);
    SteeringResult *first = steer(flock, &agents);
    SteeringResult *second = steer(flock, &agents);
    assert_memory_equal(first, second, scene.count * sizeof *first);
    drove_steering nothing;
    drove_steering_init(&nothing, sizeof nothing);
    scene.agents[1] = (Agent){scene.agents[1].x, NAN, 1, 0};
    fails(drove_steer(flock, &agents, &nothing, &last_error), DROVE_BAD_INPUT, "agent 1");
    free(first);
    free(second);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(separation_ignores_the_view_and_may_outreach_sight) {
    Agent pair[] = {{0, 0, 1, 0}, {-7, 0, 1, 0}};
    drove_profile profile = standard_profile();
    profile.space = 8;
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene_of(pair), profile, isa, 1);
        assert_int_equal(got->seen, 0);
        assert_near(got->separation[0], 7 * (1 / 49.0001 - 1 / 64.0001), 1e-7);
        free(got);
    }
}

TEST(random_flocks_match_all_pairs) {
    uint64_t random = 99;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Scene scene = uniform_scene(700, 2 + 60 * next_random(&random), seed);
        drove_profile profile = standard_profile();
        profile.sight = (float)(0.5 + 9 * next_random(&random));
        profile.space = (float)(4 * next_random(&random));
        profile.view_degrees = (float)(20 + 330 * next_random(&random));
        for (uint32_t i = 0; i < scene.count; i += 9) scene.agents[i].vx = scene.agents[i].vy = 0;
        check_against_reference(&scene, profile, 1, 0);
        free_scene(&scene);
    }
}

TEST(any_offset_from_the_grid_and_any_part_vector) {
    const float offsets[] = {0, 0.625f, -3.3f, -52.5f, -105, 7.49f};
    const uint32_t counts[] = {0, 1, 7, 8, 9, 15, 16, 17, 500};
    drove_profile profile = standard_profile();
    profile.sight = 10;
    for (size_t o = 0; o < sizeof offsets / sizeof offsets[0]; o++) {
        for (size_t c = 0; c < sizeof counts / sizeof counts[0]; c++) {
            Scene scene = uniform_scene(counts[c], 20, o + 1);
            float stretch = counts[c] == 500 ? 105 / scene.side : 3;
            for (Agent *a = scene.agents; a < scene.agents + scene.count; a++)
                *a =
                    (Agent){a->x * stretch + offsets[o], a->y * stretch - offsets[o], a->vx, a->vy};
            check_against_reference(&scene, profile, 1, 0);
            free_scene(&scene);
        }
    }
}

TEST(agents_on_the_very_edges) {
    float under = nextafterf(105, 0);
    Agent agents[] = {{105, 105, 1, 0},   {under, 104, 1, 1}, {-1e-9f, 0, -1, 0},
                      {1, -1e-9f, 0, -1}, {101, under, 0, 1}, {0, 2.5f, 0, 0}};
    Scene scene = scene_of(agents);
    scene.side = 105;
    check_against_reference(&scene, standard_profile(), 1, 0);
    for_each_isa(isa) {
        drove_flock *flock = flock_of(&scene, isa, 1);
        take_steps(flock, 3);
        AgentSnapshot *got = read_all(flock);
        for (uint32_t i = 0; i < scene.count; i++)
            for (int axis = 0; axis < 2; axis++) assert_near(got[i].at[axis], 52.5, 52.5);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(pairs_beyond_the_last_cell_still_meet) {
    Agent agents[] = {{0, 0, 0, 0},           {1, 0, 0, 0},        {2, 0, 0, 0},
                      {3, 0, 0, 0},           {4, 0, 0, 0},        {9e6f, -4e7f, 0, 0},
                      {9000001, -4e7f, 0, 0}, {-1e9f, 1e9f, 0, 0}, {-1e9f, 1e9f, 0, 0}};
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene_of(agents), standard_profile(), isa, 1);
        for (int i = 0; i < 9; i++) assert_int_equal(got[i].seen, i < 5 ? 4 : 1);
        free(got);
    }
}

TEST(flocks_past_sixteen_bits) {
    skip_if_brief();
    const uint32_t counts[] = {65537, 1000000};
    for (int c = 0; c < 2; c++) {
        Scene scene = uniform_scene(counts[c], 20, 5);
        check_against_reference(&scene, standard_profile(), counts[c] / 50, scene.side * 1.2e-7);
        free_scene(&scene);
    }
}

RUN_TESTS(T(three_agents_on_paper), T(a_step_with_one_rule_at_a_time), T(edges_of_sight_and_view),
          T(every_path_decides_an_edge_alike), T(a_second_steering_of_floats_gives_the_same_bits),
          T(separation_ignores_the_view_and_may_outreach_sight), T(random_flocks_match_all_pairs),
          T(any_offset_from_the_grid_and_any_part_vector), T(agents_on_the_very_edges),
          T(pairs_beyond_the_last_cell_still_meet), T(flocks_past_sixteen_bits))
