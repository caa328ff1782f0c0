/* What a host can do between the phases: its own loops, box queries and signals. */
#include "testing.h"

enum { COUNT = 5000, PADDED = COUNT + 16 };

static drove_arrays binned(drove_flock *flock) {
    drove_flock_bin(flock);
    return arrays_of(flock);
}

static void count_visits(void *visits, uint32_t begin, uint32_t end, uint32_t worker) {
    for (uint32_t i = begin; i < end; i++) ((int *)visits)[i] += worker < 3 ? 1 : 100;
}

TEST(a_hosts_loop_visits_everything_once) {
    Scene scene = uniform_scene(COUNT, 20, 1);
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 3);
    static const uint32_t grains[] = {0, 1, 7, COUNT, UINT32_MAX};
    static int visits[PADDED];
    for (int g = 0; g < 5; g++) {
        drove_flock_parallel_for(flock, COUNT, grains[g], count_visits, visits);
        drove_flock_parallel_for(flock, 0, grains[g], count_visits, visits);
    }
    for (int i = 0; i < PADDED; i++) assert_int_equal(visits[i], i < COUNT ? 5 : 0);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

static void note_job(void *workers, uint32_t begin, uint32_t end, uint32_t worker) {
    ((uint32_t *)workers)[begin] += (end - begin) * (worker + 1);
}

static void run_last_first(void *context, drove_job job, void *job_context, uint32_t count) {
    *(uint32_t *)context = count;
    while (count--) job(job_context, count);
}

TEST(jobs_use_every_thread_of_an_empty_flock) {
    uint32_t asked = 0;
    uint32_t workers[7] = {0};
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = 3;
    options.executor = run_last_first;
    options.executor_context = &asked;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    drove_flock_run_jobs(flock, 7, note_job, workers);
    assert_int_equal(asked, 3);
    for (int job = 0; job < 7; job++) assert_int_equal(workers[job], 3);
    drove_flock_destroy(flock);
}

TEST(the_origin_can_be_set_only_to_where_it_might_be) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    succeeds(drove_flock_set_origin(flock, (drove_origin){128, -64, 0, 5, 6}, &last_error));
    const drove_origin wrong[] = {{1}, {NAN}, {0, 64e8}, {0, 0, 64}};
    for (int w = 0; w < 4; w++)
        assert_int_equal(drove_flock_set_origin(flock, wrong[w], &last_error), DROVE_BAD_INPUT);
    drove_origin origin = drove_flock_origin(flock);
    assert_true(origin.x == 128 && origin.y == -64 && origin.steps == 5 && origin.placed == 6);
    drove_flock_destroy(flock);
}

static void add_length(void *total, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    *(uint64_t *)total += end - begin;
}

TEST(restored_agents_keep_the_bits_that_adding_would_round) {
    float x[] = {1e-3f, 5000}, y[] = {0, 5000}, vx[] = {1e-20f, 1}, vy[] = {3e-21f, 0};
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.wrap_x = 6000;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    succeeds(drove_flock_set_origin(flock, (drove_origin){.y = 6400}, &last_error));
    drove_agents agents = batch_of(2);
    agents.position = drove_floats(x, y, 0);
    agents.velocity = drove_floats(vx, vy, 0);
    succeeds(drove_flock_restore(flock, &agents, &last_error));
    drove_arrays arrays;
    drove_flock_arrays(flock, &arrays, sizeof arrays);
    assert_true(arrays.origin_y == 6400);
    assert_memory_equal(arrays.x, x, sizeof x);
    assert_memory_equal(arrays.y, y, sizeof y);
    assert_memory_equal(arrays.vx, vx, sizeof vx);
    assert_memory_equal(arrays.vy, vy, sizeof vy);
    x[1] = 6001;
    fails(drove_flock_restore(flock, &agents, &last_error), DROVE_BAD_INPUT,
          "agent 1 lies outside");
    assert_int_equal(last_error.index, 1);
    drove_flock_destroy(flock);
}

