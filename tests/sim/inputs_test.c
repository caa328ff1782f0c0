/* Whatever a simulation is given takes effect, or is refused. */
#include "farm.h"

TEST(kernel_options_that_it_cannot_honour_are_refused) {
    const char *names[] = {"budget", "wrap_x", "dimensions", "max_y", "skin", "contact_passes"};
    drove_options kernels[6];
    for (size_t k = 0; k < 6; k++) drove_options_init(&kernels[k], sizeof kernels[k]);
    kernels[0].budget = 16;
    kernels[1].wrap_x = 100;
    kernels[2].dimensions = 3;
    kernels[3].max_y = 50;
    kernels[4].skin = 1;
    kernels[5].contact_passes = 4;
    for (size_t k = 0; k < 6; k++) {
        drove_sim_options options = options_on(NULL, 1);
        options.kernel = &kernels[k];
        drove_sim *sim;
        fails(drove_sim_create(&options, &sim, &last_error), DROVE_BAD_INPUT, names[k]);
    }
}

static drove_people walkers(size_t count, const uint32_t *goals) {
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    people.goal = drove_strided(goals, 0);
    return people;
}

enum { CROWD = 40 };

/* Half go each way along a corridor. */
static Farm corridor(void) {
    static const uint32_t east[CROWD / 2];
    uint32_t west[CROWD / 2];
    for (size_t n = 0; n < CROWD / 2; n++) west[n] = 1;
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 4))), 1);
    succeeds(drove_sim_set_goal(farm.sim, 0, POSITIONS(BOX(18, 0, 20, 4)), &last_error));
    succeeds(drove_sim_set_goal(farm.sim, 1, POSITIONS(BOX(0, 0, 2, 4)), &last_error));
    drove_people people = walkers(CROWD / 2, east);
    succeeds(drove_sim_scatter_people(farm.sim, &people, POSITIONS(BOX(0, 0, 8, 4)), &last_error));
    people = walkers(CROWD / 2, west);
    succeeds(
        drove_sim_scatter_people(farm.sim, &people, POSITIONS(BOX(12, 0, 20, 4)), &last_error));
    return farm;
}

TEST(fields_that_a_call_does_not_use_are_refused) {
    const uint32_t first = 0;
    const Position place = {3, 3};
    Farm farm = corridor();
    uint64_t before = drove_sim_hash(farm.sim);
    drove_people people = walkers(1, &first);
    people.position = view_of_pairs(&place.x);
    fails(drove_sim_send_people(farm.sim, &first, &people, &last_error), DROVE_BAD_INPUT,
          "position");
    fails(drove_sim_scatter_people(farm.sim, &people, POSITIONS(BOX(0, 0, 8, 4)), &last_error),
          DROVE_BAD_INPUT, "position");
    people = walkers(1, &first);
    people.velocity = view_of_pairs(&place.x);
    fails(drove_sim_send_people(farm.sim, &first, &people, &last_error), DROVE_BAD_INPUT,
          "velocity");
    people = walkers(1, &first);
    people.radius = drove_strided(&(float){0.3f}, 0);
    fails(drove_sim_send_people(farm.sim, &first, &people, &last_error), DROVE_BAD_INPUT, "radius");
    assert_int_equal(drove_sim_hash(farm.sim), before);
    close_farm(&farm);
}

static void give_two_profiles(drove_flock *flock) {
    drove_profile profiles[2];
    assert_true(drove_flock_profile(flock, 0, profiles, sizeof *profiles));
    assert_false(drove_flock_profile(flock, 1, profiles, sizeof *profiles));
    profiles[0].keep_right = -1;
    profiles[1] = profiles[0];
    profiles[1].max_speed = 0.5f;
    succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
    drove_handle handles[CROWD];
    uint32_t indices[CROWD];
    for (size_t n = 0; n < CROWD; n++) indices[n] = n % 3 == 0;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = CROWD;
    agents.handle = drove_strided(handles, 0);
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    agents.handle = (drove_values){0};
    agents.profile = drove_strided(indices, 0);
    succeeds(drove_flock_write(flock, handles, &agents, &last_error));
}

