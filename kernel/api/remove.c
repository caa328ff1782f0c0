/* Checks a host's handles, and removes agents. */
#include "api/remove.h"

#include "base/errors.h"
#include "storage/scratch.h"

drove_status drove_check_handles(const drove_flock *flock, const drove_handle *handles,
                                 size_t count, drove_error *error) {
    for (size_t at = 0; at < count; at++)
        if (flock->holds_host_copy || index_of(&flock->storage, handles[at]) == NO_INDEX)
            return drove_fail(error, DROVE_STALE_HANDLE,
                              "handle %zu (0x%llx) names no agent: it was removed, never added, or "
                              "not of this flock",
                              at, (unsigned long long)handles[at]);
    return DROVE_OK;
}

/* Each handle writes its own number against its agent, and a repeat overwrites it. */
static drove_status check_handles_differ(const Storage *storage, const drove_handle *handles,
                                         size_t count, drove_error *error) {
    uint32_t *last_mention = index_scratch(storage);
    for (size_t at = 0; at < count; at++)
        last_mention[index_of(storage, handles[at])] = (uint32_t)at;
    for (size_t at = 0; at < count; at++)
        if (last_mention[index_of(storage, handles[at])] != at)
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
    if (status == DROVE_OK) status = check_handles_differ(&flock->storage, handles, count, error);
    if (status != DROVE_OK) return status;
    if (!drove_revoke_handles(&flock->storage, &flock->heap, handles, count))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the table of handles");
    flock->stage = STAGE_CHANGED;
    return DROVE_OK;
}
