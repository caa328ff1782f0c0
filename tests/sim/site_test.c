/* A ground that changes while people walk on it. */
#include "crowd.h"

#include "nav/router.h"
#include "state/sim.h"

/* A fence across it has a gate at its top end, and a gap at its bottom. */
static Crowd in_a_yard(void) {
    return crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 40, 40)), SHAPE(DROVE_FENCE, 20, 3, 20, 38),
                           SHAPE(DROVE_GATE, 20, 38, 20, 40)),
                    1);
}

static drove_router *router_of(const Crowd *crowd) { return drove_sim_router(crowd->farm.sim); }

static drove_feature feature_at(drove_feature_kind kind, drove_vectors corners, size_t count) {
    drove_feature feature;
    drove_feature_init(&feature, sizeof feature);
    feature.kind = kind;
    feature.corners = corners;
    feature.corner_count = count;
    return feature;
}

static uint32_t add(drove_router *router, drove_feature feature) {
    uint32_t id;
    succeeds(drove_router_add(router, &feature, &id, &last_error));
    return id;
}

static double length_between(drove_router *router, Position from, Position to, double radius) {
    drove_path path;
    drove_path_init(&path, sizeof path);
    memcpy(path.from, &from, sizeof from);
    memcpy(path.to, &to, sizeof to);
    path.radius = radius;
    succeeds(drove_router_find_path(router, &path, &last_error));
    return path.length;
}

static double seconds_to_walk(Crowd *crowd, Position from, Position to) {
    const double began = seconds_of(crowd);
    add_person(crowd, from, add_goal(crowd, view_of_pairs(&to.x), 1), true);
    return watch_until_done(crowd, began + 200) - began;
}

/* A sum, since the order of waypoints and legs may differ. */
static uint64_t digest_of(const Roadmap *roadmap, uint32_t *regions) {
    uint64_t sum = 0;
    *regions = 0;
    for (uint32_t w = 0; w < roadmap->waypoint_count; w++) {
        const Waypoint *own = &roadmap->waypoints[w];
        bool is_first = own->reach > 0;
        for (uint32_t o = 0; o < w; o++)
            is_first &=
                roadmap->waypoints[o].reach == 0 || roadmap->waypoints[o].region != own->region;
        *regions += is_first;
        for (const Leg *leg = legs_of(roadmap, own); leg < legs_of(roadmap, own) + own->leg_count;
             leg++)
            sum += splitmix64(splitmix64(own->tag) + roadmap->waypoints[leg->to].tag) *
                   (bits_of_float(leg->out) + UINT64_C(3) * bits_of_float(leg->back));
    }
    return sum;
}

static void change_at_random(drove_router *router, uint64_t *random) {
    const double x = 40 * next_random(random);
    const double y = 40 * next_random(random);
    const double side = 0.3 + 14 * next_random(random) * next_random(random);
    const double choice = next_random(random);
    const double corners[] = {x, y, x + side, y + side / 3, x + side / 2, y + side};
    drove_feature feature = feature_at(choice < 0.5 ? DROVE_FEATURE_OBSTACLE : DROVE_FEATURE_ZONE,
                                       view_of_pairs(corners), 3);
    if (choice >= 0.5) feature.speed = 0.5;
    if (choice < 0.6)
        add(router, feature);
    else if (choice < 0.7)
        succeeds(drove_router_set_gate(router, 0, x < 20, &last_error));
    else if (drove_router_feature(router, (size_t)x / 4, &feature, sizeof feature))
        succeeds(drove_router_remove(router, feature.id, &last_error));
}

TEST(a_roadmap_that_has_followed_many_changes_is_as_if_made_afresh) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Crowd crowd = in_a_yard();
        drove_router *router = router_of(&crowd);
        const Roadmap *kept = drove_roadmap_for(router, 0.2f * (float)(seed * seed), 0);
        uint64_t random = splitmix64(seed);
        for (int change = 0; change < 60; change++) {
            change_at_random(router, &random);
            if (change % 4) continue;
            Roadmap fresh;
            uint32_t regions[2];
            assert_true(drove_make_roadmap(&fresh, &router->heap, &router->site, kept->radius, 0));
            assert_true(digest_of(kept, &regions[0]) == digest_of(&fresh, &regions[1]));
            assert_int_equal(regions[0], regions[1]);
            drove_free_roadmap(&fresh);
        }
        close_crowd(&crowd);
    }
}

