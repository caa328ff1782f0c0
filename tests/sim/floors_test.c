/* Stacked floors. */
#include "farm.h"

enum { MAX_CORNERS = 1200, MAX_BODIES = 200 };
#define DECK 3.0

typedef struct Level {
    float corners[MAX_CORNERS][3];
    size_t count;
} Level;

static void add_quad(Level *level, const double quad[4][3]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int c = 0; c < 6; c++, level->count++)
        for (int axis = 0; axis < 3; axis++)
            level->corners[level->count][axis] = (float)quad[order[c]][axis];
}

/* It rises along x. */
static void add_floor(Level *level, double x0, double y0, double x1, double y1, double from,
                      double to) {
    add_quad(level,
             (const double[4][3]){{x0, y0, from}, {x1, y0, to}, {x1, y1, to}, {x0, y1, from}});
}

/* A field, a ramp along its south side, and a deck that leads back over its middle. */
static Level overpass(void) {
    Level level = {.count = 0};
    add_floor(&level, 0, 0, 50, 40, 0, 0);
    add_floor(&level, 0, -7, 10, 0, 0, 0);
    add_floor(&level, 10, -7, 22, -1, 0, DECK);
    add_floor(&level, 22, -7, 32, 30, DECK, DECK);
    return level;
}

/* Three turns from a yard, round a well of radius `inner`. */
static Level spiral(double inner, double outer) {
    enum { PER_TURN = 24 };
    const double step = 6.283185307179586 / PER_TURN;
    Level level = {.count = 0};
    add_floor(&level, inner, -8, outer + 6, 0, 0, 0);
    for (int s = 0; s < 3 * PER_TURN; s++) {
        double a = s * step, b = a + step, low = s * DECK / PER_TURN, high = low + DECK / PER_TURN;
        add_quad(&level, (const double[4][3]){{inner * cos(a), inner * sin(a), low},
                                              {outer * cos(a), outer * sin(a), low},
                                              {outer * cos(b), outer * sin(b), high},
                                              {inner * cos(b), inner * sin(b), high}});
    }
    add_floor(&level, inner, 0, outer + 6, 8, 3 * DECK, 3 * DECK);
    return level;
}

static drove_ground_plan plan_on(const Level *level, const drove_shape *shapes, size_t count) {
    drove_ground_plan plan = plan_of(shapes, count);
    plan.vertex_count = level->count;
    plan.triangle_count = level->count / 3;
    plan.vertices = drove_floats(level->corners[0], level->corners[0] + 1, sizeof *level->corners);
    plan.heights = drove_strided(level->corners[0] + 2, sizeof *level->corners);
    return plan;
}

static Farm farm_at(Level level) {
    drove_ground_plan plan = plan_on(&level, NULL, 0);
    return farm_on(&plan, 1);
}

static void add_dog_on(Farm *farm, double x, double y, double z, const char *policy) {
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = x;
    dog.y = y;
    dog.z = z;
    dog.policy = policy;
    succeeds(drove_sim_add_dog(farm->sim, &dog, NULL, &last_error));
}

static void add_walkers(Farm *farm, size_t count, uint32_t goal, drove_vectors area, size_t corners,
                        double z) {
    uint32_t goals[MAX_BODIES];
    for (size_t n = 0; n < count; n++) goals[n] = goal;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    people.goal = drove_strided(goals, 0);
    succeeds(
        drove_sim_scatter_people(farm->sim, &people, at_heights(area, &z), corners, &last_error));
}

static double pen_height(const drove_sim *sim) {
    double x, y, z = NAN;
    drove_sim_pen_corner(sim, 0, &x, &y, &z);
    return z;
}

typedef struct Bodies {
    float at[MAX_BODIES][3];
    size_t count;
} Bodies;

static Bodies people_of(const Farm *farm) {
    Bodies bodies = {.count = drove_sim_count_people(farm->sim)};
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = bodies.count;
    people.position = drove_floats(bodies.at[0], bodies.at[0] + 1, sizeof *bodies.at);
    people.height = drove_strided(bodies.at[0] + 2, sizeof *bodies.at);
    succeeds(drove_sim_read_people(farm->sim, &people, &last_error));
    return bodies;
}

