/* Dogs, and the policies that tell them where to run. */
#ifndef DROVE_DOG_DOG_H
#define DROVE_DOG_DOG_H

#include "body/runner.h"
#include "nav/goal_field.h"
#include "nav/path_search.h"
#include "state/archive.h"
#include "state/sim.h"

#include <drove/learning.h>

typedef struct Dog Dog;

typedef struct Policy {
    const char *name;
    /* Once a step for each dog, for many at once on different threads. It may write only the dog's
     * `state` and `leg`. The dog finds its own way to the order's point. */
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
    bool is_serial;   /* its dogs decide first, in order, on the thread that steps */
} Policy;

/* What a dog's flee field is made for. It follows the dog on the dog's turns. */
typedef struct FleeOrigin {
    uint32_t is_placed;
    Hex hex;
} FleeOrigin;

struct Dog {
    uint32_t id;
    const Policy *policy;
    void *state; /* the policy's own */
    Runner body;
    Path path;
    Vec target;
    Order order;     /* during a step */
    uint32_t leg;    /* the waypoint, or the point of its own path, that it is making for */
    FleeField *flee; /* NULL on ground without walls */
    FleeOrigin flee_origin;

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

enum { TEAM_BYTES = 1 << 19 };

struct Pack {
    Dog *dogs; /* in the order of sim->dogs.members, which has no gaps */
    uint32_t capacity;
    /* None of these is saved: */
    GoalField *goal;        /* to the pen or else the last waypoint, if any policy needs it */
    GoalField *lesson_goal; /* stands in for that while other policies are recorded */
    const Roadmap *roadmap;
    char *marches;        /* one for each worker */
    void *team_workspace; /* TEAM_BYTES, for a policy's turn to coordinate */
    FlockSummary summary;
    OpenGroundField *open_ground;
    char *flee_workspaces; /* one for each worker */
};

/* Dogs take turns at dear work, so that it never all falls in one step. */
static inline bool has_its_turn(const drove_sim *sim, const Dog *dog) {
    enum { MAX_WAIT = 4 }; /* steps */
    uint64_t index = (uint64_t)(dog - sim->pack->dogs);
    return (sim->steps + index) % min_u32(sim->dogs.count, MAX_WAIT) == 0;
}

/* Where the dog is, in the layer of `point` if that reaches so far. */
static inline Vec dog_beside(const drove_sim *sim, const Dog *dog, Vec point) {
    return beside(sim->ground, point, dog->body.at);
}

static inline float height_of_dog(const drove_sim *sim, const Dog *dog) {
    return surface_at(&sim->ground->mesh, dog->body.at).height;
}

/* ---- pack.c ---- */

extern const Kind drove_dog_kind;

/* The next dog, with no place or policy, and yet to be enrolled. NULL if there is no memory. */
Dog *drove_new_dog(drove_sim *sim);
void drove_free_pack(drove_sim *sim);
drove_status drove_find_dog(drove_sim *sim, uint32_t id, Dog **dog, drove_error *error);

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

/* ---- pen_field.c: the goal field that dogs drive by. False means that there is no memory. ---- */

/* For this course, not yet filled. It is NULL if the course has no end. */
bool drove_new_pen_field(drove_sim *sim, Outline pen, Outline waypoints, GoalField **goal);

/* Gives the pack the field, in place of any that it had. */
bool drove_give_goal(drove_sim *sim, Outline pen, Outline waypoints);

/* The same if any dog needs it. Otherwise the pack is left with none. */
bool drove_renew_goal(drove_sim *sim, Outline pen, Outline waypoints);
void drove_drop_goal(Pack *pack);

/* ---- run.c, planning.c and contacts.c. The flock must be binned. ---- */

/* One step of every dog. */
void drove_run_dogs(drove_sim *sim);

/* False if there is no memory. */
bool drove_reserve_searches(drove_sim *sim);

/* Keeps the dog's path fit for its order. */
void drove_plan_dog(const drove_sim *sim, Dog *dog, uint32_t worker);

/* The order for this step, bent round people or out of their way. */
Order drove_mind_people(const drove_sim *sim, const Dog *dog, Order order);

/* For a dog that has just run: takes it back out of those that it ran into. */
void drove_keep_dog_clear(const drove_sim *sim, Dog *dog);

/* ---- threats.c ---- */

/* Gives a new dog its flee field, if the ground has walls. False if there is no memory. */
bool drove_make_flee_field(drove_sim *sim, Dog *dog);

/* Brings sim->threats up to date for a step. The flock must be binned. */
void drove_update_threats(drove_sim *sim);

/* The same for a host's question, by the dogs and gates exactly as they are. No later step differs
 * for it. */
void drove_show_threats(drove_sim *sim);

/* ---- flock_summary.c: what the simple policies share ---- */

/* Fills pack->summary. It suits a policy's `coordinate`. */
void drove_summarise_flock(drove_sim *sim);

/* The farthest waypoint in clear view from `from`, where the middle of the pen counts as the last.
 * With none in view it is the one before. False if there is no pen and no waypoint. */
bool drove_next_waypoint(const drove_sim *sim, Dog *dog, Vec from, Vec *waypoint);

/* `gap` from `from` along the unit vector `direction`, or short of the first wall. */
Vec drove_spot_beyond(const drove_sim *sim, Vec from, Vec direction, float gap);

#endif
