/* Everything that a flock offers, in volumes and in wrapped worlds, against all pairs. */
#include "testing.h"

enum { X = 1, Y = 2, Z = 4, COUNT = 900, PADDED = COUNT + 16 };

/* No side is a whole number of cells, but for those of exactly two sights. */
static const Box worlds[] = {
    {{31, 27, 23}, 0},
    {{60, 60, 0}, 0},    /* flat */
    {{0, 70, 50}, 0},    /* flat, on edge */
    {{90, 40, 0.3f}, 0}, /* thin */
    {{2, 3, 900}, 0},    /* a shaft */
    {{61.7f, 53.1f, PLANE}, X | Y},
    {{47.3f, 60, PLANE}, X},
    {{60, 47.3f, PLANE}, Y},
    {{10, 10, PLANE}, X | Y},
    {{400.1f, 11.9f, PLANE}, X | Y},
    {{31.3f, 27.7f, 23.9f}, X | Y | Z},
    {{33, 21, 26.6f}, Z},
    {{28.4f, 29.1f, 20}, X | Y},
    {{10, 12.2f, 10}, X | Y | Z},
};

#define for_each_world(world)                                                                      \
    for (const Box *(world) = worlds; (world) < worlds + sizeof worlds / sizeof *worlds; (world)++)

static Scene scene_in(const Box *world) {
    return box_scene(*world, COUNT, (uint64_t)(world - worlds) + 1);
}

static float shortest_period(const Scene *scene) {
    float shortest = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (scene->period[axis] > 0) shortest = fminf(shortest, scene->period[axis]);
    return shortest;
}

static Agent agent_at(const drove_arrays *a, size_t place) {
    return (Agent){.x = (float)(a->origin_x + a->x[place]),
                   .y = (float)(a->origin_y + a->y[place]),
                   .z = a->z ? (float)(a->origin_z + a->z[place]) : 0};
}

TEST(steering_matches_all_pairs) {
    const float views[] = {270, 360, 100, 180};
    for_each_world(world) {
        Scene scene = scene_in(world);
        for (uint32_t i = 0; i < COUNT; i += 9)
            scene.agents[i].vx = scene.agents[i].vy = scene.agents[i].vz = 0;
        drove_profile profile = standard_profile();
        profile.view_degrees = views[(world - worlds) % 4];
        check_against_reference(&scene, profile, 2, 0);
        profile.sight = 2.3f;
        profile.space = 4.9f;
        check_against_reference(&scene, profile, 5, 0);
        free_scene(&scene);
    }
}

TEST(any_part_vector_matches_all_pairs) {
    for_each_world(world) {
        for (uint32_t count = 0; count < 35; count += count < 3 ? 1 : 7) {
            Scene scene = box_scene(*world, count, count);
            check_against_reference(&scene, standard_profile(), 1, 0);
            free_scene(&scene);
        }
    }
}

/* Later steps take the bin's shorter way, so each starts from what the flock itself holds. */
TEST(a_resident_flock_steps_as_all_pairs_do) {
    const float dt = 0.25f;
    for_each_world(world) {
        Scene scene = scene_in(world);
        Scene next = scene_in(world);
        scene.min_speed = 0.6f;
        drove_profile profile = profile_of(&scene, 0);
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
        drove_agents before = agents_of(&scene);
        drove_agents after = agents_of(&next);
        for (uint32_t step = 0; step < 6; step++) {
            succeeds(drove_flock_read(flock, NULL, &before, &last_error));
            succeeds(drove_flock_step(flock, dt, &last_error));
            succeeds(drove_flock_read(flock, NULL, &after, &last_error));
            for (uint32_t i = step; i < COUNT; i += 12) {
                Expected rules = reference_rules(&scene, i, &profile, NULL, 1e-4);
                if (rules.borderline) continue;
                Agent want = reference_step(&scene, i, &profile, &rules, dt);
                assert_near(distance_in_scene(&scene, want, next.agents[i]), 0,
                            2e-4 + rules.separation_tolerance);
            }
        }
        drove_flock_destroy(flock);
        free_scene(&scene);
        free_scene(&next);
    }
}

