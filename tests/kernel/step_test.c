/* Integration, limits, walls, headings and the origin. */
#include "testing.h"

/* Late steps too, since those come after many rounds of incremental binning. */
TEST(every_step_matches_the_reference) {
    drove_profile profile = standard_profile();
    profile.max_acceleration = 6;
    profile.max_speed = 1.1f;
    for_each_isa(isa) {
        Scene scene = uniform_scene(3200, 25, 3);
        drove_flock *flock = flock_of(&scene, isa, 3);
        drove_agents agents = agents_of(&scene);
        use_profile(flock, profile);
        for (uint32_t step = 0; step < 40; step++) {
            succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
            take_steps(flock, 1);
            AgentSnapshot *got = read_all(flock);
            uint32_t compared = 0;
            for (uint32_t i = step; i < scene.count; i += 20) {
                Expected rules = reference_rules(&scene, i, &profile, NULL, 0);
                if (rules.borderline || rules.stacked) continue;
                Agent want = reference_step(&scene, i, &profile, &rules, STEP_SECONDS);
                assert_int_equal(got[i].seen, rules.seen);
                assert_near(got[i].velocity[0], want.vx, 1e-5);
                assert_near(got[i].velocity[1], want.vy, 1e-5);
                assert_near(got[i].at[0], want.x, 1e-5);
                assert_near(got[i].at[1], want.y, 1e-5);
                compared++;
            }
            assert_in_range(compared, 140, 160);
            free(got);
        }
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

static double nearest_pair(const AgentSnapshot *agents, int count) {
    double nearest = INFINITY;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            nearest = fmin(nearest, hypot(agents[i].at[0] - agents[j].at[0],
                                          agents[i].at[1] - agents[j].at[1]));
    return nearest;
}

TEST(agents_at_one_point_part) {
    uint64_t first_hash = 0;
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 0);
        for (int i = 0; i < 100; i++) add_one(flock, 3, 4, 0, 0);
        take_steps(flock, 1);
        AgentSnapshot *got = read_all(flock);
        for (int i = 0; i < 100; i++) assert_int_equal(got[i].seen, 99);
        free(got);
        take_steps(flock, 300);
        got = read_all(flock);
        assert_near(nearest_pair(got, 100), 1, 0.7);
        for (int i = 0; i < 100; i++) assert_true(isfinite(got[i].at[0] + got[i].velocity[1]));
        if (!first_hash) first_hash = drove_flock_hash(flock);
        assert_int_equal(drove_flock_hash(flock), first_hash);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(the_nudge_is_not_in_separation) {
    Agent pair[] = {{1, 1, 0, 0}, {1, 1, 0, 0}};
    SteeringResult *got = steer_scene(&scene_of(pair), standard_profile(), DROVE_ISA_BEST, 1);
    assert_true(got->separation[0] == 0 && got->separation[1] == 0);
    assert_near(hypotf(got->acceleration[0], got->acceleration[1]), 3, 1e-5);
    free(got);
}

/* Each flock's mean heading should be uniform. At 200 flocks a harmonic's length exceeds 0.2 with
 * a chance of e^-8. The fourth would show a pull towards the grid's axes. */
TEST(no_direction_is_favoured) {
    skip_if_brief();
    double sum[5][2] = {{0}};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Scene scene = uniform_scene(60, 20, seed);
        scene.side = 0;
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 1);
        take_steps(flock, 200);
        AgentSnapshot *got = read_all(flock);
        double x = 0;
        double y = 0;
        for (uint32_t i = 0; i < scene.count; i++) {
            x += got[i].heading[0];
            y += got[i].heading[1];
        }
        for (int harmonic = 1; harmonic <= 4; harmonic++) {
            sum[harmonic][0] += cos(harmonic * atan2(y, x));
            sum[harmonic][1] += sin(harmonic * atan2(y, x));
        }
        free(got);
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
    for (int harmonic = 1; harmonic <= 4; harmonic++)
        assert_near(hypot(sum[harmonic][0], sum[harmonic][1]) / 200, 0, 0.2);
}

/* A stray goes in first, and must not claim the origin. */
static AgentSnapshot *walk_at(double east, double north) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    add_one(flock, east - 100000, north, 0, 0);
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 5; column++)
            add_one(flock, east + 2.0625 * column + 0.125 * row, north + 1.875 * row, 0.12f, 0.16f);
    take_steps(flock, 30);
    AgentSnapshot *got = read_all(flock);
    drove_flock_destroy(flock);
    return got;
}

