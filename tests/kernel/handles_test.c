/* Adding, removing, writing and reading. */
#include "testing.h"

static drove_status teleport(drove_flock *flock, drove_handle handle, double x, double y) {
    drove_agents agents = batch_of(1);
    agents.position = drove_doubles(&x, &y, 0);
    return drove_flock_write(flock, &handle, &agents, &last_error);
}

TEST(handles_outlive_their_neighbours_and_are_never_reused) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle a = add_one(flock, 0, 0, 1, 0);
    drove_handle b = add_one(flock, 20, 0, 0, 0);
    drove_handle c = add_one(flock, 40, 0, 0, 0);
    succeeds(drove_flock_remove(flock, &b, 1, &last_error));
    drove_handle d = add_one(flock, 60, 0, 0, 0);
    succeeds(teleport(flock, a, 0, 50));
    take_steps(flock, 1);

    assert_int_not_equal(d, b);
    fails(teleport(flock, b, 0, 0), DROVE_STALE_HANDLE, "handle 0");
    fails(drove_flock_remove(flock, &b, 1, &last_error), DROVE_STALE_HANDLE, "removed");
    fails(teleport(flock, 0, 0, 0), DROVE_STALE_HANDLE, "never added");
    AgentSnapshot *got = read_all(flock);
    assert_true(got[0].handle == a && got[1].handle == c && got[2].handle == d);
    assert_true(got[0].at[1] == 50 && got[1].at[0] == 40 && got[2].at[0] == 60);
    assert_true(got[0].velocity[0] == 1 && got[0].velocity[1] == 0);
    free(got);
    drove_flock_destroy(flock);
}

static void assert_refuses(drove_flock *flock, drove_handle foreign) {
    uint64_t hash = drove_flock_hash(flock);
    drove_agents one = batch_of(1);
    fails(teleport(flock, foreign, 5, 5), DROVE_STALE_HANDLE, "not of this flock");
    fails(drove_flock_read(flock, &foreign, &one, &last_error), DROVE_STALE_HANDLE, "handle 0");
    fails(drove_flock_remove(flock, &foreign, 1, &last_error), DROVE_STALE_HANDLE, "handle 0");
    assert_int_equal(drove_flock_hash(flock), hash);
}

TEST(a_flock_refuses_the_handles_of_another) {
    drove_flock *flocks[2];
    drove_handle first[2];
    for (int f = 0; f < 2; f++) {
        flocks[f] = empty_flock(DROVE_ISA_BEST, 1, 0);
        first[f] = add_one(flocks[f], 0, 0, 0, 0);
    }
    assert_refuses(flocks[0], first[1]);

    /* A removal makes the table of handles. */
    drove_handle extra = add_one(flocks[1], 1, 0, 0, 0);
    assert_true(first[1] < extra);
    succeeds(drove_flock_remove(flocks[1], &extra, 1, &last_error));
    assert_refuses(flocks[1], first[0]);

    /* A new flock will often get the address of the one just destroyed. */
    for (int round = 0; round < 20; round++) {
        drove_handle earlier = first[1];
        drove_flock_destroy(flocks[1]);
        flocks[1] = empty_flock(DROVE_ISA_BEST, 1, 0);
        first[1] = add_one(flocks[1], 0, 0, 0, 0);
        assert_refuses(flocks[1], earlier);
    }
    for (int f = 0; f < 2; f++) drove_flock_destroy(flocks[f]);
}

TEST(a_bad_batch_removes_nobody) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle a = add_one(flock, 0, 0, 0, 0);
    drove_handle b = add_one(flock, 9, 0, 0, 0);
    drove_flock_steer(flock);
    fails(drove_flock_remove(flock, (drove_handle[]){a, b + 7}, 2, &last_error), DROVE_STALE_HANDLE,
          "handle 1");
    fails(drove_flock_remove(flock, (drove_handle[]){a, b, a}, 3, &last_error), DROVE_STALE_HANDLE,
          "twice");
    succeeds(drove_flock_integrate(flock, 1, &last_error));
    assert_int_equal(drove_flock_count(flock), 2);
    assert_true(read_one(flock, a).at[0] == 0 && read_one(flock, b).at[0] == 9);
    drove_flock_destroy(flock);
}

typedef struct Model {
    AgentSnapshot agents[9000];
    size_t count;
    uint64_t random;
} Model;

static size_t below(Model *model, size_t limit) {
    return (size_t)(next_random(&model->random) * (double)limit);
}
static double somewhere(Model *model) { return (double)below(model, 1600) / 8 - 100; }

static void add_some(drove_flock *flock, Model *model, size_t count) {
    AgentSnapshot *first = model->agents + model->count;
    for (size_t n = 0; n < count; n++)
        first[n] = (AgentSnapshot){.at = {somewhere(model), somewhere(model)}};
    drove_agents agents = batch_of(count);
    agents.position = drove_doubles(first->at, first->at + 1, sizeof *first);
    agents.handle = drove_strided(&first->handle, sizeof *first);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    model->count += count;
}

static void change_one(drove_flock *flock, Model *model, bool removing) {
    AgentSnapshot *agent = &model->agents[below(model, model->count)];
    drove_handle handle = agent->handle;
    if (removing) {
        succeeds(drove_flock_remove(flock, &handle, 1, &last_error));
        memmove(agent, agent + 1, (size_t)(model->agents + --model->count - agent) * sizeof *agent);
        fails(teleport(flock, handle, 0, 0), DROVE_STALE_HANDLE, "");
    } else {
        *agent = (AgentSnapshot){.at = {somewhere(model), somewhere(model)}, .handle = handle};
        succeeds(teleport(flock, handle, agent->at[0], agent->at[1]));
    }
}

