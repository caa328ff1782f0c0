/* The bodies of sheep and dogs: against one another, across fences and on slopes. */
#include "farm.h"

static Position spot_of(const Farm *farm, size_t index) {
    if (index < farm->count) return farm->sheep[index].at;
    drove_dog dog = dog_of(farm, (uint32_t)(index - farm->count));
    return (Position){dog.x, dog.y};
}

/* Between any two of the sheep and dogs. */
static double least_distance(const Farm *farm) {
    enum { MOST = 256 };
    Position at[MOST];
    size_t count = farm->count + sim_stats(farm).dogs;
    assert_in_range(count, 2, MOST);
    double squared = INFINITY;
    for (size_t a = 0; a < count; a++) {
        at[a] = spot_of(farm, a);
        for (size_t b = 0; b < a; b++)
            squared = fmin(squared, (at[a].x - at[b].x) * (at[a].x - at[b].x) +
                                        (at[a].y - at[b].y) * (at[a].y - at[b].y));
    }
    return sqrt(squared);
}

static double least_distance_over(Farm *farm, double seconds) {
    double least = INFINITY;
    for (int step = 0; step < 30 * seconds; step++) {
        run_for(farm, 1.0 / 30);
        least = fmin(least, least_distance(farm));
    }
    return least;
}

TEST(sheep_that_dogs_press_into_a_funnel_keep_their_bodies_apart) {
    skip_if_brief();
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 0, -9, 24, 0, 0, 9)), seed);
        scatter(&farm, 200, POSITIONS(1, -7, 20, 0, 1, 7));
        for (int d = -2; d <= 2; d++)
            add_patrol_dog(&farm, 1, POSITIONS(-5, 3.5 * d, 0, 3 * d, 22, 0.2 * d));
        run_for(&farm, 0.5);
        double least = least_distance_over(&farm, 35);
        assert_below(0.47, least);
        assert_below(least, 0.49); /* so they were pressed */
        close_farm(&farm);
    }
}

TEST(sheep_that_start_in_a_heap_come_apart) {
    Farm farm = farm_of(NULL, 0, 1);
    scatter(&farm, 100, POSITIONS(BOX(0, 0, 1, 1)));
    for (int s = 0; s < 5; s++) add_sheep_at(&farm, 0.5, 0.5, 0, 0, DROVE_EATING);
    add_dog_at(&farm, 0.5, 0.5, "still");
    run_for(&farm, 2);
    assert_below(0.47, least_distance(&farm));
    close_farm(&farm);
}

TEST(dogs_that_meet_head_on_pass_without_touching) {
    Farm farm = farm_of(NULL, 0, 1);
    add_patrol_dog(&farm, 0, POSITIONS(-5, 0, 5, 0));
    add_patrol_dog(&farm, 0, POSITIONS(5, 0, -5, 0));
    assert_below(0.495, least_distance_over(&farm, 6));
    assert_near(dog_of(&farm, 0).x, 5, 0.01);
    assert_near(dog_of(&farm, 1).x, -5, 0.01);
    close_farm(&farm);
}

TEST(a_dog_shoves_a_sheep_that_will_not_move) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 20, 0.7))), 1);
    set_weight(&farm, max_speed, 1);
    set_weight(&farm, flight, 0);
    add_sheep_at(&farm, 5, 0.35, 0, 0, DROVE_EATING);
    add_patrol_dog(&farm, 0, POSITIONS(1, 0.35, 19.9, 0.35));
    assert_below(0.47, least_distance_over(&farm, 60));
    assert_below(19.5, farm.sheep[0].at.x);
    assert_below(dog_of(&farm, 0).x, farm.sheep[0].at.x);
    close_farm(&farm);
}

TEST(a_flock_files_through_a_gate_of_120_cm_with_no_lasting_jam) {
    skip_if_brief();
    enum { SHEEP = 120 };
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 60, 30)), SHAPE(DROVE_FENCE, 30, 0, 30, 14.4),
                       SHAPE(DROVE_FENCE, 30, 15.6, 30, 30)),
                1);
    scatter(&farm, SHEEP, POSITIONS(BOX(14, 8, 28, 22)));
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(30, 0, 60, 30)), &last_error));
    add_dog_at(&farm, 2, 10, "shepherd");
    add_dog_at(&farm, 2, 20, "shepherd");
    run_for(&farm, 10);
    for (size_t penned = 0; penned < SHEEP;) {
        assert_below(0.47, least_distance_over(&farm, 15));
        assert_below((double)penned, (double)drove_sim_penned(farm.sim));
        penned = drove_sim_penned(farm.sim);
    }
    close_farm(&farm);
}

