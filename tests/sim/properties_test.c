/* Seeded random trials. The soak takes DROVE_SOAK_STEPS steps, or a few thousand. */
#include "farm.h"

static double between(uint64_t *random, double low, double high) {
    return low + (high - low) * next_random(random);
}
static uint32_t below(uint64_t *random, size_t count) {
    return (uint32_t)(next_random(random) * (double)count);
}

enum { FENCES = 12, GATES = 3, POSTS = 5, SIDE = 40 };

/* They cross one another and the field's edge, and some have sharp folds and very short pieces. */
static Farm farm_of_random_fences(uint64_t seed) {
    uint64_t random = seed;
    Position posts[FENCES][POSTS];
    drove_shape shapes[1 + FENCES] = {SHAPE(DROVE_FIELD, BOX(0, 0, SIDE, SIDE))};
    for (int f = 0; f < FENCES; f++) {
        Position at = {between(&random, 0, SIDE), between(&random, 0, SIDE)};
        for (int p = 0; p < POSTS; p++) {
            double angle = between(&random, 0, 2 * M_PI);
            double length = pow(10, between(&random, -1.5, 1.3));
            posts[f][p] = at = (Position){at.x + length * cos(angle), at.y + length * sin(angle)};
        }
        shapes[1 + f] = (drove_shape){f < GATES ? DROVE_GATE : DROVE_FENCE, f < GATES ? 2 : POSTS,
                                      view_of_pairs(&posts[f]->x), NULL};
    }
    Farm farm = farm_of(shapes, 1 + FENCES, seed);
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(30, 30, SIDE, SIDE)), &last_error));
    scatter(&farm, 100, (drove_vectors){0}, 0);
    add_dog_at(&farm, 1, 1, "shepherd");
    add_dog_at(&farm, 1, 39, "collect-drive");
    add_dog_at(&farm, 39, 1, "learned");
    return farm;
}

TEST(nothing_crosses_random_fences) {
    skip_if_brief();
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Farm farm = farm_of_random_fences(seed);
        set_weight(&farm, max_speed, 2 + (float)seed);
        set_weight(&farm, wander, (float)seed);
        run_checking_walls(&farm, 8);
        close_farm(&farm);
    }
}

static void replace_a_sheep(Farm *farm, uint64_t *random) {
    succeeds(drove_sim_remove(farm->sim, &snapshot_sheep(farm)[below(random, farm->count)].id, 1,
                              &last_error));
    scatter(farm, 1, (drove_vectors){0}, 0);
}

TEST(a_soak_shows_no_nan_no_escape_and_no_growth) {
    skip_if_brief();
    const char *asked = getenv("DROVE_SOAK_STEPS");
    uint64_t steps = asked ? strtoull(asked, NULL, 10) : 6000;
    uint64_t random = 1;
    uint64_t bytes = 0;
    Farm farm = farm_of_random_fences(99);
    while (sim_stats(&farm).steps < steps) {
        succeeds(drove_sim_set_gate(farm.sim, below(&random, GATES), (int)below(&random, 2),
                                    &last_error));
        replace_a_sheep(&farm, &random);
        drove_dog oldest = dog_of(&farm, 0);
        succeeds(drove_sim_remove_dog(farm.sim, oldest.id, &last_error));
        add_dog_at(&farm, farm.sheep->at.x, farm.sheep->at.y, oldest.policy);
        run_checking_walls(&farm, 5);
        for (const SheepSnapshot *snapshot = farm.sheep; snapshot < farm.sheep + farm.count;
             snapshot++)
            assert_true(isfinite(snapshot->at.x + snapshot->at.y + snapshot->vx + snapshot->vy +
                                 snapshot->heading_x + snapshot->alarm));
        bytes = bytes ? bytes : sim_stats(&farm).bytes;
        assert_int_equal(sim_stats(&farm).bytes, bytes);
    }
    close_farm(&farm);
}

/* The model is a list of ids and places. Only a step may move a sheep, and only a little. */
enum { MAX_MODELLED = 400 };
typedef struct Model {
    SheepSnapshot sheep[MAX_MODELLED];
    uint32_t count, next_id;
} Model;

static void add_to_both(Farm *farm, Model *model, uint64_t *random) {
    Position at = {floor(between(random, -5, SIDE + 5)) + 0.5, between(random, 1, SIDE - 1)};
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = 1;
    sheep.position = view_of_pairs(&at.x);
    bool inside = at.x > 0 && at.x < SIDE;
    assert_int_equal(drove_sim_add(farm->sim, &sheep, &last_error) == DROVE_OK, inside);
    if (inside) model->sheep[model->count++] = (SheepSnapshot){.at = at, .id = model->next_id++};
}

static void remove_from_both(Farm *farm, Model *model, uint64_t *random) {
    uint32_t id = below(random, model->next_id + 2);
    uint32_t n = 0;
    while (n < model->count && model->sheep[n].id != id) n++;
    assert_int_equal(drove_sim_remove(farm->sim, &id, 1, &last_error) == DROVE_OK,
                     n < model->count);
    if (n < model->count)
        memmove(&model->sheep[n], &model->sheep[n + 1],
                (--model->count - n) * sizeof(SheepSnapshot));
}

static void reload(Farm *farm) {
    static char bytes[1 << 16];
    uint64_t hash = drove_sim_hash(farm->sim);
    size_t length = drove_sim_save(farm->sim, bytes, sizeof bytes);
    drove_sim_destroy(farm->sim);
    drove_sim_options options = options_on(farm->ground, 1);
    succeeds(drove_sim_load(&options, bytes, length, &farm->sim, &last_error));
    assert_true(drove_sim_hash(farm->sim) == hash);
}

static void compare_and_follow(Farm *farm, Model *model, double farthest_move) {
    snapshot_sheep(farm);
    assert_int_equal(farm->count, model->count);
    for (uint32_t n = 0; n < model->count; n++) {
        assert_int_equal(farm->sheep[n].id, model->sheep[n].id);
        assert_below(distance_between(farm->sheep[n].at, model->sheep[n].at), farthest_move);
        model->sheep[n].at = farm->sheep[n].at;
    }
}

/* Returns the final hash. An unwatched farm gets the same changes, but is never saved or read. */
static uint64_t make_random_calls(uint64_t seed, bool watched) {
    Model model = {0};
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, SIDE, SIDE))), seed);
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(30, 30, SIDE, SIDE)), &last_error));
    add_dog_at(&farm, 1, 1, "shepherd");
    uint64_t random = seed;
    for (int call = 0; call < MAX_MODELLED; call++) {
        uint32_t kind = below(&random, 10);
        if (kind < 3) add_to_both(&farm, &model, &random);
        if (kind == 3) remove_from_both(&farm, &model, &random);
        if (kind > 4) drove_sim_step(farm.sim);
        if (!watched) continue;
        if (kind == 4) reload(&farm);
        compare_and_follow(&farm, &model, kind > 4 ? 0.3 : 1e-5);
    }
    uint64_t hash = drove_sim_hash(farm.sim);
    close_farm(&farm);
    return hash;
}

TEST(random_calls_agree_with_a_model_and_an_unbroken_twin) {
    skip_if_brief();
    for (uint64_t seed = 1; seed <= 20; seed++)
        assert_true(make_random_calls(seed, true) == make_random_calls(seed, false));
}

RUN_TESTS(T(nothing_crosses_random_fences), T(a_soak_shows_no_nan_no_escape_and_no_growth),
          T(random_calls_agree_with_a_model_and_an_unbroken_twin))
