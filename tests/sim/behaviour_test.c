/* Each part of a sheep is run switched on and switched off, and must make the difference. */
#include "farm.h"

enum { OFF, ON };
#define for_each_seed(seed, count) for (uint64_t seed = 1; (seed) <= (count); (seed)++)

static double mean_grass(const Farm *farm, Position centre, int radius) {
    double sum = 0;
    double count = 0;
    for (int x = -radius; x <= radius; x++)
        for (int y = -radius; y <= radius; y++, count++)
            sum += drove_sim_grass(farm->sim, centre.x + x, centre.y + y);
    return sum / count;
}

TEST(grass_is_eaten_where_the_sheep_are_and_grows_back) {
    for (int part = OFF; part <= ON; part++) {
        Farm farm = farm_of(NULL, 0, 1);
        if (part == OFF) set_weight(&farm, appetite, 0);
        scatter(&farm, 60, POSITIONS(BOX(-6, -6, 6, 6)));
        run_for(&farm, 30);
        assert_near(mean_grass(&farm, (Position){0, 0}, 5), part == ON ? 0.55 : 1,
                    part == ON ? 0.3 : 1e-6);
        assert_near(mean_grass(&farm, (Position){60, 0}, 5), 1, 1e-6);
        uint32_t all[60];
        for (uint32_t id = 0; id < 60; id++) all[id] = id;
        succeeds(drove_sim_remove(farm.sim, all, 60, &last_error));
        run_for(&farm, 181);
        assert_near(mean_grass(&farm, (Position){0, 0}, 5), 1, 1e-6);
        close_farm(&farm);
    }
}

TEST(sheep_walk_to_nearby_grass_and_eat_only_there) {
    double on_grass[2] = {0};
    for (int part = OFF; part <= ON; part++) for_each_seed(seed, 20) {
            Farm farm = farm_of(SHAPES(SHAPE(DROVE_GRASS, BOX(3, -20, 20, 20))), seed);
            if (part == OFF) set_weight(&farm, grass, 0);
            scatter(&farm, 2, POSITIONS(BOX(-1, -3, 1, 3)));
            run_for(&farm, 40);
            for (size_t s = 0; s < farm.count; s++) {
                on_grass[part] += farm.sheep[s].at.x > 3;
                assert_true(farm.sheep[s].state != DROVE_EATING || farm.sheep[s].at.x > 2.9);
            }
            close_farm(&farm);
        }
    assert_below(30, on_grass[ON]);
    assert_below(on_grass[OFF], 10);
}

TEST(a_stray_and_a_small_group_rejoin_the_herd) {
    skip_if_brief();
    int rejoined[2] = {0};
    for (int part = OFF; part <= ON; part++) for_each_seed(seed, 10) {
            Farm farm = farm_of(NULL, 0, seed);
            if (part == OFF) set_weight(&farm, herding, 0);
            scatter(&farm, seed % 2 ? 1 : 4, POSITIONS(BOX(38, -2, 42, 2)));
            scatter(&farm, 40, POSITIONS(BOX(-5, -5, 5, 5)));
            run_for(&farm, 90);
            rejoined[part] += distance_between(farm.sheep[0].at, centre_of(&farm)) < 15;
            close_farm(&farm);
        }
    assert_int_equal(rejoined[ON], 10);
    assert_in_range(rejoined[OFF], 0, 1);
}

TEST(a_stray_is_not_put_off_by_a_rock_or_by_a_larger_flock_behind_a_fence) {
    skip_if_brief();
    for_each_seed(seed, 5) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 120, 60)),
                                   SHAPE(DROVE_FENCE, 60, 0, 60, 60),
                                   SHAPE(DROVE_OBSTACLE, BOX(42, 26, 46, 34))),
                            seed);
        scatter(&farm, 1, POSITIONS(BOX(50, 29, 52, 31)));
        scatter(&farm, 30, POSITIONS(BOX(10, 24, 22, 36)));
        scatter(&farm, 150, POSITIONS(BOX(68, 18, 92, 42)));
        run_for(&farm, 90);
        assert_below(farm.sheep[0].at.x, 32);
        close_farm(&farm);
    }
}

TEST(undisturbed_sheep_leave_a_corner) {
    double depth[2] = {0};
    for (int part = OFF; part <= ON; part++) for_each_seed(seed, 10) {
            Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 60))), seed);
            if (part == OFF) set_weight(&farm, clearing, 0);
            scatter(&farm, 6, POSITIONS(BOX(0, 0, 3, 3)));
            run_for(&farm, 60);
            for (size_t s = 0; s < farm.count; s++)
                depth[part] += fmin(farm.sheep[s].at.x, farm.sheep[s].at.y) / 60;
            close_farm(&farm);
        }
    assert_below(3.5, depth[ON]);
    assert_below(depth[OFF] + 0.5, depth[ON]);
}

