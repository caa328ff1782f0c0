/* One who follows a route: the next few of its points, and when to look at it again. A simulation's
 * people and a host's agents are both guided so. */
#ifndef DROVE_NAV_TRAVELLER_H
#define DROVE_NAV_TRAVELLER_H

#include "nav/router.h"

enum { MAX_POINTS_KEPT = 8 };

typedef struct Traveller {
    Vec aim;                        /* the first point, or one that leads round a crowd */
    uint32_t world, goal_mark;      /* that the route was plotted for */
    uint8_t count;                  /* 0 while they wait for a route, or have none */
    uint8_t ending;                 /* an Ending */
    uint8_t request;                /* a Request */
    uint8_t until_look, until_plot; /* decisions */
    bool is_detouring;
    bool is_left; /* of the line of their second leg; once that changes, they can see along it */
    bool is_hindered;  /* they have come up against a wall since they last looked */
    bool expects_gate; /* the leg leads through one that is yet to open */
    float beyond;      /* the effort after the first point */
    uint32_t link;
    Vec points[MAX_POINTS_KEPT];
} Traveller;

#define NEW_TRAVELLER ((Traveller){.ending = GOES_ON, .request = URGENT})

/* What guiding them needs to know. */
typedef struct Journey {
    const drove_router *router;
    const Target *target;
    Desk *desk;
    uint32_t id; /* for their turn, and their luck */
    bool or_nearest;
} Journey;

static inline bool has_no_route(const Traveller *traveller) {
    return traveller->ending == NO_ROUTE_FOUND;
}

static inline bool is_on_last_leg(const Traveller *traveller) {
    return traveller->count == 1 && traveller->ending != GOES_ON;
}

/* Plots their route now, unless their field is not ready. It adds to the work. */
void drove_plot_journey(const Journey *journey, Traveller *traveller, Vec at, Work *work);

/* Outside a step, for one who has a new goal. They get a route now if there is work left for it,
 * and otherwise on one of their turns. With `checks`, it is known at once if there is none. */
void drove_begin_journey(drove_router *router, const Journey *journey, Traveller *traveller, Vec at,
                         bool checks, Work *work);

/* Plots their route again now, if anything has changed that calls for that. */
void drove_catch_up(const Journey *journey, Traveller *traveller, Vec at);

/* One of their decisions, once in each period. Safe from many threads. */
void drove_guide(const Journey *journey, Traveller *traveller, Vec at, float stride);

/* What they do every few decisions. They may have been pushed behind a wall, or something may have
 * come into their way. */
void drove_look_ahead(const Journey *journey, Traveller *traveller, Vec at);

/* For one who has gone far between two decisions: passes the points that they have reached. */
void drove_keep_up(const Journey *journey, Traveller *traveller, Vec at, float stride);

/* A unit vector, or 0 while they wait. Until they have a route, they head for the goal. */
Vec drove_direction_of(const Journey *journey, const Traveller *traveller, Vec at);

/* That direction, turned a little from a wall that they would scrape along. */
Vec drove_mind_walls(const Journey *journey, Traveller *traveller, Vec at, Vec direction);

/* INFINITY if they have no route. */
float drove_effort_left(const Journey *journey, const Traveller *traveller, Vec at);

#endif
