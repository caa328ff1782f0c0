/* Which neighbours a body can reach from a hex. It is found by walking one there, when it is first
 * asked for, and kept in a cache of fixed size. So nothing here grows with the map. */
#ifndef DROVE_NAV_HEX_LINKS_H
#define DROVE_NAV_HEX_LINKS_H

#include "nav/hex.h"

typedef struct HexLinks {
    uint32_t links; /* a bit for each way */
    float room;     /* m to the nearest wall, to half a metre and at most 7.5 */
} HexLinks;

typedef struct LinkFinder {
    Barriers barriers;
    uint32_t *cache; /* may be NULL */
} LinkFinder;

enum { LINK_CACHE_BYTES = 512 * 512 * (int)sizeof(uint32_t) }; /* all zero is empty */

/* Brings the cache up to date with a change to the walls in this box. */
void drove_renew_links(const LinkFinder *finder, Bounds box);

/* Safe from many threads. */
HexLinks drove_links_at(const LinkFinder *finder, Hex hex);

#endif
