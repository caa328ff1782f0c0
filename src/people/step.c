/* A step of the people. The kernel steers, moves and parts them, and the walls have their say after
 * every move. Then each, in turn, decides where to go next. */
#include "people/people.h"

static Vec within_range(Vec at) {
    const float most = (float)DROVE_MAX_RANGE;
    return nearest_in((Bounds){{-most, -most}, {most, most}}, at);
}

static void meet_walls(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    const uint32_t *status = a->extra[PERSON_STATUS];
    Vec from = {a->previous_x[i], a->previous_y[i]};
    Vec moved = {a->x[i], a->y[i]};
    Vec to = within_range(moved);
    if (status[i] & NEAR_ANIMAL) to = drove_clear_of_animals(sim, a->radius[i], to);
    Vec reached = sweep_disc(&sim->people->router.map, barriers_of(sim), a->radius[i], from, to);
    if (same_point(reached, moved)) return;
    Vec velocity = {a->vx[i], a->vy[i]};
    Vec left = without_part_against(velocity, minus(reached, moved));
    if (norm(left) < SLOWEST_MOTION) left = times(unit(velocity), DROVE_REST_SPEED);
    a->x[i] = reached.x;
    a->y[i] = reached.y;
    a->vx[i] = left.x;
    a->vy[i] = left.y;
}

void drove_confine_people(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                          uint32_t worker) {
    (void)worker;
    for (uint32_t i = begin; i < end; i++) meet_walls(context, arrays, i);
}

static void decide_in_turn(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker) {
    const drove_sim *sim = context;
    const People *people = sim->people;
    const PeopleColumns columns = drove_people_columns_in(arrays);
    const bool has_animals = sim->count || sim->threat_count;
    for (uint32_t i = begin; i < end; i++) {
        if ((columns.id[i] + sim->steps) & (people->decision_period - 1)) continue;
        Person person = {sim, &columns, i, &people->changes[worker]};
        drove_decide_person(person);
        if (has_animals || columns.status[i] & NEAR_ANIMAL) drove_avoid_animals(person);
    }
}

void drove_step_people(drove_sim *sim) {
    enum { DECISIONS_BETWEEN_SEARCHES = 4 };
    People *people = sim->people;
    if (!people || !people->count) return;
    drove_update_routes(&people->router);
    drove_arrays sheep = drove_sheep_columns(sim).kernel;
    people->sheep = (VectorColumns){sheep.x, sheep.y, NULL};
    drove_flock_bin(people->flock);
    if (people->doing[RESTING] &&
        sim->steps % ((uint64_t)DECISIONS_BETWEEN_SEARCHES * people->decision_period) == 0)
        drove_find_late_arrivals(sim);
    drove_flock_step_with(people->flock, sim->dt, NULL, decide_in_turn, sim, NULL);
    drove_remove_leavers(sim);
}