TEST(a_save_holds_peoples_profiles_and_the_hosts_labels) {
    Farm farm = corridor();
    give_two_profiles(drove_sim_people_flock(farm.sim));
    run_for(&farm, 2);
    uint64_t unlabelled = drove_sim_hash(farm.sim);
    succeeds(drove_sim_set_label(farm.sim, 2, UINT64_MAX - 1, &last_error));
    fails(drove_sim_set_label(farm.sim, DROVE_LABELS, 1, &last_error), DROVE_BAD_INPUT, "no label");
    assert_int_equal(drove_sim_hash(farm.sim), unlabelled);
    size_t length = drove_sim_save(farm.sim, NULL, 0);
    void *bytes = malloc(length);
    drove_sim_save(farm.sim, bytes, length);
    drove_sim_options options = options_on(farm.ground, 1);
    Farm copy = {0};
    succeeds(drove_sim_load(&options, bytes, length, &copy.sim, &last_error));
    free(bytes);
    assert_int_equal(drove_sim_label(copy.sim, 2), UINT64_MAX - 1);
    run_for(&farm, 6);
    run_for(&copy, 6);
    assert_int_equal(drove_flock_hash(drove_sim_people_flock(copy.sim)),
                     drove_flock_hash(drove_sim_people_flock(farm.sim)));
    close_farm(&copy);
    close_farm(&farm);
}

static drove_status make_field(drove_shape field) {
    drove_ground_plan plan = plan_of(&field, 1);
    plan.origin_x = plan.origin_y = 0;
    drove_ground *ground = NULL;
    drove_status status = drove_ground_create(&plan, &ground, &last_error);
    drove_ground_destroy(ground);
    return status;
}

TEST(an_outline_that_only_rounding_spoils_is_taken) {
    /* Floats are 0.06 mm apart here, so the slit's two sides meet. */
    succeeds(make_field(SHAPE(DROVE_FIELD, 900, 0, 910, 0, 910, 9, 905.00001, 9, 905.00001, 3, 905,
                              3, 905, 9, 900, 9)));
    succeeds(make_field(
        SHAPE(DROVE_FIELD, 0, 0, 10.0002, 0, 10.0001, -0.0001, 10, 0.0002, 10, 9, 0, 9)));
    fails(make_field(SHAPE(DROVE_FIELD, 0, 0, 10.2, 0, 10.1, -0.1, 10, 0.2, 10, 9, 0, 9)),
          DROVE_BAD_INPUT, "crosses or touches itself");
}

TEST(a_dog_in_a_throng_is_stopped_by_the_nearest_body) {
    enum { THRONG = 40 };
    Farm farm = farm_of(NULL, 0, 1);
    uint32_t runner = add_dog_at(&farm, 0, 0, "player");
    for (int n = 0; n < THRONG; n++) add_dog_at(&farm, -0.9, 0.001 * n, "still");
    add_dog_at(&farm, 0.5, 0, "still");
    succeeds(drove_sim_send_dog(farm.sim, runner, 9, 0, &last_error));
    for (int step = 0; step < 4; step++) {
        drove_sim_step(farm.sim);
        drove_dog one = dog_of(&farm, 0);
        drove_dog other = dog_of(&farm, THRONG + 1);
        assert_below(0.498, hypot(one.x - other.x, one.y - other.y));
    }
    close_farm(&farm);
}

RUN_TESTS(T(kernel_options_that_it_cannot_honour_are_refused),
          T(fields_that_a_call_does_not_use_are_refused),
          T(a_save_holds_peoples_profiles_and_the_hosts_labels),
          T(an_outline_that_only_rounding_spoils_is_taken),
          T(a_dog_in_a_throng_is_stopped_by_the_nearest_body))
