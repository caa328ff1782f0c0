/* Agents with a radius. */
#include "testing.h"

typedef struct Body {
    Agent agent;
    float radius, mass, displacement[3];
    uint32_t profile;
} Body;

enum { FREE, DRIVEN };

static drove_agents view_of(const Scene *world, Body *bodies, size_t count) {
    const size_t stride = sizeof *bodies;
    drove_agents agents = batch_of(count);
    agents.position = drove_floats(&bodies->agent.x, &bodies->agent.y, stride);
    agents.velocity = drove_floats(&bodies->agent.vx, &bodies->agent.vy, stride);
    agents.position.z = drove_strided(world->is_volume ? &bodies->agent.z : NULL, stride);
    agents.velocity.z = drove_strided(world->is_volume ? &bodies->agent.vz : NULL, stride);
    agents.radius = drove_strided(&bodies->radius, stride);
    agents.mass = drove_strided(&bodies->mass, stride);
    agents.profile = drove_strided(&bodies->profile, stride);
    return agents;
}

static drove_flock *flock_in(const Scene *world, drove_isa isa, uint32_t passes, float cohesion) {
    drove_options options = options_for(world, isa, 2);
    options.contact_passes = passes;
    drove_profile profile = standard_profile();
    profile.cohesion = cohesion;
    profile.alignment = 0;
    profile.separation = 0;
    drove_profile profiles[] = {[FREE] = profile, [DRIVEN] = profile};
    profiles[DRIVEN].driven = 1;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
    return flock;
}

static void run(const Scene *world, drove_flock *flock, Body *bodies, size_t count, int steps) {
    drove_agents agents = view_of(world, bodies, count);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    take_steps(flock, steps);
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    drove_flock_destroy(flock);
}

static void find_displacements(const Scene *world, drove_flock *flock, Body *bodies, size_t count) {
    drove_agents agents = view_of(world, bodies, count);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.displacement = drove_floats(bodies->displacement, bodies->displacement + 1, sizeof *bodies);
    out.displacement.z =
        drove_strided(world->is_volume ? bodies->displacement + 2 : NULL, sizeof *bodies);
    succeeds(drove_steer(flock, &agents, &out, &last_error));
    drove_flock_destroy(flock);
}

static Body *bodies_of(const Scene *world) {
    Body *bodies = allocate(world->count, sizeof *bodies);
    for (uint32_t i = 0; i < world->count; i++)
        bodies[i] = (Body){world->agents[i], 0.1f + 0.05f * (float)(i % 5), 1.0f + (float)(i % 3)};
    return bodies;
}

static double worst_overlap(const Scene *world, const Body *bodies) {
    double worst = 0;
    for (const Body *a = bodies; a < bodies + world->count; a++)
        for (const Body *b = bodies; b < a; b++)
            worst = fmax(worst, 1 - distance_in_scene(world, a->agent, b->agent) /
                                        (a->radius + b->radius));
    return worst;
}

static const Box boxes[] = {{{13, 13, PLANE}, 0}, {{13, 13, PLANE}, 3}, {{10, 10, 1}, 3}};
enum { BOXES = sizeof boxes / sizeof boxes[0], COUNT = 400 };

/* One pass, by the formula in docs/crowds.md, over all pairs. */
static void expected_push(const Scene *world, const Body *bodies, const Body *own, double push[3]) {
    int pushes = 0;
    for (const Body *other = bodies; other < bodies + world->count; other++) {
        double away[] = {own->agent.x - other->agent.x, own->agent.y - other->agent.y,
                         own->agent.z - other->agent.z};
        for (int axis = 0; axis < 3; axis++)
            if (world->period[axis] > 0) away[axis] = remainder(away[axis], world->period[axis]);
        double distance = hypot(hypot(away[0], away[1]), away[2]);
        double apart = own->radius + other->radius;
        if (other == own || distance >= 0.995 * apart) continue;
        for (int axis = 0; axis < 3; axis++)
            push[axis] += away[axis] / distance * (apart - distance) * other->mass /
                          (other->mass + own->mass);
        pushes++;
    }
    for (int axis = 0; axis < 3; axis++) push[axis] *= 3 / fmax(pushes, 3);
}

TEST(a_pass_agrees_with_all_pairs_on_every_instruction_set) {
    for (const Box *box = boxes; box < boxes + BOXES; box++) {
        Scene world = box_scene(*box, COUNT, 1);
        for_each_isa(isa) {
            Body *bodies = bodies_of(&world);
            find_displacements(&world, flock_in(&world, isa, 1, 0), bodies, COUNT);
            int pushed = 0;
            for (const Body *body = bodies; body < bodies + COUNT; body++) {
                double push[3] = {0};
                expected_push(&world, bodies, body, push);
                for (int axis = 0; axis < 3; axis++)
                    assert_near(body->displacement[axis], push[axis], 1e-4);
                pushed += push[0] != 0;
            }
            assert_below(COUNT / 3.0, pushed);
            free(bodies);
        }
        free_scene(&world);
    }
}

