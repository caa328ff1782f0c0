/* The sheep that one dog is working: those that hang together near its mark. */
#ifndef DROVE_DOG_MOB_H
#define DROVE_DOG_MOB_H

#include "dog/dog.h"

#define MOB_REACH 11.0f /* m from the mark: about as much of a flock as one dog can move */
enum { MAX_MEMBERS = 128 };

typedef struct MobSheep {
    Vec at, velocity;
    Route route;
    bool penned;
} MobSheep;

typedef struct Mob {
    MobSheep members[MAX_MEMBERS]; /* a sample, if there are more */
    uint32_t count;
    float size;      /* about how many sheep those stand for */
    bool is_far_out; /* far from home and from any wall, so that one route serves them all */
    Vec centre, velocity;
    float radius;
    Vec rear;      /* the middle of those with farthest to go */
    Vec direction; /* where those should go */
    float to_go;   /* m, for the last of them */
} Mob;

/* Sheep that are not in the pen, and have a way to it. Without a pen, that is all of them. */
static inline bool needs_driving(const MobSheep *member) {
    return !member->penned && member->route.distance < INFINITY;
}

MobSheep drove_member_at(const drove_sim *sim, const SheepColumns *columns, uint32_t place);

/* False if no sheep near the mark needs driving. */
bool drove_find_mob(const drove_sim *sim, Vec mark, Mob *mob);

/* By the waypoints in order while the next is in view, and otherwise by the goal field. It moves
 * the dog on to its next leg. */
Vec drove_direction_by_waypoints(const drove_sim *sim, Dog *dog, const Mob *mob);

/* m that the mob reaches from its rear along a unit vector. */
float drove_extent_towards(const Mob *mob, Vec direction);

/* Whether the mob is in or just before a gap that is much narrower than itself. */
bool drove_is_at_a_gate(const drove_sim *sim, const Mob *mob);

#endif