TEST(map_coordinates_move_as_at_the_origin) {
    AgentSnapshot *home = walk_at(0, 0);
    AgentSnapshot *away = walk_at(500000, 5000000);
    assert_true(home[13].at[1] > 2 * 1.875 + 0.1);
    for (int i = 1; i <= 25; i++) {
        assert_near(away[i].at[0] - 500000, home[i].at[0], 1e-4);
        assert_near(away[i].at[1] - 5000000, home[i].at[1], 1e-4);
    }
    free(home);
    free(away);
}

TEST(the_origin_follows_a_travelling_flock) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle traveller = add_one(flock, 0, 0, 2, 0);
    for (int hour = 0; hour < 65; hour++) succeeds(drove_flock_step(flock, 3600, &last_error));
    take_steps(flock, 64);
    double before = read_one(flock, traveller).at[0];
    succeeds(drove_flock_step(flock, 0.001f, &last_error));
    assert_near(before, 65 * 7200 + 64 * 2.0 / 30, 1);
    assert_near(read_one(flock, traveller).at[0] - before, 0.002, 1e-5);
    drove_flock_destroy(flock);
}

TEST(a_stopped_agent_keeps_its_heading) {
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 0);
        drove_handle walker = add_one(flock, 0, 0, 0.6f, 0.8f);
        drove_handle never_moved = add_one(flock, -1.8, -2.4, 0, 0);
        drove_profile halted = standard_profile();
        halted.max_speed = 0;
        use_profile(flock, halted);
        take_steps(flock, 500);
        AgentSnapshot got = read_one(flock, walker);
        assert_true(got.at[0] == 0 && got.at[1] == 0 && got.velocity[0] == 0 &&
                    got.velocity[1] == 0);
        assert_near(got.heading[0], 0.6, 1e-6);
        assert_near(got.heading[1], 0.8, 1e-6);
        assert_int_equal(got.seen, 0);
        got = read_one(flock, never_moved);
        assert_true(got.heading[0] == 0 && got.heading[1] == 0 && got.seen == 1);
        drove_flock_destroy(flock);
    }
}

