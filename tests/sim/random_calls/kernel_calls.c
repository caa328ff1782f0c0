/* Every function of <drove/kernel.h>. */
#include "calls.h"

typedef struct Body {
    Position at;
    double height;
    float velocity[3], heading[3], force[3], max_speed, radius, mass;
    uint32_t profile, group, seen, id, ghost;
} Body;

/* A random choice of the optional fields. */
static drove_agents view_of(World *world, Body *bodies, size_t count) {
    const size_t stride = sizeof *bodies;
    uint32_t fields = below(world, 2) ? below(world, 1024) : 1;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_doubles(&bodies->at.x, &bodies->at.y, stride);
    if (fields & 1) agents.velocity = drove_floats(bodies->velocity, bodies->velocity + 1, stride);
    if (fields & 2) agents.heading = drove_floats(bodies->heading, bodies->heading + 1, stride);
    if (fields & 4) agents.force = drove_floats(bodies->force, bodies->force + 1, stride);
    if (fields & 8) agents.max_speed = drove_strided(&bodies->max_speed, stride);
    if (fields & 16) agents.profile = drove_strided(&bodies->profile, stride);
    if (fields & 32) agents.group = drove_strided(&bodies->group, stride);
    if (fields & 64) agents.ghost = drove_strided(&bodies->ghost, stride);
    if (fields & 128) agents.radius = drove_strided(&bodies->radius, stride);
    if (fields & 256) agents.mass = drove_strided(&bodies->mass, stride);
    if (fields & 512) agents.wanted = drove_floats(bodies->force, bodies->force + 1, stride);
    if (world->uses_ids) agents.id = drove_strided(&bodies->id, stride);
    if (!world->is_volume) return agents;
    agents.position.z = drove_strided(&bodies->height, stride);
    if (fields & 1) agents.velocity.z = drove_strided(bodies->velocity + 2, stride);
    if (fields & 2) agents.heading.z = drove_strided(bodies->heading + 2, stride);
    if (fields & 512) agents.wanted.z = drove_strided(bodies->force + 2, stride);
    if (fields & 4) agents.force.z = drove_strided(bodies->force + 2, stride);
    return agents;
}

static drove_agents any_agents(World *world, Body *bodies, size_t count) {
    for (Body *body = bodies; body < bodies + count; body++) {
        *body = (Body){.at = any_spot(world), .heading = {0, 1}, .max_speed = 3};
        if (body > bodies && below(world, 8) == 0) body->at = body[-1].at;
        body->velocity[0] = (float)below(world, 3) - 1;
        body->force[1] = (float)between(world, -1, 1);
        body->profile = below(world, 30) == 0;
        body->radius = 0.4f * (float)below(world, 4);
        body->mass = (float)between(world, 0.1, 9);
        body->group = below(world, 2);
        body->height = below(world, 3);
        body->id = below(world, 1000);
        body->ghost = below(world, 5) == 0;
    }
    return view_of(world, bodies, count);
}

/* Up to MAX_AT_ONCE handles of living agents, which may repeat. */
static size_t pick_handles(World *world, drove_handle *picked) {
    drove_handle all[MAX_AGENTS];
    drove_agents agents = batch_of(drove_flock_count(world->resident));
    agents.handle = drove_strided(all, 0);
    succeeds(drove_flock_read(world->resident, NULL, &agents, &last_error));
    size_t count = agents.count ? below(world, 6) : 0;
    for (size_t n = 0; n < count; n++) picked[n] = all[below(world, agents.count)];
    return count;
}

static void add_agents(World *world) {
    Body bodies[MAX_AT_ONCE];
    if (drove_flock_count(world->resident) + MAX_AT_ONCE > MAX_AGENTS) return;
    drove_agents agents = any_agents(world, bodies, below(world, MAX_AT_ONCE));
    note_status(world, drove_flock_add(world->resident, &agents, &last_error));
}

