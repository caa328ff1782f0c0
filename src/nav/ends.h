/* The two ends of a route: from a point onto a roadmap, and from the roadmap to a destination. */
#ifndef DROVE_NAV_ENDS_H
#define DROVE_NAV_ENDS_H

#include "nav/destination.h"
#include "nav/outlook.h"

/* What a search has found of one waypoint. */
typedef struct Label {
    Cost cost;      /* to the destination */
    uint32_t next;  /* a waypoint, AT_THE_END, or NO_WAYPOINT if the way on has gone */
    uint32_t place; /* in the search's queue, or one of the two below */
} Label;

#define AT_THE_END (NO_WAYPOINT - 1)
#define UNSEEN UINT32_MAX
#define SETTLED_LABEL (UINT32_MAX - 1)
#define NO_LABEL ((Label){NO_WAY, NO_WAYPOINT, UNSEEN})

typedef struct LastLeg {
    Vec to;
    Cost cost;
} LastLeg;

/* The body need only get within its radius of the end. Any that costs `bound` or more may be given
 * as NO_WAY. */
LastLeg drove_last_leg_to(const Outlook *outlook, Edge entrance, Vec from, float bound);
LastLeg drove_best_last_leg(const Outlook *outlook, Destination destination, Vec from, float bound);

/* The boxes that a waypoint must have in reach to have a leg to somewhere in this one. Off the
 * roadmap, they are its sides. */
enum { MAX_VIEWS = 2 + 2 * 4 };
uint32_t drove_views_of(const Roadmap *roadmap, Bounds box, Bounds views[2]);

/* The same for a point and its copies in other layers. */
uint32_t drove_views_from(const Roadmap *roadmap, Vec at, Bounds views[MAX_VIEWS]);

typedef struct FirstLeg {
    uint32_t waypoint; /* or NO_WAYPOINT */
    Cost cost;         /* of the leg */
    float total;       /* the time of the whole route */
} FirstLeg;

/* The best whose total is under `bound`. */
FirstLeg drove_best_first_leg(const Outlook *outlook, const Label *labels, Vec from, float bound);

/* The same, far sooner, with the leg counted by its length alone. */
FirstLeg drove_rough_first_leg(const Roadmap *roadmap, const Label *labels, Vec from);

/* That of the nearest waypoint in view; NO_WAYPOINT if there is none. */
uint32_t drove_region_at(const Roadmap *roadmap, Vec at);

#endif