/* Switched off, the stressed state flocks as weakly as the grazing one. */
TEST(a_stressed_flock_is_tighter_and_better_aligned) {
    enum { CALM = 2 };
    double spread[3] = {0};
    double polarisation[3] = {0};
    for (int part = OFF; part <= CALM; part++) for_each_seed(seed, 10) {
            Farm farm = farm_of(NULL, 0, seed);
            drove_state grazing;
            drove_sim_state(farm.sim, DROVE_GRAZING, &grazing, sizeof grazing);
            if (part == OFF) {
                set_weight(&farm, cohesion, grazing.cohesion);
                set_weight(&farm, alignment, grazing.alignment);
            }
            scatter(&farm, 20, POSITIONS(BOX(-4, -4, 4, 4)));
            if (part != CALM) add_patrol_dog(&farm, 1.2f, POSITIONS(-16, 0, 30, 0));
            run_for(&farm, 16);
            spread[part] += spread_of(&farm) / 10;
            polarisation[part] += polarisation_of(&farm) / 10;
            close_farm(&farm);
        }
    assert_below(spread[ON], 0.6 * fmin(spread[CALM], spread[OFF]));
    assert_below(0.9, polarisation[ON]);
    assert_below(polarisation[CALM], 0.6);
    assert_below(polarisation[OFF], polarisation[ON]);
}

TEST(alarm_spreads_beyond_the_dogs_range_and_fades) {
    for (int part = OFF; part <= ON; part++) {
        Farm farm = farm_of(NULL, 0, 1);
        if (part == OFF) set_trait(&farm, contagion, 0);
        for (int x = 7; x <= 16; x += 3) add_sheep_at(&farm, x, 0, 0, 0, DROVE_EATING);
        uint32_t dog = add_dog_at(&farm, 0, 0, "still");
        run_for(&farm, 1);
        assert_int_equal(farm.sheep[0].state, DROVE_STRESSED);
        assert_int_equal(farm.sheep[3].state == DROVE_STRESSED, part == ON);
        succeeds(drove_sim_remove_dog(farm.sim, dog, &last_error));
        run_for(&farm, 4);
        assert_int_equal(farm.sheep[0].state, DROVE_STRESSED);
        run_for(&farm, 7);
        for (size_t s = 0; s < farm.count; s++)
            assert_true(farm.sheep[s].alarm == 0 && farm.sheep[s].state != DROVE_STRESSED);
        close_farm(&farm);
    }
}

TEST(a_sheep_flees_from_a_dog) {
    for (int part = OFF; part <= ON; part++) {
        Farm farm = farm_of(NULL, 0, 1);
        if (part == OFF) set_weight(&farm, flight, 0);
        add_sheep_at(&farm, 3, 0, -0.1f, 0, DROVE_GRAZING);
        add_dog_at(&farm, 0, 0, "still");
        run_for(&farm, 5);
        assert_int_equal(farm.sheep[0].at.x > 7, part == ON);
        close_farm(&farm);
    }
}

TEST(the_long_rays_turn_a_sheep_before_it_is_near_a_wall) {
    double nearest[2] = {INFINITY, INFINITY};
    for (int part = OFF; part <= ON; part++) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, -100, 0, 100, 0)), 1);
        set_weight(&farm, clearing, 0);
        set_weight(&farm, wander, 0);
        set_trait(&farm, drag, 0);
        if (part == OFF) set_weight(&farm, avoidance, 0);
        add_sheep_at(&farm, 0, 7, 1.5f, -1.5f, DROVE_STRESSED);
        for (int tenth = 0; tenth < 70; tenth++) {
            run_for(&farm, 0.1);
            nearest[part] = fmin(nearest[part], farm.sheep[0].at.y);
        }
        close_farm(&farm);
    }
    assert_below(1, nearest[ON]);
    assert_below(nearest[OFF], 0.5);
}

TEST(the_short_range_tier_cuts_wall_contact) {
    skip_if_brief();
    double contacts[2] = {0};
    for (int part = OFF; part <= ON; part++) for_each_seed(seed, 4) {
            Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 5))), seed);
            if (part == OFF) set_weight(&farm, wall_push, 0);
            scatter(&farm, 150, POSITIONS(BOX(35, 0, 60, 5)));
            add_patrol_dog(&farm, 1, POSITIONS(25, 2.5, 47, 2.5));
            for (int step = 0; step < 900; step++) {
                drove_sim_step(farm.sim);
                contacts[part] += (double)sim_stats(&farm).touched_walls;
            }
            close_farm(&farm);
        }
    assert_below(4000, contacts[OFF]);
    assert_below(contacts[ON], 0.25 * contacts[OFF]);
}

