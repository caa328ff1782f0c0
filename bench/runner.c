#include "runner.h"

#include "capacity.h"
#include "cli/messages.h"
#include "harness.h"
#include "profile.h"
#include "progress.h"
#include "table.h"
#include "timeline.h"
#include "warnings.h"
#include "window.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Google Benchmark's registry is global, and its reporter's callback has no context. */
static struct {
    const Plan *plan;
    const Settings *settings;
    const Machine *machine;
    Outcome outcomes[MAX_POINTS];
    bool is_in_timeline[MAX_POINTS];
    Trial trial; /* kept open between calls for the same point */
    Progress progress;
    Timeline timeline;
    size_t failed;
} run;

static Outcome *outcome_of(const Point *point) { return &run.outcomes[point - run.plan->points]; }

static bool prepare(HarnessRun *harness, const Point *point) {
    if (run.trial.point == point) return true;
    close_trial(&run.trial);
    announce_point(&run.progress, point);
    drove_error why;
    if (open_trial(&run.trial, point, run.machine, &why)) {
        warn_of_oversubscription(run.machine, workers_for(point));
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

static void record_timeline(void) {
    bool *is_in = &run.is_in_timeline[run.trial.point - run.plan->points];
    if (!run.timeline.file || *is_in || !run.trial.engine->flock) return;
    add_to_timeline(&run.timeline, &run.trial);
    *is_in = true;
}

static void measure(HarnessRun *harness, void *context) {
    const Point *point = context;
    if (!prepare(harness, point)) return;
    begin_repetition(&run.trial);
    while (harness_next(harness)) harness_set_time(harness, time_window(&run.trial));
    end_repetition(&run.trial);
    if (run.settings->ceiling || run.plan->count > 1) compare_with_ceiling(&run.trial, run.machine);
    record_timeline();
    publish(harness, &run.trial.metrics);
    /* Not when it is reported: with interleaving, nothing is reported until near the end. */
    count_repetition(&run.progress, point);
}

/* Timing it again could only find it slower by chance, so the search's own figures stand. */
static void report_search(HarnessRun *harness, void *context) {
    const Point *point = context;
    const Metrics *found = &outcome_of(point)->best;
    close_trial(&run.trial);
    pin_workers(run.machine, workers_for(point));
    while (harness_next(harness))
        harness_set_time(harness, found->ns_per_sheep_step * 1e-9 * TIMED_STEPS * point->sheep);
    publish(harness, found);
}

static void run_search(Point *point) {
    drove_error why;
    announce_point(&run.progress, point);
    outcome_of(point)->best = find_capacity(point, run.machine, run.settings->harness.min_time);
    warn_of_oversubscription(run.machine, workers_for(point));
    if (run.timeline.file && open_trial(&run.trial, point, run.machine, &why)) record_timeline();
    close_trial(&run.trial);
    count_repetition(&run.progress, point);
}

static void note_repetition(const char *name, double (*counter)(const void *, const char *),
                            const void *result) {
    const Point *point = run.plan->points;
    while (strcmp(point->name, name) != 0) point++;
    Outcome *outcome = outcome_of(point);
    clear_progress();
    if (outcome->failed) return;
    Metrics metrics = {0};
#define READ(name) metrics.name = counter(result, #name);
    EACH_METRIC(READ)
    outcome->slowest_ns = fmax(outcome->slowest_ns, metrics.ns_per_sheep_step);
    if (outcome->repetitions++ == 0 || metrics.ns_per_sheep_step < outcome->best.ns_per_sheep_step)
        outcome->best = metrics;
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

/* A name holds the flock's size, so a search must be over before its point is registered. */
static void register_point(Point *point) {
    enum { PACED_WINDOWS = 5 }; /* idle time does not count towards the minimum time */
    if (point->holds_hz > 0) {
        if (!run.settings->harness.only_lists) run_search(point);
        harness_add(point->name, report_search, point, 1, 1);
    } else if (is_worth_timing(point)) {
        harness_add(point->name, measure, point, point->paced ? PACED_WINDOWS : 0, 0);
    }
}

RunEnd run_plan(Plan *plan, const Settings *settings, const Machine *machine,
                const Outputs *outputs) {
#define AS_NAME(name) #name,
    static const char *const counters[] = {EACH_METRIC(AS_NAME) NULL};
    run.plan = plan;
    run.settings = settings;
    run.machine = machine;
    run.timeline.file = outputs->timeline;
    begin_progress(&run.progress, plan, settings);
    for (size_t p = 0; p < plan->count; p++) register_point(&plan->points[p]);

    size_t matched = harness_run(&(HarnessOutput){outputs->display_format, outputs->file_format,
                                                  outputs->file, counters, note_repetition});
    close_trial(&run.trial);
    if (matched == 0)
        fatal(EXIT_BAD_INPUT, "the filter matches nothing; try --benchmark_list_tests");
    if (outputs->timeline) end_timeline(&run.timeline);
    warn_of_disturbance(plan, run.outcomes, machine);
    /* At the end, since repetitions may be interleaved. */
    if (!outputs->display_format) print_tables(plan, run.outcomes, machine, settings->brief);
    if (run.failed) return RUN_FAILED;
    return run.progress.started ? RUN_DONE : RUN_ONLY_LISTED;
}
