/* Ids of the host's choice, ghosts, and a flock that is stepped in parts. */
#include "testing.h"

enum { COUNT = 1500 };

typedef struct Member {
    Agent agent;
    uint32_t id, ghost, profile, seen;
} Member;

static drove_agents view_of(const Scene *world, Member *members, size_t count) {
    const size_t stride = sizeof *members;
    drove_agents agents = batch_of(count);
    agents.position = drove_floats(&members->agent.x, &members->agent.y, stride);
    agents.velocity = drove_floats(&members->agent.vx, &members->agent.vy, stride);
    agents.position.z = drove_strided(world->is_volume ? &members->agent.z : NULL, stride);
    agents.velocity.z = drove_strided(world->is_volume ? &members->agent.vz : NULL, stride);
    agents.id = drove_strided(&members->id, stride);
    agents.ghost = drove_strided(&members->ghost, stride);
    agents.profile = drove_strided(&members->profile, stride);
    agents.seen = drove_strided(&members->seen, stride);
    return agents;
}

typedef struct Setting {
    Box box;
    uint32_t budget;
    float far_sight; /* m, of one agent in 50 */
} Setting;

static drove_flock *part_of_world(const Scene *world, Setting setting, drove_isa isa) {
    drove_options options = options_for(world, isa, 2);
    options.fixed_origin = 1;
    options.fixed_grid = 1;
    drove_profile profiles[] = {standard_profile(), standard_profile()};
    profiles[0].sight = 3;
    profiles[0].min_speed = 0.2f;
    profiles[1].sight = setting.far_sight;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    succeeds(drove_flock_set_profiles(flock, profiles, 2, &last_error));
    return flock;
}

/* Ids are in no order, and some agents share a point. Under a budget a third are in a heap. */
static Member *members_of(const Scene *world, float heap_at) {
    Member *members = allocate(COUNT, sizeof *members);
    for (uint32_t i = 0; i < COUNT; i++) {
        members[i] = (Member){world->agents[i], i * 2654435761u, 0, i % 50 == 0};
        Agent *agent = &members[i].agent;
        if (world->budget && i % 3 == 0)
            *agent = (Agent){heap_at + agent->x / 50, 9 + agent->y / 50, agent->vx, agent->vy,
                             agent->z / 50,           agent->vz};
        if (i % 100 > 95) *agent = members[i - 1].agent;
    }
    return members;
}

/* Takes those on one side of the cut, last first, and as ghosts those within `halo` of that side.
 * Steps them and puts its own back. Returns how many it did not need. */
static uint32_t step_part(const Scene *world, drove_flock *flock, const Member *all, Member *next,
                          float cut, bool is_west, float halo) {
    static Member part[COUNT];
    static uint32_t from[COUNT];
    static drove_handle handles[COUNT];
    uint32_t count = 0;
    for (uint32_t i = COUNT; i-- > 0;) {
        float x = all[i].agent.x;
        bool is_own = (x < cut) == is_west;
        bool near_seam = world->period[0] > 0 && fminf(x, world->period[0] - x) <= halo;
        if (!is_own && fabsf(x - cut) > halo && !near_seam) continue;
        from[count] = i;
        part[count] = all[i];
        part[count++].ghost = !is_own;
    }
    drove_agents agents = view_of(world, part, count);
    agents.handle = drove_strided(handles, 0);
    succeeds(drove_flock_add(flock, &agents, &last_error));
    succeeds(drove_flock_step(flock, 0.125f, &last_error));
    succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
    succeeds(drove_flock_remove(flock, handles, count, &last_error));
    for (uint32_t n = 0; n < count; n++)
        if (!part[n].ghost) next[from[n]] = part[n];
    return COUNT - count;
}

static void check_cut(Setting setting, drove_isa isa) {
    static Member next[COUNT], wanted[COUNT];
    memset(wanted, 0, sizeof wanted);
    Scene world = box_scene(setting.box, COUNT, 3);
    world.budget = setting.budget;
    float cut = 0.47f * setting.box.extent[0];
    float halo = setting.far_sight * (setting.budget ? 4 : 1);
    Member *members = members_of(&world, cut - 1);
    drove_flock *whole = part_of_world(&world, setting, DROVE_ISA_BEST);
    drove_flock *west = part_of_world(&world, setting, isa);
    drove_flock *east = part_of_world(&world, setting, isa);
    drove_agents agents = view_of(&world, members, COUNT);
    succeeds(drove_flock_add(whole, &agents, &last_error));
    agents = view_of(&world, wanted, COUNT);
    for (int step = 0; step < 5; step++) {
        succeeds(drove_flock_step(whole, 0.125f, &last_error));
        succeeds(drove_flock_read(whole, NULL, &agents, &last_error));
        assert_below(100, step_part(&world, west, members, next, cut, true, halo));
        assert_below(100, step_part(&world, east, members, next, cut, false, halo));
        assert_memory_equal(next, wanted, sizeof next);
        memcpy(members, next, sizeof next);
    }
    assert_true((stats_of(whole).cut_short > 0) == (setting.budget > 0));
    drove_flock_destroy(whole);
    drove_flock_destroy(west);
    drove_flock_destroy(east);
    free(members);
    free_scene(&world);
}