TEST(crowding_slows_a_flock_at_a_gap_and_never_blocks_it) {
    skip_if_brief();
    double waited[2] = {0}; /* sheep-seconds */
    for (int part = OFF; part <= ON; part++) for_each_seed(seed, 3) {
            Farm farm =
                farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 90, 12)),
                               SHAPE(DROVE_FENCE, 34, 0, 40, 5), SHAPE(DROVE_FENCE, 34, 12, 40, 7)),
                        seed);
            set_trait(&farm, crowding, part == ON ? 0.1f : 0);
            scatter(&farm, 200, POSITIONS(BOX(14, 0, 33, 12)));
            succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(60, 0, 90, 12)), &last_error));
            add_dog_at(&farm, 4, 3, "shepherd");
            add_dog_at(&farm, 4, 9, "shepherd");
            double waiting = 0;
            for (int second = 0; second < 180; second++) {
                run_for(&farm, 1);
                waiting = 0;
                for (size_t s = 0; s < farm.count; s++) waiting += farm.sheep[s].at.x <= 40;
                waited[part] += waiting;
            }
            assert_near(waiting, 0, 0);
            close_farm(&farm);
        }
    assert_below(1.2 * waited[OFF], waited[ON]);
}

/* Both are urged on three times as hard as usual. The first seed has no noise to part them. */
TEST(s5_two_sheep_exactly_head_on_get_past) {
    for_each_seed(seed, 10) {
        Farm farm = farm_of(NULL, 0, seed);
        succeeds(drove_sim_set_transitions(farm.sim, NULL, 0, &last_error));
        set_weight(&farm, cohesion, 0);
        set_weight(&farm, alignment, 0);
        set_weight(&farm, grass, 2);
        set_weight(&farm, herding, 0);
        if (seed == 1) set_weight(&farm, wander, 0);
        add_sheep_at(&farm, -2, 0, 1, 0, DROVE_GRAZING);
        add_sheep_at(&farm, 2, 0, -1, 0, DROVE_GRAZING);
        double nearest = INFINITY;
        for (int step = 0; step < 600; step++) {
            run_for(&farm, 1.0 / 30);
            nearest = fmin(nearest, distance_between(farm.sheep[0].at, farm.sheep[1].at));
        }
        assert_below(5, distance_between(farm.sheep[0].at, farm.sheep[1].at));
        assert_below(DROVE_BODY_RADIUS, nearest);
        close_farm(&farm);
    }
}

TEST(s5_a_sheep_in_line_with_a_dog_and_a_post_gets_past_even_without_noise) {
    for (int noise = OFF; noise <= ON; noise++) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_OBSTACLE, BOX(4, -0.25, 4.5, 0.25))), 1);
        if (noise == OFF) set_weight(&farm, wander, 0);
        add_sheep_at(&farm, 2, 0, 1, 0, DROVE_STRESSED);
        add_patrol_dog(&farm, 1, POSITIONS(-3, 0, 2, 0));
        run_checking_walls(&farm, 8);
        assert_below(6, farm.sheep[0].at.x);
        close_farm(&farm);
    }
}

TEST(s6_eating_sheep_stand_still_with_steady_headings) {
    skip_if_brief();
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 50, 50))), 1);
    scatter(&farm, 500, (drove_vectors){0}, 0);
    run_for(&farm, 10);
    SheepSnapshot before[500];
    int eating = 0;
    for (int step = 0; step < 300; step++) {
        memcpy(before, farm.sheep, sizeof before);
        run_for(&farm, 1.0 / 30);
        for (int s = 0; s < 500; s++) {
            const SheepSnapshot *now = &farm.sheep[s];
            if (now->state != DROVE_EATING) continue;
            eating++;
            assert_true(now->vx == 0 && now->vy == 0 &&
                        distance_between(now->at, before[s].at) == 0);
            assert_near(now->heading_x, before[s].heading_x, 1e-6);
            assert_near(now->heading_y, before[s].heading_y, 1e-6);
        }
    }
    assert_below(300 * 250, eating);
    close_farm(&farm);
}

static double degrees_between(double ax, double ay, double bx, double by) {
    return fabs(atan2(ax * by - ay * bx, ax * bx + ay * by)) * 180 / M_PI;
}