TEST(profiles_groups_and_far_sight_match_all_pairs) {
    static uint32_t groups[COUNT], kinds[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        groups[i] = i % 2;
        kinds[i] = i % 41 == 0;
    }
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_profile profiles[] = {standard_profile(), standard_profile()};
        profiles[0].sight = 1.7f;
        profiles[1].sight = fminf(14, shortest_period(&scene) / 2);
        profiles[1].view_degrees = 200;
        drove_agents agents = agents_of(&scene);
        agents.profile = drove_strided(kinds, 0);
        agents.group = drove_strided((world - worlds) % 2 ? groups : NULL, 0);
        SteeringResult *first = NULL;
        for_each_isa(isa) {
            drove_flock *flock = empty_flock_like(&scene, isa, 1);
            succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
            SteeringResult *got = steer(flock, &agents);
            assert_below(stats_of(flock).cell_height, 2.1);
            if (!first) first = got;
            assert_memory_equal(got, first, COUNT * sizeof *got);
            if (got != first) free(got);
            drove_flock_destroy(flock);
        }
        uint32_t far_checked = 0;
        for (uint32_t i = 0; first && i < COUNT; i++)
            if (kinds[i] || i % 5 == 0)
                far_checked += kinds[i] & agrees_with_reference(&scene, i, &profiles[kinds[i]],
                                                                agents.group.data, &first[i], 0);
        assert_in_range(far_checked, 18, 22);
        free(first);
        free_scene(&scene);
    }
}

/* Sampling leaves the means about right. Separation is exact while few are within `space`. */
TEST(a_budget_bounds_what_is_seen_and_spares_separation) {
    enum { BUDGET = 24 };
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_profile profile = standard_profile();
        profile.view_degrees = 360;
        profile.space = 0.4f;
        SteeringResult *exact = steer_scene(&scene, profile, DROVE_ISA_BEST, 1);
        scene.budget = 100000;
        SteeringResult *ample = steer_scene(&scene, profile, DROVE_ISA_BEST, 1);
        assert_memory_equal(ample, exact, COUNT * sizeof *exact);
        scene.budget = BUDGET;
        SteeringResult *best = steer_scene(&scene, profile, DROVE_ISA_BEST, 1);
        uint32_t sampled = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_true(best[i].seen <= BUDGET && best[i].seen <= exact[i].seen);
            sampled += best[i].seen < exact[i].seen;
            for (int axis = 0; axis < 3; axis++)
                assert_near(best[i].separation[axis], exact[i].separation[axis], 1e-3);
        }
        if (exact[0].seen > 12) assert_below(COUNT / 2.0, sampled);
        for_each_isa(isa) {
            SteeringResult *got = steer_scene(&scene, profile, isa, 2);
            assert_memory_equal(got, best, COUNT * sizeof *got);
            free(got);
        }
        free(exact);
        free(ample);
        free(best);
        free_scene(&scene);
    }
}

static Agent any_point_near(const Box *world, uint64_t *random) {
    float at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (float)(1.2 * next_random(random) - 0.1) * fmaxf(world->extent[axis], 0);
    return (Agent){.x = at[0], .y = at[1], .z = at[2]};
}

TEST(a_query_finds_each_agent_in_the_ball_once) {
    static uint32_t indices[COUNT];
    uint64_t random = 5;
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 1);
        for (int trial = 0; trial < 20; trial++) {
            Agent centre = any_point_near(world, &random);
            double radius = trial ? 16 * next_random(&random) : 1e4;
            size_t found;
            succeeds(drove_flock_query(flock, centre.x, centre.y, centre.z, radius, indices, NULL,
                                       COUNT, &found, &last_error));
            assert_true(found <= COUNT);
            uint32_t times[COUNT] = {0};
            while (found) times[indices[--found]]++;
            for (uint32_t i = 0; i < COUNT; i++) {
                double distance = distance_in_scene(&scene, centre, scene.agents[i]);
                assert_in_range(times[i], distance < radius - 1e-4, distance < radius + 1e-4);
            }
        }
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

TEST(spans_hold_each_agent_in_the_box_once_and_few_others) {
    enum { MAX_SPANS = 200 };
    const float half = 3;
    uint64_t random = 6;
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 1);
        drove_flock_bin(flock);
        drove_arrays a = arrays_of(flock);
        for (int trial = 0; trial < 20; trial++) {
            Agent at = any_point_near(world, &random);
            drove_span spans[MAX_SPANS];
            size_t count =
                drove_flock_spans(flock, at.x - half, at.y - half, at.z - half, at.x + half,
                                  at.y + half, at.z + half, spans, MAX_SPANS);
            uint32_t times[COUNT] = {0};
            for (const drove_span *span = spans; span < spans + count; span++)
                for (uint32_t place = span->begin; place < span->end; place++) times[place]++;
            for (uint32_t place = 0; place < COUNT; place++) {
                Agent other = agent_at(&a, place);
                double off_x = distance_in_scene(&scene, (Agent){.x = at.x}, (Agent){.x = other.x});
                double off_y = distance_in_scene(&scene, (Agent){.y = at.y}, (Agent){.y = other.y});
                double off_z = distance_in_scene(&scene, (Agent){.z = at.z}, (Agent){.z = other.z});
                double outside = fmax(off_x, fmax(off_y, off_z)) - half;
                assert_in_range(times[place], outside < -1e-4, outside < 10);
            }
        }
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
}