TEST(bad_numbers_are_named_and_change_nothing) {
    Scene scene = uniform_scene(5000, 20, 1);
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 3);
    drove_agents agents = agents_of(&scene);
    take_steps(flock, 1);
    uint64_t hash = drove_flock_hash(flock);
    scene.agents[4321].x = NAN;
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "agent 4321: position");
    scene.agents[17].vy = INFINITY;
    fails(drove_flock_write(flock, NULL, &agents, &last_error), DROVE_BAD_INPUT,
          "agent 17: velocity");
    fails(drove_flock_step(flock, NAN, &last_error), DROVE_BAD_INPUT, "dt is nan");
    fails(drove_flock_step(flock, -1, &last_error), DROVE_BAD_INPUT, "dt is -1");
    fails(drove_flock_step(flock, INFINITY, &last_error), DROVE_BAD_INPUT, "dt is inf");
    succeeds(drove_flock_step(flock, 0, &last_error));
    assert_int_equal(drove_flock_count(flock), 5000);
    assert_int_equal(drove_flock_hash(flock), hash);
    take_steps(flock, 1);
    assert_int_not_equal(drove_flock_hash(flock), hash);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(the_largest_legal_values_stay_finite) {
    drove_profile wild = {sizeof wild, 1e6f, 1e6f, 270, 1e6f, -1e6f, 1e6f, INFINITY, 1e30f, 0};
    for_each_isa(isa) {
        Scene scene = pile_scene(300, 1);
        scene.agents[0] = (Agent){1e9f, -1e9f, 1e6f, -1e6f};
        drove_flock *flock = flock_of(&scene, isa, 1);
        use_profile(flock, wild);
        for (int step = 0; step < 70; step++) succeeds(drove_flock_step(flock, 3600, &last_error));
        AgentSnapshot *got = read_all(flock);
        for (AgentSnapshot *a = got; a < got + scene.count; a++)
            assert_true(isfinite(a->at[0] + a->at[1] + a->velocity[0] + a->velocity[1]));
        free(got);
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

TEST(the_lower_of_the_two_speed_limits_binds) {
    const float own[] = {0.5f, 5};
    const float wanted[] = {0.5f, 2};
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 0);
        add_one(flock, 0, 0, 6, 8);
        add_one(flock, 50, 0, 6, 8);
        drove_agents limits = batch_of(2);
        limits.max_speed = drove_strided(own, 0);
        succeeds(drove_flock_write(flock, NULL, &limits, &last_error));
        take_steps(flock, 1);
        AgentSnapshot *got = read_all(flock);
        for (int i = 0; i < 2; i++) {
            assert_near(got[i].velocity[0], 0.6 * wanted[i], 1e-6);
            assert_near(got[i].velocity[1], 0.8 * wanted[i], 1e-6);
        }
        free(got);
        drove_flock_destroy(flock);
    }
}

/* Sends a lone agent from the middle of the box through one of its walls. */
static void check_bounce(drove_isa isa, const double low[2], const double high[2], int axis,
                         float way) {
    drove_options options = options_for(&(Scene){0}, isa, 1);
    options.min_x = low[0];
    options.min_y = low[1];
    options.max_x = high[0];
    options.max_y = high[1];
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    float going[2] = {0.125f, 0.125f};
    going[axis] = way;
    drove_handle agent =
        add_one(flock, (low[0] + high[0]) / 2, (low[1] + high[1]) / 2, going[0], going[1]);
    succeeds(drove_flock_step(flock, 30, &last_error));
    AgentSnapshot got = read_one(flock, agent);
    double wall = way > 0 ? high[axis] : low[axis];
    assert_near(got.at[axis], wall, 1e-5);
    assert_true(got.at[axis] >= low[axis] && got.at[axis] <= high[axis]);
    assert_near(got.velocity[axis], -way, 1e-6);
    assert_near(got.velocity[!axis], 0.125, 1e-6);
    drove_flock_destroy(flock);
}

/* No two walls are alike, and no float lies exactly on one. */
TEST(each_wall_of_an_oblong_in_map_coordinates_turns_an_agent_back) {
    for (int tenths = 1; tenths <= 4; tenths++) {
        double low[] = {500000 + 0.1 * tenths, 5000000 - 0.1 * tenths};
        double high[] = {low[0] + 40, low[1] + 20};
        for_each_isa(isa) {
            for (int axis = 0; axis < 2; axis++) {
                check_bounce(isa, low, high, axis, -1);
                check_bounce(isa, low, high, axis, 1);
            }
        }
    }
}

RUN_TESTS(T(every_step_matches_the_reference), T(agents_at_one_point_part),
          T(the_nudge_is_not_in_separation), T(no_direction_is_favoured),
          T(map_coordinates_move_as_at_the_origin), T(the_origin_follows_a_travelling_flock),
          T(a_stopped_agent_keeps_its_heading), T(bad_numbers_are_named_and_change_nothing),
          T(the_largest_legal_values_stay_finite), T(the_lower_of_the_two_speed_limits_binds),
          T(each_wall_of_an_oblong_in_map_coordinates_turns_an_agent_back))
