#include "scenarios.h"

#include "cli/messages.h"
#include "engines/paths.h"

#include <math.h>

enum { STEPS_TO_SETTLE = 1000, STEPS_TO_FORM_LANES = 300, STEPS_PER_REPORT = 50 };

static Scene uniform(const Point *point) {
    return uniform_scene(point->sheep, point->neighbours, SCENE_SEED);
}

/* Every path gives the same bits, so the fastest does the settling. */
static Scene after_steps(const Point *point, Scene scene, int steps) {
    drove_options options = options_for(&scene, DROVE_ISA_BEST, point->threads);
    if (point->device && point->device->info.is_gpu) options.device = point->device->opened;
    drove_flock *flock = flock_for(&scene, &options);
    drove_agents agents = agents_of(&scene);
    drove_error error;
    for (int step = 0; step < steps; step++) {
        if (step % STEPS_PER_REPORT == 0) show_progress("settling: step %d of %d", step, steps);
        require(drove_flock_step(flock, STEP_SECONDS, &error), &error);
    }
    require(drove_flock_read(flock, NULL, &agents, &error), &error);
    drove_flock_destroy(flock);
    return scene;
}

static Scene settled(const Point *point) {
    return after_steps(point, uniform(point), STEPS_TO_SETTLE);
}

static Scene streams(const Point *point) {
    return after_steps(point, streams_scene(point->sheep, SCENE_SEED), STEPS_TO_FORM_LANES);
}

static Scene scattered(const Point *point) {
    return scattered_scene(point->sheep, point->neighbours, SCENE_SEED);
}

static Scene all_round(const Point *point) {
    Scene scene = uniform(point);
    scene.all_round = true;
    return scene;
}

static Scene mixed(const Point *point) {
    enum { ONE_IN = 100 };
    Scene scene = uniform(point);
    scene.far_sighted = allocate(scene.count, sizeof *scene.far_sighted);
    for (uint32_t i = 0; i < scene.count; i++) scene.far_sighted[i] = i % ONE_IN == 0;
    return scene;
}

static Scene volume(const Point *point) {
    return volume_scene(point->sheep, point->neighbours, SCENE_SEED);
}

static Scene torus(const Point *point) { return torus_scene(point->sheep, SCENE_SEED); }

/* Its engine takes only the count and the side. */
static Scene pasture(const Point *point) {
    const float min_side = 6;            /* m */
    const float room_for_rocks = 0.995f; /* a factor on the side */
    Scene scene = uniform_scene(point->sheep, STANDARD_NEIGHBOURS, SCENE_SEED);
    scene.side = fmaxf(scene.side * room_for_rocks, min_side);
    return scene;
}

static Scene town(const Point *point) { return town_scene(point->sheep, SCENE_SEED); }
static Scene pile(const Point *point) { return pile_scene(point->sheep, SCENE_SEED); }

static Scene from_file(const Point *point) {
    Scene scene = scene_from_file(point->file);
    scene.sight = (float)point->sight;
    return scene;
}

static Scene from_scene_file(const Point *point) {
    return (Scene){.user_scene = point->user_scene};
}

#ifdef DROVE_WITH_DETOUR
#define WALKING_PEER (&walking_detour_engine)
#define PATHS_PEER (&detour_paths_engine)
#else
#define WALKING_PEER NULL
#define PATHS_PEER NULL
#endif

const Scenario scenarios[] = {
    {"uniform", uniform, &resident_engine, .has_density = true, .suits_peers = true},
    {"settled", settled, &resident_engine, .has_density = true, .suits_peers = true,
     .extra_cost = 0.6f, .setup_steps = STEPS_TO_SETTLE},
    {"scattered", scattered, &resident_engine, .has_density = true},
    {"pile", pile, &resident_engine, .needs_cpu = true, .extra_cost = 3},
    {"host", uniform, &host_engine, .has_density = true},
    {"pasture", pasture, &pasture_engine, .needs_cpu = true, .extra_cost = 2,
     .setup_steps = STEPS_IN_A_MINUTE},
    {"all-round", all_round, &resident_engine, .has_density = true},
    {"mixed", mixed, &resident_engine, .has_density = true},
    {"volume", volume, &resident_engine, .has_density = true, .suits_peers = true,
     .is_volume = true, .extra_cost = 1.3f},
    {"torus", torus, &resident_engine, .has_density = false},
    {"streams", streams, &resident_engine, .extra_cost = 2, .setup_steps = STEPS_TO_FORM_LANES},
    {"crowd", town, &crowd_engine, .needs_cpu = true, .own_peer = WALKING_PEER, .extra_cost = 2.5f,
     .setup_steps = STEPS_IN_A_MINUTE},
    {"errands", town, &errands_engine, .needs_cpu = true, .extra_cost = 4,
     .setup_steps = STEPS_IN_A_MINUTE},
    {"chase", town, &chase_engine, .needs_cpu = true, .extra_cost = 4,
     .setup_steps = STEPS_IN_A_MINUTE},
    {"rollback", town, &rollback_engine, .needs_cpu = true, .extra_cost = 5,
     .setup_steps = STEPS_IN_A_MINUTE},
    {"horde", town, &horde_engine, .needs_cpu = true, .extra_cost = 5,
     .setup_steps = 2 * STEPS_IN_A_MINUTE},
    {"paths", town, &paths_engine, .needs_cpu = true, .own_peer = PATHS_PEER, .extra_cost = 4},
    {"routes", town, &routes_engine, .needs_cpu = true, .own_peer = &single_routes_engine},
    {"walls", town, &walls_engine, .needs_cpu = true, .own_peer = &single_walls_engine},
    {.name = NULL},
};

const Scenario file_scenario = {"agents", from_file, &resident_engine, .suits_peers = true};
const Scenario volume_file_scenario = {"agents-3d", from_file, &resident_engine,
                                       .suits_peers = true, .is_volume = true};
const Scenario scene_file_scenario = {"scene", from_scene_file, &scene_file_engine,
                                      .needs_cpu = true, .extra_cost = 2};
