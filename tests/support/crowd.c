#include "crowd.h"

Crowd crowd_on(const drove_shape *shapes, size_t count, uint64_t seed) {
    return (Crowd){.farm = farm_of(shapes, count, seed)};
}

void close_crowd(Crowd *crowd) {
    free(crowd->people);
    close_farm(&crowd->farm);
}

uint32_t add_goal(Crowd *crowd, drove_vectors corners, size_t count) {
    uint32_t goal = 0;
    for (double x, y; drove_sim_goal_corner(crowd->farm.sim, goal, 0, &x, &y);) goal++;
    succeeds(drove_sim_set_goal(crowd->farm.sim, goal, corners, count, &last_error));
    return goal;
}

drove_people people_batch(size_t count) {
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    return people;
}

void scatter_people(Crowd *crowd, size_t count, uint32_t goal, bool leave, drove_vectors corners,
                    size_t corner_count) {
    uint32_t(*words)[2] = allocate(count, sizeof *words);
    for (size_t n = 0; n < count; n++) {
        words[n][0] = goal;
        words[n][1] = leave;
    }
    drove_people people = people_batch(count);
    people.goal = drove_strided(&words[0][0], sizeof *words);
    people.leaves = drove_strided(&words[0][1], sizeof *words);
    succeeds(
        drove_sim_scatter_people(crowd->farm.sim, &people, corners, corner_count, &last_error));
    free(words);
}

static uint32_t add_one_person(Crowd *crowd, drove_people person, Position at) {
    uint32_t id = 0;
    person.position = view_of_pairs(&at.x);
    person.id = drove_strided(&id, 0);
    succeeds(drove_sim_add_people(crowd->farm.sim, &person, &last_error));
    return id;
}

uint32_t add_person(Crowd *crowd, Position at, uint32_t goal, bool leaves) {
    drove_people person = people_batch(1);
    person.goal = drove_strided(&goal, 0);
    person.leaves = drove_strided(&(uint32_t){leaves}, 0);
    return add_one_person(crowd, person, at);
}

uint32_t add_person_bound_for(Crowd *crowd, Position at, Position goal) {
    drove_people person = people_batch(1);
    person.own_goal = view_of_pairs(&goal.x);
    return add_one_person(crowd, person, at);
}

const PersonSnapshot *snapshot_people(Crowd *crowd) {
    free(crowd->people);
    crowd->count = drove_sim_count_people(crowd->farm.sim);
    PersonSnapshot *first = crowd->people = allocate(crowd->count, sizeof *first);
    drove_people people = people_batch(crowd->count);
    people.position = drove_doubles(&first->at.x, &first->at.y, sizeof *first);
    people.own_goal = drove_doubles(&first->own_goal.x, &first->own_goal.y, sizeof *first);
    people.velocity = drove_floats(&first->vx, &first->vy, sizeof *first);
    people.radius = drove_strided(&first->radius, sizeof *first);
    people.id = drove_strided(&first->id, sizeof *first);
    people.state = drove_strided(&first->state, sizeof *first);
    people.goal = drove_strided(&first->goal, sizeof *first);
    succeeds(drove_sim_read_people(crowd->farm.sim, &people, &last_error));
    return first;
}

/* By a table of 1 m squares of its own, so that it leans on nothing in the library. */
static double overlap_now(const Crowd *crowd) {
    enum { SIDE = 64 };
    uint32_t first[SIDE][SIDE] = {0};
    uint32_t *next = allocate(crowd->count + 1, sizeof *next);
    double worst = 0;
    for (uint32_t n = 0; n < crowd->count; n++) {
        const PersonSnapshot *one = &crowd->people[n];
        uint32_t column = (uint32_t)(int32_t)floor(one->at.x);
        uint32_t row = (uint32_t)(int32_t)floor(one->at.y);
        for (uint32_t square = 0; square < 9; square++) {
            for (uint32_t k =
                     first[(row + square / 3 - 1) % SIDE][(column + square % 3 - 1) % SIDE];
                 k; k = next[k]) {
                const PersonSnapshot *other = &crowd->people[k - 1];
                double x = one->at.x - other->at.x;
                double y = one->at.y - other->at.y;
                double overlap = 1 - sqrt(x * x + y * y) / (one->radius + other->radius);
                if (overlap > worst) worst = overlap;
            }
        }
        next[n + 1] = first[row % SIDE][column % SIDE];
        first[row % SIDE][column % SIDE] = n + 1;
    }
    free(next);
    return worst;
}

void watch_step(Crowd *crowd) {
    const double sorting_out = 1; /* s */
    drove_sim_step(crowd->farm.sim);
    snapshot_people(crowd);
    if (seconds_of(crowd) > sorting_out)
        crowd->worst_overlap = fmax(crowd->worst_overlap, overlap_now(crowd));
}

double watch_until_done(Crowd *crowd, double limit) {
    while (sim_stats(&crowd->farm).walking) {
        if (seconds_of(crowd) >= limit) return INFINITY;
        watch_step(crowd);
    }
    return seconds_of(crowd);
}