static double apart(const float *a, const float *b) {
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Until all have arrived. Nobody may jump, or stand deep in another. */
static void walk_home(Farm *farm, double seconds) {
    Bodies before = people_of(farm);
    while (sim_stats(farm).arrived < before.count) {
        assert_below(sim_stats(farm).seconds, seconds);
        drove_sim_step(farm->sim);
        Bodies now = people_of(farm);
        for (size_t i = 0; sim_stats(farm).seconds > 1 && i < now.count; i++) {
            assert_below(apart(now.at[i], before.at[i]), 0.35);
            for (size_t j = 0; j < i; j++)
                if (apart(now.at[i], now.at[j]) < 0.36) fail_msg("%zu is in %zu", i, j);
        }
        before = now;
    }
}

TEST(a_height_picks_the_floor_and_none_means_the_lowest_of_the_main_region) {
    Farm farm = farm_at(overpass());
    assert_near(drove_ground_surface(farm.ground, 27, 20).height, 0, 0);
    assert_near(drove_ground_surface(farm.ground, 27, 20, 1.4).height, 0, 0);
    assert_near(drove_ground_surface(farm.ground, 27, 20, 1.6).height, DECK, 0);
    assert_near(drove_ground_surface(farm.ground, 40, 20, DECK).height, 0, 0);
    assert_near(drove_ground_clearance(farm.ground, 24, 20, DECK), 2, 1e-3);
    assert_near(drove_ground_clearance(farm.ground, 24, 20, 0), 8, 0);
    for (int x = 51; x < 500; x++) assert_false(drove_ground_walkable(farm.ground, x, 20, DECK));
    drove_ground_summary summary;
    drove_ground_summarise(farm.ground, &summary, sizeof summary);
    assert_true(summary.layers > 1 && summary.triangles == 8 && summary.max_x == 50);
    double length = 0;
    drove_wall wall;
    for (size_t w = 0; drove_ground_wall(farm.ground, w, &wall); w++)
        length += hypot(wall.x1 - wall.x0, wall.y1 - wall.y0);
    assert_near(length, 180 + 34 + 36 + 94 - 2 * (10 + 6 + 6), 2);
    fails(drove_sim_set_pen(farm.sim, POSITIONS_AT(INFINITY, BOX(0, 0, 5, 5)), &last_error),
          DROVE_BAD_INPUT, "the pen has z inf");
    close_farm(&farm);
}

TEST(people_pass_one_another_going_up_and_down) {
    Farm farm = farm_at(overpass());
    succeeds(drove_sim_set_goal(farm.sim, 0, POSITIONS_AT(DECK, BOX(22, 18, 32, 30)), &last_error));
    succeeds(drove_sim_set_goal(farm.sim, 1, POSITIONS_AT(0, BOX(22, 18, 32, 30)), &last_error));
    add_walkers(&farm, 30, 0, POSITIONS(BOX(22, 10, 32, 18)), 0);
    add_walkers(&farm, 30, 1, POSITIONS(BOX(22, 0, 32, 18)), DECK);
    walk_home(&farm, 120);
    Bodies end = people_of(&farm);
    for (size_t n = 0; n < end.count; n++) assert_near(end.at[n][2], n < 30 ? DECK : 0, 0);
    close_farm(&farm);
}

TEST(people_and_dogs_climb_a_spiral) {
    static const double radii[][2] = {{0.5, 1.7}, {2, 4}, {6, 12}};
    for (size_t r = 0; r < sizeof radii / sizeof *radii; r++) {
        double x = radii[r][1] + 1;
        Farm farm = farm_at(spiral(radii[r][0], radii[r][1]));
        succeeds(drove_sim_set_goal(farm.sim, 0, POSITIONS_AT(3 * DECK, BOX(x, 3, x + 5, 8)),
                                    &last_error));
        add_walkers(&farm, 12, 0, POSITIONS(BOX(x, -8, x + 5, -3)), 0);
        walk_home(&farm, 200);
        add_dog_on(&farm, x + 2, -5, 0, "still");
        succeeds(drove_sim_send_dog(farm.sim, 0, x, 1, 3 * DECK, &last_error));
        run_for(&farm, 60);
        drove_dog dog = dog_of(&farm, 0);
        assert_near(dog.surface.height, 3 * DECK, 0);
        assert_near(hypot(dog.x - x, dog.y - 1), 0, 0.1);
        close_farm(&farm);
    }
}

TEST(those_on_another_floor_change_nothing) {
    SheepSnapshot ends[2];
    for (int is_crowded = 0; is_crowded < 2; is_crowded++) {
        Farm farm = farm_at(overpass());
        succeeds(drove_sim_scatter(farm.sim, 8, POSITIONS_AT(0, BOX(23, 16, 31, 24)), &last_error));
        if (is_crowded) {
            succeeds(drove_sim_scatter(farm.sim, 40, POSITIONS_AT(DECK, BOX(23, 16, 31, 24)),
                                       &last_error));
            add_dog_on(&farm, 27, 15, DECK, "still");
        }
        run_for(&farm, 4);
        ends[is_crowded] = farm.sheep[3];
        float flight[2];
        drove_sim_flight(farm.sim, 27, 18, DECK, flight);
        assert_int_equal(flight[1] > 0.5, is_crowded);
        drove_sim_flight(farm.sim, 27, 18, 0, flight);
        assert_near(flight[1], 0, 0);
        close_farm(&farm);
    }
    assert_near(distance_between(ends[0].at, ends[1].at), 0, 1e-3);
    assert_near(ends[1].alarm, 0, 0);
}

TEST(a_line_follows_the_floor_that_it_starts_on) {
    Farm farm = farm_at(overpass());
    assert_near(drove_sim_free_run(farm.sim, 27, 20, 60, 20), 23, 1e-3);
    assert_near(drove_sim_free_run(farm.sim, 27, 20, DECK, 60, 20), 5, 1e-3);
    assert_near(drove_sim_free_run(farm.sim, 27, 20, DECK, 31.5, 20), 4.5, 1e-3);
    assert_near(drove_sim_free_run(farm.sim, 1, -4, 0, 60, -4), 31, 1e-3);
    assert_near(drove_sim_free_run(farm.sim, 31, -4, DECK, -60, -4), 31, 1e-3);
    close_farm(&farm);
}

TEST(a_shepherd_drives_sheep_up_to_a_pen_that_is_over_them_and_down_again) {
    skip_if_brief();
    Farm farm = farm_at(overpass());
    succeeds(drove_sim_scatter(farm.sim, 15, POSITIONS_AT(0, BOX(23, 20, 31, 28)), &last_error));
    add_dog_on(&farm, 45, 35, 0, "shepherd");
    for (int leg = 0; leg < 2; leg++) {
        double z = leg ? 0 : DECK;
        succeeds(drove_sim_set_pen(farm.sim, POSITIONS_AT(z, BOX(22, 14, 32, 30)), &last_error));
        assert_near(pen_height(farm.sim), z, 0);
        assert_int_equal(drove_sim_penned(farm.sim), 0);
        for (int second = 0; second < 400 && drove_sim_penned(farm.sim) < 15; second++)
            run_for(&farm, 1);
        assert_int_equal(drove_sim_penned(farm.sim), 15);
        for (size_t s = 0; s < farm.count; s++) assert_near(farm.sheep[s].height, z, 0);
    }
    close_farm(&farm);
}

TEST(shapes_stand_on_one_floor) {
    drove_shape shapes[] = {SHAPE(DROVE_GATE, 10, 10, 45, 10),
                            SHAPE(DROVE_OBSTACLE, BOX(24, 20, 26, 22)),
                            SHAPE(DROVE_GRASS, BOX(-500, 0, 500, 30))};
    Level level = overpass();
    drove_ground_plan plan = plan_on(&level, shapes, 3);
    shapes[0].corners.z = shapes[2].corners.z = drove_strided(&(double){DECK}, 0);
    Farm farm = farm_on(&plan, 1);
    assert_false(drove_ground_walkable(farm.ground, 25, 21, 0));
    assert_true(drove_ground_walkable(farm.ground, 25, 21, DECK));
    assert_true(drove_ground_walkable(farm.ground, 25, 21));
    assert_true(drove_sim_grass(farm.sim, 28, 20, DECK) == 1 &&
                drove_sim_grass(farm.sim, 28, 20) == 0);
    drove_goal *goal;
    drove_route route;
    succeeds(drove_goal_create(farm.sim, POSITIONS_AT(0, 28, 5), 0, &goal, &last_error));
    assert_true(drove_goal_route(goal, 28, 15, 0, &route));
    assert_near(route.distance, 10, 0.3);
    assert_false(drove_goal_route(goal, 28, 15, DECK, &route));
    succeeds(drove_sim_set_gate(farm.sim, 0, 1, &last_error));
    assert_true(drove_goal_route(goal, 28, 15, DECK, &route));
    assert_below(45, route.distance);
    drove_goal_destroy(goal);
    close_farm(&farm);
}

TEST(a_fence_across_a_ramp_holds_wherever_the_portal_is) {
    Level level = overpass();
    for (int x = 11; x < 22; x++) {
        drove_ground_plan plan = plan_on(&level, SHAPES(SHAPE(DROVE_FENCE, x, -7.5, x, -0.5)));
        Farm farm = farm_on(&plan, 1);
        succeeds(drove_sim_set_goal(farm.sim, 0, POSITIONS_AT(DECK, 27, 20), &last_error));
        add_walkers(&farm, 1, 0, POSITIONS(BOX(1, 1, 5, 5)), 0);
        assert_int_equal(sim_stats(&farm).without_route, 1);
        close_farm(&farm);
    }
}

TEST(a_host_walks_its_own_agent_up_by_routes_and_sweeps) {
    Farm farm = farm_at(spiral(2, 4));
    drove_router_options options;
    drove_router_options_init(&options, sizeof options);
    options.ground = farm.ground;
    drove_router *router;
    succeeds(drove_router_create(&options, &router, &last_error));
    succeeds(drove_router_set_goal(router, 0, POSITIONS_AT(3 * DECK, 8, 5), &last_error));
    Position at = {8, -5}, before, wanted;
    double z = 0;
    float distance = INFINITY;
    drove_walkers walkers;
    drove_walkers_init(&walkers, sizeof walkers);
    walkers.count = 1;
    walkers.position = view_of_pairs(&at.x);
    walkers.previous = view_of_pairs(&before.x);
    walkers.wanted = view_of_pairs(&wanted.x);
    walkers.distance = drove_strided(&distance, 0);
    walkers.position.z = drove_strided(&z, 0);
    for (int step = 0; step < 800 && distance > 0.2; step++) {
        double was = z;
        succeeds(drove_router_route(router, NULL, &walkers, &last_error));
        before = at;
        at = (Position){before.x + 0.1 * wanted.x, before.y + 0.1 * wanted.y};
        succeeds(drove_router_sweep(router, NULL, &walkers, &last_error));
        assert_near(z, was, 0.05);
    }
    assert_near(z, 3 * DECK, 0);
    assert_below(distance, 0.2);
    drove_router_destroy(router);
    close_farm(&farm);
}

static Farm farm_from_source(Level level, uint64_t source_digest) {
    drove_ground_plan plan = plan_on(&level, NULL, 0);
    plan.source_digest = source_digest;
    return farm_on(&plan, 1);
}

enum { RAMP_SOURCE = 7 };

static Farm busy_ramp(void) {
    Farm farm = farm_from_source(overpass(), RAMP_SOURCE);
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS_AT(DECK, BOX(22, 14, 32, 30)), &last_error));
    succeeds(drove_sim_set_goal(farm.sim, 0, POSITIONS_AT(0, 27, 20), &last_error));
    scatter(&farm, 60, POSITIONS(BOX(5, -7, 25, -1)));
    add_walkers(&farm, 40, 0, POSITIONS(BOX(22, -7, 32, 5)), DECK);
    add_dog_on(&farm, 2, 2, 0, "shepherd");
    run_for(&farm, 3);
    return farm;
}

