/* Profiles, groups, forces, driven bodies, steering only, and a step in phases. */
#include "testing.h"

TEST(crossing_groups_with_profiles_that_change) {
    enum { COUNT = 2400 };
    static uint32_t kinds[COUNT], groups[COUNT];
    drove_profile profiles[3] = {standard_profile(), standard_profile(), standard_profile()};
    profiles[1].view_degrees = 120;
    profiles[2].space = 2.5f;
    for_each_isa(isa) {
        Scene scene = uniform_scene(COUNT, 20, 4);
        for (uint32_t i = 0; i < COUNT; i++) {
            kinds[i] = i % 3;
            groups[i] = 40 + i / 7 % 2;
        }
        drove_agents agents = agents_of(&scene);
        agents.profile = drove_strided(kinds, 0);
        agents.group = drove_strided(groups, 0);
        drove_flock *flock = empty_flock(isa, 2, 0);
        drove_flock *steerer = empty_flock(isa, 2, 0);
        for (int half = 0; half < 2; half++) {
            profiles[0].sight = half ? 9 : 3;
            succeeds(drove_flock_set_profiles(flock, profiles, 3, &last_error));
            succeeds(drove_flock_set_profiles(steerer, profiles, 3, &last_error));
            if (!half) succeeds(drove_flock_add(flock, &agents, &last_error));
            take_steps(flock, 5);
            succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
            take_steps(flock, 1);
            AgentSnapshot *stepped = read_all(flock);
            SteeringResult *got = steer(steerer, &agents);
            for (uint32_t i = 0; i < COUNT; i += 2) {
                agrees_with_reference(&scene, i, &profiles[i % 3], groups, &got[i], 0);
                assert_int_equal(stepped[i].seen, got[i].seen);
            }
            free(stepped);
            free(got);
        }
        drove_flock_destroy(flock);
        drove_flock_destroy(steerer);
        free_scene(&scene);
    }
}

TEST(a_driven_body_pushes_and_is_never_displaced) {
    drove_profile profiles[2] = {standard_profile(), standard_profile()};
    profiles[1].driven = 1;
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 0);
        succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
        drove_handle sheep = add_one(flock, 1, 0, 0, 0);
        drove_handle body = add_one(flock, -1, 0, 3, 0);
        uint32_t one = 1;
        for (int frame = 0; frame < 48; frame++) {
            double x = -1 + frame / 32.0;
            double y = 0;
            drove_agents moved = batch_of(1);
            moved.position = drove_doubles(&x, &y, 0);
            moved.profile = moved.group = drove_strided(&one, 0);
            succeeds(drove_flock_write(flock, &body, &moved, &last_error));
            take_steps(flock, 1);
            AgentSnapshot got = read_one(flock, body);
            assert_true(got.at[0] == x && got.at[1] == 0 && got.velocity[0] == 3);
        }
        assert_true(read_one(flock, sheep).at[0] > 1.3);
        drove_flock_destroy(flock);
    }
}

TEST(an_outside_force_lasts_and_a_speed_limit_binds) {
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 0);
        drove_handle both[] = {add_one(flock, 0, 0, 0, 0), add_one(flock, 50, 0, 0, 0)};
        drove_handle left_alone = add_one(flock, 100, 0, 1.5f, 0);
        float fx[] = {0, 0};
        float fy[] = {1.5f, 1.5f};
        float limit[] = {INFINITY, 0.25f};
        drove_agents change = batch_of(2);
        change.force = drove_floats(fx, fy, 0);
        change.max_speed = drove_strided(limit, 0);
        succeeds(drove_flock_write(flock, both, &change, &last_error));
        take_steps(flock, 30);
        assert_near(read_one(flock, both[0]).velocity[1], 1.5, 1e-5);
        assert_near(read_one(flock, both[1]).velocity[1], 0.25, 1e-6);
        assert_near(read_one(flock, left_alone).velocity[0], 1.5, 0);
        drove_flock_destroy(flock);
    }
}

