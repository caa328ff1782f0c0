/* Random flocks, with every feature in random mixtures, must have the CPU's bits after every few
 * steps. DROVE_RANDOM_SEEDS sets how many, in tens; DROVE_MOST_AGENTS bounds their size. */
#include "any_device.h"

typedef struct Body {
    double at[3];
    float velocity[3], force[3], wanted[3], max_speed, radius, mass;
    uint32_t profile, group, id, ghost, has_wanted;
} Body;

typedef struct Trial {
    uint64_t random;
    drove_options options;
    drove_profile profiles[3];
    uint32_t count, next_id;
    double side[3], corner;
    float dt;
    bool has_force, has_wanted, has_bodies, has_profiles, has_groups, has_ids, has_ghosts,
        has_giants;
    drove_flock *flocks[2]; /* on the CPU, and on the device */
} Trial;

static double up_to(Trial *trial, double most) { return most * next_random(&trial->random); }
static bool one_in(Trial *trial, double odds) { return up_to(trial, odds) < 1; }

static void draw_profile(Trial *trial, drove_profile *profile, bool flocks) {
    drove_profile_init(profile, sizeof *profile);
    profile->sight = (float)(1.5 + up_to(trial, 2));
    profile->space = one_in(trial, 5) ? 0 : (float)up_to(trial, 2);
    if (one_in(trial, 2)) profile->view_degrees = 45 * floorf((float)up_to(trial, 9));
    if (one_in(trial, 5)) profile->max_acceleration = 3;
    if (one_in(trial, 5)) profile->min_speed = 0.7f;
    if (!flocks) profile->cohesion = profile->alignment = profile->separation = 0;
}

static Trial draw_trial(uint64_t seed, uint32_t most) {
    Trial own = {.random = seed * 7919, .options = options_on_device(NULL)};
    Trial *trial = &own;
    drove_options *options = &own.options;
    options->dimensions = one_in(trial, 3) ? 3 : 2;
    own.count = 1 + (uint32_t)up_to(trial, one_in(trial, 6) ? 40 : most);
    own.has_force = one_in(trial, 3);
    own.has_wanted = one_in(trial, 3);
    own.has_bodies = one_in(trial, 2);
    own.has_profiles = one_in(trial, 2);
    own.has_groups = one_in(trial, 4);
    own.has_ids = one_in(trial, 3);
    own.has_ghosts = one_in(trial, 5);
    own.dt = one_in(trial, 4) ? 0.8f : 0.05f;
    bool flocks = !own.has_wanted || one_in(trial, 2);
    for (int p = 0; p < 3; p++) draw_profile(trial, &own.profiles[p], flocks);
    own.profiles[1].driven = one_in(trial, 3);
    if (one_in(trial, 2)) own.profiles[2].sight = 11;
    if (one_in(trial, 4)) options->contact_passes = 1 + (uint32_t)up_to(trial, 3);
    options->fixed_origin = one_in(trial, 4);
    double room = pow(own.count * (0.15 + up_to(trial, 4)), 1.0 / options->dimensions);
    double *wraps[] = {&options->wrap_x, &options->wrap_y, &options->wrap_z};
    double *walls[] = {&options->max_x, &options->max_y, &options->max_z};
    if (one_in(trial, 4)) own.corner = one_in(trial, 2) ? 3e4 : -7e6;
    for (uint32_t axis = 0; axis < options->dimensions; axis++) {
        own.side[axis] = room * (0.5 + up_to(trial, 1));
        if (one_in(trial, 4))
            *wraps[axis] = fmax(own.side[axis], 22.5);
        else if (one_in(trial, 3))
            *walls[axis] = own.corner + own.side[axis] * 0.9;
    }
    own.has_giants = seed % 3 == 0;
    return own;
}

static void draw_motion(Trial *trial, Body *body, bool is_scattered) {
    bool rests = one_in(trial, 12);
    for (int axis = 0; axis < 3; axis++) {
        body->at[axis] = trial->corner + up_to(trial, trial->side[axis]);
        if (is_scattered) body->at[axis] += 3000 * floor(up_to(trial, 2));
        if (rests) continue;
        body->velocity[axis] = (float)up_to(trial, 2) - 1;
        body->force[axis] = (float)up_to(trial, 2) - 1;
        body->wanted[axis] = trial->corner + trial->side[axis] / 2 < body->at[axis] ? -1 : 1;
    }
}

