/* What is measured at each point. docs/benchmarking.md explains each. */
#ifndef DROVE_BENCH_METRICS_H
#define DROVE_BENCH_METRICS_H

#include <stdint.h>

/* Each is a Google Benchmark counter of the same name. */
/* clang-format off */
#define EACH_METRIC(X)                                                                             \
    X(sheep) X(workers) X(ns_per_sheep_step) X(mean_seen) X(noise) X(ns_low) X(ns_high)            \
    X(stolen_share) X(throttled_share) X(holds_hz)                                                 \
    X(step_median_ns) X(step_p98_ns) X(step_p99_ns) X(step_max_ns) X(steps_sampled)                \
    X(copy_ns) X(bin_ns) X(forces_ns) X(integrate_ns) X(waiting_ns) X(serial_ns) X(imbalance)      \
    X(working_ns) X(lost_serial_ns) X(lost_imbalance_ns) X(lost_barrier_ns) X(lost_stolen_ns)      \
    X(cycles) X(instructions) X(cache_misses) X(branch_misses)                                     \
    X(pairs_evaluated) X(pairs_useful) X(cut_short) X(bytes_per_sheep)                             \
    X(sim_ns) X(stressed) X(dogs) X(walls) X(ground_bytes)                                         \
    X(moving) X(arrived) X(overlapping) X(worst_overlap) X(route_bytes) \
    X(snapshot_ns) X(restore_ns) X(snapshot_bytes)                            \
    X(peak_lane_ops_per_ns) X(issue_share) X(peak_bytes_per_ns) X(bandwidth_share)                 \
    X(peak_cache_bytes_per_ns) X(cache_bytes) X(read_ns) X(device_bytes_per_sheep)
/* clang-format on */

/* NaN where a metric was not measured. */
typedef struct Metrics {
#define AS_FIELD(name) double name;
    EACH_METRIC(AS_FIELD)
#undef AS_FIELD
    uint64_t hash; /* of the state after the last timed step */
} Metrics;

#endif