static void remove_agents(World *world) {
    drove_handle handles[MAX_AT_ONCE];
    size_t count = pick_handles(world, handles);
    note_status(world, drove_flock_remove(world->resident, handles, count, &last_error));
}

static void write_agents(World *world) {
    drove_handle handles[MAX_AT_ONCE];
    Body bodies[MAX_AT_ONCE];
    drove_agents agents = any_agents(world, bodies, pick_handles(world, handles));
    note_status(world, drove_flock_write(world->resident, handles, &agents, &last_error));
}

static void read_agents(World *world) {
    Body bodies[MAX_AGENTS] = {0};
    drove_agents agents = view_of(world, bodies, drove_flock_count(world->resident));
    agents.seen = drove_strided(&bodies->seen, sizeof *bodies);
    succeeds(drove_flock_read(world->resident, NULL, &agents, &last_error));
    note_bytes(world, bodies, sizeof bodies);
    note(world, (double)drove_flock_hash(world->resident));
}

static drove_flock *either_flock(World *world) {
    return below(world, 3) ? world->resident : world->steering_only;
}

static void set_profiles(World *world) {
    drove_profile profiles[3];
    for (drove_profile *profile = profiles; profile < profiles + 3; profile++) {
        drove_profile_init(profile, sizeof *profile);
        profile->sight = (float)between(world, 0.5, 12);
        profile->space = (float)below(world, 4);
        profile->view_degrees = 90 * (float)below(world, 5);
        profile->driven = below(world, 6) == 0;
        if (below(world, 2)) profile->max_acceleration = 2;
        if (below(world, 2)) profile->min_speed = 0.5f;
    }
    drove_flock *flock = either_flock(world);
    note_status(world, drove_flock_set_profiles(flock, profiles, below(world, 4), &last_error));
    assert_true(drove_flock_profile(flock, 0, profiles, sizeof *profiles));
}

static void steer_hosts_agents(World *world) {
    Body bodies[MAX_AT_ONCE];
    float results[MAX_AT_ONCE][6] = {0};
    size_t count = below(world, 2) ? MAX_AT_ONCE : below(world, MAX_AT_ONCE);
    drove_agents agents = any_agents(world, bodies, count);
    drove_steering steering;
    drove_steering_init(&steering, sizeof steering);
    steering.acceleration = drove_floats(&results[0][0], &results[0][1], sizeof *results);
    if (below(world, 2))
        steering.cohesion = drove_floats(&results[0][2], &results[0][3], sizeof *results);
    if (world->is_volume) {
        steering.acceleration.z = drove_strided(&results[0][4], sizeof *results);
        if (steering.cohesion.x)
            steering.cohesion.z = drove_strided(&results[0][5], sizeof *results);
    }
    note_status(world, drove_steer(world->steering_only, &agents, &steering, &last_error));
    note_bytes(world, results, sizeof results);
}

static float any_dt(World *world) { return below(world, 8) ? 0.1f : -(float)below(world, 2); }

static void step(World *world) {
    drove_flock *flock = either_flock(world);
    note_status(world, drove_flock_step(flock, any_dt(world), &last_error));
}

static void brake(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                  uint32_t worker) {
    (void)context;
    (void)worker;
    for (uint32_t i = begin; i < end; i++) arrays->acceleration_x[i] -= arrays->vx[i];
}

static void keep_east(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                      uint32_t worker) {
    (void)context;
    (void)worker;
    for (uint32_t i = begin; i < end; i++)
        arrays->x[i] = fmaxf(arrays->x[i], arrays->previous_x[i]);
}

static void step_with_hook(World *world) {
    if (world->will_roll_back) return;
    drove_flock *flock = either_flock(world);
    drove_hook integrated = below(world, 2) ? keep_east : NULL;
    drove_flock_confine(flock, integrated, below(world, 2) ? keep_east : NULL);
    note_status(world, drove_flock_step_with(flock, any_dt(world), brake, NULL, NULL, &last_error));
}

