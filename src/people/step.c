/* A step of the people. The kernel steers, moves and parts them, and the walls have their say after
 * every move. Then each, in turn, decides where to go next. */
#include "base/compiler.h"
#include "people/turns.h"

enum { PIECE = 256 };

static uint32_t list_due(const drove_sim *sim, const drove_arrays *arrays, Range range,
                         uint32_t due[PIECE]) {
    const uint32_t turn = turn_now(&sim->router);
    const uint32_t period = sim->router.period;
    uint32_t count = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        due[count] = i;
        count += turn_of(arrays->id[i], period) == turn;
    }
    return count;
}

/* Neighbours have records far apart, and each read misses the cache. In loops this short, the
 * processor waits for many at once. */
static void fetch_records(const drove_sim *sim, const drove_arrays *a, const uint32_t *due,
                          uint32_t count) {
    for (uint32_t n = 0; n < count; n++) {
        PREFETCH_NEAR(person_at(sim, a, due[n]));
        PREFETCH_NEAR(&person_at(sim, a, due[n])->bearing);
        PREFETCH_NEAR(&person_at(sim, a, due[n])->way.points[1].y);
    }
    const drove_router *router = &sim->router;
    for (uint32_t n = 0; router->crowd.rows && n < count; n++) {
        const Vec at = {a->x[due[n]], a->y[due[n]]};
        const uint32_t cell = find_map_cell(&router->map, at).index;
        if (cell != OFF_PATCH) PREFETCH_NEAR(&router->map.lines[cell]);
        PREFETCH_NEAR(&router->crowd.tallies[crowd_cell_at(&router->crowd, at)]);
    }
    for (uint32_t n = 0; n < count; n++) {
        const Target *target = &router->targets.all[person_at(sim, a, due[n])->trip.target];
        PREFETCH_NEAR(&target->goal);
        PREFETCH_NEAR(&target->field);
    }
}

static void decide_in_turn(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker) {
    const drove_sim *sim = context;
    uint32_t due[PIECE] = {0};
    const Portals portals = portals_of(sim, &sim->people, arrays);
    if (is_time_to_cross_portals(sim)) drove_cross_portals(&portals, (Range){begin, end}, NULL);
    for (uint32_t first = begin; first < end; first += PIECE) {
        uint32_t count = list_due(sim, arrays, (Range){first, min_u32(first + PIECE, end)}, due);
        fetch_records(sim, arrays, due, count);
        for (uint32_t n = 0; n < count; n++) {
            Walker walker = walker_at(sim, arrays, due[n], worker);
            drove_decide_person(&walker);
            alerts_in(arrays)[due[n]] = looks_round(walker.person) * LOOKS_ROUND;
            if (has_animals(sim)) drove_avoid_animals(&walker);
        }
    }
}

/* Those who are about to decide, and are held up or hemmed in, first see to their neighbours. No
 * record changes meanwhile but for the fields that this sets. */
static void look_round(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                       uint32_t worker) {
    const drove_sim *sim = context;
    const uint32_t turn = turn_now(&sim->router);
    const uint32_t *alerts = alerts_in(arrays);
    for (uint32_t i = begin; i < end; i++) {
        if (!(alerts[i] & LOOKS_ROUND) || turn_of(arrays->id[i], sim->router.period) != turn)
            continue;
        const Walker walker = walker_at(sim, arrays, i, worker);
        Person *person = walker.person;
        drove_claim_the_way(&walker);
        if (may_wait(sim, person) && (person->activity == WAITING ||
                                      (person->activity == WALKING && is_held_up(sim, person))))
            person->finds_goal_full = drove_finds_goal_full(&walker);
    }
}

static uint32_t count_substeps(const Crowd *crowd) {
    uint32_t most = MAX_SUBSTEPS;
    while (most > 1 && !crowd->needing[most]) most--;
    return most;
}

void drove_step_people(drove_sim *sim) {
    Population *people = &sim->people;
    const Crowd *crowd = sim->crowd;
    if (!people->count) return;
    /* The flock is younger than the simulation, and rests while it is empty. */
    if (drove_flock_origin(people->flock).age != sim->steps)
        drove_flock_set_origin(people->flock, (drove_origin){.age = sim->steps}, NULL);
    drove_renew_images(sim, people);
    const uint32_t substeps = count_substeps(crowd);
    for (uint32_t left = substeps; left--;)
        drove_flock_step_with(people->flock, sim->dt / (float)substeps, left ? NULL : look_round,
                              left ? NULL : decide_in_turn, sim, NULL);
    people->took_substeps = substeps > 1;
    drove_count_activities(sim);
    if (crowd->doing[LEAVING]) drove_remove_leavers(sim, people);
}
