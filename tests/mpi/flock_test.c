/* A flock across ranks, against one plain flock. Every rank runs every test. */
#include "testing.h"

#include <drove/mpi.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_AGENTS = 3000 };
#define DT (1.0f / 30)

typedef struct Bird {
    double at[3];
    float velocity[3], force[3], wanted[3];
    float radius, mass, max_speed;
    uint32_t id, profile, group, ghost, seen;
} Bird;

typedef struct World {
    drove_options options;
    drove_profile profiles[2];
    Bird birds[MAX_AGENTS];
    uint32_t count;
    bool has_every_field;
} World;

static World world;
static int rank, ranks;

static double random_within(uint64_t *random, double width) { return width * next_random(random); }

/* In a square or cube, at `speed` along each axis at most. */
static void scatter(uint32_t count, uint32_t dimensions, double side, double speed) {
    uint64_t random = 0x9e3779b97f4a7c15u;
    world = (World){.count = count};
    drove_options_init(&world.options, sizeof world.options);
    world.options.dimensions = dimensions;
    world.options.fixed_grid = 1;
    world.options.threads = 1;
    drove_profile_init(&world.profiles[0], sizeof world.profiles[0]);
    world.profiles[0].max_speed = 2 * (float)speed;
    world.profiles[1] = world.profiles[0];
    for (uint32_t i = 0; i < count; i++) {
        world.birds[i] = (Bird){.id = 7 * i + 3, .mass = 1, .max_speed = INFINITY};
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            world.birds[i].at[axis] = random_within(&random, side);
            world.birds[i].velocity[axis] = (float)(random_within(&random, 2 * speed) - speed);
        }
    }
}

static drove_agents motion_of(Bird *birds, size_t count) {
    const bool has_z = world.options.dimensions == 3;
    return (drove_agents){
        .size = sizeof(drove_agents),
        .count = count,
        .position =
            drove_doubles3(birds->at, birds->at + 1, has_z ? birds->at + 2 : NULL, sizeof *birds),
        .velocity = drove_floats3(birds->velocity, birds->velocity + 1,
                                  has_z ? birds->velocity + 2 : NULL, sizeof *birds),
        .id = drove_strided(&birds->id, sizeof *birds)};
}

static drove_agents inputs_of(Bird *birds, size_t count) {
    drove_agents agents = motion_of(birds, count);
    if (world.birds->radius > 0) agents.radius = drove_strided(&birds->radius, sizeof *birds);
    if (!world.has_every_field) return agents;
    agents.force = drove_floats(birds->force, birds->force + 1, sizeof *birds);
    agents.wanted = drove_floats(birds->wanted, birds->wanted + 1, sizeof *birds);
    agents.mass = drove_strided(&birds->mass, sizeof *birds);
    agents.max_speed = drove_strided(&birds->max_speed, sizeof *birds);
    agents.profile = drove_strided(&birds->profile, sizeof *birds);
    agents.group = drove_strided(&birds->group, sizeof *birds);
    agents.ghost = drove_strided(&birds->ghost, sizeof *birds);
    return agents;
}

static drove_flock *make_whole(void) {
    drove_flock *whole;
    const drove_agents agents = inputs_of(world.birds, world.count);
    succeeds(drove_flock_create(&world.options, &whole, &last_error));
    succeeds(drove_flock_set_profiles(whole, world.profiles, 2, &last_error));
    succeeds(drove_flock_add(whole, &agents, &last_error));
    return whole;
}

static drove_mpi_flock *make_empty(MPI_Comm communicator) {
    drove_mpi_flock *flock;
    drove_options options = world.options;
    options.threads = 1 + (uint32_t)rank % 2;
    options.isa = rank == 2 ? DROVE_ISA_SCALAR : DROVE_ISA_BEST;
    succeeds(drove_mpi_create(communicator, &options, world.profiles, 2, &flock, &last_error));
    return flock;
}

static drove_status add_shares(drove_mpi_flock *flock) {
    uint32_t begin = world.count * (uint32_t)rank / (uint32_t)ranks;
    uint32_t end = world.count * (uint32_t)(rank + 1) / (uint32_t)ranks;
    const drove_agents agents = inputs_of(world.birds + begin, end - begin);
    return drove_mpi_add(flock, &agents, &last_error);
}

