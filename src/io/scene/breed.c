/* A scene's changes to how sheep behave. */
#include "io/scene/scene.h"
#include "io/text/letters.h"
#include "sheep/parameters.h"

#include <stdio.h>

/* Reads the parameters in `list` into `owner`. The two other keys are allowed too. */
static void read_parameters(Reader *reader, const Node *node, const char *what,
                            const Parameter *list, void *owner, const char *other,
                            const char *another) {
    enum { MAX_KEYS = 40 };
    const char *keys[MAX_KEYS] = {0};
    const char **key = keys;
    for (const Parameter *parameter = list; parameter->name; parameter++) *key++ = parameter->name;
    key[0] = other;
    key[1] = another;
    drove_check_keys(reader, node, what, keys);
    for (; list->name; list++) {
        /* A little wide, since the limits are floats. The simulation has the last word. */
        double least = list->least - fabsf(list->least) * 1e-7;
        *value_in(owner, list) =
            (float)drove_read_number(reader, drove_member(reader, node, list->name), list->name,
                                     least, list->most, *value_in(owner, list));
    }
}

typedef struct StateNames {
    drove_state states[DROVE_MAX_STATES];
    const char *names[DROVE_MAX_STATES + 2];
    uint32_t count;
} StateNames;

static void list_states(const drove_sim *sim, StateNames *list) {
    *list = (StateNames){0};
    for (; list->count < DROVE_MAX_STATES &&
           drove_sim_state(sim, list->count, &list->states[list->count], sizeof(drove_state));
         list->count++)
        list->names[list->count] = list->states[list->count].name;
}

/* A new state must say which it is like, so that a misspelt name is not taken for a new one. */
static void read_state(Reader *reader, const Node *key, const Node *node, drove_sim *sim) {
    StateNames known;
    list_states(sim, &known);
    const Node *like = drove_member(reader, node, "like");
    const char *name = drove_read_string(reader, key, "a state's name", "");
    uint32_t index = 0;
    while (index < known.count && !equals_ignore_case(known.names[index], name)) index++;
    drove_state state = known.states[drove_read_choice(
        reader, like ? like : key, like ? "state" : "state (a new one needs 'like')", known.names)];
    if (strlen(name) >= sizeof state.name)
        drove_reader_fail(reader, key, "a state's name has at most %zu letters",
                          sizeof state.name - 1);
    snprintf(state.name, sizeof state.name, "%s", index < known.count ? known.names[index] : name);
    read_parameters(reader, node, "a state", drove_state_parameters, &state, "like", NULL);
    drove_error error;
    if (reader_ok(reader))
        drove_reader_check(reader, key, drove_sim_set_state(sim, index, &state, &error), &error);
}

static void read_transitions(Reader *reader, const Node *list, drove_sim *sim) {
    StateNames known;
    list_states(sim, &known);
    drove_transition transitions[DROVE_MAX_TRANSITIONS];
    drove_error error;
    size_t count = drove_list_length(reader, list, "transitions");
    if (count > DROVE_MAX_TRANSITIONS)
        drove_reader_fail(reader, list, "there are %zu transitions; the limit is %u", count,
                          DROVE_MAX_TRANSITIONS);
    if (list)
        drove_reader_check(reader, list, drove_sim_set_transitions(sim, NULL, 0, &error), &error);
    for (size_t t = 0; t < count && reader_ok(reader); t++) {
        const Node *node = drove_item(reader, list, t);
        const Node *from = drove_member(reader, node, "from");
        drove_transition *transition = &transitions[t];
        drove_transition_init(transition, sizeof *transition);
        read_parameters(reader, node, "a transition", drove_transition_parameters, transition,
                        "from", "to");
        known.names[known.count] = "any";
        size_t source = from ? drove_read_choice(reader, from, "state", known.names) : known.count;
        transition->from = source < known.count ? (uint32_t)source : DROVE_ANY_STATE;
        known.names[known.count] = NULL;
        transition->to = (uint32_t)drove_read_choice(
            reader, drove_required_member(reader, node, "a transition", "to"), "state",
            known.names);
        /* One more each time, so that a refusal has its line. */
        drove_reader_check(reader, node, drove_sim_set_transitions(sim, transitions, t + 1, &error),
                           &error);
    }
}

void drove_start_behaviour(Reader *reader, drove_sim *sim) {
    const Node *node = section(reader, "sheep");
    const Node *key;
    const Node *value;
    if (!node) return;
    drove_traits traits;
    drove_error error;
    drove_sim_traits(sim, &traits, sizeof traits);
    read_parameters(reader, node, "sheep", drove_trait_parameters, &traits, "states",
                    "transitions");
    drove_reader_check(reader, node, drove_sim_set_traits(sim, &traits, &error), &error);
    const Node *states = drove_member(reader, node, "states");
    drove_check_keys(reader, states, "states", NULL);
    for (size_t s = 0; drove_pair(reader, states, s, &key, &value); s++)
        read_state(reader, key, value, sim);
    read_transitions(reader, drove_member(reader, node, "transitions"), sim);
}
