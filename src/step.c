/* The order of a step, and the clock that calls for steps. */
#include "base/clock.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "paths/path.h"

static void bin(drove_sim *sim) { drove_flock_bin(sim->flock); }
static void refresh_fields(drove_sim *sim) { drove_refresh_flee_fields(sim, true); }
static void steer(drove_sim *sim) { drove_flock_steer(sim->flock); }

static Moment moment_of(const drove_sim *sim) {
    return (Moment){sim, drove_herd_of(sim), luck_of_step(sim), NULL};
}

static void decide(drove_sim *sim) {
    Moment moment = moment_of(sim);
    if (sim->count && sim->steps % sim->habits.alert_period == 0) {
        drove_flock_listen(sim->flock, moment.herd.alarm, sim->scratch, NULL);
        moment.heard = sim->scratch;
    }
    drove_flock_parallel_for(sim->flock, sim->count, 0, sim->path->decide, &moment);
}

static void move(drove_sim *sim) {
    drove_flock_integrate(sim->flock, sim->dt, NULL);
    Moment moment = moment_of(sim);
    drove_flock_parallel_for(sim->flock, sim->count, 0, sim->path->move, &moment);
}

void drove_sim_step(drove_sim *sim) {
    static void (*const phases[PHASE_COUNT])(drove_sim *) = {
        [PHASE_BIN] = bin,     [PHASE_DOGS] = drove_run_dogs, [PHASE_FIELDS] = refresh_fields,
        [PHASE_STEER] = steer, [PHASE_DECIDE] = decide,       [PHASE_MOVE] = move,
    };
    FloatMode mode = drove_float_mode_enter();
    memset(sim->tallies, 0, sim->threads * sizeof(Tally));
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        uint64_t began = sim->timing ? drove_nanoseconds() : 0;
        phases[phase](sim);
        sim->phase_seconds[phase] = sim->timing ? (double)(drove_nanoseconds() - began) * 1e-9 : 0;
    }
    sim->steps++;
    drove_float_mode_leave(mode);
}

drove_status drove_sim_advance(drove_sim *sim, double seconds, drove_error *error) {
    /* Frames that add up to a step but for rounding make a step. */
    const double leeway = 1e-3, longest_frame = 1e9;
    if (!sim) return drove_fail_null(error, "sim");
    if (!(seconds >= 0 && seconds <= longest_frame))
        return drove_fail(error, DROVE_BAD_INPUT, "the frame is %g s; it must be from 0 to %g",
                          seconds, longest_frame);
    FloatMode mode = drove_float_mode_enter();
    sim->remainder += seconds;
    double due = fmax(floor(sim->remainder / sim->step_seconds + leeway), 0),
           taken = fmin(due, sim->max_substeps);
    sim->remainder -= due * sim->step_seconds;
    sim->dropped_seconds += (due - taken) * sim->step_seconds;
    drove_float_mode_leave(mode);
    for (uint32_t step = 0; step < (uint32_t)taken; step++) drove_sim_step(sim);
    return DROVE_OK;
}
