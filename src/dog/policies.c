/* The built-in policies. */
#include "dog/dog.h"

static Order still(drove_sim *sim, Dog *dog) {
    (void)sim;
    return (Order){.to = dog->target, .speed = INFINITY};
}

static const Policy policies[] = {
    {"still", .decide = still, .can_be_sent = true},
    {"patrol", .decide = drove_patrol},
    {"standoff", .decide = drove_stand_off},
    {"collect-drive", .decide = drove_collect_or_drive},
    {"shepherd", .decide = drove_shepherd, .confer = drove_share_out_groups, .needs_goal = true},
    {"learned", .decide = drove_follow_network, .needs_goal = true},
    {"player", .decide = drove_obey_player, .needs_goal = true, .can_be_sent = true},
};
enum { POLICY_COUNT = sizeof policies / sizeof policies[0] };

const char *drove_policy_name(uint32_t index) {
    return index < POLICY_COUNT ? policies[index].name : NULL;
}

const Policy *drove_policy_number(uint32_t index) { return &policies[index]; }

const Policy *drove_find_policy(const char *name) {
    for (int p = 0; p < POLICY_COUNT; p++)
        if (!strcmp(policies[p].name, name)) return &policies[p];
    return NULL;
}
