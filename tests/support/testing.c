#include "testing.h"

drove_error last_error;

void expect_status(drove_status got, drove_status want, const char *words, const char *file,
                   int line) {
    if (got != want || !strstr(last_error.message, words)) {
        print_error("status %d, '%s'; wanted %d, '%s'\n", got, last_error.message, want, words);
        _fail(file, line);
    }
    last_error.message[0] = '\0';
}

void expect_below(double low, double high, const char *what, const char *file, int line) {
    if (low < high) return;
    print_error("%s is false: they are %g and %g\n", what, low, high);
    _fail(file, line);
}

void expect_near(double got, double want, double within, const char *what, const char *file,
                 int line) {
    if (fabs(got - want) <= within) return;
    print_error("%s is %.9g; wanted %.9g within %g\n", what, got, want, within);
    _fail(file, line);
}

drove_isa next_isa(drove_isa after) {
    for (drove_isa isa = after + 1; drove_isa_name(isa); isa++)
        if (drove_isa_available(isa)) return isa;
    return DROVE_ISA_BEST;
}

Scene box_scene(Box box, uint32_t count, uint64_t seed) {
    Scene scene = box.extent[2] < 0 ? uniform_scene(count, 1, seed) : volume_scene(count, 1, seed);
    for (Agent *a = scene.agents; a < scene.agents + count; a++) {
        a->x = a->x / scene.side * box.extent[0];
        a->y = a->y / scene.side * box.extent[1];
        if (scene.is_volume) a->z = a->z / scene.side * box.extent[2];
    }
    scene.side = 0;
    for (int axis = 0; axis < 3; axis++)
        if (box.wraps >> axis & 1) scene.period[axis] = box.extent[axis];
    return scene;
}

drove_agents batch_of(size_t count) {
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    return agents;
}

drove_flock *empty_flock_like(const Scene *scene, drove_isa isa, uint32_t threads) {
    drove_options options = options_for(scene, isa, threads);
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    return flock;
}

drove_flock *empty_flock(drove_isa isa, uint32_t threads, uint32_t budget) {
    return empty_flock_like(&(Scene){.budget = budget}, isa, threads);
}

drove_flock *flock_of(const Scene *scene, drove_isa isa, uint32_t threads) {
    drove_options options = options_for(scene, isa, threads);
    return flock_for(scene, &options);
}

void use_profile(drove_flock *flock, drove_profile profile) {
    succeeds(drove_flock_set_profiles(flock, &profile, 1, &last_error));
}

void take_steps(drove_flock *flock, int steps) {
    while (steps-- > 0) succeeds(drove_flock_step(flock, STEP_SECONDS, &last_error));
}

drove_stats stats_of(const drove_flock *flock) {
    drove_stats stats;
    drove_flock_stats(flock, &stats, sizeof stats);
    return stats;
}

drove_arrays arrays_of(drove_flock *flock) {
    drove_arrays arrays;
    drove_flock_arrays(flock, &arrays, sizeof arrays);
    return arrays;
}

static drove_agents view_of(const drove_flock *flock, AgentSnapshot *first, size_t count) {
    drove_agents agents = batch_of(count);
    agents.position = drove_doubles(first->at, first->at + 1, sizeof *first);
    agents.velocity = drove_floats(first->velocity, first->velocity + 1, sizeof *first);
    agents.heading = drove_floats(first->heading, first->heading + 1, sizeof *first);
    agents.seen = drove_strided(&first->seen, sizeof *first);
    agents.handle = drove_strided(&first->handle, sizeof *first);
    if (stats_of(flock).cell_depth == 0) return agents;
    agents.position.z = drove_strided(first->at + 2, sizeof *first);
    agents.velocity.z = drove_strided(first->velocity + 2, sizeof *first);
    agents.heading.z = drove_strided(first->heading + 2, sizeof *first);
    return agents;
}

AgentSnapshot *read_all(drove_flock *flock) {
    AgentSnapshot *snapshots = allocate(drove_flock_count(flock), sizeof *snapshots);
    drove_agents agents = view_of(flock, snapshots, drove_flock_count(flock));
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    return snapshots;
}

