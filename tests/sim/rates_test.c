/* The rates and distances that the docs give, each in a scene too plain to be chaotic. */
#include "farm.h"

/* Its sheep stay in the state that they are put in, so those that eat stand still. */
static Farm settled_farm(void) {
    Farm farm = farm_of(NULL, 0, 1);
    succeeds(drove_sim_set_transitions(farm.sim, NULL, 0, &last_error));
    return farm;
}

/* Alarm is renewed every fourth step, and fades by 1/300 in each. */
#define ALARM_RIPPLE (4.5 / 300)

TEST(a_dog_alarms_by_its_distance_and_alarm_fades_at_a_steady_rate) {
    Farm farm = settled_farm();
    add_sheep_at(&farm, 6, 0, 0, 0, DROVE_EATING);
    add_sheep_at(&farm, -8.75, 0, 0, 0, DROVE_EATING);
    add_sheep_at(&farm, 0, 14.1, 0, 0, DROVE_EATING);
    uint32_t dog = add_dog_at(&farm, 0, 0, "still");
    run_for(&farm, 2);
    assert_near(farm.sheep[0].alarm, 1, ALARM_RIPPLE);
    assert_near(farm.sheep[1].alarm, 0.75, ALARM_RIPPLE);
    assert_near(farm.sheep[2].alarm, 0, 0);
    double before = farm.sheep[0].alarm;
    succeeds(drove_sim_remove_dog(farm.sim, dog, &last_error));
    run_for(&farm, 6);
    assert_near(before - farm.sheep[0].alarm, 0.6, 1e-4);
    close_farm(&farm);
}

TEST(each_sheep_in_a_line_takes_its_share_of_the_alarm) {
    Farm farm = settled_farm();
    set_trait(&farm, dog_range, 4);
    const double along[] = {1, 5.5, 10, 15.5}; /* the last is out of sight */
    const double wanted[] = {1, 0.75, 0.75 * 0.75, 0};
    for (int s = 0; s < 4; s++) add_sheep_at(&farm, along[s], 0, 0, 0, DROVE_EATING);
    add_dog_at(&farm, 0, 0, "still");
    run_for(&farm, 2);
    for (int s = 0; s < 4; s++) assert_near(farm.sheep[s].alarm, wanted[s], 2.5 * ALARM_RIPPLE);
    close_farm(&farm);
}

TEST(grass_is_eaten_and_grows_back_at_the_rates_that_are_set) {
    Farm farm = settled_farm();
    add_sheep_at(&farm, 1, 1, 0, 0, DROVE_EATING);
    run_for(&farm, 40);
    double left = drove_sim_grass(farm.sim, 1, 1);
    assert_near(left, 1 - 40 * (0.02 - 1.0 / 180), 0.01);
    succeeds(drove_sim_remove(farm.sim, &(uint32_t){0}, 1, &last_error));
    run_for(&farm, 18);
    assert_near(drove_sim_grass(farm.sim, 1, 1), left + 0.1, 1e-3);
    set_trait(&farm, regrow_seconds, 50);
    assert_near(drove_sim_grass(farm.sim, 1, 1), left + 0.1, 1e-3);
    run_for(&farm, 10);
    assert_near(drove_sim_grass(farm.sim, 1, 1), left + 0.3, 1e-3);
    close_farm(&farm);
}

TEST(a_dog_is_feared_at_three_tenths_through_a_fence) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 2, -100, 2, 100)), 1);
    add_dog_at(&farm, 0, 0, "still");
    float flight[2];
    drove_sim_flight(farm.sim, 7, 0, flight);
    assert_near(flight[0], 0.3 * (1 - 7.0 / 14), 1e-5);
    assert_near(flight[1], 0, 1e-5);
    close_farm(&farm);
}

TEST(a_dog_speeds_up_and_turns_at_its_limits) {
    Farm farm = settled_farm();
    uint32_t dog = add_dog_at(&farm, 0, 0, "still");
    succeeds(drove_sim_send_dog(farm.sim, dog, 1000, 0, &last_error));
    run_for(&farm, 1);
    succeeds(drove_sim_send_dog(farm.sim, dog, -1000, 1, &last_error));
    for (int step = 1; step <= 9; step++) {
        drove_sim_step(farm.sim);
        drove_dog now = dog_of(&farm, 0);
        assert_near(atan2f(now.heading_y, now.heading_x) * 180 / M_PI, step * 540.0 / 30, 0.01);
    }
    double fastest_gain = 0;
    for (int step = 0; step < 30; step++) {
        drove_dog was = dog_of(&farm, 0);
        drove_sim_step(farm.sim);
        drove_dog now = dog_of(&farm, 0);
        fastest_gain = fmax(fastest_gain, hypotf(now.vx, now.vy) - hypotf(was.vx, was.vy));
    }
    assert_near(fastest_gain, 12.0 / 30, 1e-4);
    assert_near(dog_of(&farm, 0).vx, -4.2, 1e-3);
    close_farm(&farm);
}

/* One sheep that cannot move, with its pen far to the east. */
static Farm farm_to_drive_east(void) {
    Farm farm = settled_farm();
    add_sheep_at(&farm, 0, 0, 0, 0, DROVE_EATING);
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(100, -5, 110, 5)), &last_error));
    return farm;
}

TEST(a_shepherd_passes_wide_of_a_sheep_on_its_way_behind_it) {
    Farm farm = farm_to_drive_east();
    add_dog_at(&farm, 25, 0, "shepherd");
    for (int step = 0; step < 600 && dog_of(&farm, 0).x > 0; step++) drove_sim_step(farm.sim);
    drove_dog abreast = dog_of(&farm, 0);
    assert_near(abreast.x, 0, 0.2);
    assert_near(fabs(abreast.y), 6.5, 1.2); /* it may shave the 7 m berth */
    close_farm(&farm);
}

TEST(three_shepherds_stand_45_degrees_apart) {
    Farm farm = farm_to_drive_east();
    /* Work for three, in rings, so that the flock reaches 3 m towards each dog. */
    for (int metres = 3; metres > 1; metres--)
        for (int degrees = 0; degrees < 360; degrees += 15)
            add_sheep_at(&farm, metres * cos(degrees * M_PI / 180),
                         metres * sin(degrees * M_PI / 180), 0, 0, DROVE_EATING);
    for (int degrees = 0; degrees < 360; degrees += 30)
        add_sheep_at(&farm, 1.2 * cos(degrees * M_PI / 180), 1.2 * sin(degrees * M_PI / 180), 0, 0,
                     DROVE_EATING);
    for (int d = 0; d < 3; d++) add_dog_at(&farm, -10, 4 * (d - 1), "shepherd");
    run_for(&farm, 2.5); /* before they lose patience and press in */
    for (uint32_t d = 0; d < 3; d++) {
        drove_dog dog = dog_of(&farm, d);
        assert_near(atan2(dog.y, -dog.x) * 180 / M_PI, 45.0 * d - 45, 3);
        assert_near(hypot(dog.x, dog.y), 3 + 3.3, 0.05);
    }
    close_farm(&farm);
}

RUN_TESTS(T(a_dog_alarms_by_its_distance_and_alarm_fades_at_a_steady_rate),
          T(each_sheep_in_a_line_takes_its_share_of_the_alarm),
          T(grass_is_eaten_and_grows_back_at_the_rates_that_are_set),
          T(a_dog_is_feared_at_three_tenths_through_a_fence),
          T(a_dog_speeds_up_and_turns_at_its_limits),
          T(a_shepherd_passes_wide_of_a_sheep_on_its_way_behind_it),
          T(three_shepherds_stand_45_degrees_apart))
