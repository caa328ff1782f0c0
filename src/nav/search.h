/* Searches a roadmap outwards from a destination: for everyone, or by A* for one traveller. */
#ifndef DROVE_NAV_SEARCH_H
#define DROVE_NAV_SEARCH_H

#include "nav/ends.h"
#include "nav/work.h"

typedef struct Queued {
    uint64_t key; /* its time, and then its tag: a total order, whatever the waypoints' numbers */
    uint32_t waypoint;
} Queued;

/* All zero is one with no room. */
typedef struct Search {
    Label *labels;
    Queued *queue; /* a heap */
    uint32_t capacity, queued;
} Search;

/* It keeps what it holds. False if there is no memory. */
bool drove_reserve_labels(Heap *heap, Label **labels, uint32_t had, uint32_t capacity);
bool drove_reserve_search(Heap *heap, Search *search, uint32_t capacity);
void drove_free_search(Heap *heap, Search *search);

/* ---- For everyone. It can stop, and go on after the roadmap has changed. ---- */

void drove_begin_search(Search *search, const Outlook *outlook, Destination destination,
                        Work *work);

/* Returns whether it has ended. */
bool drove_search_on(Search *search, const Outlook *outlook, Work *work);

/* For a search that is being loaded. */
void drove_queue_waypoint(Search *search, const Roadmap *roadmap, uint32_t waypoint);

/* Between drove_redo_roadmap and drove_end_change: forgets the waypoints that are gone. */
void drove_mend_labels(Label *labels, const Roadmap *roadmap);
void drove_mend_search(Search *search, const Roadmap *roadmap);

/* ---- For one ---- */

typedef struct Sought {
    FirstLeg first;
    uint32_t settled; /* for drove_clear_search */
    bool is_cut_off;  /* the destination is in another region */
} Sought;

/* The best route whose time is under `bound`; with a bound of 0, only whether there may be one. Its
 * labels last until the search is cleared, as it must be before the next. */
Sought drove_search_from(Search *search, const Outlook *outlook, Destination destination, Vec from,
                         float bound, Work *work);
void drove_clear_search(Search *search, Sought sought);

/* m to the nearest end of a link, beyond which a straight line says nothing of a route's time. */
float drove_gap_to_links(const Outlook *outlook, Vec from);

#endif