TEST(a_hosts_loop_may_be_as_long_as_its_type_allows) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    uint64_t total = 0;
    drove_flock_parallel_for(flock, UINT32_MAX, 1500000000, add_length, &total);
    assert_int_equal(total, UINT32_MAX);
    drove_flock_destroy(flock);
}

TEST(a_query_leaves_the_last_steps_times) {
    Scene scene = uniform_scene(COUNT, 20, 1);
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 1);
    drove_flock_time_phases(flock, 1);
    take_steps(flock, 1);
    double forces = stats_of(flock).forces_seconds;
    size_t found;
    succeeds(drove_flock_query(flock, 0, 0, 1, NULL, NULL, 0, &found, &last_error));
    assert_true(forces > 0 && stats_of(flock).forces_seconds == forces);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

typedef struct Trace {
    int forces, others;
    drove_loop_part last;
} Trace;

static void check_part(void *context, const drove_loop_part *part) {
    Trace *trace = context;
    assert_true(part->loop_began <= part->began && part->began <= part->ended &&
                part->ended <= part->loop_ended);
    assert_true(part->worker < part->workers && part->workers <= part->wanted);
    assert_true(part->worker ? part->worker == trace->last.worker + 1
                             : part->loop_began >= trace->last.loop_ended);
    trace->forces += part->worker == 0 && !strcmp(part->phase, "forces");
    trace->others += !strcmp(part->phase, "other");
    trace->last = *part;
}

TEST(a_tracer_sees_each_workers_part_and_changes_nothing) {
    Scene scene = uniform_scene(3000, 20, 1);
    for (uint32_t threads = 1; threads <= 2; threads++) {
        drove_flock *plain = flock_of(&scene, DROVE_ISA_BEST, threads);
        drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, threads);
        Trace trace = {0};
        drove_flock_trace(flock, check_part, &trace);
        take_steps(flock, 1);
        assert_true(trace.forces == 0 && trace.others > 0 && trace.last.wanted == threads);
        drove_flock_time_phases(flock, 1);
        take_steps(flock, 3);
        drove_flock_trace(flock, NULL, NULL);
        take_steps(flock, 1);
        assert_int_equal(trace.forces, 3);
        take_steps(plain, 5);
        assert_true(drove_flock_hash(flock) == drove_flock_hash(plain));
        drove_flock_destroy(plain);
        drove_flock_destroy(flock);
    }
    free_scene(&scene);
}

static void check_spans(float east, float north) {
    Scene scene = uniform_scene(COUNT, 20, 2);
    scene.side = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        scene.agents[i].x += east;
        scene.agents[i].y += north;
    }
    double left = east + 31;
    double bottom = north + 42;
    double right = east + 77;
    double top = north + 68;
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 1);
    drove_span spans[16];
    for (int steps = 0; steps < 2; steps++) { /* unbinned, nobody can be ruled out */
        take_steps(flock, steps);
        assert_int_equal(drove_flock_spans(flock, left, bottom, right, top, spans, 16), 1);
        assert_int_equal(spans[0].end - spans[0].begin, scene.count);
    }
    drove_arrays a = binned(flock);
    size_t count = drove_flock_spans(flock, left, bottom, right, top, spans, 16);
    size_t next = 0;
    assert_in_range(count, 6, 7);
    assert_int_equal(drove_flock_spans(flock, left, bottom, right, top, NULL, 0), count);
    for (uint32_t i = 0; i < COUNT; i++) {
        next += next < count && i >= spans[next].end;
        bool listed = next < count && i >= spans[next].begin;
        double outside = fmax(fabs(a.origin_x + a.x[i] - east - 54) - 23,
                              fabs(a.origin_y + a.y[i] - north - 55) - 13);
        assert_true(listed ? outside < 5 : outside > 0);
    }
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(spans_hold_the_box_and_little_else) {
    check_spans(0, 0);
    check_spans(3000, -7000); /* the origin moves there */
}

