/* No two agents of a flock have one id. */
#include "testing.h"

enum { MOST = 300 };
static const float places[MOST];

static drove_agents with_ids(const uint32_t *ids, size_t count) {
    drove_agents agents = batch_of(count);
    agents.position = drove_floats(places, places, 0);
    agents.id = drove_strided(ids, 0);
    return agents;
}

static drove_status add_id(drove_flock *flock, uint32_t id, drove_handle *handle) {
    drove_agents one = with_ids(&id, 1);
    one.handle = drove_strided(handle, 0);
    return drove_flock_add(flock, &one, &last_error);
}

TEST(a_repeat_in_a_batch_is_named_and_changes_nothing) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_agents agents = with_ids((uint32_t[]){9, UINT32_MAX, 4, UINT32_MAX}, 4);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT,
          "agents 1 and 3 both have the id 4294967295");
    assert_int_equal(drove_flock_count(flock), 0);
    add_one(flock, 0, 0, 0, 0);
    fails(add_id(flock, 0, NULL), DROVE_BAD_INPUT, "id is 0, which another agent"); /* its index */
    drove_flock_destroy(flock);
}

TEST(a_write_may_swap_ids_and_may_not_repeat_one) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle handles[3];
    for (uint32_t n = 0; n < 3; n++) succeeds(add_id(flock, 10 + n, handles + n));
    drove_agents two = with_ids((uint32_t[]){11, 10}, 2);
    succeeds(drove_flock_write(flock, handles, &two, &last_error));
    fails(drove_flock_write(flock, handles + 1, &two, &last_error), DROVE_BAD_INPUT, "id is 11");
    two = with_ids((uint32_t[]){12, 7}, 2);
    succeeds(drove_flock_write(flock, (drove_handle[]){handles[0], handles[0]}, &two, &last_error));
    drove_agents all = with_ids((uint32_t[]){1, 2, 1}, 3);
    fails(drove_flock_write(flock, NULL, &all, &last_error), DROVE_BAD_INPUT, "agents 0 and 2");
    drove_flock_destroy(flock);
}

TEST(steering_checks_the_ids_of_every_call) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    uint32_t ids[] = {5, 3, 8};
    drove_agents agents = with_ids(ids, 3);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    for (int call = 0; call < 2; call++) succeeds(drove_steer(flock, &agents, &out, &last_error));
    ids[2] = 5;
    for (int call = 0; call < 2; call++)
        fails(drove_steer(flock, &agents, &out, &last_error), DROVE_BAD_INPUT,
              "both have the id 5");
    drove_flock_destroy(flock);
}

TEST(an_id_is_free_just_while_no_living_agent_has_it) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_handle holders[MOST] = {0};
    uint64_t random = 1;
    for (int turn = 0; turn < 3000; turn++) {
        uint32_t id = (uint32_t)(MOST * next_random(&random));
        if (holders[id]) {
            fails(add_id(flock, id, NULL), DROVE_BAD_INPUT, "which another agent");
            succeeds(drove_flock_remove(flock, holders + id, 1, &last_error));
            holders[id] = 0;
        } else {
            succeeds(add_id(flock, id, holders + id));
        }
        if (turn % 100 == 0) take_steps(flock, 1);
    }
    drove_flock_destroy(flock);
}

RUN_TESTS(T(a_repeat_in_a_batch_is_named_and_changes_nothing),
          T(a_write_may_swap_ids_and_may_not_repeat_one), T(steering_checks_the_ids_of_every_call),
          T(an_id_is_free_just_while_no_living_agent_has_it))
