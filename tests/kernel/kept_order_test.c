/* A flock with a skin, whose order is kept for some steps. */
#include "testing.h"

enum { COUNT = 3000 };
#define SKIN 0.8

static drove_flock *flock_with_skin(const Scene *scene, drove_isa isa, double skin) {
    drove_options options = options_for(scene, isa, 2);
    options.skin = skin;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    drove_agents agents = batch_of(scene->count);
    agents.position = drove_floats(&scene->agents->x, &scene->agents->y, sizeof(Agent));
    agents.velocity = drove_floats(&scene->agents->vx, &scene->agents->vy, sizeof(Agent));
    succeeds(drove_flock_add(flock, &agents, &last_error));
    drove_flock_bin(flock);
    return flock;
}

/* Moves everyone in the arrays by just under half the skin, each its own way. */
static void shift_all(drove_flock *flock) {
    drove_arrays arrays = arrays_of(flock);
    for (size_t i = 0; i < arrays.count; i++) {
        arrays.x[i] += 0.499f * (float)SKIN * cosf((float)arrays.index[i]);
        arrays.y[i] += 0.499f * (float)SKIN * sinf((float)arrays.index[i]);
    }
}

static size_t count_within(drove_flock *flock, double x, double y) {
    size_t found;
    succeeds(drove_flock_query(flock, x, y, 4, NULL, NULL, 0, &found, &last_error));
    return found;
}

/* How many agents see another number of others than they do in a flock that is sorted afresh. */
static int count_wrong(drove_isa isa, double skin) {
    Scene scene = box_scene((Box){{100, 100, PLANE}, 0}, COUNT, 1);
    drove_flock *kept = flock_with_skin(&scene, isa, skin);
    drove_flock *sorted = flock_with_skin(&scene, isa, 0);
    shift_all(kept);
    shift_all(sorted);
    static uint32_t order[COUNT];
    memcpy(order, arrays_of(kept).index, sizeof order);
    assert_true(drove_flock_keep_order(kept));
    drove_flock_bin(kept);
    drove_flock_bin(sorted);
    assert_memory_equal(arrays_of(kept).index, order, sizeof order);
    int wrong = 0;
    for (int n = 0; n < 400; n++)
        wrong += count_within(kept, n % 20 * 5.1, n * 0.26) !=
                 count_within(sorted, n % 20 * 5.1, n * 0.26);
    take_steps(kept, 1);
    take_steps(sorted, 1);
    AgentSnapshot *got = read_all(kept);
    AgentSnapshot *wanted = read_all(sorted);
    for (int i = 0; i < COUNT; i++)
        wrong += got[i].seen != wanted[i].seen ||
                 fabsf(got[i].velocity[0] - wanted[i].velocity[0]) > 1e-4f;

    drove_flock_bin(kept);
    assert_memory_not_equal(arrays_of(kept).index, order, sizeof order);
    free(got);
    free(wanted);
    free(scene.agents);
    drove_flock_destroy(kept);
    drove_flock_destroy(sorted);
    return wrong;
}

TEST(neighbours_and_queries_stay_exact_within_the_skin_and_the_promise_lasts_one_step) {
    for_each_isa(isa) assert_int_equal(count_wrong(isa, SKIN), 0);
    assert_below(0, count_wrong(DROVE_ISA_BEST, 0));
}

TEST(a_flock_that_has_changed_or_differs_in_sight_is_sorted_anyway) {
    Scene scene = box_scene((Box){{100, 100, PLANE}, 0}, 100, 1);
    drove_flock *flock = flock_with_skin(&scene, DROVE_ISA_BEST, SKIN);
    assert_true(drove_flock_keep_order(flock));
    add_one(flock, -50, -50, 0, 0);
    assert_int_equal(count_within(flock, -50, -50), 1);
    add_one(flock, -50, -50, 0, 0);
    assert_false(drove_flock_keep_order(flock));
    drove_profile profiles[] = {standard_profile(), standard_profile()};
    profiles[1].sight = 50;
    succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
    drove_flock_bin(flock);
    assert_false(drove_flock_keep_order(flock));
    drove_flock_destroy(flock);

    drove_options options = options_for(&scene, DROVE_ISA_BEST, 1);
    options.skin = NAN;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, "skin");
    free(scene.agents);
}

RUN_TESTS(T(neighbours_and_queries_stay_exact_within_the_skin_and_the_promise_lasts_one_step),
          T(a_flock_that_has_changed_or_differs_in_sight_is_sorted_anyway))
