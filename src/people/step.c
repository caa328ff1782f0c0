/* A step of the people. The kernel steers, moves and parts them, and the walls have their say after
 * every move. Then each, in turn, decides where to go next. */
#include "base/compiler.h"
#include "people/animals.h"
#include "people/giants.h"
#include "people/measure/measures.h"
#include "people/posts.h"
#include "people/queues.h"
#include "people/turns.h"

enum { PIECE = 512, AHEAD = 3 };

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

static void fetch_record(const Person *person) {
    for (size_t at = 0; at < sizeof *person; at += CACHE_LINE)
        PREFETCH_NEAR((const char *)person + at);
}

/* Neighbours have records far apart, and each read misses the cache. In loops this short, the
 * processor waits for many at once. It drops prefetches that come all together, so the rest of each
 * record is fetched a few decisions ahead. */
static void fetch_records(const drove_sim *sim, const drove_arrays *a, const uint32_t *due,
                          uint32_t count) {
    for (uint32_t n = 0; n < min_u32(count, AHEAD); n++) fetch_record(person_at(sim, a, due[n]));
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

static uint32_t seen_bits(const drove_arrays *arrays, uint32_t place) {
    return arrays->seen[place] << SEEN_SHIFT;
}

static void count_strides(const drove_arrays *arrays, Range places, float dt) {
    const float *restrict vx = arrays->vx;
    const float *restrict vy = arrays->vy;
    float *restrict walked = walked_in(arrays);
    for (size_t i = places.begin; i < places.end; i++) walked[i] += norm((Vec){vx[i], vy[i]}) * dt;
}

/* A push may be faster than anyone walks. */
static void cross_portals(const drove_sim *sim, const drove_arrays *arrays, Range places) {
    const Portals portals = portals_of(sim, &sim->people, arrays);
    if (is_time_to_cross_portals(sim))
        drove_cross_portals(&portals, places, NULL);
    else
        for (uint32_t i = places.begin; i < places.end; i++)
            if (alerts_in(arrays)[i] & MOVES_ITSELF)
                drove_cross_portals(&portals, (Range){i, i + 1}, NULL);
}

static void count_crossings(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                            uint32_t worker) {
    (void)worker;
    drove_watch_moves(context, arrays, (Range){begin, end}, false);
}

static void decide_in_turn(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker) {
    const drove_sim *sim = context;
    uint32_t due[PIECE] = {0};
    count_strides(arrays, (Range){begin, end}, sim->dt);
    if (sim->measures) drove_watch_moves(sim, arrays, (Range){begin, end}, true);
    if (has_floors(sim->ground)) cross_portals(sim, arrays, (Range){begin, end});
    for (uint32_t first = begin; first < end; first += PIECE) {
        uint32_t count = list_due(sim, arrays, (Range){first, min_u32(first + PIECE, end)}, due);
        fetch_records(sim, arrays, due, count);
        for (uint32_t n = 0; n < count; n++) {
            if (n + AHEAD < count) fetch_record(person_at(sim, arrays, due[n + AHEAD]));
            Walker walker = walker_at(sim, arrays, due[n], worker);
            drove_decide_person(&walker);
            const uint32_t alerts = alerts_for(sim, walker.person);
            alerts_in(arrays)[due[n]] =
                alerts & KEEPS_POST ? alerts | seen_bits(arrays, due[n]) : alerts;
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
        if (!(alerts[i] & (LOOKS_ROUND | KEEPS_POST)) ||
            turn_of(arrays->id[i], sim->router.period) != turn)
            continue;
        if (!(alerts[i] & LOOKS_ROUND) && !((alerts[i] ^ seen_bits(arrays, i)) >> SEEN_SHIFT))
            continue;
        const Walker walker = walker_at(sim, arrays, i, worker);
        Person *person = walker.person;
        if (is_giant(person) ||
            (person->trip.priority > sim->crowd->lowest_priority && !is_zero(wanted_by(&walker))))
            drove_loom(&walker);
        if (person->activity == RESTING && has_post(sim, person)) drove_watch_passers(&walker);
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

/* With so many to follow it. */
static void take_substep(drove_sim *sim, uint32_t left) {
    Crowd *crowd = sim->crowd;
    const double end = (double)(sim->steps + 1) * sim->step_seconds - left * (double)crowd->substep;
    const drove_hook watch = has_lines(sim) ? count_crossings : NULL;
    if (crowd->queues) drove_admit_at_gates(sim, end);
    drove_flock_step_with(sim->people.flock, crowd->substep, left ? NULL : look_round,
                          left ? watch : decide_in_turn, sim, NULL);
    if (crowd->queues) drove_count_at_gates(sim, end);
    if (has_lines(sim)) drove_count_at_lines(sim, end);
}

static void move_people(drove_sim *sim) {
    Population *people = &sim->people;
    Crowd *crowd = sim->crowd;
    /* The flock is younger than the simulation, and rests while it is empty. */
    if (drove_flock_origin(people->flock).age != sim->steps)
        drove_flock_set_origin(people->flock, (drove_origin){.age = sim->steps}, NULL);
    drove_renew_images(sim, people);
    const uint32_t substeps = count_substeps(crowd);
    crowd->substep = sim->dt / (float)substeps;
    crowd->lowest_priority = 0;
    while (!crowd->with_priority[crowd->lowest_priority]) crowd->lowest_priority++;
    for (uint32_t left = substeps; left--;) take_substep(sim, left);
    people->took_substeps = substeps > 1;
    drove_count_activities(sim);
}

void drove_step_people(drove_sim *sim) {
    if (sim->measures) sim->measures->is_stepping = true;
    if (sim->crowd && sim->crowd->queues) drove_find_rows(sim);
    if (sim->crowd && sim->people.count) move_people(sim);
    if (sim->measures) drove_measure_step(sim);
    if (!sim->crowd) return;
    drove_list_events(sim);
    if (sim->crowd->queues) drove_order_queues(sim);
}
