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

TEST(flow_through_a_gap_goes_with_its_width) {
    skip_if_brief();
    for (int n = 0; n < 5; n++) {
        Trial trial = pass_a_gap(0.8 + 0.4 * n, n % 2 ? 0 : 0.3, 250, 1 + n);
        assert_near(trial.value, 2.1, 0.5);
        assert_below(trial.overlap, MAX_OVERLAP);
    }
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

RUN_TESTS(T(speed_falls_with_density_as_in_a_real_corridor),
          T(flow_through_a_gap_goes_with_its_width), T(all_pass_the_real_bottleneck),
          T(two_streams_form_lanes), T(a_circle_changes_sides), T(two_crowds_share_narrow_doors),
          T(two_crowds_cross_the_public_map_of_rooms))
