#include "runner.h"

#include "cli/messages.h"
#include "harness.h"
#include "table.h"
#include "trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A run is noisy when its slow windows or repetitions take this much longer than its fast ones. */
#define NOISE_THRESHOLD 0.25

typedef struct Outcome {
    uint32_t workers;
    double best_ns; /* per sheep-step, over the repetitions; 0 until there is one */
    bool announced, failed, noisy;
} Outcome;

/* Google Benchmark's registry is global, and its reporter's callback has no context. */
static struct {
    const Plan *plan;
    const Settings *settings;
    const Machine *machine;
    Outcome outcomes[MAX_POINTS];
    Trial trial; /* kept open between calls for the same point */
    bool warned_of_oversubscription;
    size_t started, failed;
} run;

static Outcome *outcome_of(const Point *point) { return &run.outcomes[point - run.plan->points]; }

static void announce(const Point *point) {
    bool first_time = !outcome_of(point)->announced;
    outcome_of(point)->announced = true;
    run.started += first_time;
    show_progress("[%zu/%zu] %.60s", run.started, run.plan->count, point->name);
    if (first_time && run.plan->count > 1 && !isatty(STDERR_FILENO))
        fprintf(stderr, "[%zu/%zu] %s\n", run.started, run.plan->count, point->name);
}

static void warn_of_oversubscription(uint32_t workers) {
    uint32_t room =
        getenv("OMP_NUM_THREADS") ? (uint32_t)run.machine->cpus : run.machine->all_threads;
    if (workers <= room || run.warned_of_oversubscription) return;
    log_message("warning: oversubscribed: %u workers share %u CPUs%s, so the times show contention",
                workers, room, room < run.machine->cpus ? " (the cgroup's quota)" : "");
    run.warned_of_oversubscription = true;
}

static bool prepare(HarnessRun *harness, const Point *point) {
    if (run.trial.point == point) return true;
    close_trial(&run.trial);
    announce(point);
    drove_error why;
    if (open_trial(&run.trial, point, run.machine, &why)) {
        warn_of_oversubscription((uint32_t)run.trial.metrics.workers);
        return true;
    }
    close_trial(&run.trial);
    if (!outcome_of(point)->failed)
        log_message("%s failed its check: %s", point->name, why.message);
    run.failed += !outcome_of(point)->failed;
    outcome_of(point)->failed = true;
    harness_fail(harness, why.message);
    return false;
}

static void publish(HarnessRun *harness, const Metrics *metrics) {
#define PUBLISH(name)                                                                              \
    if (!isnan(metrics->name)) harness_count(harness, #name, metrics->name);
    EACH_METRIC(PUBLISH)
    char label[8192];
    int used = snprintf(label, sizeof label, "hash:%016" PRIx64 " cpus:", metrics->hash);
    locate_workers(run.machine, (uint32_t)metrics->workers, label + used,
                   sizeof label - (size_t)used);
    harness_label(harness, label);
}

static void measure(HarnessRun *harness, void *context) {
    const Point *point = context;
    if (!prepare(harness, point)) return;
    double total = 0;
    double windows = 0;
    while (harness_next(harness)) {
        double seconds = time_window(&run.trial);
        harness_set_time(harness, seconds);
        total += seconds;
        windows++;
    }
    summarise_trial(&run.trial, total / windows);
    if (run.settings->ceiling || run.plan->count > 1) compare_with_ceiling(&run.trial, run.machine);
    publish(harness, &run.trial.metrics);
    outcome_of(point)->workers = (uint32_t)run.trial.metrics.workers;
    outcome_of(point)->noisy |= run.trial.metrics.noise > NOISE_THRESHOLD;
}

static void note_repetition(const char *name, double window_seconds) {
    const Point *point = run.plan->points;
    while (strcmp(point->name, name) != 0) point++;
    Outcome *outcome = outcome_of(point);
    double ns = window_seconds * 1e9 / TIMED_STEPS / point->sheep;
    if (outcome->best_ns > 0)
        outcome->noisy |= fmax(ns / outcome->best_ns, outcome->best_ns / ns) > 1 + NOISE_THRESHOLD;
    if (!outcome->failed && (outcome->best_ns == 0 || ns < outcome->best_ns)) outcome->best_ns = ns;
    clear_progress();
}

/* At the end, since repetitions may be interleaved. */
static void print_table(void) {
    Table table = {.machine = run.machine};
    for (const Point *point = run.plan->points; point < run.plan->points + run.plan->count;
         point++) {
        const Outcome *outcome = outcome_of(point);
        if (outcome->best_ns > 0 && (point->headline || !run.settings->brief))
            print_row(&table, point, outcome->workers, outcome->best_ns);
    }
    print_footer(&table);
    fflush(stdout);
}

static void warn_of_noise(void) {
    bool noisy = false;
    for (size_t p = 0; p < run.plan->count; p++) noisy |= run.outcomes[p].noisy;
    if (noisy)
        log_message("warning: noisy: some times varied by over %.0f%%; is something else running?",
                    100 * NOISE_THRESHOLD);
}

/* A peer that caps its search may find nobody in a dense flock, and its time then means nothing. */
static bool is_worth_timing(const Point *point) {
    if (!point->peer || !point->peer->max_neighbours) return true;
    drove_error why;
    bool finds_neighbours = open_trial(&run.trial, point, run.machine, &why);
    close_trial(&run.trial);
    if (!finds_neighbours)
        log_message("%s is left out, as it misses neighbours: %s", point->name, why.message);
    return finds_neighbours;
}

RunEnd run_plan(const Plan *plan, const Settings *settings, const Machine *machine,
                const char *display_format, const char *file_format, FILE *file) {
    enum { PACED_WINDOWS = 5 }; /* idle time does not count towards the minimum time */
#define AS_NAME(name) #name,
    static const char *const counters[] = {EACH_METRIC(AS_NAME) NULL};
    run.plan = plan;
    run.settings = settings;
    run.machine = machine;
    for (const Point *point = plan->points; point < plan->points + plan->count; point++)
        if (is_worth_timing(point))
            harness_add(point->name, measure, (void *)point, point->paced ? PACED_WINDOWS : 0);

    size_t matched =
        harness_run(&(HarnessOutput){display_format, file_format, file, counters, note_repetition});
    close_trial(&run.trial);
    if (!display_format) print_table();
    if (matched == 0)
        fatal(EXIT_BAD_INPUT, "the filter matches nothing; try --benchmark_list_tests");
    warn_of_noise();
    if (run.failed) return RUN_FAILED;
    return run.started ? RUN_DONE : RUN_ONLY_LISTED;
}
