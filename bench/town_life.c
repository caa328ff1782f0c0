#include "town_life.h"

#include "../tools/examples/horde/horde.h"
#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>

static drove_sim_stats stats_of(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

static drove_people batch_of(size_t count) {
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    return people;
}

/* The caller frees its x. */
static drove_vectors spots_in_streets(const Town *town, size_t count, uint64_t seed) {
    float *spots = allocate(2 * count + 1, sizeof *spots);
    uint64_t random = (seed + 1) * 0x9e3779b97f4a7c15u;
    for (size_t n = 0; n < count; n++) spot_in_a_street(town, &random, spots + 2 * n);
    return drove_floats(spots, spots + 1, 2 * sizeof *spots);
}

/* ---- crowd ---- */

static void begin_crowd(const Town *town, drove_sim *sim, drove_people *people) {
    drove_error error;
    for (uint32_t goal = 0; goal < TOWN_GOALS; goal++)
        require(drove_sim_set_goal(sim, goal, corners_of(goal_in(town, goal), &(Corners){0}), 4,
                                   &error),
                &error);
    uint32_t *goals = allocate(people->count, sizeof *goals);
    for (uint32_t n = 0; n < people->count; n++) goals[n] = n % TOWN_GOALS;
    people->goal = drove_strided(goals, 0);
}

const TownLife crowd_life = {.begin = begin_crowd};

/* ---- errands ---- */

static void begin_errands(const Town *town, drove_sim *sim, drove_people *people) {
    (void)sim;
    people->own_goal = spots_in_streets(town, people->count, UINT32_MAX);
}

/* Nobody is removed, so a person's id is their place in the order. */
static void send_on_errands(const Town *town, drove_sim *sim) {
    enum { STEPS_BETWEEN = 5 };
    const drove_sim_stats stats = stats_of(sim);
    if (stats.steps % STEPS_BETWEEN || !stats.arrived) return;
    drove_people all = batch_of(stats.people_added);
    uint32_t *words = allocate(all.count, sizeof *words);
    all.state = drove_strided(words, 0);
    drove_error error;
    require(drove_sim_read_people(sim, &all, &error), &error);
    drove_people sent = batch_of(0);
    for (uint32_t id = 0; id < all.count; id++)
        if (words[id] == DROVE_ARRIVED) words[sent.count++] = id;
    sent.own_goal = spots_in_streets(town, sent.count, stats.steps);
    require(drove_sim_send_people(sim, words, &sent, &error), &error);
    free(sent.own_goal.x);
    free(words);
}

const TownLife errands_life = {begin_errands, .before_step = send_on_errands};

/* ---- chase ---- */

/* It goes round and round the middle of the town, down the middle of four streets. */
static void move_quarry(const Town *town, drove_sim *sim, double seconds) {
    const double speed = 5; /* m/s */
    const uint32_t first = town->blocks / 4;
    const double low = town->pitch * (float)first + town->street / 2;
    const double side = town->pitch * (float)(town->blocks - 2 * first);
    const double gone = fmod(speed * seconds, 4 * side);
    const double at[] = {low + fmin(gone, side) - fmin(fmax(gone - 2 * side, 0), side),
                         low + fmin(fmax(gone - side, 0), side) - fmax(gone - 3 * side, 0)};
    drove_error error;
    require(drove_sim_set_goal(sim, 0, drove_doubles(at, at + 1, 0), 1, &error), &error);
}

static void begin_chase(const Town *town, drove_sim *sim, drove_people *people) {
    people->goal = drove_strided(allocate(people->count, sizeof(uint32_t)), 0);
    move_quarry(town, sim, 0);
}

/* Anywhere but in the quarry's streets, where it would cover the goal. */
static void move_an_obstacle(const Town *town, drove_sim *sim, uint32_t number) {
    enum { STANDING = 10 };
    const float side = 8; /* m */
    const uint32_t first = town->blocks / 4;
    uint64_t random = (number + UINT64_C(1)) * 0x9e3779b97f4a7c15u;
    uint32_t street = first;
    while (street == first || street == town->blocks - first)
        street = (uint32_t)(next_random(&random) * (town->blocks + 1));
    const uint32_t block = (uint32_t)(next_random(&random) * town->blocks);
    const Square square = {town->pitch * (float)street,
                           town->pitch * (float)block + (town->pitch + town->street - side) / 2,
                           side};
    Corners room;
    drove_feature obstacle;
    drove_feature_init(&obstacle, sizeof obstacle);
    obstacle.corners = corners_of(square, &room);
    obstacle.corner_count = 4;
    drove_error error;
    require(drove_router_add(drove_sim_router(sim), &obstacle, NULL, &error), &error);
    if (number >= STANDING)
        require(drove_router_remove(drove_sim_router(sim), number - STANDING, &error), &error);
}

/* The oldest go. */
static void replace_people(const Town *town, drove_sim *sim, const drove_sim_stats *stats) {
    enum { ONE_IN = 2500 };
    const uint64_t all = drove_sim_count_people(sim);
    drove_people added = batch_of((stats->steps + 1) * all / ONE_IN - stats->steps * all / ONE_IN);
    if (!added.count) return;
    uint32_t *ids = allocate(2 * added.count, sizeof *ids);
    added.goal = drove_strided(ids + added.count, 0); /* all 0 */
    added.position = spots_in_streets(town, added.count, stats->steps);
    float *spots = added.position.x;
    for (size_t n = 0; n < added.count; n++) {
        double at[3] = {spots[2 * n], spots[2 * n + 1], NAN};
        drove_router_nearest(drove_sim_router(sim), DROVE_WALKER_RADIUS, at);
        spots[2 * n] = (float)at[0];
        spots[2 * n + 1] = (float)at[1];
        ids[n] = (uint32_t)(stats->people_added - all + n);
    }
    drove_error error;
    require(drove_sim_remove_people(sim, ids, added.count, &error), &error);
    require(drove_sim_add_people(sim, &added, &error), &error);
    free(spots);
    free(ids);
}

static void stir_chase(const Town *town, drove_sim *sim) {
    enum { STEPS_IN_A_SECOND = 30, AMONG_THE_TIMED = 6 };
    const drove_sim_stats stats = stats_of(sim);
    move_quarry(town, sim, stats.seconds);
    if (stats.steps % STEPS_IN_A_SECOND == AMONG_THE_TIMED)
        move_an_obstacle(town, sim, (uint32_t)(stats.steps / STEPS_IN_A_SECOND));
    replace_people(town, sim, &stats);
}

const TownLife chase_life = {begin_chase, .before_step = stir_chase};

/* ---- horde ---- */

/* The player starts where the quarry does, and runs up and down that street. */
static void stir_horde(const Town *town, drove_sim *sim) {
    enum { STEPS_EACH_WAY = 480, BETWEEN_BLASTS = 15, BETWEEN_BUILDINGS = 60, AMONG_THE_TIMED = 6 };
    (void)town;
    const uint64_t steps = stats_of(sim).steps;
    drove_error error;
    if (!steps) {
        const uint32_t player = 0;
        double at[2];
        drove_people heavy = batch_of(1);
        heavy.mass = drove_strided(&(float){100}, 0);
        drove_sim_goal_corner(sim, 0, 0, at, at + 1);
        require(drove_sim_send_people(sim, &player, &heavy, &error), &error);
        require(drove_sim_place_people(sim, &player, 1, drove_doubles(at, at + 1, 0), &error),
                &error);
    }
    const Controls controls = {{steps / STEPS_EACH_WAY % 2 ? -5 : 5, 0},
                               steps % BETWEEN_BLASTS == 0,
                               steps % BETWEEN_BUILDINGS == AMONG_THE_TIMED};
    require(play_horde(sim, controls, &error), &error);
}

const TownLife horde_life = {begin_chase, stir_horde, 1.0 / 60};

/* ---- Any of them ---- */

drove_sim *town_after_a_minute(const drove_sim_options *options, const Scene *scene,
                               const TownLife *life) {
    enum { STEPS_PER_REPORT = 30 };
    const Town town = town_for(scene->count);
    drove_sim *sim;
    drove_error error;
    require(drove_sim_create(options, &sim, &error), &error);
    drove_people people = batch_of(scene->count);
    people.position = agents_of(scene).position;
    life->begin(&town, sim, &people);
    require(drove_sim_add_people(sim, &people, &error), &error);
    free(people.goal.data);
    free(people.own_goal.x);
    const int steps = (int)lround(60 / options->step_seconds);
    for (int step = 0; step < steps; step++) {
        if (step % STEPS_PER_REPORT == 0)
            show_progress("the crowd's first minute: step %d of %d", step, steps);
        if (life->before_step) life->before_step(&town, sim);
        drove_sim_step(sim);
    }
    return sim;
}