/* In clumps far apart, if `is_scattered`. Some are at rest, and some are on one point. */
static void draw_bodies(Trial *trial, Body *bodies, uint32_t count, bool is_scattered) {
    for (Body *body = bodies; body < bodies + count; body++) {
        *body = (Body){.max_speed = one_in(trial, 9) ? 0.4f : INFINITY,
                       .id = trial->next_id++ * 2654435761u};
        draw_motion(trial, body, is_scattered);
        if (body > bodies && one_in(trial, 30)) memcpy(body->at, body[-1].at, sizeof body->at);
        body->radius = one_in(trial, 9) ? 0 : 0.15f + (float)up_to(trial, 0.2);
        if (trial->has_giants && (body - bodies) % 101 == 7) body->radius *= 10;
        body->mass = 1 + (float)up_to(trial, 9);
        body->profile = one_in(trial, 40) ? 2 : one_in(trial, 5);
        body->group = one_in(trial, 3);
        body->ghost = one_in(trial, 9);
        body->has_wanted = !one_in(trial, 9);
    }
}

static drove_vectors floats_in(const Trial *trial, float *parts, size_t stride) {
    return drove_floats3(parts, parts + 1, trial->options.dimensions == 3 ? parts + 2 : NULL,
                         stride);
}

static drove_agents view_of(const Trial *trial, Body *first, uint32_t count) {
    const size_t stride = sizeof *first;
    drove_agents agents = batch_of(count);
    agents.position = drove_doubles3(first->at, first->at + 1,
                                     trial->options.dimensions == 3 ? first->at + 2 : NULL, stride);
    agents.velocity = floats_in(trial, first->velocity, stride);
    if (trial->has_force) agents.force = floats_in(trial, first->force, stride);
    if (trial->has_force) agents.max_speed = drove_strided(&first->max_speed, stride);
    if (trial->has_wanted) agents.wanted = floats_in(trial, first->wanted, stride);
    if (trial->has_wanted && trial->has_groups)
        agents.has_wanted = drove_strided(&first->has_wanted, stride);
    if (trial->has_bodies) agents.radius = drove_strided(&first->radius, stride);
    if (trial->has_bodies && trial->has_ids) agents.mass = drove_strided(&first->mass, stride);
    if (trial->has_profiles) agents.profile = drove_strided(&first->profile, stride);
    if (trial->has_groups) agents.group = drove_strided(&first->group, stride);
    if (trial->has_ids) agents.id = drove_strided(&first->id, stride);
    if (trial->has_ghosts) agents.ghost = drove_strided(&first->ghost, stride);
    return agents;
}

static void compare_steering(const Trial *trial, const drove_agents *agents, uint64_t seed) {
    typedef struct Result {
        float vectors[5][3];
        uint32_t seen;
    } Result;
    Result *results[2];
    for (int f = 0; f < 2; f++) {
        Result *first = results[f] = allocate(agents->count, sizeof *first);
        memset(first, 0, agents->count * sizeof *first);
        drove_steering out;
        drove_steering_init(&out, sizeof out);
        drove_vectors *views[] = {&out.displacement, &out.acceleration, &out.cohesion,
                                  &out.alignment, &out.separation};
        for (uint64_t v = seed % 2; v <= seed % 5; v++)
            *views[v] = floats_in(trial, first->vectors[v], sizeof *first);
        if (seed % 3) out.seen = drove_strided(&first->seen, sizeof *first);
        succeeds(drove_steer(trial->flocks[f], agents, &out, &last_error));
    }
    if (memcmp(results[0], results[1], agents->count * sizeof(Result)) != 0)
        fail_msg("seed %d: steering differs", (int)seed);
    free(results[0]);
    free(results[1]);
}

static void step_and_compare(const Trial *trial, int steps, uint64_t seed) {
    AgentSnapshot *ends[2];
    for (int f = 0; f < 2; f++) {
        for (int step = 0; step < steps; step++)
            succeeds(drove_flock_step(trial->flocks[f], trial->dt, &last_error));
        ends[f] = read_all(trial->flocks[f]);
    }
    for (size_t n = 0; n < drove_flock_count(trial->flocks[0]); n++)
        if (ends[0][n].seen != ends[1][n].seen)
            fail_msg("seed %d: agent %zu sees otherwise", (int)seed, n);
    if (drove_flock_hash(trial->flocks[0]) != drove_flock_hash(trial->flocks[1]))
        fail_msg("seed %d: the hashes differ after %d more steps", (int)seed, steps);
    free(ends[0]);
    free(ends[1]);
}

