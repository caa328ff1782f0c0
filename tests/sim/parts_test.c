/* The lower layers of the simulation, used without one. */
#include "farm.h"

#include "body/runner.h"
#include "nav/effort.h"
#include "nav/goal_field.h"
#include "nav/path_search.h"
#include "state/archive.h"

/* A fence across a field, with a gate at its top end. */
static drove_ground *divided_field(void) {
    drove_ground_plan plan =
        plan_of(SHAPES(SHAPE(DROVE_FIELD, BOX(-20, -10, 20, 10)), SHAPE(DROVE_FENCE, 0, -10, 0, 6),
                       SHAPE(DROVE_GATE, 0, 6, 0, 10)));
    drove_ground *ground;
    succeeds(drove_ground_create(&plan, &ground, &last_error));
    return ground;
}

static void start_router(drove_router *router, const drove_ground *ground) {
    assert_true(drove_start_router(router, (Heap){0}, ground, 1.0 / 30));
    assert_true(drove_reserve_desks(router, 1));
}

static void open_the_gate(drove_router *router) {
    succeeds(drove_change_gate(router, 0, (GateSetting){true, {0, 0}, INFINITY}, &last_error));
}

TEST(a_goal_field_needs_only_a_ground_and_its_gates) {
    drove_ground *ground = divided_field();
    drove_router router;
    start_router(&router, ground);
    GoalField *goal = drove_new_goal(&router, (Outline){&(Vec){8, 0}, 1}, 0, false);
    drove_update_goal(goal);
    assert_true(isinf(drove_route_from(goal, (Vec){-8, 0}).distance));

    open_the_gate(&router);
    drove_update_goal(goal);
    assert_near(drove_route_from(goal, (Vec){-8, 0}).distance, 2 * hypot(8, 6.3), 0.5);
    drove_free_goal(goal);
    drove_stop_router(&router);
    assert_int_equal(router.heap.bytes_held, 0);
    drove_ground_destroy(ground);
}

/* Lines past the tip of a fence, for a flock that wants 6 m. */
static void weigh_lines(drove_ground_plan plan, float efforts[40]) {
    drove_ground *ground;
    succeeds(drove_ground_create(&plan, &ground, &last_error));
    drove_router router;
    start_router(&router, ground);
    const Roadmap *roadmap = drove_roadmap_for(&router, DROVE_BODY_RADIUS, 6);
    for (int n = 0; n < 40; n++)
        efforts[n] = drove_leg_between(roadmap, (Vec){-30, 0.5f}, (Vec){30, 0.25f * (float)n}).out;
    drove_stop_router(&router);
    drove_ground_destroy(ground);
}

TEST(narrow_ground_costs_the_same_among_few_walls_as_among_many) {
    float few[40];
    float many[40];
    weigh_lines(
        plan_of(SHAPES(SHAPE(DROVE_FIELD, BOX(-99, -99, 99, 99)), SHAPE(DROVE_FENCE, 0, -9, 0, 0))),
        few);
    weigh_lines(
        plan_of(SHAPES(SHAPE(DROVE_FIELD, BOX(-99, -99, 99, 99)), SHAPE(DROVE_FENCE, 0, -9, 0, 0),
                       SHAPE(DROVE_OBSTACLE, BOX(60, 60, 62, 62)),
                       SHAPE(DROVE_OBSTACLE, BOX(70, 60, 72, 62)))),
        many);
    assert_memory_equal(few, many, sizeof few);
    assert_below(70, few[0]);
    assert_near(few[39], hypot(60, 9.25), 0.01);
}

TEST(a_body_follows_a_path_through_a_gate) {
    const float dt = 1.0f / 30;
    drove_ground *ground = divided_field();
    drove_router router;
    start_router(&router, ground);
    open_the_gate(&router);
    const Barriers barriers = barriers_at(&router.site);
    PathPlanner planner = {.roadmap = drove_roadmap_for(&router, DROVE_BODY_RADIUS, 0),
                           .search = &router.desks->search,
                           .finder = {barriers}};
    Path path = {.age = AGE_WITHOUT_A_PLAN};
    Runner body = {.at = {-8, 0}, .heading = {1, 0}};
    Order order = {.to = {8, 0}, .speed = INFINITY};
    float highest = 0;
    for (int step = 0; step < 600; step++) {
        if (drove_needs_planning(barriers, &path, body.at, &order, dt))
            drove_plan_path(&planner, body.at, &order, &path);
        Order next = drove_follow_path(barriers, &path, body.at, order);
        drove_run_body(barriers, &body, next, (RunLimits){2, 5, at_angle(10)}, dt);
        highest = greatest(highest, body.at.y);
    }
    assert_below(distance(body.at, order.to), 0.05);
    assert_below(6, highest);
    drove_stop_router(&router);
    drove_ground_destroy(ground);
}

static uint32_t older_value, newer_value;

static void serialize_older(Archive *archive, drove_sim *sim) {
    (void)sim;
    drove_serialize_word(archive, &older_value);
}

static void serialize_newer(Archive *archive, drove_sim *sim) {
    (void)sim;
    drove_serialize_word(archive, &newer_value);
}

TEST(a_section_of_a_later_format_keeps_its_default_in_an_earlier_save) {
    const Section sections[] = {{2, serialize_newer}, {1, serialize_older}};
    for (uint32_t format = 1; format <= 2; format++) {
        uint8_t bytes[8];
        older_value = 11;
        newer_value = 22;
        Archive saving = {.target = bytes, .format = format};
        drove_serialize_sections(&saving, sections, 2, NULL);
        assert_int_equal(saving.used, 4 * format);

        older_value = newer_value = 99;
        Archive loading = {.source = bytes, .length = saving.used, .format = format};
        drove_serialize_sections(&loading, sections, 2, NULL);
        assert_true(is_valid(&loading));
        assert_int_equal(older_value, 11);
        assert_int_equal(newer_value, format == 1 ? 99 : 22);
    }
}

RUN_TESTS(T(a_goal_field_needs_only_a_ground_and_its_gates),
          T(narrow_ground_costs_the_same_among_few_walls_as_among_many),
          T(a_body_follows_a_path_through_a_gate),
          T(a_section_of_a_later_format_keeps_its_default_in_an_earlier_save))
