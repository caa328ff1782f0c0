/* People who enter, and gates that move, at set times. */
#include "crowd.h"

static const double west[] = {BOX(1, 1, 15, 19)};

static Crowd in_a_yard(void) {
    Crowd crowd =
        crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 40, 20)), SHAPE(DROVE_FENCE, 20, 0, 20, 9),
                        SHAPE(DROVE_GATE, 20, 9, 20, 11), SHAPE(DROVE_FENCE, 20, 11, 20, 20)),
                 1);
    add_goal(&crowd, POSITIONS(BOX(35, 0, 40, 20)));
    return crowd;
}

static drove_entry entry_of(uint32_t count, double first, double last) {
    drove_entry entry;
    drove_entry_init(&entry, sizeof entry);
    entry.corners = view_of_pairs(west);
    entry.corner_count = 4;
    entry.count = count;
    entry.first_seconds = first;
    entry.last_seconds = last;
    entry.speed.min = 1;
    entry.leaves = 1;
    return entry;
}

static void time_everything(const Crowd *crowd) {
    drove_entry entry = entry_of(21, 2, 12);
    succeeds(drove_sim_set_entry(crowd->farm.sim, 0, &entry, &last_error));
    succeeds(drove_sim_time_gate(crowd->farm.sim, 0, 0, (double[]){4, 6, 9}, 3, &last_error));
}

static void step_to(drove_sim *sim, double seconds) {
    drove_sim_stats stats;
    for (drove_sim_measure(sim, &stats, sizeof stats); stats.seconds < seconds - 1e-6;
         drove_sim_measure(sim, &stats, sizeof stats))
        drove_sim_step(sim);
}

TEST(people_enter_evenly_whoever_else_is_added_or_removed) {
    Crowd crowd = in_a_yard();
    time_everything(&crowd);
    step_to(crowd.farm.sim, 1.9);
    assert_int_equal(sim_stats(&crowd.farm).people_to_enter, 21);
    scatter_people(&crowd, 30, 0, false, view_of_pairs(west), 4);
    succeeds(drove_sim_remove_people(crowd.farm.sim, (uint32_t[]){3, 7}, 2, &last_error));
    step_to(crowd.farm.sim, 7.2);
    assert_int_equal(sim_stats(&crowd.farm).people_to_enter, 10);
    step_to(crowd.farm.sim, 90);
    assert_int_equal(sim_stats(&crowd.farm).people_added, 51);
    assert_int_equal(sim_stats(&crowd.farm).arrived, 49);
    close_crowd(&crowd);
}

TEST(a_gate_keeps_its_times_and_the_host_may_move_it_between_them) {
    Crowd crowd = in_a_yard();
    drove_sim *sim = crowd.farm.sim;
    succeeds(drove_sim_time_gate(sim, 0, 0, (double[]){4, 6}, 2, &last_error));
    step_to(sim, 3.9);
    assert_true(!drove_sim_gate_is_open(sim, 0) && drove_sim_gate_will_open(sim, 0));
    step_to(sim, 4);
    assert_true(drove_sim_gate_is_open(sim, 0));
    succeeds(drove_sim_set_gate(sim, 0, 0, &last_error));
    step_to(sim, 5);
    assert_false(drove_sim_gate_is_open(sim, 0) || drove_sim_gate_will_open(sim, 0));
    step_to(sim, 7);
    assert_false(drove_sim_gate_is_open(sim, 0));
    succeeds(drove_sim_time_gate(sim, 0, 0, (double[]){1, 2, 3}, 3, &last_error));
    assert_true(drove_sim_gate_is_open(sim, 0));
    close_crowd(&crowd);
}

