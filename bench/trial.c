#include "trial.h"

#include "check.h"
#include "flock_state.h"
#include "machine/clock.h"
#include "machine/pages.h"
#include "profile.h"
#include "window.h"

#include <math.h>

drove_stats flock_stats(const Trial *trial) {
    drove_stats stats;
    drove_flock_stats(trial->engine->flock(trial->state), &stats, sizeof stats);
    return stats;
}

/* Only the threads that will be used can be pinned, and a small flock is not worth them all. */
uint32_t workers_for(const Point *point) {
    enum { SHEEP_PER_PEER_WORKER = 50 };
    if (point->user_scene)
        return drove_workers_for(point->user_scene->largest_flock, point->threads);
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
    uint64_t cache = last_cache_bytes(machine, workers_for(point));
    if (cache) trial->metrics.cache_bytes = (double)cache;

    pin_workers(machine, workers_for(point));
    trial->scene = point->scenario->make(point);
    drove_options options = options_for(&trial->scene, point->isa, workers_for(point));
    options.device = point->device ? point->device->opened : NULL;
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

/* Its windows are too short to be metered one by one, so the whole repetition is. A device's steps
 * must not be waited for one by one. */
static bool is_timed_whole(const Trial *trial) {
    enum { SMALL_FLOCK = 1000 }; /* sheep: below it, reading the clock would distort a step */
    const Point *point = trial->point;
    return (point->sheep < SMALL_FLOCK || point->device) && !point->paced && point->holds_hz == 0;
}

void begin_repetition(Trial *trial) {
    trial->disturbance = (Disturbance){.stolen.workers = (uint32_t)trial->metrics.workers};
    trial->seconds = trial->window_count = 0;
    trial->periods_before = count_quota_periods("");
    trial->began = nanoseconds_now();
    if (is_timed_whole(trial)) begin_stretch(&trial->disturbance.stolen);
}

static void keep_step(Trial *trial, void *context, int64_t began, double seconds) {
    (void)context;
    (void)began;
    keep_sample(&trial->steps, seconds);
}

double time_window(Trial *trial) {
    Watcher each_step = {.after_step = keep_step, .disturbance = &trial->disturbance};
    double seconds = run_window(trial, is_timed_whole(trial) ? &(Watcher){0} : &each_step);
    if (trial->windows.taken == 0) note_last_step(trial);
    keep_sample(&trial->windows, seconds);
    trial->seconds += seconds;
    trial->window_count++;
    return seconds;
}

static void note_disturbance(Trial *trial) {
    if (trial->point->device) return; /* the host's threads sleep while it works */
    if (is_timed_whole(trial)) {
        end_stretch(&trial->disturbance.stolen);
        trial->disturbance.seconds = seconds_since(trial->began);
    }
    trial->metrics.stolen_share = stolen_seconds(&trial->disturbance) / trial->disturbance.seconds;
    QuotaPeriods now = count_quota_periods("");
    double periods = fmax(now.all - trial->periods_before.all, 1);
    if (now.all > 0)
        trial->metrics.throttled_share =
            fmin(fmax(now.throttled - trial->periods_before.throttled, 0) / periods, 1);
}

/* A 99th percentile needs 100 steps, but is not worth a long wait. */
static void sample_enough_steps(Trial *trial, double window_seconds) {
    const double short_window = 1e-3; /* s: below it, ten times the steps cost little */
    const double long_window = 0.1;   /* s: from here on, the steps in hand must do */
    size_t wanted = window_seconds < short_window && !trial->point->paced ? 1000 : 100;
    while (trial->steps.taken < (window_seconds < long_window ? wanted : 1))
        run_window(trial, &(Watcher){.after_step = keep_step});
}

/* With few windows, their steps have to show it. */
static void note_spread(Trial *trial) {
    enum { ENOUGH_WINDOWS = 3 };
    Metrics *metrics = &trial->metrics;
    bool by_windows = trial->windows.taken >= ENOUGH_WINDOWS;
    Samples *samples = by_windows ? &trial->windows : &trial->steps;
    double to_ns = 1e9 / metrics->sheep / (by_windows ? TIMED_STEPS : 1);
    metrics->ns_low = fmin(percentile(samples, 10) * to_ns, metrics->ns_per_sheep_step);
    metrics->ns_high = fmax(percentile(samples, 90) * to_ns, metrics->ns_per_sheep_step);
    if (trial->windows.taken > 1)
        metrics->noise = percentile(&trial->windows, 90) / percentile(&trial->windows, 10) - 1;
}

void end_repetition(Trial *trial) {
    Metrics *metrics = &trial->metrics;
    double window_seconds = trial->seconds / trial->window_count;
    note_disturbance(trial);
    if (trial->engine->note_metrics) trial->engine->note_metrics(trial->state, metrics);
    /* A search for capacity has no time for more windows, and goes by the steps that it took. */
    bool explains = trial->point->holds_hz == 0;
    if (explains && trial->engine->flock && isnan(metrics->forces_ns)) profile_trial(trial);
    if (explains) sample_enough_steps(trial, window_seconds);
    metrics->ns_per_sheep_step = window_seconds * 1e9 / (TIMED_STEPS * metrics->sheep);
    metrics->step_median_ns = percentile(&trial->steps, 50) * 1e9;
    metrics->step_p98_ns = percentile(&trial->steps, 98) * 1e9;
    metrics->step_p99_ns = percentile(&trial->steps, 99) * 1e9;
    metrics->step_max_ns = percentile(&trial->steps, 100) * 1e9;
    metrics->steps_sampled = (double)samples_kept(&trial->steps);
    note_spread(trial);
    if (explains && trial->engine->flock && !trial->point->device)
        share_out(metrics, trial->split, trial->split_ns);
}