static drove_mpi_flock *make_parts(void) {
    drove_mpi_flock *flock = make_empty(MPI_COMM_WORLD);
    succeeds(add_shares(flock));
    return flock;
}

static void expect_equal(drove_flock *whole, drove_mpi_flock *parts, MPI_Comm communicator,
                         int step) {
    static Bird wanted[MAX_AGENTS], found[MAX_AGENTS];
    drove_agents all = motion_of(wanted, world.count);
    drove_agents own = motion_of(found, drove_mpi_count(parts));
    all.seen = drove_strided(&wanted->seen, sizeof *wanted);
    own.seen = drove_strided(&found->seen, sizeof *found);
    succeeds(drove_flock_read(whole, NULL, &all, &last_error));
    succeeds(drove_mpi_read(parts, &own, &last_error));
    static int owners[MAX_AGENTS];
    memset(owners, 0, sizeof owners);
    for (const Bird *bird = found; bird < found + own.count; bird++) {
        const Bird *twin = &wanted[bird->id / 7];
        owners[bird->id / 7]++;
        for (uint32_t axis = 0; axis < world.options.dimensions; axis++)
            if (bird->at[axis] != twin->at[axis] || bird->velocity[axis] != twin->velocity[axis] ||
                bird->seen != twin->seen)
                fail_msg("step %d, rank %d: agent %u is at %.9g and sees %u, not at %.9g and %u",
                         step, rank, bird->id, bird->at[axis], bird->seen, twin->at[axis],
                         twin->seen);
    }
    MPI_Allreduce(MPI_IN_PLACE, owners, (int)world.count, MPI_INT, MPI_SUM, communicator);
    for (uint32_t i = 0; i < world.count; i++) assert_int_equal(owners[i], 1);
}

static void step_both(drove_flock *whole, drove_mpi_flock *parts, MPI_Comm communicator,
                      int steps) {
    for (int step = 0; step < steps; step++) {
        succeeds(drove_flock_step(whole, DT, &last_error));
        succeeds(drove_mpi_step(parts, DT, &last_error));
        expect_equal(whole, parts, communicator, step);
    }
}

static drove_mpi_stats measure(const drove_mpi_flock *flock) {
    drove_mpi_stats stats;
    drove_mpi_measure(flock, &stats, sizeof stats);
    return stats;
}

static uint64_t over_ranks(uint64_t value, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, operation, MPI_COMM_WORLD);
    return value;
}

static drove_mpi_stats compare(int steps) {
    drove_flock *whole = make_whole();
    drove_mpi_flock *parts = make_parts();
    step_both(whole, parts, MPI_COMM_WORLD, steps);
    drove_mpi_stats stats = measure(parts);
    drove_flock_destroy(whole);
    drove_mpi_destroy(parts);
    return stats;
}

static void give_bodies(float radius) {
    for (uint32_t i = 0; i < world.count; i++) world.birds[i].radius = radius;
}

static void wrap(double side) {
    world.options.wrap_x = side;
    world.options.wrap_y = side;
    world.options.wrap_z = world.options.dimensions == 3 ? side : 0;
}

TEST(an_open_flock_keeps_its_bits_as_agents_are_handed_over) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        scatter(2000, dimensions, dimensions == 2 ? 90 : 40, 6);
        drove_mpi_stats stats = compare(70);
        assert_int_equal(over_ranks(stats.handed_over, MPI_SUM) >
                             world.count * (ranks - 1.0) / ranks + 20,
                         ranks > 1);
        assert_int_equal(stats.ghosts > 0, ranks > 1);
    }
}

TEST(a_wrapped_world_keeps_its_bits) {
    const double sides[] = {10.0, 23.7, 61.3};
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        for (size_t s = 0; s < sizeof sides / sizeof *sides; s++) {
            scatter(s ? 900 : 100, dimensions, sides[s], 8);
            wrap(sides[s]);
            if (s == 1) world.options.wrap_y = 0;
            world.birds[0].at[0] = sides[s];
            world.birds[1].at[0] = -1e-9;
            compare(40);
        }
    }
}

