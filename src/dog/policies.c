/* The built-in policies. */
#include "dog/dog.h"

static Order still(const drove_sim *sim, Dog *dog) {
    (void)sim;
    return (Order){dog->target, INFINITY, false};
}

static const Policy policies[] = {
    {"still", still},
    {"patrol", drove_patrol},
};
enum { POLICY_COUNT = sizeof policies / sizeof policies[0] };

const char *drove_policy_name(uint32_t index) {
    return index < POLICY_COUNT ? policies[index].name : NULL;
}

const Policy *drove_find_policy(const char *name) {
    for (int p = 0; p < POLICY_COUNT; p++)
        if (!strcmp(policies[p].name, name)) return &policies[p];
    return NULL;
}