TEST(steering_depends_on_its_arguments_alone) {
    static uint32_t groups[6000];
    static float force[6000];
    for (int i = 0; i < 6000; i++) {
        groups[i] = i % 2;
        force[i] = 1;
    }
    Scene scene = uniform_scene(5000, 20, 1);
    Scene other = scattered_scene(6000, 20, 2);
    SteeringResult *fresh = steer_scene(&scene, standard_profile(), DROVE_ISA_BEST, 3);
    drove_flock *used = empty_flock(DROVE_ISA_BEST, 3, 0);
    drove_agents agents = agents_of(&scene);
    drove_agents earlier = agents_of(&other);
    earlier.group = drove_strided(groups, 0);
    earlier.force = drove_floats(force, force, 0);
    drove_handle resident = add_one(used, 1e6, 0, 0, 0);
    succeeds(drove_flock_remove(used, &resident, 1, &last_error));
    for (earlier.count = 6000; earlier.count > 0; earlier.count -= 2000) {
        free(steer(used, &earlier));
        SteeringResult *got = steer(used, &agents);
        assert_memory_equal(got, fresh, scene.count * sizeof *got);
        free(got);
    }
    assert_int_equal(drove_flock_count(used), 0);
    assert_near(read_one(used, add_one(used, 0.123, 0, 0, 0)).at[0], 0.123, 1e-7);
    assert_int_equal(drove_flock_count(used), 1);
    drove_flock_destroy(used);
    free(fresh);
    free_scene(&scene);
    free_scene(&other);
}

TEST(steering_takes_separate_arrays_and_the_headings_of_the_stopped) {
    double x[] = {500000, 500001.25};
    double y[] = {5000000, 5000000};
    float hx[] = {-1, -1};
    float hy[] = {0, 0};
    drove_agents agents = batch_of(2);
    agents.position = drove_doubles(x, y, 0);
    agents.heading = drove_floats(hx, hy, 0);
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    SteeringResult *got = steer(flock, &agents);
    assert_true(got[0].seen == 0 && got[1].seen == 1 && got[1].cohesion[0] == -1.25);
    assert_true(got[1].alignment[0] == 0);

    /* They can be queried afterwards, even once the grid has changed. */
    drove_profile near_sighted = standard_profile();
    near_sighted.sight = 2;
    for (int round = 0; round < 2; round++) {
        uint32_t index = 0;
        size_t found;
        succeeds(
            drove_flock_query(flock, 500002, 5000000, 1, &index, NULL, 1, &found, &last_error));
        assert_true(found == 1 && index == 1);
        use_profile(flock, near_sighted);
        drove_flock_hash(flock);
    }
    free(got);
    drove_flock_destroy(flock);
}

TEST(phases_give_the_bits_of_a_step_and_carry_the_hosts_column) {
    skip_if_brief();
    Scene scene = uniform_scene(4000, 20, 6);
    scene.budget = 45;
    drove_options options = options_for(&scene, DROVE_ISA_BEST, 3);
    options.extra_columns = 2;
    drove_flock *whole = flock_of(&scene, DROVE_ISA_BEST, 1);
    drove_flock *phased = flock_for(&scene, &options);
    drove_arrays arrays = arrays_of(phased);
    for (size_t i = 0; i < arrays.count; i++)
        ((uint32_t *)arrays.extra[1])[i] = 3 * arrays.index[i];
    for (int step = 0; step < 70; step++) {
        take_steps(whole, 1);
        drove_flock_bin(phased);
        drove_flock_steer(phased);
        succeeds(drove_flock_integrate(phased, STEP_SECONDS, &last_error));
    }
    assert_int_equal(drove_flock_hash(phased), drove_flock_hash(whole));
    drove_flock_bin(phased);
    AgentSnapshot *want = read_all(whole);
    arrays = arrays_of(phased);
    for (size_t i = 0; i < arrays.count; i++) {
        assert_int_equal(((uint32_t *)arrays.extra[1])[i], 3 * arrays.index[i]);
        assert_int_equal(arrays.seen[i], want[arrays.index[i]].seen);
    }
    free(want);
    drove_flock_destroy(whole);
    drove_flock_destroy(phased);
    free_scene(&scene);
}

TEST(a_host_can_step_in_between_the_phases) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle agent = add_one(flock, 4, 0, 1, 0);
    fails(drove_flock_integrate(flock, 1, &last_error), DROVE_BAD_INPUT, "drove_flock_steer first");
    drove_flock_steer(flock);
    assert_null(arrays_of(flock).previous_x);
    arrays_of(flock).acceleration_y[0] = 0.5f;
    succeeds(drove_flock_integrate(flock, 1, &last_error));
    drove_arrays moved = arrays_of(flock);
    assert_null(moved.acceleration_x);
    assert_true(moved.previous_x[0] == 4 && moved.previous_vy[0] == 0 && moved.x[0] == 5);
    moved.x[0] = 4.5f; /* a fence */
    AgentSnapshot got = read_one(flock, agent);
    assert_true(got.at[0] == 4.5 && got.at[1] == 0.5);

    drove_flock_steer(flock); /* and a paused frame */
    succeeds(drove_flock_integrate(flock, 0, &last_error));
    moved = arrays_of(flock);
    assert_true(moved.previous_x[0] == 4.5 && moved.x[0] == 4.5 && moved.previous_vy[0] == 0.5);
    drove_flock_destroy(flock);
}

