/* What Python's costs are set against: plain C loops that print ns for each step.
 *
 *   c-loop SCENE.yaml COUNT STEPS   COUNT runs of a scene on one thread, six steps at a turn
 *   c-loop AGENTS.csv THREADS STEPS  one flock: the time of every step, and then its hash */
#include "cli/agent_flags.h"
#include "cli/arguments.h"
#include "cli/messages.h"
#include "machine/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static drove_error error;

static void step_runs(const char *path, size_t count, uint64_t steps) {
    enum { TURN = 6 };
    drove_scene *scene;
    require(drove_scene_read(path, &scene, &error), &error);
    drove_sim **sims = (drove_sim **)allocate(count, sizeof(drove_sim *));
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    for (options.seed = 0; options.seed < count; options.seed++)
        require(drove_scene_start(scene, &options, sims + options.seed, &error), &error);
    int64_t began = nanoseconds_now();
    uint64_t taken = 0;
    for (; taken < steps; taken += TURN)
        for (size_t s = 0; s < count * TURN; s++) drove_sim_step(sims[s / TURN]);
    printf("%.0f\n", 1e9 * seconds_since(began) / (double)(taken * count));
    for (size_t s = 0; s < count; s++) drove_sim_destroy(sims[s]);
    free((void *)sims);
    drove_scene_destroy(scene);
}

static void step_flock(const char *path, uint32_t threads, uint64_t steps) {
    drove_agent_file *file = load_agents(path, NULL);
    drove_agents agents;
    drove_agent_file_agents(file, &agents, sizeof agents);
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = threads;
    drove_flock *flock;
    require(drove_flock_create(&options, &flock, &error), &error);
    require(drove_flock_add(flock, &agents, &error), &error);
    for (uint64_t step = 0; step < steps; step++) {
        int64_t began = nanoseconds_now();
        drove_flock_step(flock, 1.0f / 60, NULL);
        printf("%.0f\n", 1e9 * seconds_since(began));
    }
    printf("%016" PRIx64 "\n", drove_flock_hash(flock));
    drove_flock_destroy(flock);
    drove_agent_file_destroy(file);
}

int main(int argc, char **argv) {
    start_program("c-loop");
    if (argc != 4) fatal(EXIT_BAD_INPUT, "bench/python/against_c.py runs this");
    uint32_t count = (uint32_t)parse_integer("the count", argv[2], 1, 100000);
    uint64_t steps = parse_integer("the steps", argv[3], 1, 1000000);
    if (strstr(argv[1], ".csv"))
        step_flock(argv[1], count, steps);
    else
        step_runs(argv[1], count, steps);
    return finish_program(EXIT_DONE);
}
