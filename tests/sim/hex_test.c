/* The hexagonal grid and its fields. The figures that are printed are those in docs/ground.md. */
#include "farm.h"

static drove_goal *goal_at(Farm *farm, drove_vectors corners, size_t count) {
    drove_goal *goal;
    succeeds(drove_goal_create(farm->sim, corners, count, 0, &goal, &last_error));
    return goal;
}

static bool can_reach(drove_goal *goal, double x, double y) {
    drove_route route;
    bool reachable = drove_goal_route(goal, x, y, &route);
    assert_int_equal(reachable, isfinite(route.distance) != 0);
    return reachable;
}

TEST(a_point_is_in_the_hex_whose_centre_is_nearest) {
    static const drove_hex steps[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(5e5, 5e6, 5e5 + 200, 5e6 + 200))), 1);
    uint64_t random = 1;
    for (int n = 0; n < 2000; n++) {
        Position at = {5e5 + 200 * next_random(&random), 5e6 + 200 * next_random(&random)};
        Position centre;
        Position other;
        drove_hex hex = drove_hex_at(farm.ground, at.x, at.y);
        drove_hex_centre(farm.ground, hex, &centre.x, &centre.y);
        drove_hex again = drove_hex_at(farm.ground, centre.x, centre.y);
        assert_true(again.q == hex.q && again.r == hex.r);
        for (int way = 0; way < 6; way++) {
            drove_hex next = {hex.q + steps[way].q, hex.r + steps[way].r};
            drove_hex_centre(farm.ground, next, &other.x, &other.y);
            assert_near(other.x - centre.x, cos(way * M_PI / 3), 1e-6);
            assert_below(distance_between(at, centre), distance_between(at, other) + 1e-4);
            if (drove_sim_hex_links(farm.sim, hex) >> way & 1)
                assert_true(drove_sim_hex_links(farm.sim, next) >> (way + 3) % 6 & 1);
        }
    }
    close_farm(&farm);
}

static double degrees_off(double x, double y, double bearing) {
    return fabs(remainder(atan2(y, x) - bearing, 2 * M_PI)) * 180 / M_PI;
}

/* The dog is off its hex's centre, and the far fence makes it use its field. */
TEST(in_the_open_a_lone_sheep_flees_along_the_line_from_the_dog) {
    double worst = 0;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(-22, -22, 22, 22))), degrees);
        double bearing = degrees * M_PI / 180;
        Position dog = {0.37, -0.29};
        Position start = {dog.x + 3 * cos(bearing), dog.y + 3 * sin(bearing)};
        add_dog_at(&farm, dog.x, dog.y, "still");
        for (int metres = 1; metres < 14; metres++) {
            float flight[2];
            drove_sim_flight(farm.sim, dog.x + metres * cos(bearing), dog.y + metres * sin(bearing),
                             flight);
            assert_below(degrees_off(flight[0], flight[1], bearing), 0.01);
        }
        add_sheep_at(&farm, start.x, start.y, 0, 0, DROVE_GRAZING);
        run_for(&farm, 4);
        assert_below(3, distance_between(farm.sheep->at, start));
        worst = fmax(worst,
                     degrees_off(farm.sheep->at.x - start.x, farm.sheep->at.y - start.y, bearing));
        close_farm(&farm);
    }
    print_message("a lone sheep's flight is at most %.1f degrees off the line\n", worst);
    assert_below(worst, 5);
}

static const double pocket[] = {0, 3, 6, 3, 6, -3, 0, -3};

static double share_in_pocket(Farm *farm) {
    double count = 0;
    for (const SheepSnapshot *snapshot = snapshot_sheep(farm); snapshot < farm->sheep + farm->count;
         snapshot++)
        count += snapshot->at.x > 0 && snapshot->at.x < 6 && fabs(snapshot->at.y) < 3;
    return count / (double)farm->count;
}

/* A gain below 0 leaves the default. */
static double share_cornered(float gain, uint64_t seeds) {
    double sum = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        Farm farm = farm_of(&(drove_shape){DROVE_FENCE, 4, view_of_pairs(pocket), NULL}, 1, seed);
        if (gain >= 0) set_trait(&farm, flee_gain, gain);
        scatter(&farm, 10, POSITIONS(BOX(-5, -2, -1, 2)));
        add_patrol_dog(&farm, 1.5f, POSITIONS(-20, 0, 0, 0));
        run_for(&farm, 17);
        sum += share_in_pocket(&farm);
        close_farm(&farm);
    }
    return sum / (double)seeds;
}

TEST(the_flee_field_keeps_sheep_out_of_a_pocket) {
    skip_if_brief();
    double field = share_cornered(-1, 100);
    double straight = share_cornered(0, 100);
    double weak = share_cornered(1.2f, 100);
    print_message(
        "cornered: %.1f%% by the field, %.1f%% by straight flight, %.0f%% at a gain of 1.2\n",
        100 * field, 100 * straight, 100 * weak);
    assert_below(field, 0.2);
    assert_below(0.8, straight);
}

