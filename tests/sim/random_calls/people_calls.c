/* Every function of <drove/crowd.h> and <drove/people.h>. */
#include "calls.h"

typedef struct Someone {
    Position at, other, velocity, heading, shown;
    float speed, radius, height;
    uint32_t goal, leaves, id, state, padding;
} Someone;

static void fill(World *world, Someone *first, size_t count) {
    for (Someone *one = first; one < first + count; one++) {
        *one = (Someone){.at = any_spot(world)};
        one->other = any_spot(world);
        one->speed = (float)between(world, -0.02, 3);
        one->radius = below(world, 4) ? 0.2f : below(world, 12) ? 0.35f : 1.5f;
        one->goal = below(world, 2);
        one->leaves = below(world, 2);
    }
}

static drove_people view_of(Someone *first, size_t count, uint32_t fields) {
    const size_t stride = sizeof *first;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    people.position = drove_doubles(&first->at.x, &first->at.y, stride);
    people.id = drove_strided(&first->id, stride);
    if (fields & 1) people.goal = drove_strided(&first->goal, stride);
    if (fields & 2) people.own_goal = drove_doubles(&first->other.x, &first->other.y, stride);
    if (fields & 4) people.speed = drove_strided(&first->speed, stride);
    if (fields & 8) people.radius = drove_strided(&first->radius, stride);
    if (fields & 16) people.leaves = drove_strided(&first->leaves, stride);
    if (fields % 3 == 0) people.or_nearest = drove_strided(&first->leaves, stride);
    if (fields & 32)
        people.velocity = drove_doubles(&first->velocity.x, &first->velocity.y, stride);
    return people;
}

static void set_a_goal(World *world) {
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    note_status(world, drove_sim_check_area(world->sim, area, 4, 0.2f, &last_error));
    uint32_t goal = below(world, 2);
    note_status(world, drove_sim_set_goal(world->sim, goal, area, below(world, 5), &last_error));
}

static void add_people(World *world) {
    Someone batch[MAX_AT_ONCE];
    Position corners[4];
    drove_vectors area = any_area(world, corners);
    bool scatters =
        below(world, 2) && drove_ground_walkable(world->ground, corners->x + 0.4, corners->y + 0.4);
    size_t count = below(world, scatters ? MAX_AT_ONCE : 4);
    if (drove_sim_count_people(world->sim) + count > MAX_AGENTS - 9) return;
    fill(world, batch, count);
    drove_people people = view_of(batch, count, below(world, 64));
    note_status(world, scatters
                           ? drove_sim_scatter_people(world->sim, &people, area, 4, &last_error)
                           : drove_sim_add_people(world->sim, &people, &last_error));
    note_bytes(world, batch, count * sizeof *batch);
}

/* Few, so that MAX_AGENTS has room for them. The area is walkable, since a bad one is slow to
 * refuse. */
static void time_people(World *world) {
    const double area[] = {BOX(2, 2, 12, 12)};
    drove_entry entry;
    drove_entry_init(&entry, sizeof entry);
    uint32_t index = below(world, 3);
    if (drove_sim_entry(world->sim, index, &entry, sizeof entry)) note(world, entry.entered);
    entry.corners = view_of_pairs(area);
    entry.corner_count = 4;
    entry.count = below(world, 4);
    entry.goal = below(world, 2);
    entry.first_seconds = between(world, 0, 1);
    entry.last_seconds = between(world, 0.5, 5);
    entry.journey = below(world, 2) ? below(world, 2) : DROVE_NO_JOURNEY;
    entry.wave = below(world, 3);
    entry.every_seconds = between(world, 0, 2);
    entry.per_second = below(world, 3) ? 0 : between(world, -1, 9);
    note_status(world, drove_sim_set_entry(world->sim, index, &entry, &last_error));
    if (below(world, 2)) succeeds(drove_sim_admit_people(world->sim, &last_error));
}

