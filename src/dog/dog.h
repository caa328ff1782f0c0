/* Dogs, and the policies that tell them where to run. */
#ifndef DROVE_DOG_DOG_H
#define DROVE_DOG_DOG_H

#include "body/runner.h"
#include "nav/goal_field.h"
#include "state/archive.h"
#include "state/sim.h"

#include <drove/learning.h>

typedef struct Dog Dog;

typedef struct Policy {
    const char *name;
    /* Once a step for each dog. The dog finds its own way to the order's point. */
    Order (*decide)(drove_sim *sim, Dog *dog);
    /* Once a step for all its dogs together, before they decide. May be NULL. */
    void (*coordinate)(drove_sim *sim);

    /* What it keeps for each dog in dog->state, which starts as zeros. Without `serialize` that is
     * not saved, and is zeros again after a load. */
    size_t state_bytes;
    void (*serialize)(Archive *archive, void *state);

    bool needs_goal;  /* it reads pack->goal */
    bool needs_path;  /* it follows the dog's own path, and not the waypoints */
    bool can_be_sent; /* a host may set its target */
} Policy;

struct Dog {
    uint32_t id;
    const Policy *policy;
    void *state; /* the policy's own */
    Runner body;
    Path path;
    Vec target;
    uint32_t leg;    /* the waypoint, or the point of its own path, that it is making for */
    FleeField *flee; /* NULL on ground without walls */

    /* What the host gave it, which outlasts a change of policy: */
    float top_speed; /* 0 for that of all dogs */
    Outline patrol_path;
    uint32_t loops;
    drove_network *network; /* NULL for the default */
};

/* All the sheep as one body, worked out at most once a step. */
typedef struct FlockSummary {
    bool known;
    Vec centre, farthest; /* the latter is the sheep farthest from the centre */
} FlockSummary;

struct Pack {
    Dog *dogs; /* in order of id */
    uint32_t count, capacity, next_id;
    /* None of these is saved: */
    drove_goal *goal; /* to the pen or else the last waypoint, if any policy needs it */
    FlockSummary summary;
    OpenGroundField *open_ground;
    char *flee_workspaces; /* one for each worker */
};

/* ---- pack.c ---- */

/* One more dog, with no place or policy yet. NULL if there is no memory. */
Dog *drove_new_dog(drove_sim *sim);
void drove_free_pack(drove_sim *sim);
drove_status drove_find_dog(drove_sim *sim, uint32_t id, Dog **dog, drove_error *error);

/* The goal field that the dogs would need for this course, if any, counting `also` among their
 * policies. False if there is no memory. */
bool drove_goal_for_dogs(drove_sim *sim, Outline pen, Outline waypoints, const Policy *also,
                         drove_goal **goal);

/* Starts the policy afresh, unless the dog follows it already. */
drove_status drove_give_policy(drove_sim *sim, Dog *dog, const Policy *policy, drove_error *error);

/* The same for a dog that is being loaded: it only makes the state. False if there is no memory. */
bool drove_attach_policy(Heap *heap, Dog *dog, const Policy *policy);

/* ---- policies/table.c ---- */

/* Among those that a host can name. NULL if there is none. */
const Policy *drove_find_policy(const char *name);
drove_status drove_fail_policy(const char *name, drove_error *error);

/* Among all of them. NULL past the last. */
const Policy *drove_policy_number(uint32_t index);

/* ---- run.c and threats.c ---- */

/* One step of every dog. Needs a binned flock. */
void drove_run_dogs(drove_sim *sim);

/* False if there is no memory. */
bool drove_reserve_flee_fields(drove_sim *sim);

/* Brings sim->threats up to date, with the flee fields of all dogs, or only of those that have
 * sheep near. The latter needs a binned flock. */
void drove_update_threats(drove_sim *sim, bool only_near_sheep);

/* ---- flock_summary.c: what the simple policies share ---- */

const FlockSummary *drove_flock_summary(drove_sim *sim);

/* The farthest waypoint in clear view from `from`, where the middle of the pen counts as the last.
 * With none in view it is the one before. False if there is no pen and no waypoint. */
bool drove_next_waypoint(const drove_sim *sim, Dog *dog, Vec from, Vec *waypoint);

/* `gap` from `from` along the unit vector `way`, or short of the first wall. */
Vec drove_spot_beyond(const drove_sim *sim, Vec from, Vec way, float gap);

#endif
