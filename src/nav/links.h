/* Which neighbours a body can reach from a hex. It is found by walking one there, when it is first
 * asked for, and kept in a cache of fixed size. So nothing here grows with the map. */
#ifndef DROVE_NAV_LINKS_H
#define DROVE_NAV_LINKS_H

#include "nav/hex.h"

typedef struct HexLinks {
    uint32_t links; /* a bit for each way */
    float room;     /* m to the nearest wall, to half a metre and at most 7.5 */
} HexLinks;

typedef struct LinkFinder {
    Barriers barriers;
    uint32_t *cache;             /* may be NULL */
    const uint8_t *cached_gates; /* those that the cache is for, if they are not the barriers' */
    bool is_small;               /* so that few hexes are ever missing from the cache */
} LinkFinder;

enum { LINK_CACHE_BYTES = 512 * 512 * (int)sizeof(uint32_t) }; /* all zero is empty */

/* Whether a body that keeps making for a point a few metres off, and slides, gets there. */
bool drove_can_walk(Barriers barriers, Vec from, Vec to);

/* Brings the cache up to date with a gate that has moved. */
void drove_renew_links(const LinkFinder *finder, Bounds gate);

/* Safe from many threads. */
HexLinks drove_links_at(const LinkFinder *finder, Hex hex);

#endif