static void send_or_remove_people(World *world) {
    Someone batch[2];
    uint32_t ids[2];
    for (int n = 0; n < 2; n++) ids[n] = below(world, drove_sim_count_people(world->sim) + 2);
    fill(world, batch, 2);
    drove_people people = view_of(batch, 2, below(world, 64));
    note_status(world, below(world, 2)
                           ? drove_sim_send_people(world->sim, ids, &people, &last_error)
                           : drove_sim_remove_people(world->sim, ids, 2, &last_error));
}

static void read_people(World *world) {
    Someone all[MAX_AGENTS] = {0};
    drove_people people = view_of(all, drove_sim_count_people(world->sim), 63);
    people.state = drove_strided(&all->state, sizeof *all);
    people.height = drove_strided(&all->height, sizeof *all);
    people.heading = drove_doubles(&all->heading.x, &all->heading.y, sizeof *all);
    people.shown = drove_doubles(&all->shown.x, &all->shown.y, sizeof *all);
    succeeds(drove_sim_read_people(world->sim, &people, &last_error));
    note_bytes(world, all, people.count * sizeof *all);
    for (size_t n = 0; n < people.count; n++)
        assert_true(drove_ground_walkable(world->ground, all[n].at.x, all[n].at.y));
    if (people.count)
        assert_int_equal(drove_flock_count(drove_sim_people_flock(world->sim)), people.count);
    Position corner;
    if (drove_sim_goal_corner(world->sim, below(world, 3), 0, &corner.x, &corner.y))
        note_bytes(world, &corner, sizeof corner);
}

static void use_a_router(World *world) {
    drove_router_options options;
    drove_router_options_init(&options, sizeof options);
    options.ground = world->ground;
    options.allocate = world->options.allocate;
    options.release = world->options.release;
    options.allocator_context = world->options.allocator_context;
    options.radius = between(world, 0, 0.55);
    drove_router *router;
    if (!note_status(world, drove_router_create(&options, &router, &last_error))) return;
    for (int n = 0; n < 3; n++) {
        Position corners[4];
        drove_vectors area = any_area(world, corners);
        note_status(world, drove_router_set_goal(router, n % 2, area, below(world, 2) ? 4 : 1,
                                                 &last_error));
        if (n == 2)
            note_status(world, drove_router_set_goal(router, 0,
                                                     at_heights(area, &(double){any_height(world)}),
                                                     4, &last_error));
    }
    note_status(world, drove_router_set_gate(router, 0, (int)below(world, 2), &last_error));
    change_a_site(world, router);
    Someone batch[MAX_AT_ONCE];
    fill(world, batch, MAX_AT_ONCE);
    drove_walkers walkers;
    drove_walkers_init(&walkers, sizeof walkers);
    walkers.count = below(world, MAX_AT_ONCE);
    walkers.position = drove_doubles(&batch->at.x, &batch->at.y, sizeof *batch);
    walkers.previous = drove_doubles(&batch->other.x, &batch->other.y, sizeof *batch);
    walkers.wanted = drove_doubles(&batch->velocity.x, &batch->velocity.y, sizeof *batch);
    walkers.velocity = walkers.wanted;
    walkers.goal = drove_strided(&batch->goal, sizeof *batch);
    walkers.distance = drove_strided(&batch->height, sizeof *batch);
    note_status(world, drove_router_route(router, NULL, &walkers, &last_error));
    static uint8_t saved[1 << 16];
    const size_t length = drove_router_save(router, saved, sizeof saved);
    assert_in_range(length, 1, sizeof saved);
    drove_router_destroy(router);
    if (!note_status(world, drove_router_load(&options, saved, length, &router, &last_error)))
        return;
    note_status(world, drove_router_route(router, NULL, &walkers, &last_error));
    note_status(world, drove_router_sweep(router, world->steering_only, &walkers, &last_error));
    note_bytes(world, batch, sizeof batch);
    drove_router_destroy(router);
}

const Call people_calls[] = {
    {set_a_goal, false}, {time_people, false},           {add_people, false},
    {add_people, false}, {send_or_remove_people, false}, {read_people, true},
    {read_people, true}, {use_a_router, true},           {0}};
