/* The public calls that step a resident flock, whole or in phases. */
#include "api/inspect.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "step/contacts.h"

static drove_status check_dt(const drove_flock *flock, float dt, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (dt >= 0 && dt <= DROVE_MAX_DT) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT, "dt is %g; it must be from 0 to %g seconds", dt,
                      DROVE_MAX_DT);
}

static drove_status check_plain_step(const drove_flock *flock, float dt, drove_error *error) {
    if (!flock || (!flock->confine_integrated && !flock->confine_pushed))
        return check_dt(flock, dt, error);
    if (flock->storage.mirror) return refuse_on_device(flock, "drove_flock_confine", error);
    return drove_fail(error, DROVE_BAD_INPUT,
                      "the flock has hooks from drove_flock_confine, which need a context: "
                      "step it with drove_flock_step_with");
}

static drove_status step_on_device(drove_flock *flock, float dt, drove_error *error) {
    if (flock->share_contacts) return refuse_on_device(flock, "drove_flock_share_contacts", error);
    Storage *storage = &flock->storage;
    /* It has room already, unless an earlier call found no memory. */
    drove_status status = storage->mirror->calls->reserve(storage, storage->count, 0, false, error);
    if (status != DROVE_OK) return status;
    if (dt > 0) drove_queue_step(flock, dt);
    return device_status(storage, error);
}

drove_status drove_flock_step(drove_flock *flock, float dt, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_plain_step(flock, dt, error);
    if (status == DROVE_OK && flock->storage.mirror)
        status = step_on_device(flock, dt, error);
    else if (status == DROVE_OK && dt > 0)
        drove_step(flock, dt);
    drove_float_mode_leave(mode);
    return status;
}

int drove_flock_is_binned(const drove_flock *flock) {
    return is_binned(flock) && !flock->holds_host_copy;
}

static void bin_if_changed(drove_flock *flock) {
    if (!drove_flock_is_binned(flock)) drove_begin_step(flock, COLUMN_BIT(COLUMN_SEEN));
}

typedef struct Hooks {
    drove_hook steered, confine, moved;
    void *context;
    const drove_flock *flock;
    IntegrateJob integration;
    drove_arrays before, after;
} Hooks;

static void call_moved(const void *context, Range chunk, uint32_t worker, FlockingTerms *terms) {
    (void)terms;
    const Hooks *hooks = context;
    if (hooks->moved) hooks->moved(hooks->context, &hooks->after, chunk.begin, chunk.end, worker);
}

static void integrate_between_hooks(const void *context, Range chunk, uint32_t worker,
                                    FlockingTerms *terms) {
    (void)terms;
    const Hooks *hooks = context;
    if (hooks->steered)
        hooks->steered(hooks->context, &hooks->before, chunk.begin, chunk.end, worker);
    hooks->flock->kernels->integrate(&hooks->integration, chunk);
    if (hooks->confine)
        hooks->confine(hooks->context, &hooks->after, chunk.begin, chunk.end, worker);
    drove_start_contacts(hooks->flock, hooks->integration.dt, chunk, worker);
    if (!hooks->integration.has_bodies) call_moved(hooks, chunk, worker, NULL);
}

drove_status drove_flock_step_with(drove_flock *flock, float dt, drove_hook steered,
                                   drove_hook moved, void *context, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_dt(flock, dt, error);
    if (status == DROVE_OK) status = refuse_on_device(flock, "drove_flock_step_with", error);
    if (status == DROVE_OK && dt == 0)
        status =
            drove_fail(error, DROVE_BAD_INPUT, "dt is 0; a step with hooks must take some time");
    if (status == DROVE_OK) {
        bin_if_changed(flock);
        Storage next = flock->storage;
        drove_storage_swap(&next, MOVING_COLUMNS);
        Hooks hooks = {steered,
                       flock->confine_integrated,
                       moved,
                       context,
                       flock,
                       drove_integrate_job(flock, dt),
                       drove_arrays_of(flock, STAGE_STEERED, &flock->storage),
                       drove_arrays_of(flock, STAGE_MOVED, &next)};
        drove_steer_phase(flock, &(ChunkCallback){.run = integrate_between_hooks,
                                                  .context = &hooks,
                                                  .phase = PHASE_HOST});
        if (hooks.integration.has_bodies)
            drove_contact_phase(
                flock, dt, &(Confinement){flock->confine_pushed, context, hooks.after},
                &(ChunkCallback){.run = call_moved, .context = &hooks, .phase = PHASE_HOST});
        drove_end_step(flock);
    }
    drove_float_mode_leave(mode);
    return status;
}

void drove_flock_confine(drove_flock *flock, drove_hook integrated, drove_hook pushed) {
    flock->confine_integrated = integrated;
    flock->confine_pushed = pushed;
}

void drove_flock_share_contacts(drove_flock *flock, drove_contact_hook hook, void *context) {
    flock->share_contacts = hook;
    flock->share_context = context;
}

int drove_flock_keep_order(drove_flock *flock) {
    bool has_one_reach = flock->has_fixed_grid || flock->table.min_sight == flock->table.max_sight;
    flock->keeps_order = flock->stage != STAGE_CHANGED && !flock->holds_host_copy &&
                         !flock->budget && !flock->world.wraps && has_one_reach &&
                         !flock->storage.mirror;
    return flock->keeps_order;
}

void drove_flock_bin(drove_flock *flock) {
    FloatMode mode = drove_float_mode_enter();
    drove_begin_step(flock, 0);
    stopwatch_stop(&flock->team.watch);
    drove_float_mode_leave(mode);
}

drove_status drove_flock_steer(drove_flock *flock) {
    if (flock->storage.mirror) return DROVE_UNSUPPORTED;
    FloatMode mode = drove_float_mode_enter();
    bin_if_changed(flock);
    drove_steer_phase(flock, NULL);
    drove_float_mode_leave(mode);
    return DROVE_OK;
}

/* On a paused frame the host still looks for the previous state, which is then this one. */
static void stand_still(drove_flock *flock) {
    const Storage *storage = &flock->storage;
    for (ColumnSet left = columns_in(flock, MOVING_COLUMNS); left; left &= left - 1)
        memcpy(storage->back.all[first_column(left)], storage->front.all[first_column(left)],
               storage->count * sizeof(float));
    flock->stage = STAGE_MOVED;
}

drove_status drove_flock_integrate(drove_flock *flock, float dt, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_plain_step(flock, dt, error);
    if (status == DROVE_OK) status = refuse_on_device(flock, "drove_flock_integrate", error);
    if (status == DROVE_OK && flock->stage != STAGE_STEERED)
        status =
            drove_fail(error, DROVE_BAD_INPUT,
                       "there are no accelerations to integrate: call drove_flock_steer first");
    if (status == DROVE_OK && dt == 0) stand_still(flock);
    if (status == DROVE_OK && dt > 0) drove_integrate_phase(flock, dt);
    drove_float_mode_leave(mode);
    return status;
}
