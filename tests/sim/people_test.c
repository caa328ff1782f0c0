/* People in a simulation: arriving, leaving, gates, walls, animals and saves. */
#include "crowd.h"

static Crowd in_a_yard(void) {
    return crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 40, 20)), SHAPE(DROVE_FENCE, 20, 0, 20, 9),
                           SHAPE(DROVE_GATE, 20, 9, 20, 11), SHAPE(DROVE_FENCE, 20, 11, 20, 20)),
                    1);
}

static void set_gate(Crowd *crowd, int open) {
    succeeds(drove_sim_set_gate(crowd->farm.sim, 0, open, &last_error));
}

static void watch_for(Crowd *crowd, double seconds) {
    for (double end = seconds_of(crowd) + seconds; seconds_of(crowd) < end;) watch_step(crowd);
}

static void check_all_stand_still(Crowd *crowd) {
    watch_for(crowd, 20); /* for the last to reach their spots */
    PersonSnapshot *before = allocate(crowd->count, sizeof *before);
    memcpy(before, crowd->people, crowd->count * sizeof *before);
    for (int step = 0; step < 60; step++) {
        watch_step(crowd);
        for (size_t n = 0; n < crowd->count; n++)
            assert_below(distance_between(crowd->people[n].at, before[n].at), 1e-3);
    }
    free(before);
}

TEST(one_walks_to_a_point_at_their_speed_and_stops_there) {
    for (int n = 0; n < 3; n++) {
        const float speed = (float[]){0.4f, DROVE_WALKING_SPEED, 5}[n];
        Crowd crowd = crowd_on(NULL, 0, 1);
        uint32_t id = add_person_bound_for(&crowd, (Position){0, 0}, (Position){12, 16});
        drove_people change = people_batch(1);
        change.speed = drove_strided(&speed, 0);
        succeeds(drove_sim_send_people(crowd.farm.sim, &id, &change, &last_error));
        assert_near(watch_until_done(&crowd, 100), 20 / speed, 1);
        check_all_stand_still(&crowd);
        assert_below(distance_between(crowd.people->at, (Position){12, 16}), 0.4);
        assert_int_equal(crowd.people->state, DROVE_ARRIVED);
        close_crowd(&crowd);
    }
}

TEST(nobody_shakes_or_orbits_at_a_goal_that_is_full) {
    skip_if_brief();
    for (int is_area = 0; is_area < 2; is_area++) {
        Crowd crowd = crowd_on(NULL, 0, 1);
        uint32_t goal = is_area ? add_goal(&crowd, POSITIONS(BOX(-1, -1, 1, 1)))
                                : add_goal(&crowd, POSITIONS(0, 0));
        scatter_people(&crowd, 200, goal, false, POSITIONS(BOX(5, -10, 25, 10)));
        assert_below(watch_until_done(&crowd, 200), 120);
        check_all_stand_still(&crowd);
        for (size_t n = 0; n < crowd.count; n++)
            assert_below(distance_between(crowd.people[n].at, (Position){0, 0}), 8);
        assert_below(crowd.worst_overlap, 0.05);
        close_crowd(&crowd);
    }
}

TEST(those_who_arrive_spread_over_an_area) {
    skip_if_brief();
    Crowd crowd = crowd_on(NULL, 0, 1);
    uint32_t goal = add_goal(&crowd, POSITIONS(BOX(0, 0, 10, 10)));
    scatter_people(&crowd, 100, goal, false, POSITIONS(BOX(-15, 0, -5, 10)));
    assert_below(watch_until_done(&crowd, 100), 25);
    check_all_stand_still(&crowd);
    double depth = 0;
    for (size_t n = 0; n < crowd.count; n++) depth += crowd.people[n].at.x / (double)crowd.count;
    assert_near(depth, 5, 2);
    close_crowd(&crowd);
}

