/* The simulation as a host's guest: its data, its members, its memory and its errors. */
#include "farm.h"

#include <fenv.h>

TEST(a_host_adds_a_state_and_reads_the_changes) {
    Farm farm = farm_of(NULL, 0, 1);
    drove_state resting;
    assert_true(drove_sim_state(farm.sim, DROVE_EATING, &resting, sizeof resting));
    fails(drove_sim_set_state(farm.sim, 3, &resting, &last_error), DROVE_BAD_INPUT,
          "two states are called eating");
    strcpy(resting.name, "resting");
    succeeds(drove_sim_set_state(farm.sim, 3, &resting, &last_error));
    drove_transition alone;
    drove_transition_init(&alone, sizeof alone);
    alone.to = 3;
    alone.max_seen = 0;
    alone.per_second = 1;
    succeeds(drove_sim_set_transitions(farm.sim, &alone, 1, &last_error));
    add_sheep_at(&farm, 0, 0, 0, 0, DROVE_EATING);
    add_sheep_at(&farm, 500, 0, 0, 0, DROVE_GRAZING);

    drove_change change;
    int changes = 0;
    for (uint64_t step = 0; step < 600; step++) {
        drove_sim_step(farm.sim);
        if (!drove_sim_changes(farm.sim, step, &change, 1)) continue;
        changes++;
        assert_true(change.step == step + 1 && change.id == 1 && change.from == DROVE_GRAZING &&
                    change.to == 3);
        assert_int_equal(snapshot_sheep(&farm)[1].state, 3);
    }
    assert_int_equal(changes, 1);
    assert_int_equal(drove_sim_changes(farm.sim, 0, NULL, 0), 1);
    close_farm(&farm);
}

TEST(every_change_of_state_is_reported_once) {
    Farm farm = farm_of(NULL, 0, 1);
    scatter(&farm, 100, POSITIONS(BOX(0, 0, 20, 20)));
    add_patrol_dog(&farm, 3, POSITIONS(-30, 10, 80, 10));
    uint32_t states[100] = {0};
    uint32_t total = 0;
    for (uint64_t step = 0; step < 1200; step += 2) {
        run_for(&farm, 2.0 / 30);
        drove_change changes[100];
        size_t count = drove_sim_changes(farm.sim, step, changes, 100);
        for (size_t c = 0; c < count; c++, total++) {
            assert_int_equal(changes[c].from, states[changes[c].id]);
            states[changes[c].id] = changes[c].to;
        }
        for (int s = 0; s < 100; s++) assert_int_equal(states[s], farm.sheep[s].state);
    }
    assert_below(200, total);
    close_farm(&farm);
}

TEST(sheep_keep_their_ids_as_others_come_and_go) {
    Farm farm = farm_of(NULL, 0, 1);
    for (int s = 0; s < 3; s++) add_sheep_at(&farm, 100 * s, 0, 0, 0, DROVE_GRAZING);
    run_for(&farm, 1);
    const uint32_t middle = 1;
    const uint32_t twice[] = {0, 0};
    succeeds(drove_sim_remove(farm.sim, &middle, 1, &last_error));
    add_sheep_at(&farm, -300, 0, 0, 0, DROVE_STRESSED);
    fails(drove_sim_remove(farm.sim, &middle, 1, &last_error), DROVE_STALE_HANDLE,
          "there is no sheep 1");
    fails(drove_sim_remove(farm.sim, twice, 2, &last_error), DROVE_STALE_HANDLE,
          "sheep 0 is listed twice");
    run_for(&farm, 1);
    assert_int_equal(farm.count, 3);
    assert_true(farm.sheep[0].id == 0 && farm.sheep[1].id == 2 && farm.sheep[2].id == 3);
    assert_near(farm.sheep[1].at.x, 200, 2);
    assert_near(farm.sheep[2].at.x, -300, 2);
    assert_int_equal(farm.sheep[2].state, DROVE_STRESSED);
    close_farm(&farm);
}

