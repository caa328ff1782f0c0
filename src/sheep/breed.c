#include "sheep/breed.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "sheep/parameters.h"
#include "state/sim.h"

#include <stdio.h>

static drove_status check_state(const Breed *breed, uint32_t index, drove_error *error) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    const drove_state *state = &breed->states[index];
    if (!memchr(state->name, 0, sizeof state->name) || !*state->name || *state->name == '-' ||
        state->name[strspn(state->name, letters)])
        return drove_fail(
            error, DROVE_BAD_INPUT,
            "a state's name must be 1 to %zu letters, digits, - or _, and not start with -",
            sizeof state->name - 1);
    for (uint32_t earlier = 0; earlier < index; earlier++)
        if (!strcmp(breed->states[earlier].name, state->name))
            return drove_fail(error, DROVE_BAD_INPUT, "two states are called %s", state->name);
    return drove_check_parameters(drove_state_parameters, state, state->name, error);
}

static drove_status check_transition(const Breed *breed, uint32_t index, drove_error *error) {
    const drove_transition *t = &breed->transitions[index];
    char what[32];
    snprintf(what, sizeof what, "transition %u", index);
    if (t->to >= breed->state_count ||
        (t->from >= breed->state_count && t->from != DROVE_ANY_STATE))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s goes from state %u to %u, but there are only %u", what, t->from,
                          t->to, breed->state_count);
    if (t->min_alarm > t->max_alarm || t->min_grass > t->max_grass || t->min_seen > t->max_seen ||
        t->min_lost > t->max_lost || t->min_room > t->max_room)
        return drove_fail(error, DROVE_BAD_INPUT, "%s can never happen: a min is above its max",
                          what);
    return drove_check_parameters(drove_transition_parameters, t, what, error);
}

static drove_status check_breed(const Breed *breed, drove_error *error) {
    drove_status status =
        drove_check_parameters(drove_trait_parameters, &breed->traits, "traits", error);
    for (uint32_t s = 0; status == DROVE_OK && s < breed->state_count; s++)
        status = check_state(breed, s, error);
    for (uint32_t t = 0; status == DROVE_OK && t < breed->transition_count; t++)
        status = check_transition(breed, t, error);
    return status;
}

static drove_status set_profiles(drove_sim *sim, const Breed *breed, drove_error *error) {
    drove_profile profiles[DROVE_MAX_STATES];
    for (uint32_t s = 0; s < breed->state_count; s++) {
        const drove_state *state = &breed->states[s];
        drove_profile *profile = &profiles[s];
        drove_profile_init(profile, sizeof *profile);
        profile->sight = state->sight;
        profile->space = state->space;
        profile->view_degrees = state->view_degrees;
        profile->cohesion = state->cohesion;
        profile->alignment = state->alignment;
        profile->separation = state->separation;
        profile->max_speed = state->max_speed;
    }
    return drove_flock_set_profiles(sim->sheep.flock, profiles, breed->state_count, error);
}

static BreedConstants constants_of(const Breed *breed, float dt) {
    const float longest_pause = 0.3f; /* s between decisions: about a reaction time */
    const float fan_degrees = 170;    /* no ray ahead may run along a wall that is beside it */
    BreedConstants constants = {.calm_period = 1, .kept_speed = 1 / (1 + breed->traits.drag * dt)};
    while (2 * constants.calm_period * dt <= longest_pause) constants.calm_period *= 2;
    constants.alert_period = max_u32(constants.calm_period / 2, 1);
    constants.room_that_matters = 1;
    for (const drove_transition *t = breed->transitions;
         t < breed->transitions + breed->transition_count; t++) {
        float most = t->max_room < breed->traits.ray_length ? t->max_room : 0;
        constants.room_that_matters =
            greatest(constants.room_that_matters, greatest(t->min_room, most));
    }
    constants.widest_turn = at_angle(least(breed->traits.turn_degrees * dt, 180));
    for (uint32_t s = 0; s < breed->state_count; s++) {
        constants.top_speed = greatest(constants.top_speed, breed->states[s].max_speed);
        constants.wall_push[s] = breed->states[s].wall_push;
        constants.view_cosine[s] = at_angle(breed->states[s].view_degrees / 2).x;
    }
    constants.dog_speed = least(2 * constants.top_speed, breed->traits.dog_speed);
    constants.bout_steps = max_u32((uint32_t)(breed->traits.bout_seconds / dt), 1);
    for (int r = 0; r < RAYS; r++) {
        Vec ray =
            at_angle(((r % FAN_RAYS + 0.5) / FAN_RAYS - 0.5) * (r < FAN_RAYS ? fan_degrees : 360));
        constants.ray_x[r] = ray.x;
        constants.ray_y[r] = ray.y;
    }
    return constants;
}

