#include "flock_state.h"

#include "check.h"
#include "walking_quality.h"

static void add_seen(void *total, uint32_t index, Agent agent, uint32_t seen) {
    (void)index;
    (void)agent;
    *(double *)total += seen;
}

static void note_simulation(Metrics *metrics, drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    metrics->bytes_per_sheep = (double)(stats.bytes - stats.route_bytes) / metrics->sheep;
    metrics->walls = (double)ground.walls;
    metrics->ground_bytes = (double)ground.bytes;
    if (stats.people_added) metrics->route_bytes = (double)stats.route_bytes;
    if (!drove_sim_count(sim)) return;
    drove_arrays sheep;
    drove_flock_arrays(drove_sim_flock(sim), &sheep, sizeof sheep);
    metrics->stressed = 0;
    for (size_t i = 0; i < sheep.count; i++)
        metrics->stressed += sheep.profile[i] == DROVE_STRESSED;
    metrics->stressed /= (double)sheep.count;
    metrics->dogs = stats.dogs;
}

double total_seen(const Trial *trial) {
    double seen = 0;
    trial->engine->visit(trial->state, add_seen, &seen);
    return seen;
}

void note_last_step(Trial *trial) {
    Metrics *metrics = &trial->metrics;
    metrics->mean_seen = total_seen(trial) / metrics->sheep;
    metrics->hash = hash_of_engine(trial->engine, trial->state);
    if (trial->engine->arrived)
        measure_walking(trial->engine, trial->state, trial->point->sheep, metrics);
    if (!trial->engine->flock) return;
    drove_stats stats = flock_stats(trial);
    metrics->cut_short = (double)stats.cut_short;
    metrics->bytes_per_sheep = (double)stats.bytes / metrics->sheep;
    if (trial->point->device)
        metrics->device_bytes_per_sheep = (double)stats.device_bytes / metrics->sheep;
    if (trial->engine->sim) note_simulation(metrics, trial->engine->sim(trial->state));
}
