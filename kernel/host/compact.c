/* Each order is closed up in two parallel loops: every part counts those that it keeps, and then
 * copies them to where the parts before it end. */
#include "host/compact.h"

#include "base/compiler.h"

typedef struct Compaction {
    const Storage *storage;
    Tally *tallies;
    uint32_t parts, left;
    uint32_t *renumbered; /* by old index: the new one, or NOWHERE. NULL keeps the first `left`. */
} Compaction;

static Range stretch_of(const Compaction *work, uint32_t part) {
    return share_of(work->storage->count, part, work->parts);
}

static uint32_t kept_before(const Compaction *work, uint32_t part) {
    uint32_t kept = 0;
    while (part-- > 0) kept += work->tallies[part].kept;
    return kept;
}

static void count_slots(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    Range own = stretch_of(work, parts.begin);
    uint32_t kept = 0;
    for (uint32_t index = own.begin; index < own.end; index++)
        kept += work->storage->slot_of[index] != NOWHERE;
    work->tallies[parts.begin].kept = kept;
}

/* The new `slot_of` goes in `place`, which the removal has made stale. */
static void renumber_slots(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    const Storage *storage = work->storage;
    Range own = stretch_of(work, parts.begin);
    uint32_t kept = kept_before(work, parts.begin);
    for (uint32_t index = own.begin; index < own.end; index++) {
        uint32_t slot = storage->slot_of[index];
        work->renumbered[index] = slot == NOWHERE ? NOWHERE : kept;
        if (slot == NOWHERE) continue;
        storage->slots[slot].index = kept;
        storage->place[kept++] = slot;
    }
}

static void renumber_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    Range own = stretch_of(work, parts.begin);
    uint32_t *index = work->storage->front.index, kept = 0;
    for (uint32_t i = own.begin; i < own.end; i++) {
        if (work->renumbered)
            index[i] = work->renumbered[index[i]];
        else if (index[i] >= work->left)
            index[i] = NOWHERE;
        kept += index[i] != NOWHERE;
    }
    work->tallies[parts.begin].kept = kept;
}

static void copy_to_back(const Storage *storage, uint32_t to, Range run) {
    for (ColumnSet left = storage->present & ~HANDLE_TABLE; left; left &= left - 1) {
        uint32_t column = lowest_set_bit(left);
        memcpy((uint32_t *)storage->back.all[column] + to,
               (const uint32_t *)storage->front.all[column] + run.begin,
               length_of(run) * sizeof(uint32_t));
    }
    memcpy(storage->back_cell + to, storage->cell + run.begin,
           length_of(run) * sizeof *storage->cell);
}

static void copy_kept(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    const uint32_t *index = work->storage->front.index;
    Range own = stretch_of(work, parts.begin);
    uint32_t to = kept_before(work, parts.begin);
    for (Range run = own; run.begin < own.end; run.begin = run.end + 1) {
        for (run.end = run.begin; run.end < own.end && index[run.end] != NOWHERE;) run.end++;
        if (length_of(run)) copy_to_back(work->storage, to, run);
        to += length_of(run);
    }
}

static void run_on_parts(drove_flock *flock, Task task, Compaction *work) {
    drove_team_run(&flock->team, work->parts, work->parts, 1, task, work);
}

static void close_columns(drove_flock *flock, Compaction *work) {
    Storage *storage = &flock->storage;
    run_on_parts(flock, renumber_agents, work);
    run_on_parts(flock, copy_kept, work);
    storage->count = work->left;
    drove_storage_take_back(storage, storage->present & ~HANDLE_TABLE);
}

void drove_drop_removed(drove_flock *flock) {
    Storage *storage = &flock->storage;
    Compaction work = {storage, flock->tallies, workers_of(flock), storage->count - flock->removed,
                       storage->routed};
    run_on_parts(flock, count_slots, &work);
    run_on_parts(flock, renumber_slots, &work);
    uint32_t *slot_of = storage->place;
    storage->place = storage->slot_of;
    storage->slot_of = slot_of;
    close_columns(flock, &work);
    flock->removed = 0;
}

void drove_keep_first(drove_flock *flock, uint32_t count) {
    close_columns(flock,
                  &(Compaction){&flock->storage, flock->tallies, workers_of(flock), count, NULL});
}
