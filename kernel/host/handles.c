#include "host/handles.h"

#include "base/errors.h"
#include "host/compact.h"

/* With no globals there is no counter of flocks. The address tells living flocks apart, and the
 * clock tells a new one from a destroyed one at the same address. The salt is even, so that no
 * handle is 0, and under 2^31, so that handles sort in the same order in every run. */
uint32_t drove_new_handle_salt(const drove_flock *flock) {
    return (uint32_t)scramble(scramble((uintptr_t)flock) ^ drove_nanoseconds()) & 0x7ffffffe;
}

static drove_status fail_stale(drove_error *error, const drove_handle *handles, size_t at) {
    return drove_fail(
        error, DROVE_STALE_HANDLE,
        "handle %zu (0x%llx) names no agent: it was removed, never added, or not of this flock", at,
        (unsigned long long)handles[at]);
}

drove_status drove_check_handles(const drove_flock *flock, const drove_handle *handles,
                                 size_t count, drove_error *error) {
    for (size_t at = 0; at < count; at++)
        if (index_of(flock, handles[at]) == NOWHERE) return fail_stale(error, handles, at);
    return DROVE_OK;
}

void drove_issue_handles(drove_flock *flock, Range indices) {
    Storage *storage = &flock->storage;
    if (!storage->slots) return;
    for (uint32_t index = indices.begin; index < indices.end; index++) {
        uint32_t slot = flock->first_free_slot;
        if (slot == NOWHERE) {
            slot = flock->slots_used++;
            storage->slots[slot].generation = 0;
        } else {
            flock->first_free_slot = storage->slots[slot].index;
        }
        storage->slots[slot] = (Slot){storage->slots[slot].generation + 1, index};
        storage->slot_of[index] = slot;
    }
}

static bool make_table(drove_flock *flock) {
    Storage *storage = &flock->storage;
    if (storage->slots) return true;
    if (!drove_storage_reserve(storage, &flock->heap, storage->count, HANDLE_TABLE)) return false;
    drove_issue_handles(flock, (Range){0, storage->count});
    return true;
}

/* Each handle signs its agent's entry in the idle room for sorting; a repeat signs over it. */
static drove_status check_handles_differ(const drove_flock *flock, const drove_handle *handles,
                                         size_t count, drove_error *error) {
    uint32_t *signed_by = flock->storage.routed;
    for (size_t at = 0; at < count; at++) signed_by[index_of(flock, handles[at])] = (uint32_t)at;
    for (size_t at = 0; at < count; at++)
        if (signed_by[index_of(flock, handles[at])] != at)
            return drove_fail(error, DROVE_STALE_HANDLE, "handle %zu (0x%llx) is listed twice", at,
                              (unsigned long long)handles[at]);
    return DROVE_OK;
}

drove_status drove_flock_remove(drove_flock *flock, const drove_handle *handles, size_t count,
                                drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (count == 0) return DROVE_OK;
    if (!handles) return drove_fail_null(error, "handles");
    drove_status status = drove_check_handles(flock, handles, count, error);
    if (status == DROVE_OK) status = check_handles_differ(flock, handles, count, error);
    if (status != DROVE_OK) return status;
    if (!make_table(flock))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the table of handles");
    flock->stage = STAGE_CHANGED;

    Storage *storage = &flock->storage;
    for (size_t at = 0; at < count; at++) {
        Slot *slot = &storage->slots[(uint32_t)handles[at]];
        storage->slot_of[slot->index] = NOWHERE;
        *slot = (Slot){slot->generation + 1, flock->first_free_slot};
        flock->first_free_slot = (uint32_t)handles[at];
    }
    flock->removed += (uint32_t)count;
    return DROVE_OK;
}

void drove_settle(drove_flock *flock) {
    Storage *storage = &flock->storage;
    if (flock->borrowed) {
        storage->count = 0;
        drove_storage_pad(storage);
        flock->borrowed = false;
        flock->stage = STAGE_CHANGED;
    }
    if (flock->removed) drove_drop_removed(flock);
}
