/* Removing sheep by id. */
#include "base/errors.h"
#include "state/scratch.h"

static drove_status remove_sheep(drove_sim *sim, const uint32_t *ids, size_t count,
                                 drove_handle *handles, drove_error *error) {
    uint32_t *leaving = zeroed_scratch(sim, sim->count);
    uint32_t kept = 0;
    for (size_t n = 0; n < count; n++) {
        uint32_t index = index_of_id(sim->ids, sim->count, ids[n]);
        if (index == sim->count)
            return drove_fail(error, DROVE_STALE_HANDLE,
                              "there is no sheep %u: it was removed, or never added", ids[n]);
        if (leaving[index]++)
            return drove_fail(error, DROVE_STALE_HANDLE, "sheep %u is listed twice", ids[n]);
        handles[n] = sim->handles[index];
    }
    drove_status status = drove_flock_remove(sim->flock, handles, count, error);
    if (status != DROVE_OK) return status;
    for (uint32_t index = 0; index < sim->count; index++) {
        sim->ids[kept] = sim->ids[index];
        sim->handles[kept] = sim->handles[index];
        kept += !leaving[index];
    }
    sim->order.is_kept &= kept == sim->count;
    sim->count = kept;
    drove_sheep_columns(
        sim); /* has the kernel close the gaps now, so that newcomers' places are known */
    return DROVE_OK;
}

drove_status drove_sim_remove(drove_sim *sim, const uint32_t *ids, size_t count,
                              drove_error *error) {
    if (!sim || (count && !ids)) return drove_fail_null(error, sim ? "ids" : "sim");
    drove_handle *handles = drove_heap_allocate(
        &sim->heap, (count < sim->count ? count : sim->count) * sizeof *handles);
    if (!handles)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to remove %zu sheep", count);
    drove_status status = remove_sheep(sim, ids, count, handles, error);
    drove_heap_free(&sim->heap, handles);
    return status;
}
