/* Spreads values over a patch until none exceeds a linked neighbour's plus the step. It is fast
 * marching: a value may come across the side between two neighbours, so distances hold at any angle
 * and not only in six directions. */
#ifndef DROVE_NAV_FAST_MARCHING_H
#define DROVE_NAV_FAST_MARCHING_H

#include "nav/links.h"
#include "nav/work.h"

/* Values in the queue at one time must lie within half this many metres of one another. */
enum { MARCH_BUCKETS = 512 };
enum { SETTLED = 1 << HEX_NEIGHBOURS, LEADS_OFF_GRID = SETTLED << 1 };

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
    PlanPoint target;
    const drove_ground *floors; /* if it has any: values then pass between the copies of a hex */
    uint32_t cursor, waiting;   /* how far clearing or labelling has got */
} March;

/* Lays the arrays out in one block, which is then march->value. */
size_t drove_march_bytes(size_t hexes);
March drove_march_in(void *block, size_t hexes);

/* The same in a new block, whose pages are touched now and not in a step. False if there is no
 * memory, and the march is then as it was. */
bool drove_allocate_march(March *march, Heap *heap, size_t hexes);

void drove_march_begin(March *march, HexPatch patch, float floor);

/* The same in pieces, and over all the floors of a ground: reset it, and then clear it until that
 * returns true. */
void drove_march_reset(March *march, HexPatch patch, float floor, const drove_ground *ground);
bool drove_march_clear(March *march, Work *work);

void drove_march_relax(March *march, uint32_t index, float value);

typedef struct MarchOptions {
    const LinkFinder *finder; /* NULL for open ground */
    /* Of a step from a hex: from 1 to 100. NULL for 1, and 0 to go no further from there. */
    float (*cost)(const void *context, uint32_t index, Hex hex, HexLinks links_here);
    const void *context;
    float limit;          /* it stops at this value */
    uint32_t goal;        /* or when this hex is settled; OFF_PATCH for none */
    const uint8_t *links; /* by index, in place of the finder; or NULL */
    /* Called for each index as it is settled whose `links` has LEADS_OFF_GRID. */
    void (*leave_grid)(const void *context, March *march, uint32_t index);
    Work *work; /* NULL for no limit */
} MarchOptions;

/* Returns false if the work ran out first. It can then be called again. */
bool drove_march(March *march, const MarchOptions *options);

/* Once the queue is empty, puts in `next` a number that linked hexes share. Call it until it
 * returns true. */
#define NO_REGION UINT32_MAX /* for those that were not reached */
bool drove_label_regions(March *march, Work *work);

/* The same hex in other layers, where those are on the patch. Returns how many. */
uint32_t drove_twins_of(const March *march, uint32_t index, uint32_t twins[MAX_COPIES]);

/* A unit vector, or 0 at the bottom. The hex must be settled. */
Vec drove_downhill(const March *march, uint32_t index);

#endif
