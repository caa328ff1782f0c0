#include "progress.h"

#include "capacity.h"
#include "cli/messages.h"
#include "machine/clock.h"
#include "window.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* For each sheep of the standard workload, on one thread. */
static double time_a_standard_step(void) {
    enum { SHEEP = 2000, STEPS = 20 };
    Scene scene = uniform_scene(SHEEP, STANDARD_NEIGHBOURS, 1);
    drove_options options = options_for(&scene, DROVE_ISA_BEST, 1);
    drove_flock *flock = flock_for(&scene, &options);
    double seconds = INFINITY;
    for (int step = 0; step < STEPS; step++) {
        int64_t began = nanoseconds_now();
        drove_flock_step(flock, STEP_SECONDS, NULL);
        seconds = fmin(seconds, seconds_since(began) / SHEEP);
    }
    drove_flock_destroy(flock);
    free_scene(&scene);
    return seconds;
}

/* In steps of one sheep of the standard workload. The factors are rough ones from measurement. */
static double cost_of_step(const Point *point) {
    double cost = point->sheep * (1.0 + point->scenario->extra_cost) / pow(workers_for(point), 0.8);
    if (point->scenario->has_density) cost *= 0.7 + 0.3 * point->neighbours / STANDARD_NEIGHBOURS;
    if (point->device && point->device->info.is_gpu) return 10000 + cost / 10;
    if (point->device) return cost * 10;
    if (point->peer) return cost * (1 + point->peer->extra_cost);
    return cost * (point->isa == DROVE_ISA_SCALAR ? 10 : point->isa == DROVE_ISA_SSE4 ? 5 : 1);
}

static double seconds_of_repetition(const Point *point, const Settings *settings, double standard) {
    enum { PROBES = 4, PACED_WINDOWS = 6, WINDOWS_TO_OPEN = 3, WINDOWS_TO_SAMPLE = 5 };
    const double check_and_ceiling = 0.05; /* s */
    if (point->holds_hz > 0)
        return PROBES *
               (steps_in_probe(point->holds_hz, settings->harness.min_time) + 2.0 * TIMED_STEPS) /
               point->holds_hz;
    double step = standard * cost_of_step(point);
    double window = (WARM_UP_STEPS + TIMED_STEPS) * step;
    double timing = point->paced ? PACED_WINDOWS * TIMED_STEPS / 60.0
                                 : fmax(2 * settings->harness.min_time, window);
    double opening = check_and_ceiling + point->scenario->setup_steps * step +
                     fmin(window * (WINDOWS_TO_OPEN + WINDOWS_TO_SAMPLE),
                          0.3 + window * (point->peer ? 0.2 : 1.5));
    return timing +
           opening / (settings->harness.is_interleaved ? 1 : settings->harness.repetitions);
}

typedef struct Duration {
    char text[32];
} Duration;

static Duration roughly(double seconds) {
    Duration duration;
    bool is_short = seconds < 100;
    snprintf(duration.text, sizeof duration.text, is_short ? "%.0f s" : "%.0f minutes",
             is_short ? 5 * ceil(seconds / 5) : seconds / 60);
    return duration;
}

void begin_progress(Progress *progress, const Plan *plan, const Settings *settings) {
    const double worth_saying = 20; /* s */
    progress->plan = plan;
    progress->began = nanoseconds_now();
    if (settings->harness.only_lists || settings->harness.is_filtered) return;
    double standard = time_a_standard_step();
    for (size_t p = 0; p < plan->count; p++) {
        progress->seconds[p] = seconds_of_repetition(&plan->points[p], settings, standard);
        progress->repetitions_left[p] =
            plan->points[p].holds_hz > 0 ? 1 : settings->harness.repetitions;
        progress->expected += progress->seconds[p] * progress->repetitions_left[p];
    }
    if (settings->survey || progress->expected > worth_saying)
        log_message("%zu benchmark%s will take about %s", plan->count, plan->count == 1 ? "" : "s",
                    roughly(progress->expected).text);
}

/* The estimate is corrected by how long things have taken so far. */
static double seconds_left(const Progress *progress) {
    double prior = progress->expected / 10;
    double pace = (seconds_since(progress->began) + prior) / (progress->done + prior);
    return fmax(progress->expected - progress->done, 1) * pace;
}

void announce_point(Progress *progress, const Point *point) {
    bool *announced = &progress->announced[point - progress->plan->points];
    bool first_time = !*announced;
    *announced = true;
    progress->started += first_time;
    char left[48] = "";
    if (progress->expected > 0)
        snprintf(left, sizeof left, " (%s left)", roughly(seconds_left(progress)).text);
    show_progress("[%zu/%zu] %.50s%s", progress->started, progress->plan->count, point->name, left);
    if (first_time && progress->plan->count > 1 && !isatty(STDERR_FILENO))
        fprintf(stderr, "[%zu/%zu] %s%s\n", progress->started, progress->plan->count, point->name,
                left);
}

void count_repetition(Progress *progress, const Point *point) {
    ptrdiff_t p = point - progress->plan->points;
    if (progress->repetitions_left[p] == 0) return;
    progress->repetitions_left[p]--;
    progress->done += progress->seconds[p];
}
