/* A few agents that see far beyond the grid's reach. */
#include "testing.h"

/* Profile 1 is the far-sighted one. */
typedef struct Mixed {
    Scene scene;
    drove_profile profiles[2];
    uint32_t *groups;
} Mixed;

static Mixed mixed_scene(uint32_t count, uint32_t one_in, float sight) {
    Mixed mixed = {
        uniform_scene(count, 20, one_in), {standard_profile(), standard_profile()}, NULL};
    mixed.profiles[1].sight = sight;
    mixed.scene.far_sighted = allocate(count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i += one_in) mixed.scene.far_sighted[i] = 1;
    return mixed;
}

static drove_flock *flock_with_profiles(const Mixed *mixed, drove_isa isa, uint32_t budget) {
    drove_flock *flock = empty_flock(isa, 2, budget);
    succeeds(drove_flock_set_profiles(flock, mixed->profiles, 2, &last_error));
    return flock;
}

static SteeringResult *steer_mixed(drove_flock *flock, const Mixed *mixed) {
    drove_agents agents = agents_of(&mixed->scene);
    agents.group = drove_strided(mixed->groups, 0);
    return steer(flock, &agents);
}

/* The far-sighted against the reference, with some of the rest, and every path against the first.
 */
static void check_and_free(Mixed *mixed, float reach) {
    const Scene *scene = &mixed->scene;
    SteeringResult *first = NULL;
    for_each_isa(isa) {
        drove_flock *flock = flock_with_profiles(mixed, isa, 0);
        SteeringResult *got = steer_mixed(flock, mixed);
        assert_near(stats_of(flock).cell_height, reach, 1e-5 * reach);
        drove_flock_destroy(flock);
        if (!first) first = got;
        assert_memory_equal(got, first, scene->count * sizeof *got);
        if (got != first) free(got);
    }
    uint32_t far = 0;
    uint32_t far_checked = 0;
    for (uint32_t i = 0; first && i < scene->count; i++) {
        uint32_t profile = scene->far_sighted[i];
        if (!profile && i % 7) continue;
        far += profile;
        far_checked += profile & agrees_with_reference(scene, i, &mixed->profiles[profile],
                                                       mixed->groups, &first[i], 0);
    }
    assert_below(0.7 * far, far_checked);
    free(first);
    free(mixed->groups);
    free_scene(&mixed->scene);
}

TEST(the_few_match_all_pairs_on_everyone_elses_grid) {
    const float views[] = {360, 270, 180, 70};
    for (uint32_t v = 0; v < 4; v++) {
        Mixed mixed = mixed_scene(2100 + v, 37 + v, 11 + 13 * (float)v);
        mixed.profiles[1].view_degrees = views[v];
        check_and_free(&mixed, 5);
    }
}

TEST(they_see_only_their_own_group) {
    Mixed mixed = mixed_scene(900, 50, 30);
    mixed.groups = allocate(900, sizeof *mixed.groups);
    for (uint32_t i = 0; i < 900; i++) mixed.groups[i] = i % 3;
    check_and_free(&mixed, 5);
}

/* Bands of rows with empty ground between them, and a pair beyond the last row. */
TEST(a_sight_may_span_any_number_of_rows) {
    Mixed mixed = mixed_scene(3000, 300, 1e6f);
    Agent *agents = mixed.scene.agents;
    for (uint32_t i = 0; i < 3000; i++) {
        agents[i].y *= 3;
        if (i % 7 == 1) agents[i].y += 4000;
    }
    agents[300].y = -3e7f;
    agents[301].y = -3.05e7f;
    mixed.profiles[1].view_degrees = 360;
    mixed.profiles[1].cohesion = 0;
    for_each_isa(isa) {
        drove_flock *flock = flock_with_profiles(&mixed, isa, 0);
        SteeringResult *got = steer_mixed(flock, &mixed);
        assert_near(stats_of(flock).cell_height, 5, 1e-5);
        for (uint32_t i = 0; i < 3000; i += 300) assert_int_equal(got[i].seen, i == 300 ? 1 : 2997);
        free(got);
        drove_flock_destroy(flock);
    }
    free_scene(&mixed.scene);
}

TEST(the_grid_grows_when_many_are_far_sighted) {
    Mixed mixed = mixed_scene(600, 2, 20);
    check_and_free(&mixed, 20);
}

TEST(a_profile_that_nobody_uses_costs_nothing) {
    Mixed mixed = mixed_scene(600, 600, 500);
    mixed.scene.far_sighted[0] = 0;
    SteeringResult *plain = steer_scene(&mixed.scene, standard_profile(), DROVE_ISA_BEST, 1);
    for (int has_column = 1; has_column >= 0; has_column--) {
        drove_flock *flock = flock_with_profiles(&mixed, DROVE_ISA_BEST, 0);
        drove_agents agents = agents_of(&mixed.scene);
        if (!has_column) agents.profile.data = NULL;
        SteeringResult *got = steer(flock, &agents);
        assert_near(stats_of(flock).cell_height, 5, 1e-5);
        assert_memory_equal(got, plain, 600 * sizeof *got);
        free(got);
        drove_flock_destroy(flock);
    }
    free(plain);
    free_scene(&mixed.scene);
}

