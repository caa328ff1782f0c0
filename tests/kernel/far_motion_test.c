/* Moves that are smaller than the spacing of floats. */
#include "testing.h"

#include <stdio.h>

static drove_flock *wide_world(drove_isa isa) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.isa = isa;
    options.wrap_x = options.wrap_y = 1e6;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    return flock;
}

TEST(every_speed_holds_at_the_far_edge_of_a_wrapped_world) {
    enum { AGENTS = 40, STEPS = 900 };
    const double spacing = 1.0 / 16;
    uint64_t hash = 0;
    for_each_isa(isa) {
        drove_flock *flock = wide_world(isa);
        for (int n = 0; n < AGENTS; n++)
            add_one(flock, 900000, 600000 + 1000 * n, 0.5f - 0.0313f * n, 0.01f * n);
        double worst = 0;
        for (int step = 1; step <= STEPS; step++) {
            take_steps(flock, 1);
            AgentSnapshot *now = read_all(flock);
            for (int n = 0; n < AGENTS; n++) {
                worst = fmax(worst, fabs(now[n].at[0] - 900000 - (0.5 - 0.0313 * n) * step / 30));
                worst = fmax(worst, fabs(now[n].at[1] - 600000 - 1000 * n - 0.01 * n * step / 30));
            }
            free(now);
        }
        printf("at worst %.2f spacings out\n", worst / spacing);
        assert_below(worst, 3 * spacing);
        assert_true(!hash || hash == drove_flock_hash(flock));
        hash = drove_flock_hash(flock);
        drove_flock_destroy(flock);
    }
}

TEST(a_stray_moves_and_so_does_one_in_very_short_steps) {
    const struct {
        double x;
        float dt;
    } cases[] = {{200000, 1.0f / 30}, {3000, 0.001f}};
    for (int c = 0; c < 2; c++) {
        drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
        for (int n = 0; n < 5; n++) add_one(flock, 0, 10 * n, 0, 0);
        drove_handle stray = add_one(flock, cases[c].x, 0, 0.05f, 0);
        drove_handle still = add_one(flock, -131072, 0, 0, 1);
        for (int step = 0; step < 1000; step++)
            succeeds(drove_flock_step(flock, cases[c].dt, &last_error));
        assert_near((read_one(flock, stray).at[0] - cases[c].x) / (1000 * cases[c].dt), 0.05,
                    0.001);
        assert_near(read_one(flock, still).at[0], -131072, 0);
        drove_flock_destroy(flock);
    }
}

TEST(a_copy_that_is_given_the_origin_rounds_alike) {
    drove_flock *flocks[] = {wide_world(DROVE_ISA_BEST), wide_world(DROVE_ISA_BEST)};
    drove_handle one = add_one(flocks[0], 900000, 5, 0.5f, 0);
    take_steps(flocks[0], 77);
    add_one(flocks[1], read_one(flocks[0], one).at[0], 5, 0.5f, 0);
    succeeds(drove_flock_set_origin(flocks[1], drove_flock_origin(flocks[0]), &last_error));
    for (int step = 0; step < 20; step++) {
        for (int f = 0; f < 2; f++) take_steps(flocks[f], 1);
        assert_int_equal(drove_flock_hash(flocks[0]), drove_flock_hash(flocks[1]));
    }
    for (int f = 0; f < 2; f++) drove_flock_destroy(flocks[f]);
}

RUN_TESTS(T(every_speed_holds_at_the_far_edge_of_a_wrapped_world),
          T(a_stray_moves_and_so_does_one_in_very_short_steps),
          T(a_copy_that_is_given_the_origin_rounds_alike))
