/* A host with entities of its own, who run errands round a level. Give it any scene's file. */
#include <drove/io.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, GOALS = 12 };

typedef struct Entity {
    float at[2], was[2], velocity[2], wanted[2], change[2], radius, to_go;
    uint32_t goal;
} Entity;

static Entity all[COUNT];
static drove_error error;
#define PAIR(field) drove_floats(all->field, all->field + 1, sizeof *all)
#define EACH(field) drove_strided(&all->field, sizeof *all)

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

static void pick_place(const drove_ground *ground, float at[2]) {
    drove_ground_summary box;
    drove_ground_summarise(ground, &box, sizeof box);
    do {
        at[0] = (float)(box.min_x + (box.max_x - box.min_x) * rand() / RAND_MAX);
        at[1] = (float)(box.min_y + (box.max_y - box.min_y) * rand() / RAND_MAX);
    } while (!drove_ground_walkable(ground, at[0], at[1]));
}

int main(int argc, char **argv) {
    drove_scene *level;
    drove_sim_options loaded;
    check(drove_scene_read(argc > 1 ? argv[1] : "tools/scenes/town.yaml", &level, &error));
    drove_scene_options(level, &loaded, sizeof loaded);
    drove_router_options options = {sizeof options, .ground = loaded.ground, .radius = 0.2};
    drove_router *router;
    check(drove_router_create(&options, &router, &error));
    for (uint32_t gate = 0; drove_router_set_gate(router, gate, 1, NULL) == DROVE_OK;) gate++;
    for (uint32_t goal = 0; goal < GOALS; goal++) {
        float at[2];
        pick_place(loaded.ground, at);
        check(drove_router_set_goal(router, goal, drove_floats(at, at + 1, 0), 1, &error));
    }
    for (Entity *e = all; e < all + COUNT; e++) {
        *e = (Entity){.radius = 0.2f, .goal = rand() % GOALS};
        pick_place(loaded.ground, e->at);
    }

    drove_flock *flock;
    drove_profile walker;
    drove_profile_init(&walker, sizeof walker);
    walker.sight = 3;
    walker.cohesion = walker.alignment = walker.separation = 0;
    check(drove_flock_create(NULL, &flock, &error));
    check(drove_flock_set_profiles(flock, &walker, 1, &error));
    drove_walkers walkers = {sizeof walkers,         COUNT,
                             .position = PAIR(at),   .goal = EACH(goal),
                             .wanted = PAIR(wanted), .distance = EACH(to_go),
                             .previous = PAIR(was),  .velocity = PAIR(velocity)};
    drove_agents agents = {sizeof agents,          COUNT,
                           .position = PAIR(at),   .velocity = PAIR(velocity),
                           .radius = EACH(radius), .wanted = PAIR(wanted)};
    drove_steering steering = {sizeof steering, .acceleration = PAIR(change)};
    drove_steering parting = {sizeof parting, .displacement = PAIR(change)};

    const float dt = 1.0f / 30;
    int errands = 0;
    for (int frame = 0; frame < 120 * 30; frame++) {
        check(drove_router_route(router, flock, &walkers, &error));
        check(drove_steer(flock, &agents, &steering, &error));
        for (Entity *e = all; e < all + COUNT; e++) {
            errands += e->to_go < 1;
            if (e->to_go < 1) e->goal = (e->goal + 1) % GOALS;
            for (int axis = 0; axis < 2; axis++) {
                e->velocity[axis] += dt * e->change[axis];
                e->was[axis] = e->at[axis];
                e->at[axis] += dt * e->velocity[axis];
            }
        }
        check(drove_steer(flock, &agents, &parting, &error));
        for (Entity *e = all; e < all + COUNT; e++)
            for (int axis = 0; axis < 2; axis++) e->at[axis] += e->change[axis];
        check(drove_router_sweep(router, flock, &walkers, &error)); /* now draw them */
    }
    printf("%d people ran %d errands in two minutes\n", COUNT, errands);
    drove_flock_destroy(flock);
    drove_router_destroy(router);
    drove_scene_destroy(level);
}