TEST(bodies_keep_their_bits_in_a_crush) {
    for (int kind = 0; kind < 4; kind++) {
        const double side = kind & 1 ? 12 : 34;
        scatter(1200, kind & 1 ? 3 : 2, side, 3);
        give_bodies(0.45f);
        if (kind & 2) wrap(side);
        world.birds[5].radius = 1.9f;
        compare(35);
    }
}

TEST(every_field_travels_with_its_agent) {
    for (int has_bodies = 0; has_bodies < 2; has_bodies++) {
        scatter(1500, 2, 70, 4);
        give_bodies(has_bodies ? 0.25f : 0);
        world.has_every_field = true;
        world.profiles[1].sight = 11;
        world.profiles[1].responsiveness = 2;
        world.profiles[1].look_ahead = 2;
        world.options.fixed_origin = 1;
        world.options.min_x = 0;
        world.options.max_x = 70;
        for (uint32_t i = 0; i < world.count; i++) {
            Bird *bird = &world.birds[i];
            bird->profile = i % 9 == 0;
            bird->group = i % 3;
            bird->ghost = i % 50 == 0;
            bird->mass = 1 + (float)(i % 4);
            bird->max_speed = 3 + (float)(i % 5);
            bird->force[i % 2] = 2;
            bird->wanted[1 - i % 2] = -4;
        }
        compare(50);
    }
}

TEST(only_the_ranks_that_give_wanted_velocities_have_agents_with_them) {
    scatter(600, 2, 50, 1);
    drove_flock *whole;
    succeeds(drove_flock_create(&world.options, &whole, &last_error));
    succeeds(drove_flock_set_profiles(whole, world.profiles, 2, &last_error));
    drove_mpi_flock *parts = make_empty(MPI_COMM_WORLD);
    for (int giver = 0; giver < ranks; giver++) {
        Bird *first = &world.birds[600 / (size_t)ranks * (size_t)giver];
        drove_agents share = motion_of(first, 600 / (size_t)ranks);
        if (giver == 0)
            share.wanted = drove_floats(first->wanted, first->wanted + 1, sizeof *first);
        succeeds(drove_flock_add(whole, &share, &last_error));
        if (giver == rank) succeeds(drove_mpi_add(parts, &share, &last_error));
    }
    step_both(whole, parts, MPI_COMM_WORLD, 20);
    drove_flock_destroy(whole);
    drove_mpi_destroy(parts);
}

TEST(an_id_that_is_given_twice_is_refused) {
    scatter(600, 2, 50, 1);
    world.birds[599].id = world.birds[1].id;
    drove_mpi_flock *parts = make_empty(MPI_COMM_WORLD);
    fails(add_shares(parts), DROVE_BAD_INPUT, "the id ");
    world.birds[599].id++;
    succeeds(add_shares(parts));
    drove_mpi_destroy(parts);
}

TEST(a_budget_keeps_its_bits) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        scatter(3000, dimensions, dimensions == 2 ? 70 : 25, 4);
        for (uint32_t i = 0; i < world.count; i += 2) world.birds[i].at[0] *= 3;
        world.options.budget = 12;
        compare(20);
    }
}

TEST(a_clump_of_coincident_agents_and_far_strays_keep_their_bits) {
    for (int has_bodies = 0; has_bodies < 2; has_bodies++) {
        scatter(600, 2, 30, 1);
        give_bodies(has_bodies ? 0.2f : 0);
        for (uint32_t i = 0; i < 300; i++)
            world.birds[i] =
                (Bird){{15, 15}, .id = world.birds[i].id, .radius = world.birds[i].radius};
        for (uint32_t i = 300; i < 330; i++)
            world.birds[i].at[i % 2] += (i % 4 < 2 ? 1 : -1) * pow(1.6, i - 295);
        compare(40);
    }
}

TEST(ranks_may_hold_nobody) {
    for (uint32_t count = 0; count < 4; count++) {
        scatter(count, 2, 3, 1);
        compare(40);
        wrap(12);
        give_bodies(0.5f);
        compare(10);
    }
}

TEST(an_agent_may_cross_several_ranks_in_a_step) {
    scatter(800, 2, 12, 1);
    for (uint32_t i = 0; i < world.count; i++) world.birds[i].at[0] *= 25;
    world.options.wrap_x = 300;
    world.profiles[0].max_speed = 6000;
    for (uint32_t i = 0; i < world.count; i += 40)
        world.birds[i].velocity[0] = i % 80 ? 4100 : -5300;
    compare(20);
}

