/* DetourCrowd doing the job of the `crowd` scenario, from the same start. */
#include "cli/messages.h"
#include "engines/engine.h"
#include "peers/detour_town.h"
#include "town.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Walking {
    Town town;
    DetourTown *detour;
    uint32_t count, *order;
    bool *has_arrived; /* in the first minute */
} Walking;

static bool is_at_goal(const Walking *walking, uint32_t at) {
    uint32_t neighbours;
    CrowdAgent one = detour_town_agent(walking->detour, at, &neighbours);
    Square goal = goal_in(&walking->town, walking->order[at] % TOWN_GOALS);
    return one.x >= goal.x && one.x <= goal.x + goal.side && one.y >= goal.y &&
           one.y <= goal.y + goal.side;
}

static void step(void *walking) { detour_town_update(((Walking *)walking)->detour, STEP_SECONDS); }

/* Detour's goals are points, so each gets one of their own in the goal's area. */
static void add_people(const Walking *walking, const Scene *scene) {
    uint64_t random = 0x9e3779b97f4a7c15u;
    for (uint32_t at = 0; at < scene->count; at++) {
        Agent start = scene->agents[walking->order[at]];
        Square goal = goal_in(&walking->town, walking->order[at] % TOWN_GOALS);
        float spot[] = {goal.x, goal.y};
        for (int axis = 0; axis < 2; axis++)
            spot[axis] += goal.side * (float)(0.1 + 0.8 * next_random(&random));
        if (!detour_town_add(walking->detour, (float[]){start.x, start.y}, spot))
            fatal(EXIT_FAILED, "DetourCrowd finds no path for person %u", walking->order[at]);
    }
}

static void *open_walking(const Scene *scene, const drove_options *options) {
    const float sight = 12 * DROVE_WALKER_RADIUS; /* m, as in Recast's demo */
    (void)options;
    Town town = town_for(scene->count);
    DetourTownPlan plan = {town.blocks,         scene->count,        town.street, town.pitch,
                           DROVE_WALKER_RADIUS, DROVE_WALKING_SPEED, sight};
    Walking *walking = allocate(1, sizeof *walking);
    *walking = (Walking){town, detour_town_open(&plan), scene->count, spatial_order(scene),
                         allocate(scene->count, sizeof(bool))};
    if (!walking->detour) fatal(EXIT_FAILED, "DetourCrowd cannot set up %u people", scene->count);
    add_people(walking, scene);
    for (int n = 0; n < STEPS_IN_A_MINUTE; n++) {
        show_progress("DetourCrowd's first minute: step %d of %d", n, STEPS_IN_A_MINUTE);
        step(walking);
        for (uint32_t at = 0; at < scene->count; at++)
            walking->has_arrived[at] |= is_at_goal(walking, at);
    }
    detour_town_save(walking->detour);
    return walking;
}

static void close_walking(void *state) {
    Walking *walking = state;
    detour_town_close(walking->detour);
    free(walking->order);
    free(walking->has_arrived);
    free(walking);
}

static void restore(void *walking) { detour_town_restore(((Walking *)walking)->detour); }

static void visit(void *state, Visitor visitor, void *context) {
    const Walking *walking = state;
    for (uint32_t at = 0, neighbours; at < walking->count; at++) {
        CrowdAgent one = detour_town_agent(walking->detour, at, &neighbours);
        visitor(context, walking->order[at], (Agent){one.x, one.y, one.vx, one.vy, 0, 0},
                neighbours);
    }
}

static uint64_t arrived(void *state) {
    const Walking *walking = state;
    uint64_t count = 0;
    for (uint32_t at = 0; at < walking->count; at++)
        count += walking->has_arrived[at] || is_at_goal(walking, at);
    return count;
}

/* Its rules are its own, so it only has to show that it was walking people to their goals. */
static bool check(void *walking, drove_error *why) {
    snprintf(why->message, sizeof why->message, "nobody arrived in a minute");
    return arrived(walking) > 0;
}

const Engine walking_detour_engine = {
    .name = "detour-walking",
    .extra_cost = 30,
    .open = open_walking,
    .close = close_walking,
    .restore = restore,
    .step = step,
    .visit = visit,
    .check = check,
    .arrived = arrived,
    .max_agents = 50000, /* as in detour.c */
    .max_threads = 1,
    .difference = "The same town, start and goals, after its own first minute, on one thread. It "
                  "avoids at most 6 neighbours, at the lowest quality of Recast's demo. Its paths "
                  "are found beforehand, and are not optimised.",
};
