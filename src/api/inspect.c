/* A simulation's figures. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "dog/dog.h"
#include "people/journeys.h"

static void add_people(drove_sim_stats *stats, const drove_sim *sim) {
    drove_stats kernel;
    drove_flock_stats(sim->people.flock, &kernel, sizeof kernel);
    const int64_t *doing = sim->crowd->doing;
    stats->bytes += kernel.bytes;
    stats->route_bytes += sim->people.capacity * (uint64_t)sizeof(Traveller);
    stats->people_added = sim->people.next_id;
    stats->arrived =
        sim->crowd->left + (uint64_t)(doing[SETTLING] + doing[RESTING] + doing[LEAVING]);
    stats->walking = (uint64_t)(doing[WALKING] + doing[CROSSING]);
    stats->waiting = (uint64_t)doing[WAITING];
    stats->idle = (uint64_t)(doing[IDLE] + doing[DRIVEN]);
    stats->paused = (uint64_t)doing[PAUSED];
    stats->orders_to_come += has_plans(sim) ? sim->crowd->plans->delayed : 0;
    stats->stuck = (uint64_t)sim->crowd->stuck;
    stats->without_route = (uint64_t)doing[STRANDED];
}

void drove_sim_measure(const drove_sim *sim, drove_sim_stats *stats, size_t size) {
    drove_stats kernel;
    drove_flock_stats(sim->sheep.flock, &kernel, sizeof kernel);
    drove_sim_stats own = {
        .size = size,
        .seed = sim->seed,
        .steps = sim->steps,
        .step_seconds = sim->step_seconds,
        .seconds = (double)sim->steps * sim->step_seconds,
        .dropped_seconds = sim->dropped_seconds,
        .orders_to_come = sim->timetable.order_count,
        .dogs = sim->dogs.count,
        .dog_speed = sim->constants.dog_speed,
        .bytes = sim->heap.bytes_held + sim->router.heap.bytes_held + sim->ground->heap.bytes_held +
                 kernel.bytes,
        .route_bytes = sim->router.heap.bytes_held,
        .bin_seconds = sim->phase_seconds[PHASE_BIN],
        .dogs_seconds = sim->phase_seconds[PHASE_DOGS],
        .fields_seconds = sim->phase_seconds[PHASE_FIELDS],
        .steer_seconds = sim->phase_seconds[PHASE_STEER],
        .decide_seconds = sim->phase_seconds[PHASE_DECIDE],
        .move_seconds = sim->phase_seconds[PHASE_MOVE],
        .people_seconds = sim->phase_seconds[PHASE_PEOPLE],
    };
    if (sim->crowd) add_people(&own, sim);
    for (uint32_t n = 0; n < sim->timetable.entry_count; n++)
        own.people_to_enter +=
            sim->timetable.entries[n].given.count - sim->timetable.entries[n].given.entered;
    for (const WorkerCounters *counters = sim->counters; counters < sim->counters + sim->threads;
         counters++) {
        own.decided += counters->decided;
        own.cast_rays += counters->cast_rays;
        own.touched_walls += counters->touched_walls;
    }
    drove_export_sized(stats, size, &own, sizeof own);
}

void drove_sim_time_phases(drove_sim *sim, int on) {
    sim->timing = on != 0;
    drove_flock_time_phases(sim->sheep.flock, on);
    if (sim->people.flock) drove_flock_time_phases(sim->people.flock, on);
}

const drove_ground *drove_sim_ground(const drove_sim *sim) { return sim->router.site.base; }
drove_flock *drove_sim_flock(drove_sim *sim) { return sim->sheep.flock; }

float drove_sim_grass(const drove_sim *sim, double x, double y, double z) {
    Point origin = sim->ground->origin;
    Point point = {x, y};
    if (!in_range(origin, point)) return 0;
    FloatMode mode = drove_float_mode_enter();
    float height = least(grass_height(&sim->grass, on_floor(sim->ground, point, named_floor(z)),
                                      (uint32_t)sim->steps),
                         1);
    drove_float_mode_leave(mode);
    return height;
}