TEST(nobody_arrives_through_a_fence_along_the_edge_of_their_goal) {
    skip_if_brief();
    Crowd crowd = in_a_yard();
    scatter_people(&crowd, 40, add_goal(&crowd, POSITIONS(BOX(20, 0, 40, 20))), false,
                   POSITIONS(BOX(15, 0, 20, 20)));
    watch_for(&crowd, 5);
    assert_int_equal(sim_stats(&crowd.farm).without_route, 40);
    set_gate(&crowd, 1);
    watch_for(&crowd, 40);
    for (size_t n = 0; n < crowd.count; n++) assert_below(20, crowd.people[n].at.x);
    close_crowd(&crowd);
}

TEST(crossing_a_thin_line_is_arriving) {
    Crowd crowd = in_a_yard();
    scatter_people(&crowd, 60, add_goal(&crowd, POSITIONS(BOX(15, 0, 15.02, 20))), true,
                   POSITIONS(BOX(0, 0, 10, 20)));
    assert_below(watch_until_done(&crowd, 60), 13);
    close_crowd(&crowd);
}

TEST(those_who_gather_at_a_point_outside_a_door_do_not_block_it) {
    skip_if_brief();
    Crowd crowd = in_a_yard();
    set_gate(&crowd, 1);
    scatter_people(&crowd, 200, add_goal(&crowd, POSITIONS(23, 10)), false,
                   POSITIONS(BOX(5, 0, 19, 20)));
    assert_below(watch_until_done(&crowd, 200), 150);
    check_all_stand_still(&crowd);
    size_t outside = 0;
    for (size_t n = 0; n < crowd.count; n++) outside += crowd.people[n].at.x > 20;
    assert_below(190, outside);
    close_crowd(&crowd);
}

TEST(those_at_rest_in_a_door_make_way) {
    skip_if_brief();
    Crowd crowd = in_a_yard();
    set_gate(&crowd, 1);
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 5; column++) {
            Position at = {18.2 + 0.41 * column, 9.2 + 0.4 * row};
            add_person_bound_for(&crowd, at, at);
        }
    }
    scatter_people(&crowd, 20, add_goal(&crowd, POSITIONS(38, 10)), true,
                   POSITIONS(BOX(15, 12, 19.5, 19)));
    assert_below(watch_until_done(&crowd, 200), 70);
    assert_int_equal(crowd.count, 25);
    close_crowd(&crowd);
}

TEST(a_door_that_is_barely_wide_enough_does_not_jam) {
    skip_if_brief();
    Crowd crowd =
        crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 12)), SHAPE(DROVE_FENCE, 12, 0, 12, 5.775),
                        SHAPE(DROVE_FENCE, 12, 6.225, 12, 12)),
                 1);
    scatter_people(&crowd, 20, add_goal(&crowd, POSITIONS(BOX(18, 0, 20, 12))), true,
                   POSITIONS(BOX(0, 0, 11, 12)));
    assert_below(watch_until_done(&crowd, 300), 150);
    close_crowd(&crowd);
}

TEST(those_with_no_route_are_known_at_once_and_wait_for_the_gate) {
    Crowd crowd = in_a_yard();
    uint32_t goal = add_goal(&crowd, POSITIONS(BOX(36, 0, 40, 20)));
    scatter_people(&crowd, 30, goal, true, POSITIONS(BOX(1, 1, 15, 19)));
    scatter_people(&crowd, 5, goal, true, POSITIONS(BOX(22, 1, 30, 19)));
    assert_int_equal(sim_stats(&crowd.farm).without_route, 30);
    assert_int_equal(snapshot_people(&crowd)->state, DROVE_NO_ROUTE);
    watch_for(&crowd, 15);
    assert_int_equal(crowd.count, 30);
    set_gate(&crowd, 1);
    watch_for(&crowd, 0.6);
    assert_int_equal(sim_stats(&crowd.farm).walking, 30);
    assert_below(watch_until_done(&crowd, 100), 60);
    assert_int_equal(sim_stats(&crowd.farm).arrived, 35);
    assert_int_equal(drove_sim_count_people(crowd.farm.sim), 0);
    close_crowd(&crowd);
}

