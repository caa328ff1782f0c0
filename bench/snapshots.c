#include "snapshots.h"

#include "cli/messages.h"
#include "machine/clock.h"

static drove_snapshot **slot_for(Snapshots *snapshots, const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return &snapshots->ring[stats.steps % STEPS_KEPT];
}

void free_snapshots(Snapshots *snapshots) {
    for (int n = 0; n < STEPS_KEPT; n++) {
        drove_snapshot_destroy(snapshots->ring[n]);
        snapshots->ring[n] = NULL;
    }
}

void fill_snapshots(Snapshots *snapshots, drove_sim *sim) {
    drove_error error;
    free_snapshots(snapshots);
    for (int n = 0; n < STEPS_KEPT; n++)
        require(drove_sim_snapshot(sim, &snapshots->ring[n], &error), &error);
    require(drove_sim_roll_back(sim, snapshots->ring[0], &error), &error);
}

void take_snapshot(Snapshots *snapshots, drove_sim *sim) {
    drove_error error;
    drove_snapshot **slot = slot_for(snapshots, sim);
    const int64_t began = nanoseconds_now();
    require(drove_sim_snapshot(sim, slot, &error), &error);
    snapshots->taking += seconds_since(began);
    snapshots->taken++;
}

void roll_back(Snapshots *snapshots, drove_sim *sim) {
    drove_error error;
    drove_snapshot **slot = slot_for(snapshots, sim);
    const int64_t began = nanoseconds_now();
    require(drove_sim_roll_back(sim, *slot, &error), &error);
    snapshots->restoring += seconds_since(began);
    snapshots->restored++;
}

void note_snapshots(Snapshots *snapshots, Metrics *metrics) {
    if (snapshots->taken)
        metrics->snapshot_ns = 1e9 * snapshots->taking / snapshots->taken / metrics->sheep;
    if (snapshots->restored)
        metrics->restore_ns = 1e9 * snapshots->restoring / snapshots->restored / metrics->sheep;
    metrics->snapshot_bytes = (double)drove_snapshot_bytes(snapshots->ring[0]) / metrics->sheep;
    snapshots->taking = snapshots->restoring = snapshots->taken = snapshots->restored = 0;
}
