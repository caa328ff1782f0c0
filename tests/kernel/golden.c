#include "golden.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Body {
    double at[3];
    float velocity[3], force[3], max_speed, radius, mass, steering[2], separation[2];
    uint32_t profile, group, seen, id, ghost;
    drove_handle handle;
} Body;

typedef struct Run {
    drove_options options;
    Body bodies[GOLDEN_AGENTS];
    drove_error error;
    uint64_t hash;
    bool has_budgets;
} Run;

static void check(Run *run, drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "golden run: %s\n", run->error.message);
    abort();
}

static void mix(Run *run, uint64_t word) {
    run->hash = (run->hash ^ word ^ run->hash >> 31) * 0x100000001b3u;
}

/* In 65536ths, so that the scene itself needs no rounding, whatever the caller's mode. */
static float fraction(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 16) / 65536;
}

static drove_agents scatter_bodies(Run *run, double east, double north, double side) {
    uint32_t random = 7;
    for (uint32_t i = 0; i < GOLDEN_AGENTS; i++) {
        Body *body = &run->bodies[i];
        *body = (Body){
            .profile = i % 97 ? i % 3 : 3, .group = i / 5 % 2, .max_speed = i % 11 ? INFINITY : 0};
        for (int axis = 0; axis < 2; axis++) {
            body->at[axis] = (axis ? north : east) + side * fraction(&random);
            body->velocity[axis] = i % 13 ? 2 * fraction(&random) - 1 : 0;
            body->force[axis] = fraction(&random) - 0.5f;
        }
        if (i % 200 > 150) memcpy(body->at, body[-1].at, sizeof body->at);
    }
    run->bodies[1] =
        (Body){.at = {0x1p-130, -0x1p-140}, .velocity = {1, 0x1p-130f}, .max_speed = 1};
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    Body *first = run->bodies;
    agents.count = GOLDEN_AGENTS;
    agents.position = drove_doubles(first->at, first->at + 1, sizeof(Body));
    agents.velocity = drove_floats(first->velocity, first->velocity + 1, sizeof(Body));
    agents.handle = drove_strided(&first->handle, sizeof(Body));
    return agents;
}

static drove_flock *varied_flock(Run *run, drove_agents *agents, uint32_t budget) {
    const drove_profile profiles[] = {
        {sizeof profiles[0], 5, 1.5f, 270, 0.4f, 1, 3, 2, INFINITY, 0},
        {sizeof profiles[0], 3, 4, 100, 1, -0.5f, 1, 9, 4, 0},
        {sizeof profiles[0], 6, 0, 360, 0.1f, 2, 1, 0.7f, INFINITY, 0},
        {sizeof profiles[0], 1, 1, 180, 1, 1, 1, 1, 1, 1},
    };
    drove_options options = run->options;
    drove_flock *flock;
    options.budget = run->has_budgets ? budget : 0;
    check(run, drove_flock_create(&options, &flock, &run->error));
    check(run, drove_flock_set_profiles(flock, profiles, 4, &run->error));
    Body *first = run->bodies;
    agents->force = drove_floats(first->force, first->force + 1, sizeof(Body));
    agents->profile = drove_strided(&first->profile, sizeof(Body));
    agents->group = drove_strided(&first->group, sizeof(Body));
    agents->max_speed = drove_strided(&first->max_speed, sizeof(Body));
    return flock;
}

static void step_and_mix(Run *run, drove_flock *flock, int steps) {
    while (steps-- > 0) check(run, drove_flock_step(flock, 0.03125f, &run->error));
    drove_stats stats;
    drove_flock_stats(flock, &stats, sizeof stats);
    mix(run, drove_flock_hash(flock));
    mix(run, stats.cut_short);
}

static void plain_flock_between_walls(Run *run) {
    drove_agents agents = scatter_bodies(run, -96, -96, 192);
    drove_options options = run->options;
    drove_flock *flock;
    options.min_x = options.min_y = -96;
    options.max_x = options.max_y = 96;
    check(run, drove_flock_create(&options, &flock, &run->error));
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 1);
    step_and_mix(run, flock, 15);
    drove_flock_destroy(flock);
}

static void changing_flock(Run *run, double side, uint32_t budget) {
    drove_agents agents = scatter_bodies(run, 500000, 5000000, side);
    drove_flock *flock = varied_flock(run, &agents, budget);
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 2);
    for (int i = 5; i < GOLDEN_AGENTS; i += 50)
        check(run, drove_flock_remove(flock, &run->bodies[i].handle, 1, &run->error));
    agents.count = 300;
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 3);
    drove_flock_destroy(flock);
}

static void a_few_far_sighted(Run *run, uint32_t budget) {
    const drove_profile profiles[] = {{sizeof profiles[0], 3, 1, 360, 0.4f, 1, 3, 2, INFINITY, 0},
                                      {sizeof profiles[0], 20, 1, 360, 1, 1, 3, 2, INFINITY, 0}};
    drove_agents agents = scatter_bodies(run, 0, 0, 256);
    for (uint32_t i = 0; i < GOLDEN_AGENTS; i++) run->bodies[i].profile = i % 64 == 0;
    agents.profile = drove_strided(&run->bodies->profile, sizeof(Body));
    drove_options options = run->options;
    drove_flock *flock;
    options.budget = run->has_budgets ? budget : 0;
    check(run, drove_flock_create(&options, &flock, &run->error));
    check(run, drove_flock_set_profiles(flock, profiles, 2, &run->error));
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 2);
    drove_flock_destroy(flock);
}

