/* Who has a wanted velocity, and steps that are long for the rules. */
#include "testing.h"

static void give_wanted(drove_flock *flock, drove_handle handle, float x, float y) {
    drove_agents one = batch_of(1);
    one.wanted = drove_floats(&x, &y, 0);
    succeeds(drove_flock_write(flock, &handle, &one, &last_error));
}

static uint32_t has_wanted(drove_flock *flock, drove_handle handle) {
    uint32_t flag = 2;
    drove_agents one = batch_of(1);
    one.has_wanted = drove_strided(&flag, 0);
    succeeds(drove_flock_read(flock, &handle, &one, &last_error));
    return flag;
}

TEST(those_who_were_given_none_go_on_as_they_would_have) {
    Scene scene = uniform_scene(500, 20, 1);
    scene.side = 0;
    for_each_isa(isa) {
        AgentSnapshot *ends[2];
        for (int wants = 0; wants < 2; wants++) {
            drove_flock *flock = flock_of(&scene, isa, 1);
            drove_handle far = add_one(flock, -300, 0, 0, 0);
            if (wants) give_wanted(flock, far, 0, 1);
            take_steps(flock, 90);
            ends[wants] = read_all(flock);
            drove_flock_destroy(flock);
        }
        for (int i = 0; i < 500; i++)
            assert_memory_equal(ends[0][i].at, ends[1][i].at, sizeof ends[0][i].at);
        assert_near(ends[1][500].velocity[1], 1, 1e-4);
        free(ends[0]);
        free(ends[1]);
    }
    free_scene(&scene);
}

TEST(it_is_given_and_taken_away_one_agent_at_a_time) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    const float zero = 0, one = 1;
    drove_handle stands = 0;
    drove_agents first = batch_of(1);
    first.position = first.wanted = drove_floats(&zero, &zero, 0);
    first.velocity = drove_floats(&one, &zero, 0);
    first.handle = drove_strided(&stands, 0);
    succeeds(drove_flock_add(flock, &first, &last_error));
    assert_null(arrays_of(flock).has_wanted);
    drove_handle coasts = add_one(flock, 0, 100, 1, 0);
    drove_handle freed = add_one(flock, 0, 200, 1, 0);
    give_wanted(flock, freed, -1, 0);
    assert_true(has_wanted(flock, stands) && !has_wanted(flock, coasts) &&
                has_wanted(flock, freed));
    drove_agents none = batch_of(1);
    none.has_wanted = drove_strided(&(uint32_t){0}, 0);
    succeeds(drove_flock_write(flock, &freed, &none, &last_error));
    take_steps(flock, 120);
    assert_near(read_one(flock, stands).velocity[0], 0, 1e-5);
    assert_near(read_one(flock, coasts).velocity[0], 1, 0);
    assert_near(read_one(flock, freed).velocity[0], 1, 0);
    none.has_wanted = drove_strided(&(uint32_t){2}, 0);
    fails(drove_flock_write(flock, &freed, &none, &last_error), DROVE_BAD_INPUT, "has_wanted is 2");
    drove_flock_destroy(flock);
}

TEST(steering_takes_a_mix_and_forgets_it) {
    const float x[] = {0, 100}, zeros[] = {0, 0}, ones[] = {1, 1};
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_agents agents = batch_of(2);
    agents.position = drove_floats(x, zeros, 0);
    agents.velocity = drove_floats(ones, zeros, 0);
    agents.wanted = drove_floats(zeros, zeros, 0);
    for (int is_mixed = 1; is_mixed >= 0; is_mixed--) {
        const uint32_t flags[] = {1, 0};
        agents.has_wanted = drove_strided(is_mixed ? flags : NULL, 0);
        SteeringResult *got = steer(flock, &agents);
        assert_near(got[0].acceleration[0], -4, 0);
        assert_near(got[1].acceleration[0], is_mixed ? 0 : -4, 0);
        free(got);
    }
    drove_flock_destroy(flock);
}

static const float long_steps[] = {0.3f, 0.5f, 1, 7, DROVE_MAX_DT};

TEST(a_wanted_velocity_is_reached_and_held_at_any_step) {
    for_each_isa(isa) {
        for (size_t s = 0; s < sizeof long_steps / sizeof *long_steps; s++) {
            drove_flock *flock = empty_flock(isa, 1, 0);
            drove_handle one = add_one(flock, 0, 0, 0, 0);
            give_wanted(flock, one, 1, 0);
            for (int step = 0; step < 6; step++) {
                if (step % 2) drove_flock_steer(flock);
                succeeds((step % 2 ? drove_flock_integrate : drove_flock_step)(flock, long_steps[s],
                                                                               &last_error));
                assert_near(read_one(flock, one).velocity[0], 1, 1e-6);
            }
            drove_flock_destroy(flock);
        }
    }
}

TEST(two_that_align_meet_in_the_middle_and_keep_an_outside_force) {
    drove_profile profile;
    drove_profile_init(&profile, sizeof profile);
    profile.cohesion = profile.separation = 0;
    profile.view_degrees = 360;
    profile.sight = 1e5f;
    for (size_t s = 1; s < sizeof long_steps / sizeof *long_steps; s++) {
        drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
        use_profile(flock, profile);
        add_one(flock, 0, 0, 1, 0);
        add_one(flock, 0, 3, 0.5f, 0);
        const float none[] = {0, 0}, wind[] = {0.1f / long_steps[s], 0.1f / long_steps[s]};
        drove_agents both = batch_of(2);
        both.force = drove_floats(none, wind, 0);
        succeeds(drove_flock_write(flock, NULL, &both, &last_error));
        for (int step = 1; step <= 3; step++) {
            succeeds(drove_flock_step(flock, long_steps[s], &last_error));
            AgentSnapshot *now = read_all(flock);
            for (int n = 0; n < 2; n++) {
                assert_near(now[n].velocity[0], 0.75, 1e-6);
                assert_near(now[n].velocity[1], 0.1 * step, 1e-6);
            }
            free(now);
        }
        drove_flock_destroy(flock);
    }
}

static void hold(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                 uint32_t worker) {
    (void)worker;
    for (uint32_t i = begin; i < end; i++) arrays->x[i] = fminf(arrays->x[i], *(float *)context);
}

TEST(no_step_passes_over_the_hosts_walls) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle one = add_one(flock, 0, 0, 2, 0);
    drove_flock_confine(flock, hold, NULL);
    fails(drove_flock_step(flock, 1, &last_error), DROVE_BAD_INPUT, "drove_flock_step_with");
    drove_flock_steer(flock);
    fails(drove_flock_integrate(flock, 1, &last_error), DROVE_BAD_INPUT, "drove_flock_step_with");
    succeeds(drove_flock_step_with(flock, 1, NULL, NULL, &(float){0.5f}, &last_error));
    assert_near(read_one(flock, one).at[0], 0.5, 0);
    drove_flock_confine(flock, NULL, NULL);
    succeeds(drove_flock_step(flock, 1, &last_error));
    drove_flock_destroy(flock);
}

RUN_TESTS(T(those_who_were_given_none_go_on_as_they_would_have),
          T(it_is_given_and_taken_away_one_agent_at_a_time), T(steering_takes_a_mix_and_forgets_it),
          T(a_wanted_velocity_is_reached_and_held_at_any_step),
          T(two_that_align_meet_in_the_middle_and_keep_an_outside_force),
          T(no_step_passes_over_the_hosts_walls))
