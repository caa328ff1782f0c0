#include "trial.h"

#include "check.h"
#include "cli/messages.h"
#include "machine/ceiling.h"
#include "machine/clock.h"
#include "machine/pages.h"
#include "walking_quality.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_NS = 1000000000 / 60 };

/* ---- Setting up ---- */

static drove_stats stats_of(const Trial *trial) {
    drove_stats stats;
    drove_flock_stats(trial->engine->flock(trial->state), &stats, sizeof stats);
    return stats;
}

/* Only the threads that will be used can be pinned, and a small flock is not worth them all. */
static uint32_t workers_for(const Point *point) {
    enum { SHEEP_PER_PEER_WORKER = 50 };
    if (!point->peer) return drove_workers_for(point->sheep, point->threads);
    return (uint32_t)fmax(fmin(point->threads, (double)point->sheep / SHEEP_PER_PEER_WORKER), 1);
}

bool open_trial(Trial *trial, const Point *point, const Machine *machine, drove_error *why) {
    trial->point = point;
    trial->engine = point->peer ? point->peer : point->scenario->engine;
    trial->steps.taken = trial->windows.taken = 0;
#define NOT_MEASURED(name) trial->metrics.name = NAN;
    EACH_METRIC(NOT_MEASURED)
    trial->metrics.sheep = point->sheep;
    trial->metrics.workers = workers_for(point);

    pin_workers(machine, workers_for(point));
    trial->scene = point->scenario->make(point);
    drove_options options = options_for(&trial->scene, point->isa, workers_for(point));
    options.allocate = map_pages;
    options.release = unmap_pages;
    trial->state = trial->engine->open(&trial->scene, &options);
    return check_engine(trial->engine, trial->state, &trial->scene, &options, why);
}

void close_trial(Trial *trial) {
    if (!trial->point) return;
    trial->engine->close(trial->state);
    free_scene(&trial->scene);
    trial->point = NULL;
}

/* ---- Windows ---- */