TEST(a_dog_that_works_close_can_still_push_sheep_in) {
    skip_if_brief();
    double sum = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Farm farm = farm_of(&(drove_shape){DROVE_FENCE, 4, view_of_pairs(pocket), NULL}, 1, seed);
        scatter(&farm, 10, POSITIONS(BOX(-5, -2, -1, 2)));
        succeeds(drove_sim_set_pen(farm.sim, view_of_pairs(pocket), 4, &last_error));
        add_dog_at(&farm, -20, 0, "shepherd");
        for (int second = 0; second < 600 && drove_sim_penned(farm.sim) < 10; second++)
            run_for(&farm, 1);
        sum += share_in_pocket(&farm) == 1;
        close_farm(&farm);
    }
    print_message("a shepherd fills the pocket in %.0f of 20 seeds\n", sum);
    assert_below(15, sum);
}

TEST(no_way_out_leads_through_the_dog) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, -30, 1.5, 5, 1.5, 5, -1.5, -30, -1.5)), 1);
    add_dog_at(&farm, 0, 0, "still");
    for (int half_metres = 3; half_metres < 9; half_metres++) {
        float flight[2];
        drove_sim_flight(farm.sim, half_metres / 2.0, 0.2, flight);
        assert_below(0, flight[0]);
    }
    close_farm(&farm);
}

/* ---- Distances, against Dijkstra's search between the ends of the fences ---- */

enum { FENCES = 14, ENDS = 2 * FENCES };

static bool is_clear(Position ends[ENDS], Position from, Position to) {
    for (const Position *a = ends; a < ends + ENDS; a += 2) {
        double dx = to.x - from.x;
        double dy = to.y - from.y;
        double ex = a[1].x - a->x;
        double ey = a[1].y - a->y;
        double cross = dx * ey - dy * ex;
        double t = ((a->x - from.x) * ey - (a->y - from.y) * ex) / cross;
        double u = ((a->x - from.x) * dy - (a->y - from.y) * dx) / cross;
        if (t > 1e-9 && t < 1 - 1e-9 && u > 0 && u < 1) return false;
    }
    return true;
}

/* Returns the length, and the first corner on the way. */
static double shortest_path(Position ends[ENDS], Position from, Position goal, Position *first) {
    double best[ENDS];
    for (int e = 0; e < ENDS; e++)
        best[e] = is_clear(ends, ends[e], goal) ? distance_between(ends[e], goal) : INFINITY;
    bool done[ENDS] = {0};
    for (int round = 0; round < ENDS; round++) {
        int nearest = -1;
        for (int e = 0; e < ENDS; e++)
            if (!done[e] && (nearest < 0 || best[e] < best[nearest])) nearest = e;
        done[nearest] = true;
        for (int e = 0; e < ENDS; e++)
            if (is_clear(ends, ends[e], ends[nearest]))
                best[e] = fmin(best[e], best[nearest] + distance_between(ends[e], ends[nearest]));
    }
    double length = is_clear(ends, from, goal) ? distance_between(from, *first = goal) : INFINITY;
    for (int e = 0; e < ENDS; e++)
        if (best[e] + distance_between(from, ends[e]) < length && is_clear(ends, from, ends[e]))
            length = best[e] + distance_between(from, *first = ends[e]);
    return length;
}

/* Fences that keep 2 m apart, so that a point's shortest way is also a sheep's. */
static void lay_fences(Position ends[ENDS], drove_shape *shapes, uint64_t *random) {
    for (size_t f = 0; f < FENCES; f++) {
        size_t column = f % 4;
        size_t row = f / 4;
        double x = 20.0 * (double)column + 10;
        double y = 20.0 * (double)row + 10;
        double angle = M_PI * next_random(random);
        ends[2 * f] = (Position){x + 9 * cos(angle), y + 9 * sin(angle)};
        ends[2 * f + 1] = (Position){x - 9 * cos(angle), y - 9 * sin(angle)};
        shapes[f] = (drove_shape){DROVE_FENCE, 2, view_of_pairs(&ends[2 * f].x), NULL};
    }
}

