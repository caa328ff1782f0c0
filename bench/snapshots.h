/* A simulation's last few steps, as a game with rollback keeps them, and what that costs. */
#ifndef DROVE_BENCH_SNAPSHOTS_H
#define DROVE_BENCH_SNAPSHOTS_H

#include "metrics.h"

#include <drove/sim.h>

enum { STEPS_KEPT = 8 };

typedef struct Snapshots {
    drove_snapshot *ring[STEPS_KEPT];
    double taking, restoring; /* s */
    double taken, restored;
} Snapshots;

/* For a new simulation. Making them is not timed, and nor is a first rollback, which touches its
 * spare pages. */
void fill_snapshots(Snapshots *snapshots, drove_sim *sim);
void free_snapshots(Snapshots *snapshots);

void take_snapshot(Snapshots *snapshots, drove_sim *sim);

/* By STEPS_KEPT, so it comes before this step's snapshot. */
void roll_back(Snapshots *snapshots, drove_sim *sim);

/* It then times afresh. */
void note_snapshots(Snapshots *snapshots, Metrics *metrics);

#endif