static Farm loaded_on(const Farm *from, drove_ground *ground, drove_isa isa) {
    size_t length = drove_sim_save(from->sim, NULL, 0);
    void *bytes = malloc(length);
    drove_sim_save(from->sim, bytes, length);
    drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    kernel.isa = isa;
    drove_sim_options options = options_on(ground, 1);
    options.kernel = &kernel;
    Farm farm = {0};
    succeeds(drove_sim_load(&options, bytes, length, &farm.sim, &last_error));
    free(bytes);
    return farm;
}

TEST(a_save_goes_on_with_the_same_bits_on_every_instruction_set) {
    Farm farm = busy_ramp();
    Farm copies[8];
    size_t count = 0;
    for_each_isa(isa) copies[count++] = loaded_on(&farm, farm.ground, isa);
    run_for(&farm, 5);
    while (count--) {
        run_for(&copies[count], 5);
        assert_int_equal(drove_sim_hash(copies[count].sim), drove_sim_hash(farm.sim));
        close_farm(&copies[count]);
    }
    close_farm(&farm);
}

static drove_status load_on(const Farm *from, Farm to) {
    size_t length = drove_sim_save(from->sim, NULL, 0);
    void *bytes = malloc(length);
    drove_sim_save(from->sim, bytes, length);
    drove_sim_options options = options_on(to.ground, 1);
    drove_sim *sim = NULL;
    drove_status status = drove_sim_load(&options, bytes, length, &sim, &last_error);
    drove_sim_destroy(sim);
    free(bytes);
    close_farm(&to);
    return status;
}

