#include "api/ids.h"

#include "api/transfer.h"
#include "base/errors.h"
#include "base/views.h"
#include "step.h"
#include "storage/scratch.h"

/* A batch's ids, and a hash table of their places in it. */
typedef struct IdSet {
    const drove_values *ids;
    uint32_t count;
    uint32_t *slots; /* NO_INDEX where empty */
    uint32_t size;
} IdSet;

static uint32_t id_in(const IdSet *set, uint32_t entry) { return word_at(set->ids, entry, 0); }

/* The slot that holds the id, or else the empty one where it would go. */
static uint32_t *slot_for(const IdSet *set, uint32_t id) {
    uint32_t at = (uint32_t)((splitmix64(id) >> 32) * set->size >> 32);
    while (set->slots[at] != NO_INDEX && id_in(set, set->slots[at]) != id)
        at = at + 1 == set->size ? 0 : at + 1;
    return set->slots + at;
}

/* Whether each is above the one before, and the first is at least `least`. */
static bool rise_from(const IdSet *set, uint64_t least) {
    for (uint32_t n = 0; n < set->count; n++) {
        if (id_in(set, n) < least) return false;
        least = id_in(set, n) + UINT64_C(1);
    }
    return true;
}

/* `writer` has, by index, the entry that is written to each agent, or NO_INDEX. Of entries with one
 * handle, the last alone counts. Both are NULL unless the batch is written by handles. */
static drove_status fill(const IdSet *set, const Storage *storage, const drove_handle *handles,
                         const uint32_t *writer, drove_error *error) {
    memset(set->slots, 0xff, set->size * sizeof *set->slots);
    for (uint32_t n = 0; n < set->count; n++) {
        if (writer && writer[index_of(storage, handles[n])] != n) continue;
        uint32_t *slot = slot_for(set, id_in(set, n));
        if (*slot != NO_INDEX)
            return blame(drove_fail(error, DROVE_BAD_INPUT, "agents %u and %u both have the id %u",
                                    *slot, n, id_in(set, n)),
                         error, DROVE_FAULT_AGENT, n);
        *slot = n;
    }
    return DROVE_OK;
}

static drove_status check_residents(const IdSet *set, const Storage *storage,
                                    const uint32_t *writer, drove_error *error) {
    const uint32_t *ids = ids_in(&storage->front);
    for (uint32_t i = 0; i < storage->count; i++) {
        uint32_t entry = *slot_for(set, ids[i]);
        if (entry == NO_INDEX) continue;
        uint32_t index = storage->front.index[i];
        bool is_removed = storage->removed && storage->handles.slot_of[index] == NO_INDEX;
        if (!is_removed && !(writer && writer[index] != NO_INDEX))
            return blame(drove_refuse_item(error, "agent", entry,
                                           ": id is %u, which another agent of the flock has",
                                           ids[i]),
                         error, DROVE_FAULT_AGENT, entry);
    }
    return DROVE_OK;
}

static uint32_t *word_for(const IdFilter *filter, uint32_t id, uint32_t *bits) {
    uint64_t hash = splitmix64(id);
    *bits = 0;
    for (int b = 0; b < 30; b += 5) *bits |= 1u << (hash >> b & 31);
    return filter->words + ((hash >> 32) * filter->size >> 32);
}

static void note_id(IdFilter *filter, uint32_t id) {
    uint32_t bits;
    uint32_t *word = word_for(filter, id, &bits);
    *word |= bits;
}

/* False if there is no memory, which only costs time. */
static bool fill_filter(drove_flock *flock) {
    const Storage *storage = &flock->storage;
    IdFilter *filter = &flock->id_filter;
    if (filter->size < storage->capacity) {
        drove_heap_free(&flock->heap, filter->words);
        filter->words =
            drove_heap_allocate(&flock->heap, storage->capacity * (uint64_t)sizeof(uint32_t));
        filter->size = filter->words ? storage->capacity : 0;
    }
    if (!filter->words) return false;
    memset(filter->words, 0, filter->size * sizeof(uint32_t));
    for (uint32_t i = 0; i < storage->count; i++) note_id(filter, storage->front.id[i]);
    filter->room = filter->size / 2 + 1;
    return true;
}