TEST(the_origin_and_the_borders_follow_a_flock_that_travels) {
    scatter(700, 2, 60, 1);
    world.profiles[0].max_speed = 1000;
    for (uint32_t i = 0; i < world.count; i++) {
        world.birds[i].at[1] += 5e6;
        world.birds[i].velocity[0] += 900;
    }
    drove_mpi_stats stats = compare(300);
    assert_true(stats.origin_x > 1000 && stats.origin_y > 4e6);
    assert_int_equal(stats.rebalances > 1, ranks > 1);
}

TEST(the_borders_move_as_the_flock_gathers) {
    scatter(3000, 2, 200, 1);
    world.has_every_field = true;
    world.profiles[0].max_speed = 40;
    world.profiles[0].max_acceleration = 400;
    world.profiles[0].responsiveness = 10;
    for (Bird *bird = world.birds; bird < world.birds + world.count; bird++)
        for (int axis = 0; axis < 2; axis++) bird->wanted[axis] = -0.2f * (float)bird->at[axis];
    drove_mpi_flock *flock = make_parts();
    for (int step = 0; step < 98; step++) succeeds(drove_mpi_step(flock, DT, &last_error));
    assert_true(over_ranks(drove_mpi_count(flock), MPI_MAX) * ranks < 1.6 * world.count);
    drove_mpi_destroy(flock);
}

TEST(a_host_changes_the_forces_between_steps) {
    static Bird own[MAX_AGENTS];
    scatter(500, 2, 40, 2);
    world.has_every_field = true;
    drove_flock *whole = make_whole();
    drove_mpi_flock *parts = make_parts();
    drove_agents agents = motion_of(own, drove_mpi_count(parts));
    succeeds(drove_mpi_read(parts, &agents, &last_error));
    assert_int_equal(drove_mpi_write(parts, &agents, &last_error), DROVE_UNSUPPORTED);
    for (size_t i = 0; i < agents.count; i++) own[i].force[0] = (float)(own[i].id % 5);
    for (size_t i = 0; i < world.count; i++)
        world.birds[i].force[0] = (float)(world.birds[i].id % 5);
    agents = (drove_agents){sizeof agents, agents.count,
                            .force = drove_floats(own->force, own->force + 1, sizeof *own)};
    succeeds(drove_mpi_write(parts, &agents, &last_error));
    agents = (drove_agents){sizeof agents, world.count, .force = inputs_of(world.birds, 0).force};
    succeeds(drove_flock_write(whole, NULL, &agents, &last_error));
    step_both(whole, parts, MPI_COMM_WORLD, 30);
    drove_flock_destroy(whole);
    drove_mpi_destroy(parts);
}

TEST(a_checkpoint_resumes_on_a_part_of_the_ranks) {
    char path[] = "/tmp/drove-checkpoint-XXXXXX";
    if (rank == 0) assert_int_equal(close(mkstemp(path)), 0);
    MPI_Bcast(path, sizeof path, MPI_CHAR, 0, MPI_COMM_WORLD);
    scatter(900, 3, 25, 1);
    give_bodies(0.3f);
    world.profiles[0].max_speed = 1000;
    for (uint32_t i = 0; i < world.count; i++) world.birds[i].velocity[2] += 900;
    drove_flock *whole = make_whole();
    drove_mpi_flock *parts = make_parts();
    step_both(whole, parts, MPI_COMM_WORLD, 50);
    succeeds(drove_mpi_save(parts, path, 77, &last_error));
    drove_mpi_destroy(parts);

    MPI_Comm half;
    uint64_t label;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    parts = make_empty(half);
    succeeds(drove_mpi_load(parts, path, &label, &last_error));
    assert_int_equal(label, 77);
    step_both(whole, parts, half, 100);
    assert_int_equal(measure(parts).steps, 150);
    drove_mpi_destroy(parts);
    drove_flock_destroy(whole);
    MPI_Comm_free(&half);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) unlink(path);
}

