/* The functions that are compiled once per instruction set, from the files in lanes/. */
#ifndef DROVE_ISA_KERNELS_H
#define DROVE_ISA_KERNELS_H

#include "flock.h"
#include "simd/isa_list.h"

/* One part's share of a bin: the agents that stay in their cells, and those that arrive. */
typedef struct Merge {
    const Storage *storage;
    const Exchange *exchange; /* its posted values are the places that agents leave */
    Grid grid;
    ColumnSet columns;
    Range old;      /* places in the front whose old cells belong to this part */
    Range merged;   /* places in the back to fill */
    Items arrivals; /* new cell and old place, sorted by (cell, index) */
    uint32_t arrival_count;
    uint32_t first_sender;  /* who posted the first departure from `old` */
    Range first_departures; /* and the rest of its list from there */
} Merge;

/* By place: what the budget decided for each agent. */
typedef struct Crowding {
    uint32_t *thinning;     /* one candidate in 2^thinning counts; 0 for all */
    float *push_x, *push_y; /* for the thinned: their separation */
    uint32_t *stacked;      /* for the thinned: how many are at its point, itself included */
} Crowding;

/* The unweighted rules for a range of agents, from its first. */
enum { TERMS_LENGTH = 256 };
typedef struct Terms {
    float cohesion[2][TERMS_LENGTH], alignment[2][TERMS_LENGTH], separation[2][TERMS_LENGTH];
} Terms;

/* A square of the quadtree that finds separation for the thinned. Ranges are in tree order. */
enum { SQUARES_AROUND = 9 };
typedef struct Square {
    Range around[SQUARES_AROUND]; /* three rows of three, with itself in the middle */
    float radius;                 /* that those nine are sure to cover, up to `space` */
    const struct Square *wider;   /* the square that it is a quarter of, if that covers more */
} Square;

typedef struct Leaf {
    const float *x, *y;
    const uint32_t *place;
    const Square *square;
    Range agents;
    uint32_t quota;
} Leaf;

struct IsaKernels {
    uint32_t lanes; /* 0 if the instruction set is for another processor */

    /* Lists the new cell and the place of each agent that has left its cell. Returns how many. */
    uint32_t (*find_movers)(const Storage *storage, Grid grid, Range range, Items movers);
    void (*merge)(const Merge *merge);

    /* Writes `seen`, and accelerations into the back's velocities. Returns the pairs evaluated.
     * `crowding` is NULL when nobody is thinned, and `terms` when they are not wanted. */
    uint64_t (*steer)(const drove_flock *flock, const Crowding *crowding, Range range,
                      Terms *terms);
    void (*part_in_leaf)(const drove_flock *flock, const Crowding *crowding, const Leaf *leaf);

    void (*listen)(const drove_flock *flock, const float *signal, float *heard, Range range);

    /* Turns those accelerations into the next state, in the back. */
    void (*integrate)(const drove_flock *flock, float dt, Range range);
};

#define DECLARE_KERNELS(name, ...) extern const IsaKernels drove_kernels_##name;
FOR_EACH_ISA(DECLARE_KERNELS)

/* NULL if `*isa` cannot run here. DROVE_ISA_BEST is replaced with the set that was chosen. */
const IsaKernels *drove_kernels_for(drove_isa *isa);

#endif
