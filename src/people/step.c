/* A step of the people. The kernel steers, moves and parts them, and the walls have their say after
 * every move. Then each, in turn, decides where to go next. */
#include "base/compiler.h"
#include "people/people.h"

enum { PIECE = 256 };

static uint32_t list_due(const drove_sim *sim, const drove_arrays *arrays, Range range,
                         uint32_t due[PIECE]) {
    const uint32_t turn = (uint32_t)sim->steps;
    const uint32_t last_turn = sim->crowd->decision_period - 1;
    uint32_t count = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        due[count] = i;
        count += ((arrays->id[i] + turn) & last_turn) == 0;
    }
    return count;
}

/* Neighbours have records far apart and read different route fields, and each read misses the
 * cache. In loops this short, the processor waits for many at once. */
static void read_directions(const drove_sim *sim, const drove_arrays *a, const uint32_t *due,
                            uint32_t count, Vec directions[PIECE]) {
    const Router *router = &sim->crowd->router;
    uint16_t numbers[PIECE];
    const uint16_t *entries[PIECE];
    InCell cells[PIECE];
    for (uint32_t n = 0; n < count; n++) {
        PREFETCH_NEAR(&person_at(sim, a, due[n])->trip.route_field);
        PREFETCH_NEAR(&person_at(sim, a, due[n])->eases_goal);
        cells[n] = find_map_cell(&router->map, (Vec){a->x[due[n]], a->y[due[n]]});
    }
    for (uint32_t n = 0; n < count; n++)
        entries[n] = direction_entry(router, person_at(sim, a, due[n])->trip.route_field, cells[n]);
    for (uint32_t n = 0; n < count; n++) numbers[n] = *entries[n];
    for (uint32_t n = 0; n < count; n++)
        directions[n] = direction_holds(&router->map, numbers[n], cells[n])
                            ? veered(router->directions[numbers[n]],
                                     router->map.lines[cells[n].index], cells[n], a->radius[due[n]])
                            : (Vec){0, 0};
}

static void decide_in_turn(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker) {
    const drove_sim *sim = context;
    uint32_t due[PIECE] = {0};
    Vec directions[PIECE];
    const Portals portals = portals_of(sim, &sim->people, arrays);
    if (is_time_to_cross_portals(sim)) drove_cross_portals(&portals, (Range){begin, end}, NULL);
    for (uint32_t first = begin; first < end; first += PIECE) {
        uint32_t count = list_due(sim, arrays, (Range){first, min_u32(first + PIECE, end)}, due);
        read_directions(sim, arrays, due, count, directions);
        for (uint32_t n = 0; n < count; n++) {
            Walker walker = walker_at(sim, arrays, due[n], worker);
            drove_decide_person(&walker, directions[n]);
            if (has_animals(sim)) drove_avoid_animals(&walker);
        }
    }
}

void drove_refill_people_routes(drove_sim *sim) {
    const double longest_wait = 5; /* s: meanwhile they make for a gate that has shut */
    if (!sim->crowd) return;
    Router *router = &sim->crowd->router;
    uint64_t hexes = (uint64_t)router->field_count * size_of_patch(&router->map.patch);
    drove_refill_routes(router, work_to_finish(sim, hexes, longest_wait));
}

void drove_step_people(drove_sim *sim) {
    enum { DECISIONS_BETWEEN_SEARCHES = 2 };
    Population *people = &sim->people;
    const Crowd *crowd = sim->crowd;
    if (!people->count) return;
    /* The flock is younger than the simulation, and rests while it is empty. */
    if (drove_flock_origin(people->flock).age != sim->steps)
        drove_flock_set_origin(people->flock, (drove_origin){.age = sim->steps}, NULL);
    drove_renew_images(sim, people);
    if (crowd->doing[RESTING] && crowd->doing[WALKING] &&
        sim->steps % ((uint64_t)DECISIONS_BETWEEN_SEARCHES * crowd->decision_period) == 0) {
        drove_flock_bin(people->flock);
        drove_ease_full_goals(sim);
    }
    drove_flock_step_with(people->flock, sim->dt, NULL, decide_in_turn, sim, NULL);
    drove_count_activities(sim);
    if (crowd->doing[LEAVING]) drove_remove_leavers(sim, people);
}
