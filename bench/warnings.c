#include "warnings.h"

#include "cli/messages.h"
#include "machine/stolen_time.h"

/* A run is noisy when its slow windows or repetitions take this much longer than its fast ones. */
#define NOISE_THRESHOLD 0.25

static uint32_t room_for_workers(const Machine *machine) {
    uint32_t quota = quota_cpus();
    return quota && quota < machine->cpus ? quota : (uint32_t)machine->cpus;
}

void warn_of_oversubscription(const Machine *machine, uint32_t workers) {
    static bool has_warned;
    uint32_t room = room_for_workers(machine);
    if (workers <= room || has_warned) return;
    log_message("warning: oversubscribed: %u workers share %u CPUs%s, so the times show contention",
                workers, room, room < machine->cpus ? " (the cgroup's quota)" : "");
    has_warned = true;
}

static const char *thief_of(const Metrics *metrics, const Machine *machine) {
    if (metrics->throttled_share > 0) return "a CPU quota throttled the run";
    if (metrics->workers > (double)machine->cpus) return "there are more threads than CPUs";
    return "something else is using the processors";
}

static bool is_noisy(const Outcome *outcome) {
    return outcome->repetitions &&
           (outcome->best.noise > NOISE_THRESHOLD ||
            outcome->slowest_ns > (1 + NOISE_THRESHOLD) * outcome->best.ns_per_sheep_step);
}

void warn_of_disturbance(const Plan *plan, const Outcome *outcomes, const Machine *machine) {
    const Metrics *worst = NULL;
    size_t spoiled = 0;
    bool noisy = false;
    for (const Outcome *outcome = outcomes; outcome < outcomes + plan->count; outcome++) {
        noisy |= is_noisy(outcome);
        if (!is_spoiled(outcome)) continue;
        spoiled++;
        if (!worst || outcome->best.stolen_share > worst->stolen_share) worst = &outcome->best;
    }
    if (worst)
        log_message("warning: %s: in %zu of %zu benchmarks, a worker had no processor for up to "
                    "%.0f%% of the time, so those do not show drove's speed",
                    thief_of(worst, machine), spoiled, plan->count, 100 * worst->stolen_share);
    else if (noisy)
        log_message("warning: noisy: some times varied by over %.0f%%, though little time was "
                    "stolen; try --benchmark_repetitions=5",
                    100 * NOISE_THRESHOLD);
}
