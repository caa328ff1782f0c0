#include "capacity.h"

#include "cli/messages.h"
#include "plan.h"
#include "window.h"

#include <math.h>
#include <stdlib.h>

#define PRECISION 1.05

/* Time is nearly in proportion to size, so each probe says where to try next. Near an end of the
 * range that would gain little, and the middle is better. */
static double next_size(double holds, double fails, double by_proportion) {
    double low = ceil(holds * (PRECISION - 0.005));
    double high = floor(fails / (PRECISION - 0.005));
    double size = low > high ? sqrt(holds * fails) : fmin(fmax(by_proportion, low), high);
    return fmin(fmax(floor(size), holds + 1), fails - 1);
}

uint32_t search_for_largest(Probe probe, void *context, double step_seconds, uint32_t most) {
    enum { PROBES_BY_PROPORTION = 6 };
    const double most_growth = 30;
    double holds = 0;
    double fails = (double)most + 1;
    double size = fmin(most, 20000);
    for (int probes = 1;; probes++) {
        double seconds = probe(context, (uint32_t)size);
        *(seconds <= step_seconds ? &holds : &fails) = size;
        if (fails <= fmax(holds * PRECISION, holds + 1) && (fails <= most || holds == most))
            return (uint32_t)holds;
        double by_proportion = size * fmin(step_seconds / seconds, most_growth);
        if (probes > PROBES_BY_PROPORTION)
            by_proportion = fails <= most ? sqrt(fmax(holds, fails / 4) * fails)
                                          : fmax(by_proportion, 1.5 * size);
        size = fails > most ? fmin(fmax(floor(by_proportion), ceil(holds * PRECISION)), most)
                            : next_size(holds, fails, by_proportion);
    }
}

uint32_t steps_in_probe(double hz, double min_time) {
    const double seconds_per_min_time = 12;
    return (uint32_t)fmin(100 * ceil(fmax(seconds_per_min_time * min_time * hz, 1) / 100), 4000);
}

typedef struct Search {
    Point point;
    const Machine *machine;
    uint32_t steps;
    Metrics best; /* of the largest flock that has held the rate */
    Trial trial;
} Search;

static size_t steps_over(const Samples *steps, double seconds) {
    size_t over = 0;
    for (size_t s = 0; s < samples_kept(steps); s++) over += steps->value[s] > seconds;
    return over;
}

/* Stops as soon as too many steps have been late. */
static void take_steps(Search *search, uint32_t steps) {
    Trial *trial = &search->trial;
    trial->steps.taken = trial->windows.taken = 0;
    begin_repetition(trial);
    while (trial->steps.taken < steps &&
           steps_over(&trial->steps, 1 / search->point.holds_hz) <= steps / 100)
        time_window(trial);
}

static double probe_flock(void *context, uint32_t sheep) {
    enum { TRIES = 2 }; /* a busy moment only ever slows one */
    Search *search = context;
    Trial *trial = &search->trial;
    double allowed = 1 / search->point.holds_hz;
    search->point.sheep = sheep;
    name_point(&search->point);
    show_progress("trying %u sheep at %g Hz", sheep, search->point.holds_hz);
    drove_error why;
    if (!open_trial(trial, &search->point, search->machine, &why))
        fatal(EXIT_FAILED, "%s failed its check: %s", search->point.name, why.message);
    double seconds = INFINITY;
    for (int try = 0; try < TRIES && seconds > allowed; try++) {
        take_steps(search, search->steps);
        seconds = percentile(&trial->steps, 99);
        if (percentile(&trial->steps, 10) > allowed) break;
    }
    if (seconds <= allowed) {
        end_repetition(trial);
        search->best = trial->metrics;
    } else {
        /* A stray slow step says little about the next size to try. */
        seconds = fmax(percentile(&trial->steps, 80), PRECISION * allowed);
    }
    close_trial(trial);
    return seconds;
}

static uint32_t most_sheep_at(const Point *point, const Machine *machine) {
    const double bytes_allowed_each =
        400; /* on a device, where one buffer gets only a part of them */
    double on_device =
        point->device ? (double)point->device->info.bytes / bytes_allowed_each : INFINITY;
    return (uint32_t)fmin(most_sheep_for(machine), on_device);
}

Metrics find_capacity(Point *point, const Machine *machine, double min_time) {
    Search *search = allocate(1, sizeof *search);
    search->point = *point;
    search->machine = machine;
    search->steps = steps_in_probe(point->holds_hz, min_time);
    point->sheep =
        search_for_largest(probe_flock, search, 1 / point->holds_hz, most_sheep_at(point, machine));
    if (!point->sheep)
        fatal(EXIT_FAILED, "not even one sheep holds %g Hz on this machine", point->holds_hz);
    if (point->sheep == most_sheep_at(point, machine))
        log_message(
            "warning: the search stopped at %u sheep, for the sake of memory; more may hold %g Hz",
            point->sheep, point->holds_hz);
    name_point(point);
    Metrics best = search->best;
    best.holds_hz = point->holds_hz;
    free(search);
    return best;
}
