/* Agents with a wanted velocity. tests/sim/walking_test.c holds whole crowds to real figures. */
#include "testing.h"

typedef struct Walker {
    Agent agent;
    float wanted[3], radius;
    uint32_t ghost;
} Walker;

static drove_agents view_of(const Scene *world, Walker *walkers, size_t count) {
    const size_t stride = sizeof *walkers;
    drove_agents agents = batch_of(count);
    agents.position = drove_floats(&walkers->agent.x, &walkers->agent.y, stride);
    agents.velocity = drove_floats(&walkers->agent.vx, &walkers->agent.vy, stride);
    agents.wanted = drove_floats(walkers->wanted, walkers->wanted + 1, stride);
    agents.position.z = drove_strided(world->is_volume ? &walkers->agent.z : NULL, stride);
    agents.velocity.z = drove_strided(world->is_volume ? &walkers->agent.vz : NULL, stride);
    agents.wanted.z = drove_strided(world->is_volume ? walkers->wanted + 2 : NULL, stride);
    agents.radius = drove_strided(&walkers->radius, stride);
    agents.ghost = drove_strided(&walkers->ghost, stride);
    return agents;
}

static drove_profile avoiding(void) {
    drove_profile profile = standard_profile();
    profile.sight = 3;
    profile.cohesion = 0;
    profile.alignment = 0;
    profile.separation = 0;
    return profile;
}

static drove_flock *flock_with(const Scene *world, drove_profile profile, drove_isa isa) {
    drove_flock *flock = empty_flock_like(world, isa, 1);
    use_profile(flock, profile);
    return flock;
}

/* Returns the least distance between the first two. */
static double walk(const Scene *world, drove_profile profile, Walker *walkers, size_t count,
                   int steps) {
    drove_flock *flock = flock_with(world, profile, DROVE_ISA_BEST);
    drove_agents agents = view_of(world, walkers, count);
    double nearest = INFINITY;
    succeeds(drove_flock_add(flock, &agents, &last_error));
    for (int step = 0; step < steps; step++) {
        take_steps(flock, 1);
        succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
        if (count > 1)
            nearest = fmin(nearest, distance_in_scene(world, walkers[0].agent, walkers[1].agent));
    }
    drove_flock_destroy(flock);
    return nearest;
}

static const Scene plane = {0};

TEST(alone_it_takes_up_its_wanted_velocity) {
    Walker walker = {{0}, {0.6f, -0.8f}, 0.2f};
    walk(&plane, avoiding(), &walker, 1, 10);
    double share = 1 - pow(1 - avoiding().responsiveness * STEP_SECONDS, 10);
    assert_near(walker.agent.vx, 0.6 * share, 1e-5);
    assert_near(walker.agent.vy, -0.8 * share, 1e-5);
}

TEST(two_who_meet_head_on_pass_on_their_own_side_without_touching) {
    for (int side = -1; side <= 1; side += 2) {
        drove_profile profile = avoiding();
        profile.keep_right = (float)side;
        Walker pair[] = {{{-4, 0}, {1.3f, 0}, 0.2f}, {{4, 0}, {-1.3f, 0}, 0.2f}};
        assert_below(0.45, walk(&plane, profile, pair, 2, 210));
        assert_below(4, pair[0].agent.x);
        assert_below(side * pair[0].agent.y, -0.2);
        assert_below(0.2, side * pair[1].agent.y);
    }
}

TEST(it_goes_round_one_who_stands_and_past_one_who_crosses_or_dawdles) {
    const Walker others[] = {
        {{0, 0}, {0, 0}, 0.2f}, {{0, -4}, {0, 1.3f}, 0.2f}, {{-2, 0}, {0.4f, 0}, 0.2f}};
    for (int n = 0; n < 3; n++) {
        Walker pair[] = {{{-4, 0}, {1.3f, 0}, 0.2f}, others[n]};
        assert_below(0.41, walk(&plane, avoiding(), pair, 2, 240));
        assert_below(5, pair[0].agent.x);
    }
}

