/* The policies. Each is defined in a file of its own, as drove_<name>_policy. */
#include "base/errors.h"
#include "dog/dog.h"

#include <stdio.h>

/* In the order in which hosts list them. */
#define FOR_EACH_NAMED_POLICY(POLICY)                                                              \
    POLICY(still)                                                                                  \
    POLICY(patrol)                                                                                 \
    POLICY(standoff)                                                                               \
    POLICY(collect_drive)                                                                          \
    POLICY(shepherd)                                                                               \
    POLICY(learned)                                                                                \
    POLICY(player)

/* The last is given by drove_sim_guide_dog, and never by name. */
#define FOR_EACH_POLICY(POLICY) FOR_EACH_NAMED_POLICY(POLICY) POLICY(host)

#define DECLARE_POLICY(name) extern const Policy drove_##name##_policy;
FOR_EACH_POLICY(DECLARE_POLICY)

#define AS_ROW(name) &drove_##name##_policy,
static const Policy *const policies[] = {FOR_EACH_POLICY(AS_ROW)};
enum { POLICY_COUNT = sizeof policies / sizeof(const Policy *), NAMED_COUNT = POLICY_COUNT - 1 };

const char *drove_policy_name(uint32_t index) {
    return index < NAMED_COUNT ? policies[index]->name : NULL;
}

const Policy *drove_policy_number(uint32_t index) {
    return index < POLICY_COUNT ? policies[index] : NULL;
}

const Policy *drove_find_policy(const char *name) {
    for (int p = 0; p < NAMED_COUNT; p++)
        if (!strcmp(policies[p]->name, name)) return policies[p];
    return NULL;
}

drove_status drove_fail_policy(const char *name, drove_error *error) {
    char known[200] = "";
    for (int p = 0; p < NAMED_COUNT; p++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", p ? ", " : "", policies[p]->name);
    }
    return drove_fail(error, DROVE_BAD_INPUT, "there is no policy '%.60s'; the policies are %s",
                      name, known);
}
