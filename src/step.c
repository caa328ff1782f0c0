/* The order of a step, and the clock that calls for steps. */
#include "base/clock.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "isa/kernels.h"

static uint64_t time_now(const drove_sim *sim) { return sim->timing ? drove_nanoseconds() : 0; }

static void bin(drove_sim *sim) { drove_flock_bin(sim->flock); }
static void refresh_fields(drove_sim *sim) { drove_refresh_flee_fields(sim, true); }

static bool is_time_to_listen(const drove_sim *sim) {
    return sim->steps % sim->habits.alert_period == 0;
}

static Moment moment_of(const drove_sim *sim, Herd herd) {
    return (Moment){sim, herd, luck_of_step(sim), is_time_to_listen(sim) ? sim->scratch : NULL};
}

/* What sheep do to one another, and so cannot do while others decide. */
static void eat_and_listen(drove_sim *sim) {
    Moment moment = moment_of(sim, drove_herd_of(sim));
    if ((sim->steps + 1) % sim->habits.calm_period == 0)
        drove_flock_parallel_for(sim->flock, sim->count, 0, sim->kernels->eat, &moment);
    if (sim->count && is_time_to_listen(sim))
        drove_flock_listen(sim->flock, moment.herd.alarm, sim->scratch, NULL);
}

static void decide(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                   uint32_t worker) {
    const drove_sim *sim = context;
    uint64_t began = time_now(sim);
    Moment moment = moment_of(sim, drove_herd_in(arrays));
    sim->kernels->decide(&moment, (Range){begin, end}, &sim->tallies[worker]);
    sim->tallies[worker].deciding += time_now(sim) - began;
}

static void move(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                 uint32_t worker) {
    const drove_sim *sim = context;
    uint64_t began = time_now(sim);
    Moment moment = moment_of(sim, drove_herd_in(arrays));
    sim->kernels->move(&moment, (Range){begin, end}, &sim->tallies[worker]);
    sim->tallies[worker].moving += time_now(sim) - began;
}

static void steer_decide_and_move(drove_sim *sim) {
    drove_flock_step_with(sim->flock, sim->dt, decide, move, sim, NULL);
}

/* The last three take turns on each piece of the flock, so their time is shared out afterwards. */
static void share_out_time(drove_sim *sim) {
    double each = 1e-9 / drove_workers_for(sim->count, sim->threads), *seconds = sim->phase_seconds;
    for (const Tally *tally = sim->tallies; tally < sim->tallies + sim->threads; tally++) {
        seconds[PHASE_DECIDE] += (double)tally->deciding * each,
            seconds[PHASE_MOVE] += (double)tally->moving * each;
        seconds[PHASE_STEER] -= (double)(tally->deciding + tally->moving) * each;
    }
}

void drove_sim_step(drove_sim *sim) {
    static const struct {
        void (*run)(drove_sim *sim);
        Phase phase;
    } parts[] = {{bin, PHASE_BIN},
                 {drove_run_dogs, PHASE_DOGS},
                 {refresh_fields, PHASE_FIELDS},
                 {eat_and_listen, PHASE_DECIDE},
                 {steer_decide_and_move, PHASE_STEER}};
    FloatMode mode = drove_float_mode_enter();
    memset(sim->tallies, 0, sim->threads * sizeof(Tally));
    memset(sim->phase_seconds, 0, sizeof sim->phase_seconds);
    for (size_t p = 0; p < sizeof parts / sizeof parts[0]; p++) {
        uint64_t began = time_now(sim);
        parts[p].run(sim);
        sim->phase_seconds[parts[p].phase] = (double)(time_now(sim) - began) * 1e-9;
    }
    if (sim->timing) share_out_time(sim);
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
