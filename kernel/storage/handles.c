#include "storage/handles.h"

#include "base/assertions.h"

/* With no globals there is no counter of flocks. The address tells living flocks apart, and the
 * clock tells a new one from a destroyed one at the same address. The salt is even, so that no
 * handle is 0, and under 2^31, so that handles sort in the same order in every run. */
HandleTable drove_new_handle_table(const void *flock) {
    uint64_t bits = splitmix64(splitmix64((uintptr_t)flock) ^ drove_nanoseconds());
    return (HandleTable){.first_free_slot = NO_INDEX, .salt = (uint32_t)bits & 0x7ffffffe};
}

void drove_issue_handles(Storage *storage, Range indices) {
    HandleTable *table = &storage->handles;
    if (!table->slots) return;
    for (uint32_t index = indices.begin; index < indices.end; index++) {
        uint32_t slot = table->first_free_slot;
        if (slot == NO_INDEX) {
            ASSERT(table->slots_used < storage->capacity);
            slot = table->slots_used++;
            table->slots[slot].generation = 0;
        } else {
            table->first_free_slot = table->slots[slot].index;
        }
        table->slots[slot] = (Slot){table->slots[slot].generation + 1, index};
        table->slot_of[index] = slot;
    }
}

bool drove_revoke_handles(Storage *storage, Heap *heap, const drove_handle *handles, size_t count) {
    HandleTable *table = &storage->handles;
    if (!table->slots) {
        if (!drove_storage_reserve(storage, heap, storage->count, HANDLE_TABLE)) return false;
        drove_issue_handles(storage, (Range){0, storage->count});
    }
    for (size_t at = 0; at < count; at++) {
        Slot *slot = &table->slots[(uint32_t)handles[at]];
        table->slot_of[slot->index] = NO_INDEX;
        *slot = (Slot){slot->generation + 1, table->first_free_slot};
        table->first_free_slot = (uint32_t)handles[at];
    }
    storage->removed += (uint32_t)count;
    return true;
}
