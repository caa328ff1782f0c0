/* Each order is closed up in two parallel loops: every part counts those that it keeps, and then
 * copies them to where the parts before it end. */
#include "storage/compact.h"

#include "storage/mirror.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

typedef struct Compaction {
    const Storage *storage;
    uint32_t parts, left;
    uint32_t *renumbered; /* by old index: the new one, or NO_INDEX. NULL keeps the first `left`. */
} Compaction;

static Range places_of_part(const Compaction *work, uint32_t part) {
    return partition_of(work->storage->count, part, work->parts);
}

static uint32_t kept_before(const Compaction *work, uint32_t part) {
    uint32_t kept = 0;
    while (part-- > 0) kept += work->storage->tallies[part].kept;
    return kept;
}

static void count_slots(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    Range own = places_of_part(work, parts.begin);
    uint32_t kept = 0;
    for (uint32_t index = own.begin; index < own.end; index++)
        kept += work->storage->handles.slot_of[index] != NO_INDEX;
    work->storage->tallies[parts.begin].kept = kept;
}

/* The new `slot_of` goes in `place`, which the removal has made stale. */
static void renumber_slots(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    const Storage *storage = work->storage;
    Range own = places_of_part(work, parts.begin);
    uint32_t kept = kept_before(work, parts.begin);
    for (uint32_t index = own.begin; index < own.end; index++) {
        uint32_t slot = storage->handles.slot_of[index];
        work->renumbered[index] = slot == NO_INDEX ? NO_INDEX : kept;
        if (slot == NO_INDEX) continue;
        storage->handles.slots[slot].index = kept;
        storage->place[kept++] = slot;
    }
}

static void renumber_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Compaction *work = context;
    Range own = places_of_part(work, parts.begin);
    uint32_t *index = work->storage->front.index;
    uint32_t kept = 0;
    for (uint32_t i = own.begin; i < own.end; i++) {
        if (work->renumbered)
            index[i] = work->renumbered[index[i]];
        else if (index[i] >= work->left)
            index[i] = NO_INDEX;
        kept += index[i] != NO_INDEX;
    }
    work->storage->tallies[parts.begin].kept = kept;
}

static void copy_to_back(const Storage *storage, uint32_t to, Range run) {
    for (ColumnSet left = agent_columns(storage); left; left &= left - 1) {
        uint32_t column = first_column(left);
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
    Range own = places_of_part(work, parts.begin);
    uint32_t to = kept_before(work, parts.begin);
    for (Range run = own; run.begin < own.end; run.begin = run.end + 1) {
        for (run.end = run.begin; run.end < own.end && index[run.end] != NO_INDEX;) run.end++;
        if (length_of(run)) copy_to_back(work->storage, to, run);
        to += length_of(run);
    }
}

static void close_columns(Storage *storage, Compaction *work) {
    for_each_part(storage, work->parts, renumber_agents, work);
    for_each_part(storage, work->parts, copy_kept, work);
    storage->count = work->left;
    drove_storage_commit_reordered(storage, agent_columns(storage));
}

void drove_drop_removed(Storage *storage) {
    if (!storage->removed) return;
    Compaction work = {storage, workers_of(storage), storage->count - storage->removed,
                       index_scratch(storage)};
    for_each_part(storage, work.parts, count_slots, &work);
    for_each_part(storage, work.parts, renumber_slots, &work);
    if (storage->mirror) storage->mirror->calls->drop_removed(storage, work.renumbered);
    uint32_t *slot_of = storage->place;
    storage->place = storage->handles.slot_of;
    storage->handles.slot_of = slot_of;
    close_columns(storage, &work);
    storage->removed = 0;
}

void drove_keep_first(Storage *storage, uint32_t count) {
    close_columns(storage, &(Compaction){storage, workers_of(storage), count, NULL});
}
