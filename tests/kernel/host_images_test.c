/* drove_options.image_columns: a flock whose east half is laid out far away acts as a whole. */
#include "testing.h"

enum { COUNT = 600 };
#define CUT 15.0f
#define SHIFT 131.0f

static drove_options options_with_images(drove_isa isa) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.isa = isa;
    options.fixed_origin = options.fixed_grid = 1;
    options.extra_columns = 3;
    options.image_columns = 2;
    return options;
}

/* Positions are multiples of 1/256, so that the shift is exact. */
static drove_flock *make_flock(drove_isa isa, bool is_cut, bool has_images) {
    float at[COUNT][2], velocity[COUNT][2], radius[COUNT];
    uint64_t random = 5;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 2; axis++) {
            at[i][axis] = floorf(2 * CUT * 256 * (float)next_random(&random)) / 256;
            velocity[i][axis] = (float)next_random(&random) - 0.5f;
        }
        at[i][0] += is_cut && at[i][0] >= CUT ? SHIFT : 0;
        radius[i] = 0.2f;
    }
    drove_options options = options_with_images(isa);
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    drove_agents agents = batch_of(COUNT);
    agents.position = drove_floats(&at[0][0], &at[0][1], sizeof *at);
    agents.velocity = drove_floats(&velocity[0][0], &velocity[0][1], sizeof *velocity);
    agents.radius = drove_strided(radius, 0);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    drove_arrays arrays = arrays_of(flock);
    for (int i = 0; has_images && i < COUNT; i++)
        ((float *)arrays.extra[1 + i % 2])[i] = arrays.x[i] < CUT ? SHIFT : -SHIFT;
    return flock;
}

static double farthest_apart(drove_flock *whole, drove_flock *cut) {
    AgentSnapshot *a = read_all(whole);
    AgentSnapshot *b = read_all(cut);
    double farthest = 0;
    for (int i = 0; i < COUNT; i++) {
        double x = b[i].at[0] - (b[i].at[0] > SHIFT ? SHIFT : 0);
        farthest = fmax(farthest,
                        hypot(a[i].at[0] - x, a[i].at[1] - b[i].at[1]) + (a[i].seen != b[i].seen));
    }
    free(a);
    free(b);
    return farthest;
}

TEST(images_see_and_push_as_if_there_were_no_cut) {
    drove_flock *whole = make_flock(DROVE_ISA_BEST, false, false);
    drove_flock *blind = make_flock(DROVE_ISA_BEST, true, false);
    take_steps(whole, 1);
    take_steps(blind, 1);
    assert_below(1, farthest_apart(whole, blind));
    uint64_t hash = 0;
    for_each_isa(isa) {
        drove_flock *cut = make_flock(isa, true, true);
        take_steps(cut, 1);
        assert_below(farthest_apart(whole, cut), 0.005);
        take_steps(cut, 20);
        assert_true(!hash || hash == drove_flock_hash(cut));
        hash = drove_flock_hash(cut);
        drove_flock_destroy(cut);
    }
    drove_flock_destroy(whole);
    drove_flock_destroy(blind);
}

TEST(only_an_agent_with_an_image_looks_and_listens_from_there) {
    for_each_isa(isa) {
        drove_options options = options_with_images(isa);
        drove_flock *flock;
        succeeds(drove_flock_create(&options, &flock, &last_error));
        drove_handle looking = add_one(flock, 0, 0, 0, 0);
        add_one(flock, 0, 1, 0, 0);
        add_one(flock, SHIFT + 1, 0, 0, 0);
        ((float *)arrays_of(flock).extra[2])[0] = SHIFT;
        drove_flock_steer(flock);
        drove_arrays arrays = arrays_of(flock);
        float signal[16] = {0}, heard[16];
        for (int i = 0; i < 3; i++) signal[i] = arrays.index[i] == 2;
        succeeds(drove_flock_listen(flock, signal, heard, &last_error));
        for (int i = 0; i < 3; i++) {
            assert_int_equal(arrays.seen[i], 2 - arrays.index[i]);
            assert_near(heard[i], arrays.index[i] == 0, 0);
        }
        assert_int_equal(read_one(flock, looking).seen, 2);
        drove_flock_destroy(flock);
    }
}

TEST(what_cannot_go_with_images_is_refused) {
    drove_flock *flock;
    drove_options options = options_with_images(DROVE_ISA_BEST);
    options.budget = 50;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, "no budget");
    options.budget = 0;
    options.image_columns = 4;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_BAD_INPUT, "image_columns is 4");
}

RUN_TESTS(T(images_see_and_push_as_if_there_were_no_cut),
          T(only_an_agent_with_an_image_looks_and_listens_from_there),
          T(what_cannot_go_with_images_is_refused))
