/* Bounded work. */
#include "testing.h"

#define TURN 6.283185307179586

static void shrink(Scene *scene, float by) {
    for (Agent *a = scene->agents; a < scene->agents + scene->count; a++) {
        a->x *= by;
        a->y *= by;
    }
}

TEST(work_is_bounded_in_one_cell_and_on_one_point) {
    skip_if_brief();
    Scene scene = pile_scene(100000, 1);
    for (int round = 0; round < 2; round++) {
        shrink(&scene, round ? 0 : 0.1f);
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
        take_steps(flock, 1);
        assert_int_equal(stats_of(flock).cut_short, 100000);
        assert_in_range(stats_of(flock).pairs_evaluated, 100000 * 100, 100000 * 256);
        AgentSnapshot *got = read_all(flock);
        for (uint32_t i = 0; i < scene.count; i++) {
            assert_true(got[i].seen <= 256);
            assert_near(hypotf(got[i].velocity[0], got[i].velocity[1]), 1, 1.0001);
        }
        assert_true(got[0].at[0] != got[1].at[0]);
        free(got);
        drove_flock_destroy(flock);
    }
    free_scene(&scene);
}

TEST(seen_never_exceeds_the_budget) {
    const uint32_t budgets[] = {1, 2, 3, 7, 30, 64};
    Scene scene = uniform_scene(1500, 90, 2);
    drove_profile all_round = standard_profile();
    all_round.view_degrees = 360;
    for (size_t b = 0; b < sizeof budgets / sizeof budgets[0]; b++) {
        scene.budget = budgets[b];
        SteeringResult *first = steer_scene(&scene, all_round, DROVE_ISA_SCALAR, 1);
        uint32_t most = 0;
        for (uint32_t i = 0; i < scene.count; i++)
            most = first[i].seen > most ? first[i].seen : most;
        assert_in_range(most, (scene.budget + 1) / 2, scene.budget);
        for_each_isa(isa) {
            SteeringResult *got = steer_scene(&scene, all_round, isa, 1);
            assert_memory_equal(got, first, scene.count * sizeof *got);
            free(got);
        }
        free(first);
    }
    free_scene(&scene);
}

TEST(the_one_near_neighbour_still_repels) {
    enum { RING = 2000 };
    static Agent agents[RING + 2];
    uint64_t random = 12345;
    for (uint32_t round = 0; round < 48; round++) {
        float x = (float)(10 * next_random(&random));
        float y = (float)(10 * next_random(&random));
        for (int i = 0; i < RING + 2; i++) {
            double angle = TURN * next_random(&random);
            double distance = 2 + next_random(&random);
            agents[i] = (Agent){x + (float)(distance * cos(angle)),
                                y + (float)(distance * sin(angle)), 0, 0};
        }
        double bearing = TURN * round / 48;
        uint32_t probe = round % 2 ? 0 : 1000;
        uint32_t near = round % 3 ? RING + 1 : 1;
        agents[probe] = (Agent){x, y, 0, 0};
        agents[near] =
            (Agent){x + (float)(0.3 * cos(bearing)), y + (float)(0.3 * sin(bearing)), 0, 0};
        Scene scene = scene_of(agents);
        scene.budget = 1u << round % 9;
        SteeringResult *got = steer_scene(&scene, standard_profile(), DROVE_ISA_BEST, 1);
        double push = 0.3 * (1 / 0.0901 - 1 / 2.2501);
        assert_near(got[probe].separation[0], -push * cos(bearing), 1e-3);
        assert_near(got[probe].separation[1], -push * sin(bearing), 1e-3);
        free(got);
    }
}

/* A lattice of 5 cm, with one agent moved to 3 mm from another: its push must stand out. */
TEST(the_nearest_repels_deep_inside_a_pile) {
    enum { SIDE = 100, PROBE = 50 * SIDE + 50 };
    static Agent agents[SIDE * SIDE + 1];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            agents[row * SIDE + column] = (Agent){0.05f * (float)column, 0.05f * (float)row, 0, 0};
    Scene scene = scene_of(agents);
    agents[scene.count - 1] = (Agent){agents[PROBE].x + 0.003f, agents[PROBE].y, 0, 0};
    scene.budget = 64;
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 4);
        assert_near(got[PROBE].separation[0], -0.003 / (9e-6 + 1e-4), 0.05);
        assert_near(got[PROBE].separation[1], 0, 0.05);
        free(got);
    }
}

TEST(a_dense_clump_repels_those_beside_it) {
    Scene scene = pile_scene(201, 1);
    shrink(&scene, 0.004f);
    scene.budget = 64;
    for_each_isa(isa) {
        for (int tenths = 1; tenths <= 14; tenths++) {
            double distance = 0.1 * tenths;
            double bearing = tenths;
            scene.agents[200] =
                (Agent){(float)(distance * cos(bearing)), (float)(distance * sin(bearing)), 0, 0};
            SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 1);
            double outwards =
                got[200].separation[0] * cos(bearing) + got[200].separation[1] * sin(bearing);
            double of_one = distance * (1 / (distance * distance) - 1 / 2.25);
            /* A sample of 32 to 64 pushes. At 0.1 m the radius takes in only the clump's edge. */
            assert_below(tenths == 1 ? 3 : 32, outwards / of_one);
            assert_below(outwards / of_one, 65);
            free(got);
        }
    }
    free_scene(&scene);
}

