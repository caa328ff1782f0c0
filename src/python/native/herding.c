/* Steps many runs of one scene, across threads. */
#include "native.h"
#include "observation.h"

#include <math.h>
#include <stdlib.h>

typedef struct Run {
    drove_sim *sim;
    drove_order *orders;   /* by dog */
    double first_distance; /* m: the sheep's mean, to the pen */
    double score;          /* the rewards are its changes */
    drove_status status;
    drove_error error;
} Run;

struct drove_py_herding {
    const drove_scene *scene;
    drove_flock *workers; /* empty: it only lends its threads */
    uint32_t run_count, threads, steps_per_action, dogs;
    Run *runs;
    Observer *observers; /* by thread */
};

typedef struct Batch {
    drove_py_herding *herding;
    const uint8_t *commands;
    const uint64_t *seeds;
    const float *actions;
    float *observations;
    drove_py_outcome *outcomes;
} Batch;

static drove_sim_stats stats_of(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

static drove_status reset(const drove_py_herding *herding, Run *run, uint64_t seed) {
    drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    kernel.threads = herding->run_count == 1 ? herding->threads : 1;
    drove_sim_options options;
    drove_scene_options(herding->scene, &options, sizeof options);
    options.kernel = &kernel;
    options.seed = seed;
    drove_sim_destroy(run->sim);
    drove_status status = drove_scene_start(herding->scene, &options, &run->sim, &run->error);
    for (uint32_t dog = 0; status == DROVE_OK && dog < herding->dogs; dog++)
        status = drove_py_guide_dog(run->sim, dog, run->orders + dog, &run->error);
    return status;
}

/* The dog is sent a little beyond where it can get, or it would brake. That point slides along any
 * wall, or the dog would find its own way round. */
static drove_order order_for(const drove_dog *dog, const float action[2], double top_speed,
                             double seconds, drove_router *router) {
    const double braking_seconds = 0.3;
    double east = action[0];
    double north = action[1];
    double effort = sqrt(east * east + north * north);
    double reach = top_speed * (seconds + braking_seconds) / fmax(effort, 1);
    drove_order order = {.size = sizeof order,
                         .x = dog->x + east * reach,
                         .y = dog->y + north * reach,
                         .speed = (float)(top_speed * fmin(effort, 1))};
    drove_walkers one;
    drove_walkers_init(&one, sizeof one);
    one.count = 1;
    one.previous = drove_doubles(&dog->x, &dog->y, 2 * sizeof(double));
    order.z = dog->surface.height;
    one.position = drove_doubles3(&order.x, &order.y, &order.z, sizeof order);
    drove_router_sweep(router, NULL, &one, NULL);
    return order;
}

static drove_status step(const drove_py_herding *herding, Run *run, const float *actions,
                         drove_router *router) {
    drove_sim_stats stats = stats_of(run->sim);
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(run->sim, d, &dog, sizeof dog); d++)
        run->orders[d] = order_for(&dog, actions + 2 * (size_t)d, stats.dog_speed,
                                   herding->steps_per_action * stats.step_seconds, router);
    drove_status status = DROVE_OK;
    for (uint32_t s = 0; status == DROVE_OK && s < herding->steps_per_action; s++)
        status = drove_scene_step(herding->scene, run->sim, &run->error);
    return status;
}

static drove_py_outcome judge(const drove_py_herding *herding, Run *run, drove_py_command command,
                              Observer *observer, float *observation) {
    size_t count = drove_sim_count(run->sim);
    size_t penned = drove_sim_penned(run->sim);
    double distance = observe(observer, run->sim, penned, observation);
    drove_sim_stats stats = stats_of(run->sim);
    drove_py_outcome outcome = {.seconds = stats.seconds, .penned = (uint32_t)penned};
    if (command == DROVE_PY_RESET) run->first_distance = fmax(distance, 1);
    double score = (double)penned / (double)count - distance / run->first_distance;
    if (command == DROVE_PY_STEP) {
        outcome.reward = score - run->score;
        outcome.terminated = penned == count;
        outcome.truncated = !outcome.terminated && stats.seconds + stats.step_seconds / 2 >
                                                       drove_scene_duration(herding->scene);
    }
    run->score = score;
    return outcome;
}