TEST(bad_input_is_named_and_changes_nothing) {
    Farm farm = farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 20)), SHAPE(DROVE_OBSTACLE, BOX(8, 8, 12, 12))), 1);
    scatter(&farm, 10, (drove_vectors){0}, 0);
    uint64_t hash = drove_sim_hash(farm.sim);
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = 2;
    fails(drove_sim_add(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT, "need a position");
    fails(drove_sim_read(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT,
          "count is 2, but there are 10");
    sheep.position = view_of_pairs((double[]){1, 1, 10, 10});
    fails(drove_sim_add(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT,
          "sheep 1 is at (10, 10), inside an obstacle");
    sheep.position = view_of_pairs((double[]){-1, 1, 2, 2});
    fails(drove_sim_add(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT,
          "sheep 0 is at (-1, 1), outside the field");
    sheep.position = view_of_pairs((double[]){1, 1, 2, 2});
    sheep.state = drove_strided((uint32_t[]){0, 3}, 0);
    fails(drove_sim_add(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT, "sheep 1 is in state 3");
    fails(drove_sim_scatter(farm.sim, 5, POSITIONS(BOX(9, 9, 11, 11)), &last_error),
          DROVE_BAD_INPUT, "no place for sheep 10");

    drove_traits traits = {0};
    fails(drove_sim_set_traits(farm.sim, &traits, &last_error), DROVE_BAD_INPUT,
          "fill it with drove_sim_traits first");
    drove_sim_traits(farm.sim, &traits, sizeof traits);
    traits.contagion = NAN;
    fails(drove_sim_set_traits(farm.sim, &traits, &last_error), DROVE_BAD_INPUT,
          "contagion is nan");
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = dog.y = 10;
    fails(drove_sim_add_dog(farm.sim, &dog, NULL, &last_error), DROVE_BAD_INPUT,
          "dog 0 is at (10, 10), inside an obstacle");
    dog.policy = "patrol";
    fails(drove_sim_add_dog(farm.sim, &dog, NULL, &last_error), DROVE_BAD_INPUT, "needs a path");
    dog.policy = "wolf";
    fails(drove_sim_add_dog(farm.sim, &dog, NULL, &last_error), DROVE_BAD_INPUT,
          "no policy 'wolf'");
    fails(drove_sim_send_dog(farm.sim, 0, 1, 1, &last_error), DROVE_STALE_HANDLE,
          "there is no dog 0");
    assert_true(drove_sim_hash(farm.sim) == hash);
    close_farm(&farm);
}

TEST(a_field_in_map_coordinates_behaves_as_at_the_origin) {
    Farm farms[2];
    for (int f = 0; f < 2; f++) {
        double x = f * 499968.0;
        double y = f * 4999936.0;
        farms[f] = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(x, y, x + 30, y + 30))), 1);
        scatter(&farms[f], 30, (drove_vectors){0}, 0);
        add_patrol_dog(&farms[f], 2, POSITIONS(x + 1, y + 1, x + 25, y + 20));
        run_for(&farms[f], 20);
    }
    for (int s = 0; s < 30; s++)
        assert_near(farms[1].sheep[s].at.y - 4999936, farms[0].sheep[s].at.y, 1e-8);
    close_farm(&farms[0]);
    close_farm(&farms[1]);
}

typedef struct Purse {
    int calls, failing_call;
    size_t held;
} Purse;

static void *take(void *context, size_t bytes) {
    Purse *purse = context;
    if (++purse->calls == purse->failing_call) return NULL;
    purse->held += bytes;
    return malloc(bytes);
}

static void give_back(void *context, void *memory, size_t bytes) {
    ((Purse *)context)->held -= bytes;
    free(memory);
}

/* Each call is tried again if it runs out of memory, which it can do only once. */
#define persist(call)                                                                              \
    do {                                                                                           \
        drove_status status = call;                                                                \
        if (status != DROVE_OK) {                                                                  \
            fails(status, DROVE_OUT_OF_MEMORY, "memory");                                          \
            succeeds(call);                                                                        \
        }                                                                                          \
    } while (0)

static uint64_t live_on(Purse *purse) {
    drove_ground_plan plan = plan_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 30, 30)), SHAPE(DROVE_OBSTACLE, BOX(8, 8, 12, 12)),
               SHAPE(DROVE_GATE, 20, 0, 20, 9), SHAPE(DROVE_GRASS, BOX(1, 1, 9, 9))));
    drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    plan.allocate = kernel.allocate = take;
    plan.release = kernel.release = give_back;
    plan.allocator_context = kernel.allocator_context = purse;
    drove_ground *ground;
    drove_sim *sim, *copy;
    persist(drove_ground_create(&plan, &ground, &last_error));
    drove_sim_options options = options_on(ground, 1);
    options.kernel = &kernel;
    persist(drove_sim_create(&options, &sim, &last_error));
    persist(drove_sim_scatter(sim, 40, POSITIONS(BOX(1, 1, 20, 20)), &last_error));
    persist(drove_sim_set_pen(sim, POSITIONS(BOX(21, 21, 29, 29)), &last_error));
    persist(drove_sim_set_waypoints(sim, POSITIONS(15, 15), &last_error));
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = dog.y = 2;
    for (uint32_t p = 0; (dog.policy = drove_policy_name(p)); p++) {
        dog.path = view_of_pairs((const double[]){25, 3});
        dog.path_count = 1;
        persist(drove_sim_add_dog(sim, &dog, NULL, &last_error));
    }
    persist(drove_sim_remove(sim, &(uint32_t){5}, 1, &last_error));
    static char bytes[1 << 15];
    size_t length = drove_sim_save(sim, bytes, sizeof bytes);
    persist(drove_sim_load(&options, bytes, length, &copy, &last_error));
    int calls = purse->calls;
    for (int step = 0; step < 40; step++) drove_sim_step(copy);
    assert_int_equal(purse->calls, calls);
    uint64_t hash = drove_sim_hash(copy);
    drove_sim_destroy(copy);
    drove_sim_destroy(sim);
    drove_ground_destroy(ground);
    assert_int_equal(purse->held, 0);
    return hash;
}

TEST(any_allocation_may_fail_and_a_step_makes_none) {
    skip_if_brief();
    Purse generous = {0};
    uint64_t hash = live_on(&generous);
    assert_below(20, generous.calls);
    for (int call = 1; call <= generous.calls; call++)
        assert_true(live_on(&(Purse){.failing_call = call}) == hash);
}

TEST(the_callers_rounding_mode_changes_nothing) {
    uint64_t usual = live_on(&(Purse){0});
    fesetround(FE_UPWARD);
    uint64_t hash = live_on(&(Purse){0});
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_true(hash == usual && mode == FE_UPWARD);
}

RUN_TESTS(T(a_host_adds_a_state_and_reads_the_changes), T(every_change_of_state_is_reported_once),
          T(sheep_keep_their_ids_as_others_come_and_go), T(bad_input_is_named_and_changes_nothing),
          T(a_field_in_map_coordinates_behaves_as_at_the_origin),
          T(any_allocation_may_fail_and_a_step_makes_none),
          T(the_callers_rounding_mode_changes_nothing))
