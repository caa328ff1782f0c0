/* The whole simulation, replayed from a saved state of the pasture, the town or a scene file. */
#include "check.h"
#include "cli/messages.h"
#include "pasture.h"
#include "snapshots.h"
#include "town_life.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS_CHECKED = 4 };

typedef struct Simulation {
    drove_options kernel;
    drove_sim_options options;
    drove_ground *ground;     /* NULL if it is a scene file's */
    const drove_scene *scene; /* of that file, or NULL */
    Town town;
    const TownLife *life; /* or NULL */
    drove_sim *sim;
    drove_sheep heights; /* read in every step, as a host that draws the hills would */
    Snapshots snapshots;
    drove_instance *instances; /* for the horde */
    void *saved;
    size_t length;
    uint64_t expected_hash; /* STEPS_CHECKED after the save */
} Simulation;

/* Every path gives the same bits, so the fastest runs the first minute. */
static Simulation *begin(drove_ground *ground, const drove_options *options) {
    Simulation *run = allocate(1, sizeof *run);
    run->ground = ground;
    drove_options_init(&run->kernel, sizeof run->kernel);
    run->kernel.threads = options->threads;
    run->kernel.allocate = options->allocate;
    run->kernel.release = options->release;
    drove_sim_options_init(&run->options, sizeof run->options);
    run->options.ground = run->ground;
    run->options.kernel = &run->kernel;
    return run;
}

static void advance(const Simulation *run) {
    drove_error error;
    if (run->life && run->life->before_step) run->life->before_step(&run->town, run->sim);
    require(drove_sim_admit_people(run->sim, &error), &error);
    drove_sim_step(run->sim);
}

static Simulation *save(Simulation *run, drove_sim *sim, drove_isa isa) {
    run->sim = sim;
    run->length = drove_sim_save(sim, NULL, 0);
    run->saved = allocate(run->length, 1);
    drove_sim_save(sim, run->saved, run->length);
    for (int step = 0; step < STEPS_CHECKED; step++) advance(run);
    run->expected_hash = drove_sim_hash(sim);
    run->kernel.isa = isa;
    drove_sheep_init(&run->heights, sizeof run->heights);
    run->heights.count = drove_sim_count(sim);
    run->heights.height = drove_strided(allocate(run->heights.count, sizeof(float)), 0);
    return run;
}

static void *open_pasture(const Scene *scene, const drove_options *options) {
    Simulation *run = begin(pasture_ground(scene->count, scene->side), options);
    return save(run, pasture_after_a_minute(&run->options, scene->count, scene->side),
                options->isa);
}

static void *open_town(const Scene *scene, const drove_options *options, const TownLife *life) {
    Town town = town_for(scene->count);
    Simulation *run = begin(town_ground(&town), options);
    run->town = town;
    run->life = life;
    if (life->step_seconds > 0) run->options.step_seconds = life->step_seconds;
    return save(run, town_after_a_minute(&run->options, scene, life), options->isa);
}

static void *open_crowd(const Scene *scene, const drove_options *options) {
    return open_town(scene, options, &crowd_life);
}

static void *open_errands(const Scene *scene, const drove_options *options) {
    return open_town(scene, options, &errands_life);
}

static void *open_chase(const Scene *scene, const drove_options *options) {
    return open_town(scene, options, &chase_life);
}

static void *open_horde(const Scene *scene, const drove_options *options) {
    Simulation *run = open_town(scene, options, &horde_life);
    run->instances = allocate(scene->count, sizeof *run->instances);
    return run;
}

static void *open_scene_file(const Scene *scene, const drove_options *options) {
    const UserScene *user = scene->user_scene;
    Simulation *run = begin(NULL, options);
    run->scene = user->scene;
    drove_scene_options(user->scene, &run->options, sizeof run->options);
    run->options.kernel = &run->kernel;
    drove_sim *sim;
    drove_error error;
    require(drove_sim_load(&run->options, user->saved, user->length, &sim, &error), &error);
    return save(run, sim, options->isa);
}

static drove_sim *sim_of(void *run) { return ((Simulation *)run)->sim; }

/* The larger. */
static drove_flock *flock_of(void *run) {
    drove_sim *sim = sim_of(run);
    return drove_sim_count_people(sim) > drove_sim_count(sim) ? drove_sim_people_flock(sim)
                                                              : drove_sim_flock(sim);
}

