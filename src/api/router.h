/* What a host's router keeps of the host's agents. */
#ifndef DROVE_API_ROUTER_H
#define DROVE_API_ROUTER_H

#include "nav/traveller.h"

/* The last answer for one agent, which serves until it has gone some way. */
typedef struct Heading {
    Vec at;
    Vec direction;  /* its length is the share of their speed that they can make */
    float leeway;   /* m from `at`; below 0 if it has no answer */
    float distance; /* m, at `at` */
    uint32_t goal;  /* with OR_NEAREST; or NO_GOAL for a slot that is not in use */
    uint32_t frame; /* the last of the `calls` that gave this slot */
} Heading;

#define NO_GOAL UINT32_MAX
#define OR_NEAREST (1u << 31)
#define NO_HEADING ((Heading){.leeway = -1, .goal = NO_GOAL, .frame = UINT32_MAX})

typedef struct Hosted {
    float radius;
    uint32_t is_never_behind;
    uint32_t has_news; /* the site or a goal has changed since all were last brought up to date */
    uint32_t world;    /* that it has seen */
    uint32_t calls;    /* to find a slot that is given twice; no part of the state */
    ListMovesNearWalls list_moves_near_walls;
    /* By slot: */
    Heading *headings;
    Traveller *travellers;
    uint32_t count, capacity;
} Hosted;

/* False if there is no memory. */
bool drove_reserve_slots(drove_router *router, uint32_t count);

/* Fills in the defaults, and checks them. */
drove_status drove_take_router_options(drove_router_options *own, const drove_router_options *hosts,
                                       drove_error *error);

/* Refuses a simulation's. */
drove_status drove_check_is_hosts(const drove_router *router, drove_error *error);

#endif