TEST(a_save_holds_what_is_still_to_happen) {
    Crowd crowd = in_a_yard();
    time_everything(&crowd);
    step_to(crowd.farm.sim, 5);
    succeeds(drove_sim_set_gate(crowd.farm.sim, 0, 0, &last_error));
    size_t length = drove_sim_save(crowd.farm.sim, NULL, 0);
    void *bytes = allocate(length, 1);
    drove_sim_save(crowd.farm.sim, bytes, length);
    drove_sim_options options = options_on(crowd.farm.ground, 1);
    drove_sim *loaded;
    succeeds(drove_sim_load(&options, bytes, length, &loaded, &last_error));
    step_to(crowd.farm.sim, 14);
    step_to(loaded, 14);
    assert_true(drove_sim_gate_is_open(loaded, 0) && drove_sim_count_people(loaded) == 21);
    assert_true(drove_sim_hash(loaded) == drove_sim_hash(crowd.farm.sim));
    free(bytes);
    drove_sim_destroy(loaded);
    close_crowd(&crowd);
}

static void *allocate_if_allowed(void *is_allowed, size_t bytes) {
    return *(bool *)is_allowed ? malloc(bytes) : NULL;
}

static void release(void *context, void *memory, size_t bytes) {
    (void)context;
    (void)bytes;
    free(memory);
}

TEST(those_for_whom_there_is_no_memory_stay_due) {
    bool is_allowed = true;
    drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    kernel.allocate = allocate_if_allowed;
    kernel.release = release;
    kernel.allocator_context = &is_allowed;
    drove_sim_options options = options_on(NULL, 1);
    options.kernel = &kernel;
    drove_sim *sim;
    succeeds(drove_sim_create(&options, &sim, &last_error));
    succeeds(drove_sim_set_goal(sim, 0, POSITIONS(99, 0), &last_error));
    drove_entry entry = entry_of(5, 0, 0);
    succeeds(drove_sim_set_entry(sim, 0, &entry, &last_error));
    is_allowed = false;
    drove_sim_step(sim);
    fails(drove_sim_advance(sim, 0.1, &last_error), DROVE_OUT_OF_MEMORY, "5 people");
    is_allowed = true;
    drove_sim_step(sim);
    assert_int_equal(drove_sim_count_people(sim), 5);
    drove_sim_destroy(sim);
}

TEST(a_wrong_time_or_entry_is_refused_by_name) {
    Crowd crowd = in_a_yard();
    drove_sim *sim = crowd.farm.sim;
    uint64_t hash = drove_sim_hash(sim);
    fails(drove_sim_time_gate(sim, 0, 1, (double[]){4, 3}, 2, &last_error), DROVE_BAD_INPUT,
          "time 1 is 3 s");
    fails(drove_sim_time_gate(sim, 0, 1, (double[]){NAN}, 1, &last_error), DROVE_BAD_INPUT,
          "time 0");
    fails(drove_sim_time_gate(sim, 1, 1, (double[]){4}, 1, &last_error), DROVE_BAD_INPUT,
          "no gate 1");
    drove_entry entry = entry_of(5, 9, 3);
    fails(drove_sim_set_entry(sim, 0, &entry, &last_error), DROVE_BAD_INPUT, "times are 9 and 3");
    entry = entry_of(5, 0, 3);
    fails(drove_sim_set_entry(sim, 1, &entry, &last_error), DROVE_BAD_INPUT, "no entry 1");
    entry.goal = 1;
    fails(drove_sim_set_entry(sim, 0, &entry, &last_error), DROVE_BAD_INPUT, "goal 1");
    entry.goal = 0;
    const double outside[] = {BOX(50, 0, 60, 9)};
    entry.corners = view_of_pairs(outside);
    fails(drove_sim_set_entry(sim, 0, &entry, &last_error), DROVE_BAD_INPUT, "no place");
    assert_true(drove_sim_hash(sim) == hash);
    close_crowd(&crowd);
}

RUN_TESTS(T(people_enter_evenly_whoever_else_is_added_or_removed),
          T(a_gate_keeps_its_times_and_the_host_may_move_it_between_them),
          T(a_save_holds_what_is_still_to_happen), T(those_for_whom_there_is_no_memory_stay_due),
          T(a_wrong_time_or_entry_is_refused_by_name))