/* Whether any resident might have one of the ids. A small batch is answered quickly. */
static bool may_be_taken(drove_flock *flock, const IdSet *set) {
    enum { SMALL_BATCH = 64 };
    const Storage *storage = &flock->storage;
    if (set->count > SMALL_BATCH || storage->count <= SMALL_BATCH || !storage->front.id ||
        (!flock->id_filter.room && !fill_filter(flock)))
        return true;
    for (uint32_t n = 0, bits; n < set->count; n++) {
        uint32_t id = id_in(set, n);
        const uint32_t *word = word_for(&flock->id_filter, id, &bits);
        if ((*word & bits) != bits) continue;
        uint32_t matches = 0;
        for (uint32_t i = 0; i < storage->count; i++) matches += storage->front.id[i] == id;
        if (matches) return true;
    }
    return false;
}

static drove_status check(drove_flock *flock, const drove_agents *agents,
                          const drove_handle *handles, bool others_stay, drove_error *error) {
    const Storage *storage = &flock->storage;
    IdSet set = {.ids = &agents->id, .count = (uint32_t)agents->count};
    if (rise_from(&set, others_stay ? flock->fresh_id : 0)) return DROVE_OK;
    /* A table that is mostly empty makes the pass over the flock quick. */
    bool fits = set.count <= storage->capacity;
    uint64_t room = 2 * (uint64_t)(fits ? storage->capacity : set.count);
    set.size = (uint32_t)(room / 32 > set.count ? 32 * (uint64_t)set.count : room);
    set.slots =
        fits ? id_scratch(storage) : drove_heap_allocate(&flock->heap, room * sizeof *set.slots);
    if (!set.slots)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to check %u ids", set.count);
    uint32_t *writer = handles ? writer_scratch(storage) : NULL;
    if (writer) memset(writer, 0xff, storage->count * sizeof *writer);
    for (uint32_t n = 0; writer && n < set.count; n++) writer[index_of(storage, handles[n])] = n;
    drove_status status = fill(&set, storage, handles, writer, error);
    if (status == DROVE_OK && others_stay && may_be_taken(flock, &set))
        status = check_residents(&set, storage, writer, error);
    if (!fits) drove_heap_free(&flock->heap, set.slots);
    return status;
}

/* Until the flock has ids, its agents' indices stand for them. */
static drove_status check_for_flock(drove_flock *flock, const drove_agents *agents,
                                    const drove_handle *handles, bool others_stay,
                                    drove_error *error) {
    if (!agents->id.data) return DROVE_OK;
    if (!flock->storage.front.id) drove_compact(flock);
    if (!flock->storage.front.id || !drove_flock_count(flock))
        flock->fresh_id = drove_flock_count(flock);
    IdFilter *filter = &flock->id_filter;
    if (!flock->storage.front.id) filter->room = 0;
    drove_status status = check(flock, agents, handles, others_stay, error);
    for (size_t n = 0; n < agents->count; n++) {
        uint32_t id = word_at(&agents->id, n, 0);
        if (id >= flock->fresh_id) flock->fresh_id = id + UINT64_C(1);
        if (filter->room && --filter->room) note_id(filter, id);
    }
    return status;
}

drove_status drove_check_new_ids(drove_flock *flock, const drove_agents *agents,
                                 drove_error *error) {
    return check_for_flock(flock, agents, NULL, true, error);
}

drove_status drove_check_changed_ids(drove_flock *flock, const drove_handle *handles,
                                     const drove_agents *agents, drove_error *error) {
    return check_for_flock(flock, agents, handles, handles != NULL, error);
}

typedef struct Comparison {
    const Storage *storage;
    const drove_values *ids;
} Comparison;

static void compare_ids(void *context, Range range, uint32_t worker) {
    const Comparison *comparison = context;
    const Columns *copy = &comparison->storage->front;
    uint32_t changes = 0;
    for (uint32_t i = range.begin; i < range.end; i++)
        changes |= copy->id[i] ^ word_at(comparison->ids, copy->index[i], 0);
    comparison->storage->tallies[worker].changed_an_id |= changes != 0;
}

drove_status drove_check_steered_ids(drove_flock *flock, const drove_agents *agents,
                                     drove_error *error) {
    const Storage *storage = &flock->storage;
    if (!agents->id.data) return DROVE_OK;
    /* Those of the last call were checked then. */
    if (flock->holds_host_copy && storage->front.id && storage->count == agents->count) {
        drove_watch_ids(storage);
        for_each_chunk(storage, storage->count, compare_ids, &(Comparison){storage, &agents->id});
        if (!drove_ids_changed(storage)) return DROVE_OK;
    }
    return check(flock, agents, NULL, false, error);
}