/* Some touch one another, and some touch none of the rest's size. */
static Body *with_giants(const Scene *world) {
    Body *bodies = bodies_of(world);
    for (uint32_t n = 0; n < 12; n++) {
        bodies[n].radius = 1 + (float)(n % 4) * 2.5f;
        bodies[n].mass = 1000;
    }
    return bodies;
}

TEST(giants_part_from_all_as_any_body_does) {
    enum { MANY = 1500 };
    static const Box wide[] = {{{45, 45, PLANE}, 0}, {{30, 30, 12}, 0}};
    for (const Box *box = wide; box < wide + 2; box++) {
        Scene world = box_scene(*box, MANY, 3);
        for_each_isa(isa) {
            Body *bodies = with_giants(&world);
            find_displacements(&world, flock_in(&world, isa, 1, 0), bodies, MANY);
            for (const Body *body = bodies; body < bodies + MANY; body++) {
                double push[3] = {0};
                expected_push(&world, bodies, body, push);
                for (int axis = 0; axis < 3; axis++)
                    assert_near(body->displacement[axis], push[axis], 1e-3);
            }
            free(bodies);
        }
        free_scene(&world);
    }
}

TEST(giants_keep_clear_of_the_rest_with_the_same_bits_everywhere) {
    enum { MANY = 1500 };
    skip_if_brief();
    Scene world = box_scene((Box){{70, 70, PLANE}, 0}, MANY, 4);
    Body *first = NULL;
    for_each_isa(isa) {
        Body *bodies = with_giants(&world);
        run(&world, flock_in(&world, isa, 0, 0.1f), bodies, MANY, 90);
        assert_below(worst_overlap(&world, bodies), 0.05);
        if (first) assert_memory_equal(first, bodies, MANY * sizeof *bodies);
        free(first);
        first = bodies;
    }
    free(first);
    free_scene(&world);
}

TEST(bodies_that_are_drawn_together_do_not_overlap) {
    skip_if_brief();
    for (const Box *box = boxes; box < boxes + BOXES; box++) {
        Scene world = box_scene(*box, COUNT, 2);
        Body *bodies = bodies_of(&world);
        assert_below(0.5, worst_overlap(&world, bodies));
        run(&world, flock_in(&world, DROVE_ISA_BEST, 0, 0.4f), bodies, COUNT, 150);
        assert_below(worst_overlap(&world, bodies), 0.05);
        free(bodies);
        free_scene(&world);
    }
}

TEST(bodies_on_one_point_part_and_gain_no_speed) {
    Scene world = {.count = 60};
    Body bodies[60];
    for (uint32_t i = 0; i < world.count; i++) bodies[i] = (Body){{3, 4}, 0.2f, 1};
    run(&world, flock_in(&world, DROVE_ISA_BEST, 0, 0), bodies, world.count, 30);
    assert_below(worst_overlap(&world, bodies), 0.02);
    for (const Body *body = bodies; body < bodies + world.count; body++) {
        assert_below(hypotf(body->agent.x - 3, body->agent.y - 4), 3);
        assert_below(hypotf(body->agent.vx, body->agent.vy), 1e-6);
    }
}

TEST(the_heavier_gives_way_less_and_the_driven_not_at_all) {
    for_each_isa(isa) {
        Scene world = {0};
        Body bodies[] = {
            {{0, 0}, 0.5f, 3},       {{0.6f, 0}, 0.5f, 1}, {{0, 9}, 0.5f, 1, .profile = DRIVEN},
            {{0.6f, 9}, 0.5f, 1000}, {{0, 18}, 0.5f, 1},   {{0.1f, 18}, 0, 1}};
        const double x[] = {-0.1, 0.9, 0, 1, 0, 0.1};
        run(&world, flock_in(&world, isa, 0, 0), bodies, 6, 1);
        for (int i = 0; i < 6; i++) assert_near(bodies[i].agent.x, x[i], 1e-6);
    }
}

static void hold_above_the_floor(void *calls, const drove_arrays *arrays, uint32_t begin,
                                 uint32_t end, uint32_t worker) {
    (void)worker;
    ++*(int *)calls;
    for (uint32_t i = begin; i < end; i++)
        arrays->y[i] = fmaxf(arrays->y[i], (float)-arrays->origin_y);
}

