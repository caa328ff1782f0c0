/* Separation for the sampled agents in one leaf of the quadtree. */
#ifndef DROVE_LEAF_SEPARATION_H
#define DROVE_LEAF_SEPARATION_H

#include "budget/quadtree.h"
#include "forces/separation.h"
#include "grid/sampling.h"
#include "storage/scratch.h"

/* Everyone from `inner` out to `outer`, in squared metres. */
typedef struct Ring {
    Floats inner, outer;
} Ring;

typedef struct LeafBlock {
    Vectors position;
    Floats edge_push;
    Vectors separation;
    Ints coincident;
    Ints neighbours; /* those that have pushed, itself among them */
} LeafBlock;

/* Returns the sample shift that it took to fit the quota. */
ALWAYS_INLINE uint32_t add_ring(LeafBlock *block, const QuadLeaf *leaf, const QuadNode *node,
                                Ring ring) {
    uint32_t sample_shift = sample_shift_for(node->around, NODES_AROUND, leaf->quota);
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        Range runs = sampled_runs(node->around[s], sample_shift);
        for (uint32_t run = runs.begin; run < runs.end; run++) {
            uint32_t j = sample_shift ? sampled_place(run, sample_shift) : run;
            Vectors offset = offset_from(leaf->x[j], leaf->y[j], block->position);
            Floats squared = dot(offset, offset);
            Mask inside = v_less(squared, ring.outer);
            if (node == leaf->node)
                block->coincident = count_if_coincident(squared, block->coincident);
            else
                inside = m_without(inside, v_less(squared, ring.inner));
            Floats push = v_keep_if(inside, push_at(offset, block->edge_push));
            block->separation = add_scaled(block->separation, offset, push);
            block->neighbours = i_count_if(inside, block->neighbours);
        }
    }
    return sample_shift;
}

static inline Floats radius_squared(const QuadNode *node) {
    return v_splat(node->radius * node->radius);
}

/* Beside a dense clump, the squares shrink until the clump is outside them. An agent that is left
 * nearly alone in its own therefore looks outwards again, ring by ring, at samples. */
static inline void add_outer_rings(LeafBlock *block, const QuadLeaf *leaf, uint32_t lanes) {
    const float enough = 5; /* itself and four others */
    for (const QuadNode *node = leaf->node; node->parent; node = node->parent) {
        Mask too_few = v_less(v_from_ints(block->neighbours), v_splat(enough));
        if (!(m_bits(too_few) & lanes)) return;
        Ring ring = {radius_squared(node), v_keep_if(too_few, radius_squared(node->parent))};
        add_ring(block, leaf, node->parent, ring);
    }
}

static inline void separate_block(const QuadLeaf *leaf, uint32_t first, uint32_t lanes,
                                  const uint32_t *profile) {
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_EDGE_PUSH, PARAM_EDGE_PUSH, leaf->profiles, profile);
    LeafBlock block = {load_vectors(leaf->x, leaf->y, first), param[PARAM_EDGE_PUSH],
                       zero_vectors(), i_splat(0), i_splat(0)};
    uint32_t sample_shift =
        add_ring(&block, leaf, leaf->node, (Ring){v_splat(0), radius_squared(leaf->node)});
    add_outer_rings(&block, leaf, lanes);

    float x[LANES], y[LANES];
    uint32_t coincident[LANES];
    store_vectors(x, y, 0, block.separation);
    i_store(coincident, block.coincident);
    CrowdSeparation result = crowd_separation(leaf->storage);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        uint32_t self = first + lane;
        uint32_t place = leaf->place[self];
        bool met_itself = sampled_place(self >> sample_shift, sample_shift) == self;
        result.push.x[place] = x[lane];
        result.push.y[place] = y[lane];
        result.coincident[place] = coincident[lane] + !met_itself;
    }
}

static void separate_leaf(const QuadLeaf *leaf) {
    const uint32_t *profiles = leaf->storage->front.profile;
    const uint32_t *shifts = sample_shifts(leaf->storage);
    for (uint32_t first = leaf->agents.begin; first < leaf->agents.end; first += LANES) {
        const uint32_t *place = leaf->place + first;
        uint32_t profile[LANES] = {0};
        uint32_t sampled = 0;
        for (uint32_t lane = 0; lane < min_u32(leaf->agents.end - first, LANES); lane++) {
            sampled |= (uint32_t)(shifts[place[lane]] != 0) << lane;
            if (profiles) profile[lane] = profiles[place[lane]];
        }
        if (sampled) separate_block(leaf, first, sampled, profiles ? profile : NULL);
    }
}

#endif
