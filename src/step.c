/* The order of a step, and the clock that calls for steps. */
#include "sheep/step.h"
#include "api/timetable.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "dog/dog.h"
#include "people/animals.h"

static void update_fields(drove_sim *sim) {
    drove_update_threats(sim);
    if (sim->crowd)
        drove_begin_routing(&sim->router, sim->people.flock,
                            drove_budget_for(&sim->router, sim->people.count));
}

/* The last three take turns on each piece of the flock, so their time is shared out afterwards. */
static void share_out_time(drove_sim *sim) {
    double each = 1e-9 / drove_workers_for(sim->sheep.count, sim->threads);
    double *seconds = sim->phase_seconds;
    for (const WorkerCounters *counters = sim->counters; counters < sim->counters + sim->threads;
         counters++) {
        seconds[PHASE_DECIDE] += (double)counters->deciding * each;
        seconds[PHASE_MOVE] += (double)counters->moving * each;
        seconds[PHASE_STEER] -= (double)(counters->deciding + counters->moving) * each;
    }
}

static void take_step(drove_sim *sim) {
    static const struct {
        void (*run)(drove_sim *sim);
        Phase phase;
    } parts[] = {{drove_bin_sheep, PHASE_BIN},         {drove_show_people, PHASE_PEOPLE},
                 {drove_run_dogs, PHASE_DOGS},         {update_fields, PHASE_FIELDS},
                 {drove_step_people, PHASE_PEOPLE},    {drove_show_people, PHASE_PEOPLE},
                 {drove_eat_and_listen, PHASE_DECIDE}, {drove_step_sheep, PHASE_STEER}};
    FloatMode mode = drove_float_mode_enter();
    memset(sim->counters, 0, sim->threads * sizeof(WorkerCounters));
    memset(sim->phase_seconds, 0, sizeof sim->phase_seconds);
    for (size_t p = 0; p < sizeof parts / sizeof parts[0]; p++) {
        uint64_t began = time_now(sim);
        parts[p].run(sim);
        sim->phase_seconds[parts[p].phase] += (double)(time_now(sim) - began) * 1e-9;
    }
    if (sim->timing) share_out_time(sim);
    sim->steps++;
    drove_end_routing(&sim->router);
    drove_work_ground(sim, NULL);
    drove_float_mode_leave(mode);
}

void drove_sim_step(drove_sim *sim) {
    drove_begin_events(sim);
    drove_sim_admit_people(sim, NULL);
    take_step(sim);
}

drove_status drove_sim_advance(drove_sim *sim, double seconds, drove_error *error) {
    /* Frames that add up to a step but for rounding make a step. */
    const double leeway = 1e-3;       /* of a step */
    const double longest_frame = 1e9; /* s: a longer one would lose the remainder to rounding */
    if (!sim) return drove_fail_null(error, "sim");
    if (!(seconds >= 0 && seconds <= longest_frame))
        return drove_fail(error, DROVE_BAD_INPUT, "the frame is %g s; it must be from 0 to %g",
                          seconds, longest_frame);
    FloatMode mode = drove_float_mode_enter();
    sim->remainder += seconds;
    double due = fmax(floor(sim->remainder / sim->step_seconds + leeway), 0);
    double taken = fmin(due, sim->max_substeps);
    sim->remainder -= due * sim->step_seconds;
    sim->dropped_seconds += (due - taken) * sim->step_seconds;
    drove_float_mode_leave(mode);
    drove_begin_events(sim);
    drove_status status = DROVE_OK;
    for (uint32_t step = 0; step < (uint32_t)taken; step++) {
        if (status == DROVE_OK) status = drove_sim_admit_people(sim, error);
        take_step(sim);
    }
    return status;
}
