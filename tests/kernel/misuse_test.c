/* Wrong calls get an error that names the cause. */
#include "testing.h"

static drove_status create_with(drove_options options) {
    drove_flock *flock;
    drove_status status = drove_flock_create(&options, &flock, &last_error);
    assert_true((flock != NULL) == (status == DROVE_OK));
    drove_flock_destroy(flock);
    return status;
}

TEST(bad_options) {
    drove_options good = options_for(&(Scene){.side = 10}, DROVE_ISA_BEST, 0);
    drove_options bad;
    succeeds(create_with(good));
    fails(create_with((drove_options){0}), DROVE_BAD_INPUT, "drove_options_init");
    bad = good;
    bad.threads = 5000;
    fails(create_with(bad), DROVE_BAD_INPUT, "threads is 5000");
    bad = good;
    bad.max_y = -1;
    fails(create_with(bad), DROVE_BAD_INPUT, "walls");
    bad = good;
    bad.min_x = NAN;
    fails(create_with(bad), DROVE_BAD_INPUT, "walls");
    bad = good;
    bad.isa = (drove_isa)7;
    fails(create_with(bad), DROVE_BAD_INPUT, "isa is 7");
    bad = good;
    bad.isa = drove_isa_available(DROVE_ISA_NEON) ? DROVE_ISA_AVX2 : DROVE_ISA_NEON;
    fails(create_with(bad), DROVE_UNSUPPORTED, drove_isa_name(bad.isa));
}

TEST(a_host_built_with_other_headers) {
    drove_options options[2];
    drove_profile profiles[2];
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    for (int more = -8; more <= 8; more += 16) {
        drove_flock *other;
        assert_int_equal(drove_options_init(options, sizeof *options + more), DROVE_UNSUPPORTED);
        fails(drove_flock_create(options, &other, &last_error), DROVE_BAD_INPUT,
              "the headers of drove");
        assert_int_equal(drove_profile_init(profiles, sizeof *profiles + more), DROVE_UNSUPPORTED);
        fails(drove_flock_set_profiles(flock, profiles, 1, &last_error), DROVE_BAD_INPUT,
              "the headers of drove");
    }
    succeeds(drove_options_init(options, sizeof *options));
    drove_flock_destroy(flock);
}

TEST(bad_profiles) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    drove_profile two[2] = {standard_profile(), standard_profile()};
    two[1].view_degrees = 361;
    fails(drove_flock_set_profiles(flock, two, 2, &last_error), DROVE_BAD_INPUT,
          "profile 1: view_degrees");
    two[1] = standard_profile();
    two[1].sight = NAN;
    fails(drove_flock_set_profiles(flock, two, 2, &last_error), DROVE_BAD_INPUT,
          "profile 1: sight");
    fails(drove_flock_set_profiles(flock, two, 0, &last_error), DROVE_BAD_INPUT, "0 profiles");

    drove_handle agent = add_one(flock, 0, 0, 0, 0);
    drove_agents change = batch_of(1);
    uint32_t second = 1;
    change.profile = drove_strided(&second, 0);
    fails(drove_flock_write(flock, &agent, &change, &last_error), DROVE_BAD_INPUT,
          "agent 0: profile is 1");
    assert_int_equal(last_error.fault, DROVE_FAULT_AGENT);
    assert_int_equal(strncmp(last_error.message + last_error.after_name, " profile is 1", 13), 0);
    fails(drove_flock_step(flock, -1, &last_error), DROVE_BAD_INPUT, "dt");
    assert_int_equal(last_error.fault, DROVE_FAULT_OTHER);
    two[1] = two[0];
    succeeds(drove_flock_set_profiles(flock, two, 2, &last_error));
    succeeds(drove_flock_write(flock, &agent, &change, &last_error));
    fails(drove_flock_set_profiles(flock, two, 1, &last_error), DROVE_BAD_INPUT,
          "agent 0 uses profile 1");
    drove_flock_destroy(flock);
}

TEST(bad_views_and_counts) {
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    float xy[6] = {0};
    float backwards[3] = {1, -1, 1};
    drove_agents agents = batch_of(3);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "need a position");
    agents.position = drove_floats(xy, NULL, 8);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "only one of x and y");
    agents.position = drove_floats(xy, xy + 1, 2);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "in bytes");
    agents.position.stride = 0;
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "give the stride");
    agents.position.stride = 8;
    succeeds(drove_flock_add(flock, &agents, &last_error));
    agents.max_speed = drove_strided(backwards, 0);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "agent 1: max_speed");
    agents.count = 0;
    fails(drove_flock_read(flock, NULL, &agents, &last_error), DROVE_BAD_INPUT, "flock's size, 3");
    drove_steering out = {.size = sizeof out};
    fails(drove_steer(flock, &agents, &out, &last_error), DROVE_BAD_INPUT, "no agents of its own");
    size_t found;
    fails(drove_flock_query(flock, 0, 0, NAN, NULL, NULL, 0, &found, &last_error), DROVE_BAD_INPUT,
          "radius");
    fails(drove_flock_add(NULL, &agents, &last_error), DROVE_BAD_INPUT, "flock is NULL");
    assert_int_equal(drove_flock_step(flock, -1, NULL), DROVE_BAD_INPUT);
    drove_flock_destroy(flock);
}

RUN_TESTS(T(bad_options), T(a_host_built_with_other_headers), T(bad_profiles),
          T(bad_views_and_counts))
