/* Where a disc of one radius can go. Its nodes are the centres of hexes, which cover open ground,
 * and points along the middle of passages that are too narrow for the hexes to find. */
#ifndef DROVE_NAV_ROADMAP_H
#define DROVE_NAV_ROADMAP_H

#include "nav/fast_marching.h"
#include "nav/passages.h"

#define NODE_RANGE 2.0f /* m: how far a point or a passage looks for nodes */

/* Nodes are numbered as the hexes are, and the passages follow as if in further rows. */
typedef struct Roadmap {
    const ClearanceMap *map;
    Barriers barriers;
    float radius;
    HexPatch nodes;
    uint32_t hex_count, passage_count;
    PassageNode *passages; /* in order of cell */
    uint8_t *links;        /* by node, as in MarchOptions */
} Roadmap;

/* NULL if there is no memory. It has no links yet. */
Roadmap *drove_new_roadmap(Heap *heap, const ClearanceMap *map, Barriers barriers, float radius);
void drove_free_roadmap(Heap *heap, Roadmap *roadmap);

/* By the gates as they are now. */
void drove_link_roadmap(Roadmap *roadmap);

/* The same for a roadmap that was linked before this gate moved. */
void drove_relink_roadmap(Roadmap *roadmap, uint32_t gate_slot);

static inline Vec position_of_node(const Roadmap *roadmap, uint32_t node) {
    return node < roadmap->hex_count ? centre_of_map_cell(roadmap->map, node)
                                     : roadmap->passages[node - roadmap->hex_count].at;
}

/* Whether the disc fits at the centre of this hex. */
bool drove_fits_at(const Roadmap *roadmap, uint32_t index);

typedef struct NearNode {
    uint32_t node;
    Vec at;
    float distance;
} NearNode;

/* Those within NODE_RANGE, whether or not they can be reached. Returns how many. */
enum { MAX_NEAR_NODES = 6 * 5 * (1 + MAX_PASSAGES_IN_CELL) + 1 }; /* 6 rows of 5 cells */
uint32_t drove_nodes_near(const Roadmap *roadmap, Vec at, NearNode near[MAX_NEAR_NODES]);

#endif
