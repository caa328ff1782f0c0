#include "sheep/parameters.h"

#include "base/errors.h"
#include "ground/ground.h"

#define TRAIT(name, least, most)                                                                   \
    { #name, offsetof(drove_traits, name), least, most, 1 }
#define STATE(name, least, most)                                                                   \
    { #name, offsetof(drove_state, name), least, most, 1 }
#define TRANSITION(name, most)                                                                     \
    { #name, offsetof(drove_transition, name), 0, most, 1 }
#define LATER(type, name, least, most, format)                                                     \
    { #name, offsetof(type, name), least, most, format }

/* clang-format off */
const Parameter drove_trait_parameters[] = {
    TRAIT(drag, 0, 100),
    TRAIT(turn_degrees, 1, 1e6f),
    TRAIT(dog_range, 0.1f, 100),
    TRAIT(alarm_seconds, 0.01f, 1e6f),
    TRAIT(contagion, 0, 1),
    TRAIT(crowding, 0, 100),
    TRAIT(slowest_share, 0.01f, 1),
    TRAIT(ray_length, 1, FAR_REACH),
    TRAIT(herd_range, 0, 1000),
    TRAIT(herd_size, 0, 1e6f),
    TRAIT(regrow_seconds, 1, 1e6f),
    TRAIT(dog_speed, 0, 100),
    TRAIT(flee_gain, 0, 5),
    LATER(drove_traits, pace_spread, 0, 0.9f, 2),
    LATER(drove_traits, boldness, 0, 0.9f, 2),
    LATER(drove_traits, bout_seconds, 0.1f, 1000, 2),
    LATER(drove_traits, climbing, 0, 10, 2),
    LATER(drove_traits, person_range, 0, 20, 5),
    {0},
};

const Parameter drove_state_parameters[] = {
    STATE(sight, 0.1f, 100),
    STATE(space, 0, 100),
    STATE(view_degrees, 0, 360),
    STATE(cohesion, -1000, 1000),
    STATE(alignment, -1000, 1000),
    STATE(separation, 0, 1000),
    STATE(max_speed, 0, 100),
    STATE(flight, -1000, 1000),
    STATE(grass, 0, 1000),
    STATE(clearing, -1000, 1000),
    STATE(herding, -1000, 1000),
    STATE(avoidance, 0, 1000),
    STATE(wall_push, 0, 1000),
    STATE(wander, 0, 1000),
    STATE(appetite, 0, 1000),
    LATER(drove_state, halting, 0, 1, 2),
    {0},
};

const Parameter drove_transition_parameters[] = {
    TRANSITION(per_second, INFINITY),
    TRANSITION(min_alarm, 1), TRANSITION(max_alarm, 1),
    TRANSITION(min_grass, 1), TRANSITION(max_grass, 1),
    TRANSITION(min_seen, INFINITY), TRANSITION(max_seen, INFINITY),
    TRANSITION(min_lost, 1), TRANSITION(max_lost, 1),
    TRANSITION(min_room, FAR_REACH), TRANSITION(max_room, INFINITY),
    {0},
};
/* clang-format on */

const Parameter *drove_find_parameter(const Parameter *list, const char *name) {
    for (; list->name; list++)
        if (!strcmp(list->name, name)) return list;
    return NULL;
}

drove_status drove_check_parameters(const Parameter *list, const void *owner, const char *what,
                                    drove_error *error) {
    for (; list->name; list++) {
        float value = *value_in(owner, list);
        if (!(value >= list->least && value <= list->most))
            return drove_fail(error, DROVE_BAD_INPUT, "%s: %s is %g; it must be from %g to %g",
                              what, list->name, value, list->least, list->most);
    }
    return DROVE_OK;
}
