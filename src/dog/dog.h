/* Dogs, and the policies that tell them where to run. */
#ifndef DROVE_DOG_H
#define DROVE_DOG_H

#include "hex/goal.h"

#include <drove/learning.h>

/* Ground that a dog goes round if it can. */
typedef struct Berth {
    Vec centre;
    float radius; /* 0 for none */
} Berth;

/* Where to run, and at most how fast. The dog finds its own way there. */
typedef struct Order {
    Vec to;
    float speed;
    bool passing; /* it need not stop there */
    Berth berth;
} Order;

typedef struct Dog Dog;

/* The mean of all the sheep, worked out at most once a step. */
typedef struct Overview {
    bool known;
    Vec centre, farthest; /* the latter is the sheep farthest from the centre */
} Overview;

typedef struct Policy {
    const char *name;
    Order (*decide)(drove_sim *sim, Dog *dog);
    void (*confer)(drove_sim *sim); /* once a step for all its dogs, before they decide; or NULL */
    bool needs_goal, can_be_sent;
} Policy;

/* The next stretch of a way round walls or a berth. */
enum { TRACK_LENGTH = 48, AGE_WITHOUT_A_PLAN = UINT16_MAX };
/* A dog is shut out once a plan made at a dead end has found nothing better. */
enum { GETS_THERE, FALLS_SHORT, SHUT_OUT };
typedef struct Track {
    Vec planned_for;
    uint32_t age; /* in steps */
    uint32_t count, next;
    uint32_t falls_short; /* unless GETS_THERE, its last point is as near as the dog can get */
    Vec points[TRACK_LENGTH];
} Track;

/* What a shepherd keeps between plans. */
typedef struct Work {
    float busy;              /* 1 if it has a group */
    Vec mark;                /* where that group is */
    Vec drift;               /* the group's velocity */
    Vec spot;                /* where the dog should be */
    Berth berth;             /* round the group that it is working, or has just left */
    float best;              /* the group's least distance to go so far */
    float stalled;           /* seconds since that last fell */
    float tried, to_go_then; /* seconds of work since it last took stock, and the distance then */
    Vec shunned;             /* where it last gave up */
    float shun_seconds;      /* until it will try there again, if there is other work */
    float held;              /* 1 while the group must not be left */
} Work;

struct Dog {
    uint32_t id;
    const Policy *policy;
    Vec at, was_at, heading, velocity;
    Vec target;
    float top_speed; /* 0 for that of all dogs */
    Outline path;
    uint32_t loops, leg; /* the point of its path, or the waypoint, that it is making for */
    Track track;
    Work work;
    drove_policy host_policy;
    void *host_context;
    drove_network *network; /* NULL for the default */
    struct FleeField *flee; /* NULL on ground without walls */
};

typedef struct Pack {
    Dog *dogs; /* in order of id */
    uint32_t count, capacity, next_id;
    /* None of these is saved: */
    drove_goal *goal; /* to the pen or else the last waypoint, if any policy needs it */
    March search;
    Overview overview;
} Pack;

/* NULL if there is none. */
const Policy *drove_find_policy(const char *name);
const Policy *drove_policy_number(uint32_t index);

/* One more dog, blank but for its field; NULL if there is no memory. */
Dog *drove_new_dog(drove_sim *sim);
void drove_free_pack(Pack *pack, Heap *heap);

/* The goal field that the dogs would need for this course, if any, or the one with `also` among
 * them. False if there is no memory. */
bool drove_goal_for_dogs(drove_sim *sim, Outline pen, Outline waypoints, const Policy *also,
                         drove_goal **goal);

/* For the host's calls. The last one makes the goal field, if the policy needs it. */
drove_status drove_find_dog(drove_sim *sim, uint32_t id, Dog **dog, drove_error *error);
drove_status drove_fail_policy(const char *name, drove_error *error);
drove_status drove_equip_for(drove_sim *sim, const Policy *policy, drove_error *error);

/* One step of every dog. Needs a binned flock. */
void drove_run_dogs(drove_sim *sim);

/* ---- pathfinding.c ---- */

bool drove_reserve_search(drove_sim *sim);

/* The order with a nearer point in place of its own, if the way is not straight. */
Order drove_find_way(drove_sim *sim, Dog *dog, Order order);

/* For when a gate has moved: dogs that were shut out try again. */
void drove_renew_hope(Pack *pack);

static inline bool is_at_a_dead_end(const Dog *dog) {
    const Track *track = &dog->track;
    return track->falls_short &&
           (!track->count || distance(dog->at, track->points[track->count - 1]) < 0.5f);
}

/* ---- overview.c: what the simple policies share ---- */

const Overview *drove_overview(drove_sim *sim);

/* The farthest waypoint in clear view from `from`, where the middle of the pen counts as the last.
 * With none in view it is the one before. False if there is no pen and no waypoint. */
bool drove_next_waypoint(const drove_sim *sim, Dog *dog, Vec from, Vec *waypoint);

/* `gap` from `from` along the unit vector `way`, or short of the first wall. */
Vec drove_spot_beyond(const drove_sim *sim, Vec from, Vec way, float gap);

/* ---- One file for each policy ---- */

extern const Policy drove_host_policy; /* not among the built-in ones */
Order drove_collect_or_drive(drove_sim *sim, Dog *dog);
Order drove_follow_network(drove_sim *sim, Dog *dog);
Order drove_obey_player(drove_sim *sim, Dog *dog);
Order drove_patrol(drove_sim *sim, Dog *dog);
Order drove_shepherd(drove_sim *sim, Dog *dog);
void drove_share_out_groups(drove_sim *sim);
Order drove_stand_off(drove_sim *sim, Dog *dog);

#endif