static void check_query(drove_flock *flock, Model *model) {
    static drove_handle handles[9000];
    static uint32_t indices[9000];
    double x = somewhere(model);
    double y = somewhere(model);
    double radius = (double)below(model, 300) / 7.1;
    uint64_t sum = 0;
    size_t found;
    size_t expected = 0;
    succeeds(drove_flock_query(flock, x, y, radius, indices, handles, 9000, &found, &last_error));
    for (const AgentSnapshot *agent = model->agents; agent < model->agents + model->count;
         agent++) {
        if (hypot(agent->at[0] - x, agent->at[1] - y) >= radius) continue;
        expected++;
        sum += agent->handle * agent->handle;
    }
    assert_int_equal(found, expected);
    while (found-- > 0) {
        assert_int_equal(model->agents[indices[found]].handle, handles[found]);
        sum -= handles[found] * handles[found];
    }
    assert_int_equal(sum, 0);
}

/* Nobody can move, so a list in host order predicts every read-out and every query. */
TEST(random_calls_match_a_plain_list) {
    static Model model;
    drove_profile rooted = standard_profile();
    rooted.max_speed = 0;
    for_each_isa(isa) {
        drove_flock *flock = empty_flock(isa, 5, 0);
        use_profile(flock, rooted);
        model.count = 0;
        model.random = (uint64_t)isa * 1234567;
        for (int round = 0; round < 250; round++) {
            size_t action = below(&model, 6);
            size_t many = below(&model, round % 10 ? 20 : 1500);
            if (action < 2 && model.count + many < 9000) add_some(flock, &model, many);
            for (; (action == 2 || action == 3) && many > 0 && model.count > 0; many--)
                change_one(flock, &model, action == 2);
            if (action == 4) take_steps(flock, 1);
            if (below(&model, 2)) continue;
            check_query(flock, &model);
            assert_int_equal(drove_flock_count(flock), model.count);
            AgentSnapshot *got = read_all(flock);
            for (size_t i = 0; i < model.count; i++) {
                assert_int_equal(got[i].handle, model.agents[i].handle);
                assert_memory_equal(got[i].at, model.agents[i].at, sizeof got[i].at);
            }
            free(got);
        }
        drove_flock_destroy(flock);
    }
}

TEST(read_out_fills_a_y_up_buffer_and_leaves_the_height) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    add_one(flock, 1, 2, 0, -2);
    add_one(flock, 30, 40, 0.3f, 0.4f);
    float buffer[2][6] = {{0, 7, 0, 0, 8, 0}, {0, 7, 0, 0, 8, 0}};
    float limits[2];
    drove_agents agents = batch_of(2);
    agents.position = drove_floats(&buffer[0][0], &buffer[0][2], sizeof buffer[0]);
    agents.heading = drove_floats(&buffer[0][3], &buffer[0][5], sizeof buffer[0]);
    agents.max_speed = drove_strided(limits, 0);
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    const float want[2][6] = {{1, 7, 2, 0, 8, -1}, {30, 7, 40, 0.6f, 8, 0.8f}};
    for (int i = 0; i < 12; i++) assert_near(buffer[i / 6][i % 6], want[i / 6][i % 6], 1e-7);
    assert_true(limits[1] == INFINITY);
    drove_flock_destroy(flock);
}

TEST(stopping_keeps_the_heading_and_a_new_one_can_be_written) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle agent = add_one(flock, 0, 0, 0, 2);
    float zero = 0;
    float three = 3;
    drove_agents change = batch_of(1);
    change.velocity = drove_floats(&zero, &zero, 0);
    succeeds(drove_flock_write(flock, &agent, &change, &last_error));
    assert_true(read_one(flock, agent).heading[1] == 1 && read_one(flock, agent).velocity[1] == 0);
    change = batch_of(1);
    change.heading = drove_floats(&three, &zero, 0);
    succeeds(drove_flock_write(flock, &agent, &change, &last_error));
    take_steps(flock, 1);
    assert_true(read_one(flock, agent).heading[0] == 1 && read_one(flock, agent).at[0] == 0);
    drove_flock_destroy(flock);
}

TEST(teleporting_everyone_takes_the_origin_along) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle agent = add_one(flock, 0, 0, 0, 0);
    succeeds(teleport(flock, agent, 500000.123, 5000000.456));
    assert_near(read_one(flock, agent).at[1], 5000000.456, 1e-5);
    drove_flock_destroy(flock);
}

TEST(a_flock_teleported_one_by_one_still_moves) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle handles[40];
    for (int i = 0; i < 40; i++) handles[i] = add_one(flock, 6 * i, 0, 0, 0.3f);
    take_steps(flock, 1);
    for (int i = 0; i < 40; i++) succeeds(teleport(flock, handles[i], 500000 + 6 * i, 5000000));
    take_steps(flock, 10);
    assert_near(read_one(flock, handles[0]).at[1], 5000000.1, 1e-4);
    drove_flock_destroy(flock);
}

RUN_TESTS(T(a_flock_teleported_one_by_one_still_moves),
          T(handles_outlive_their_neighbours_and_are_never_reused), T(a_bad_batch_removes_nobody),
          T(a_flock_refuses_the_handles_of_another), T(random_calls_match_a_plain_list),
          T(read_out_fills_a_y_up_buffer_and_leaves_the_height),
          T(stopping_keeps_the_heading_and_a_new_one_can_be_written),
          T(teleporting_everyone_takes_the_origin_along))
