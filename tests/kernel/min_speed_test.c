/* Agents that cannot stop. */
#include "testing.h"

static drove_flock *restless_flock(Scene scene, drove_isa isa) {
    scene.min_speed = 0.5f;
    scene.max_speed = 1;
    return flock_of(&scene, isa, 1);
}

static double speed_of(const AgentSnapshot *agent) {
    return hypotf(hypotf(agent->velocity[0], agent->velocity[1]), agent->velocity[2]);
}

TEST(every_speed_stays_between_the_limits) {
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        Scene scene = is_volume ? volume_scene(500, 20, 1) : uniform_scene(500, 20, 1);
        drove_flock *flock = restless_flock(scene, DROVE_ISA_BEST);
        take_steps(flock, 40);
        AgentSnapshot *got = read_all(flock);
        uint32_t at_the_least = 0;
        for (uint32_t i = 0; i < scene.count; i++) {
            assert_near(speed_of(&got[i]), 0.75, 0.250001);
            at_the_least += speed_of(&got[i]) < 0.50001;
        }
        assert_below(20, at_the_least);
        free(got);
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

TEST(a_slow_agent_keeps_its_direction) {
    Agent slow[] = {{0, 0, 0.003f, -0.004f}};
    for_each_isa(isa) {
        drove_flock *flock = restless_flock(scene_of(slow), isa);
        succeeds(drove_flock_step(flock, 1, &last_error));
        AgentSnapshot *got = read_all(flock);
        assert_near(got->at[0], 0.3, 1e-6);
        assert_near(got->at[1], -0.4, 1e-6);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(an_agent_braked_to_a_halt_goes_on_as_before) {
    Agent agent[] = {{0, 0, 0, 1}};
    float force[] = {0, -2};
    drove_agents brake = batch_of(1);
    brake.force = drove_floats(force, force + 1, 0);
    for_each_isa(isa) {
        drove_flock *flock = restless_flock(scene_of(agent), isa);
        succeeds(drove_flock_write(flock, NULL, &brake, &last_error));
        succeeds(drove_flock_step(flock, 0.5f, &last_error));
        AgentSnapshot *got = read_all(flock);
        assert_true(got->velocity[0] == 0 && got->velocity[1] == 0.5f);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(agents_without_a_heading_set_off_every_way) {
    enum { COUNT = 1000 };
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        Scene scene = box_scene((Box){{1e5f, 1e5f, is_volume ? 1e5f : PLANE}}, COUNT, 1);
        for (Agent *a = scene.agents; a < scene.agents + COUNT; a++) a->vx = a->vy = a->vz = 0;
        drove_flock *flock = restless_flock(scene, DROVE_ISA_BEST);
        take_steps(flock, 1);
        AgentSnapshot *got = read_all(flock);
        for (int axis = 0; axis < 2 + is_volume; axis++) {
            double mean = 0;
            double mean_square = 0;
            for (uint32_t i = 0; i < COUNT; i++) {
                assert_near(speed_of(&got[i]), 0.5, 1e-6);
                mean += got[i].velocity[axis] / COUNT;
                mean_square += pow(got[i].velocity[axis], 2) / COUNT;
            }
            assert_near(mean, 0, 0.04);
            assert_near(mean_square, 0.25 / (2 + is_volume), 0.012);
        }
        free(got);
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

TEST(an_agents_own_limit_overrules_it) {
    Agent pair[] = {{0, 0, 1, 0}, {50, 0, 0.1f, 0}};
    float limits[] = {0, 0.25f};
    drove_agents change = batch_of(2);
    change.max_speed = drove_strided(limits, 0);
    for_each_isa(isa) {
        drove_flock *flock = restless_flock(scene_of(pair), isa);
        succeeds(drove_flock_write(flock, NULL, &change, &last_error));
        take_steps(flock, 2);
        AgentSnapshot *got = read_all(flock);
        assert_true(speed_of(&got[0]) == 0 && got[0].at[0] == 0 && got[0].heading[0] == 1);
        assert_near(speed_of(&got[1]), 0.25, 1e-7);
        free(got);
        drove_flock_destroy(flock);
    }
}

TEST(it_cannot_be_above_the_top_speed) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_profile profile = standard_profile();
    profile.min_speed = 3;
    fails(drove_flock_set_profiles(flock, &profile, 1, &last_error), DROVE_BAD_INPUT,
          "min_speed is 3, which is above its max_speed of 2");
    drove_flock_destroy(flock);
}

RUN_TESTS(T(every_speed_stays_between_the_limits), T(a_slow_agent_keeps_its_direction),
          T(an_agent_braked_to_a_halt_goes_on_as_before),
          T(agents_without_a_heading_set_off_every_way), T(an_agents_own_limit_overrules_it),
          T(it_cannot_be_above_the_top_speed))