static uint64_t arrived(void *run) {
    drove_sim_stats stats;
    drove_sim_measure(sim_of(run), &stats, sizeof stats);
    return stats.arrived;
}

static void step(void *run) {
    drove_error error;
    Simulation *own = run;
    advance(own);
    if (!own->scene) require(drove_sim_read(own->sim, &own->heights, &error), &error);
}

static void visit(void *run, Visitor visitor, void *context) {
    drove_flock *people = drove_sim_people_flock(sim_of(run));
    visit_flock(drove_sim_flock(sim_of(run)), visitor, context);
    if (people) visit_flock(people, visitor, context);
}

static void close_simulation(void *state) {
    Simulation *run = state;
    drove_sim_destroy(run->sim);
    drove_ground_destroy(run->ground);
    free(run->heights.height.data);
    free_snapshots(&run->snapshots);
    free(run->instances);
    free(run->saved);
    free(run);
}

static void restore(void *state) {
    Simulation *run = state;
    drove_error error;
    drove_sim_destroy(run->sim);
    require(drove_sim_load(&run->options, run->saved, run->length, &run->sim, &error), &error);
}

/* A save does not hold the routes that dogs have looked up lately, and a run that is under way has
 * them. */
static void restore_and_warm_up(void *state) {
    enum { STEPS = 30 };
    restore(state);
    for (int n = 0; n < STEPS; n++) advance(state);
}

static void restore_with_snapshots(void *state) {
    Simulation *run = state;
    restore(run);
    fill_snapshots(&run->snapshots, run->sim);
}

static void snapshot_and_replay(void *state) {
    enum { STEPS_BETWEEN = 16 };
    Simulation *run = state;
    drove_sim_stats stats;
    drove_sim_measure(run->sim, &stats, sizeof stats);
    if (stats.steps % STEPS_BETWEEN == 0) {
        roll_back(&run->snapshots, run->sim);
        for (int n = 0; n < STEPS_KEPT; n++) {
            take_snapshot(&run->snapshots, run->sim);
            advance(run);
        }
    }
    take_snapshot(&run->snapshots, run->sim);
}

/* All that a frame of the game asks of drove. */
static void play_frame(void *state) {
    Simulation *run = state;
    drove_error error;
    take_snapshot(&run->snapshots, run->sim);
    advance(run);
    require(drove_sim_draw_people(run->sim, 1, 0, 0, run->instances,
                                  drove_sim_count_people(run->sim), &error),
            &error);
}

static void note_metrics(void *state, Metrics *metrics) {
    note_snapshots(&((Simulation *)state)->snapshots, metrics);
}

/* There is no second simulation to compare with. The kernel is checked against the reference on
 * this path, and the replay against the run that was saved. */
static bool check(void *state, drove_error *why) {
    Simulation *run = state;
    restore(run);
    for (int n = 0; n < STEPS_CHECKED; n++) step(run);
    if (drove_sim_hash(run->sim) == run->expected_hash)
        return check_on_random_flock(&resident_engine, &run->kernel, why);
    snprintf(why->message, sizeof why->message, "the replay differs from the run that was saved");
    return false;
}

#define SIMULATION_ENGINE                                                                          \
    .name = "drove", .close = close_simulation, .visit = visit, .flock = flock_of, .sim = sim_of,  \
    .check = check
#define REPLAYING_ENGINE SIMULATION_ENGINE, .restore = restore, .step = step
#define SNAPSHOT_ENGINE                                                                            \
    SIMULATION_ENGINE, .restore = restore_with_snapshots, .arrived = arrived,                      \
                       .note_metrics = note_metrics

const Engine pasture_engine = {SIMULATION_ENGINE, .restore = restore_and_warm_up, .step = step,
                               .open = open_pasture};
const Engine crowd_engine = {REPLAYING_ENGINE, .open = open_crowd, .arrived = arrived};
const Engine errands_engine = {REPLAYING_ENGINE, .open = open_errands, .arrived = arrived};
const Engine chase_engine = {REPLAYING_ENGINE, .open = open_chase, .arrived = arrived};
const Engine scene_file_engine = {REPLAYING_ENGINE, .open = open_scene_file};
const Engine rollback_engine = {SNAPSHOT_ENGINE, .open = open_crowd, .step = step,
                                .after_step = snapshot_and_replay};
const Engine horde_engine = {SNAPSHOT_ENGINE, .open = open_horde, .step = play_frame};
