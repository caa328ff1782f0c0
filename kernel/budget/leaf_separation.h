/* Separation for the sampled agents in one leaf of the quadtree. */
#ifndef DROVE_LEAF_SEPARATION_H
#define DROVE_LEAF_SEPARATION_H

#include "budget/quadtree.h"
#include "forces/separation.h"
#include "grid/sampling.h"
#include "storage/scratch.h"

enum { LISTED_AT_ONCE = 256 };

/* Everyone from `inner` out to `outer`, as softened squares. */
typedef struct Ring {
    Floats inner, outer;
} Ring;

typedef struct LeafBlock {
    Vectors position;
    Floats edge_push;
    Vectors separation;
    Ints neighbours; /* those that have pushed, itself among them */
} LeafBlock;

/* The agents in a node's nine squares, or a sample that fits the quota. */
typedef struct Candidates {
    const QuadNode *node;
    uint32_t sample_shift;
    uint32_t square, run; /* where the next list starts */
    uint32_t count, list[LISTED_AT_ONCE + MAX_LANES];
} Candidates;

static inline void start_candidates(Candidates *candidates, const QuadLeaf *leaf,
                                    const QuadNode *node) {
    candidates->node = node;
    candidates->sample_shift = sample_shift_for(node->around, NODES_AROUND, leaf->quota);
    candidates->square = 0;
    candidates->run = 0;
}

/* One list for all the squares, since a loop for each would be too short to predict. False when
 * there are no more. */
static inline bool list_candidates(Candidates *candidates) {
    uint32_t shift = candidates->sample_shift;
    uint32_t count = 0;
    uint32_t done = candidates->run;
    for (; candidates->square < NODES_AROUND; candidates->square++, done = 0) {
        Range runs = candidates->node->around[candidates->square];
        if (shift) runs = sampled_runs(runs, shift);
        uint32_t taken = min_u32(length_of(runs) - done, LISTED_AT_ONCE - count);
        for (uint32_t n = 0; n < max_u32(taken, MAX_LANES); n += LANES)
            i_store(candidates->list + count + n,
                    i_add(lane_numbers(), i_splat(runs.begin + done + n)));
        count += taken;
        done += taken;
        if (done < length_of(runs)) break;
    }
    candidates->run = done;
    candidates->count = count;
    for (uint32_t n = 0; shift && n < count; n++)
        candidates->list[n] = sampled_place(candidates->list[n], shift);
    return count > 0;
}

/* Returns the sample shift that it took to fit the quota. */
ALWAYS_INLINE uint32_t add_ring(LeafBlock *block, const QuadLeaf *leaf, const QuadNode *node,
                                Ring ring, bool has_hole) {
    Candidates candidates;
    start_candidates(&candidates, leaf, node);
    while (list_candidates(&candidates)) {
        for (uint32_t n = 0; n < candidates.count; n++) {
            size_t j = candidates.list[n];
            Vectors offset = offset_from(leaf->x[j], leaf->y[j], block->position);
            Floats softened = softened_square(offset);
            Mask inside = v_less(softened, ring.outer);
            if (has_hole) inside = m_without(inside, v_less(softened, ring.inner));
            Floats push = v_keep_if(inside, push_at(softened, block->edge_push));
            block->separation = add_scaled(block->separation, offset, push);
            block->neighbours = i_count_if(inside, block->neighbours);
        }
    }
    return candidates.sample_shift;
}

/* Agents on one point share a square. */
static inline Ints count_coincident_in_leaf(const QuadLeaf *leaf, Vectors position,
                                            uint32_t shift) {
    Range runs = leaf->node->around[NODES_AROUND / 2];
    if (shift) runs = sampled_runs(runs, shift);
    Ints count = i_splat(0);
    for (uint32_t run = runs.begin; run < runs.end; run++) {
        uint32_t j = shift ? sampled_place(run, shift) : run;
        Vectors offset = offset_from(leaf->x[j], leaf->y[j], position);
        count = count_if_coincident(dot(offset, offset), count);
    }
    return count;
}

static inline Floats radius_squared(const QuadNode *node) {
    return v_splat(node->radius * node->radius + SOFTENING);
}

/* Beside a dense clump, the squares shrink until the clump is outside them. An agent that is left
 * nearly alone in its own therefore looks outwards again, ring by ring, at samples. */
static inline void add_outer_rings(LeafBlock *block, const QuadLeaf *leaf, uint32_t lanes) {
    const float enough = 5; /* itself and four others */
    for (const QuadNode *node = leaf->node; node->parent; node = node->parent) {
        Mask too_few = v_less(v_from_ints(block->neighbours), v_splat(enough));
        if (!(m_bits(too_few) & lanes)) return;
        Ring ring = {radius_squared(node), v_keep_if(too_few, radius_squared(node->parent))};
        add_ring(block, leaf, node->parent, ring, true);
    }
}

static inline void separate_block(const QuadLeaf *leaf, uint32_t first, uint32_t lanes,
                                  const uint32_t *profile) {
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_EDGE_PUSH, PARAM_EDGE_PUSH, leaf->profiles, profile);
    LeafBlock block = {load_vectors(leaf->x, leaf->y, first), param[PARAM_EDGE_PUSH],
                       zero_vectors(), i_splat(0)};
    uint32_t sample_shift =
        add_ring(&block, leaf, leaf->node, (Ring){v_splat(0), radius_squared(leaf->node)}, false);
    add_outer_rings(&block, leaf, lanes);

    float x[LANES], y[LANES];
    uint32_t coincident[LANES];
    store_vectors(x, y, 0, block.separation);
    i_store(coincident, count_coincident_in_leaf(leaf, block.position, sample_shift));
    CrowdSeparation result = crowd_separation(leaf->storage);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        uint32_t self = first + lane;
        uint32_t place = leaf->place[self];
        bool met_itself =
            !sample_shift || sampled_place(self >> sample_shift, sample_shift) == self;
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
        uint32_t count = min_u32(leaf->agents.end - first, LANES);
        uint32_t profile[LANES] = {0};
        uint32_t sampled = lanes_in_use(0, count);
        for (uint32_t lane = 0; !leaf->all_are_sampled && lane < count; lane++)
            sampled ^= (uint32_t)(shifts[place[lane]] == 0) << lane;
        for (uint32_t lane = 0; profiles && lane < count; lane++)
            profile[lane] = profiles[place[lane]];
        if (sampled) separate_block(leaf, first, sampled, profiles ? profile : NULL);
    }
}

#endif