static float longest_range(const Breed *breed) {
    float range = 4 * DROVE_BODY_RADIUS;
    for (const drove_state *state = breed->states; state < breed->states + breed->state_count;
         state++)
        range = greatest(range, greatest(state->sight, state->space));
    return range;
}

drove_status drove_apply_breed(drove_sim *sim, const Breed *breed, drove_error *error) {
    FloatMode mode = drove_float_mode_enter();
    drove_status status = check_breed(breed, error);
    if (status == DROVE_OK) status = set_profiles(sim, breed, error);
    if (status == DROVE_OK) {
        sim->keeps_order = false;
        sim->breed = *breed;
        sim->sheep.needs_images = true;
        sim->sheep.portal_range = longest_range(breed);
        sim->constants = constants_of(breed, sim->dt);
        drove_grass_set_regrowth(&sim->grass,
                                 (uint32_t)(breed->traits.regrow_seconds / sim->step_seconds),
                                 (uint32_t)sim->steps);
        renew_edition(&sim->heap, sim->grass.full_at);
    }
    drove_float_mode_leave(mode);
    return status;
}

void drove_sim_traits(const drove_sim *sim, drove_traits *traits, size_t size) {
    drove_traits own = sim->breed.traits;
    own.size = (uint32_t)size;
    drove_export_sized(traits, size, &own, sizeof own);
}

drove_status drove_sim_set_traits(drove_sim *sim, const drove_traits *traits, drove_error *error) {
    if (!sim || !traits) return drove_fail_null(error, sim ? "traits" : "sim");
    Breed breed = sim->breed;
    drove_status status = drove_import_sized(
        &breed.traits, SIZED_BY(drove_traits, drove_sim_traits), traits, traits->size, error);
    return status == DROVE_OK ? drove_apply_breed(sim, &breed, error) : status;
}

int drove_sim_state(const drove_sim *sim, uint32_t index, drove_state *state, size_t size) {
    if (index >= sim->breed.state_count) return 0;
    drove_state own = sim->breed.states[index];
    own.size = (uint32_t)size;
    drove_export_sized(state, size, &own, sizeof own);
    return 1;
}

drove_status drove_sim_set_state(drove_sim *sim, uint32_t index, const drove_state *state,
                                 drove_error *error) {
    if (!sim || !state) return drove_fail_null(error, sim ? "state" : "sim");
    Breed breed = sim->breed;
    if (index > breed.state_count)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "there is no state %u, and the next new one is %u", index,
                          breed.state_count);
    if (index == DROVE_MAX_STATES)
        return drove_fail(error, DROVE_BAD_INPUT, "there can be at most %u states",
                          DROVE_MAX_STATES);
    if (index == breed.state_count) breed.states[breed.state_count++] = breed.states[0];
    drove_status status = drove_import_sized(
        &breed.states[index], SIZED_BY(drove_state, drove_sim_state), state, state->size, error);
    return status == DROVE_OK ? drove_apply_breed(sim, &breed, error) : status;
}

drove_status drove_transition_init(drove_transition *transition, size_t size) {
    drove_transition open = {.size = (uint32_t)size,
                             .per_second = INFINITY,
                             .max_alarm = 1,
                             .max_grass = 1,
                             .max_seen = INFINITY,
                             .max_lost = 1,
                             .max_room = INFINITY};
    return drove_export_sized(transition, size, &open, sizeof open);
}

int drove_sim_transition(const drove_sim *sim, uint32_t index, drove_transition *transition,
                         size_t size) {
    if (index >= sim->breed.transition_count) return 0;
    drove_transition own = sim->breed.transitions[index];
    own.size = (uint32_t)size;
    drove_export_sized(transition, size, &own, sizeof own);
    return 1;
}

drove_status drove_sim_set_transitions(drove_sim *sim, const drove_transition *transitions,
                                       size_t count, drove_error *error) {
    if (!sim || (count && !transitions)) return drove_fail_null(error, sim ? "transitions" : "sim");
    if (count > DROVE_MAX_TRANSITIONS)
        return drove_fail(error, DROVE_BAD_INPUT, "there are %zu transitions; the limit is %u",
                          count, DROVE_MAX_TRANSITIONS);
    Breed breed = sim->breed;
    breed.transition_count = (uint32_t)count;
    for (size_t t = 0; t < count; t++) {
        /* The first one's size is the stride of the host's array. */
        const char *hosts = (const char *)transitions + t * transitions->size;
        drove_transition_init(&breed.transitions[t], sizeof(drove_transition));
        drove_status status = drove_import_sized(&breed.transitions[t], SIZED(drove_transition),
                                                 hosts, transitions->size, error);
        if (status != DROVE_OK) return status;
    }
    return drove_apply_breed(sim, &breed, error);
}
