/* Routes and walls for a host's own agents in the town: by the batch, and by one call each. */
#include "cli/messages.h"
#include "engines/engine.h"
#include "town.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Entity {
    float was[2], at[2], wanted[2];
    uint32_t goal;
} Entity;

typedef struct Host {
    const Scene *scene;
    Entity *entities; /* in no order of place */
    drove_ground *ground;
    drove_flock *workers;
    drove_router *router;
    drove_walkers walkers;
    drove_sim *sim; /* for the single calls */
    drove_goal *goals[TOWN_GOALS];
} Host;

static void route_all(void *state) {
    Host *host = state;
    drove_error error;
    require(drove_router_route(host->router, host->workers, &host->walkers, &error), &error);
}

static void route_each(void *state) {
    Host *host = state;
    for (Entity *one = host->entities; one < host->entities + host->scene->count; one++) {
        drove_route route;
        drove_goal_route(host->goals[one->goal], one->at[0], one->at[1], &route);
        one->wanted[0] = route.x;
        one->wanted[1] = route.y;
    }
}

static void sweep_all(void *state) {
    Host *host = state;
    drove_error error;
    require(drove_router_sweep(host->router, host->workers, &host->walkers, &error), &error);
}

/* A ray, which is less work than a disc, and the nearest thing that the single calls have. */
static void sweep_each(void *state) {
    Host *host = state;
    for (Entity *one = host->entities; one < host->entities + host->scene->count; one++) {
        float move[] = {one->at[0] - one->was[0], one->at[1] - one->was[1]};
        float length = sqrtf(move[0] * move[0] + move[1] * move[1]);
        double run =
            drove_sim_free_run(host->sim, one->was[0], one->was[1], one->at[0], one->at[1]);
        for (int axis = 0; run < 0.999f * length && axis < 2; axis++)
            one->at[axis] = one->was[axis];
    }
}

static void walk_on(void *state) {
    Host *host = state;
    for (Entity *one = host->entities; one < host->entities + host->scene->count; one++) {
        for (int axis = 0; axis < 2; axis++) {
            one->was[axis] = one->at[axis];
            one->at[axis] += DROVE_WALKING_SPEED * STEP_SECONDS * one->wanted[axis];
        }
    }
}

static void restore(void *state) {
    Host *host = state;
    for (uint32_t n = 0; n < host->scene->count; n++)
        host->entities[n] = (Entity){.at = {host->scene->agents[n].x, host->scene->agents[n].y},
                                     .goal = n % TOWN_GOALS};
    route_all(host);
    walk_on(host);
}

static void *open_host(const Scene *scene, const drove_options *options) {
    Town town = town_for(scene->count);
    Host *host = allocate(1, sizeof *host);
    Entity *first = allocate(scene->count, sizeof *first);
    *host = (Host){.scene = scene, .entities = first, .ground = town_ground(&town)};
    drove_router_options routing;
    drove_router_options_init(&routing, sizeof routing);
    routing.ground = host->ground;
    drove_sim_options simulating;
    drove_sim_options_init(&simulating, sizeof simulating);
    simulating.ground = host->ground;
    drove_error error;
    require(drove_flock_create(options, &host->workers, &error), &error);
    require(drove_router_create(&routing, &host->router, &error), &error);
    require(drove_sim_create(&simulating, &host->sim, &error), &error);
    for (uint32_t goal = 0; goal < TOWN_GOALS; goal++) {
        Corners room;
        drove_vectors corners = corners_of(goal_in(&town, goal), &room);
        require(drove_router_set_goal(host->router, goal, corners, 4, &error), &error);
        require(drove_goal_create(host->sim, corners, 4, 0, &host->goals[goal], &error), &error);
    }
    drove_walkers_init(&host->walkers, sizeof host->walkers);
    host->walkers.count = scene->count;
    host->walkers.position = drove_floats(first->at, first->at + 1, sizeof *first);
    host->walkers.previous = drove_floats(first->was, first->was + 1, sizeof *first);
    host->walkers.wanted = drove_floats(first->wanted, first->wanted + 1, sizeof *first);
    host->walkers.goal = drove_strided(&first->goal, sizeof *first);
    return host;
}

static void close_host(void *state) {
    Host *host = state;
    for (uint32_t goal = 0; goal < TOWN_GOALS; goal++) drove_goal_destroy(host->goals[goal]);
    drove_sim_destroy(host->sim);
    drove_router_destroy(host->router);
    drove_flock_destroy(host->workers);
    drove_ground_destroy(host->ground);
    free(host->entities);
    free(host);
}

static void visit(void *state, Visitor visitor, void *context) {
    const Host *host = state;
    for (uint32_t n = 0; n < host->scene->count; n++) {
        const Entity *one = &host->entities[n];
        visitor(context, n, (Agent){one->at[0], one->at[1], one->wanted[0], one->wanted[1], 0, 0},
                0);
    }
}

/* The two kinds of field must mostly agree on the way, and the sweep must hold those who then walk
 * straight on for a long time. */
static bool check(void *state, drove_error *why) {
    enum { STEPS = 10, STRIDE = 30 };
    Host *host = state;
    uint32_t agree = 0;
    uint32_t in_walls = 0;
    restore(host);
    for (Entity *one = host->entities; one < host->entities + host->scene->count; one++) {
        drove_route route;
        drove_goal_route(host->goals[one->goal], one->was[0], one->was[1], &route);
        agree += route.distance < 1 || route.x * one->wanted[0] + route.y * one->wanted[1] > 0;
        one->wanted[0] *= STRIDE;
        one->wanted[1] *= STRIDE;
    }
    for (int step = 0; step < STEPS; step++) {
        sweep_all(host);
        walk_on(host);
    }
    for (Entity *one = host->entities; one < host->entities + host->scene->count; one++)
        in_walls += !drove_ground_walkable(host->ground, one->was[0], one->was[1]);
    snprintf(why->message, sizeof why->message, "%u of %u routes agree, and %u agents are in walls",
             agree, host->scene->count, in_walls);
    return agree >= host->scene->count * 9 / 10 && in_walls == 0;
}

#define ROUTING_ENGINE                                                                             \
    .open = open_host, .close = close_host, .restore = restore, .visit = visit, .check = check

const Engine routes_engine = {
    .name = "drove", ROUTING_ENGINE, .step = route_all, .after_step = walk_on};
const Engine walls_engine = {
    .name = "drove", ROUTING_ENGINE, .step = sweep_all, .after_step = walk_on};

const Engine single_routes_engine = {.name = "single-routes",
                                     ROUTING_ENGINE,
                                     .step = route_each,
                                     .after_step = walk_on,
                                     .max_threads = 1,
                                     .difference = "One call of drove_goal_route for each agent."};

const Engine single_walls_engine = {.name = "single-walls",
                                    ROUTING_ENGINE,
                                    .step = sweep_each,
                                    .after_step = walk_on,
                                    .max_threads = 1,
                                    .difference = "One call of drove_sim_free_run for each agent: "
                                                  "a ray that stops, and not a disc that slides."};
