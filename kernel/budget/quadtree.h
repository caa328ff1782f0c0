/* Separation under a budget. A sample would miss the one neighbour that is about to collide, so
 * the crowd is sorted again into squares, and along a Z curve in each, and read as a quadtree. An
 * agent's square is halved until it and the eight around it fit a quota; everyone within a square's
 * side then pushes. In a volume the squares are cubes, with 26 around each. */
#ifndef DROVE_QUADTREE_H
#define DROVE_QUADTREE_H

#include "budget/budget.h"
#include "grid/sample_sort.h"
#include "storage/profile_table.h"

/* A square of the quadtree. Ranges are in the tree's order. */
typedef struct QuadNode {
    const Range *around;           /* rows of three, with itself in the middle */
    float radius;                  /* that those are sure to cover, up to `space` */
    const struct QuadNode *parent; /* NULL if it covers no more than this one */
} QuadNode;

#define NODES_AROUND (DIMENSIONS == 3 ? 27u : 9u)

typedef struct QuadLeaf {
    const Storage *storage;
    const ProfileTable *profiles;
    const Grid *grid;
    VectorColumns positions; /* in the tree's order */
    const uint32_t *place;   /* likewise */
    const QuadNode *node;
    Range agents;
    uint32_t quota;
    bool all_are_sampled; /* in the whole tree */
} QuadLeaf;

/* The vectorised part, from leaf_separation.h. */
typedef void (*SeparateLeaf)(const QuadLeaf *leaf);

typedef struct CrowdJob {
    const Storage *storage;
    const ProfileTable *profiles;
    const Grid *grid;
    SampleSort *sort;
    SeparateLeaf separate_leaf;
    uint32_t budget;
    Crowd crowd;
} CrowdJob;

/* Fills crowd_separation(storage) for each agent of the crowd. */
typedef void SeparateCrowd(const CrowdJob *job);
SeparateCrowd drove_separate_crowd_2d, drove_separate_crowd_3d;

#endif