TEST(each_hears_the_loudest_other_within_sight) {
    Scene scene = uniform_scene(COUNT, 20, 3);
    static float signal[PADDED], heard[PADDED];
    uint64_t random = 1;
    for (int i = 0; i < PADDED; i++) signal[i] = (float)(next_random(&random) - 0.9);
    for_each_isa(isa) {
        drove_flock *flock = flock_of(&scene, isa, 2);
        fails(drove_flock_listen(flock, signal, heard, &last_error), DROVE_BAD_INPUT, "bin first");
        drove_arrays a = binned(flock);
        succeeds(drove_flock_listen(flock, signal, heard, &last_error));
        for (int i = 0; i < COUNT; i += 7) {
            float surely = 0;
            float perhaps = 0;
            for (int j = 0; j < COUNT; j++) {
                float apart = j == i ? 99 : hypotf(a.x[j] - a.x[i], a.y[j] - a.y[i]);
                if (apart < 4.999f) surely = fmaxf(surely, signal[j]);
                if (apart < 5.001f) perhaps = fmaxf(perhaps, signal[j]);
            }
            assert_true(heard[i] == surely || heard[i] == perhaps);
        }
        drove_flock_destroy(flock);
    }
    free_scene(&scene);
}

TEST(a_fixed_origin_stays_put) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    for (options.fixed_origin = 0; options.fixed_origin < 2; options.fixed_origin++) {
        drove_flock *flock;
        succeeds(drove_flock_create(&options, &flock, &last_error));
        add_one(flock, 6400, 0, 1, 0);
        take_steps(flock, 100);
        assert_near(binned(flock).origin_x, options.fixed_origin ? 0 : 6400, 0);
        drove_flock_destroy(flock);
    }
}

static void push_sideways(void *context, const drove_arrays *a, uint32_t begin, uint32_t end,
                          uint32_t worker) {
    (void)context;
    (void)worker;
    for (uint32_t i = begin; i < end; i++) a->acceleration_x[i] += 0.1f * (float)a->seen[i];
}

static void go_halfway(void *context, const drove_arrays *a, uint32_t begin, uint32_t end,
                       uint32_t worker) {
    (void)context;
    (void)worker;
    for (uint32_t i = begin; i < end; i++) a->y[i] = (a->y[i] + a->previous_y[i]) / 2;
}

TEST(a_step_with_hooks_is_the_phases_with_loops_between) {
    Scene scene = uniform_scene(COUNT, 20, 1);
    drove_flock *fused = flock_of(&scene, DROVE_ISA_BEST, 3);
    drove_flock *apart = flock_of(&scene, DROVE_ISA_BEST, 1);
    drove_arrays arrays;
    for (int step = 0; step < 20; step++) {
        succeeds(drove_flock_step_with(fused, 0.05f, push_sideways, go_halfway, NULL, &last_error));
        drove_flock_steer(apart);
        drove_flock_arrays(apart, &arrays, sizeof arrays);
        push_sideways(NULL, &arrays, 0, COUNT, 0);
        succeeds(drove_flock_integrate(apart, 0.05f, &last_error));
        drove_flock_arrays(apart, &arrays, sizeof arrays);
        go_halfway(NULL, &arrays, 0, COUNT, 0);
    }
    succeeds(drove_flock_step_with(fused, 0.05f, NULL, NULL, NULL, &last_error));
    succeeds(drove_flock_step(apart, 0.05f, &last_error));
    fails(drove_flock_step_with(fused, 0, NULL, NULL, NULL, &last_error), DROVE_BAD_INPUT,
          "dt is 0");
    assert_int_equal(drove_flock_hash(fused), drove_flock_hash(apart));
    drove_flock_destroy(fused);
    drove_flock_destroy(apart);
    free_scene(&scene);
}

