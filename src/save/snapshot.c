/* Snapshots of a simulation: its own memory, and a snapshot of each flock. */
#include "base/snapshot.h"

#include "api/goals.h"
#include "base/errors.h"
#include "people/people.h"

enum { MAX_EXTENTS = 2 + 3 * (3 + MAX_WORK_ARRAYS) };

/* Without its spare room. */
static Extent *list_population(const Population *population, Extent *next) {
    if (!population->members) return next;
    *next++ = (Extent){population->members, population->listed * sizeof(Member)};
    *next++ =
        (Extent){population->records, population->records_used * population->kind->record_bytes};
    *next++ = (Extent){population->is_marked, population->capacity};
    for (uint32_t w = 0; w < population->kind->work_arrays; w++)
        *next++ = (Extent){population->work[w], population->capacity * sizeof(uint32_t)};
    return next;
}

static uint32_t list_extents(drove_sim *sim, Extent extents[MAX_EXTENTS]) {
    Extent *next = extents;
    *next++ = (Extent){sim, offsetof(drove_sim, ledger)};
    next = list_population(&sim->sheep, next);
    next = list_population(&sim->dogs, next);
    next = list_population(&sim->people, next);
    const Events *events = sim->crowd ? &sim->crowd->events : &(Events){0};
    if (events->all) *next++ = (Extent){events->all, events->count * sizeof *events->all};
    return (uint32_t)(next - extents);
}

static void copy_on_workers(void *sim, uint32_t units, drove_task task, void *context) {
    if (units < UNITS_WORTH_SHARING)
        task(context, 0, units, 0);
    else
        drove_flock_run_jobs(((drove_sim *)sim)->people.flock, units, task, context);
}

drove_status drove_sim_snapshot(drove_sim *sim, drove_snapshot **snapshot, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    Extent extents[MAX_EXTENTS];
    Original original = {sim, &sim->heap, extents, 0, copy_on_workers};
    drove_status status = drove_begin_snapshot(&original, snapshot, error);
    /* Every snapshot has it, so that no rollback need make or destroy a flock. */
    if (status == DROVE_OK) status = drove_make_peoples_flock(sim, error);
    if (status == DROVE_OK)
        status = drove_flock_snapshot(sim->sheep.flock, &(*snapshot)->parts[0], error);
    if (status == DROVE_OK)
        status = drove_flock_snapshot(sim->people.flock, &(*snapshot)->parts[1], error);
    original.extent_count = list_extents(sim, extents);
    return status == DROVE_OK ? drove_fill_snapshot(&original, *snapshot, error) : status;
}

drove_status drove_sim_roll_back(drove_sim *sim, const drove_snapshot *snapshot,
                                 drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_check_snapshot(sim, snapshot, error);
    if (status != DROVE_OK) return status;
    drove_put_back(&(Original){sim, &sim->heap, .copy = copy_on_workers}, snapshot);
    drove_flock_roll_back(sim->sheep.flock, snapshot->parts[0], NULL);
    drove_flock_roll_back(sim->people.flock, snapshot->parts[1], NULL);
    drove_match_goals(sim);
    return DROVE_OK;
}
