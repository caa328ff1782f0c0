/* Every function of <drove/journeys.h> and <drove/measure.h>. */
#include "calls.h"

static drove_distribution any_seconds(World *world) {
    drove_distribution it = {.kind = below(world, 3)};
    it.mean = between(world, 0, 1);
    it.deviation = between(world, -0.02, 0.5);
    it.max = below(world, 3) ? between(world, -0.05, 1) : 0;
    return it;
}

static uint32_t any_journey(World *world) {
    return below(world, 4) ? below(world, drove_sim_count_journeys(world->sim) + 1)
                           : DROVE_NO_JOURNEY;
}

static void set_a_journey(World *world) {
    drove_stage stages[3];
    drove_journey journey;
    succeeds(drove_journey_init(&journey, sizeof journey));
    journey.delay = any_seconds(world);
    journey.stages = stages;
    journey.stage_count = below(world, 4);
    for (size_t n = 0; n < journey.stage_count; n++) {
        stages[n].goal = below(world, 2);
        stages[n].wait = any_seconds(world);
        stages[n].until_seconds = between(world, -0.1, 6);
    }
    note_status(world, drove_sim_set_journey(world->sim, below(world, 3), &journey, &last_error));
    note_status(world,
                drove_router_set_by_nearest(drove_sim_router(world->sim), journey.stage_count,
                                            (int)below(world, 2), &last_error));
}

static void announce(World *world) {
    drove_announcement it;
    succeeds(drove_announcement_init(&it, sizeof it));
    drove_sim_stats stats;
    drove_sim_measure(world->sim, &stats, sizeof stats);
    it.at_seconds = stats.seconds + between(world, -0.5, 1);
    it.goal = below(world, 5) ? below(world, 3) : DROVE_NO_GOAL;
    it.leaves = below(world, 2);
    it.journey = any_journey(world);
    if (below(world, 2)) it.group = below(world, 2);
    note_status(world, drove_sim_announce(world->sim, &it, &last_error));
}

/* They stand at the gate, and make for its far side. */
static void add_travellers(World *world) {
    enum { FEW = 4 };
    Position at[FEW], goals[FEW];
    uint32_t journeys[FEW];
    float speeds[FEW];
    if (drove_sim_count_people(world->sim) > MAX_AGENTS / 2) return;
    for (int n = 0; n < FEW; n++) {
        at[n].x = between(world, 19, 21);
        at[n].y = between(world, 10.3, 13.7);
        goals[n] = (Position){at[n].x < 20 ? 21.5 : 18.5, 12};
        journeys[n] = below(world, 2) ? any_journey(world) : DROVE_NO_JOURNEY;
        speeds[n] = (float)between(world, -0.02, 2);
    }
    const drove_people people = {sizeof people,
                                 FEW,
                                 .position = view_of_pairs(&at->x),
                                 .own_goal = view_of_pairs(&goals->x),
                                 .journey = drove_strided(journeys, 0),
                                 .stair_speed_up = drove_strided(speeds, 0)};
    note_status(world, drove_sim_add_people(world->sim, &people, &last_error));
}

static void send_on_a_journey(World *world) {
    const uint32_t id = below(world, drove_sim_count_people(world->sim) + 2);
    const uint32_t journey = any_journey(world);
    const drove_people one = {sizeof one, 1, .journey = drove_strided(&journey, 0)};
    note_status(world, drove_sim_send_people(world->sim, &id, &one, &last_error));
}

static void set_a_capacity(World *world) {
    const double service = below(world, 2) ? between(world, 0, 0.6) : 0;
    const double flow = below(world, 2) ? between(world, -1, 8) : 0;
    note_status(world, drove_sim_set_gate_capacity(world->sim, !below(world, 8), service, flow,
                                                   &last_error));
    if (below(world, 2)) note_status(world, drove_sim_set_gate(world->sim, 0, 1, &last_error));
}

static void begin_measuring(World *world) {
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    const double z = any_height(world);
    area.z = drove_strided(&z, 0);
    const uint32_t what = below(world, 4);
    if (what == 0) note_status(world, drove_sim_add_line(world->sim, area, &last_error));
    if (what == 1) note_status(world, drove_sim_add_area(world->sim, area, 4, &last_error));
    if (what == 2)
        note_status(world, drove_sim_keep_times(world->sim, below(world, 200), &last_error));
    if (what == 3) note_status(world, drove_sim_map_density(world->sim, &last_error));
}

static void read_measures(World *world) {
    drove_line_figures line;
    for (uint32_t n = 0; drove_sim_measure_line(world->sim, n, &line, sizeof line); n++)
        note(world, (double)line.count + line.flow);
    drove_area_figures area;
    for (uint32_t n = 0; drove_sim_measure_area(world->sim, n, &area, sizeof area); n++)
        note(world, area.density + area.max_density + area.mean_density);
    drove_gate_figures gate;
    if (drove_sim_measure_gate(world->sim, 0, &gate, sizeof gate)) note(world, (double)gate.passed);
    size_t count;
    const drove_times *times = drove_sim_times(world->sim, &count);
    for (size_t n = 0; n < count; n++) {
        assert_false(times[n].arrived < times[n].entered || times[n].started < times[n].entered);
        note(world, fmax(times[n].arrived, -1) + fmax(times[n].started, -1) + times[n].place);
    }
    const Position spot = any_spot(world);
    float density = 0;
    note(world, fmax(drove_sim_density_since(world->sim), -1));
    note_status(world, drove_sim_read_density(world->sim, view_of_pairs(&spot.x), 1,
                                              drove_strided(&density, 0), &last_error));
    note(world, density);
}

/* Everyone is counted once. */
static void check_counts(World *world) {
    uint32_t states[MAX_AGENTS];
    const drove_people people = {sizeof people, drove_sim_count_people(world->sim),
                                 .state = drove_strided(states, 0)};
    succeeds(drove_sim_read_people(world->sim, &people, &last_error));
    size_t counts[DROVE_PAUSED + 1] = {0};
    for (size_t n = 0; n < people.count; n++) counts[states[n]]++;
    drove_sim_stats stats;
    drove_sim_measure(world->sim, &stats, sizeof stats);
    assert_int_equal(stats.paused, counts[DROVE_PAUSED]);
    assert_int_equal(stats.waiting, counts[DROVE_WAITING]);
    assert_int_equal(stats.without_route, counts[DROVE_NO_ROUTE]);
}

const Call planning_calls[] = {
    {set_a_journey, false},     {announce, false},       {add_travellers, false},
    {send_on_a_journey, false}, {set_a_capacity, false}, {begin_measuring, false},
    {read_measures, true},      {check_counts, true},    {0}};
