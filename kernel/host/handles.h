/* Handles are generation << 32 | slot. Until it is needed there is no table: an agent's slot
 * is its index in host order, and every generation is 1. The host sees generations with the flock's
 * own salt added, so that a handle of one flock means nothing to another. */
#ifndef DROVE_HANDLES_H
#define DROVE_HANDLES_H

#include "flock.h"

/* An add settles the flock first if one stored agent in this many has been removed. */
enum { MOST_REMOVED_ONE_IN = 32 };

static inline drove_handle handle_of(const drove_flock *flock, uint32_t index) {
    const Storage *storage = &flock->storage;
    uint32_t slot = storage->slots ? storage->slot_of[index] : index;
    uint32_t generation = storage->slots ? storage->slots[slot].generation : 1;
    return (uint64_t)(generation + flock->handle_salt) << 32 | slot;
}

/* The agent's index in host order, or NOWHERE if the handle is stale. */
static inline uint32_t index_of(const drove_flock *flock, drove_handle handle) {
    const Storage *storage = &flock->storage;
    uint32_t slot = (uint32_t)handle, generation = (uint32_t)(handle >> 32) - flock->handle_salt;
    if (flock->borrowed || generation % 2 == 0) return NOWHERE;
    if (!storage->slots) return generation == 1 && slot < storage->count ? slot : NOWHERE;
    if (slot >= flock->slots_used || storage->slots[slot].generation != generation) return NOWHERE;
    return storage->slots[slot].index;
}

/* The salt for a new flock. */
uint32_t drove_new_handle_salt(const drove_flock *flock);

drove_status drove_check_handles(const drove_flock *flock, const drove_handle *handles,
                                 size_t count, drove_error *error);

/* Gives slots to agents that were just appended. */
void drove_issue_handles(drove_flock *flock, Range indices);

/* Drops from the storage whatever is not a living resident. Removal leaves this for later, so that
 * removing agents one by one does not cost a pass over the flock each time. */
void drove_settle(drove_flock *flock);

#endif
