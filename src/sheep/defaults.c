/* The default sheep, sized on real ewes; docs/sheep.md has the figures. */
#include "sheep/breed.h"

static const drove_traits traits = {
    .size = sizeof traits,
    .drag = 2,
    .turn_degrees = 270,
    .dog_range = 14,
    .alarm_seconds = 10,
    .contagion = 0.75f,
    .crowding = 0.005f,
    .slowest_share = 0.4f,
    .ray_length = 6,
    .herd_range = 60,
    .herd_size = 10,
    .regrow_seconds = 180,
    .dog_speed = 4.2f,
    .flee_gain = 1.86f,
    .pace_spread = 0.2f,
    .boldness = 0.16f,
    .bout_seconds = 1,
    .climbing = 0.6f,
    .person_range = 2,
};

static const drove_state grazing = {
    .size = sizeof grazing,
    .name = "grazing",
    .sight = 5,
    .space = 1.5f,
    .view_degrees = 270,
    .cohesion = 0.1f,
    .alignment = 0.3f,
    .separation = 1.5f,
    .max_speed = 1,
    .flight = 2,
    .grass = 0.6f,
    .clearing = 0.6f,
    .herding = 1.5f,
    .avoidance = 3,
    .wall_push = 12,
    .wander = 0.15f,
};

static const drove_state stressed = {
    .size = sizeof stressed,
    .name = "stressed",
    .sight = 5,
    .space = 0.82f,
    .view_degrees = 270,
    .cohesion = 1.75f,
    .alignment = 0.25f,
    .separation = 10,
    .max_speed = 2.8f,
    .flight = 7.2f,
    .clearing = 0.54f,
    .herding = 1.5f,
    .avoidance = 2.5f,
    .wall_push = 12,
    .wander = 0.05f,
    .halting = 0.22f,
};

static drove_transition *add_transition(Breed *breed, uint32_t from, uint32_t to,
                                        float per_second) {
    drove_transition *transition = &breed->transitions[breed->transition_count++];
    drove_transition_init(transition, sizeof *transition);
    transition->from = from;
    transition->to = to;
    transition->per_second = per_second;
    return transition;
}

void drove_default_breed(Breed *breed) {
    *breed = (Breed){.traits = traits, .state_count = 3};
    breed->states[DROVE_GRAZING] = breed->states[DROVE_EATING] = grazing;
    breed->states[DROVE_STRESSED] = stressed;
    drove_state *eating = &breed->states[DROVE_EATING];
    memcpy(eating->name, "eating\0", sizeof "grazing");
    eating->max_speed = 0;
    eating->appetite = 0.02f;

    add_transition(breed, DROVE_ANY_STATE, DROVE_STRESSED, INFINITY)->min_alarm = 0.3f;
    add_transition(breed, DROVE_STRESSED, DROVE_GRAZING, INFINITY)->max_alarm = 0.1f;
    drove_transition *settling = add_transition(breed, DROVE_GRAZING, DROVE_EATING, 0.3f);
    settling->min_grass = 0.4f;
    settling->max_alarm = 0.1f;
    settling->max_lost = 0;
    settling->min_room = 0.6f;
    add_transition(breed, DROVE_EATING, DROVE_GRAZING, INFINITY)->max_grass = 0.15f;
    add_transition(breed, DROVE_EATING, DROVE_GRAZING, 1)->min_lost = 1;
    add_transition(breed, DROVE_EATING, DROVE_GRAZING, 0.08f);
}