TEST(a_save_needs_the_same_navmesh_or_the_same_source) {
    Farm farm = busy_ramp();
    Level wider = overpass();
    add_floor(&wider, 50, 0, 51, 1, 0, 0);
    Level higher = overpass();
    higher.corners[2][2] += 0.01f;
    fails(load_on(&farm, farm_from_source(wider, 0)), DROVE_BAD_INPUT, "the navmesh differs");
    fails(load_on(&farm, farm_from_source(higher, 8)), DROVE_BAD_INPUT, "the navmesh differs");
    succeeds(load_on(&farm, farm_from_source(overpass(), 8)));
    succeeds(load_on(&farm, farm_from_source(higher, RAMP_SOURCE)));
    close_farm(&farm);
}

TEST(a_point_that_is_read_with_its_z_goes_back_to_its_floor) {
    Farm farm = farm_at(overpass());
    float given[2][3] = {{27, 20, DECK}, {27, 20, 0}};
    double read[2][3] = {{0}};
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = 2;
    sheep.position = drove_floats3(*given, *given + 1, *given + 2, sizeof *given);
    succeeds(drove_sim_add(farm.sim, &sheep, &last_error));
    sheep.position = drove_doubles3(*read, *read + 1, *read + 2, sizeof *read);
    succeeds(drove_sim_read(farm.sim, &sheep, &last_error));
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = 2;
    people.position = people.own_goal = sheep.position;
    succeeds(drove_sim_add_people(farm.sim, &people, &last_error));
    double goals[2][3] = {{0}};
    people.own_goal = drove_doubles3(*goals, *goals + 1, *goals + 2, sizeof *goals);
    read[0][2] = read[1][2] = NAN;
    succeeds(drove_sim_read_people(farm.sim, &people, &last_error));
    for (int n = 0; n < 2; n++) {
        assert_near(read[n][2], given[n][2], 0);
        assert_near(goals[n][2], given[n][2], 0);
    }
    sheep.velocity = sheep.position;
    fails(drove_sim_add(farm.sim, &sheep, &last_error), DROVE_BAD_INPUT,
          "velocity has a z, but takes only x and y");
    close_farm(&farm);
}