TEST(a_gate_that_shuts_on_a_crowd_lets_nobody_through) {
    Crowd crowd = in_a_yard();
    set_gate(&crowd, 1);
    scatter_people(&crowd, 150, add_goal(&crowd, POSITIONS(38, 10)), false,
                   POSITIONS(BOX(12, 5, 19, 15)));
    watch_for(&crowd, 8);
    set_gate(&crowd, 0);
    bool is_west[150] = {0};
    for (size_t n = 0; n < crowd.count; n++) is_west[n] = crowd.people[n].at.x < 20;
    watch_for(&crowd, 5);
    for (size_t n = 0; n < crowd.count; n++) {
        assert_int_equal(crowd.people[n].at.x < 20, is_west[n]);
        assert_int_equal(crowd.people[n].state == DROVE_NO_ROUTE, is_west[n]);
    }
    close_crowd(&crowd);
}

/* Four times as many as fit, at a sprint, with the longest step. */
TEST(nobody_crosses_a_fence_at_any_pressure) {
    enum { COUNT = 200 };
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 0, 0, 6, 0, 0, 2, 0, 0)), 1);
    for (int is_long = 0; is_long < 2; is_long++) {
        drove_sim_options options = options_on(farm.ground, 1);
        options.step_seconds = is_long ? 0.25 : options.step_seconds;
        Crowd crowd = {0};
        succeeds(drove_sim_create(&options, &crowd.farm.sim, &last_error));
        const uint32_t goal = add_goal(&crowd, POSITIONS(5, 0.1));
        for (int n = 0; n < COUNT; n++)
            add_person(&crowd, (Position){0.3 + 0.1 * (n % 20), 0.3 + 0.003 * n}, goal, false);
        uint32_t ids[COUNT];
        float speeds[COUNT];
        for (uint32_t n = 0; n < COUNT; n++) {
            ids[n] = n;
            speeds[n] = DROVE_MAX_WALKING_SPEED;
        }
        drove_people change = people_batch(COUNT);
        change.speed = drove_strided(speeds, 0);
        succeeds(drove_sim_send_people(crowd.farm.sim, ids, &change, &last_error));
        for (int step = 0; step < 60; step++) {
            watch_step(&crowd);
            for (const PersonSnapshot *one = crowd.people; one < crowd.people + COUNT; one++)
                assert_true(one->at.x > 0 && one->at.y > 0 && one->at.x / 6 + one->at.y / 2 < 1);
        }
        close_crowd(&crowd);
    }
    close_farm(&farm);
}

TEST(people_are_added_sent_and_removed_while_it_runs) {
    Crowd crowd = in_a_yard();
    drove_sim *sim = crowd.farm.sim;
    uint32_t north = add_goal(&crowd, POSITIONS(10, 18));
    uint32_t first = add_person(&crowd, (Position){10, 2}, north, false);
    watch_for(&crowd, 2);
    uint32_t second = add_person(&crowd, (Position){2, 2}, north, true);
    uint32_t third = add_person(&crowd, (Position){18, 2}, north, false);
    succeeds(drove_sim_remove_people(sim, &third, 1, &last_error));
    watch_until_done(&crowd, 30);
    assert_int_equal(crowd.count, 1);
    assert_int_equal(crowd.people->id, first);
    assert_int_equal(sim_stats(&crowd.farm).arrived, 2);
    fails(drove_sim_remove_people(sim, &second, 1, &last_error), DROVE_STALE_HANDLE, "no person 1");

    succeeds(drove_sim_set_goal(sim, north, POSITIONS(3, 18), &last_error));
    watch_until_done(&crowd, 60);
    assert_below(distance_between(crowd.people->at, (Position){3, 18}), 0.6);
    drove_people change = people_batch(1);
    change.own_goal = view_of_pairs((const double[]){3, 3});
    succeeds(drove_sim_send_people(sim, &first, &change, &last_error));
    watch_until_done(&crowd, 90);
    assert_below(distance_between(crowd.people->at, (Position){3, 3}), 0.6);
    close_crowd(&crowd);
}