TEST(a_flock_cut_in_two_gives_the_bits_of_the_whole) {
    const Setting settings[] = {
        {{{70, 40, PLANE}, 0}, 0, 3},       {{{70, 40, PLANE}, 0}, 0, 9},
        {{{71.3f, 40.9f, PLANE}, 3}, 0, 4}, {{{50, 14, 12}, 0}, 0, 3},
        {{{50.5f, 14.1f, 12.7f}, 7}, 0, 6},
    };
    for_each_isa(isa) {
        for (size_t s = 0; s < sizeof settings / sizeof *settings; s++) check_cut(settings[s], isa);
    }
}

TEST(so_it_does_under_a_budget) {
    const Setting settings[] = {{{{90, 20, PLANE}, 0}, 16, 3},
                                {{{101.3f, 20.9f, PLANE}, 3}, 40, 3},
                                {{{90, 10, 7}, 0}, 16, 3},
                                {{{101.3f, 10.1f, 7.7f}, 7}, 40, 3}};
    for_each_isa(isa) {
        for (size_t s = 0; s < sizeof settings / sizeof *settings; s++) check_cut(settings[s], isa);
    }
}

TEST(with_ids_the_order_of_the_hosts_arrays_changes_no_bit) {
    static Member backwards[COUNT];
    Setting setting = {{{60, 30, PLANE}, 0}, 32, 3};
    Scene world = box_scene(setting.box, COUNT, 4);
    world.budget = setting.budget;
    Member *members = members_of(&world, 30);
    for (uint32_t i = 0; i < COUNT; i++) backwards[COUNT - 1 - i] = members[i];
    drove_flock *flock = part_of_world(&world, setting, DROVE_ISA_BEST);
    for (int has_ids = 1; has_ids >= 0; has_ids--) {
        drove_agents one = view_of(&world, members, COUNT);
        drove_agents other = view_of(&world, backwards, COUNT);
        if (!has_ids) one.id.data = other.id.data = NULL;
        SteeringResult *first = steer(flock, &one);
        SteeringResult *second = steer(flock, &other);
        uint32_t changed = 0;
        for (uint32_t i = 0; i < COUNT; i++)
            for (int axis = 0; axis < 2; axis++)
                changed += first[i].acceleration[axis] != second[COUNT - 1 - i].acceleration[axis];
        assert_true(has_ids ? changed == 0 : changed > 100);
        free(first);
        free(second);
    }
    drove_flock_destroy(flock);
    free(members);
    free_scene(&world);
}

TEST(a_ghost_is_seen_and_is_not_stepped) {
    const Scene plane = {0};
    for_each_isa(isa) {
        Member pair[] = {{{0, 0, 1, 0}, 7, 0}, {{1, 0, 0, 1}, 9, 1}};
        drove_agents agents = view_of(&plane, pair, 2);
        drove_flock *flock = empty_flock(isa, 1, 0);
        SteeringResult *got = steer(flock, &agents);
        assert_true(got[0].seen == 1 && got[0].separation[0] < 0 && got[0].alignment[1] == 1);
        assert_memory_equal(&got[1], &(SteeringResult){0}, sizeof *got);
        free(got);

        succeeds(drove_flock_add(flock, &agents, &last_error));
        take_steps(flock, 3);
        succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
        assert_true(pair[0].agent.y > 0 && pair[0].id == 7 && pair[0].seen == 1);
        assert_memory_equal(&pair[1], &((Member){{1, 0, 0, 1}, 9, 1}), sizeof *pair);

        pair[1].ghost = 0; /* as when an agent crosses the cut */
        succeeds(drove_flock_write(flock, NULL, &agents, &last_error));
        take_steps(flock, 1);
        succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
        assert_below(0, pair[1].agent.y);
        drove_flock_destroy(flock);
    }
}

TEST(wrong_ids_and_ghosts_are_named) {
    Member pair[] = {{.id = 1}, {.id = 2, .ghost = 2}};
    drove_agents agents = view_of(&(Scene){0}, pair, 2);
    drove_flock *flock = empty_flock(DROVE_ISA_BEST, 1, 0);
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, "agent 1: ghost is 2");
    pair[1].ghost = 1;
    succeeds(drove_flock_add(flock, &agents, &last_error));
    agents.id.data = NULL;
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_BAD_INPUT, " id");
    assert_int_equal(drove_flock_count(flock), 2);
    drove_flock_destroy(flock);
}

RUN_TESTS(T(a_flock_cut_in_two_gives_the_bits_of_the_whole), T(so_it_does_under_a_budget),
          T(with_ids_the_order_of_the_hosts_arrays_changes_no_bit),
          T(a_ghost_is_seen_and_is_not_stepped), T(wrong_ids_and_ghosts_are_named))