AgentSnapshot read_one(drove_flock *flock, drove_handle handle) {
    AgentSnapshot snapshot = {0};
    drove_agents agents = view_of(flock, &snapshot, 1);
    succeeds(drove_flock_read(flock, &handle, &agents, &last_error));
    return snapshot;
}

drove_handle add_one(drove_flock *flock, double x, double y, float vx, float vy) {
    AgentSnapshot added = {.at = {x, y}, .velocity = {vx, vy}};
    drove_agents agents = view_of(flock, &added, 1);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    return added.handle;
}

SteeringResult *steer(drove_flock *flock, const drove_agents *agents) {
    SteeringResult *all = allocate(agents->count, sizeof *all);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.acceleration = drove_floats(all->acceleration, all->acceleration + 1, sizeof *all);
    out.cohesion = drove_floats(all->cohesion, all->cohesion + 1, sizeof *all);
    out.alignment = drove_floats(all->alignment, all->alignment + 1, sizeof *all);
    out.separation = drove_floats(all->separation, all->separation + 1, sizeof *all);
    out.seen = drove_strided(&all->seen, sizeof *all);
    if (agents->position.z.data) {
        out.acceleration.z = drove_strided(all->acceleration + 2, sizeof *all);
        out.cohesion.z = drove_strided(all->cohesion + 2, sizeof *all);
        out.alignment.z = drove_strided(all->alignment + 2, sizeof *all);
        out.separation.z = drove_strided(all->separation + 2, sizeof *all);
    }
    succeeds(drove_steer(flock, agents, &out, &last_error));
    return all;
}

SteeringResult *steer_scene(const Scene *scene, drove_profile profile, drove_isa isa,
                            uint32_t threads) {
    Scene without_walls = *scene;
    without_walls.side = 0;
    drove_flock *flock = empty_flock_like(&without_walls, isa, threads);
    drove_agents agents = agents_of(scene);
    use_profile(flock, profile);
    SteeringResult *steered = steer(flock, &agents);
    drove_flock_destroy(flock);
    return steered;
}

bool agrees_with_reference(const Scene *scene, uint32_t agent, const drove_profile *profile,
                           const uint32_t *groups, const SteeringResult *got, double slack) {
    Expected want = reference_rules(scene, agent, profile, groups, slack);
    for (int axis = 0; axis < 3; axis++)
        assert_near(got->separation[axis], want.separation[axis], want.separation_tolerance);
    if (want.borderline) return false;
    assert_int_equal(got->seen, want.seen);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(got->cohesion[axis], want.cohesion[axis], 2e-6 * profile->sight + slack);
        assert_near(got->alignment[axis], want.alignment[axis], 1e-5);
    }
    return true;
}

void check_against_reference(const Scene *scene, drove_profile profile, uint32_t spacing,
                             double slack) {
    SteeringResult *best = steer_scene(scene, profile, DROVE_ISA_BEST, 1);
    uint32_t checked = 0;
    uint32_t undecided = 0;
    for (uint32_t after = scene->count; after > 0; after -= after < spacing ? after : spacing) {
        undecided +=
            !agrees_with_reference(scene, after - 1, &profile, NULL, &best[after - 1], slack);
        checked++;
    }
    assert_true(undecided <= checked / 10);
    for_each_isa(isa) {
        SteeringResult *got = steer_scene(scene, profile, isa, 3);
        assert_memory_equal(got, best, scene->count * sizeof *got);
        free(got);
    }
    free(best);
}

static bool has_skipped;

void skip_because(const char *reason) {
    has_skipped = true;
    print_message("skipped: %s\n", reason);
    skip();
}

void skip_if_brief(void) {
    if (getenv("DROVE_TEST_BRIEF")) skip_because("DROVE_TEST_BRIEF is set");
}

int exit_status_of_tests(int failed) {
    const int skipped = 77; /* SKIP_RETURN_CODE in tests/CMakeLists.txt */
    if (failed) return 1;
    return has_skipped ? skipped : 0;
}