TEST(an_obstacle_pushes_out_whoever_is_under_it_and_none_through_a_fence) {
    Crowd crowd = in_a_yard();
    scatter_people(&crowd, 40, add_goal(&crowd, POSITIONS(2, 20)), false,
                   POSITIONS(BOX(14, 16, 20, 24)));
    scatter(&crowd.farm, 10, POSITIONS(BOX(14, 16, 20, 24)));
    add_dog_at(&crowd.farm, 19.5, 20, "still");
    add(router_of(&crowd), feature_at(DROVE_FEATURE_OBSTACLE, POSITIONS(BOX(13, 10, 20.5, 30))));
    for (int step = 0; step < 30; step++) {
        watch_step(&crowd);
        for (const PersonSnapshot *one = crowd.people; one < crowd.people + crowd.count; one++)
            assert_true(one->at.x < 12.82 || (fabs(one->at.y - 20) > 10.18 && one->at.x < 20));
    }
    run_for(&crowd.farm, 0.1);
    for (size_t n = 0; n < crowd.farm.count; n++)
        assert_true(crowd.farm.sheep[n].at.x < 13 || fabs(crowd.farm.sheep[n].at.y - 20) > 10);
    assert_below(dog_of(&crowd.farm, 0).x, 13);
    close_crowd(&crowd);
}

TEST(people_go_round_a_new_obstacle_and_through_where_one_has_gone) {
    Crowd crowd = in_a_yard();
    const uint32_t id =
        add(router_of(&crowd), feature_at(DROVE_FEATURE_OBSTACLE, POSITIONS(BOX(19, -1, 21, 4))));
    scatter_people(&crowd, 20, add_goal(&crowd, POSITIONS(BOX(36, 0, 40, 4))), true,
                   POSITIONS(BOX(1, 1, 6, 6)));
    assert_int_equal(sim_stats(&crowd.farm).without_route, 20);
    succeeds(drove_router_remove(router_of(&crowd), id, &last_error));
    fails(drove_router_remove(router_of(&crowd), id, &last_error), DROVE_STALE_HANDLE, "id 0");
    run_for(&crowd.farm, 2);
    add(router_of(&crowd), feature_at(DROVE_FEATURE_OBSTACLE, POSITIONS(BOX(12, -1, 13, 12))));
    assert_near(watch_until_done(&crowd, 100), 44, 10);
    close_crowd(&crowd);
}

TEST(a_zone_slows_people_or_only_turns_them_away) {
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        Crowd crowd = in_a_yard();
        drove_feature across = feature_at(DROVE_FEATURE_ZONE, POSITIONS(BOX(0, 10, 20, 20)));
        drove_feature patch = feature_at(DROVE_FEATURE_ZONE, POSITIONS(BOX(28, 10, 32, 20)));
        *(is_slow ? &across.speed : &across.cost) = *(is_slow ? &patch.speed : &patch.cost) =
            is_slow ? 0.5 : 2;
        add(router_of(&crowd), across);
        add(router_of(&crowd), patch);
        assert_near(length_between(router_of(&crowd), (Position){9, 5}, (Position){9, 25}, 0.2), 30,
                    0.1);
        assert_near(length_between(router_of(&crowd), (Position){30, 5}, (Position){30, 25}, 0.2),
                    20.9, 0.2);
        assert_near(seconds_to_walk(&crowd, (Position){9, 5}, (Position){9, 25}),
                    (is_slow ? 30 : 20) / 1.34, 0.7);
        assert_near(seconds_to_walk(&crowd, (Position){30, 5}, (Position){30, 25}), 20.9 / 1.34,
                    0.9);
        close_crowd(&crowd);
    }
}

TEST(a_link_is_taken_when_it_is_quicker_and_only_its_own_way) {
    Crowd crowd = in_a_yard();
    drove_feature ladder = feature_at(DROVE_FEATURE_LINK, POSITIONS(18, 30, 22, 30));
    ladder.seconds = 6;
    ladder.one_way = 1;
    add(router_of(&crowd), ladder);
    assert_near(seconds_to_walk(&crowd, (Position){10, 30}, (Position){30, 30}), 6 + 16 / 1.34, 1);
    assert_near(seconds_to_walk(&crowd, (Position){30, 30}, (Position){10, 30}), 58 / 1.34, 1);
    assert_near(seconds_to_walk(&crowd, (Position){10, 2}, (Position){30, 2}), 20 / 1.34, 1);
    close_crowd(&crowd);
}

TEST(a_one_way_gate_is_a_wall_from_behind) {
    Crowd crowd = in_a_yard();
    succeeds(drove_router_set_gate(router_of(&crowd), 0, 1, &last_error));
    succeeds(drove_router_set_one_way(router_of(&crowd), 0, 1, 0.2, &last_error));
    assert_near(seconds_to_walk(&crowd, (Position){15, 39}, (Position){25, 39}), 10 / 1.34, 1);
    assert_near(seconds_to_walk(&crowd, (Position){25, 39}, (Position){15, 39}), 73 / 1.34, 1);
    close_crowd(&crowd);
}

TEST(people_wait_at_a_gate_only_if_it_opens_soon_enough) {
    for (int is_soon = 0; is_soon < 2; is_soon++) {
        Crowd crowd = in_a_yard();
        succeeds(drove_sim_time_gate(crowd.farm.sim, 0, 0, &(double){is_soon ? 20 : 90}, 1,
                                     &last_error));
        assert_near(seconds_to_walk(&crowd, (Position){5, 39}, (Position){25, 39}),
                    is_soon ? 24 : 56.6, 1);
        close_crowd(&crowd);
    }
}

