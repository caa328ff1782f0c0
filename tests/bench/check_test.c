/* The check that comes before any timing must catch an engine that does other work. */
#include "check.h"
#include "harness.h"
#include "runner.h"
#include "testing.h"

static drove_profile profile_in_use;

static void *open_tampered(const Scene *scene, const drove_options *options) {
    void *state = resident_engine.open(scene, options);
    use_profile(resident_engine.flock(state), profile_in_use);
    return state;
}

static Engine tampered_engine(drove_profile profile) {
    Engine engine = resident_engine;
    engine.open = open_tampered;
    profile_in_use = profile;
    return engine;
}

static bool passes(Scene scene, drove_profile profile) {
    Engine engine = tampered_engine(profile);
    drove_options options = options_for(&scene, DROVE_ISA_BEST, 1);
    void *state = engine.open(&scene, &options);
    bool passed = check_engine(&engine, state, &scene, &options, &last_error);
    engine.close(state);
    free_scene(&scene);
    return passed;
}

TEST(right_work_passes_at_any_size_and_density) {
    for (uint32_t seed = 1; seed <= 60; seed++) {
        uint32_t count = seed * seed;
        if (!passes(uniform_scene(count, 0.5 * seed * (seed % 7 + 1), seed), standard_profile()) ||
            !passes(scattered_scene(count, 20, seed), standard_profile()) ||
            !passes(pile_scene(count, seed), standard_profile()))
            fail_msg("seed %u: %s", seed, last_error.message);
    }
}

TEST(each_rule_a_little_off_fails) {
    for (int field = 0; field < 6; field++) {
        drove_profile p = standard_profile();
        float *fields[] = {&p.sight,    &p.view_degrees, &p.space,
                           &p.cohesion, &p.alignment,    &p.separation};
        *fields[field] *= 0.98f;
        assert_false(passes(uniform_scene(3000, 20, 1), p));
        assert_non_null(strstr(last_error.message, "the reference says"));
    }
}

TEST(scenes_that_leave_little_to_compare_still_catch_it) {
    drove_profile aloof = standard_profile();
    aloof.cohesion = 0;
    for (int right = 0; right < 2; right++) {
        Scene lattice = uniform_scene(400, 20, 1);
        Scene with_stray = uniform_scene(400, 20, 1);
        for (int i = 0, row = 0; i < 400; row = ++i / 20)
            lattice.agents[i] = (Agent){(float)(i % 20), (float)row, 1, 0};
        with_stray.agents[1].x = 5e6f;
        with_stray.side = 0;
        assert_int_equal(passes(lattice, right ? standard_profile() : aloof), right);
        assert_int_equal(passes(with_stray, right ? standard_profile() : aloof), right);
        assert_int_equal(passes(pile_scene(400, 1), right ? standard_profile() : aloof), right);
    }
}

static Scene small_scene(const Point *point) { return uniform_scene(point->sheep, 20, 1); }

TEST(a_failed_check_fails_the_run) {
    static Plan plan = {.count = 1};
    drove_profile blind = standard_profile();
    blind.sight = 1;
    Engine engine = tampered_engine(blind);
    Scenario scenario = {.name = "tampered", .make = small_scene, .engine = &engine};
    plan.points[0] = (Point){"tampered", &scenario, .sheep = 100, .threads = 1};
    Machine machine;
    harness_start(&(int){1}, (char *[]){"test", NULL});
    open_machine(&machine, PIN_NONE);
    assert_int_equal(run_plan(&plan, &(Settings){0}, &machine, &(Outputs){0}), RUN_FAILED);
    close_machine(&machine);
}

/* Each is added to what the real engine reports. */
static struct {
    Agent agent;
    uint32_t seen;
} slip;
static Visitor true_visitor;

static void show_with_slip(void *context, uint32_t index, Agent agent, uint32_t seen) {
    agent.y += slip.agent.y;
    agent.vx += slip.agent.vx;
    true_visitor(context, index, agent, seen + slip.seen);
}

static void visit_with_slip(void *state, Visitor visitor, void *context) {
    true_visitor = visitor;
    resident_engine.visit(state, show_with_slip, context);
}

TEST(a_slip_in_the_place_the_velocity_or_the_count_alone_fails) {
    enum { NOTHING, PLACE, VELOCITY, COUNT, KINDS };
    Scene scene = uniform_scene(500, 20, 1);
    drove_options options = options_for(&scene, DROVE_ISA_BEST, 1);
    Engine engine = resident_engine;
    engine.visit = visit_with_slip;
    void *state = engine.open(&scene, &options);
    for (int kind = NOTHING; kind < KINDS; kind++) {
        slip.agent.y = kind == PLACE ? 0.001f : 0;
        slip.agent.vx = kind == VELOCITY ? 0.001f : 0;
        slip.seen = kind == COUNT;
        assert_int_equal(check_engine(&engine, state, &scene, &options, &last_error),
                         kind == NOTHING);
    }
    engine.close(state);
    free_scene(&scene);
}

RUN_TESTS(T(right_work_passes_at_any_size_and_density), T(each_rule_a_little_off_fails),
          T(scenes_that_leave_little_to_compare_still_catch_it), T(a_failed_check_fails_the_run),
          T(a_slip_in_the_place_the_velocity_or_the_count_alone_fails))