TEST(a_body_against_the_hosts_wall_holds_firm) {
    Scene world = {.count = 2};
    Body bodies[] = {{{0, 0}, 0.5f, 1}, {{0, 0.5f}, 0.5f, 1}};
    drove_agents agents = view_of(&world, bodies, 2);
    drove_flock *flock = flock_in(&world, DROVE_ISA_BEST, 0, 0);
    int calls = 0;
    drove_flock_confine(flock, hold_above_the_floor, hold_above_the_floor);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    succeeds(drove_flock_step_with(flock, STEP_SECONDS, NULL, NULL, &calls, &last_error));
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    assert_near(bodies[0].agent.y, 0, 0);
    assert_near(bodies[1].agent.y, 1, 0.01);
    assert_below(2, calls);
    drove_flock_destroy(flock);
}

/* Far too few passes to part a row of 20 that runs into a wall, so its moves must be taken back. */
TEST(when_the_passes_run_out_no_new_overlap_is_over_5_percent) {
    enum { PRESSED = 20 };
    for_each_isa(isa) {
        Scene world = {.count = PRESSED};
        Body bodies[PRESSED];
        for (int i = 0; i < PRESSED; i++)
            bodies[i] = (Body){{0, 1.001f * (float)i, 0, -2}, 0.5f, 1};
        drove_agents agents = view_of(&world, bodies, PRESSED);
        drove_flock *flock = flock_in(&world, isa, 2, 0);
        int calls = 0;
        drove_flock_confine(flock, hold_above_the_floor, hold_above_the_floor);
        succeeds(drove_flock_add(flock, &agents, &last_error));
        succeeds(drove_flock_step_with(flock, 0.1f, NULL, NULL, &calls, &last_error));
        succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
        for (int i = 1; i < PRESSED; i++)
            assert_below(0.9499, bodies[i].agent.y - bodies[i - 1].agent.y);
        drove_flock_destroy(flock);
    }
}

/* A pass searches only as many of the grid's columns as the longest move calls for. */
TEST(bodies_that_meet_from_columns_apart_are_parted) {
    enum { PAIRS = 40, BODIES = 2 * PAIRS };
    const Scene world = {.count = BODIES};
    for_each_isa(isa) {
        for (int run = 1; run <= 10; run++) {
            const float speed = 0.2f * (float)run;
            Body bodies[BODIES];
            for (size_t pair = 0; pair < PAIRS; pair++) {
                const float x = 0.13f * (float)pair;
                const float y = 12 * (float)pair;
                bodies[2 * pair] = (Body){{x - speed - 0.2f, y, speed, 0}, 0.25f, 1};
                bodies[2 * pair + 1] = (Body){{x + speed + 0.2f, y, -speed, 0}, 0.25f, 1};
            }
            drove_agents agents = view_of(&world, bodies, BODIES);
            drove_flock *flock = flock_in(&world, isa, 0, 0);
            succeeds(drove_flock_add(flock, &agents, &last_error));
            succeeds(drove_flock_step(flock, 1, &last_error));
            succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
            for (size_t pair = 0; pair < PAIRS; pair++)
                assert_near(bodies[2 * pair + 1].agent.x - bodies[2 * pair].agent.x, 0.5, 0.01);
            drove_flock_destroy(flock);
        }
    }
}

TEST(a_wrong_radius_or_mass_is_named) {
    Scene world = {.period = {12, 12}};
    const struct {
        float radius, mass;
        const char *words;
    } cases[] = {{-1, 1, "agent 1: radius is -1"},
                 {NAN, 1, "radius"},
                 {2.1f, 1, "radius"},
                 {1, 0, "mass"},
                 {1, INFINITY, "mass"}};
    drove_flock *flock = flock_in(&world, DROVE_ISA_BEST, 0, 0);
    for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
        Body bodies[] = {{{1, 1}, 1, 1}, {{5, 5}, cases[c].radius, cases[c].mass}};
        drove_agents agents = view_of(&world, bodies, 2);
        fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, cases[c].words);
        assert_int_equal(drove_flock_count(flock), 0);
    }
    drove_flock_destroy(flock);
}

RUN_TESTS(T(a_pass_agrees_with_all_pairs_on_every_instruction_set),
          T(giants_part_from_all_as_any_body_does),
          T(giants_keep_clear_of_the_rest_with_the_same_bits_everywhere),
          T(bodies_that_are_drawn_together_do_not_overlap),
          T(bodies_on_one_point_part_and_gain_no_speed),
          T(the_heavier_gives_way_less_and_the_driven_not_at_all),
          T(a_body_against_the_hosts_wall_holds_firm),
          T(when_the_passes_run_out_no_new_overlap_is_over_5_percent),
          T(bodies_that_meet_from_columns_apart_are_parted), T(a_wrong_radius_or_mass_is_named))
