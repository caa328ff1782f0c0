/* The name and range of every number in a breed. Checking, saving and scene files all go by these.
 */
#ifndef DROVE_SHEEP_PARAMETERS_H
#define DROVE_SHEEP_PARAMETERS_H

#include <drove/sim.h>

typedef struct Parameter {
    const char *name; /* NULL ends a list */
    size_t offset;
    float least, most;
    uint32_t format; /* the first format of saves to hold it */
} Parameter;

extern const Parameter drove_trait_parameters[], drove_state_parameters[],
    drove_transition_parameters[];

static inline float *value_in(const void *owner, const Parameter *parameter) {
    return (float *)((char *)owner + parameter->offset);
}

/* NULL if there is none. */
const Parameter *drove_find_parameter(const Parameter *list, const char *name);

/* `what` names the owner in the error. */
drove_status drove_check_parameters(const Parameter *list, const void *owner, const char *what,
                                    drove_error *error);

#endif
