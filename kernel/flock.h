/* The inside of a drove_flock. */
#ifndef DROVE_FLOCK_H
#define DROVE_FLOCK_H

#include "grid/cells.h"
#include "grid/exchange.h"
#include "platform/team.h"
#include "rules.h"
#include "storage.h"

typedef struct IsaKernels IsaKernels;

typedef struct Box {
    float min_x, min_y, max_x, max_y;
} Box;

/* What one worker finds during a phase. Only counts and extremes, so the order does not matter. */
typedef struct Tally {
    _Alignas(CACHE_LINE) uint64_t pairs_evaluated;
    uint64_t in_sequel; /* ns, while the stopwatch runs */
    uint32_t cut_short, first_bad, kept;
    Box crowd; /* around those cut short */
} Tally;

/* How far through a step the flock is. Any change by the host goes back to STAGE_CHANGED. */
typedef enum Stage { STAGE_CHANGED, STAGE_BINNED, STAGE_STEERED, STAGE_MOVED } Stage;

struct drove_flock {
    Storage storage;
    Stage stage;
    bool disordered; /* most agents may have changed cell since the last bin */
    /* While drove_steer runs: the host's memory that its results will go to, by host order. */
    drove_values destination;
    bool borrowed; /* the storage holds drove_steer's copy of a host's agents */

    Point origin;
    bool fixed_origin;
    uint32_t steps_since_centring;
    uint64_t placed_since_centring; /* agents added or teleported */
    bool has_walls;
    Point lowest, highest; /* the walls as given */
    Box walls;             /* and from the origin */

    RuleTable table;
    Grid grid;
    uint32_t budget;

    uint32_t removed; /* agents still in the storage, until drove_settle */
    uint32_t slots_used, first_free_slot;
    uint32_t handle_salt;

    drove_isa isa;
    const IsaKernels *kernels;
    Heap heap;
    Team team;
    Exchange exchange;
    Tally *tallies; /* one per thread */
    uint64_t pairs_evaluated, cut_short;
};

/* The arrays as a host sees them at that stage. */
drove_arrays drove_arrays_of(const drove_flock *flock, Stage stage, const Columns *front,
                             const Columns *back);

static inline bool is_binned(const drove_flock *flock) {
    return flock->stage == STAGE_BINNED || flock->stage == STAGE_STEERED;
}

static inline uint32_t workers_of(const drove_flock *flock) {
    return drove_workers_for(flock->storage.count, flock->team.threads);
}

/* Runs `task` over [0, count) in pieces that are whole vectors, small enough to balance a clumped
 * flock and to stay in the cache from steering to integration. */
static inline void run_over(drove_flock *flock, uint32_t count, Task task, void *context) {
    enum { PIECES_PER_WORKER = 16, SMALLEST = 128, LARGEST = 4096, TOO_FEW_TO_SHARE = 1024 };
    uint32_t workers = count > TOO_FEW_TO_SHARE ? workers_of(flock) : 1;
    uint32_t grain = workers == 1 ? LARGEST : count / workers / PIECES_PER_WORKER;
    grain = min_u32(max_u32(grain / MAX_LANES * MAX_LANES, SMALLEST), LARGEST);
    drove_team_run(&flock->team, workers, count, grain, task, context);
}

#endif