TEST(distances_match_an_independent_search) {
    double worst = 0;
    double mean = 0;
    double astray = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        uint64_t random = seed;
        Position ends[ENDS];
        Position target = {20 + next_random(&random), 40 + next_random(&random)};
        Position first = {0, 0};
        drove_shape shapes[FENCES];
        lay_fences(ends, shapes, &random);
        Farm farm = farm_of(shapes, FENCES, 1);
        drove_goal *goal = goal_at(&farm, view_of_pairs(&target.x), 1);
        for (int n = 0; n < 100; n++) {
            Position at = {140 * next_random(&random) - 30,
                           140 * next_random(&random) - 30}; /* some beyond the field */
            double exact = shortest_path(ends, at, target, &first);
            drove_route route;
            assert_true(drove_goal_route(goal, at.x, at.y, &route));
            assert_near(route.distance, exact, 0.05 * exact + 1.5);
            double error = fabs(route.distance - exact) / exact;
            worst = fmax(worst, exact > 20 ? error : 0);
            mean += error / 1000;
            astray += degrees_off(route.x, route.y, atan2(first.y - at.y, first.x - at.x)) > 15;
        }
        drove_goal_destroy(goal);
        close_farm(&farm);
    }
    print_message("distances are off by %.1f%% on average, and by %.1f%% at most beyond 20 m\n",
                  100 * mean, 100 * worst);
    assert_below(astray, 100); /* where two ways are nearly as short, either will do */
}

TEST(s9_no_route_leads_where_a_sheep_cannot_go) {
    for (int n = 0; n < 60; n++) {
        double x = 10 + n * 0.137;
        double y = 10 + n * 0.071;
        double angle = n * 0.21;
        double c = cos(angle);
        double s = sin(angle);
        for (int kind = 0; kind < 4; kind++) {
            double half_gap = (double[]){0, 0, 0.22, 0.5}[kind];
            drove_shape fences[] = {
                SHAPE(DROVE_FIELD, BOX(x - 9, y - 9, x + 9, y + 9)),
                SHAPE(DROVE_FENCE, x + half_gap * c, y + half_gap * s, x + 20 * c, y + 20 * s),
                SHAPE(DROVE_FENCE, x - half_gap * c, y - half_gap * s, x - 20 * c, y - 20 * s)};
            drove_shape blocks[] = {fences[0], SHAPE(DROVE_OBSTACLE, BOX(x, y, x + 10, y + 10)),
                                    SHAPE(DROVE_OBSTACLE, BOX(x - 10, y - 10, x, y))};
            Farm farm = farm_of(kind == 1 ? blocks : fences, 3, 1);
            Position aside = kind == 1 ? (Position){-4, 4} : (Position){-4 * s, 4 * c};
            drove_goal *goal = goal_at(&farm, POSITIONS(x + aside.x, y + aside.y));
            assert_true(can_reach(goal, x + aside.x / 4, y + aside.y / 4));
            assert_int_equal(can_reach(goal, x - aside.x, y - aside.y), kind == 3);
            drove_goal_destroy(goal);
            close_farm(&farm);
        }
    }
}

TEST(s8_s10_a_sealed_pen_is_unreachable_until_one_call_opens_its_gate) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FENCE, 0, 4, 0, 0, 10, 0, 10, 10, 0, 10, 0, 6),
                               SHAPE(DROVE_GATE, 0, 4, 0, 6)),
                        1);
    drove_goal *goal = goal_at(&farm, POSITIONS(BOX(0, 0, 10, 10)));
    add_dog_at(&farm, -3, 5, "still");
    float fear[2][2];
    for (int round = 0; round < 3; round++) {
        int open = round == 1;
        succeeds(drove_sim_set_gate(farm.sim, 0, open, &last_error));
        assert_true(can_reach(goal, 5, 5));
        assert_int_equal(can_reach(goal, 10.3, 5), open);
        assert_int_equal(can_reach(goal, -500, 70), open);
        drove_sim_flight(farm.sim, 2, 5, fear[open]);
    }
    assert_below(2 * fear[0][0], fear[1][0]);
    drove_goal_destroy(goal);
    close_farm(&farm);
}

TEST(a_wide_route_goes_round_a_narrow_gap) {
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FENCE, 0, -40, 0, -0.7), SHAPE(DROVE_FENCE, 0, 0.7, 0, 6)), 1);
    drove_goal *narrow = goal_at(&farm, POSITIONS(12, 0));
    drove_goal *wide;
    succeeds(drove_goal_create(farm.sim, POSITIONS(12, 0), 10, &wide, &last_error));
    drove_route routes[2];
    assert_true(drove_goal_route(narrow, -12, 0, &routes[0]) &&
                drove_goal_route(wide, -12, 0, &routes[1]));
    assert_near(routes[0].y, 0, 0.1);
    assert_below(0.4, routes[1].y);
    drove_goal_destroy(narrow);
    drove_goal_destroy(wide);
    close_farm(&farm);
}

RUN_TESTS(T(a_point_is_in_the_hex_whose_centre_is_nearest),
          T(in_the_open_a_lone_sheep_flees_along_the_line_from_the_dog),
          T(the_flee_field_keeps_sheep_out_of_a_pocket),
          T(a_dog_that_works_close_can_still_push_sheep_in), T(no_way_out_leads_through_the_dog),
          T(distances_match_an_independent_search), T(s9_no_route_leads_where_a_sheep_cannot_go),
          T(s8_s10_a_sealed_pen_is_unreachable_until_one_call_opens_its_gate),
          T(a_wide_route_goes_round_a_narrow_gap))
