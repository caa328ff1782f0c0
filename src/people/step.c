/* A step of the people. The kernel steers, moves and parts them, and the walls have their say after
 * every move. Then each, in turn, decides where to go next. */
#include "people/people.h"

enum { PIECE = 256 };

/* m. Gaps are measured between whole triangles, so this reaches about as far as people see. */
#define PORTAL_RANGE 2.0f

static uint32_t list_due(const drove_sim *sim, const PeopleColumns *columns, Range range,
                         uint32_t due[PIECE]) {
    const uint32_t turn = (uint32_t)sim->steps;
    const uint32_t last_turn = sim->people->decision_period - 1;
    uint32_t count = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        due[count] = i;
        count += (((columns->status[i] >> TURN_SHIFT) + turn) & last_turn) == 0;
    }
    return count;
}

/* Neighbours read different fields, and each read misses the cache. In a loop this short, the
 * processor waits for many at once. */
static void read_ways(const Router *router, const PeopleColumns *columns, const uint32_t *due,
                      uint32_t count, Vec ways[PIECE]) {
    uint16_t numbers[PIECE];
    const uint16_t *entries[PIECE];
    InBrick bricks[PIECE];
    for (uint32_t n = 0; n < count; n++) {
        bricks[n] = find_brick(&router->map, person_at(columns, due[n]));
        entries[n] = way_entry(router, columns->field[due[n]], bricks[n]);
    }
    for (uint32_t n = 0; n < count; n++) numbers[n] = *entries[n];
    for (uint32_t n = 0; n < count; n++)
        ways[n] = way_holds(&router->map, numbers[n], bricks[n])
                      ? veered(router->ways[numbers[n]], router->map.lines[bricks[n].index],
                               bricks[n], columns->kernel.radius[due[n]])
                      : (Vec){0, 0};
}

static void decide_in_turn(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker) {
    const drove_sim *sim = context;
    const PeopleColumns columns = drove_people_columns_in(sim->people, arrays);
    uint32_t due[PIECE] = {0};
    Vec ways[PIECE];
    const Portals portals = {sim->ground, arrays, PERSON_COLUMNS, PORTAL_RANGE};
    if (is_time_to_cross_portals(sim)) drove_cross_portals(&portals, (Range){begin, end}, NULL);
    for (uint32_t first = begin; first < end; first += PIECE) {
        uint32_t count = list_due(sim, &columns, (Range){first, min_u32(first + PIECE, end)}, due);
        read_ways(&sim->people->router, &columns, due, count, ways);
        for (uint32_t n = 0; n < count; n++) {
            Person person = {sim, &columns, due[n], &sim->people->changes[worker]};
            drove_decide_person(&person, ways[n]);
            if (has_animals(sim)) drove_avoid_animals(&person);
        }
    }
}

void drove_refill_people_routes(drove_sim *sim) {
    const double longest_wait = 5; /* s: meanwhile they make for a gate that has shut */
    if (!sim->people) return;
    Router *router = &sim->people->router;
    uint64_t hexes = (uint64_t)router->field_count * size_of_patch(&router->map.patch);
    drove_refill_routes(router, work_to_finish(sim, hexes, longest_wait));
}

void drove_step_people(drove_sim *sim) {
    enum { DECISIONS_BETWEEN_SEARCHES = 2 };
    People *people = sim->people;
    if (!people || !people->count) return;
    /* The flock is younger than the simulation, and rests while it is empty. */
    if (drove_flock_origin(people->flock).age != sim->steps)
        drove_flock_set_origin(people->flock, (drove_origin){.age = sim->steps}, NULL);
    if (people->needs_images && has_floors(sim->ground)) {
        drove_arrays own = drove_people_columns(people).kernel;
        drove_flock_parallel_for(people->flock, people->count, 0, drove_set_images,
                                 &(Portals){sim->ground, &own, PERSON_COLUMNS, PORTAL_RANGE});
    }
    people->needs_images = false;
    drove_arrays sheep = drove_sheep_columns(sim).kernel;
    people->sheep = (VectorColumns){sheep.x, sheep.y, NULL};
    if (people->doing[RESTING] && people->doing[WALKING] &&
        sim->steps % ((uint64_t)DECISIONS_BETWEEN_SEARCHES * people->decision_period) == 0) {
        drove_flock_bin(people->flock);
        drove_ease_full_goals(sim);
    }
    drove_flock_step_with(people->flock, sim->dt, NULL, decide_in_turn, sim, NULL);
    drove_remove_leavers(sim);
}
