/* A step is bin, steer, integrate. */
#include "step/step.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "grid/bin.h"
#include "host/handles.h"
#include "host/origin.h"
#include "step/budget.h"

typedef struct Steering {
    const drove_flock *flock;
    const Crowding *crowding;
    const Sequel *sequel;
} Steering;

static void steer_piece(const Steering *steering, Range range, uint32_t worker, Terms *terms) {
    const drove_flock *flock = steering->flock;
    Tally *tally = &flock->tallies[worker];
    tally->pairs_evaluated += flock->kernels->steer(flock, steering->crowding, range, terms);
    if (!steering->sequel) return;
    bool timed = flock->team.watch.running;
    uint64_t began = timed ? drove_nanoseconds() : 0;
    steering->sequel->run(flock, steering->sequel->context, range, worker, terms);
    if (timed) tally->in_sequel += drove_nanoseconds() - began;
}

static void steer_plainly(void *context, Range range, uint32_t worker) {
    steer_piece(context, range, worker, NULL);
}

static void steer_with_terms(void *context, Range range, uint32_t worker) {
    Terms terms;
    for (uint32_t first = range.begin; first < range.end; first += TERMS_LENGTH)
        steer_piece(context, (Range){first, min_u32(first + TERMS_LENGTH, range.end)}, worker,
                    &terms);
}

void drove_steer_all(drove_flock *flock, const Sequel *sequel) {
    Stopwatch *watch = &flock->team.watch;
    stopwatch_enter(watch, PHASE_FORCES);
    Crowding crowding;
    Steering steering = {flock, drove_apply_budget(flock, &crowding), sequel};
    uint32_t workers = workers_of(flock);
    for (uint32_t worker = 0; worker < workers; worker++) flock->tallies[worker] = (Tally){0};
    run_over(flock, flock->storage.count,
             sequel && sequel->wants_terms ? steer_with_terms : steer_plainly, &steering);
    flock->pairs_evaluated = 0;
    for (uint32_t worker = 0; worker < workers; worker++) {
        const Tally *tally = &flock->tallies[worker];
        flock->pairs_evaluated += tally->pairs_evaluated;
        watch->times.busy[PHASE_FORCES] -= tally->in_sequel;
        if (sequel) watch->times.busy[sequel->phase] += tally->in_sequel;
    }
    watch->times.workers = workers;
    flock->stage = STAGE_STEERED;
    stopwatch_stop(watch);
}

typedef struct Motion {
    const drove_flock *flock;
    float dt;
} Motion;

static void integrate(const drove_flock *flock, const void *motion, Range range, uint32_t worker,
                      const Terms *terms) {
    (void)worker, (void)terms;
    flock->kernels->integrate(flock, ((const Motion *)motion)->dt, range);
}

static void integrate_apart(void *motion, Range range, uint32_t worker) {
    integrate(((const Motion *)motion)->flock, motion, range, worker, NULL);
}

static void finish_step(drove_flock *flock) {
    drove_storage_swap(&flock->storage, MOVING_COLUMNS);
    flock->steps_since_centring++;
    flock->stage = STAGE_MOVED;
}

static void begin_step(drove_flock *flock, ColumnSet stale) {
    stopwatch_reset(&flock->team.watch);
    stopwatch_enter(&flock->team.watch, PHASE_BIN);
    drove_settle(flock);
    drove_follow_flock(flock);
    drove_bin(flock, stale);
}

static drove_status check_dt(const drove_flock *flock, float dt, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (dt >= 0 && dt <= DROVE_MAX_DT) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT, "dt is %g; it must be from 0 to %g seconds", dt,
                      DROVE_MAX_DT);
}

drove_status drove_flock_step(drove_flock *flock, float dt, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_dt(flock, dt, error);
    if (status == DROVE_OK && dt > 0) {
        Motion motion = {flock, dt};
        begin_step(flock, 1 << COLUMN_SEEN);
        drove_steer_all(flock, &(Sequel){integrate, &motion, PHASE_INTEGRATE, false});
        finish_step(flock);
    }
    drove_float_mode_leave(mode);
    return status;
}

typedef struct Hooks {
    float dt;
    drove_hook steered, moved;
    void *context;
    drove_arrays before, after;
} Hooks;

static void integrate_between_hooks(const drove_flock *flock, const void *context, Range range,
                                    uint32_t worker, const Terms *terms) {
    (void)terms;
    const Hooks *hooks = context;
    if (hooks->steered)
        hooks->steered(hooks->context, &hooks->before, range.begin, range.end, worker);
    flock->kernels->integrate(flock, hooks->dt, range);
    if (hooks->moved) hooks->moved(hooks->context, &hooks->after, range.begin, range.end, worker);
}

drove_status drove_flock_step_with(drove_flock *flock, float dt, drove_hook steered,
                                   drove_hook moved, void *context, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_dt(flock, dt, error);
    if (status == DROVE_OK && dt == 0)
        status =
            drove_fail(error, DROVE_BAD_INPUT, "dt is 0; a step with hooks must take some time");
    if (status == DROVE_OK) {
        if (!is_binned(flock) || flock->borrowed) begin_step(flock, 1 << COLUMN_SEEN);
        const Storage *now = &flock->storage;
        Storage next = *now;
        drove_storage_swap(&next, MOVING_COLUMNS);
        Hooks hooks = {dt,
                       steered,
                       moved,
                       context,
                       drove_arrays_of(flock, STAGE_STEERED, &now->front, &now->back),
                       drove_arrays_of(flock, STAGE_MOVED, &next.front, &next.back)};
        drove_steer_all(flock, &(Sequel){integrate_between_hooks, &hooks, PHASE_HOST, false});
        finish_step(flock);
    }
    drove_float_mode_leave(mode);
    return status;
}

void drove_flock_bin(drove_flock *flock) {
    FloatMode mode = drove_float_mode_enter();
    begin_step(flock, 0);
    stopwatch_stop(&flock->team.watch);
    drove_float_mode_leave(mode);
}

void drove_flock_steer(drove_flock *flock) {
    FloatMode mode = drove_float_mode_enter();
    if (!is_binned(flock) || flock->borrowed) begin_step(flock, 1 << COLUMN_SEEN);
    drove_steer_all(flock, NULL);
    drove_float_mode_leave(mode);
}

/* On a paused frame the host still looks for the previous state, which is then this one. */
static void stand_still(drove_flock *flock) {
    const Storage *storage = &flock->storage;
    for (uint32_t column = COLUMN_X; column <= COLUMN_VY; column++)
        memcpy(storage->back.all[column], storage->front.all[column],
               storage->count * sizeof(float));
    flock->stage = STAGE_MOVED;
}

drove_status drove_flock_integrate(drove_flock *flock, float dt, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_dt(flock, dt, error);
    if (status == DROVE_OK && flock->stage != STAGE_STEERED)
        status =
            drove_fail(error, DROVE_BAD_INPUT,
                       "there are no accelerations to integrate: call drove_flock_steer first");
    if (status == DROVE_OK && dt == 0) stand_still(flock);
    if (status == DROVE_OK && dt > 0) {
        Motion motion = {flock, dt};
        stopwatch_enter(&flock->team.watch, PHASE_INTEGRATE);
        run_over(flock, flock->storage.count, integrate_apart, &motion);
        stopwatch_stop(&flock->team.watch);
        finish_step(flock);
    }
    drove_float_mode_leave(mode);
    return status;
}
