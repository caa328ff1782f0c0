/* All navigation on one ground: its site, its roadmaps, its goals and the searches for them. A
 * simulation has one, and so may a host that moves its own agents. */
#ifndef DROVE_NAV_ROUTER_H
#define DROVE_NAV_ROUTER_H

#include "nav/clearance.h"
#include "nav/plot.h"

#include <drove/people.h>

typedef struct Goal {
    Destination destination;
    uint32_t mark;       /* it rises by how far the goal moves, in cm */
    uint32_t target;     /* for a host's agents; NO_TARGET until one has it */
    uint32_t stopped[6]; /* for a simulation to count those who must set off again when it moves */
    uint32_t paused[6];  /* of those, the ones for whom it is only a stage */
    uint32_t is_by_nearest;
} Goal;

/* The labels of every waypoint for one destination. The old ones serve while new ones are found. */
typedef struct Field {
    Roadmap *roadmap;
    uint32_t target; /* or NO_TARGET for one that its owner keeps exact */
    Label *labels;
    Search search;
    uint32_t work; /* done on the search so far, in 64s */
    /* What the labels are for, and what the search is for: */
    struct Edition {
        uint32_t world, goal_mark, round; /* a world of 0 means that there is none */
        uint32_t saw_delays;
    } served, sought;
} Field;

/* A destination and a size of body. Once enough have one, they share a field. */
typedef struct Target {
    uint32_t goal; /* or DROVE_OWN_GOAL */
    Vec point;
    uint32_t users; /* 0 for one that is free */
    uint32_t next;  /* with the same hash, or among the free */
    Roadmap *roadmap;
    Field *field;
} Target;

#define NO_TARGET UINT32_MAX

typedef struct Targets {
    Target *all;
    uint32_t count, capacity, first_free;
    uint32_t *first; /* by hash */
    uint32_t hash_count;
} Targets;

typedef enum Request { NO_REQUEST, ROUTINE, URGENT, REQUESTS } Request;

/* One worker's, on cache lines of its own. */
typedef struct Desk {
    _Alignas(CACHE_LINE) Search search;
    uint64_t
        demand[REQUESTS]; /* the work that those who have decided in this step are asking for */
} Desk;

enum { LONGEST_PERIOD = 256 };

/* What a simulation does about a change. */
typedef struct RouterOwner {
    drove_status (*make_ready)(void *sim, drove_error *error); /* the ground has just got walls */
    void (*note_change)(void *sim, Bounds box, const Feature *obstacle); /* or NULL */
    drove_status (*note_goal)(void *sim, uint32_t goal,
                              drove_error *error); /* it is about to be set */
} RouterOwner;

struct drove_router {
    Heap heap;                /* holds the routes */
    const RouterOwner *owner; /* NULL for a host's */
    void *sim;
    Site site;
    uint32_t world;     /* from 1; it counts changes to the site */
    double next_change; /* s: no obstacle comes or goes before this */

    uint64_t steps;
    double step_seconds;
    uint32_t period; /* steps between a traveller's decisions */
    uint32_t ignores_crowd;
    uint64_t demand[LONGEST_PERIOD][REQUESTS]; /* by the step in a period */
    float admitted[REQUESTS];                  /* the share of that which is met in this step */

    bool has_walkers; /* and so these two: */
    ClearanceMap map;
    Congestion crowd;
    Bounds mapped;
    uint32_t *link_cache; /* for hexes; NULL until it is needed */

    DynamicArray roadmaps;     /* Roadmap * */
    DynamicArray fields;       /* Field *, oldest first */
    DynamicArray exact_fields; /* Field *; these are no part of the state */
    Goal *goals;
    uint32_t goal_count, goal_capacity;
    Targets targets;
    Desk *desks;
    uint32_t desk_count, labelled; /* each has room for so many waypoints */

    struct Hosted *hosted; /* a host's agents; see api/router.h */
};

/* ---- router.c. A bool is false if there is no memory. ---- */

/* Stop it even after a failure. It must not move in memory. */
bool drove_start_router(drove_router *router, Heap heap, const drove_ground *ground,
                        double step_seconds);
void drove_stop_router(drove_router *router);

/* Makes the maps that people need, and fits everything to the site's bounds. */
drove_status drove_take_walkers(drove_router *router, drove_error *error);
drove_status drove_fit_router(drove_router *router, drove_error *error);

bool drove_reserve_desks(drove_router *router, uint32_t workers);

static inline bool is_walker_radius(float radius) {
    return radius >= DROVE_MIN_WALKER_RADIUS && radius <= DROVE_MAX_WALKER_RADIUS;
}

