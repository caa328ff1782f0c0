/* A host that owns its entities and its physics, and calls drove_steer. */
#include "cli/messages.h"
#include "engines/engine.h"
#include "engines/motion.h"

#include <stdlib.h>

/* A cache line each, in the scene's order, which has nothing to do with where they are. */
typedef struct Entity {
    Agent body;
    float steering[2];
    uint32_t seen;
    char rest_of_the_game[28];
} Entity;

typedef struct Host {
    const Scene *scene;
    Entity *entities;
    drove_flock *flock;
    drove_agents agents;
    drove_steering steering;
} Host;

static void restore(void *state) {
    Host *host = state;
    for (uint32_t i = 0; i < host->scene->count; i++)
        host->entities[i].body = host->scene->agents[i];
}

static void *open_host(const Scene *scene, const drove_options *options) {
    Host *host = allocate(1, sizeof *host);
    Entity *first = allocate(scene->count, sizeof *first);
    *host = (Host){.scene = scene, .entities = first, .agents = agents_of(scene)};
    host->agents.position = drove_floats(&first->body.x, &first->body.y, sizeof *first);
    host->agents.velocity = drove_floats(&first->body.vx, &first->body.vy, sizeof *first);
    drove_steering_init(&host->steering, sizeof host->steering);
    host->steering.acceleration = drove_floats(first->steering, first->steering + 1, sizeof *first);
    host->steering.seen = drove_strided(&first->seen, sizeof *first);
    host->flock = empty_flock_for(scene, options);
    return host;
}

static void close_host(void *state) {
    Host *host = state;
    drove_flock_destroy(host->flock);
    free(host->entities);
    free(host);
}

static void step(void *state) {
    Host *host = state;
    drove_error error;
    require(drove_steer(host->flock, &host->agents, &host->steering, &error), &error);
}

static void move_entities(void *state) {
    Host *host = state;
    float max_speed = standard_profile().max_speed;
    for (Entity *e = host->entities; e < host->entities + host->scene->count; e++)
        e->body =
            integrate(e->body, e->steering[0], e->steering[1], 0, max_speed, host->scene->side);
}

static void visit(void *state, Visitor visitor, void *context) {
    const Host *host = state;
    for (uint32_t i = 0; i < host->scene->count; i++)
        visitor(context, i, host->entities[i].body, host->entities[i].seen);
}

static drove_flock *flock_of(void *host) { return ((Host *)host)->flock; }

const Engine host_engine = {
    .name = "drove",
    .open = open_host,
    .close = close_host,
    .restore = restore,
    .step = step,
    .visit = visit,
    .after_step = move_entities,
    .flock = flock_of,
};
