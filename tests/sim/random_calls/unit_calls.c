/* Every function of <drove/units.h>. */
#include "calls.h"

enum { FEW = 6 };

/* Mostly of those who are there. Returns how many. */
static size_t choose_people(World *world, uint32_t ids[FEW]) {
    uint32_t all[MAX_AGENTS];
    const drove_people people = {sizeof people, drove_sim_count_people(world->sim),
                                 .id = drove_strided(all, 0)};
    succeeds(drove_sim_read_people(world->sim, &people, &last_error));
    const size_t first = below(world, people.count);
    size_t count = 0;
    for (const size_t most = below(world, FEW + 1); count < most && first + count < people.count;
         count++)
        ids[count] = all[first + count];
    if (count && below(world, 20) == 0) ids[count - 1] = below(world, 5);
    return count;
}

static void move_people(World *world) {
    uint32_t ids[FEW];
    Position spots[FEW], vectors[FEW];
    const size_t count = choose_people(world, ids);
    for (size_t n = 0; n < count; n++) {
        spots[n] = any_spot(world);
        vectors[n] = (Position){spots[n].x / 2 - 10, spots[n].y / 2 - 10};
    }
    drove_sim *sim = world->sim;
    const uint32_t how = below(world, 3);
    if (how == 0)
        note_status(world,
                    drove_sim_place_people(sim, ids, count, view_of_pairs(&spots->x), &last_error));
    if (how == 1)
        note_status(
            world, drove_sim_push_people(sim, ids, count, view_of_pairs(&vectors->x), &last_error));
    if (how == 2)
        note_status(world, drove_sim_drive_people(sim, ids, count, view_of_pairs(&vectors->x),
                                                  &last_error));
}

static void change_traits(World *world) {
    uint32_t ids[FEW], words[FEW], goals[FEW];
    float floats[FEW];
    drove_people people = {sizeof people, choose_people(world, ids)};
    for (size_t n = 0; n < people.count; n++) {
        words[n] = below(world, DROVE_MAX_PRIORITY + 2);
        floats[n] = (float)between(world, -1, 200);
        goals[n] = DROVE_NO_GOAL;
    }
    const uint32_t fields = below(world, 64);
    if (fields & 1) people.mass = drove_strided(floats, 0);
    if (fields & 2) people.turn_degrees = drove_strided(floats, 0);
    if (fields & 4) people.priority = drove_strided(words, 0);
    if (fields & 8) people.group = drove_strided(words, 0);
    if (fields & 16) people.facing = drove_floats(floats, floats, 0);
    if (fields & 32) people.goal = drove_strided(goals, 0);
    note_status(world, drove_sim_send_people(world->sim, ids, &people, &last_error));
}

static void send_a_squad(World *world) {
    uint32_t ids[FEW];
    Position slots[FEW] = {0};
    const size_t count = choose_people(world, ids);
    const Position at = any_spot(world);
    drove_formation formation;
    drove_formation_init(&formation, sizeof formation);
    formation.x = at.x;
    formation.y = at.y;
    formation.z = any_height(world);
    formation.shape = below(world, 4);
    formation.columns = below(world, 4);
    formation.spacing = (float)below(world, 30);
    formation.slots = view_of_pairs(&slots->x);
    note_status(world, drove_sim_send_squad(world->sim, ids, count, &formation, &last_error));
    note_bytes(world, slots, sizeof slots);
}

static void find_people(World *world) {
    const Position at = any_spot(world);
    const Position way = any_spot(world);
    const double z = any_height(world);
    drove_hit hits[FEW] = {0};
    uint32_t found = 0;
    drove_query query;
    drove_query_init(&query, sizeof query);
    query.count = 1;
    query.shape = below(world, 5);
    query.in_sight = below(world, 2);
    query.range = below(world, 4) ? (float)between(world, -1, 40) : INFINITY;
    query.groups = ~below(world, 8);
    query.most = below(world, FEW + 1);
    query.position = at_heights(view_of_pairs(&at.x), &z);
    query.direction = view_of_pairs(&way.x);
    query.hits = hits;
    query.found = drove_strided(&found, 0);
    note_status(world, drove_sim_find_people(world->sim, &query, &last_error));
    note_bytes(world, hits, sizeof hits);
    note(world, found);
}

static void watch_people(World *world) {
    drove_instance instances[MAX_AGENTS];
    succeeds(drove_sim_draw_people(world->sim, (float)between(world, 0, 1), 3, 4, instances,
                                   MAX_AGENTS, &last_error));
    note_bytes(world, instances, drove_sim_count_people(world->sim) * sizeof *instances);
    size_t count;
    const drove_event *events = drove_sim_events(world->sim, &count);
    note_bytes(world, events, count * sizeof *events);
    if (below(world, 2)) drove_sim_keep_events(world->sim);
    uint32_t ids[FEW];
    float values[2][FEW] = {{0}};
    const drove_people some = {sizeof some, choose_people(world, ids),
                               .walked = drove_strided(values[0], 0),
                               .height = drove_strided(values[1], 0)};
    note_status(world, drove_sim_read_chosen_people(world->sim, ids, &some, &last_error));
    note_bytes(world, values, sizeof values);
}

const Call unit_calls[] = {{move_people, false},
                           {move_people, false},
                           {change_traits, false},
                           {send_a_squad, false},
                           {find_people, true},
                           {watch_people, true},
                           {0}};
