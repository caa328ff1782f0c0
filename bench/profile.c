#include "profile.h"

#include "cli/messages.h"
#include "flock_state.h"
#include "machine/ceiling.h"
#include "machine/clock.h"
#include "window.h"

#include <math.h>

typedef struct Profile {
    Account account; /* first, since the tracer gets the same context */
    Metrics metrics;
} Profile;

/* Adds one step's share to each mean per sheep-step. */
static void add_phases(Trial *trial, void *context, int64_t began, double seconds) {
    (void)began;
    Metrics *metrics = &((Profile *)context)->metrics;
    drove_stats stats = flock_stats(trial);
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

static Profile blank_profile(const Trial *trial) {
    Profile profile = {{.workers = (uint32_t)trial->metrics.workers}, trial->metrics};
    Metrics *f = &profile.metrics;
    f->copy_ns = f->bin_ns = f->forces_ns = f->integrate_ns = f->waiting_ns = f->serial_ns = 0;
    f->imbalance = f->pairs_evaluated = 0;
    if (trial->engine->sim) f->sim_ns = 0;
    return profile;
}

/* The quickest of a few windows, so that one interruption does not pass for a phase. */
static double measure_phases(Trial *trial, drove_tracer tracer) {
    enum { MAX_WINDOWS = 10 };
    const double time_limit = 0.1; /* s, for all the windows */
    double quickest = INFINITY;
    int64_t began = nanoseconds_now();
    for (int window = 0; window < MAX_WINDOWS && seconds_since(began) < time_limit; window++) {
        Profile profile = blank_profile(trial);
        Disturbance disturbance = {.stolen.workers = profile.account.workers};
        Watcher watcher = {add_phases, &profile, true, tracer, &disturbance, NULL};
        double seconds = run_window(trial, &watcher);
        if (seconds >= quickest) continue;
        quickest = seconds;
        trial->metrics = profile.metrics;
        if (!tracer) continue;
        trial->split =
            split_of(&profile.account, seconds * 1e9, worst_stolen_ns(&disturbance.stolen));
        trial->split_ns = seconds * 1e9 / (TIMED_STEPS * trial->metrics.sheep);
    }
    return quickest;
}

static void add_useful_pairs(Trial *trial, void *context, int64_t began, double seconds) {
    (void)context;
    (void)began;
    (void)seconds;
    trial->metrics.pairs_useful += total_seen(trial) / (TIMED_STEPS * trial->metrics.sheep);
}

static void count_events(Trial *trial) {
    Metrics *metrics = &trial->metrics;
    double events[EVENT_COUNT];
    double sheep_steps = TIMED_STEPS * metrics->sheep;
    run_window(trial, &(Watcher){.events = events});
    metrics->cycles = events[CYCLES] / sheep_steps;
    metrics->instructions = events[INSTRUCTIONS] / sheep_steps;
    metrics->cache_misses = events[CACHE_MISSES] / sheep_steps;
    metrics->branch_misses = events[BRANCH_MISSES] / sheep_steps;
}

/* Positions and velocities, into the host's own structs, after a step. */
static void time_reading_back(Trial *trial) {
    enum { READS = 5 };
    drove_flock *flock = trial->engine->flock(trial->state);
    if (!drove_flock_count(flock)) return;
    Scene copy = {.agents = allocate(trial->scene.count, sizeof(Agent)),
                  .count = trial->scene.count,
                  .is_volume = trial->scene.is_volume};
    drove_agents agents = agents_of(&copy);
    drove_error error;
    for (int read = 0; read < READS; read++) {
        trial->engine->step(trial->state);
        wait_for_device(trial);
        int64_t began = nanoseconds_now();
        require(drove_flock_read(flock, NULL, &agents, &error), &error);
        trial->metrics.read_ns =
            fmin(trial->metrics.read_ns, seconds_since(began) * 1e9 / copy.count);
    }
    free_scene(&copy);
}

/* Its last kernel both steers and integrates, and nothing counts its pairs. */
static void profile_on_device(Trial *trial) {
    const Metrics before = trial->metrics;
    measure_phases(trial, NULL);
    const Metrics phases = trial->metrics;
    trial->metrics = before;
    trial->metrics.bin_ns = phases.bin_ns;
    trial->metrics.forces_ns = phases.forces_ns;
    time_reading_back(trial);
}

void profile_trial(Trial *trial) {
    if (trial->point->device) {
        profile_on_device(trial);
        return;
    }
    const double long_window = 0.1; /* s: from here on, the last step must do for the pairs */
    /* Tracing makes two system calls in each loop, which would swell the phases of a short step. */
    const double short_window = 0.02; /* s */
    if (measure_phases(trial, add_to_account) < short_window && !trial->point->paced)
        measure_phases(trial, NULL);
    if (!why_no_counters()) count_events(trial);
    /* Apart, because reading every agent between steps would pull them into one worker's cache. */
    bool is_slow = trial->point->paced ||
                   trial->split_ns * 1e-9 * TIMED_STEPS * trial->metrics.sheep > long_window;
    trial->metrics.pairs_useful = is_slow ? trial->metrics.mean_seen : 0;
    if (!is_slow) run_window(trial, &(Watcher){.after_step = add_useful_pairs});
}

void compare_with_ceiling(Trial *trial, const Machine *machine) {
    /* Counted from the kernel's source; docs/profiling.md has the sums. */
    enum { OPERATIONS_PER_PAIR = 15, OPERATIONS_ALL_ROUND = 10, BYTES_PER_SHEEP_STEP = 108 };
    enum { OPERATIONS_IN_A_VOLUME = 20, BYTES_IN_A_VOLUME = 144 };
    Metrics *metrics = &trial->metrics;
    if (!trial->engine->flock || trial->engine->sim || trial->point->device ||
        trial->scene.pedestrians)
        return;
    uint32_t workers = (uint32_t)metrics->workers;
    metrics->peak_bytes_per_ns = peak_bandwidth(machine, workers);
    metrics->peak_cache_bytes_per_ns = peak_cache_bandwidth(machine, workers);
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