TEST(fliers_pass_above_and_below) {
    const Scene volume = {.is_volume = true};
    drove_profile profile = avoiding();
    profile.keep_right = 0;
    Walker pair[] = {{{-4, 0, .z = 0.1f}, {1.3f}, 0.2f}, {{4, 0}, {-1.3f}, 0.2f}};
    assert_below(0.45, walk(&volume, profile, pair, 2, 210));
    assert_near(pair[0].agent.y, 0, 0);
    assert_below(0.25, pair[0].agent.z);
}

TEST(each_part_can_be_turned_off) {
    drove_profile blind = avoiding();
    blind.look_ahead = 0;
    blind.keep_right = 0;
    Walker pair[] = {{{-4, 0}, {1.3f, 0}, 0.2f}, {{4, 0}, {-1.3f, 0}, 0.2f}};
    assert_near(walk(&plane, blind, pair, 2, 150), 0.4, 0.005);
    assert_near(pair[0].agent.y, 0, 0);

    for (int pushes = 0; pushes < 2; pushes++) {
        blind.time_gap = pushes ? 0 : 0.5f;
        blind.crowding = 0;
        Walker queue[] = {{{-2, 0}, {1.3f, 0}, 0.2f}, {{0, 0}, {0.5f, 0}, 0.2f}};
        walk(&plane, blind, queue, 2, 300);
        double gap = queue[1].agent.x - queue[0].agent.x - 0.4;
        assert_near(gap, pushes ? 0 : 0.5 * 0.5, pushes ? 0.01 : 0.08);
    }
}

static Walker *walkers_of(const Scene *world) {
    Walker *walkers = allocate(world->count, sizeof *walkers);
    for (uint32_t i = 0; i < world->count; i++) {
        const Agent *other = &world->agents[(i + 1) % world->count];
        walkers[i] = (Walker){world->agents[i],
                              {other->vx, other->vy, other->vz},
                              0.15f + 0.05f * (float)(i % 3),
                              i % 40 == 0};
    }
    return walkers;
}

static SteeringResult *steer_walkers(const Scene *world, drove_profile profile, drove_isa isa,
                                     Walker *walkers, size_t count) {
    drove_flock *flock = flock_with(world, profile, isa);
    drove_agents agents = view_of(world, walkers, count);
    SteeringResult *results = allocate(count, sizeof *results);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.acceleration =
        drove_floats(results->acceleration, results->acceleration + 1, sizeof *results);
    out.acceleration.z =
        drove_strided(world->is_volume ? results->acceleration + 2 : NULL, sizeof *results);
    out.seen = drove_strided(&results->seen, sizeof *results);
    succeeds(drove_steer(flock, &agents, &out, &last_error));
    drove_flock_destroy(flock);
    return results;
}

/* The agent at the origin of an open world, and then those in its sight. */
static size_t those_in_sight(const Scene *world, const Walker *all, const Walker *own,
                             Walker *few) {
    size_t count = 1;
    few[0] = *own;
    few[0].agent = (Agent){.vx = own->agent.vx, .vy = own->agent.vy, .vz = own->agent.vz};
    for (const Walker *other = all; other < all + world->count; other++) {
        float to[] = {other->agent.x - own->agent.x, other->agent.y - own->agent.y,
                      other->agent.z - own->agent.z};
        for (int axis = 0; axis < 3; axis++)
            if (world->period[axis] > 0) to[axis] = remainderf(to[axis], world->period[axis]);
        if (hypotf(hypotf(to[0], to[1]), to[2]) >= avoiding().sight || other == own) continue;
        few[count] = *other;
        few[count++].agent =
            (Agent){to[0], to[1], other->agent.vx, other->agent.vy, to[2], other->agent.vz};
    }
    return count;
}