/* How far one sheep is drawn in 2 s towards four that stand 3 m off. */
static double pull_across(drove_shape between, bool is_open) {
    Farm farm = farm_of(&between, 1, 1);
    if (is_open) succeeds(drove_sim_set_gate(farm.sim, 0, 1, &last_error));
    succeeds(drove_sim_set_transitions(farm.sim, NULL, 0, &last_error));
    set_weight(&farm, cohesion, 0.5f);
    set_weight(&farm, grass, 0);
    set_weight(&farm, clearing, 0);
    set_weight(&farm, avoidance, 0);
    set_weight(&farm, wander, 0);
    set_weight(&farm, herding, 0);
    add_sheep_at(&farm, -2, 0, 0.01f, 0, DROVE_GRAZING);
    for (int s = 0; s < 4; s++) add_sheep_at(&farm, 1, s - 1.5, 0, 0, DROVE_EATING);
    run_for(&farm, 2);
    double moved = farm.sheep[0].at.x + 2;
    close_farm(&farm);
    return moved;
}

TEST(a_sheep_is_not_drawn_to_those_behind_a_fence) {
    double in_the_open = pull_across(SHAPE(DROVE_FENCE, 20, -9, 20, 9), false);
    assert_below(0.7, in_the_open);
    assert_near(pull_across(SHAPE(DROVE_GATE, 0, -9, 0, 9), true), in_the_open, 1e-3);
    assert_near(pull_across(SHAPE(DROVE_GATE, 0, -9, 0, 9), false), 0, 0.1);
    assert_near(pull_across(SHAPE(DROVE_FENCE, 0, 9, 0, 0.3, 0.1, -9), false), 0, 0.1);
    enum { POSTS = 400 }; /* more than a sheep can list */
    static Position posts[POSTS];
    for (int p = 0; p < POSTS; p++) posts[p] = (Position){0.02 * (p % 2), 0.04 * p - 8};
    assert_near(
        pull_across((drove_shape){DROVE_FENCE, POSTS, view_of_pairs(&posts->x), NULL}, false), 0,
        0.1);
}

typedef double (*Terrain)(double x, double y);

static double level(double x, double y) { return 0 * x * y; }
static double rising(double x, double y) { return tan(22 * M_PI / 180) * x + 0 * y; }
static double hill(double x, double y) { return fmax(0, 0.65 * (16 - hypot(x - 50, y - 28))); }

/* 100 by 60 m. */
static Farm farm_with_terrain(Terrain height_at, uint64_t seed) {
    enum { COLUMNS = 51, ROWS = 31 };
    static Position vertices[ROWS * COLUMNS];
    static float heights[ROWS * COLUMNS];
    static uint32_t triangles[6 * ROWS * COLUMNS];
    drove_ground_plan plan = plan_of(NULL, 0);
    for (uint32_t row = 0, v = 0; row < ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++, v++) {
            vertices[v] = (Position){2.0 * column, 2.0 * row};
            heights[v] = (float)height_at(vertices[v].x, vertices[v].y);
            if (!row || !column) continue;
            const uint32_t halves[] = {v, v - 1, v - COLUMNS, v - COLUMNS - 1, v - COLUMNS, v - 1};
            memcpy(triangles + 3 * plan.triangle_count, halves, sizeof halves);
            plan.triangle_count += 2;
        }
    }
    plan.vertex_count = (size_t)ROWS * COLUMNS;
    plan.vertices = view_of_pairs(&vertices->x);
    plan.heights = drove_strided(heights, 0);
    plan.triangles = triangles;
    return farm_on(&plan, seed);
}

static double metres_driven(Terrain terrain, float climbing) {
    double sum = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Farm farm = farm_with_terrain(terrain, seed);
        set_trait(&farm, climbing, climbing);
        scatter(&farm, 14, POSITIONS(BOX(9, 27, 15, 33)));
        succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(88, 24, 100, 36)), &last_error));
        add_dog_at(&farm, 2, 30, "shepherd");
        run_for(&farm, 40);
        sum += centre_of(&farm).x - 12;
        close_farm(&farm);
    }
    return sum / 3;
}