/* Between steps, and with nothing read, so that the newest motion is only on the device. */
static void change_some(Trial *trial, drove_handle *const handles[2], Body *bodies) {
    const uint32_t few = trial->count / 50 + 1;
    draw_bodies(trial, bodies, few, false);
    drove_agents agents = view_of(trial, bodies, few);
    drove_agents change = batch_of(few);
    change.force = floats_in(trial, bodies->force, sizeof *bodies);
    bool writes = trial->count >= 2 * few && one_in(trial, 2);
    for (int f = 0; f < 2; f++) {
        succeeds(drove_flock_step(trial->flocks[f], trial->dt, &last_error));
        succeeds(drove_flock_remove(trial->flocks[f], handles[f], few, &last_error));
        succeeds(drove_flock_add(trial->flocks[f], &agents, &last_error));
        if (writes)
            succeeds(drove_flock_write(trial->flocks[f], handles[f] + few, &change, &last_error));
    }
}

static void run_trial(drove_device *device, uint64_t seed, Trial trial) {
    Body *bodies = allocate(trial.count, sizeof *bodies);
    drove_handle *handles[2];
    draw_bodies(&trial, bodies, trial.count, one_in(&trial, 4));
    bodies->profile = 2;
    drove_agents agents = view_of(&trial, bodies, trial.count);
    for (int f = 0; f < 2; f++) {
        trial.options.device = f ? device : NULL;
        succeeds(drove_flock_create(&trial.options, &trial.flocks[f], &last_error));
        succeeds(drove_flock_set_profiles(trial.flocks[f], trial.profiles, 3, &last_error));
    }
    compare_steering(&trial, &agents, seed);
    for (int f = 0; f < 2; f++) {
        handles[f] = allocate(trial.count, sizeof(drove_handle));
        agents.handle = drove_strided(handles[f], 0);
        succeeds(drove_flock_add(trial.flocks[f], &agents, &last_error));
    }
    step_and_compare(&trial, 2, seed);
    change_some(&trial, handles, bodies);
    step_and_compare(&trial, 2, seed);
    for (int f = 0; f < 2; f++) {
        drove_flock_destroy(trial.flocks[f]);
        free(handles[f]);
    }
    free(bodies);
}

TEST(every_mixture_of_features_keeps_the_bits) {
    drove_device *device = any_device();
    for (uint64_t seed = 1; seed <= 10 * (uint64_t)setting("DROVE_RANDOM_SEEDS", 20); seed++)
        run_trial(device, seed, draw_trial(seed, setting("DROVE_MOST_AGENTS", 2500)));
    drove_device_close(device);
}

/* Small enough for Oclgrind, which races_test.sh runs it under, and it launches every kernel. */
TEST(a_small_flock_keeps_the_bits) {
    drove_device *device = any_device();
    Trial plain = {
        .random = 1, .options = options_on_device(NULL), .count = 60, .side = {9, 9}, .dt = 0.05f};
    for (int p = 0; p < 3; p++) drove_profile_init(&plain.profiles[p], sizeof *plain.profiles);
    run_trial(device, 1, plain);

    Trial far_sighted = plain;
    far_sighted.side[0] = far_sighted.side[1] = 20;
    far_sighted.profiles[2].sight = 30;
    far_sighted.has_profiles = far_sighted.has_groups = true;
    run_trial(device, 2, far_sighted);

    Trial packed = plain;
    packed.count = 30;
    packed.side[0] = packed.side[1] = 2;
    packed.dt = 0.4f;
    packed.options.wrap_x = 22.5;
    packed.options.contact_passes = 1;
    packed.has_bodies = packed.has_ids = packed.has_wanted = true;
    run_trial(device, 4, packed);

    Trial with_a_giant = plain;
    with_a_giant.has_bodies = with_a_giant.has_giants = true;
    with_a_giant.options.contact_passes = 2;
    run_trial(device, 6, with_a_giant);

    /* Long enough for the origin to be checked. */
    drove_flock *flock;
    plain.options.device = device;
    succeeds(drove_flock_create(&plain.options, &flock, &last_error));
    add_one(flock, 0, 0, 1, 0);
    take_steps(flock, 66);
    drove_flock_destroy(flock);
    drove_device_close(device);
}

RUN_TESTS(T(every_mixture_of_features_keeps_the_bits), T(a_small_flock_keeps_the_bits))
