/* The functions of <drove/ground.h> and <drove/routes.h>, and those that lay out a course. */
#include "calls.h"

static void ask_about_the_ground(World *world) {
    const drove_ground *ground = drove_sim_ground(world->sim);
    Position at = any_spot(world);
    note(world, drove_ground_walkable(ground, at.x, at.y));
    note(world, drove_ground_clearance(ground, at.x, at.y));
    drove_surface surface = drove_ground_surface(ground, at.x, at.y);
    note_bytes(world, &surface, sizeof surface);
    drove_ground_summary summary;
    drove_ground_summarise(ground, &summary, sizeof summary);
    drove_wall wall;
    if (drove_ground_wall(ground, below(world, summary.walls + 2), &wall))
        note_bytes(world, &wall, sizeof wall);
    double corners[3][3];
    if (drove_ground_triangle(ground, below(world, summary.triangles + 2), corners))
        note_bytes(world, corners, sizeof corners);
}

static void ask_about_hexes(World *world) {
    Position at = any_spot(world);
    drove_hex hex = drove_hex_at(world->ground, at.x, at.y);
    drove_hex_centre(world->ground, hex, &at.x, &at.y);
    note_bytes(world, &at, sizeof at);
    note(world, drove_sim_hex_links(world->sim, hex));
}

static void ask_about_a_place(World *world) {
    Position at = any_spot(world);
    Position to = any_spot(world);
    float flight[2];
    drove_sim_flight(world->sim, at.x, at.y, flight);
    note_bytes(world, flight, sizeof flight);
    note(world, drove_sim_free_run(world->sim, at.x, at.y, to.x, to.y));
    note(world, drove_sim_grass(world->sim, at.x, at.y));
}

static void make_a_goal(World *world) {
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    size_t count = below(world, 5);
    if (world->will_roll_back) return;
    drove_goal_destroy(world->goal);
    note_status(world, drove_goal_create(world->sim, area, count, (float)below(world, 17),
                                         &world->goal, &last_error));
}

static void follow_the_goal(World *world) {
    if (!world->goal) return;
    Position at = any_spot(world);
    drove_route route;
    int reachable = drove_goal_route(world->goal, at.x, at.y, &route);
    assert_int_equal(reachable, route.distance < INFINITY);
    note_bytes(world, &route, sizeof route);
}

static void work_a_gate(World *world) {
    uint32_t gate = below(world, 2);
    int open = (int)below(world, 2);
    bool exists = note_status(world, drove_sim_set_gate(world->sim, gate, open, &last_error));
    assert_int_equal(drove_sim_gate_is_open(world->sim, gate), exists && open);
    const double times[] = {between(world, -0.1, 1), between(world, 0.5, 9)};
    if (below(world, 2))
        note_status(world, drove_sim_time_gate(world->sim, gate, open, times, below(world, 3),
                                               &last_error));
    assert_true(drove_sim_gate_will_open(world->sim, gate) >=
                drove_sim_gate_is_open(world->sim, gate));
}

static void set_the_pen(World *world) {
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    note_status(world, drove_sim_set_pen(world->sim, area, below(world, 3) ? 4 : below(world, 4),
                                         &last_error));
}

static void set_the_waypoints(World *world) {
    Position corners[4];
    drove_vectors points = any_area(world, corners);
    note_status(world, drove_sim_set_waypoints(world->sim, points, below(world, 4), &last_error));
}

static void ask_about_the_course(World *world) {
    Position at;
    if (drove_sim_pen_corner(world->sim, below(world, 5), &at.x, &at.y))
        note_bytes(world, &at, sizeof at);
    if (drove_sim_waypoint(world->sim, below(world, 5), &at.x, &at.y))
        note_bytes(world, &at, sizeof at);
    note(world, (double)drove_sim_penned(world->sim));
}

static void ask_about_a_floor(World *world) {
    Position at = any_spot(world);
    double z = any_height(world);
    note(world, drove_ground_walkable(world->ground, at.x, at.y, z));
    note(world, drove_ground_clearance(world->ground, at.x, at.y, z));
    note(world, drove_ground_surface(world->ground, at.x, at.y, z).height);
    note(world, drove_sim_grass(world->sim, at.x, at.y, z));
    note(world, drove_sim_free_run(world->sim, at.x, at.y, z, at.x + 20, at.y - 7));
    double x, y, heights[4] = {0};
    drove_wall wall;
    drove_ground_wall(world->ground, below(world, 30), &wall, &heights[0]);
    drove_sim_pen_corner(world->sim, 0, &x, &y, &heights[1]);
    drove_sim_waypoint(world->sim, below(world, 5), &x, &y, &heights[2]);
    drove_sim_goal_corner(world->sim, below(world, 3), 0, &x, &y, &heights[3]);
    for (int h = 0; h < 4; h++) note(world, heights[h]);
    float flight[2];
    drove_sim_flight(world->sim, at.x, at.y, z, flight);
    note_bytes(world, flight, sizeof flight);
    double point[3];
    drove_ground_locate(world->ground, (float)at.x, (float)at.y, point);
    note_bytes(world, point, sizeof point);
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    note_status(world, drove_sim_check_area(world->sim, at_heights(area, &(double){1e9}), 4, 0.2f,
                                            &last_error));
    drove_goal *goal;
    drove_route route;
    if (note_status(world, drove_goal_create(world->sim, at_heights(area, &z),
                                             1 + 3 * below(world, 2), 0, &goal, &last_error)))
        note(world, drove_goal_route(goal, at.x, at.y, 0, &route));
    drove_goal_destroy(goal);
}

static void use_a_floor(World *world) {
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    double z = any_height(world);
    const double heights[] = {z, 3, NAN, 0};
    area = at_heights(area, heights);
    bool has_room = drove_ground_clearance(world->ground, corners->x, corners->y, z) > 0.5 &&
                    drove_ground_walkable(world->ground, corners->x, corners->y, z);
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = has_room && drove_sim_count_people(world->sim) < MAX_AGENTS;
    people.goal = drove_strided(&(uint32_t){0}, 0);
    drove_sim *sim = world->sim;
    uint32_t choice = below(world, 6);
    note_status(world, choice == 0   ? drove_sim_set_pen(sim, area, 4, &last_error)
                       : choice == 1 ? drove_sim_set_waypoints(sim, area, 3, &last_error)
                       : choice == 2 ? drove_sim_set_goal(sim, 0, area, 4, &last_error)
                       : choice == 3 ? drove_sim_send_dog(sim, below(world, 4), corners->x,
                                                          corners->y, z, &last_error)
                       : choice == 4
                           ? drove_sim_scatter_people(sim, &people, area, 4, &last_error)
                           : drove_sim_scatter(
                                 sim, has_room && drove_sim_count(sim) < MAX_AGENTS - MAX_AT_ONCE,
                                 area, 4, &last_error));
}

const Call ground_calls[] = {
    {ask_about_a_floor, true}, {use_a_floor, false},         {ask_about_the_ground, true},
    {ask_about_hexes, true},   {ask_about_a_place, true},    {make_a_goal, true},
    {follow_the_goal, true},   {ask_about_the_course, true}, {work_a_gate, false},
    {set_the_pen, false},      {set_the_waypoints, false},   {0},
};
