/* A route as a list of points, pulled tight. */
#ifndef DROVE_NAV_PLOT_H
#define DROVE_NAV_PLOT_H

#include "nav/search.h"

typedef enum Ending {
    GOES_ON, /* past the last point that there was room for */
    AT_THE_GOAL,
    AT_THE_NEAREST, /* to a goal that cannot be reached */
    AT_A_LINK,
    NO_ROUTE_FOUND,
    ENDINGS
} Ending;

/* The points are laid out, each in the layer of the leg that leads to it. */
typedef struct Plot {
    Vec *points;
    uint32_t
        *links; /* by point: the one to take there, or NOT_JOINED; with NULL it ends at the first */
    uint32_t capacity;
    float longest_leg; /* m */
    /* It fills in the rest: */
    uint32_t count;
    Ending ending;
    uint32_t link; /* AT_A_LINK */
    Cost cost;     /* of all of the route */
    float beyond;  /* the effort after the first point */
} Plot;

typedef struct Quest {
    Outlook outlook;
    Destination destination;
    const Label *labels; /* for everyone who goes there; or NULL */
    Search *search;      /* to use without those, and for the nearest */
    bool or_nearest;
} Quest;

void drove_plot_route(const Quest *quest, Vec from, Plot *plot, Work *work);

/* False only if there surely is none. It is quick. */
bool drove_may_have_route(const Quest *quest, Vec from, Work *work);

#endif