TEST(a_drive_up_22_degrees_is_at_least_15_percent_slower) {
    double on_the_flat = metres_driven(level, 0.6f);
    assert_below(metres_driven(rising, 0.6f), 0.85 * on_the_flat);
    assert_below(0.6 * on_the_flat, metres_driven(rising, 0.6f));
    assert_near(metres_driven(rising, 0), on_the_flat, 0.1 * on_the_flat);
}

static void add_walker(Farm *farm, Position from, Position to) {
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = 1;
    people.position = view_of_pairs(&from.x);
    people.own_goal = view_of_pairs(&to.x);
    people.speed = drove_strided(&(float){1.34f}, 0);
    succeeds(drove_sim_add_people(farm->sim, &people, &last_error));
}

typedef struct Walker {
    Position at;
    float vx, vy;
} Walker;

static Walker only_walker(const Farm *farm) {
    Walker walker;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = 1;
    people.position = view_of_pairs(&walker.at.x);
    people.velocity = drove_floats(&walker.vx, &walker.vy, 0);
    succeeds(drove_sim_read_people(farm->sim, &people, &last_error));
    return walker;
}

TEST(dogs_and_people_are_slower_uphill_than_down_and_not_slowed_across_a_slope) {
    /* The effort is 1.643 up 22 degrees and 1.239 down. Dogs feel 0.6 of what is over 1. */
    static const struct {
        Position way;
        double dog, person;
    } cases[] = {{{1, 0}, 4.2 / 1.386, 1.34 / 1.643},
                 {{-1, 0}, 4.2 / 1.143, 1.34 / 1.239},
                 {{0, 1}, 4.2, 1.34}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        Farm farm = farm_with_terrain(rising, 1);
        Position way = cases[c].way;
        add_patrol_dog(&farm, 0, POSITIONS(50, 10, 50 + 40 * way.x, 10 + 40 * way.y));
        add_walker(&farm, (Position){40, 15}, (Position){40 + 35 * way.x, 15 + 35 * way.y});
        run_for(&farm, 3);
        assert_near(hypotf(dog_of(&farm, 0).vx, dog_of(&farm, 0).vy), cases[c].dog, 0.03);
        assert_near(hypotf(only_walker(&farm).vx, only_walker(&farm).vy), cases[c].person, 0.03);
        close_farm(&farm);
    }
}

/* The straight line passes 2 m from the top of a hill of 16 m radius. Its lowest slopes
 * cost little to cross. */
TEST(routes_go_round_a_steep_hill) {
    for (int is_hilly = 0; is_hilly < 2; is_hilly++) {
        Farm farm = farm_with_terrain(is_hilly ? hill : level, 1);
        drove_goal *goal;
        succeeds(drove_goal_create(farm.sim, POSITIONS(90, 30), 0, &goal, &last_error));
        Position at = {10, 30};
        for (drove_route route; at.x < 50;
             at = (Position){at.x + 0.2 * route.x, at.y + 0.2 * route.y})
            assert_true(drove_goal_route(goal, at.x, at.y, &route));
        add_walker(&farm, (Position){10, 30}, (Position){90, 30});
        while (only_walker(&farm).at.x < 50 && sim_stats(&farm).seconds < 60) run_for(&farm, 0.2);
        assert_near(at.y, is_hilly ? 44 : 30, is_hilly ? 3 : 2);
        assert_near(only_walker(&farm).at.y, is_hilly ? 44 : 30, is_hilly ? 3 : 2);
        drove_goal_destroy(goal);
        close_farm(&farm);
    }
}

RUN_TESTS(T(sheep_that_dogs_press_into_a_funnel_keep_their_bodies_apart),
          T(sheep_that_start_in_a_heap_come_apart), T(dogs_that_meet_head_on_pass_without_touching),
          T(a_dog_shoves_a_sheep_that_will_not_move),
          T(a_flock_files_through_a_gate_of_120_cm_with_no_lasting_jam),
          T(a_sheep_is_not_drawn_to_those_behind_a_fence),
          T(a_drive_up_22_degrees_is_at_least_15_percent_slower),
          T(dogs_and_people_are_slower_uphill_than_down_and_not_slowed_across_a_slope),
          T(routes_go_round_a_steep_hill))
