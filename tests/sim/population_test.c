/* Ids and state through much adding and removing, against a plain list. */
#include "crowd.h"

enum { MOST = 4000 };

static float speed_for(uint32_t id) { return 0.5f + (float)(id % 97) / 100; }

static void check_people(drove_sim *sim, const bool *is_present, uint32_t added) {
    static uint32_t ids[MOST];
    static float speeds[MOST];
    drove_people people = people_batch(drove_sim_count_people(sim));
    people.id = drove_strided(ids, 0);
    people.speed = drove_strided(speeds, 0);
    succeeds(drove_sim_read_people(sim, &people, &last_error));
    size_t n = 0;
    for (uint32_t id = 0; id < added; id++) {
        if (!is_present[id]) continue;
        assert_int_equal(ids[n], id);
        assert_true(speeds[n++] == speed_for(id));
    }
    assert_int_equal(n, people.count);
}

TEST(each_person_keeps_their_own_state) {
    static bool is_present[MOST];
    Crowd crowd = crowd_on(NULL, 0, 1);
    drove_sim *sim = crowd.farm.sim;
    uint32_t goal = add_goal(&crowd, POSITIONS(900, 0));
    uint64_t random = 1;
    uint32_t added = 0;
    for (int round = 0; added < MOST; round++) {
        /* The crowd swells and all but empties in turn. */
        bool adds =
            !drove_sim_count_people(sim) || next_random(&random) < (round / 1000 % 2 ? 0.1 : 0.6);
        uint32_t id =
            adds ? added++
                 : added - 1 - (uint32_t)(next_random(&random) * (added < 700 ? added : 700));
        float speed = speed_for(id);
        drove_people change = people_batch(1);
        change.speed = drove_strided(&speed, 0);
        if (adds) {
            assert_int_equal(add_person(&crowd, (Position){id % 50, id % 31}, goal, false), id);
            succeeds(drove_sim_send_people(sim, &id, &change, &last_error));
        } else {
            assert_int_equal(drove_sim_remove_people(sim, &id, 1, NULL),
                             is_present[id] ? DROVE_OK : DROVE_STALE_HANDLE);
        }
        is_present[id] = adds;
        if (round % 37 == 0) drove_sim_step(sim);
        if (round % 101 == 0) check_people(sim, is_present, added);
    }
    assert_int_equal(sim_stats(&crowd.farm).walking, drove_sim_count_people(sim));
    close_crowd(&crowd);
}

/* Closing the gaps would be a pass over everyone. */
TEST(removing_and_adding_leave_everyone_else_in_place) {
    Crowd crowd = crowd_on(NULL, 0, 1);
    drove_sim *sim = crowd.farm.sim;
    scatter(&crowd.farm, 500, POSITIONS(BOX(0, 50, 40, 90)));
    scatter_people(&crowd, 500, add_goal(&crowd, POSITIONS(900, 0)), false,
                   POSITIONS(BOX(0, 0, 40, 40)));
    drove_sim_step(sim);
    for (uint32_t id = 0; id < 10; id++) {
        succeeds(drove_sim_remove(sim, &id, 1, &last_error));
        succeeds(drove_sim_remove_people(sim, &id, 1, &last_error));
        add_sheep_at(&crowd.farm, id, 49, 0, 0, 0);
        add_person(&crowd, (Position){id, 41}, 0, false);
    }
    drove_flock *flocks[] = {drove_sim_flock(sim), drove_sim_people_flock(sim)};
    for (int f = 0; f < 2; f++) {
        drove_arrays arrays;
        succeeds(drove_flock_locate(flocks[f], NULL, 0, NULL, &arrays, sizeof arrays, &last_error));
        assert_int_equal(arrays.count, 510);
        assert_int_equal(drove_flock_count(flocks[f]), 500);
    }
    close_crowd(&crowd);
}

RUN_TESTS(T(each_person_keeps_their_own_state), T(removing_and_adding_leave_everyone_else_in_place))