static void keep(Samples *samples, double seconds) {
    samples->value[samples->taken++ % MAX_SAMPLES_KEPT] = seconds;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t kept(const Samples *samples) {
    return samples->taken < MAX_SAMPLES_KEPT ? samples->taken : MAX_SAMPLES_KEPT;
}

/* The nearest rank. Sorting loses which samples are oldest, and that does not matter. */
static double percentile(Samples *samples, double percent) {
    qsort(samples->value, kept(samples), sizeof(double), ascending);
    return samples->value[(size_t)fmax(ceil(percent / 100 * (double)kept(samples)) - 1, 0)];
}

static void warm_up(Trial *trial) {
    trial->engine->restore(trial->state);
    if (trial->engine->sim)
        drove_sim_time_phases(trial->engine->sim(trial->state), trial->timing_phases);
    for (int step = 0; step < WARM_UP_STEPS; step++) {
        trial->engine->step(trial->state);
        if (trial->engine->after_step) trial->engine->after_step(trial->state);
    }
}

/* Times each step apart, and shows each to `observe`. */
static double step_by_step(Trial *trial, void (*observe)(Trial *, double seconds)) {
    double total = 0;
    warm_up(trial);
    int64_t frame = nanoseconds_now();
    for (int step = 0; step < TIMED_STEPS; step++) {
        if (trial->point->paced) sleep_until(frame += FRAME_NS);
        int64_t began = nanoseconds_now();
        trial->engine->step(trial->state);
        double seconds = seconds_since(began);
        total += seconds;
        observe(trial, seconds);
        if (trial->engine->after_step) trial->engine->after_step(trial->state);
    }
    return total;
}

static void keep_step(Trial *trial, double seconds) { keep(&trial->steps, seconds); }

/* For small flocks, whose steps take little longer than reading the clock. */
static double all_at_once(Trial *trial) {
    warm_up(trial);
    int64_t began = nanoseconds_now();
    for (int step = 0; step < TIMED_STEPS; step++) trial->engine->step(trial->state);
    return seconds_since(began);
}

static void add_seen(void *total, uint32_t index, Agent agent, uint32_t seen) {
    (void)index;
    (void)agent;
    *(double *)total += seen;
}

/* A sum, so that the order of the visit does not matter. */
static void add_to_hash(void *hash, uint32_t index, Agent agent, uint32_t seen) {
    (void)seen;
    enum { WORDS = sizeof agent / sizeof(uint32_t) };
    uint32_t words[WORDS];
    uint64_t digest = index;
    memcpy(words, &agent, sizeof words);
    for (int w = 0; w < WORDS; w++) {
        digest = (digest + words[w] + 1) * 0x9e3779b97f4a7c15u;
        digest ^= digest >> 29;
    }
    *(uint64_t *)hash += digest;
}

static void note_simulation(Metrics *metrics, drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    metrics->bytes_per_sheep = (double)(stats.bytes - stats.route_bytes) / metrics->sheep;
    metrics->walls = (double)ground.walls;
    metrics->ground_bytes = (double)ground.bytes;
    if (stats.people_added) {
        metrics->route_bytes = (double)stats.route_bytes;
        return;
    }
    drove_arrays sheep;
    drove_flock_arrays(drove_sim_flock(sim), &sheep, sizeof sheep);
    metrics->stressed = 0;
    for (size_t i = 0; i < sheep.count; i++)
        metrics->stressed += sheep.profile[i] == DROVE_STRESSED;
    metrics->stressed /= metrics->sheep;
    metrics->dogs = stats.dogs;
}

static void note_last_step(Trial *trial) {
    Metrics *metrics = &trial->metrics;
    double seen = 0;
    trial->engine->visit(trial->state, add_seen, &seen);
    metrics->mean_seen = seen / metrics->sheep;
    metrics->hash = 0;
    trial->engine->visit(trial->state, add_to_hash, &metrics->hash);
    if (trial->engine->arrived)
        measure_walking(trial->engine, trial->state, trial->point->sheep, metrics);
    if (!trial->engine->flock) return;
    drove_stats stats = stats_of(trial);
    metrics->cut_short = (double)stats.cut_short;
    metrics->bytes_per_sheep = (double)stats.bytes / metrics->sheep;
    if (trial->engine->sim) note_simulation(metrics, trial->engine->sim(trial->state));
}

double time_window(Trial *trial) {
    enum { SMALL_FLOCK = 1000 }; /* sheep: below it, reading the clock would distort a step */
    bool brief_steps =
        trial->point->sheep < SMALL_FLOCK && !trial->point->paced && !trial->engine->after_step;
    double seconds = brief_steps ? all_at_once(trial) : step_by_step(trial, keep_step);
    if (trial->windows.taken == 0) note_last_step(trial);
    keep(&trial->windows, seconds);
    return seconds;
}

/* ---- Summing up ---- */

/* Adds one step's share to each mean per sheep-step. */
static void add_phases(Trial *trial, double seconds) {
    Metrics *metrics = &trial->metrics;
    drove_stats stats = stats_of(trial);
    double share = 1 / (TIMED_STEPS * metrics->sheep);
    double ns = 1e9 * share;
    metrics->copy_ns += stats.copy_seconds * ns;
    metrics->bin_ns += stats.bin_seconds * ns;
    metrics->forces_ns += stats.forces_seconds * ns;
    metrics->integrate_ns += stats.integrate_seconds * ns;
    if (trial->engine->sim)
        metrics->sim_ns += (seconds - stats.step_seconds + stats.host_seconds) * ns;
    metrics->waiting_ns += stats.waiting_seconds * ns;
    metrics->serial_ns += stats.serial_seconds * ns;
    metrics->imbalance += stats.imbalance / TIMED_STEPS;
    metrics->pairs_evaluated += (double)stats.pairs_evaluated * share;
}

static void add_useful_pairs(Trial *trial, double seconds) {
    (void)seconds;
    double seen = 0;
    trial->engine->visit(trial->state, add_seen, &seen);
    trial->metrics.pairs_useful += seen / (TIMED_STEPS * trial->metrics.sheep);
}

static Metrics phases_of_one_window(Trial *trial, double *seconds) {
    Metrics before = trial->metrics;
    Metrics *f = &trial->metrics;
    f->copy_ns = f->bin_ns = f->forces_ns = f->integrate_ns = f->waiting_ns = f->serial_ns = 0;
    f->imbalance = f->pairs_evaluated = 0;
    if (trial->engine->sim) f->sim_ns = 0;
    *seconds = step_by_step(trial, add_phases);
    Metrics measured = *f;
    *f = before;
    return measured;
}

/* The quickest of a few windows, so that one interruption does not pass for a phase. */
static void measure_phases(Trial *trial) {
    enum { MAX_WINDOWS = 10 };
    const double time_limit = 0.1; /* s, for all the windows */
    double quickest = INFINITY;
    double seconds;
    int64_t began = nanoseconds_now();
    drove_flock_time_phases(trial->engine->flock(trial->state), trial->timing_phases = true);
    for (int window = 0; window < MAX_WINDOWS && seconds_since(began) < time_limit; window++) {
        Metrics measured = phases_of_one_window(trial, &seconds);
        if (seconds < quickest) trial->metrics = measured;
        quickest = fmin(quickest, seconds);
    }
    drove_flock_time_phases(trial->engine->flock(trial->state), trial->timing_phases = false);
    /* Apart, because reading every agent between steps would pull them into one worker's cache. */
    trial->metrics.pairs_useful = 0;
    step_by_step(trial, add_useful_pairs);
}

/* A 99th percentile needs 100 steps, but is not worth a long wait. */
static void sample_enough_steps(Trial *trial, double window_seconds) {
    const double short_window = 1e-3; /* s: below it, ten times the steps cost little */
    const double long_window = 0.25;  /* s: from here on, the steps in hand must do */
    size_t wanted = window_seconds < short_window && !trial->point->paced ? 1000 : 100;
    while (trial->steps.taken < (window_seconds < long_window ? wanted : 1))
        step_by_step(trial, keep_step);
}

void summarise_trial(Trial *trial, double window_seconds) {
    Metrics *metrics = &trial->metrics;
    if (trial->engine->flock && isnan(metrics->forces_ns)) measure_phases(trial);
    sample_enough_steps(trial, window_seconds);
    metrics->ns_per_sheep_step = window_seconds * 1e9 / (TIMED_STEPS * metrics->sheep);
    metrics->step_median_ns = percentile(&trial->steps, 50) * 1e9;
    metrics->step_p99_ns = percentile(&trial->steps, 99) * 1e9;
    metrics->steps_sampled = (double)kept(&trial->steps);
    if (trial->windows.taken > 1)
        metrics->noise = percentile(&trial->windows, 90) / percentile(&trial->windows, 10) - 1;
}

void compare_with_ceiling(Trial *trial, const Machine *machine) {
    /* Counted from the kernel's source; docs/benchmarking.md has the sums. */
    enum { OPERATIONS_PER_PAIR = 15, OPERATIONS_ALL_ROUND = 10, BYTES_PER_SHEEP_STEP = 108 };
    enum { OPERATIONS_IN_A_VOLUME = 20, BYTES_IN_A_VOLUME = 144 };
    Metrics *metrics = &trial->metrics;
    if (!trial->engine->flock || trial->engine->sim) return;
    uint32_t workers = (uint32_t)metrics->workers;
    metrics->peak_bytes_per_ns = peak_bandwidth(machine, workers);
    metrics->bandwidth_share =
        (trial->scene.is_volume ? (double)BYTES_IN_A_VOLUME : BYTES_PER_SHEEP_STEP) /
        metrics->ns_per_sheep_step / metrics->peak_bytes_per_ns;
    double peak = peak_lane_operations(trial->point->isa, workers);
    if (peak == 0) return;
    metrics->peak_lane_ops_per_ns = peak;
    /* The count holds only for a plain step with fused operations. */
    drove_isa isa = trial->point->isa;
    double operations = trial->scene.all_round ? OPERATIONS_ALL_ROUND : OPERATIONS_PER_PAIR;
    if (trial->scene.is_volume) operations = OPERATIONS_IN_A_VOLUME;
    if (isa != DROVE_ISA_SCALAR && isa != DROVE_ISA_SSE4 && metrics->cut_short == 0)
        metrics->issue_share =
            metrics->pairs_evaluated * operations / metrics->ns_per_sheep_step / peak;
}