TEST(a_batch_with_a_wrong_person_adds_nobody) {
    Crowd crowd = in_a_yard();
    add_person(&crowd, (Position){1, 1}, add_goal(&crowd, POSITIONS(5, 5)), false);
    uint64_t hash = drove_sim_hash(crowd.farm.sim);
    const struct {
        double y;
        float radius, speed;
        uint32_t goal;
        const char *words;
    } cases[] = {{25, 0.2f, 1, 0, "person 1"},
                 {5, 5.5f, 1, 0, "person 1: radius is 5.5"},
                 {5, 0.2f, NAN, 0, "person 1: speed is nan"},
                 {5, 0.2f, 1, 1, "person 1 has goal 1"}};
    for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
        drove_people people = people_batch(2);
        people.position = view_of_pairs((const double[]){2, 2, 3, cases[c].y});
        people.radius = drove_strided((float[]){0.3f, cases[c].radius}, 0);
        people.speed = drove_strided((float[]){1, cases[c].speed}, 0);
        people.goal = drove_strided((uint32_t[]){0, cases[c].goal}, 0);
        fails(drove_sim_add_people(crowd.farm.sim, &people, &last_error), DROVE_BAD_INPUT,
              cases[c].words);
        assert_true(drove_sim_hash(crowd.farm.sim) == hash);
    }
    close_crowd(&crowd);
}

TEST(people_walk_through_a_flock_and_round_a_dog) {
    Crowd crowd = crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 50, 14))), 1);
    scatter(&crowd.farm, 40, POSITIONS(BOX(15, 2, 28, 12)));
    add_dog_at(&crowd.farm, 44, 7, "still");
    scatter_people(&crowd, 30, add_goal(&crowd, POSITIONS(49, 7)), true,
                   POSITIONS(BOX(1, 1, 8, 13)));
    double nearest = INFINITY;
    while (sim_stats(&crowd.farm).walking) {
        assert_below(seconds_of(&crowd), 70);
        watch_step(&crowd);
        snapshot_sheep(&crowd.farm);
        const drove_dog dog = dog_of(&crowd.farm, 0);
        for (const PersonSnapshot *one = crowd.people; one < crowd.people + crowd.count; one++) {
            nearest = fmin(nearest, distance_between(one->at, (Position){dog.x, dog.y}));
            for (size_t s = 0; s < crowd.farm.count; s++)
                nearest = fmin(nearest, distance_between(one->at, crowd.farm.sheep[s].at));
        }
    }
    assert_below(0.9 * (DROVE_WALKER_RADIUS + DROVE_BODY_RADIUS), nearest);
    close_crowd(&crowd);
}

static Crowd busy_yard(void) {
    Crowd crowd = in_a_yard();
    scatter(&crowd.farm, 10, POSITIONS(BOX(25, 5, 30, 15)));
    scatter_people(&crowd, 40, add_goal(&crowd, POSITIONS(BOX(30, 2, 36, 8))), false,
                   POSITIONS(BOX(10, 1, 19, 19)));
    scatter_people(&crowd, 20, add_goal(&crowd, POSITIONS(12, 12)), true,
                   POSITIONS(BOX(5, 1, 30, 19)));
    for (int n = 0; n < 40; n++)
        add_person_bound_for(&crowd, (Position){0.5 + n, 19}, (Position){39.5 - n, 1});
    return crowd;
}

