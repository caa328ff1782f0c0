/* The walk, with the rule in nearest_rule.h in place of flocking. */
#include "step.h"
#include "testing.h"

DECLARE_PAIR_RULE(nearest);

enum { COUNT = 2500, PADDED = COUNT + MAX_LANES };
#define RANGE 3.0f

/* In host order. */
typedef struct Nearest {
    uint32_t count[COUNT];
    float distance[COUNT];
} Nearest;

static Nearest *find_nearest(const Scene *scene, drove_isa isa, uint32_t threads) {
    static uint32_t counts[PADDED];
    static float distances[PADDED];
    drove_flock *flock = flock_of(scene, isa, threads);
    drove_flock_bin(flock);
    drove_apply_pair_rule(flock, drove_nearest_walk(isa, flock->world.dimensions), RANGE,
                          (void *[]){counts, distances});
    drove_arrays arrays;
    drove_flock_arrays(flock, &arrays, sizeof arrays);
    Nearest *nearest = allocate(1, sizeof *nearest);
    for (size_t place = 0; place < COUNT; place++) {
        nearest->count[arrays.index[place]] = counts[place];
        nearest->distance[arrays.index[place]] = distances[place];
    }
    drove_flock_destroy(flock);
    return nearest;
}

/* The same bits on every instruction set and thread count. Returns those, for the caller to free.
 */
static Nearest *agreed_nearest(const Scene *scene) {
    Nearest *first = find_nearest(scene, DROVE_ISA_SCALAR, 1);
    for_each_isa(isa) {
        Nearest *other = find_nearest(scene, isa, 2);
        assert_memory_equal(first, other, sizeof *first);
        free(other);
    }
    return first;
}

static void check_against_all_pairs(Scene scene) {
    const double rounding = 1e-4; /* m */
    Nearest *got = agreed_nearest(&scene);
    for (uint32_t i = 0; i < COUNT; i += 9) {
        double nearest = RANGE;
        uint32_t at_least = 0;
        uint32_t at_most = 0;
        for (uint32_t j = 0; j < COUNT; j++) {
            if (j == i) continue;
            double distance = distance_in_scene(&scene, scene.agents[i], scene.agents[j]);
            nearest = fmin(nearest, distance);
            at_least += distance < RANGE - rounding;
            at_most += distance < RANGE + rounding;
        }
        assert_in_range(got->count[i], at_least, at_most);
        assert_near(got->distance[i], nearest, rounding);
    }
    free(got);
    free_scene(&scene);
}

TEST(a_second_rule_matches_all_pairs) {
    check_against_all_pairs(uniform_scene(COUNT, 20, 1));
    check_against_all_pairs(box_scene((Box){{31, 23, 17}, 7}, COUNT, 1));
}

TEST(a_second_rule_keeps_to_the_budget) {
    Scene scene = uniform_scene(COUNT, 400, 1);
    scene.budget = 100;
    Nearest *got = agreed_nearest(&scene);
    double total = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_in_range(got->count[i], 0, scene.budget);
        total += got->count[i];
    }
    /* About 140 are in range, a sixth of the window, and from 50 to 100 of that are sampled. */
    assert_near(total / COUNT, 15, 7);
    free(got);
    free_scene(&scene);
}

RUN_TESTS(T(a_second_rule_matches_all_pairs), T(a_second_rule_keeps_to_the_budget))