TEST(a_budget_samples_only_the_far_sighted) {
    enum { COUNT = 3000, ONE_IN = 100, BUDGET = 200 };
    Mixed mixed = mixed_scene(COUNT, ONE_IN, 60);
    mixed.profiles[1].view_degrees = 360;
    for_each_isa(isa) {
        drove_flock *unlimited = flock_with_profiles(&mixed, isa, 0);
        drove_flock *limited = flock_with_profiles(&mixed, isa, BUDGET);
        SteeringResult *exact = steer_mixed(unlimited, &mixed);
        SteeringResult *got = steer_mixed(limited, &mixed);
        assert_int_equal(stats_of(limited).cut_short, COUNT / ONE_IN);
        for (uint32_t i = 0; i < COUNT; i++) {
            if (i % ONE_IN) {
                assert_memory_equal(&got[i], &exact[i], sizeof *got);
                continue;
            }
            assert_in_range(got[i].seen, BUDGET * 2 / 5, BUDGET);
            for (int axis = 0; axis < 2; axis++) {
                assert_near(got[i].cohesion[axis], exact[i].cohesion[axis], 4);
                assert_near(got[i].alignment[axis], exact[i].alignment[axis], 0.3);
                assert_near(got[i].separation[axis], exact[i].separation[axis], 0);
            }
        }
        free(exact);
        free(got);
        drove_flock_destroy(unlimited);
        drove_flock_destroy(limited);
    }
    free_scene(&mixed.scene);
}

static float loudest_within(const drove_arrays *a, const float *signal, size_t i, float sight) {
    float loudest = 0;
    for (size_t j = 0; j < a->count; j++)
        if (j != i && hypotf(a->x[j] - a->x[i], a->y[j] - a->y[i]) < sight)
            loudest = fmaxf(loudest, signal[j]);
    return loudest;
}

/* The grid is already built when the host changes these profiles in the arrays. */
TEST(agents_made_far_sighted_after_the_bin_see_and_hear_far) {
    enum { COUNT = 500, PADDED = 512 };
    Mixed mixed = mixed_scene(COUNT, COUNT, 25);
    for_each_isa(isa) {
        drove_flock *flock = flock_with_profiles(&mixed, isa, 0);
        drove_agents agents = agents_of(&mixed.scene);
        succeeds(drove_flock_add(flock, &agents, &last_error));
        drove_flock_bin(flock);
        drove_arrays a;
        drove_flock_arrays(flock, &a, sizeof a);
        float signal[PADDED], heard[PADDED];
        for (uint32_t i = 0; i < PADDED; i++) signal[i] = i < COUNT ? (float)(i * 37 % 499) : 1e9f;
        for (uint32_t i = 0; i < COUNT; i++) a.profile[i] = i % 2;
        succeeds(drove_flock_listen(flock, signal, heard, &last_error));
        drove_flock_steer(flock);
        for (uint32_t i = 0; i < COUNT; i++) {
            const drove_profile *profile = &mixed.profiles[i % 2];
            assert_near(heard[i], loudest_within(&a, signal, i, profile->sight), 0);
            Expected want = reference_rules(&mixed.scene, a.index[i], profile, NULL, 0);
            assert_near(a.seen[i], want.seen, want.borderline);
        }
        drove_flock_destroy(flock);
    }
    free_scene(&mixed.scene);
}

/* As a host's loop over whole vectors may leave them. */
TEST(what_lies_past_the_last_agent_changes_nothing) {
    for (uint32_t count = 193; count < 208; count += 3) {
        Mixed mixed = mixed_scene(count, 64, 200);
        for_each_isa(isa) {
            uint64_t hashes[2];
            for (int spoilt = 0; spoilt < 2; spoilt++) {
                drove_flock *flock = flock_with_profiles(&mixed, isa, 0);
                drove_agents agents = agents_of(&mixed.scene);
                succeeds(drove_flock_add(flock, &agents, &last_error));
                drove_flock_bin(flock);
                drove_arrays a = arrays_of(flock);
                for (uint32_t i = count; spoilt && i < 208; i++) a.x[i] = a.vx[i] = NAN;
                succeeds(drove_flock_step_with(flock, STEP_SECONDS, NULL, NULL, NULL, &last_error));
                hashes[spoilt] = drove_flock_hash(flock);
                drove_flock_destroy(flock);
            }
            assert_true(hashes[0] == hashes[1]);
        }
        free_scene(&mixed.scene);
    }
}

RUN_TESTS(T(what_lies_past_the_last_agent_changes_nothing),
          T(the_few_match_all_pairs_on_everyone_elses_grid), T(they_see_only_their_own_group),
          T(a_sight_may_span_any_number_of_rows), T(the_grid_grows_when_many_are_far_sighted),
          T(a_profile_that_nobody_uses_costs_nothing), T(a_budget_samples_only_the_far_sighted),
          T(agents_made_far_sighted_after_the_bin_see_and_hear_far))