TEST(a_height_that_is_near_no_floor_is_refused) {
    const char *words = "has z 300, but the nearest floor there is 3.0 m high";
    Farm farm = farm_at(overpass());
    drove_sim *sim = farm.sim;
    add_dog_on(&farm, 27, 20, DECK + 1.7, "still");
    fails(drove_sim_send_dog(sim, 0, 27, 20, 300, &last_error), DROVE_BAD_INPUT, words);
    fails(drove_sim_set_goal(sim, 0, POSITIONS_AT(300, 27, 20), &last_error), DROVE_BAD_INPUT,
          words);
    fails(drove_sim_set_pen(sim, POSITIONS_AT(300, BOX(0, 14, 32, 30)), &last_error),
          DROVE_BAD_INPUT, words);
    fails(drove_sim_scatter(sim, 5, POSITIONS_AT(300, BOX(22, 14, 32, 30)), &last_error),
          DROVE_BAD_INPUT, words);
    fails(drove_sim_set_waypoints(
              sim, at_heights(view_of_pairs((double[]){5, 5, 27, 20}), (double[]){0, 300}), 2,
              &last_error),
          DROVE_BAD_INPUT, words);
    fails(drove_sim_set_goal(sim, 0, POSITIONS_AT(DECK, 5, 5), &last_error), DROVE_BAD_INPUT,
          "the nearest floor there is 0.0 m high");
    succeeds(drove_sim_set_pen(sim, POSITIONS_AT(DECK, BOX(0, 14, 24, 30)), &last_error));
    close_farm(&farm);

    Level level = overpass();
    drove_ground *ground;
    drove_shape fence = SHAPE(DROVE_FENCE, 22, 12, 32, 12);
    drove_ground_plan plan = plan_on(&level, &fence, 1);
    fence.corners.z = drove_strided(&(double){300}, 0);
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT, words);
    drove_shape field = SHAPE(DROVE_FIELD, BOX(22, 0, 32, 12));
    plan.shapes = &field;
    field.corners.z = drove_strided(&(double){DECK}, 0);
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT, "takes no z");
}

