/* A handle is generation << 32 | slot. Until a removal needs it there is no table: an agent's slot
 * is its index, and every generation is 1. The host sees generations with the flock's own salt
 * added, so that a handle of one flock means nothing to another. */
#ifndef DROVE_HANDLES_H
#define DROVE_HANDLES_H

#include "storage/storage.h"

static inline drove_handle handle_of(const Storage *storage, uint32_t index) {
    const HandleTable *table = &storage->handles;
    uint32_t slot = table->slots ? table->slot_of[index] : index;
    uint32_t generation = table->slots ? table->slots[slot].generation : 1;
    return (uint64_t)(generation + table->salt) << 32 | slot;
}

/* The agent's index, or NO_INDEX if the handle is stale. */
static inline uint32_t index_of(const Storage *storage, drove_handle handle) {
    const HandleTable *table = &storage->handles;
    uint32_t slot = (uint32_t)handle;
    uint32_t generation = (uint32_t)(handle >> 32) - table->salt;
    if (generation % 2 == 0) return NO_INDEX;
    if (!table->slots) return generation == 1 && slot < storage->count ? slot : NO_INDEX;
    if (slot >= table->slots_used || table->slots[slot].generation != generation) return NO_INDEX;
    return table->slots[slot].index;
}

/* The empty table of the flock at this address. */
HandleTable drove_new_handle_table(const void *flock);

/* Gives slots to agents that were just appended. */
void drove_issue_handles(Storage *storage, Range indices);

/* Marks these agents as removed. The handles must be valid and all different. False if there is no
 * memory for the table, and then nothing has changed. */
bool drove_revoke_handles(Storage *storage, Heap *heap, const drove_handle *handles, size_t count);

#endif