static void bin(World *world) {
    drove_flock *flock = either_flock(world);
    drove_flock_bin(flock);
    assert_true(drove_flock_is_binned(flock));
}

static void bin_and_keep_order(World *world) {
    drove_flock *flock = either_flock(world);
    drove_flock_bin(flock);
    note(world, drove_flock_keep_order(flock));
}

static void steer_and_integrate(World *world) {
    drove_flock *flock = either_flock(world);
    if (below(world, 4)) drove_flock_steer(flock);
    if (below(world, 4))
        note_status(world, drove_flock_integrate(flock, any_dt(world), &last_error));
}

static void query(World *world) {
    uint32_t indices[MAX_AGENTS];
    drove_handle handles[MAX_AGENTS];
    size_t found = 0;
    drove_flock *flock = either_flock(world);
    Position at = any_spot(world);
    note_status(world, drove_flock_query(flock, at.x, at.y, 6, indices, handles, MAX_AGENTS, &found,
                                         &last_error));
    note_bytes(world, indices, found * sizeof *indices);
    note_status(world, drove_flock_query(flock, at.x, at.y, 1, 6, indices, handles, MAX_AGENTS,
                                         &found, &last_error));
    note_bytes(world, indices, found * sizeof *indices);
    drove_span spans[4];
    note(world, (double)drove_flock_spans(flock, at.x, at.y, 0, at.x + 9, at.y + 9, 1, spans, 4));
    found = drove_flock_spans(flock, at.x, at.y, at.x + 9, at.y + 9, spans, 4);
    note_bytes(world, spans, (found < 4 ? found : 4) * sizeof *spans);
}

static void signal_every_third(void *signal, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = begin; i < end; i++) ((float *)signal)[i] = (float)(i % 3 == 0);
}

static void listen(World *world) {
    enum { PADDED = MAX_AGENTS + 16 };
    float signal[PADDED] = {0};
    float heard[PADDED];
    drove_flock *flock = either_flock(world);
    drove_arrays arrays;
    drove_flock_arrays(flock, &arrays, sizeof arrays);
    note_bytes(world, arrays.x, arrays.count * sizeof *arrays.x);
    drove_flock_parallel_for(flock, (uint32_t)arrays.count, below(world, 9), signal_every_third,
                             signal);
    drove_flock_run_jobs(flock, (uint32_t)arrays.count, signal_every_third, signal);
    if (note_status(world, drove_flock_listen(flock, signal, heard, &last_error)))
        note_bytes(world, heard, arrays.count * sizeof *heard);
}

static void move_the_origin(World *world) {
    drove_origin origin = drove_flock_origin(world->resident);
    origin.x += 32.0 * below(world, 3);
    note_status(world, drove_flock_set_origin(world->resident, origin, &last_error));
}

static void restore_an_agent(World *world) {
    const float stored[] = {(float)below(world, 40), 3, 1, 1e-20f, 0, 0};
    drove_flock *flock;
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.wrap_x = 20;
    if (!note_status(world, drove_flock_create(&options, &flock, &last_error))) return;
    drove_agents agents = batch_of(1);
    agents.position = drove_floats(stored, stored + 1, sizeof stored);
    agents.velocity = drove_floats(stored + 3, stored + 4, sizeof stored);
    note(world, drove_flock_restore(flock, &agents, NULL));
    note(world, (double)(drove_flock_hash(flock) >> 12));
    drove_flock_destroy(flock);
}

static void locate_an_agent(World *world) {
    drove_handle handle = 0;
    drove_agents agents = batch_of(drove_flock_count(world->resident));
    drove_handle handles[MAX_AGENTS];
    agents.handle = drove_strided(handles, 0);
    succeeds(drove_flock_read(world->resident, NULL, &agents, &last_error));
    uint32_t index = below(world, agents.count + 1);
    if (index < agents.count) handle = handles[index];
    uint32_t place;
    drove_arrays arrays;
    drove_status status =
        drove_flock_locate(world->resident, &handle, 1, &place, &arrays, sizeof arrays, NULL);
    assert_int_equal(status, handle ? DROVE_OK : DROVE_STALE_HANDLE);
    if (handle) assert_int_equal(arrays.index[place], index);
}