TEST(a_save_opens_on_floors_that_are_laid_out_differently) {
    Farm farm = busy_ramp();
    Level wider = overpass();
    add_floor(&wider, 50, 0, 150, 40, 0, 0);
    Farm other = farm_from_source(wider, RAMP_SOURCE);
    Farm copy = loaded_on(&farm, other.ground, DROVE_ISA_BEST);
    snapshot_sheep(&copy);
    for (size_t s = 0; s < farm.count; s++) {
        assert_near(distance_between(copy.sheep[s].at, farm.sheep[s].at), 0, 1e-3);
        assert_near(copy.sheep[s].height, farm.sheep[s].height, 0.05);
    }
    Bodies was = people_of(&farm), is = people_of(&copy);
    for (size_t n = 0; n < was.count; n++) assert_near(apart(was.at[n], is.at[n]), 0, 1e-3);
    assert_near(pen_height(copy.sim), DECK, 0);
    double x, y, z = NAN;
    drove_sim_goal_corner(copy.sim, 0, 0, &x, &y, &z);
    assert_near(z, 0, 0);
    close_farm(&copy);
    close_farm(&other);
    close_farm(&farm);
}

RUN_TESTS(T(a_height_picks_the_floor_and_none_means_the_lowest_of_the_main_region),
          T(people_pass_one_another_going_up_and_down), T(people_and_dogs_climb_a_spiral),
          T(those_on_another_floor_change_nothing), T(a_line_follows_the_floor_that_it_starts_on),
          T(a_shepherd_drives_sheep_up_to_a_pen_that_is_over_them_and_down_again),
          T(shapes_stand_on_one_floor), T(a_fence_across_a_ramp_holds_wherever_the_portal_is),
          T(a_host_walks_its_own_agent_up_by_routes_and_sweeps),
          T(a_save_goes_on_with_the_same_bits_on_every_instruction_set),
          T(a_save_needs_the_same_navmesh_or_the_same_source),
          T(a_point_that_is_read_with_its_z_goes_back_to_its_floor),
          T(a_height_that_is_near_no_floor_is_refused),
          T(a_save_opens_on_floors_that_are_laid_out_differently))