/* A second call on as many agents takes a shorter way in. */
TEST(a_repeated_steering_call_gives_the_same_bits_and_the_same_refusals) {
    static float results[2][COUNT][2];
    Scene scene = uniform_scene(COUNT, 20, 1);
    scene.agents[7].vx = scene.agents[7].vy = 0;
    scene.agents[8].vx = scene.agents[8].vy = 1e-11f;
    drove_agents agents = agents_of(&scene);
    drove_flock *flock;
    succeeds(drove_flock_create(NULL, &flock, &last_error));
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    for (int call = 0; call < 2; call++) {
        out.acceleration =
            drove_floats(&results[call][0][0], &results[call][0][1], sizeof results[0][0]);
        succeeds(drove_steer(flock, &agents, &out, &last_error));
    }
    assert_memory_equal(results[0], results[1], sizeof results[0]);
    size_t found[2];
    succeeds(drove_flock_query(flock, 50, 50, 10, NULL, NULL, 0, &found[0], &last_error));
    for (uint32_t i = 0; i < COUNT; i++) scene.agents[i].x /= 2;
    scene.agents[4000].vy = NAN;
    fails(drove_steer(flock, &agents, &out, &last_error), DROVE_BAD_INPUT, "agent 4000: velocity");
    succeeds(drove_flock_query(flock, 50, 50, 10, NULL, NULL, 0, &found[1], &last_error));
    assert_int_equal(found[0], found[1]);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

/* Steers `before` and then `agents`, which must get what a new flock gives them. */
static void check_second_call(const drove_agents *before, const drove_agents *agents) {
    drove_flock *used = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_flock *fresh = empty_flock(DROVE_ISA_BEST, 1, 0);
    SteeringResult *first = steer(used, before);
    SteeringResult *got = steer(used, agents);
    SteeringResult *wanted = steer(fresh, agents);
    assert_memory_not_equal(first, wanted, agents->count * sizeof *got);
    assert_memory_equal(got, wanted, agents->count * sizeof *got);
    free(first);
    free(got);
    free(wanted);
    drove_flock_destroy(used);
    drove_flock_destroy(fresh);
}

TEST(a_repeated_steering_call_notices_new_headings_groups_and_places) {
    enum { FEW = 200 };
    static float east[FEW], north[FEW];
    static uint32_t groups[FEW];
    static double far_x[FEW], far_y[FEW];
    Scene scene = uniform_scene(FEW, 20, 1);
    for (uint32_t i = 0; i < FEW; i++) {
        scene.agents[i].vx = scene.agents[i].vy = 0;
        east[i] = 1;
        groups[i] = i % 2;
        far_x[i] = 500000 + 0.9 * scene.agents[i].x;
        far_y[i] = 5000000 + 0.9 * scene.agents[i].y;
    }
    drove_agents plain = agents_of(&scene);
    drove_agents changed[] = {plain, plain, plain};
    changed[0].heading = drove_floats(east, north, 0);
    changed[1].group = drove_strided(groups, 0);
    changed[2].position = drove_doubles(far_x, far_y, 0);
    for (int c = 0; c < 3; c++) {
        check_second_call(&plain, &changed[c]);
        check_second_call(&changed[c], &plain);
    }
    free_scene(&scene);
}

RUN_TESTS(T(restored_agents_keep_the_bits_that_adding_would_round),
          T(jobs_use_every_thread_of_an_empty_flock),
          T(the_origin_can_be_set_only_to_where_it_might_be),
          T(a_hosts_loop_may_be_as_long_as_its_type_allows), T(a_query_leaves_the_last_steps_times),
          T(a_tracer_sees_each_workers_part_and_changes_nothing),
          T(a_repeated_steering_call_gives_the_same_bits_and_the_same_refusals),
          T(a_step_with_hooks_is_the_phases_with_loops_between),
          T(a_hosts_loop_visits_everything_once), T(spans_hold_the_box_and_little_else),
          T(each_hears_the_loudest_other_within_sight), T(a_fixed_origin_stays_put),
          T(a_repeated_steering_call_notices_new_headings_groups_and_places))
