/* The whole simulation, replayed from a saved state of the pasture. */
#include "check.h"
#include "cli/messages.h"
#include "pasture.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS_CHECKED = 4 };

typedef struct Simulation {
    drove_options kernel;
    drove_sim_options options;
    drove_ground *ground;
    drove_sim *sim;
    drove_sheep heights; /* read in every step, as a host that draws the hills would */
    void *saved;
    size_t length;
    uint64_t expected_hash; /* STEPS_CHECKED after the save */
} Simulation;

/* Every path gives the same bits, so the fastest runs the first minute. */
static void *open_simulation(const Scene *scene, const drove_options *options) {
    Simulation *run = allocate(1, sizeof *run);
    run->ground = pasture_ground(scene->count, scene->side);
    run->kernel = *options;
    run->kernel.isa = DROVE_ISA_BEST;
    drove_sim_options_init(&run->options, sizeof run->options);
    run->options.ground = run->ground;
    run->options.kernel = &run->kernel;
    run->sim = pasture_after_a_minute(&run->options, scene->count, scene->side);
    run->length = drove_sim_save(run->sim, NULL, 0);
    run->saved = allocate(run->length, 1);
    drove_sim_save(run->sim, run->saved, run->length);
    for (int step = 0; step < STEPS_CHECKED; step++) drove_sim_step(run->sim);
    run->expected_hash = drove_sim_hash(run->sim);
    run->kernel.isa = options->isa;
    drove_sheep_init(&run->heights, sizeof run->heights);
    run->heights.count = scene->count;
    run->heights.height = drove_strided(allocate(scene->count, sizeof(float)), 0);
    return run;
}

static drove_sim *sim_of(void *run) { return ((Simulation *)run)->sim; }
static drove_flock *flock_of(void *run) { return drove_sim_flock(sim_of(run)); }
static void step(void *run) {
    drove_error error;
    drove_sim_step(sim_of(run));
    require(drove_sim_read(sim_of(run), &((Simulation *)run)->heights, &error), &error);
}
static void visit(void *run, Visitor visitor, void *context) {
    visit_flock(flock_of(run), visitor, context);
}

static void close_simulation(void *state) {
    Simulation *run = state;
    drove_sim_destroy(run->sim);
    drove_ground_destroy(run->ground);
    free(run->heights.height.data);
    free(run->saved);
    free(run);
}

static void restore(void *state) {
    Simulation *run = state;
    drove_error error;
    drove_sim_destroy(run->sim);
    require(drove_sim_load(&run->options, run->saved, run->length, &run->sim, &error), &error);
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

const Engine simulation_engine = {
    .name = "drove",
    .open = open_simulation,
    .close = close_simulation,
    .restore = restore,
    .step = step,
    .visit = visit,
    .flock = flock_of,
    .sim = sim_of,
    .check = check,
};