TEST(those_under_the_budget_get_the_exact_bits) {
    Scene scene = uniform_scene(6000, 20, 3);
    for (uint32_t i = 0; i < 1000; i++) /* a heap in the middle of the field */
        scene.agents[i] = (Agent){75 + scene.agents[i].x / 50, 75 + scene.agents[i].y / 50, 1, 0};
    SteeringResult *exact = steer_scene(&scene, standard_profile(), DROVE_ISA_BEST, 3);
    scene.budget = 100;
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(&scene, standard_profile(), isa, 3);
        for (uint32_t i = 0; i < scene.count; i++) {
            if (i < 1000) assert_true(got[i].seen <= 100 && exact[i].seen > 100);
            if (fabsf(scene.agents[i].x - 76.5f) > 8 || fabsf(scene.agents[i].y - 76.5f) > 12)
                assert_memory_equal(&got[i], &exact[i], sizeof got[i]);
        }
        free(got);
    }
    free(exact);
    free_scene(&scene);
}

/* Inside an even crowd the true pull is 0. A lattice, filled in order, is the hard case. Its
 * agents share samples, so their errors cancel slowly: one alone is off by about 0.4 m. */
TEST(a_sample_favours_no_direction) {
    enum { SIDE = 384 };
    static Agent agents[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            agents[row * SIDE + column] =
                (Agent){0.15625f * (float)column + 0.01f, 0.15625f * (float)row + 0.01f, 0, 0};
    Scene scene = scene_of(agents);
    scene.budget = 64;
    SteeringResult *got = steer_scene(&scene, standard_profile(), DROVE_ISA_BEST, 2);
    /* By height within a row of the grid, or a pull towards its borders would cancel out. */
    enum { PER_ROW = 32, BANDS = 4, INSIDE = SIDE - 2 * PER_ROW };
    for (int axis = 0; axis < 2; axis++) {
        double pull[BANDS] = {0};
        double push[BANDS] = {0};
        double share = (double)BANDS / INSIDE / INSIDE;
        for (int row = PER_ROW; row < SIDE - PER_ROW; row++) {
            for (int column = PER_ROW; column < SIDE - PER_ROW; column++) {
                int band = row % PER_ROW * BANDS / PER_ROW;
                pull[band] += share * got[row * SIDE + column].cohesion[axis];
                push[band] += share * got[row * SIDE + column].separation[axis];
            }
        }
        for (int band = 0; band < BANDS; band++) {
            assert_near(pull[band], 0, 0.1);
            assert_near(push[band], 0, 0.01);
        }
    }
    free(got);
}

TEST(a_pile_spreads_evenly) {
    skip_if_brief();
    Scene scene = pile_scene(3000, 4);
    scene.budget = 32;
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
    take_steps(flock, 300);
    AgentSnapshot *got = read_all(flock);
    double spread[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        double mean = 0;
        for (uint32_t i = 0; i < scene.count; i++) {
            mean += got[i].at[axis] / scene.count;
            spread[axis] += got[i].at[axis] * got[i].at[axis] / scene.count;
        }
        assert_near(mean, 0, 0.5);
        assert_true(sqrt(spread[axis]) > 5); /* from 1.25 m */
    }
    assert_near(sqrt(spread[0] / spread[1]), 1, 0.07);
    free(got);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

/* Whoever is in the sample, its mean velocity is that of the agent's own group. */
TEST(a_sample_keeps_to_the_group_and_aligns_with_it) {
    enum { COUNT = 1000 };
    static uint32_t groups[COUNT];
    Scene scene = pile_scene(COUNT, 5);
    for (uint32_t i = 0; i < COUNT; i++) {
        groups[i] = i % 2;
        scene.agents[i].vx = groups[i] ? 0.5f : -1;
        scene.agents[i].vy = groups[i] ? -0.75f : 0.25f;
    }
    drove_agents agents = agents_of(&scene);
    agents.group = drove_strided(groups, 0);
    drove_profile all_round = standard_profile();
    all_round.view_degrees = 360;
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 1, 64);
        use_profile(flock, all_round);
        SteeringResult *got = steer(flock, &agents);
        assert_int_equal(stats_of(flock).cut_short, COUNT);
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_in_range(got[i].seen, 5, 64);
            assert_near(got[i].alignment[0], 0, 1e-5);
            assert_near(got[i].alignment[1], 0, 1e-5);
        }
        free(got);
        drove_flock_destroy(flock);
    }
    free_scene(&scene);
}

RUN_TESTS(T(work_is_bounded_in_one_cell_and_on_one_point), T(seen_never_exceeds_the_budget),
          T(the_one_near_neighbour_still_repels), T(the_nearest_repels_deep_inside_a_pile),
          T(a_dense_clump_repels_those_beside_it), T(those_under_the_budget_get_the_exact_bits),
          T(a_sample_favours_no_direction), T(a_pile_spreads_evenly),
          T(a_sample_keeps_to_the_group_and_aligns_with_it))
