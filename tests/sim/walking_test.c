/* People against the real figures, with the defaults. docs/people.md has them. */
#include "walking/trials.h"

#include <stdio.h>

#define MAX_OVERLAP 0.05

static const char *data_file(const char *name, char path[1024]) {
    const char *folder = getenv("DROVE_TEST_DATA");
    if (!folder) skip_because("DROVE_TEST_DATA is not set");
    snprintf(path, 1024, "%s/%s", folder, name);
    return path;
}

TEST(speed_falls_with_density_as_in_a_real_corridor) {
    skip_if_brief();
    for (int n = 0; n < REAL_DENSITIES; n++) {
        Trial trial = walk_one_way(1.8, real_densities[n], 1);
        if (n % 2 == 0)
            assert_near(walk_one_way(3.1, real_densities[n], 2).value, real_speeds[n], 0.15);
        assert_near(trial.value, real_speeds[n], 0.15);
        assert_near(trial.density, real_densities[n], 0.15 * real_densities[n]);
        assert_below(trial.overlap, MAX_OVERLAP);
    }
}

static void assert_between(double value, double least, double most) {
    assert_near(value, (least + most) / 2, (most - least) / 2);
}

TEST(a_single_file_keeps_real_gaps) {
    skip_if_brief();
    for (int n = 0; n < FILE_DENSITIES; n++)
        for (uint64_t seed = 1; seed <= 2; seed++)
            assert_between(walk_in_file(real_files[n][0], seed).value, real_files[n][1],
                           real_files[n][3]);
}

TEST(stairs_are_taken_at_real_speeds) {
    skip_if_brief();
    for (int n = 0; n < STAIR_DENSITIES; n++) {
        assert_between(take_stairs(true, real_stairs[n][0], 1).value, real_stairs[n][1],
                       real_stairs[n][2]);
        assert_between(take_stairs(false, real_stairs[n][0], 1).value, real_stairs[n][3],
                       real_stairs[n][4]);
    }
}

/* Each seed's is within 10% of the mean. */
static double mean_flow(Gap gap) {
    enum { SEEDS = 4 };
    double flows[SEEDS];
    double mean = 0;
    for (int n = 0; n < SEEDS; n++) {
        Trial trial = pass_a_gap(gap, 1 + n);
        assert_below(trial.overlap, MAX_OVERLAP);
        flows[n] = trial.value;
        mean += trial.value / SEEDS;
    }
    for (int n = 0; n < SEEDS; n++) assert_near(flows[n], mean, 0.1 * mean);
    return mean;
}

TEST(flow_through_a_gap_is_real_however_it_is_turned) {
    skip_if_brief();
    for (int n = 0; n < REAL_GAPS; n++)
        assert_near(mean_flow((Gap){real_gaps[n][0], 0.4, 150, 0}), real_gaps[n][1],
                    0.2 * real_gaps[n][1]);
}

TEST(flow_does_not_depend_on_the_step) {
    skip_if_brief();
    const double usual = mean_flow((Gap){1, 0, 150, 0});
    assert_near(mean_flow((Gap){1, 0, 150, 0.01}), usual, 0.05 * usual);
    assert_near(mean_flow((Gap){1, 0, 150, 0.1}), usual, 0.05 * usual);
}

TEST(a_crowd_packs_before_a_wide_bottleneck) {
    skip_if_brief();
    char entries[1024];
    Trial trial =
        pass_the_wide_bottleneck(data_file("people/wide_bottleneck_entries.csv", entries), 1);
    assert_near(trial.value, REAL_WIDE_FLOW, 0.15 * REAL_WIDE_FLOW);
    assert_below(4.3, trial.density);
}

TEST(all_pass_the_real_bottleneck) {
    skip_if_brief();
    char scene[1024], start[1024];
    Trial trial = pass_the_real_bottleneck(data_file("people/bottleneck.yaml", scene),
                                           data_file("people/bottleneck_start.csv", start));
    assert_near(trial.value, 1.15, 0.35);
    assert_below(trial.overlap, MAX_OVERLAP);
}

TEST(two_streams_form_lanes) {
    skip_if_brief();
    Trial trial = walk_two_ways(4, 2, 1);
    assert_below(0.45, trial.value);
    assert_below(0.7, trial.order);
    assert_below(trial.overlap, MAX_OVERLAP);
}

TEST(a_circle_changes_sides) {
    skip_if_brief();
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Trial trial = cross_a_circle(22, 250, seed);
        assert_below(trial.value, 65);
        assert_below(trial.overlap, MAX_OVERLAP);
    }
}

TEST(two_crowds_share_narrow_doors) {
    skip_if_brief();
    Trial trial = cross_rooms(NULL, 200, 1);
    assert_below(trial.value, 90);
    assert_below(trial.overlap, MAX_OVERLAP);
}

TEST(two_crowds_cross_the_public_map_of_rooms) {
    skip_if_brief();
    char map[1024];
    Trial trial = cross_rooms(data_file("maps/room-64-64-16.map", map), 300, 1);
    assert_below(trial.value, 300);
    assert_below(trial.overlap, MAX_OVERLAP);
}

RUN_TESTS(T(speed_falls_with_density_as_in_a_real_corridor), T(a_single_file_keeps_real_gaps),
          T(stairs_are_taken_at_real_speeds), T(flow_through_a_gap_is_real_however_it_is_turned),
          T(flow_does_not_depend_on_the_step), T(a_crowd_packs_before_a_wide_bottleneck),
          T(all_pass_the_real_bottleneck), T(two_streams_form_lanes), T(a_circle_changes_sides),
          T(two_crowds_share_narrow_doors), T(two_crowds_cross_the_public_map_of_rooms))