static void measure(World *world) {
    drove_flock *flock = either_flock(world);
    drove_stats stats;
    drove_flock_stats(flock, &stats, sizeof stats);
    note(world, (double)stats.cut_short);
    assert_true(drove_isa_available(stats.isa) && *drove_isa_name(stats.isa) && *drove_version());
    assert_true(stats.workers == drove_workers_for(drove_flock_count(flock), stats.threads));
    assert_true(stats.step_seconds >= 0);
    drove_flock_time_phases(flock, (int)below(world, 2));
    succeeds(drove_flock_wait(flock, NULL, &last_error));
    drove_flock_trace(flock, NULL, NULL);
}

static void start_afresh(World *world) {
    if (world->will_roll_back || (below(world, 4) && world->resident)) return;
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.isa = world->options.isa;
    options.allocate = world->options.allocate;
    options.release = world->options.release;
    options.allocator_context = world->options.allocator_context;
    options.device = world->options.device;
    options.budget = world->suits_devices ? 0 : 8 * below(world, 2);
    options.capacity = (size_t)50 * below(world, 2);
    options.extra_columns = below(world, 3);
    if (below(world, 2)) options.min_x = 0;
    if (below(world, 2)) options.wrap_y = FIELD_SIDE / 2.0;
    world->is_volume = below(world, 2);
    world->uses_ids = below(world, 2);
    options.dimensions = world->is_volume ? 3 : 2;
    drove_flock_destroy(world->resident);
    drove_flock_destroy(world->steering_only);
    succeeds(drove_flock_create(&options, &world->resident, &last_error));
    succeeds(drove_flock_create(&options, &world->steering_only, &last_error));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the hook sets the type */
static int go_on_alone(void *calls, const drove_arrays *arrays, uint32_t *awake, int pushed) {
    *(uint32_t *)calls += arrays->x && awake;
    return pushed;
}

static void step_as_the_only_part(World *world) {
    uint32_t calls = 0;
    drove_flock_share_contacts(world->resident, go_on_alone, &calls);
    note_status(world, drove_flock_step(world->resident, 0.03f, &last_error));
    drove_flock_share_contacts(world->resident, NULL, NULL);
    note(world, calls);
}

static void go_on_and_roll_back(World *world) {
    drove_snapshot *snapshot = NULL;
    succeeds(drove_flock_snapshot(world->resident, &snapshot, &last_error));
    const uint64_t hash = drove_flock_hash(world->resident);
    add_agents(world);
    step(world);
    remove_agents(world);
    succeeds(drove_flock_roll_back(world->resident, snapshot, &last_error));
    fails(drove_flock_roll_back(world->steering_only, snapshot, &last_error), DROVE_BAD_INPUT,
          "another");
    assert_true(drove_flock_hash(world->resident) == hash && drove_snapshot_bytes(snapshot));
    drove_snapshot_destroy(snapshot);
}

const Call kernel_calls[] = {
    {go_on_and_roll_back, false},
    {step_as_the_only_part, .needs_cpu = true},
    {start_afresh, false},
    {restore_an_agent, true},
    {move_the_origin, false},
    {add_agents, false},
    {remove_agents, false},
    {write_agents, false},
    {set_profiles, false},
    {steer_hosts_agents, false},
    {step, false},
    {step_with_hook, .needs_cpu = true},
    {bin, false},
    {bin_and_keep_order, .needs_cpu = true},
    {steer_and_integrate, .needs_cpu = true},
    {query, false},
    {read_agents, true},
    {locate_an_agent, true},
    {listen, true, .needs_cpu = true},
    {measure, true},
    {0},
};