TEST(each_hears_the_loudest_other_within_sight) {
    static float signal[PADDED], heard[PADDED];
    static uint32_t kinds[COUNT];
    uint64_t random = 1;
    for (int i = 0; i < PADDED; i++) signal[i] = (float)(next_random(&random) - 0.9);
    for (uint32_t i = 0; i < COUNT; i++) kinds[i] = i % 41 == 0;
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_profile profiles[] = {standard_profile(), standard_profile()};
        profiles[0].sight = 2;
        drove_agents agents = agents_of(&scene);
        agents.profile = drove_strided(kinds, 0);
        for_each_isa(isa) {
            drove_flock *flock = empty_flock_like(&scene, isa, 1);
            succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
            succeeds(drove_flock_add(flock, &agents, &last_error));
            drove_flock_bin(flock);
            drove_arrays a = arrays_of(flock);
            succeeds(drove_flock_listen(flock, signal, heard, &last_error));
            for (size_t i = 0; i < COUNT; i++) {
                if (i % 5 && !a.profile[i]) continue;
                float surely = 0;
                float perhaps = 0;
                for (size_t j = 0; j < COUNT; j++) {
                    if (j == i || signal[j] <= 0) continue;
                    double beyond = distance_in_scene(&scene, agent_at(&a, i), agent_at(&a, j)) -
                                    profiles[a.profile[i]].sight;
                    if (beyond < -1e-3) surely = fmaxf(surely, signal[j]);
                    if (beyond < 1e-3) perhaps = fmaxf(perhaps, signal[j]);
                }
                assert_true(heard[i] == surely || heard[i] == perhaps);
            }
            drove_flock_destroy(flock);
        }
        free_scene(&scene);
    }
}

static void push_up(void *context, const drove_arrays *a, uint32_t begin, uint32_t end,
                    uint32_t worker) {
    (void)context;
    (void)worker;
    float *up = a->z ? a->acceleration_z : a->acceleration_y;
    for (uint32_t i = begin; i < end; i++) up[i] += 0.1f * (float)a->seen[i];
}

static void damp_climbing(void *context, const drove_arrays *a, uint32_t begin, uint32_t end,
                          uint32_t worker) {
    (void)context;
    (void)worker;
    for (uint32_t i = begin; a->z && i < end; i++) a->vz[i] = (a->vz[i] + a->previous_vz[i]) / 2;
}

TEST(hooks_and_phases_give_the_same_bits) {
    for_each_world(world) {
        Scene scene = scene_in(world);
        drove_flock *plain = flock_of(&scene, DROVE_ISA_BEST, 1);
        drove_flock *fused = flock_of(&scene, DROVE_ISA_BEST, 1);
        drove_flock *apart = flock_of(&scene, DROVE_ISA_BEST, 1);
        for (int step = 0; step < 4; step++) {
            succeeds(drove_flock_step(plain, 0.2f, &last_error));
            succeeds(drove_flock_step_with(fused, 0.2f, push_up, damp_climbing, NULL, &last_error));
            drove_flock_steer(apart);
            drove_arrays arrays = arrays_of(apart);
            push_up(NULL, &arrays, 0, COUNT, 0);
            succeeds(drove_flock_integrate(apart, 0.2f, &last_error));
            arrays = arrays_of(apart);
            damp_climbing(NULL, &arrays, 0, COUNT, 0);
        }
        assert_int_equal(drove_flock_hash(fused), drove_flock_hash(apart));
        assert_int_not_equal(drove_flock_hash(fused), drove_flock_hash(plain));
        drove_flock_destroy(plain);
        drove_flock_destroy(fused);
        drove_flock_destroy(apart);
        free_scene(&scene);
    }
}

RUN_TESTS(T(steering_matches_all_pairs), T(any_part_vector_matches_all_pairs),
          T(a_resident_flock_steps_as_all_pairs_do),
          T(profiles_groups_and_far_sight_match_all_pairs),
          T(a_budget_bounds_what_is_seen_and_spares_separation),
          T(a_query_finds_each_agent_in_the_ball_once),
          T(spans_hold_each_agent_in_the_box_once_and_few_others),
          T(each_hears_the_loudest_other_within_sight), T(hooks_and_phases_give_the_same_bits))