TEST(people_go_on_alike_from_a_save_at_any_moment) {
    skip_if_brief();
    static uint8_t saved[1 << 16];
    Crowd crowd = busy_yard();
    for (int round = 0; round < 10; round++) {
        set_gate(&crowd, round % 4);
        Crowd copy = {0};
        drove_sim_options options = options_on(crowd.farm.ground, 9);
        size_t length = drove_sim_save(crowd.farm.sim, saved, sizeof saved);
        succeeds(drove_sim_load(&options, saved, length, &copy.farm.sim, &last_error));
        for (Crowd *each = &crowd; each; each = each == &crowd ? &copy : NULL) {
            add_person_bound_for(each, (Position){2, 2}, (Position){3 + round, 17});
            watch_for(each, 3.1);
        }
        assert_int_equal(copy.count, crowd.count);
        assert_memory_equal(copy.people, crowd.people, crowd.count * sizeof *crowd.people);
        assert_int_equal(sim_stats(&copy.farm).arrived, sim_stats(&crowd.farm).arrived);
        close_crowd(&copy);
    }
    assert_below(20, sim_stats(&crowd.farm).arrived);
    close_crowd(&crowd);
}

static void *allocate_while_allowed(void *allowance, size_t bytes) {
    return (*(int *)allowance)-- > 0 ? malloc(bytes) : NULL;
}

static void release(void *allowance, void *memory, size_t bytes) {
    (void)allowance;
    (void)bytes;
    free(memory);
}

TEST(without_memory_nobody_is_added_and_a_step_needs_none) {
    Crowd yard = in_a_yard();
    int allowance = 1000;
    drove_sim_options options = options_on(yard.farm.ground, 1);
    drove_options kernel = *options.kernel;
    kernel.allocate = allocate_while_allowed;
    kernel.release = release;
    kernel.allocator_context = &allowance;
    options.kernel = &kernel;
    Crowd crowd = {0};
    succeeds(drove_sim_create(&options, &crowd.farm.sim, &last_error));
    drove_people people = people_batch(2);
    people.position = view_of_pairs((const double[]){2, 2, 30, 5});
    people.own_goal = view_of_pairs((const double[]){5, 2, 5, 5});
    people.leaves = drove_strided((uint32_t[]){1, 1}, 0);
    int failures = 0;
    for (allowance = 0;
         drove_sim_add_people(crowd.farm.sim, &people, &last_error) == DROVE_OUT_OF_MEMORY;
         allowance = ++failures) {
        assert_int_equal(sim_stats(&crowd.farm).people_added, 0);
        drove_sim_step(crowd.farm.sim);
    }
    assert_below(5, failures);
    allowance = 0;
    set_gate(&crowd, 1);
    watch_for(&crowd, 30);
    assert_int_equal(allowance, 0);
    assert_int_equal(sim_stats(&crowd.farm).arrived, 2);
    close_crowd(&crowd);
    close_crowd(&yard);
}

RUN_TESTS(
    T(one_walks_to_a_point_at_their_speed_and_stops_there),
    T(nobody_shakes_or_orbits_at_a_goal_that_is_full), T(those_who_arrive_spread_over_an_area),
    T(nobody_arrives_through_a_fence_along_the_edge_of_their_goal),
    T(crossing_a_thin_line_is_arriving), T(those_at_rest_in_a_door_make_way),
    T(those_who_gather_at_a_point_outside_a_door_do_not_block_it),
    T(a_door_that_is_barely_wide_enough_does_not_jam),
    T(those_with_no_route_are_known_at_once_and_wait_for_the_gate),
    T(a_gate_that_shuts_on_a_crowd_lets_nobody_through), T(nobody_crosses_a_fence_at_any_pressure),
    T(people_are_added_sent_and_removed_while_it_runs), T(a_batch_with_a_wrong_person_adds_nobody),
    T(people_walk_through_a_flock_and_round_a_dog), T(people_go_on_alike_from_a_save_at_any_moment),
    T(without_memory_nobody_is_added_and_a_step_needs_none))
