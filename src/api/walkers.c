#include "api/walkers.h"

#include "base/errors.h"
#include "base/sized.h"

drove_status drove_walkers_init(drove_walkers *walkers, size_t size) {
    return drove_export_sized(walkers, size, &(drove_walkers){.size = size}, sizeof *walkers);
}

drove_status drove_open_batch(Batch *batch, const drove_router *router, const drove_walkers *hosts,
                              drove_error *error) {
    if (!hosts) return drove_fail_null(error, "walkers");
    drove_status status = drove_check_is_hosts(router, error);
    if (status != DROVE_OK) return status;
    *batch = (Batch){.router = router, .first_bad = NONE_BAD};
    drove_walkers *own = &batch->walkers;
    ViewCheck check = {
        .error = error,
        .status = drove_import_sized(own, SIZED(drove_walkers), hosts, hosts->size, error)};
    check.count = own->count;
    drove_check_vectors3(&check, "position", &own->position);
    drove_check_vectors(&check, "wanted", &own->wanted);
    drove_check_vectors3(&check, "previous", &own->previous);
    drove_check_vectors(&check, "velocity", &own->velocity);
    drove_check_values(&check, "goal", &own->goal, sizeof(uint32_t));
    drove_check_values(&check, "speed", &own->speed, sizeof(float));
    drove_check_values(&check, "distance", &own->distance, sizeof(float));
    drove_check_values(&check, "or_nearest", &own->or_nearest, sizeof(uint32_t));
    drove_check_values(&check, "slot", &own->slot, sizeof(uint32_t));
    drove_check_values(&check, "link", &own->link, sizeof(uint32_t));
    drove_check_values(&check, "radius", &own->radius, sizeof(float));
    if (check.status != DROVE_OK) return check.status;
    if (own->count > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                          own->count, DROVE_MAX_AGENTS);
    if (own->count && !own->position.x)
        return drove_fail(error, DROVE_BAD_INPUT, "the agents need a position");
    return DROVE_OK;
}

void drove_note_bad(Batch *batch, uint32_t agent) {
    uint32_t before;
    do {
        before = load_relaxed(&batch->first_bad);
    } while (agent < before && !compare_and_swap(&batch->first_bad, before, agent));
}

void drove_run_batch(drove_flock *flock, drove_task task, Batch *batch) {
    uint32_t count = (uint32_t)batch->walkers.count;
    if (flock)
        drove_flock_parallel_for(flock, count, 0, task, batch);
    else
        task(batch, 0, count, 0);
}

drove_status drove_explain_point(const Batch *batch, const drove_vectors *view,
                                 drove_error *error) {
    Vec unused;
    return drove_take_point(batch->router->site.base->origin, read_vector(view, batch->first_bad),
                            "agent", batch->first_bad, &unused, error);
}
