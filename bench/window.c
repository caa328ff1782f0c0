#include "window.h"

#include "cli/messages.h"
#include "machine/clock.h"

#include <math.h>

enum { FRAME_NS = 1000000000 / 60, MAX_FLOCKS = 2 };

/* A simulation has one of sheep, and may have one of people. */
static size_t find_flocks(const Trial *trial, drove_flock *flocks[MAX_FLOCKS]) {
    if (!trial->engine->flock) return 0;
    drove_sim *sim = trial->engine->sim ? trial->engine->sim(trial->state) : NULL;
    flocks[0] = sim ? drove_sim_flock(sim) : trial->engine->flock(trial->state);
    flocks[1] = sim ? drove_sim_people_flock(sim) : NULL;
    return flocks[1] ? 2 : 1;
}

static void instrument(const Trial *trial, const Watcher *watcher) {
    drove_flock *flocks[MAX_FLOCKS];
    for (size_t f = find_flocks(trial, flocks); f-- > 0;) {
        drove_flock_time_phases(flocks[f], watcher->times_phases);
        drove_flock_trace(flocks[f], watcher->tracer, watcher->context);
    }
}

static double backoff_seconds(const Trial *trial) {
    drove_flock *flocks[MAX_FLOCKS];
    double seconds = 0;
    for (size_t f = find_flocks(trial, flocks); f-- > 0;) {
        drove_stats stats;
        drove_flock_stats(flocks[f], &stats, sizeof stats);
        seconds += stats.backoff_seconds;
    }
    return seconds;
}

double wait_for_device(const Trial *trial) {
    double seconds = NAN;
    drove_error error;
    if (trial->point->device)
        require(drove_flock_wait(trial->engine->flock(trial->state), &seconds, &error), &error);
    return seconds;
}

static double step_by_step(Trial *trial, const Watcher *watcher) {
    double total = 0;
    int64_t frame = nanoseconds_now();
    for (int step = 0; step < TIMED_STEPS; step++) {
        if (trial->point->paced) sleep_until(frame += FRAME_NS);
        int64_t began = nanoseconds_now();
        trial->engine->step(trial->state);
        wait_for_device(trial);
        double seconds = seconds_since(began);
        total += seconds;
        if (watcher->after_step) watcher->after_step(trial, watcher->context, began, seconds);
        if (trial->engine->after_step) trial->engine->after_step(trial->state);
    }
    return total;
}

static double all_at_once(Trial *trial) {
    double began_on_device = wait_for_device(trial);
    int64_t began = nanoseconds_now();
    for (int step = 0; step < TIMED_STEPS; step++) trial->engine->step(trial->state);
    double on_device = wait_for_device(trial) - began_on_device;
    return isnan(on_device) ? seconds_since(began) : on_device;
}

static double take_steps(Trial *trial, const Watcher *watcher) {
    bool stops_between = watcher->after_step || trial->point->paced || trial->engine->after_step;
    return stops_between ? step_by_step(trial, watcher) : all_at_once(trial);
}

static double count_events(Trial *trial, const Watcher *watcher) {
    static Counters counters;
    double before[EVENT_COUNT];
    open_counters(&counters, (uint32_t)trial->metrics.workers, hardware_events);
    read_counters(&counters, before);
    double seconds = take_steps(trial, watcher);
    read_counters(&counters, watcher->events);
    close_counters(&counters);
    for (Event event = 0; event < EVENT_COUNT; event++) watcher->events[event] -= before[event];
    return seconds;
}

double run_window(Trial *trial, const Watcher *watcher) {
    Disturbance *disturbance = watcher->disturbance;
    start_engine(trial->engine, trial->state, WARM_UP_STEPS);
    wait_for_device(trial);
    if (watcher->times_phases) instrument(trial, watcher);
    if (disturbance) {
        disturbance->backoff_seconds -= backoff_seconds(trial);
        begin_stretch(&disturbance->stolen);
    }
    double seconds = watcher->events ? count_events(trial, watcher) : take_steps(trial, watcher);
    if (disturbance) {
        end_stretch(&disturbance->stolen);
        disturbance->backoff_seconds += backoff_seconds(trial);
        disturbance->seconds += seconds;
    }
    if (watcher->times_phases) instrument(trial, &(Watcher){0});
    return seconds;
}

double stolen_seconds(const Disturbance *disturbance) {
    return fmin(worst_stolen_ns(&disturbance->stolen) * 1e-9 + disturbance->backoff_seconds,
                disturbance->seconds);
}