static void advance_run(void *context, uint32_t index, uint32_t end, uint32_t worker) {
    (void)end;
    const Batch *batch = context;
    const drove_py_herding *herding = batch->herding;
    Observer *observer = herding->observers + worker;
    Run *run = herding->runs + index;
    drove_py_command command = batch->commands[index];
    size_t dogs = herding->dogs;
    run->status = DROVE_OK;
    if (command == DROVE_PY_RESET) {
        run->status = reset(herding, run, batch->seeds[index]);
    } else if (!run->sim) {
        run->status = DROVE_BAD_INPUT;
        run->error = (drove_error){.message = "an environment must be reset first"};
    } else if (command == DROVE_PY_STEP) {
        run->status = step(herding, run, batch->actions + 2 * dogs * index, observer->router);
    }
    if (run->status == DROVE_OK)
        batch->outcomes[index] =
            judge(herding, run, command, observer,
                  batch->observations + (FLOCK_VALUES + DOG_VALUES * dogs) * index);
}

drove_status drove_py_herding_advance(drove_py_herding *herding, const uint8_t *commands,
                                      const uint64_t *seeds, const float *actions,
                                      float *observations, drove_py_outcome *outcomes,
                                      drove_error *error) {
    Batch batch = {herding, commands, seeds, actions, NULL, outcomes};
    batch.observations = observations;
    drove_flock_run_jobs(herding->workers, herding->run_count, advance_run, &batch);
    for (const Run *run = herding->runs; run < herding->runs + herding->run_count; run++) {
        if (run->status == DROVE_OK) continue;
        *error = run->error;
        return run->status;
    }
    return DROVE_OK;
}

static drove_status prepare(drove_py_herding *herding, drove_sim *sample, uint32_t threads,
                            drove_error *error) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = threads;
    drove_status status = drove_flock_create(&options, &herding->workers, error);
    if (status != DROVE_OK) return status;
    drove_stats stats;
    drove_flock_stats(herding->workers, &stats, sizeof stats);
    herding->threads = stats.threads;
    herding->dogs = stats_of(sample).dogs;
    herding->runs = calloc(herding->run_count, sizeof *herding->runs);
    herding->observers = calloc(herding->threads, sizeof *herding->observers);
    if (!herding->runs || !herding->observers) return DROVE_OUT_OF_MEMORY;
    for (Run *run = herding->runs; run < herding->runs + herding->run_count; run++) {
        run->orders = calloc(herding->dogs, sizeof *run->orders);
        if (!run->orders) return DROVE_OUT_OF_MEMORY;
    }
    /* A lone run is always taken by the first thread. */
    uint32_t observers = herding->run_count > 1 ? herding->threads : 1;
    for (uint32_t o = 0; status == DROVE_OK && o < observers; o++)
        status = open_observer(herding->observers + o, sample, error);
    return status;
}

drove_status drove_py_herding_create(const drove_scene *scene, uint32_t runs, uint32_t threads,
                                     uint32_t steps_per_action, drove_py_herding **herding,
                                     drove_error *error) {
    *error = (drove_error){.message = "no memory for the environments"};
    drove_py_herding *own = calloc(1, sizeof *own);
    if (!own) return DROVE_OUT_OF_MEMORY;
    *own = (drove_py_herding){scene, .run_count = runs, .steps_per_action = steps_per_action};
    drove_sim *sample;
    drove_status status = drove_scene_start(scene, NULL, &sample, error);
    if (status == DROVE_OK) status = prepare(own, sample, threads, error);
    drove_sim_destroy(sample);
    if (status != DROVE_OK) drove_py_herding_destroy(own);
    *herding = status == DROVE_OK ? own : NULL;
    return status;
}

void drove_py_herding_destroy(drove_py_herding *herding) {
    for (uint32_t r = 0; herding->runs && r < herding->run_count; r++) {
        drove_sim_destroy(herding->runs[r].sim);
        free(herding->runs[r].orders);
    }
    for (uint32_t t = 0; herding->observers && t < herding->threads; t++)
        close_observer(herding->observers + t);
    drove_flock_destroy(herding->workers);
    free(herding->observers);
    free(herding->runs);
    free(herding);
}

drove_sim *drove_py_herding_sim(drove_py_herding *herding, uint32_t run) {
    return herding->runs[run].sim;
}
