/* The order of a step, and the clock that calls for steps. */
#include "base/clock.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "dog/dog.h"
#include "people/people.h"
#include "sheep/kernels.h"
#include "state/scratch.h"

static uint64_t time_now(const drove_sim *sim) { return sim->timing ? drove_nanoseconds() : 0; }

static void bin(drove_sim *sim) { drove_flock_bin(sim->flock); }
static void update_threats(drove_sim *sim) { drove_update_threats(sim, true); }

static bool is_time_to_listen(const drove_sim *sim) {
    return sim->steps % sim->constants.alert_period == 0;
}

static SheepStep sheep_step_of(const drove_sim *sim, SheepColumns columns) {
    return (SheepStep){sim, columns, seed_of_step(sim),
                       is_time_to_listen(sim) ? neighbour_alarm_scratch(sim) : NULL};
}

/* What sheep do to one another, and so cannot do while others decide. */
static void eat_and_listen(drove_sim *sim) {
    SheepStep step = sheep_step_of(sim, drove_sheep_columns(sim));
    if ((sim->steps + 1) % sim->constants.calm_period == 0)
        drove_flock_parallel_for(sim->flock, sim->count, 0, sim->kernels->eat, &step);
    if (sim->count && is_time_to_listen(sim))
        drove_flock_listen(sim->flock, step.columns.alarm, neighbour_alarm_scratch(sim), NULL);
}

static void decide(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                   uint32_t worker) {
    const drove_sim *sim = context;
    uint64_t began = time_now(sim);
    SheepStep step = sheep_step_of(sim, drove_sheep_columns_in(arrays));
    sim->kernels->decide(&step, (Range){begin, end}, &sim->counters[worker]);
    sim->counters[worker].deciding += time_now(sim) - began;
}

static void move(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                 uint32_t worker) {
    const drove_sim *sim = context;
    uint64_t began = time_now(sim);
    Bodies bodies = {
        .barriers = barriers_of(sim),
        .arrays = arrays,
        .room = arrays->extra[COLUMN_ROOM],
        .wall_push = sim->constants.wall_push,
        .dt = sim->dt,
        .kept_speed = sim->constants.kept_speed,
        .widest_turn = sim->constants.widest_turn,
    };
    sim->counters[worker].touched_walls += sim->kernels->move(&bodies, (Range){begin, end});
    sim->counters[worker].moving += time_now(sim) - began;
}

static void steer_decide_and_move(drove_sim *sim) {
    ASSERT(sim->threat_count == sim->pack->count);
    drove_flock_step_with(sim->flock, sim->dt, decide, move, sim, NULL);
}

/* The last three take turns on each piece of the flock, so their time is shared out afterwards. */
static void share_out_time(drove_sim *sim) {
    double each = 1e-9 / drove_workers_for(sim->count, sim->threads);
    double *seconds = sim->phase_seconds;
    for (const WorkerCounters *counters = sim->counters; counters < sim->counters + sim->threads;
         counters++) {
        seconds[PHASE_DECIDE] += (double)counters->deciding * each;
        seconds[PHASE_MOVE] += (double)counters->moving * each;
        seconds[PHASE_STEER] -= (double)(counters->deciding + counters->moving) * each;
    }
}

void drove_sim_step(drove_sim *sim) {
    static const struct {
        void (*run)(drove_sim *sim);
        Phase phase;
    } parts[] = {{bin, PHASE_BIN},
                 {drove_run_dogs, PHASE_DOGS},
                 {update_threats, PHASE_FIELDS},
                 {drove_step_people, PHASE_PEOPLE},
                 {eat_and_listen, PHASE_DECIDE},
                 {steer_decide_and_move, PHASE_STEER}};
    FloatMode mode = drove_float_mode_enter();
    memset(sim->counters, 0, sim->threads * sizeof(WorkerCounters));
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
    for (uint32_t step = 0; step < (uint32_t)taken; step++) drove_sim_step(sim);
    return DROVE_OK;
}