TEST(a_body_takes_only_gaps_that_fit) {
    Crowd crowd = in_a_yard();
    succeeds(drove_router_set_gate(router_of(&crowd), 0, 1, &last_error));
    const Position west = {10, 34};
    const Position east = {30, 34};
    assert_below(length_between(router_of(&crowd), west, east, 0.95), 24);
    assert_near(length_between(router_of(&crowd), west, east, 1.4), 69, 2);
    assert_true(isinf(length_between(router_of(&crowd), west, east, 1.6)));
    double point[3] = {19.9, 20, NAN};
    assert_true(drove_router_nearest(router_of(&crowd), 5, point));
    assert_near(point[0], 15, 0.01);
    close_crowd(&crowd);
}

TEST(one_with_no_route_goes_as_near_as_they_can_if_asked) {
    Crowd crowd = in_a_yard();
    add(router_of(&crowd), feature_at(DROVE_FEATURE_OBSTACLE, POSITIONS(BOX(19, -1, 21, 4))));
    drove_people people = people_batch(2);
    people.position = view_of_pairs((const double[]){5, 5, 5, 7});
    people.own_goal = view_of_pairs((const double[]){30, 25, 30, 25});
    people.or_nearest = drove_strided((const uint32_t[]){1, 0}, 0);
    succeeds(drove_sim_add_people(crowd.farm.sim, &people, &last_error));
    run_for(&crowd.farm, 25);
    snapshot_people(&crowd);
    assert_below(distance_between(crowd.people[0].at, (Position){19.8, 25}), 0.5);
    assert_near(crowd.people[1].at.y, 7, 0.01);
    assert_int_equal(sim_stats(&crowd.farm).without_route, 2);
    close_crowd(&crowd);
}

TEST(a_goal_that_moves_in_every_step_is_caught) {
    Crowd crowd = in_a_yard();
    scatter_people(&crowd, 12, add_goal(&crowd, POSITIONS(10, 30)), true,
                   POSITIONS(BOX(1, 1, 6, 6)));
    for (int step = 0; step < 1500 && drove_sim_count_people(crowd.farm.sim); step++) {
        succeeds(
            drove_sim_set_goal(crowd.farm.sim, 0, POSITIONS(10 + step / 60.0, 30), &last_error));
        drove_sim_step(crowd.farm.sim);
    }
    assert_near(watch_until_done(&crowd, 100), 60, 15);
    close_crowd(&crowd);
}

/* With queues, own goals and shared ones. */
TEST(a_changing_world_goes_on_from_any_save_to_the_same_bits) {
    static uint8_t saved[1 << 20];
    Crowd crowd = in_a_yard();
    scatter_people(&crowd, 150, add_goal(&crowd, POSITIONS(BOX(36, 0, 40, 4))), true,
                   POSITIONS(BOX(8, 0, 18, 10)));
    for (int n = 0; n < 6; n++)
        add_person_bound_for(&crowd, (Position){2, 30.0 + n}, (Position){30, 20.0 + n});
    uint64_t random = 5;
    for (int round = 0; round < 12; round++) {
        const size_t length = drove_sim_save(crowd.farm.sim, saved, sizeof saved);
        drove_sim_options options = options_on(crowd.farm.ground, 1);
        drove_sim *sims[] = {crowd.farm.sim, NULL};
        succeeds(drove_sim_load(&options, saved, length, &sims[1], &last_error));
        next_random(&random);
        for (int n = 0; n < 2; n++) {
            change_at_random(drove_sim_router(sims[n]), &(uint64_t){splitmix64(random)});
            for (int step = 0; step < 37; step++) drove_sim_step(sims[n]);
        }
        assert_true(drove_sim_hash(sims[0]) == drove_sim_hash(sims[1]));
        drove_sim_destroy(sims[1]);
    }
    assert_true(crowd.farm.sim->router.crowd.has_delays);
    close_crowd(&crowd);
}

RUN_TESTS(T(a_roadmap_that_has_followed_many_changes_is_as_if_made_afresh),
          T(an_obstacle_pushes_out_whoever_is_under_it_and_none_through_a_fence),
          T(people_go_round_a_new_obstacle_and_through_where_one_has_gone),
          T(a_zone_slows_people_or_only_turns_them_away),
          T(a_link_is_taken_when_it_is_quicker_and_only_its_own_way),
          T(a_one_way_gate_is_a_wall_from_behind),
          T(people_wait_at_a_gate_only_if_it_opens_soon_enough), T(a_body_takes_only_gaps_that_fit),
          T(one_with_no_route_goes_as_near_as_they_can_if_asked),
          T(a_goal_that_moves_in_every_step_is_caught),
          T(a_changing_world_goes_on_from_any_save_to_the_same_bits))