TEST(bad_input_on_one_rank_is_refused_on_all) {
    drove_mpi_flock *flock;
    scatter(100, 2, 20, 1);
    if (ranks > 1) {
        world.profiles[1].sight += rank == 1;
        fails(drove_mpi_create(MPI_COMM_WORLD, NULL, world.profiles, 2, &flock, &last_error),
              DROVE_BAD_INPUT, "different profiles");
        world.profiles[1] = world.profiles[0];
    }
    drove_options walled = world.options;
    walled.max_x = rank == ranks - 1 ? 50 : INFINITY;
    fails(drove_mpi_create(MPI_COMM_WORLD, &walled, NULL, 0, &flock, &last_error),
          DROVE_UNSUPPORTED, "walls need fixed_origin");
    assert_null(flock);

    flock = make_empty(MPI_COMM_WORLD);
    world.birds[99].at[1] = NAN;
    fails(add_shares(flock), DROVE_BAD_INPUT, "position");
    world.birds[99].at[1] = 1;
    succeeds(add_shares(flock));
    fails(add_shares(flock), DROVE_BAD_INPUT, "has its agents already");
    fails(drove_mpi_step(flock, rank == ranks - 1 ? -DT : DT, &last_error), DROVE_BAD_INPUT,
          "dt must be");
    fails(drove_mpi_save(flock, "/no/such/folder", 0, &last_error), DROVE_BAD_INPUT,
          "cannot write it");
    drove_flock *whole = make_whole();
    step_both(whole, flock, MPI_COMM_WORLD, 3);
    drove_flock_destroy(whole);
    drove_mpi_destroy(flock);
}

static long allocations_left, blocks_held;

static void *allocate_until_told(void *context, size_t bytes) {
    (void)context;
    if (rank == ranks - 1 && allocations_left-- <= 0) return NULL;
    blocks_held++;
    return malloc(bytes);
}

static void release_counted(void *context, void *block, size_t bytes) {
    (void)context;
    (void)bytes;
    blocks_held--;
    free(block);
}

TEST(running_out_of_memory_on_one_rank_at_any_point_ends_all_alike) {
    for (int has_bodies = 0; has_bodies < 2; has_bodies++) {
        scatter(200, 2, 30, 30);
        give_bodies(has_bodies ? 0.3f : 0);
        world.options.allocate = allocate_until_told;
        world.options.release = release_counted;
        drove_status status = DROVE_OUT_OF_MEMORY;
        for (long allowed = 0; status != DROVE_OK; allowed++) {
            drove_mpi_flock *flock;
            allocations_left = allowed;
            status = drove_mpi_create(MPI_COMM_WORLD, &world.options, world.profiles, 2, &flock,
                                      &last_error);
            if (status == DROVE_OK) status = add_shares(flock);
            for (int step = 0; status == DROVE_OK && step < 4; step++)
                status = drove_mpi_step(flock, DT, &last_error);
            if (status != DROVE_OK) fails(status, DROVE_OUT_OF_MEMORY, "memory");
            assert_int_equal(over_ranks(status, MPI_MAX), status);
            drove_mpi_destroy(flock);
            assert_int_equal(blocks_held, 0);
        }
    }
}

int main(int argc, char **argv) {
    int support;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* or the other ranks would wait for this one */
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    if (rank > 0 && !freopen("/dev/null", "w", stdout)) return 1;
    const struct CMUnitTest tests[] = {
        T(an_open_flock_keeps_its_bits_as_agents_are_handed_over),
        T(a_wrapped_world_keeps_its_bits),
        T(bodies_keep_their_bits_in_a_crush),
        T(every_field_travels_with_its_agent),
        T(only_the_ranks_that_give_wanted_velocities_have_agents_with_them),
        T(an_id_that_is_given_twice_is_refused),
        T(a_budget_keeps_its_bits),
        T(a_clump_of_coincident_agents_and_far_strays_keep_their_bits),
        T(ranks_may_hold_nobody),
        T(an_agent_may_cross_several_ranks_in_a_step),
        T(the_origin_and_the_borders_follow_a_flock_that_travels),
        T(the_borders_move_as_the_flock_gathers),
        T(a_host_changes_the_forces_between_steps),
        T(a_checkpoint_resumes_on_a_part_of_the_ranks),
        T(bad_input_on_one_rank_is_refused_on_all),
        T(running_out_of_memory_on_one_rank_at_any_point_ends_all_alike)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failed != 0;
}