/* Radii are rounded up to a few sizes. It is made if need be; NULL if there is no memory. */
Roadmap *drove_roadmap_for(drove_router *router, float radius, float width);

/* The destination becomes the router's. Adding one needs room in `goals`. */
void drove_put_goal(drove_router *router, uint32_t number, Destination destination);

static inline double seconds_in(const drove_router *router) {
    return (double)router->steps * router->step_seconds;
}

/* The step of each period in which a traveller decides. Any run of ids is spread evenly. */
static inline uint32_t turn_of(uint32_t id, uint32_t period) {
    return (id * 0x9e3779b9u >> 16) * period >> 16;
}

static inline uint32_t turn_now(const drove_router *router) {
    return (uint32_t)(router->steps % router->period);
}

static inline uint32_t steps_per_round(const drove_router *router) {
    return TALLIES_PER_MAP * router->period;
}

static inline Outlook outlook_on(const drove_router *router, const Roadmap *roadmap) {
    bool minds_crowd = router->crowd.has_delays && !router->ignores_crowd;
    return (Outlook){roadmap, minds_crowd ? &router->crowd : NULL, seconds_in(router), false,
                     false};
}

static inline bool is_by_nearest(const drove_router *router, uint32_t goal) {
    return goal != DROVE_OWN_GOAL && router->goals[goal].is_by_nearest;
}

static inline Outlook outlook_towards(const drove_router *router, const Target *target) {
    if (!is_by_nearest(router, target->goal)) return outlook_on(router, target->roadmap);
    return (Outlook){target->roadmap, .now = seconds_in(router), .ignores_queues = true};
}

/* ---- changes.c ---- */

/* Gives it the next id, unless it is being loaded. */
drove_status drove_place_feature(drove_router *router, Feature *given, drove_error *error);
drove_status drove_remove_feature(drove_router *router, uint32_t id, drove_error *error);

/* Obstacles come and go by the clock. One that cannot, for lack of memory, stays due. */
drove_status drove_work_obstacles(drove_router *router, drove_error *error);

typedef struct GateSetting {
    bool is_open;
    Vec way;         /* or 0 */
    double opens_at; /* s, or INFINITY */
    bool has_capacity;
} GateSetting;

static inline GateSetting setting_of_gate(const drove_router *router, uint32_t gate) {
    const Site *site = &router->site;
    return (GateSetting){site->gates[gate + 1] != GATE_SHUT, site->ground.gate_ways[gate + 1],
                         site->opens_at[gate + 1], site->has_capacity[gate + 1]};
}

drove_status drove_change_gate(drove_router *router, uint32_t gate, GateSetting setting,
                               drove_error *error);

/* ---- targets.c ---- */

/* NO_TARGET if there is no memory. */
uint32_t drove_join_target(drove_router *router, uint32_t goal, Vec point, float radius);
void drove_leave_target(drove_router *router, uint32_t number);

bool drove_has_travellers(const drove_router *router, uint32_t goal);

/* Gives it a field, if it has users enough to be worth one. */
bool drove_share_target(drove_router *router, uint32_t number);

static inline Destination destination_of_target(const drove_router *router, const Target *target) {
    return target->goal == DROVE_OWN_GOAL ? (Destination){target->point, NULL}
                                          : router->goals[target->goal].destination;
}

static inline uint32_t mark_of_goal(const drove_router *router, uint32_t goal) {
    return goal == DROVE_OWN_GOAL ? 0 : router->goals[goal].mark;
}

/* ---- fields.c ---- */

/* NULL if there is no memory. */
Field *drove_new_field(drove_router *router, Roadmap *roadmap, uint32_t target);
void drove_free_field(drove_router *router, Field *field);
bool drove_reserve_field(drove_router *router, Field *field, uint32_t count);

/* For an exact one, at once. */
void drove_fill_field(drove_router *router, Field *field, Destination destination);

/* What a step may spend on those who have no route that they can trust, and on bettering the rest.
 */
typedef struct Budget {
    uint64_t work[REQUESTS];
} Budget;

Budget drove_budget_for(const drove_router *router, uint32_t travellers);

/* Works on the fields that a change has outdated, on the flock's workers if there is one. */
void drove_renew_fields(drove_router *router, drove_flock *flock, uint64_t work);

/* The first and the last thing in a step. */
void drove_begin_routing(drove_router *router, drove_flock *flock, Budget budget);
void drove_end_routing(drove_router *router);

#endif
