/* What all navigation on one ground shares: the state of its gates, and the caches. */
#ifndef DROVE_NAV_NAVIGATOR_H
#define DROVE_NAV_NAVIGATOR_H

#include "nav/fast_marching.h"

/* Start with the first three fields set and the rest zero. Nothing here needs saving. */
typedef struct Navigator {
    Heap *heap;
    Barriers barriers;
    uint32_t version;     /* from 1; it counts the moves of gates */
    uint32_t *link_cache; /* NULL on ground without walls */
} Navigator;

/* For when that gate has moved. */
void drove_note_moved_gate(Navigator *navigator, uint32_t gate_slot);

/* False if there is no memory. */
bool drove_reserve_link_cache(Navigator *navigator);
void drove_free_navigator(Navigator *navigator);

/* For the gates as they are in `open`, which may be a copy from before some moved. */
LinkFinder drove_link_finder(const Navigator *navigator, const uint8_t *open);

#endif