/* Counted in pairs and bytes, which a busy machine cannot blur. */
TEST(a_far_stray_costs_nothing) {
    Scene scene = uniform_scene(20000, 20, 1);
    scene.side = 0;
    drove_stats stats[2];
    for (int stray = 0; stray < 2; stray++) {
        if (stray) scene.agents[0] = (Agent){100000, -100000, 0, 0};
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
        take_steps(flock, 2);
        stats[stray] = stats_of(flock);
        assert_near(arrays_of(flock).origin_x, 0, 300);
        drove_flock_destroy(flock);
    }
    assert_int_equal(stats[1].bytes, stats[0].bytes);
    assert_true(stats[0].bytes <= (uint64_t)128 * 20000);
    assert_near((double)stats[1].pairs_evaluated / (double)stats[0].pairs_evaluated, 1, 0.01);
    free_scene(&scene);
}

TEST(a_query_counts_more_than_it_has_room_for) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    for (int i = 0; i < 5; i++) add_one(flock, 0, 2e8 * i, 0, 0);
    drove_handle two[3] = {0};
    size_t found;
    succeeds(drove_flock_query(flock, 0, 0, INFINITY, NULL, two, 2, &found, &last_error));
    assert_true(found == 5 && two[1] != 0 && two[2] == 0);
    succeeds(drove_flock_query(flock, 0, 0, 0, NULL, NULL, 0, &found, &last_error));
    assert_int_equal(found, 0);
    drove_flock_destroy(flock);
}

TEST(groups_forces_and_speed_limits_stay_with_their_agents_after_a_removal) {
    enum { ADDED = 300, KEPT = ADDED * 2 / 3 };
    typedef struct Extras {
        uint32_t group;
        float force[2], max_speed;
    } Extras;
    static Extras given[ADDED], got[KEPT];
    static drove_handle handles[ADDED];
    for (uint32_t i = 0; i < ADDED; i++)
        given[i] = (Extras){i, {0.001f * (float)i, -0.002f * (float)i}, 1 + (float)i};
    Scene scene = uniform_scene(ADDED, 20, 1);
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_agents in = agents_of(&scene);
    drove_agents out = batch_of(KEPT);
    in.group = drove_strided(&given->group, sizeof(Extras));
    in.force = drove_floats(given->force, given->force + 1, sizeof(Extras));
    in.max_speed = drove_strided(&given->max_speed, sizeof(Extras));
    in.handle = drove_strided(handles, 0);
    succeeds(drove_flock_add(flock, &in, &last_error));
    take_steps(flock, 2);
    for (uint32_t i = 0; i < ADDED; i += 3)
        succeeds(drove_flock_remove(flock, &handles[i], 1, &last_error));
    take_steps(flock, 2);
    out.group = drove_strided(&got->group, sizeof(Extras));
    out.force = drove_floats(got->force, got->force + 1, sizeof(Extras));
    out.max_speed = drove_strided(&got->max_speed, sizeof(Extras));
    succeeds(drove_flock_read(flock, NULL, &out, &last_error));
    for (uint32_t i = 0; i < KEPT; i++)
        assert_memory_equal(&got[i], &given[i + i / 2 + 1], sizeof(Extras));
    drove_flock_destroy(flock);
    free_scene(&scene);
}

RUN_TESTS(T(crossing_groups_with_profiles_that_change),
          T(a_driven_body_pushes_and_is_never_displaced),
          T(an_outside_force_lasts_and_a_speed_limit_binds),
          T(steering_depends_on_its_arguments_alone),
          T(steering_takes_separate_arrays_and_the_headings_of_the_stopped),
          T(phases_give_the_bits_of_a_step_and_carry_the_hosts_column),
          T(a_host_can_step_in_between_the_phases), T(a_far_stray_costs_nothing),
          T(a_query_counts_more_than_it_has_room_for),
          T(groups_forces_and_speed_limits_stay_with_their_agents_after_a_removal))