TEST(sheep_and_dogs_keep_to_their_speeds_and_turn_rates) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 12))), 1);
    scatter(&farm, 100, (drove_vectors){0}, 0);
    add_patrol_dog(&farm, 50, POSITIONS(1, 1, 19, 11, 1, 6, 19, 1, 1, 11));
    SheepSnapshot before[100];
    double sharpest = 0;
    double fastest_dog = 0;
    snapshot_sheep(&farm);
    for (int step = 0; step < 800; step++) { /* 19 s of running, and sheep are in the way */
        memcpy(before, farm.sheep, sizeof before);
        drove_dog was = dog_of(&farm, 0);
        run_for(&farm, 1.0 / 30);
        for (int s = 0; s < 100; s++) {
            const SheepSnapshot *now = &farm.sheep[s];
            sharpest = fmax(sharpest, degrees_between(before[s].heading_x, before[s].heading_y,
                                                      now->heading_x, now->heading_y));
            assert_below(hypotf(now->vx, now->vy), 2.801);
        }
        drove_dog dog = dog_of(&farm, 0);
        assert_below(degrees_between(was.heading_x, was.heading_y, dog.heading_x, dog.heading_y),
                     540.0 / 30 + 0.01);
        fastest_dog = fmax(fastest_dog, hypot(dog.x - was.x, dog.y - was.y) * 30);
    }
    assert_near(sharpest, 270.0 / 30, 0.01);
    assert_near(fastest_dog, 4.2, 0.05); /* a sheep may jostle it */
    assert_near(
        distance_between((Position){dog_of(&farm, 0).x, dog_of(&farm, 0).y}, (Position){1, 11}), 0,
        0.01);
    close_farm(&farm);
}

TEST(sheep_far_from_walls_cast_no_rays) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 100, 100))), 1);
    uint64_t cast[2] = {0};
    for (int near = 0; near < 2; near++) {
        scatter(&farm, 50, POSITIONS(BOX(40, near ? 1 : 40, 60, near ? 4 : 60)));
        for (int step = 0; step < 16; step++) {
            drove_sim_step(farm.sim);
            cast[near] += sim_stats(&farm).cast_rays;
        }
    }
    assert_int_equal(cast[0], 0);
    assert_in_range(cast[1], 50, 100);
    close_farm(&farm);
}

TEST(sheep_know_nothing_of_pens_and_waypoints) {
    Farm farms[2];
    for (int told = 0; told < 2; told++) {
        Farm *farm = &farms[told];
        *farm = farm_of(NULL, 0, 1);
        scatter(farm, 30, POSITIONS(BOX(0, 0, 8, 8)));
        add_patrol_dog(farm, 1, POSITIONS(-10, 4, 10, 4));
        if (told)
            succeeds(drove_sim_set_pen(farm->sim, POSITIONS(BOX(10, 5, 20, 15)), &last_error));
        if (told)
            succeeds(drove_sim_set_waypoints(farm->sim, POSITIONS(9, 9, 12, 12), &last_error));
        run_for(farm, 20);
    }
    assert_memory_equal(farms[0].sheep, farms[1].sheep, 30 * sizeof(SheepSnapshot));
    close_farm(&farms[0]);
    close_farm(&farms[1]);
}

RUN_TESTS(T(grass_is_eaten_where_the_sheep_are_and_grows_back),
          T(sheep_walk_to_nearby_grass_and_eat_only_there),
          T(a_stray_and_a_small_group_rejoin_the_herd),
          T(a_stray_is_not_put_off_by_a_rock_or_by_a_larger_flock_behind_a_fence),
          T(undisturbed_sheep_leave_a_corner), T(a_stressed_flock_is_tighter_and_better_aligned),
          T(alarm_spreads_beyond_the_dogs_range_and_fades), T(a_sheep_flees_from_a_dog),
          T(the_long_rays_turn_a_sheep_before_it_is_near_a_wall),
          T(the_short_range_tier_cuts_wall_contact),
          T(crowding_slows_a_flock_at_a_gap_and_never_blocks_it),
          T(s5_two_sheep_exactly_head_on_get_past),
          T(s5_a_sheep_in_line_with_a_dog_and_a_post_gets_past_even_without_noise),
          T(s6_eating_sheep_stand_still_with_steady_headings),
          T(sheep_and_dogs_keep_to_their_speeds_and_turn_rates),
          T(sheep_far_from_walls_cast_no_rays), T(sheep_know_nothing_of_pens_and_waypoints))
