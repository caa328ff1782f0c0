/* What all navigation on one ground shares: the state of its gates, and the caches. */
#ifndef DROVE_NAV_NAVIGATOR_H
#define DROVE_NAV_NAVIGATOR_H

#include "nav/fast_marching.h"

/* Start with the first three fields set and the rest zero. Nothing here needs saving. */
typedef struct Navigator {
    Heap *heap;
    Barriers barriers;
    uint32_t version; /* from 1; a field that was made at another version is out of date */
    uint32_t cached_version;
    uint32_t *link_cache; /* NULL on ground without walls */
    March search;         /* the workspace of path searches */
} Navigator;

/* For when a gate has moved. */
static inline void invalidate_fields(Navigator *navigator) { navigator->version++; }

/* False if there is no memory. */
bool drove_reserve_link_cache(Navigator *navigator);
void drove_free_navigator(Navigator *navigator);

/* Empties the cache first, if it is out of date. */
LinkFinder drove_link_finder(Navigator *navigator);

#endif
