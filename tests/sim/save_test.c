/* Saving and loading. */
#include "farm.h"

static Farm eventful_farm(void) {
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 40)), SHAPE(DROVE_FENCE, 30, 0, 30, 16),
                       SHAPE(DROVE_GATE, 30, 16, 30, 22)),
                5);
    set_trait(&farm, regrow_seconds, 40);
    set_weight(&farm, wander, 0.3f);
    scatter(&farm, 80, POSITIONS(BOX(5, 5, 25, 30)));
    scatter(&farm, 3, POSITIONS(BOX(50, 30, 58, 38)));
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(50, 0, 60, 10)), &last_error));
    succeeds(drove_sim_set_gate(farm.sim, 0, 1, &last_error));
    succeeds(drove_sim_remove(farm.sim, &(uint32_t){17}, 1, &last_error));
    add_patrol_dog(&farm, 1.5f, POSITIONS(1, 1, 10, 18, 28, 19, 50, 19));
    return farm;
}

static uint8_t saved[1 << 16];

static size_t save(const Farm *farm) {
    size_t length = drove_sim_save(farm->sim, saved, sizeof saved);
    assert_in_range(length, 100, sizeof saved);
    return length;
}

TEST(s11_a_loaded_simulation_goes_on_as_the_saved_one_does) {
    for_each_isa(isa) {
        Farm farm = eventful_farm();
        Farm copy = {0};
        run_for(&farm, 500.0 / 30);
        succeeds(drove_sim_advance(farm.sim, 0.02, &last_error));
        drove_sim_options options = options_on(farm.ground, 99);
        drove_options kernel = *options.kernel;
        kernel.isa = isa;
        options.kernel = &kernel;
        succeeds(drove_sim_load(&options, saved, save(&farm), &copy.sim, &last_error));
        assert_true(drove_sim_hash(copy.sim) == drove_sim_hash(farm.sim));
        for (Farm *each = &farm; each; each = each == &farm ? &copy : NULL) {
            succeeds(drove_sim_advance(each->sim, 0.02, &last_error));
            scatter(each, 2, POSITIONS(BOX(5, 5, 25, 30)));
            run_for(each, 499.0 / 30);
        }
        assert_int_equal(sim_stats(&copy).steps, 1000);
        assert_true(drove_sim_hash(copy.sim) == drove_sim_hash(farm.sim));
        assert_memory_equal(copy.sheep, farm.sheep, farm.count * sizeof(SheepSnapshot));
        close_farm(&copy);
        close_farm(&farm);
    }
}

TEST(s11_a_save_that_is_cut_off_or_damaged_is_refused) {
    Farm farm = eventful_farm();
    run_for(&farm, 5);
    size_t length = save(&farm);
    drove_sim_options options = options_on(farm.ground, 1);
    drove_sim *sim;
    for (size_t kept = 0; kept < length; kept += 1 + kept / 8)
        fails(drove_sim_load(&options, saved, kept, &sim, &last_error), DROVE_BAD_INPUT, "cut off");
    for (size_t at = 20; at < length; at += 37) {
        saved[at] ^= 4;
        fails(drove_sim_load(&options, saved, length, &sim, &last_error), DROVE_BAD_INPUT,
              "checksum");
        saved[at] ^= 4;
    }
    fails(drove_sim_load(&options, saved, length + 4, &sim, &last_error), DROVE_BAD_INPUT,
          "damaged");
    fails(drove_sim_load(&options, "flocks: []\n", 11, &sim, &last_error), DROVE_BAD_INPUT,
          "not a saved state");
    saved[8] = 200;
    fails(drove_sim_load(&options, saved, length, &sim, &last_error), DROVE_UNSUPPORTED,
          "needs a later release");
    assert_null(sim);
    close_farm(&farm);
}

TEST(a_save_needs_its_own_ground) {
    Farm farm = eventful_farm();
    Farm other = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 40))), 1);
    drove_sim_options options = options_on(other.ground, 1);
    drove_sim *sim;
    fails(drove_sim_load(&options, saved, save(&farm), &sim, &last_error), DROVE_BAD_INPUT,
          "saved on other ground");
    close_farm(&farm);
    close_farm(&other);
}

TEST(a_buffer_that_is_too_small_is_left_alone) {
    Farm farm = eventful_farm();
    size_t length = drove_sim_save(farm.sim, NULL, 0);
    memset(saved, 7, sizeof saved);
    assert_int_equal(drove_sim_save(farm.sim, saved, length - 1), length);
    assert_int_equal(saved[0], 7);
    close_farm(&farm);
}

static Farm loaded_copy(const Farm *farm) {
    Farm copy = {0};
    drove_sim_options options = options_on(farm->ground, 1);
    succeeds(drove_sim_load(&options, saved, save(farm), &copy.sim, &last_error));
    return copy;
}

static void check_same_changes(const Farm *farm, const Farm *copy) {
    enum { MOST = 100 };
    drove_change wanted[MOST], got[MOST];
    size_t count = drove_sim_changes(farm->sim, 0, wanted, MOST);
    assert_in_range(count, 1, MOST);
    assert_int_equal(drove_sim_changes(copy->sim, 0, got, MOST), count);
    for (size_t c = 0; c < count; c++) {
        assert_int_equal(got[c].step, wanted[c].step);
        assert_int_equal(got[c].from, wanted[c].from);
    }
}

/* The hash is made from the save, so it is blind to what a save leaves out. Here there are strays
 * on their way to the herd, a dog on a loop round a fence and a shepherd with waypoints. */
TEST(sheep_and_dogs_go_on_alike_from_a_save_at_any_moment) {
    Farm farm = eventful_farm();
    scatter(&farm, 2, POSITIONS(BOX(1, 37, 3, 39)));
    succeeds(drove_sim_set_waypoints(farm.sim, POSITIONS(15, 34, 28, 19), &last_error));
    add_dog_at(&farm, 45, 2, "shepherd");
    const double path[] = {27, 2, 33, 2};
    drove_dog_options looping;
    drove_dog_options_init(&looping, sizeof looping);
    looping.x = path[0];
    looping.y = path[1];
    looping.policy = "patrol";
    looping.loop = 1;
    looping.path = view_of_pairs(path);
    looping.path_count = 2;
    succeeds(drove_sim_add_dog(farm.sim, &looping, NULL, &last_error));
    run_for(&farm, 1);
    for (int round = 0; round < 20; round++) {
        Farm copy = loaded_copy(&farm);
        check_same_changes(&farm, &copy);
        run_for(&farm, 3.1);
        run_for(&copy, 3.1);
        assert_int_equal(copy.count, farm.count);
        assert_memory_equal(copy.sheep, farm.sheep, farm.count * sizeof(SheepSnapshot));
        for (uint32_t d = 0; d < 3; d++) {
            assert_near(dog_of(&copy, d).x, dog_of(&farm, d).x, 0);
            assert_near(dog_of(&copy, d).y, dog_of(&farm, d).y, 0);
        }
        close_farm(&copy);
    }
    close_farm(&farm);
}

RUN_TESTS(T(s11_a_loaded_simulation_goes_on_as_the_saved_one_does),
          T(s11_a_save_that_is_cut_off_or_damaged_is_refused), T(a_save_needs_its_own_ground),
          T(a_buffer_that_is_too_small_is_left_alone),
          T(sheep_and_dogs_go_on_alike_from_a_save_at_any_moment))
