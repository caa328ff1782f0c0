/* Spreads values over a patch until none exceeds a linked neighbour's plus the step. It is fast
 * marching: a value may come across the side between two neighbours, so distances hold at any angle
 * and not only in six directions. */
#ifndef DROVE_NAV_FAST_MARCHING_H
#define DROVE_NAV_FAST_MARCHING_H

#include "nav/hex_links.h"

/* Values in the queue at one time must lie within half this many metres of one another. */
enum { MARCH_BUCKETS = 512 };
enum { SETTLED = 1 << HEX_NEIGHBOURS };

typedef struct March {
    HexPatch patch;
    float *value;              /* INFINITY where it has not reached */
    uint8_t *links;            /* of the settled hexes, with SETTLED, within the patch */
    uint32_t *next, *previous; /* the queue: rings through the hexes and then the buckets */
    uint32_t queued;
    float floor;     /* no value is lower */
    uint32_t bucket; /* the one being emptied */
    /* With a weight above 0 it is A*: hexes nearer the target come sooner. The values then only
     * lead downhill to the start, by a way that may be that many times too long. */
    float heuristic_weight;
    Vec target;
} March;

/* Lays the arrays out in one block, which is then march->value. */
size_t drove_march_bytes(size_t hexes);
March drove_march_in(void *block, size_t hexes);

void drove_march_begin(March *march, HexPatch patch, float floor);

void drove_march_relax(March *march, uint32_t index, float value);

typedef struct MarchOptions {
    const LinkFinder *finder; /* NULL for open ground */
    /* Of a step from a hex: from 1 to 100. NULL for 1, and 0 to go no further from there. */
    float (*cost)(const void *context, uint32_t index, Hex hex, HexLinks links_here);
    const void *context;
    float limit;   /* it stops at this value */
    uint32_t goal; /* or when this hex is settled; OFF_PATCH for none */
} MarchOptions;

void drove_march(March *march, const MarchOptions *options);

/* A unit vector, or 0 at the bottom. The hex must be settled. */
Vec drove_downhill(const March *march, uint32_t index);

#endif