TEST(only_those_in_sight_count_and_every_instruction_set_agrees) {
    enum { COUNT = 600 };
    static const Box boxes[] = {{{22, 22, PLANE}, 0}, {{22, 22, PLANE}, 3}, {{12, 12, 12}, 5}};
    static Walker few[COUNT];
    for (const Box *box = boxes; box < boxes + 3; box++) {
        Scene world = box_scene(*box, COUNT, 3);
        const Scene open = {.is_volume = world.is_volume};
        Walker *walkers = walkers_of(&world);
        SteeringResult *first = steer_walkers(&world, avoiding(), DROVE_ISA_SCALAR, walkers, COUNT);
        for_each_isa(isa) {
            SteeringResult *again = steer_walkers(&world, avoiding(), isa, walkers, COUNT);
            assert_memory_equal(again, first, COUNT * sizeof *first);
            free(again);
        }
        for (uint32_t i = 0; i < COUNT; i += 5) {
            size_t count = those_in_sight(&world, walkers, &walkers[i], few);
            SteeringResult *alone = steer_walkers(&open, avoiding(), DROVE_ISA_BEST, few, count);
            assert_int_equal(first[i].seen, walkers[i].ghost ? 0 : count - 1);
            for (int axis = 0; axis < 3; axis++)
                assert_near(first[i].acceleration[axis],
                            walkers[i].ghost ? 0 : alone->acceleration[axis], 0.01);
            free(alone);
        }
        free(first);
        free(walkers);
        free_scene(&world);
    }
}

TEST(it_adds_to_flocking_within_the_limit_on_acceleration) {
    Scene world = box_scene((Box){{15, 15, PLANE}, 0}, 200, 4);
    Walker *walkers = walkers_of(&world);
    drove_profile both = standard_profile();
    both.sight = avoiding().sight;
    drove_profile flocking = both;
    drove_profile limited = both;
    flocking.responsiveness = 0;
    limited.max_acceleration = 2;
    const drove_profile profiles[] = {both, flocking, avoiding(), limited};
    SteeringResult *results[4];
    for (int p = 0; p < 4; p++)
        results[p] = steer_walkers(&world, profiles[p], DROVE_ISA_BEST, walkers, world.count);
    for (uint32_t i = 0; i < world.count; i++) {
        assert_near(results[0][i].acceleration[0],
                    results[1][i].acceleration[0] + results[2][i].acceleration[0], 1e-4);
        assert_below(hypotf(results[3][i].acceleration[0], results[3][i].acceleration[1]), 2.0001);
    }
    for (int p = 0; p < 4; p++) free(results[p]);
    free(walkers);
    free_scene(&world);
}

TEST(under_a_budget_a_packed_crowd_still_slows) {
    Scene world = box_scene((Box){{14, 14, PLANE}, 3}, 800, 5);
    world.budget = 64;
    Walker *walkers = allocate(world.count, sizeof *walkers);
    for (uint32_t i = 0; i < world.count; i++)
        walkers[i] = (Walker){{world.agents[i].x, world.agents[i].y}, {1.3f}, 0.2f};
    drove_profile profile = avoiding();
    SteeringResult *results = steer_walkers(&world, profile, DROVE_ISA_BEST, walkers, world.count);
    double speed = 0;
    for (uint32_t i = 0; i < world.count; i++) {
        assert_in_range(results[i].seen, 0, world.budget);
        speed += results[i].acceleration[0] / profile.responsiveness / (float)world.count;
    }
    assert_below(speed, 0.7);
    free(results);
    free(walkers);
    free_scene(&world);
}

RUN_TESTS(T(alone_it_takes_up_its_wanted_velocity),
          T(two_who_meet_head_on_pass_on_their_own_side_without_touching),
          T(it_goes_round_one_who_stands_and_past_one_who_crosses_or_dawdles),
          T(fliers_pass_above_and_below), T(each_part_can_be_turned_off),
          T(only_those_in_sight_count_and_every_instruction_set_agrees),
          T(it_adds_to_flocking_within_the_limit_on_acceleration),
          T(under_a_budget_a_packed_crowd_still_slows))