static void steering_only(Run *run) {
    drove_agents agents = scatter_bodies(run, -20, 300, 128);
    drove_flock *flock = varied_flock(run, &agents, 100);
    Body *first = run->bodies;
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.acceleration = drove_floats(first->steering, first->steering + 1, sizeof(Body));
    out.separation = drove_floats(first->separation, first->separation + 1, sizeof(Body));
    out.seen = drove_strided(&first->seen, sizeof(Body));
    check(run, drove_steer(flock, &agents, &out, &run->error));
    for (const Body *body = first; body < first + GOLDEN_AGENTS; body++) {
        uint64_t steering, separation;
        memcpy(&steering, body->steering, sizeof steering);
        memcpy(&separation, body->separation, sizeof separation);
        mix(run, steering + 3 * separation + body->seen);
    }
    drove_flock_destroy(flock);
}

/* Under a budget they have ids, and some are ghosts. */
static void other_world(Run *run, uint32_t dimensions, double side, double wrap, uint32_t budget) {
    const drove_profile profiles[] = {
        {sizeof profiles[0], 3, 1, 250, 0.4f, 1, 3, 2, INFINITY, 0, 0.5f},
        {sizeof profiles[0], 11, 1, 120, 1, 1, 3, 2, 6, 0, 0}};
    drove_agents agents = scatter_bodies(run, 0, 0, side);
    uint32_t random = 11;
    for (uint32_t i = 0; i < GOLDEN_AGENTS; i++) {
        Body *body = &run->bodies[i];
        body->at[2] = i % 200 > 150 ? body[-1].at[2] : side * fraction(&random);
        body->velocity[2] = i % 13 ? 2 * fraction(&random) - 1 : 0;
        body->profile = i % 64 == 0;
        body->id = i * 2654435761u;
        body->ghost = i % 29 == 0;
    }
    Body *first = run->bodies;
    drove_options options = run->options;
    options.dimensions = dimensions;
    options.budget = run->has_budgets ? budget : 0;
    options.wrap_x = options.wrap_y = wrap;
    if (budget) agents.count /= 3;
    agents.profile = drove_strided(&first->profile, sizeof(Body));
    agents.id = drove_strided(budget ? &first->id : NULL, sizeof(Body));
    agents.ghost = drove_strided(budget ? &first->ghost : NULL, sizeof(Body));
    if (dimensions == 3) {
        options.wrap_z = wrap;
        agents.position.z = drove_strided(first->at + 2, sizeof(Body));
        agents.velocity.z = drove_strided(first->velocity + 2, sizeof(Body));
    }
    drove_flock *flock;
    check(run, drove_flock_create(&options, &flock, &run->error));
    check(run, drove_flock_set_profiles(flock, profiles, 2, &run->error));
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 3);
    drove_flock_destroy(flock);
}

/* Of many sizes and masses, with wanted velocities, and one in ten flocks as well. */
static void walkers(Run *run, uint32_t dimensions, double side, uint32_t budget) {
    drove_profile profiles[2];
    drove_profile_init(&profiles[1], sizeof profiles[1]);
    profiles[1].sight = 2;
    profiles[0] = profiles[1];
    profiles[0].cohesion = profiles[0].alignment = profiles[0].separation = 0;
    profiles[1].keep_right = -1;
    drove_agents agents = scatter_bodies(run, 0, 0, side);
    uint32_t random = 13;
    for (uint32_t i = 0; i < GOLDEN_AGENTS; i++) {
        Body *body = &run->bodies[i];
        body->at[2] = 4 * fraction(&random);
        for (int axis = 0; axis < 3; axis++)
            body->force[axis] = i % 17 ? 2 * fraction(&random) - 1 : 0;
        body->radius = 0.1f * (float)(i % 4);
        body->mass = 1.0f + (float)(i % 7);
        body->profile = i % 10 == 0;
    }
    Body *first = run->bodies;
    drove_options options = run->options;
    options.dimensions = dimensions;
    options.budget = run->has_budgets ? budget : 0;
    options.wrap_x = side;
    agents.count /= dimensions == 3 || budget ? 4 : 2;
    agents.profile = drove_strided(&first->profile, sizeof(Body));
    agents.radius = drove_strided(&first->radius, sizeof(Body));
    agents.mass = drove_strided(&first->mass, sizeof(Body));
    agents.wanted = drove_floats(first->force, first->force + 1, sizeof(Body));
    if (dimensions == 3) {
        agents.position.z = drove_strided(first->at + 2, sizeof(Body));
        agents.velocity.z = drove_strided(first->velocity + 2, sizeof(Body));
        agents.wanted.z = drove_strided(first->force + 2, sizeof(Body));
    }
    drove_flock *flock;
    check(run, drove_flock_create(&options, &flock, &run->error));
    check(run, drove_flock_set_profiles(flock, profiles, 2, &run->error));
    check(run, drove_flock_add(flock, &agents, &run->error));
    step_and_mix(run, flock, 2);
    drove_flock_destroy(flock);
}

static uint64_t run_all(drove_options options, bool has_budgets) {
    Run *run = calloc(1, sizeof *run);
    if (!run) abort();
    run->options = options;
    run->has_budgets = has_budgets;
    plain_flock_between_walls(run);
    changing_flock(run, 192, 0);
    changing_flock(run, 16, 40);
    steering_only(run);
    a_few_far_sighted(run, 0);
    a_few_far_sighted(run, 64);
    other_world(run, 3, 64, 0, 0);
    other_world(run, 3, 32, 31.3, 40);
    other_world(run, 2, 128, 127.7, 0);
    other_world(run, 2, 32, 31.3, 40);
    walkers(run, 2, 64, 0);
    walkers(run, 2, 32, 16);
    walkers(run, 3, 32, 0);
    uint64_t hash = run->hash;
    free(run);
    return hash;
}

uint64_t golden_run(drove_options options) { return run_all(options, true); }
uint64_t golden_run_without_budgets(drove_options options) { return run_all(options, false); }
